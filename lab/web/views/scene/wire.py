"""What is on the wire: this step's request and response, and whatever is still held."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from lab.sim.actions import READS
from lab.sim.cookies.jar import Storage
from lab.sim.cookies.origins import Access
from lab.sim.frames import Frame
from lab.sim.policy import Policy
from lab.sim.wire import ATLAS, OTHER_ORIGINS, Exchange, Fate, Hop, JarEvent, Node, Request, Response
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import Label, Naming, Party, event_name
from lab.web.views.scene.past import Past

Respell = Callable[[str], str]
MOST_RECALLED = 3


@dataclass(frozen=True)
class EarlierEvent:
    """`name` is that of its stop on the clock, and `mishap` is a message under `panels.wire.mishaps`."""

    second: int
    name: str
    mishap: str | None


@dataclass(frozen=True)
class Provenance:
    """What a request says of where it came from. `has_token` is None where Atlas gives out no CSRF token."""

    origin: str | None
    fetch_site: str
    has_token: bool | None


@dataclass(frozen=True)
class RequestView:
    """`cookie_header` is empty where the ID alone is shown."""

    sender: Party
    line: str
    id: Label | None
    cookie_header: str
    fate: Fate
    cross_site: bool
    node: Node | None
    provenance: Provenance | None = None


@dataclass(frozen=True)
class ResponseView:
    """Among `sets`, None is a deletion."""

    status: int
    sets: tuple[Label | None, ...]
    headers: tuple[str, ...]
    fate: Fate
    other_headers: tuple[str, ...] = ()
    is_unreadable: bool = False


@dataclass(frozen=True)
class OfferView:
    """A header that was offered to the jar, and the rule that decided."""

    source: str
    by_script: bool
    cross_site: bool
    header: str
    rule: Storage
    took_effect: bool


@dataclass(frozen=True)
class AskView:
    """The cookies that a request, or a script, was given."""

    method: str
    url: str
    by_script: bool
    cross_site: bool
    cookie_header: str


@dataclass(frozen=True)
class WireView:
    """`quiet_action` names what happened in a step that sent nothing. `other_end` is a host that is not Atlas."""

    earlier: tuple[EarlierEvent, ...]
    has_more_earlier: bool
    requests: tuple[RequestView, ...]
    responses: tuple[ResponseView, ...]
    offer: OfferView | None
    ask: AskView | None
    quiet_action: str | None
    names_parties: bool
    other_end: str | None
    hops: tuple[Hop, ...] = ()

    @property
    def is_quiet(self) -> bool:
        return not (self.requests or self.responses or self.offer or self.ask or self.hops)


def wire_of(frame: Frame, past: Past, naming: Naming, lens: Lens, respell: Respell) -> WireView:
    in_full, names_nodes = lens.shows("headers"), lens.shows("nodes") and bool(frame.nodes.by_node)

    def request_view(request: Request, fate: Fate) -> RequestView:
        return RequestView(
            sender=naming.sender(request),
            line=request.line,
            id=naming.id(request.cookie_handle),
            cookie_header=respell("; ".join(f"{name}={value}" for name, value in request.cookies)) if in_full else "",
            fate=fate,
            cross_site=request.access.cross_site,
            node=request.node if request.node == "b" or (names_nodes and request.action in READS) else None,
            provenance=_provenance(request, frame.policy),
        )

    def response_view(exchange: Exchange) -> ResponseView:
        headers = exchange.response.cookies if in_full else ()
        sets = tuple(dict.fromkeys(naming.id(value) for value in exchange.response.values))
        request, response = exchange.request, exchange.response
        return ResponseView(
            status=response.status,
            sets=sets,
            headers=tuple(map(respell, headers)),
            fate=exchange.fate,
            other_headers=other_headers(response),
            is_unreadable=is_unreadable(request),
        )

    event = frame.jar_event
    earlier = [_earlier(each) for each in past.events if each.step.do != "wait"]
    return WireView(
        earlier=tuple(earlier[-MOST_RECALLED:]),
        has_more_earlier=len(earlier) > MOST_RECALLED,
        requests=tuple(request_view(request, fate) for request, fate in _requests(frame)),
        responses=tuple(response_view(exchange) for exchange in _exchanges(frame)),
        offer=_offer(event, frame.step.header or "") if event else None,
        ask=_ask(event) if event else None,
        quiet_action=None if frame.exchange or event or frame.step.do == "wait" else frame.step.do,
        names_parties=len(naming.devices) > 1 or frame.copy is not None,
        other_end=_other_end(event.access) if event else None,
        hops=frame.hops,
    )


def _provenance(request: Request, policy: Policy) -> Provenance | None:
    if not request.changes or (request.initiator == "own" and policy.csrf == "none"):
        return None
    return Provenance(request.origin, request.fetch_site, request.has_token if policy.csrf == "token" else None)


def is_unreadable(request: Request) -> bool:
    """Atlas sends no CORS header, so a page of another origin never sees what its script was answered."""
    return request.changes and request.initiator in OTHER_ORIGINS and not request.access.top_level


def other_headers(response: Response) -> tuple[str, ...]:
    sent = {"Cache-Control: no-store": response.no_store, 'Clear-Site-Data: "cache"': response.clears_stored_pages}
    return tuple(header for header, is_sent in sent.items() if is_sent)


def _earlier(frame: Frame) -> EarlierEvent:
    exchange, waiting, mishap = frame.exchange, frame.device.outbound, None
    if exchange and not exchange.served_earlier and exchange.fate != "delivered":
        mishap = f"response_{exchange.fate}"
    elif exchange is None and waiting and waiting[-1].action == frame.step.do:
        mishap = "request_held"
    return EarlierEvent(frame.clock, event_name(frame), mishap)


def _other_end(access: Access) -> str | None:
    """A script runs in the browser, and reaches no server."""
    host = urlsplit(access.url).netloc.lower().removesuffix(":443" if access.address.secure else ":80")
    return None if access.via == "script" or host == ATLAS.address.host else host


def _requests(frame: Frame) -> Iterator[tuple[Request, Fate]]:
    if frame.exchange and not frame.exchange.served_earlier:
        yield frame.exchange.request, "delivered"
    for device in frame.devices.values():
        for request in device.outbound:
            yield request, "held"


def _exchanges(frame: Frame) -> Iterator[Exchange]:
    if frame.exchange and frame.exchange.fate != "held":
        yield frame.exchange
    for device in frame.devices.values():
        yield from device.in_flight


def _offer(event: JarEvent, header: str) -> OfferView | None:
    if not event.receipt:
        return None
    access, rule = event.access, event.receipt.rule
    took_effect = event.receipt.stored or rule == "deleted"
    return OfferView(access.address.host, access.via == "script", access.cross_site, header, rule, took_effect)


def _ask(event: JarEvent) -> AskView | None:
    if not event.retrieval:
        return None
    access = event.access
    return AskView(access.method, access.url, access.via == "script", access.cross_site, event.retrieval.header)
