"""A class that works harder than voting: writing queries, and going through a lesson at its own pace."""

import asyncio
import time
from pathlib import Path

from benchmarks.hall import LEARNERS, WINDOW
from benchmarks.harness import SWAP, Browser, percentile, serving, show
from benchmarks.room import Room, a_room
from lab.lessons.library import built_in_lessons

EXERCISE = next(prompt for prompt in built_in_lessons()["ledger"].prompts if prompt.questions[0].queries)
STEP_SECONDS = 20


async def send_query(number: int, browser: Browser) -> None:
    """Each is right, and differs from every other, so that no grade can be reused."""
    question = EXERCISE.questions[0]
    query = question.solution.replace("Ledger", f"Ledger | where seq > -{number + 1}", 1)
    await browser.post("/class/vote/query", {f"q-{question.id}": query, "confidence": "certain"}, SWAP)


async def _open_the_exercise(room: Room, size: int) -> None:
    await room.fill(size)
    await room.move("start")
    await room.move(f"jump {EXERCISE.step_id}")


async def queries(data: Path) -> None:
    with serving(data) as server:
        async with a_room([server], "led", "ledger") as room:
            await _open_the_exercise(room, 300)
            sending = asyncio.create_task(room.everyone(WINDOW, send_query))
            await asyncio.sleep(WINDOW + 0.1)
            await room.instructor.post(room.console, {"move": "close"}, SWAP)
            closed = time.perf_counter()
            await sending
            late = time.perf_counter() - closed
            figure = (
                f"{await room.learners_with_an_answer(EXERCISE.step_id)} counted, the last {late:.1f} s after the close"
            )
            show("300 different queries in 10 s, to a led vote", figure, "all, within 5 s")
    with serving(data / "again") as server:
        async with a_room([server], "led", "ledger") as room:
            await _open_the_exercise(room, LEARNERS)
            seconds = await room.everyone(30, send_query)
            stored = await room.learners_with_an_answer(EXERCISE.step_id)
            show(
                "1,000 different queries in 30 s", f"{stored:,} stored, longest wait {max(seconds):.1f} s", "none lost"
            )


async def self_paced(data: Path) -> None:
    prompts = built_in_lessons()["duru"].prompts[:2]

    async def two_steps(number: int, browser: Browser) -> None:
        for index, prompt in enumerate(prompts):
            await asyncio.sleep(STEP_SECONDS if index else 0)
            await browser.get(address := f"/lessons/duru/{prompt.step_id}")
            if number % 2:
                await browser.post(address, {"hint": "1"}, SWAP)
            await browser.predict(address, prompt)

    with serving(data) as server:
        async with a_room([server], "self", "duru") as room:
            await room.fill(LEARNERS)
            for phone in room.phones:
                phone.browser.seconds.clear()
            await room.everyone(STEP_SECONDS, two_steps)
            seconds = [each for phone in room.phones for each in phone.browser.seconds]
            figure = f"p95 {percentile(seconds, 0.95):.0f} ms over {len(seconds):,} requests"
            show("1,000 self-paced learners, a step every 20 s, console open", figure, "p95 150 ms")
