"""The scene put together, for each place that shows one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lab.lessons.formats import Layer
from lab.sim.atlas.ledger import Row
from lab.sim.frames import Frame
from lab.sim.policy import Policy
from lab.sim.wire import Page
from lab.web.views.scene.check import CheckView, check_of, headline_of
from lab.web.views.scene.federation import ServerView, servers_of
from lab.web.views.scene.jar import BrowserView, CopyView, browsers_of, copy_of
from lab.web.views.scene.lens import EVERYTHING, Lens
from lab.web.views.scene.log import LogView, log_of
from lab.web.views.scene.measured import RealServer
from lab.web.views.scene.other_page import OtherPage, other_page_of
from lab.web.views.scene.parts import COPY, Naming, Shown
from lab.web.views.scene.past import Past, no_past, past_since
from lab.web.views.scene.store import StoreView, store_of
from lab.web.views.scene.wire import Respell, WireView, wire_of


@dataclass(frozen=True)
class Scene:
    """A layer that the lens covers is None. So are a challenge's, which are for the learner to infer."""

    second: int
    browsers: tuple[BrowserView, ...]
    copy: CopyView | None
    wire: WireView
    store: StoreView | None = None
    check: CheckView | None = None
    log: LogView | None = None
    real: RealServer | None = None
    servers: tuple[ServerView, ...] = ()
    other_page: OtherPage | None = None
    hidden: frozenset[Layer] = frozenset()
    withheld: frozenset[Layer] = frozenset()
    is_before: bool = False
    # Names the event that this scene can play, and is empty where nothing happened.
    event: str = ""

    def why_covered(self, layer: Layer) -> str:
        return "unused" if layer in self.hidden else "withheld" if layer in self.withheld else f"{layer}.covered"

    @property
    def is_federated(self) -> bool:
        return bool(self.servers)

    @property
    def is_sent_by_copy(self) -> bool:
        return any(request.sender == COPY for request in self.wire.requests)

    @property
    def has_full_jar(self) -> bool:
        """Whether the browsers' side lists more than IDs, and so needs more room."""
        holds_claims = bool(self.copy and self.copy.token)
        return holds_claims or any(each.cookies or each.flags or each.token or each.further for each in self.browsers)

    @property
    def is_about_the_browser(self) -> bool:
        return self.hidden >= {"store", "check"} and "jar" not in self.hidden


def scene_of(frame: Frame, past: Past, ledger: Sequence[Row], lens: Lens = EVERYTHING) -> Scene:
    return _scene(frame, past, ledger, lens, Naming(frame, marks="store" not in lens.hidden), str)


def scene_before(frame: Frame, ledger: Sequence[Row], lens: Lens, copied: str | None) -> Scene:
    """What a prediction starts from. A copy that the step is about to present is shown, and not judged."""
    scene, naming = scene_of(frame, no_past(frame), ledger, lens), Naming(frame, marks="store" not in lens.hidden)
    exists = copied and any(record.reference == frame.reference_of(copied) for record in frame.records)
    copy = copy_of(frame, copied, naming, lens) if exists else scene.copy
    if copy and any(browser.token == copy.token for browser in scene.browsers):
        copy = replace(copy, token=None)
    return replace(scene, copy=copy, is_before=True, event="")


def outside_scene(frame: Frame, old: Frame | None, lens: Lens) -> Scene:
    """A challenge. It is built from only what a tester could see, so no control can show more."""
    naming, lens = Naming(frame, marks=False), Lens(lens.details - {"nodes"})
    past = past_since(old, frame)
    return Scene(
        second=frame.clock,
        browsers=browsers_of(frame, past, naming, lens),
        copy=copy_of(frame, frame.copy.request.handle if frame.copy else None, naming, lens),
        # Which headers the wire shows depends on the policy, which is the secret.
        wire=wire_of(replace(frame, policy=Policy()), past, naming, lens, str),
        other_page=other_page_of(frame),
        event=_event(frame),
    )


def live_scene(frame: Frame, old: Frame | None, ledger: Sequence[Row], lens: Lens, respell: Respell) -> Scene:
    """Live Atlas. The server cannot see the real jar's flags, and a step that only mirrors that jar is no event."""
    if frame.step.do in ("set_cookie", "clear_cookies"):
        frame = replace(frame, jar_event=None, step=frame.step.model_copy(update={"do": "wait"}))
    lens = Lens(lens.details - {"flags", "lifetime"})
    scene = _scene(frame, past_since(old, frame), ledger, lens, Naming(frame, real_browser=True), respell)
    page = _served_page(frame)
    return replace(scene, browsers=(replace(scene.browsers[0], page=Shown(page, page)),))


def _served_page(frame: Frame) -> Page:
    """A real site draws each page afresh, for the cookie that came with its request."""
    if frame.checked and not frame.verdict.accepted:
        return "login_needed"
    if frame.device.probe.accepted:
        return "signed_in"
    return "logged_out" if frame.step.do == "logout" else "guest"


def _scene(frame: Frame, past: Past, ledger: Sequence[Row], lens: Lens, naming: Naming, respell: Respell) -> Scene:
    judged = headline_of(frame, naming).verdict.record
    return Scene(
        second=frame.clock,
        browsers=browsers_of(frame, past, naming, lens),
        copy=copy_of(frame, frame.copy.request.handle if frame.copy else None, naming, lens),
        wire=wire_of(frame, past, naming, lens, respell),
        store=None if lens.covers("store") else store_of(frame, past, naming, lens, judged),
        check=None if lens.covers("check") else check_of(frame, naming, lens),
        log=log_of(ledger, past.start) if lens.shows("log") else None,
        servers=servers_of(frame, past, naming, lens),
        other_page=other_page_of(frame),
        hidden=lens.hidden,
        withheld=lens.withheld,
        event=_event(frame),
    )


def _event(frame: Frame) -> str:
    return "" if frame.step.do == "wait" else f"{frame.clock} {frame.step.do} {frame.step.device}"
