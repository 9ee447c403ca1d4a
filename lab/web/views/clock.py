"""The clock as it is drawn: a line of named stops per branch. They are evenly spaced, so 369, 370 and 1810 all fit."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from lab.exercises.runs import is_start
from lab.lessons.clock import Clock, Moment
from lab.lessons.timeline import Stop
from lab.sim.frames import Frame
from lab.web.views.deadlines import Span, spans_of, watched_cookie
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import event_name


class Tick(NamedTuple):
    """A column. One second may hold several stops."""

    second: int
    turn: int = 0


@dataclass(frozen=True)
class Station:
    """A stop, or a deadline. `names` are messages under `clock.`, and it has no `query` while it is out of reach."""

    id: str
    second: int
    names: tuple[str, ...]
    query: str | None
    is_stop: bool = False
    step_number: int | None = None
    in_flight: bool = False
    is_current: bool = False


@dataclass(frozen=True)
class Line:
    """A branch, with a station or None in each column. Its rail runs from `first` to `last`."""

    name: str
    is_branch: bool
    query: str
    is_current: bool
    cells: tuple[Station | None, ...]
    first: int
    last: int


@dataclass(frozen=True)
class Bar:
    name: str
    span: Span | None
    left: str = "0"
    right: str = "0"


@dataclass(frozen=True)
class ClockView:
    """Each of `moves` is a query, or None where the clock cannot go that way."""

    moment: Moment
    lines: tuple[Line, ...]
    bars: tuple[Bar, ...]
    needle: str
    moves: Mapping[str, str | None]
    reach: int


def query_of(moment: Moment) -> str:
    """The query that leads back to this moment."""
    place = {"lane": moment.lane, "frame": moment.stop.index}
    return urlencode(place if moment.on_stop else {**place, "now": moment.second})


def clock_view(clock: Clock, moment: Moment, frame: Frame, lens: Lens, names: Sequence[str]) -> ClockView:
    lanes = [dict(_stations(clock, lane, moment, lens)) for lane in range(clock.lane_count)]
    ticks = sorted({tick for stations in lanes for tick in stations})
    lines = (_line(clock, lane, moment, names[lane], stations, ticks) for lane, stations in enumerate(lanes))
    return ClockView(
        moment=moment,
        lines=tuple(lines),
        bars=tuple(_bar(name, span, ticks) for name, span in spans_of(frame, lens).items()),
        needle=_percent(_tick_of(moment.stop) if moment.on_stop else Tick(moment.second), ticks),
        moves=_moves(clock, moment),
        reach=clock.reach(moment.lane),
    )


def _tick_of(stop: Stop) -> Tick:
    parent = stop.parent
    same_second = parent is not None and parent.frame.clock == stop.frame.clock
    return Tick(stop.frame.clock, _tick_of(parent).turn + 1 if parent and same_second else 0)


def _stations(clock: Clock, lane: int, moment: Moment, lens: Lens) -> Iterator[tuple[Tick, Station]]:
    """Where a deadline and a stop share a column, the stop comes later and so takes it."""
    own = [stop for stop in clock.stops if stop.lane == lane]
    for second, names in _deadlines(own, lens).items():
        query = _at_second(lane, second) if second <= clock.reach(lane) else None
        is_current = lane == moment.lane and second == moment.second
        yield Tick(second), Station(f"second-{lane}-{second}", second, names, query, is_current=is_current)
    for stop in own:
        yield _tick_of(stop), _stop_station(clock, stop, moment)


def _deadlines(stops: Sequence[Stop], lens: Lens) -> dict[int, tuple[str, ...]]:
    """Those that stand at the end of a line. Where a request met one exactly, the second before it too."""
    latest: dict[str, Span] = {}
    for stop in stops:
        for name, span in spans_of(stop.frame, lens).items():
            # An old copy's limits say nothing of the session that replaced it.
            if span and not (span.void and stop.frame.copy):
                latest[name] = span
    found: dict[int, tuple[str, ...]] = {}
    for name, span in latest.items():
        if span.end is None or span.void or (name == "cookie" and not watched_cookie(stops[-1].frame)):
            continue
        found[span.end] = (*found.get(span.end, ()), f"deadlines.{name}")
        if any(stop.frame.clock == span.end and stop.frame.checked for stop in stops):
            found.setdefault(span.end - 1, ("deadlines.just_before",))
    return {second: names for second, names in found.items() if second > stops[0].frame.clock}


def _stop_station(clock: Clock, stop: Stop, moment: Moment) -> Station:
    frame = stop.frame
    # A stop before the fork belongs to the branch on screen too.
    lane = moment.lane if stop in clock.path(moment.lane) else stop.lane
    return Station(
        id=f"stop-{stop.index}",
        second=frame.clock,
        names=("stops.start" if is_start(stop) else f"stops.{event_name(frame)}",),
        query=query_of(clock.at_stop(lane, stop)),
        is_stop=True,
        step_number=clock.step_number(stop),
        in_flight=bool(frame.device.in_flight or frame.device.outbound),
        is_current=moment.on_stop and moment.stop is stop,
    )


def _line(
    clock: Clock, lane: int, moment: Moment, name: str, stations: Mapping[Tick, Station], ticks: Sequence[Tick]
) -> Line:
    fork = clock.timeline.lanes[lane].fork
    first = ticks.index(_tick_of(fork)) if fork else 0
    return Line(
        name=name,
        is_branch=fork is not None,
        query=_at_second(lane, min(moment.second, clock.reach(lane))),
        is_current=lane == moment.lane,
        cells=tuple(stations.get(tick) for tick in ticks),
        first=first,
        last=max((ticks.index(tick) for tick in stations), default=first),
    )


def _bar(name: str, span: Span | None, ticks: Sequence[Tick]) -> Bar:
    if span is None:
        return Bar(name, None)
    return Bar(
        name, span, _percent(Tick(span.start), ticks), "100%" if span.end is None else _percent(Tick(span.end), ticks)
    )


def _percent(tick: Tick, ticks: Sequence[Tick]) -> str:
    """The middle of its column, or as far between two columns as its second is."""
    index = max(bisect_right(ticks, tick) - 1, 0)
    left = ticks[index].second
    if tick.second <= left:
        between = 0.0
    elif index == len(ticks) - 1:
        between = 0.5
    else:
        between = (tick.second - left) / (ticks[index + 1].second - left)
    return f"{100 * (index + 0.5 + between) / len(ticks):.1f}%"


def _moves(clock: Clock, moment: Moment) -> dict[str, str | None]:
    lane, second = moment.lane, moment.second
    earlier, later = clock.earlier(moment), clock.later(moment)
    return {
        "back": query_of(clock.at_stop(lane, earlier)) if earlier else None,
        "forward": query_of(clock.at_stop(lane, later)) if later else None,
        "second_back": _at_second(lane, second - 1) if second > clock.path(lane)[0].frame.clock else None,
        "second_forward": _at_second(lane, second + 1) if second < clock.reach(lane) else None,
    }


def _at_second(lane: int, second: int) -> str:
    return urlencode({"lane": lane, "t": second})
