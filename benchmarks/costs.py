"""What one prediction and one poll cost, on a small and on a large database, and what the reports take."""

import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.harness import (
    SWAP,
    Browser,
    Server,
    found,
    instructor_at,
    joined,
    new_workshop,
    percentile,
    serving,
    show,
)
from lab.classroom import attempts, learners, workshops
from lab.classroom.database import open_database
from lab.classroom.progress import Progress
from lab.lessons.grading import CONFIDENCES, grade_one
from lab.lessons.library import built_in_lessons
from lab.settings import Settings

LESSONS = built_in_lessons()
ROUNDS = 5


def fill(data: Path, code: str, count: int) -> int:
    """Add learners who have answered every lesson. Returns how many answers that made."""
    rng, total = Random(count), 0
    with closing(open_database(Settings(data))) as db:
        workshop = workshops.by_code(db, code)
        for number in range(count):
            with db.write() as connection:
                learner = learners.add(connection, b"", db.now(), workshop, f"İpek {number}")
                for lesson in LESSONS.values():
                    given = [
                        grade_one(prompt, q, rng.choice([*q.keys, *q.keys, *q.misconceptions]), rng.choice(CONFIDENCES))
                        for prompt in lesson.prompts
                        for q in prompt.questions
                    ]
                    attempts.store_answers(connection, learner, Progress(lesson), given, db.now() + number)
                    total += len(given)
    return total


async def answer_duru(phones: list[Browser]) -> int:
    prompts = LESSONS["duru"].prompts
    for phone in phones:
        first_page = phone.text
        for prompt in prompts:
            phone.text = first_page
            await phone.predict(f"/lessons/duru/{prompt.step_id}", prompt)
            assert "data-result" in phone.text
        phone.close()
    return len(phones) * len(prompts)


async def repeat(browser: Browser, path: str, post: bool) -> int:
    for _ in range(500 if post else 1500):
        await (browser.post(path, {}) if post else browser.get(path, SWAP))
    return 500 if post else 1500


async def unit_costs(server: Server, baseline: Server, code: str, led_code: str) -> list[float]:
    """Baseline, prediction and poll, measured in turn so that a noisy machine treats them alike."""
    poller = await joined(server, led_code, "Poller")
    poll, samples = found(r'id="poller" hx-get="(.*?)"', poller.text), []
    for _ in range(ROUNDS):
        phones = [await joined(server, code, "Ada") for _ in range(30)]
        samples.append(
            (
                await baseline.cpu_per(lambda: repeat(Browser(baseline), "/", post=True)),
                await server.cpu_per(lambda: answer_duru(phones)),  # noqa: B023 (it is awaited at once)
                await server.cpu_per(lambda: repeat(poller, poll, post=False)),
            )
        )
    return [median(column) for column in zip(*samples, strict=True)]


async def while_a_class_answers(server: Server, instructor: Browser, code: str, path: str) -> str:
    phones = [await joined(server, code, "Ada") for _ in range(60)]
    for phone in phones:
        phone.seconds.clear()

    async def trickle() -> None:
        for phone in phones:
            await answer_duru([phone])
            await asyncio.sleep(0.1)

    answering, started = asyncio.create_task(trickle()), time.perf_counter()
    await instructor.get(path)
    took = time.perf_counter() - started
    answering.cancel()
    meanwhile = [seconds for phone in phones for seconds in phone.seconds] or [took]
    return f"{took:.2f} s; answers meanwhile p95 {percentile(meanwhile, 0.95):.0f} ms"


async def costs(data: Path) -> None:
    with serving(data) as server, serving(data, [sys.executable, "-m", "benchmarks.baseline", str(data)]) as baseline:
        instructor = await instructor_at(server)
        code, big, led = [await new_workshop(instructor, pace, list(LESSONS)) for pace in ("self", "self", "led")]
        few = fill(data, big, 100)
        base, prediction, poll = await unit_costs(server, baseline, code, led)
        show("Baseline route, server CPU", f"{base:.2f} ms")
        show(
            "A prediction with its reveal, server CPU",
            f"{prediction:.2f} ms, {prediction / base:.1f}× the baseline",
            "2.5×",
        )
        show("A poll, server CPU", f"{poll:.2f} ms")
        many = few + fill(data, big, 900)
        _, later_prediction, later_poll = await unit_costs(server, baseline, code, led)
        changes = f"prediction {later_prediction / prediction - 1:+.0%}, poll {later_poll / poll - 1:+.0%}"
        show(f"With {many:,} earlier answers in place of {few:,}", changes, "within 20%")
        for name, path, target in (
            ("Report", "/report", "1 s"),
            ("CSV per answer", "/answers.csv", "3 s"),
            ("CSV per learner", "/learners.csv", "3 s"),
            ("Self-paced grid", "", ""),
        ):
            figure = await while_a_class_answers(server, instructor, code, f"/instructor/workshops/{big}{path}")
            show(f"{name}, 1,000 learners × every lesson", figure, target)
