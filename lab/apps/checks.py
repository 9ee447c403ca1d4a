"""The checks, which are data, and what each comes to on a site."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from lab import bundle
from lab.apps.config import Limits
from lab.apps.moves import CheckMove, Experiment, Move, Played, second_of
from lab.apps.problems import CannotCheck
from lab.apps.site import Copier, Site
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.sim.cookies.jar import Cookie
from lab.sim.words import Format

LOGIN = 10
Grade = Literal["pass", "fail", "not_tested"]


class Trial(Format):
    """`remark` names a message under `checks.remarks`."""

    setup: tuple[CheckMove, ...]
    test: tuple[CheckMove, ...] = ()
    remark: str = ""


class Check(Trial):
    """`otherwise` is tried in order, for as long as one device's login ends another's session."""

    id: str
    lesson: str
    needs: tuple[Literal["demo_clock", "time_to_spare", "idle_limit"], ...] = ()
    also: Literal["first_refusal", "flags", "guest_session"] | None = None
    in_the_present: bool = False
    otherwise: tuple[Trial, ...] = ()


class CheckFile(Format):
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class CheckFinding:
    """`why_not` names a message under `checks.not_tested`. `lacking` has the missing flags, by cookie."""

    check: Check
    result: Grade
    played: tuple[Played, ...] = ()
    why_not: str = ""
    missing_request: str = ""
    remark: str = ""
    first_refused: int | None = None
    lacking: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@cache
def all_checks() -> Mapping[str, Check]:
    return {check.id: check for check in validate(read_document(bundle.APPS / "checks.yaml"), CheckFile).checks}


def named_seconds(limits: Limits) -> dict[str, int]:
    fifth = limits.idle // 5
    return {**limits.model_dump(), "login": LOGIN, "book": LOGIN + fifth, "busy": limits.idle - fifth}


def run_checks(site: Site, limits: Limits) -> Iterator[CheckFinding]:
    _prove_that_login_matters(site)
    results: dict[str, Grade] = {}
    for check in all_checks().values():
        finding = _obstacle(check, site, limits, results) or _run(check, site, limits)
        if "demo_clock" in check.needs and site.has_own_clock:
            finding = CheckFinding(check, "not_tested", why_not="own_clock")
        results[check.id] = finding.result
        yield finding


def _prove_that_login_matters(site: Site) -> None:
    moves = [Move.model_validate({"at": 0, "do": name}) for name in ("read", "login", "read")]
    played = Experiment(site, {}).play(moves)
    if (first := next(played).reply).result == "accepted":
        raise CannotCheck("open_to_all", line=first.line, status=first.status)
    login, read = (each.reply for each in played)
    if read.result == "accepted":
        return
    for receipt in login.receipts:
        if receipt.rule not in ("created", "replaced", "deleted", "nothing_to_delete"):
            raise CannotCheck("cookie_refused", line=login.line, rule=receipt.rule)
    raise CannotCheck("login_failed", line=login.line, status=login.status, read=read.line, refusal=read.status)


def _obstacle(check: Check, site: Site, limits: Limits, results: Mapping[str, Grade]) -> CheckFinding | None:
    for move in (*check.setup, *check.test):
        if move.do != "visit" and not site.offers(move.do):
            return CheckFinding(check, "not_tested", why_not="no_request", missing_request=move.do)
    if "demo_clock" in check.needs and site.has_own_clock:
        return CheckFinding(check, "not_tested", why_not="own_clock")
    if (
        "time_to_spare" in check.needs
        and second_of(check.test[-1].at, named_seconds(limits)) >= LOGIN + limits.absolute
    ):
        return CheckFinding(check, "not_tested", why_not="no_time")
    if "idle_limit" in check.needs and results["idle_limit"] != "pass":
        return CheckFinding(check, "not_tested", why_not="no_idle_limit")
    return None


def _run(check: Check, site: Site, limits: Limits) -> CheckFinding:
    for trial in (check, *check.otherwise):
        experiment = Experiment(site, named_seconds(limits), in_the_present=check.in_the_present)
        setup = experiment.until_a_surprise([move for move in trial.setup if site.offers(move.do)])
        if setup[-1].is_as_expected:
            return _judge(check, trial, experiment, setup, site, limits)
    return _spoilt(check, setup)


def _judge(
    check: Check, trial: Trial, experiment: Experiment, setup: tuple[Played, ...], site: Site, limits: Limits
) -> CheckFinding:
    if check.also == "flags":
        return _of_flags(check, experiment, setup)
    if any(move.copy_ for move in trial.setup) and not (setup[-1].copied or site.offers("visit")):
        return CheckFinding(check, "not_tested", why_not="no_request", missing_request="visit")
    test = [move for move in trial.test if move.do != "poll" or _refuses_a_guests_poll(site, experiment.second)]
    played = (*setup, *experiment.until_a_surprise(test))
    finding = CheckFinding(check, "pass" if played[-1].is_as_expected else "fail", played, remark=trial.remark)
    if check.also == "first_refusal":
        return replace(finding, first_refused=_first_refusal(finding, site, limits))
    if check.also == "guest_session" and finding.result == "pass":
        needed = {cookie.name for cookie in _cookies_that_matter(experiment, setup[-1].held)}
        if needed.isdisjoint(cookie.name for cookie in setup[-1].copied):
            return replace(finding, remark="no_guest_session")
    return finding


def _refuses_a_guests_poll(site: Site, second: int) -> bool:
    """An application may answer anyone's poll, and then its answer says nothing about the session."""
    try:
        return site.serve("poll", Copier(()), second).result == "rejected"
    except CannotCheck as problem:
        if problem.code in ("hangs", "died"):
            raise
        return False


