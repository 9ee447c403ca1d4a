"""Start-up, the size of a first visit, and every other page and command on small and large inputs."""

import json
import re
import subprocess
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.django_admin import django_admin
from benchmarks.harness import APP, Browser, environment, serving, show
from lab import bundle
from lab.exercises.challenges import challenges
from lab.exercises.runs import OwnRun
from lab.exercises.workbench.form import EXAMPLE
from lab.lessons.library import built_in_lessons
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.world import run

RNG = Random(2)


def random_steps(length: int) -> tuple[Step, ...]:
    moves = (
        {
            "do": RNG.choice(challenges().sets["sessions"].actions),
            "at": 20 * n,
            "device": RNG.choice(["laptop", "phone"]),
        }
        for n in range(length)
    )
    return tuple(map(Step.model_validate, moves))


async def timed(request: Callable[[], Awaitable[object]], times: int = 9) -> str:
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        await request()
        seconds.append(time.perf_counter() - started)
    return f"{1000 * median(seconds):.0f} ms"


async def start_up(data: Path) -> None:
    seconds = []
    for _ in range(4):
        with serving(data) as server:
            await Browser(server).get("/lessons/duru")
            seconds.append(time.perf_counter() - server.started_at)
    show("Start to first page", f"{median(seconds[1:]):.2f} s ({seconds[0]:.2f} s with a new database)", "1.5 s")


async def pages(data: Path) -> None:
    with serving(data) as server:
        sizes = {}
        tools = [
            "/",
            "/join",
            "/sandbox",
            "/challenges",
            "/challenges/1",
            "/practice",
            "/cookies",
            "/atlas",
            "/glossary",
            "/standards",
        ]
        for path in tools + [f"/lessons/{lesson}" for lesson in built_in_lessons()]:
            await (first := Browser(server)).get(path)
            for asset in re.findall(r'"(/static/.*?)"', first.text):
                await first.get(asset)
            sizes[path] = first.transferred
        largest = max(sizes, key=sizes.__getitem__)
        show("Largest first visit", f"{sizes[largest] / 1000:.0f} kB, for `{largest}`", "60 kB")
        for path in ("/lessons/basics", "/lessons/duru"):
            show(f"First visit to `{path}`", f"{sizes[path] / 1000:.0f} kB", "60 kB")
        await _time_tools(Browser(server))


async def _time_tools(browser: Browser) -> None:
    async def both(name: str, sizes: tuple[int, int], request: Callable[[int], Awaitable[object]]) -> None:
        figures = [await timed(lambda: request(size)) for size in sizes]  # noqa: B023 (it is awaited at once)
        show(f"{name}: {sizes[0]}, and {sizes[1]}", ", ".join(figures))

    def link(length: int) -> str:
        return OwnRun(steps=random_steps(length), earlier_policy=Policy(idle=60)).link

    def paste(lines: int) -> dict[str, str]:
        return {
            **EXAMPLE,
            "headers": "\n".join(f"c{n}={'v' * 300}; Domain=atlas.example; Secure" for n in range(lines)),
        }

    await both("Sandbox, comparing two policies, by steps", (5, 100), lambda n: browser.get(f"/sandbox/{link(n)}"))
    await both("Challenge, by steps", (5, 100), lambda n: browser.get(f"/challenges/7/{link(n)}"))
    await both("Workbench, by headers", (1, 50), lambda n: browser.post("/cookies", paste(n)))
    show("A new practice question", await timed(lambda: browser.get("/practice")))
    for path in ("/standards", "/lessons/real-code", "/lessons/sso"):
        show(f"`{path}`", await timed(partial(browser.get, path)))
    seconds = count(1)
    show("The clock at a new second", await timed(lambda: browser.get(f"/sandbox/{link(5)}?t={next(seconds)}", STAGE)))
    await browser.get("/atlas")
    await browser.post("/atlas/start", {})
    young = await timed(lambda: browser.get("/atlas/books/own"))
    await timed(lambda: browser.get("/atlas/books/own"), 180)
    show("Live Atlas, new and near its step limit", f"{young}, {await timed(lambda: browser.get('/atlas/books/own'))}")
    await browser.get("/lessons/ledger")
    await browser.predict(browser.path, built_in_lessons()["ledger"].prompts[0])
    page = browser.text

    async def query() -> None:
        browser.text = page
        await browser.post(
            "/query/ledger/idle", {"kql": f"Ledger | where seq > {next(seconds)} | summarize count() by event"}
        )

    show("A learner's KQL: the first, and later ones", f"{await timed(query, 1)}, {await timed(query)}")


STAGE = "HX-Request: true\r\nHX-Target: div#page\r\n"


def commands(data: Path) -> None:
    def took(*arguments: str, status: int = 0) -> str:
        started = time.perf_counter()
        done = subprocess.run([*APP, *arguments], env=environment(data), stdout=subprocess.DEVNULL, timeout=120)
        assert done.returncode == status, arguments
        return f"{time.perf_counter() - started:.1f} s"

    def scenario(length: int) -> str:
        steps = [step.model_dump(exclude_defaults=True) for step in random_steps(length)]
        (file := data / f"{length}.json").write_text(json.dumps({"steps": steps}))
        return str(file)

    def ledger(length: int) -> str:
        rows = run(Policy(), random_steps(500)).ledger
        lines = (json.dumps({**rows[n % len(rows)], "seq": n}) for n in range(length))
        (file := data / f"{length}.jsonl").write_text("\n".join(lines))
        return str(file)

    show("`trace`: 10 steps, and 2,000", ", ".join(took("trace", scenario(n)) for n in (10, 2000)))
    show("`trace --json`: 10 steps, and 2,000", ", ".join(took("trace", scenario(n), "--json") for n in (10, 2000)))
    show("`query`: 10 rows, and 100,000", ", ".join(took("query", ledger(n), "--json") for n in (10, 100_000)))
    show("`lessons check`", took("lessons", "check"))
    show("`app check` on the starter", took("app", "check", str(bundle.APPS / "starter"), status=1), "2 s")
    show("`app check` on Django's admin", took("app", "check", str(django_admin(data / "admin")), status=1))
