"""One line of a run, as a list: what was done, and what came back."""

from dataclasses import dataclass

from lab.exercises.runs import OwnRun, is_start
from lab.lessons.timeline import Stop
from lab.sim.action_kinds import Outside
from lab.sim.atlas.check import Verdict
from lab.sim.scenario import Step
from lab.sim.wire import Response
from lab.web.views.scene.parts import COPY, Naming, Party


@dataclass(frozen=True)
class ListedStep:
    """`copied_at` is the number of the step whose ID it presents. Nobody is `party` to what happens on Atlas."""

    index: int
    number: int
    second: int
    party: Party | None
    step: Step
    copied_at: int | None
    response: Response | None
    verdict: Verdict | None


def numbers_along(end: Stop) -> dict[int, int]:
    """Each stop's place in its line, by its index. The start is number 0."""
    path = end.path
    return {stop.index: number for number, stop in enumerate(path, 0 if is_start(path[0]) else 1)}


def steps_along(run: OwnRun, end: Stop, *, from_outside: bool = False) -> list[ListedStep]:
    numbers = numbers_along(end)
    return [
        ListedStep(
            index=stop.index,
            number=numbers[stop.index],
            second=stop.frame.clock,
            party=_party(stop, end),
            step=stop.frame.step,
            copied_at=numbers[run.copies[stop.index].step] if stop.index in run.copies else None,
            response=stop.frame.exchange.response if stop.frame.exchange else None,
            verdict=stop.frame.verdict if stop.frame.checked and not from_outside else None,
        )
        for stop in end.path
        if not is_start(stop)
    ]


def _party(stop: Stop, end: Stop) -> Party | None:
    """A device is named as it is at the end of the line, so that it has one name in the list."""
    frame = stop.frame
    if frame.step.do == "wait" or isinstance(frame.step.action, Outside):
        return None
    if frame.exchange and Naming(frame).sender(frame.exchange.request) == COPY:
        return COPY
    return Naming(end.frame).device(frame.step.device)