def _spoilt(check: Check, setup: tuple[Played, ...]) -> CheckFinding:
    surprise, before = setup[-1], setup[-2]
    if before.move.do == "logout":
        raise CannotCheck("logout_did_nothing", line=before.reply.line, status=before.reply.status)
    return CheckFinding(
        check, "not_tested", setup, why_not="poll_refused" if surprise.move.do == "poll" else "ended_early"
    )


def _first_refusal(finding: CheckFinding, site: Site, limits: Limits) -> int | None:
    """An accepted request may move the deadline, so each second that is tried gets a session of its own."""
    names, check = named_seconds(limits), finding.check

    def is_refused(second: int) -> bool:
        moves = (*check.setup, check.test[-1].model_copy(update={"at": str(second)}))
        return list(Experiment(site, names).play(moves))[-1].reply.result == "rejected"

    accepted, refused = names["book"], finding.played[-1].second
    if finding.result == "fail":
        accepted, refused = refused, LOGIN + limits.absolute + 1
        if not is_refused(refused):
            return None
    # Nearly every application refuses at the very end of that span, and a login can be slow.
    likely = [refused - 1, refused - 2]
    while refused - accepted > 1:
        second = next((each for each in likely if accepted < each < refused), (accepted + refused) // 2)
        accepted, refused = (accepted, second) if is_refused(second) else (second, refused)
    return refused


def _cookies_that_matter(experiment: Experiment, held: Sequence[Cookie]) -> list[Cookie]:
    """A cookie matters if the book needs it, or if it alone opens the book."""

    def opens(cookies: Sequence[Cookie]) -> bool:
        return experiment.read_with(cookies).result == "accepted"

    return [cookie for cookie in held if opens([cookie]) or not opens([other for other in held if other is not cookie])]


def _of_flags(check: Check, experiment: Experiment, setup: tuple[Played, ...]) -> CheckFinding:
    held = setup[-1].held
    lacking = {cookie.name: _flags_lacking(cookie) for cookie in _cookies_that_matter(experiment, held)}
    if not (lacking and experiment.read_with(held).result == "accepted"):
        return CheckFinding(check, "not_tested", setup, why_not="no_cookie_matters")
    return CheckFinding(check, "fail" if any(lacking.values()) else "pass", setup, lacking=lacking)


def _flags_lacking(cookie: Cookie) -> tuple[str, ...]:
    """SameSite=None switches the protection off, so it does not count."""
    has = {"Secure": cookie.secure, "HttpOnly": cookie.http_only, "SameSite": cookie.same_site in ("Lax", "Strict")}
    return tuple(flag for flag, is_there in has.items() if not is_there)
