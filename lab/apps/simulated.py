"""The simulated Atlas, as a site that experiments can run on."""

from datetime import datetime

from lab.apps.site import AppReply, RequestName, Visitor, reply_to
from lab.sim.action_kinds import ToAtlas
from lab.sim.actions import ACTIONS
from lab.sim.cookies.origins import Access
from lab.sim.policy import Policy
from lab.sim.wire import ORIGIN, Book, Request
from lab.sim.world import World


class SimulatedAtlas:
    has_own_clock = False

    def __init__(self, policy: Policy) -> None:
        self._world = World(policy)

    def offers(self, name: RequestName) -> bool:
        return name != "password_restore"

    def begin(self, *, in_the_present: bool = False) -> datetime:
        self._world = World(self._world.policy)
        return self._world.time.epoch

    def serve(self, name: RequestName, visitor: Visitor, second: int) -> AppReply:
        book: Book = "other" if name == "other" else "own"
        do = "read" if name == "other" else name
        action = ACTIONS[do]
        assert isinstance(action, ToAtlas)
        access = Access(ORIGIN + action.path.format(book=book), method=action.method)
        cookies = tuple((cookie.name, cookie.value) for cookie in visitor.sends(access, second))
        self._world.time.now = second
        response = self._world.atlas.serve(Request(do, "browser", access, cookies, book=book))
        return reply_to(visitor, access, second, response.status, list(response.cookies))
