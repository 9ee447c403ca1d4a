"""Who holds which ID: each device's browser, and anyone with a kept copy."""

from collections.abc import Iterator
from dataclasses import dataclass

from lab.sim.cookies.jar import Cookie, Withholding
from lab.sim.frames import DeviceFrame, Frame
from lab.sim.wire import COOKIE_NAME, ORIGIN, ORIGINS, REFRESH_NAME, REMEMBER_NAME, Page
from lab.web.views.scene.lens import Lens
from lab.web.views.scene.parts import Label, Naming, Party, Shown
from lab.web.views.scene.past import Past

SHOWN_CLAIMS = ("sub", "aud", "jti", "iat", "exp")


@dataclass(frozen=True)
class TokenView:
    label: str
    claims: tuple[tuple[str, str | int], ...]
    signed: str


@dataclass(frozen=True)
class CookieRow:
    """`sent` answers a step that asked the jar for its cookies. `is_session` marks the one that holds the ID."""

    name: str
    value: Shown[Label]
    flags: tuple[str, ...]
    is_held: Shown[bool]
    sent: Withholding | str | None
    is_session: bool


@dataclass(frozen=True)
class BrowserView:
    """`cookies` lists the whole jar, and is empty where the session cookie is all that matters.

    `further` names its other credentials: remember-me's, or each server's under single sign-on.
    """

    party: Party
    is_acting: bool
    page: Shown[Page] | None
    id: Shown[Label | None]
    refresh_token: Label | None
    kept_until: Shown[int | None] | None
    flags: tuple[str, ...]
    cookies: tuple[CookieRow, ...]
    token: TokenView | None
    further: tuple[tuple[str, Shown[Label | None]], ...] = ()
    in_history: Label | None = None


@dataclass(frozen=True)
class CopyView:
    id: Label | None
    token: TokenView | None


def flags_of(cookie: Cookie, *, with_host: bool = False) -> tuple[str, ...]:
    flags = (
        "Secure" if cookie.secure else "",
        "HttpOnly" if cookie.http_only else "",
        "" if cookie.same_site == "Default" else f"SameSite={cookie.same_site}",
        "Partitioned" if cookie.partition else "",
        f"Path={cookie.path}",
        (cookie.domain if cookie.host_only else f"Domain={cookie.domain}") if with_host else "",
    )
    return tuple(flag for flag in flags if flag)


def browsers_of(frame: Frame, past: Past, naming: Naming, lens: Lens) -> tuple[BrowserView, ...]:
    return tuple(_browser(frame, past, name, naming, lens) for name in naming.devices)


def copy_of(frame: Frame, handle: str | None, naming: Naming, lens: Lens) -> CopyView | None:
    return CopyView(naming.id(handle), _token(frame, handle) if lens.shows("claims") else None) if handle else None


def _browser(frame: Frame, past: Past, name: str, naming: Naming, lens: Lens) -> BrowserView:
    device, is_acting = frame.devices[name], name == naming.watched
    cookie = device.cookie if is_acting else None
    whole_jar = _is_about_the_jar(frame, device, is_acting)
    refresh_token = next((each.value for each in device.cookies if each.name == REFRESH_NAME), None)
    return BrowserView(
        party=naming.device(name),
        is_acting=is_acting,
        page=_page(frame, past, name),
        id=past.shown(frame, lambda each: naming.id(each.devices[name].handle) if name in each.devices else None),
        refresh_token=naming.id(refresh_token),
        kept_until=_kept_until(frame, past, name, cookie) if cookie and lens.shows("lifetime") else None,
        flags=(cookie.name, *flags_of(cookie)) if cookie and lens.shows("flags") else (),
        cookies=_whole_jar(frame, past, name, naming, lens) if whole_jar else (),
        token=_token(frame, device.handle) if is_acting and not frame.copy and lens.shows("claims") else None,
        further=tuple(_further(frame, past, name, naming)),
        in_history=naming.id(device.id_in_history),
    )


def _further(frame: Frame, past: Past, name: str, naming: Naming) -> Iterator[tuple[str, Shown[Label | None]]]:
    def held(cookie_name: str, origin: str) -> Shown[Label | None]:
        def label(each: Frame) -> Label | None:
            own = (c for c in _cookies(each, name) if c.name == cookie_name and origin == f"https://{c.domain}")
            return naming.id(next((cookie.value for cookie in own), None))

        return past.shown(frame, label)

    for server in frame.servers:
        yield server, held(COOKIE_NAME, ORIGINS[server])
    if (remember := held(REMEMBER_NAME, ORIGIN)).now or remember.was:
        yield "remember", remember


def _page(frame: Frame, past: Past, name: str) -> Shown[Page]:
    """Opening the first page is not marked as a change."""
    page: Shown[Page] = past.shown(frame, lambda each: each.devices[name].page if name in each.devices else "blank")
    return Shown(page.now, page.now) if page.was == "blank" else page


def _kept_until(frame: Frame, past: Past, name: str, cookie: Cookie) -> Shown[int | None]:
    return past.shown(frame, lambda each: (_session_cookie(each, name) or cookie).expires)


def _session_cookie(frame: Frame, name: str) -> Cookie | None:
    return frame.devices[name].cookie if name in frame.devices else None


def _cookies(frame: Frame, name: str) -> tuple[Cookie, ...]:
    return frame.devices[name].cookies if name in frame.devices else ()


def _is_about_the_jar(frame: Frame, device: DeviceFrame, is_acting: bool) -> bool:
    others = any(cookie.name not in (COOKIE_NAME, REFRESH_NAME, REMEMBER_NAME) for cookie in device.cookies)
    return others or (is_acting and frame.jar_event is not None)


def _whole_jar(frame: Frame, past: Past, name: str, naming: Naming, lens: Lens) -> tuple[CookieRow, ...]:
    event = frame.jar_event
    asked = event.access if event and event.retrieval and name == frame.step.device else None

    def row(cookie: Cookie) -> CookieRow:
        def held(each: Frame) -> Cookie | None:
            return next((other for other in _cookies(each, name) if other.slot == cookie.slot), None)

        is_held = past.shown(frame, lambda each: held(each) is not None)
        return CookieRow(
            name=cookie.name,
            value=past.shown(frame, lambda each: naming.id((held(each) or cookie).value) or Label("")),
            flags=flags_of(cookie, with_host=True) if lens.shows("flags") and is_held.now else (),
            is_held=is_held,
            sent=(cookie.withheld_from(asked, frame.clock) or "yes") if asked and is_held.now else None,
            is_session=cookie == _session_cookie(frame, name),
        )

    latest = {cookie.slot: cookie for each in (past.start, past.met, frame) for cookie in _cookies(each, name)}
    return tuple(row(cookie) for cookie in latest.values())


def _token(frame: Frame, handle: str | None) -> TokenView | None:
    if not (handle and frame.tokens and (claims := frame.tokens.claims(handle))):
        return None
    names = (*SHOWN_CLAIMS, "ver") if frame.policy.revocation == "version" else SHOWN_CLAIMS
    return TokenView(handle, tuple((name, claims[name]) for name in names), frame.tokens.issued[handle])
