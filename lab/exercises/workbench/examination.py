"""What a browser does with each pasted cookie, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from lab.exercises.workbench.deletions import Miss, misses
from lab.exercises.workbench.shapes import JOINT, Offer
from lab.sim.cookies import differences
from lab.sim.cookies.header import parse
from lab.sim.cookies.jar import Cookie, Jar, Receipt
from lab.sim.cookies.origins import Access
from lab.sim.cookies.review import weaknesses


@dataclass(frozen=True)
class Reception:
    offer: Offer
    source: Access
    receipt: Receipt
    misses: list[Miss]

    @property
    def ignored(self) -> list[str]:
        parsed = parse(self.offer.header)
        return [] if isinstance(parsed, str) else parsed.ignored

    @property
    def has_default_path(self) -> bool:
        parsed = parse(self.offer.header)
        return not isinstance(parsed, str) and not (parsed.path or "").startswith("/")

    @property
    def looks_joined(self) -> bool:
        return JOINT.search(self.offer.header) is not None


@dataclass(frozen=True)
class Finding:
    """`sent` and `script` are "yes", or the rule that says no. `differences` says, by question, where browsers part."""

    arrival: Reception
    sent: str
    script: str
    differences: dict[str, list[str]]

    @property
    def receipt(self) -> Receipt:
        return self.arrival.receipt

    @property
    def answers(self) -> dict[str, bool]:
        return {"stored": self.receipt.stored, "sent": self.sent == "yes", "script": self.script == "yes"}

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.differences.values() for name in names))

    def is_disputed(self, question: str) -> bool:
        """Whether a current browser gives the other answer. These two notes are about other times, not this one."""
        return bool(set(self.differences[question]) - {"new_on_post", "new_rule"})

    @property
    def weaknesses(self) -> list[str]:
        return weaknesses(self.receipt.cookie) if self.receipt.cookie and self.receipt.stored else []


@dataclass(frozen=True)
class Examination:
    findings: list[Finding]
    cookie_header: str
    document_cookie: str
    order_may_differ: bool


def examine(offers: Sequence[tuple[Offer, Access]], request: Access, seconds: int, now: datetime) -> Examination:
    """Each offer arrives from its address at `now`, in order, and `request` follows after `seconds`."""
    jar = Jar(now)
    arrivals = [_receive(jar, offer, source) for offer, source in offers]
    # After a navigation the page is the site's own, wherever the visitor came from.
    script = replace(request, via="script", cross_site=request.embedded)
    findings = [_finding(arrival, jar.cookies(0), request, script, seconds) for arrival in arrivals]
    sent = jar.retrieve(request, seconds)
    was_replaced = any(each.receipt.rule == "replaced" and each.sent == "yes" for each in findings)
    return Examination(findings, sent.header, jar.retrieve(script, seconds).header, was_replaced and len(sent.sent) > 1)


def _receive(jar: Jar, offer: Offer, source: Access) -> Reception:
    source = Access(offer.url) if offer.url else replace(source, via=offer.via or source.via)
    receipt = jar.receive(offer.header, source, 0)
    return Reception(offer, source, receipt, misses(receipt, jar.cookies(0)))


def _finding(arrival: Reception, held: Sequence[Cookie], request: Access, script: Access, seconds: int) -> Finding:
    receipt, cookie = arrival.receipt, arrival.receipt.cookie
    in_storing = differences.in_storing(arrival.offer.header, receipt, arrival.source)
    fates, notes = {}, {"stored": in_storing}
    for question, access in (("sent", request), ("script", script)):
        notes[question] = []
        if not (cookie and receipt.stored):
            fates[question] = "not_stored"
            could_go = cookie and cookie.is_alive(seconds) and not cookie.withheld_from(access, seconds)
            notes[question] = in_storing if could_go else []
        elif not any(cookie is kept for kept in held):
            fates[question] = "superseded"
        elif not cookie.is_alive(seconds):
            fates[question] = "expired"
        else:
            fates[question] = cookie.withheld_from(access, seconds) or "yes"
            notes[question] += in_storing if fates[question] == "yes" else []
            notes[question] += differences.in_sending(cookie, arrival.source, access, seconds)
    return Finding(arrival, fates["sent"], fates["script"], notes)
