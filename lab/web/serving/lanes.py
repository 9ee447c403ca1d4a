"""Which threads serve a request. A route that may take long says so, and then holds up no prediction."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from flask import Flask, request
from werkzeug.exceptions import HTTPException

ThreadLane = Literal["page", "write", "slow", "tool", "query"]
View = TypeVar("View", bound=Callable[..., object])

# The keys of the environ under which the gateway names the lane that it chose, and says that it had no room.
LANE = "lab.lane"
CROWDED = "lab.crowded"


class LaneRules(NamedTuple):
    """A browser runs `at_once` requests and queues up to `most_each`. It then sits out `rest` times what it took."""

    threads: int
    at_once: int = 1
    most_each: int = 32
    rest: float = 0
    is_long: bool = False


RULES: Mapping[ThreadLane, LaneRules] = {
    # More threads would only compete for the GIL.
    "page": LaneRules(threads=2),
    # These spend their time waiting for the disk, and those who wait together share a flush.
    "write": LaneRules(threads=16),
    "slow": LaneRules(threads=8, at_once=4, is_long=True),
    "tool": LaneRules(threads=1, most_each=4, rest=1, is_long=True),
    # One has the query worker while the other stores its answer.
    "query": LaneRules(threads=2, most_each=4, rest=2),
}


class Route(NamedTuple):
    """Work that `stores_nothing` is dropped if its browser has gone, and refused if too much is waiting."""

    lane: ThreadLane
    stores_nothing: bool = False


def takes_lane(
    lane: ThreadLane, *, stores_nothing: bool = False, only_if: Callable[..., bool] = lambda **_arguments: True
) -> Callable[[View], View]:
    """`only_if` is given the URL's arguments. It runs on the event loop, and its answer is remembered."""

    def declare(view: View) -> View:
        vars(view)["lane"] = Route(lane, stores_nothing), only_if
        return view

    return declare


def slow_lane(view: View) -> View:
    """For an instructor's long pages."""
    return takes_lane("slow")(view)


def tool_lane(view: View) -> View:
    """For a student's page that is costly to work out, and stores nothing."""
    return takes_lane("tool", stores_nothing=True)(view)


def may_wait_for_queries() -> bool:
    """Always under another server, which has no lanes."""
    return bool(request.environ.get(LANE, "query") == "query")


def lane_chooser(app: Flask) -> Callable[[str, str], Route]:
    """Finds the lane of a method and a path without running the view."""
    routes = app.url_map.bind("")

    @lru_cache(maxsize=1024)
    def lane_of(method: str, path: str) -> Route:
        try:
            endpoint, arguments = routes.match(path, method)
        except HTTPException:
            return Route("page")
        usual = Route("write" if method == "POST" else "page")
        declared, applies = getattr(app.view_functions[endpoint], "lane", (usual, None))
        with app.app_context():
            return declared if applies and applies(**arguments) else usual

    return lane_of
