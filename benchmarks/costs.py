"""What one prediction and one poll cost, on a small and on a large database, and what the reports take."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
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
from lab.classroom.people import learners, workshops
from lab.classroom.storage.opening import open_database
from lab.classroom.work import attempts
from lab.classroom.work.progress import Progress
from lab.lessons.grading import CONFIDENCES, grade_one
from lab.lessons.library import built_in_lessons
from lab.settings import Settings

LESSONS = built_in_lessons()
ROUNDS = 7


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


async def at_duru(server: Server, code: str) -> Browser:
    phone = await joined(server, code, "Ada")
    await phone.get("/lessons/duru")
    return phone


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


async def repeat(request: Callable[[], Awaitable[int]], times: int) -> int:
    for _ in range(times):
        await request()
    return times


class Bench:
    """A lab whose biggest workshop already holds the answers of `earlier` learners."""

    async def prepare(self, server: Server, data: Path, earlier: int) -> "Bench":
        self.server, self.instructor = server, await instructor_at(server)
        paces = ("self", "self", "led")
        self.code, self.big, self.led = [await new_workshop(self.instructor, pace, list(LESSONS)) for pace in paces]
        self.answers = fill(data, self.big, earlier)
        return self

    async def unit_costs(self) -> tuple[float, float]:
        phones = [await at_duru(self.server, self.code) for _ in range(30)]
        poller = await joined(self.server, self.led, "Poller")
        poll = found(r'id="poller" hx-get="(.*?)"', poller.text)
        prediction = await self.server.cpu_per(lambda: answer_duru(phones))
        return prediction, await self.server.cpu_per(lambda: repeat(lambda: poller.get(poll, SWAP), 4000))


async def compare(baseline: Server, small: Bench, large: Bench) -> None:
    """Measured in turn, so that a noisy machine treats all three alike."""
    browser, samples = Browser(baseline), []
    for _ in range(ROUNDS):
        base = await baseline.cpu_per(lambda: repeat(lambda: browser.post("/", {}), 500))
        samples.append((base, *await small.unit_costs(), *await large.unit_costs()))
    base, prediction, poll, later_prediction, later_poll = (median(column) for column in zip(*samples, strict=True))
    show("Baseline route, server CPU", f"{base:.2f} ms")
    show(
        "A prediction with its reveal, server CPU",
        f"{prediction:.2f} ms, {prediction / base:.1f}× the baseline",
        "2.5×",
    )
    show("A short poll that finds no news, server CPU", f"{poll:.2f} ms")
    changes = f"prediction {later_prediction / prediction - 1:+.0%}, poll {later_poll / poll - 1:+.0%}"
    show(f"With {large.answers:,} earlier answers in place of {small.answers:,}", changes, "within 20%")


async def while_a_class_answers(server: Server, instructor: Browser, code: str, path: str) -> str:
    phones = [await at_duru(server, code) for _ in range(60)]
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
    command = [sys.executable, "-m", "benchmarks.baseline", str(data)]
    with serving(data, command) as baseline, serving(data / "small") as other, serving(data / "large") as server:
        small, large = (
            await Bench().prepare(other, data / "small", 100),
            await Bench().prepare(server, data / "large", 1000),
        )
        await compare(baseline, small, large)
        for name, path, target in (
            ("Report", "/report", "1 s"),
            ("CSV per answer", "/answers.csv", "3 s"),
            ("CSV per learner", "/learners.csv", "3 s"),
            ("Gradebook as `.xlsx`", "/learners.xlsx", "3 s"),
            ("Every answer as `.xlsx`", "/answers.xlsx", ""),
            ("Console, self-paced", "", ""),
        ):
            figure = await while_a_class_answers(
                server, large.instructor, large.code, f"/instructor/workshops/{large.big}{path}"
            )
            show(f"{name}, 1,000 learners × every lesson", figure, target)
