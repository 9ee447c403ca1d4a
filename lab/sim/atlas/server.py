"""Atlas, put together: one account, one store and one ledger, under the scheme that the policy names."""

from collections.abc import Callable, Mapping

from lab.sim.atlas.account import Account
from lab.sim.atlas.central import FlowEvent, behaviour
from lab.sim.atlas.check import Verdict
from lab.sim.atlas.forgery import forgery_in
from lab.sim.atlas.issuing import Issuing
from lab.sim.atlas.ledger import Ledger
from lab.sim.atlas.records import Records
from lab.sim.atlas.scheme import Scheme
from lab.sim.atlas.sessions import Sessions
from lab.sim.atlas.store import Store
from lab.sim.atlas.tokens import Tokens
from lab.sim.demo_time import DemoTime
from lab.sim.policy import Policy
from lab.sim.wire import REFRESH_NAME, REMEMBER_NAME, Node, Request, Response, Server

Handler = Callable[["Atlas", Request], Response]


class Atlas:
    def __init__(
        self,
        policy: Policy,
        time: DemoTime,
        handlers: Mapping[str, Handler],
        events: Mapping[str, FlowEvent],
        name: Server = "atlas",
    ) -> None:
        self.policy, self.time = policy, time
        self._handlers, self._events = handlers, events
        self.account = Account()
        self.store = Store(policy, name)
        self.ledger = Ledger()
        # The web server's own log of addresses, as far as it holds session IDs.
        self.logged_ids: tuple[str, ...] = ()
        self.records = Records(policy, time, self.account, self.store, self.ledger)
        self.issuing = issuing = Issuing(policy, time)
        self.scheme: Scheme = Tokens(self.records, issuing) if policy.tokens else Sessions(self.records, issuing)

    def serve(self, request: Request) -> Response:
        self.ledger.begin_request(self.policy.clock_skew if request.node == "b" else 0)
        if request.id_in_address and request.id_in_address not in self.logged_ids:
            self.logged_ids += (request.id_in_address,)
        response = self._refusal_of_forgery(request) or self._handlers[request.action](self, request)
        self.ledger.end_request()
        return response

    def _refusal_of_forgery(self, request: Request) -> Response | None:
        """It comes before anything is changed or counted. The verdict is given where it shows a good session."""
        if not (request.changes and (denial := forgery_in(request, self.policy))):
            return None
        verdict = self.probe_of(request)
        return Response(check=verdict if verdict.accepted else None, effect=denial)

    def probe_of(self, request: Request) -> Verdict:
        """For whichever credential that request presents."""
        if request.credential in (REFRESH_NAME, REMEMBER_NAME):
            return self.records.probe(
                request.handle, kind="remember" if request.credential == REMEMBER_NAME else "session"
            )
        return self.probe(request.handle, request.node)

    def probe(self, handle: str | None, node: Node = "a") -> Verdict:
        return self.scheme.probe(handle, node)

    def behaviour(self, flow: str) -> str:
        return behaviour(self.policy, flow, self._events[flow])
