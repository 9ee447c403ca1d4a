"""The protected check. Every verdict names whose request it judges, with which ID, and whether it was sent."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from lab.sim.actions import READS
from lab.sim.atlas.check import Condition, Resource, Verdict
from lab.sim.frames import Frame, KeptCopy
from lab.sim.wire import Effect, Node
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import COPY, Label, Naming, Party

Asking = Literal["sent", "sent_none", "probe", "probe_none", "copy_probe", "ordinary_probe"]
NEED_A_RECENT_LOGIN = ("change_email", "end_session")


@dataclass(frozen=True)
class Ruling:
    """`node` is given where the nodes could disagree. One that was not sent is a probe."""

    party: Party
    id: Label | None
    verdict: Verdict
    was_sent: bool = False
    node: Node | None = None


@dataclass(frozen=True)
class NodesView:
    """What each node would say to one ID, if it were sent now."""

    id: Label
    by_node: Mapping[Node, Verdict]


@dataclass(frozen=True)
class EffectView:
    """What came of a request for a change, where the check did not reject it."""

    action: str
    name: Effect
    listed: tuple[str, ...] | None
    asks_for_recency: bool
    typed_at: int | None


@dataclass(frozen=True)
class CheckView:
    """`passed` names the conditions that held, up to the one at which the headline's verdict stopped."""

    headline: Ruling
    asking: Asking
    passed: tuple[str, ...]
    found: Label | None
    resource: Resource | None
    nodes: NodesView | None
    others: tuple[Ruling, ...]
    names_nodes: bool
    effect: EffectView | None


def headline_of(frame: Frame, naming: Naming) -> Ruling:
    """The step's own request if it was checked, else the kept copy that is followed, else the acting browser."""
    if frame.exchange and frame.checked:
        request = frame.exchange.request
        node = request.node if frame.nodes.by_node and request.action in READS else None
        return Ruling(naming.sender(request), naming.id(request.handle), frame.verdict, was_sent=True, node=node)
    if frame.copy:
        return _copy_probe(frame.copy, naming)
    return _browser_probe(frame, frame.step.device, naming)


def check_of(frame: Frame, naming: Naming, lens: Lens) -> CheckView:
    headline = headline_of(frame, naming)
    record = headline.verdict.record
    return CheckView(
        headline=headline,
        asking=_asking(frame, headline),
        passed=tuple(_as_seen(condition, headline) for condition in _passed(headline.verdict, lens)),
        found=naming.record(record.reference) if record else None,
        resource=frame.checked.resource if frame.checked else None,
        nodes=_nodes(frame, headline, naming) if lens.shows("nodes") else None,
        others=_others(frame, headline, naming, lens),
        names_nodes=lens.shows("nodes"),
        effect=effect_of(frame),
    )


def effect_of(frame: Frame) -> EffectView | None:
    if not (frame.exchange and not frame.exchange.served_earlier):
        return None
    action, response = frame.exchange.request.action, frame.exchange.response
    if response.effect is None or response.effect == "rejected":
        return None
    record = response.check.record if response.check else None
    asks = record is not None and action in NEED_A_RECENT_LOGIN and frame.policy.recent_login is not None
    return EffectView(action, response.effect, response.listed, asks, record.login.typed_at if record else None)


def _passed(verdict: Verdict, lens: Lens) -> tuple[Condition, ...]:
    asked = verdict.conditions
    passed = asked[: asked.index(verdict.stopped_at)] if verdict.stopped_at else asked
    return tuple(condition for condition in passed if condition != "deadlines" or lens.shows("deadlines"))


def _as_seen(condition: Condition, ruling: Ruling) -> str:
    """The store beside it may say otherwise: node b hears late, and a request can end what it has just passed."""
    if condition == "active" and ruling.verdict.from_cache:
        return "active_in_cache"
    if condition in ("denylist", "version") and ruling.node == "b":
        return f"{condition}_at_b"
    return f"{condition}_until_now" if condition in ("active", "version") and ruling.was_sent else condition


def _asking(frame: Frame, headline: Ruling) -> Asking:
    if headline.was_sent:
        return "sent" if headline.id else "sent_none"
    if headline.id is None:
        return "probe_none"
    if headline.party == COPY:
        return "copy_probe"
    # A step that went to the jar may have withheld the very cookie that an ordinary request would carry.
    return "ordinary_probe" if frame.jar_event else "probe"


def _copy_probe(copy: KeptCopy, naming: Naming) -> Ruling:
    return Ruling(COPY, naming.id(copy.request.handle), copy.probe, node=copy.request.node if copy.by_node else None)


def _browser_probe(frame: Frame, name: str, naming: Naming) -> Ruling:
    device = frame.devices[name]
    node: Node | None = "a" if frame.nodes.by_node else None
    return Ruling(naming.device(name), naming.id(device.handle), device.probe, node=node)


def _nodes(frame: Frame, headline: Ruling, naming: Naming) -> NodesView | None:
    """Only ever about the headline's own ID, so that the two cannot seem to disagree."""
    if headline.id is None or headline.node is None:
        return None
    if frame.copy and frame.copy.request.handle == headline.id.text:
        by_node = frame.copy.by_node
    else:
        by_node = frame.nodes.by_node if frame.nodes.handle == headline.id.text else {}
    return NodesView(headline.id, by_node) if by_node else None


def _others(frame: Frame, headline: Ruling, naming: Naming, lens: Lens) -> tuple[Ruling, ...]:
    """What everyone else on screen would get, and the sender too once their ID is another."""
    probes = [_browser_probe(frame, name, naming) for name in naming.devices]
    if frame.copy:
        probes.append(_copy_probe(frame.copy, naming))
    others = [probe for probe in probes if (probe.party, probe.id) != (headline.party, headline.id)]
    return (*others, *_left_behind(frame, [headline, *others], naming)) if lens.shows("nodes") else tuple(others)


def _left_behind(frame: Frame, shown: list[Ruling], naming: Naming) -> list[Ruling]:
    """An ID that this step's request carried and no jar holds any more, as after a logout, at each node."""
    label = naming.id(frame.nodes.handle)
    if label is None or any(ruling.id == label for ruling in shown):
        return []
    return [Ruling(COPY, label, verdict, node=node) for node, verdict in frame.nodes.by_node.items()]
