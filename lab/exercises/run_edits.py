"""Changing a run. Whatever changes, a kept copy stays what that device held at that step."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from lab.exercises.copies import Source, kept_up_to
from lab.exercises.runs import START, BadRun, OwnRun
from lab.lessons.timeline import Stop
from lab.sim.policy import Policy
from lab.sim.scenario import Step


class Removal(NamedTuple):
    """`places` maps each old index to the step that now stands there, or before it."""

    run: OwnRun
    places: list[int]
    also_removed: int


def with_sources(run: OwnRun) -> OwnRun:
    """Each label that a jar has held is replaced by where it was copied. A guessed label stays as it is."""
    steps, copies = list(run.steps), dict(run.copies)
    for stop in run.timeline().stops:
        label = steps[stop.index].handle
        if label and stop.parent and (source := kept_up_to(stop.parent).get(label)):
            copies[stop.index] = source
            # A step that cannot do without a handle keeps an empty one, or its link would not open.
            blank = "" if "handle" in steps[stop.index].action.required else None
            steps[stop.index] = steps[stop.index].model_copy(update={"handle": blank})
    return run.model_copy(update={"steps": tuple(steps), "copies": copies})


def with_step(run: OwnRun, step: Step, after: int) -> OwnRun:
    forks = run.forks | ({} if after == len(run.steps) - 1 else {len(run.steps): after})
    return with_sources(run.model_copy(update={"steps": (*run.steps, step), "forks": forks}))


def with_policy(run: OwnRun, policy: Policy) -> OwnRun:
    """The old policy is kept, to compare with. Asking again for the same one keeps that comparison."""
    if policy == run.policy:
        return run
    changed = with_sources(run).model_copy(update={"policy": policy, "earlier_policy": run.policy})
    changed.timeline()
    return changed


def without_step(run: OwnRun, index: int) -> Removal:
    """Steps that cannot happen without it go too, such as the arrival of its held response."""
    run, places = _with_every_second(with_sources(run)), list(range(len(run.steps)))
    doomed: int | None = index
    also_removed = -1
    while doomed is not None:
        run, moves = _without(run, doomed)
        places = [moves[place] for place in places]
        doomed, also_removed = _first_impossible(run), also_removed + 1
    return Removal(run, places, also_removed)


def only_line_to(run: OwnRun, end: Stop) -> OwnRun:
    moves = {stop.index: place for place, stop in enumerate(end.path)}
    steps = tuple(run.steps[index] for index in moves)
    return run.model_copy(update={"steps": steps, "forks": {}, "copies": _moved_copies(run, moves, moves)})


def _moved_copies(run: OwnRun, staying: Container[int], moves: Mapping[int, int]) -> dict[int, Source]:
    return {
        moves[index]: source.model_copy(update={"step": moves[source.step]})
        for index, source in run.copies.items()
        if index in staying
    }


def _with_every_second(run: OwnRun) -> OwnRun:
    """A step with no `at` takes its second from the step before it, which may be about to go."""
    seconds = (stop.frame.clock or None for stop in run.timeline().stops)
    steps = tuple(step.model_copy(update={"at": second}) for step, second in zip(run.steps, seconds, strict=True))
    return run.model_copy(update={"steps": steps})


def _without(run: OwnRun, gone: int) -> tuple[OwnRun, dict[int, int]]:
    indexes = range(len(run.steps))
    if gone == 0:
        return run.model_copy(update={"steps": (START, *run.steps[1:])}), {index: index for index in indexes}
    moves = {index: run.parent_of(gone) if index == gone else index - (index > gone) for index in indexes}
    staying = [index for index in indexes if index != gone]
    parents = {moves[index]: moves[run.parent_of(index)] for index in staying[1:]}
    changes = {
        "steps": tuple(run.steps[index] for index in staying),
        "forks": {index: parent for index, parent in parents.items() if parent != index - 1},
        "copies": _moved_copies(run, staying, moves),
    }
    return run.model_copy(update=changes), moves


def _first_impossible(run: OwnRun) -> int | None:
    try:
        run.timeline()
    except BadRun as error:
        return error.index
    return None
