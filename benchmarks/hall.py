"""A led lecture hall: 1,000 learners join, vote and see each move, in a kind room and in unkind ones."""

import asyncio
import os
import sys
import time
from collections.abc import Coroutine, Sequence
from itertools import count
from pathlib import Path

from benchmarks.harness import Browser, Server, percentile, serving, show
from benchmarks.room import Room, a_room
from lab.exercises.run_edits import with_policy
from lab.exercises.runs import MAX_STEPS, OwnRun
from lab.lessons.library import built_in_lessons
from lab.sim.policy import Policy
from lab.sim.scenario import Step

LEARNERS = 1000
WINDOW = 10
PROMPTS = [prompt for prompt in built_in_lessons()["duru"].prompts if not prompt.is_followup]
SLOW_DISK = (sys.executable, "-m", "benchmarks.slow_disk", "--port", "0")
REPEATS_A_SECOND = 30


async def vote(room: Room, step: int, *meanwhile: Coroutine[None, None, None]) -> str:
    prompt = PROMPTS[step]
    await room.move(f"jump {prompt.step_id}" if step else "start")
    others = [asyncio.create_task(each) for each in meanwhile]
    seconds = await room.everyone(WINDOW, lambda _, browser: browser.predict("/class", prompt))
    assert not any(task.done() and task.result() for task in others)
    for task in others:
        task.cancel()
    return f"p95 {percentile(seconds, 0.95):.0f} ms, {await room.learners_with_an_answer(prompt.step_id):,} stored"


async def hold_f5(server: Server, cookies: dict[str, str]) -> None:
    """On the heaviest link: every step on a device of its own, under two policies. Each reload abandons the last."""
    steps = tuple(Step(do="login", device=f"d{number}", at=number) for number in range(MAX_STEPS))
    link = with_policy(OwnRun(steps=steps), Policy(idle=7, cookie_max_age=20)).link
    while True:
        browser = Browser(server)
        browser.cookies = cookies
        loading = asyncio.create_task(browser.get(f"/sandbox/{link}"))
        try:
            await asyncio.sleep(1 / REPEATS_A_SECOND)
        finally:
            loading.cancel()
            browser.close()


async def use_the_sandbox(room: Room, number: int) -> None:
    """A step every three seconds or so, on a run of about twelve."""
    browser = Browser(room.servers[0])
    browser.cookies = room.phones[number].browser.cookies
    actions = ["visit", "login", "read", "poll", "logout", "second_factor"]
    start = OwnRun(steps=tuple(Step(do=room.rng.choice(actions), at=second) for second in range(10)))
    browser.path = f"/sandbox/{start.link}"
    try:
        for second in count(10 + number):
            await asyncio.sleep(room.rng.uniform(1, 5))
            await browser.get(f"{browser.path}?do={room.rng.choice(actions)}&at={second}")
    finally:
        browser.close()


async def lecture_hall(data: Path) -> None:
    with serving(data) as server:
        async with a_room([server], "led", "duru") as room:
            started = time.perf_counter()
            await asyncio.gather(*(join_within(room, number, WINDOW - 1) for number in range(LEARNERS)))
            show("1,000 joins from one address", f"all in after {time.perf_counter() - started:.1f} s", "within 10 s")
            show("1,000 votes in 10 s", await vote(room, 0), "p95 150 ms, none lost")
            await show_moves(room, "1.5 s")
            show("Memory with 1,000 learners", f"{server.process.memory_info().rss / 1e6:.0f} MB", "120 MB")
            bored = hold_f5(server, room.phones[0].browser.cookies)
            show("The same, with F5 held on the heaviest sandbox link", await vote(room, 1, bored), "p95 150 ms")
            busy = (use_the_sandbox(room, number) for number in range(100))
            show("The same, while 100 use the sandbox", await vote(room, 2, *busy), "p95 150 ms")
            await room.instructor.get(room.console + "/agenda")
            await room.instructor.post(room.console + "/agenda/items", {"what": "check-after"})
            await asyncio.sleep(2)
            show("All 1,000 follow the class to a check", f"{await room.move('go check-after'):.1f} s")
    with serving(data / "smaller") as server:
        async with a_room([server], "led", "duru") as room:
            await room.fill(300)
            await vote(room, 0)
            await show_moves(room, "0.5 s")


async def join_within(room: Room, number: int, seconds: float) -> None:
    await asyncio.sleep(room.rng.uniform(0, seconds))
    await room.admit(number)


async def show_moves(room: Room, target: str, where: str = "") -> None:
    took, largest = {}, 0
    for move in ("close", "reveal", "next"):
        took[move] = await room.move(move)
        largest = max(largest, *(phone.news_bytes for phone in room.phones))
    figure = ", ".join(f"{move} {seconds:.2f} s" for move, seconds in took.items())
    show(f"A move reaches all {len(room.phones):,} phones{where}", figure, target)
    if len(room.phones) == LEARNERS and not where:
        show("Bytes to a phone for one of those moves", f"{largest / 1000:.1f} kB at most", "6 kB")


async def slow_disk(data: Path) -> None:
    with serving(data, SLOW_DISK) as server:
        await _one_vote([server], "1,000 votes in 10 s, with 30 ms added to each flush", "p95 250 ms, none lost")


async def two_servers(data: Path) -> None:
    """Needs TEST_POSTGRES_URL, for a database that it may fill."""
    if url := os.environ.get("TEST_POSTGRES_URL"):
        shared = {"SESSION_LAB_DATABASE_URL": url}
        with serving(data / "a", settings=shared) as one, serving(data / "b", settings=shared) as other:
            await _one_vote(
                [one, other], "1,000 votes in 10 s, on PostgreSQL with two servers", "p95 150 ms, none lost"
            )


async def _one_vote(servers: Sequence[Server], measure: str, target: str) -> None:
    async with a_room(servers, "led", "duru") as room:
        await room.fill(LEARNERS)
        show(measure, await vote(room, 0), target)
        if len(servers) > 1:
            await show_moves(room, "1.5 s", ", through both")
