"""A browser's cookie jar, on the demo clock."""

from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from lab.sim.wire import EPOCH


@dataclass(frozen=True, slots=True)
class Cookie:
    name: str
    value: str
    path: str
    secure: bool
    http_only: bool
    same_site: str
    received: int
    expires: int | None


class Jar:
    def __init__(self) -> None:
        self._cookies: dict[str, Cookie] = {}

    def receive(self, header: str, now: int) -> None:
        (name, _, value), *rest = (part.strip().partition("=") for part in header.split(";"))
        attributes = {key.lower(): text for key, _, text in rest}
        self._cookies[name] = Cookie(
            name=name,
            value=value,
            path=attributes["path"],
            secure="secure" in attributes,
            http_only="httponly" in attributes,
            same_site=attributes["samesite"],
            received=now,
            expires=_expiry(attributes, now),
        )

    def get(self, name: str, now: int) -> Cookie | None:
        cookie = self._cookies.get(name)
        return cookie if cookie and (cookie.expires is None or now < cookie.expires) else None

    def clear(self) -> None:
        self._cookies.clear()

    def end_browser_session(self) -> None:
        self._cookies = {key: cookie for key, cookie in self._cookies.items() if cookie.expires is not None}


def _expiry(attributes: dict[str, str], now: int) -> int | None:
    if "max-age" in attributes:
        return now + int(attributes["max-age"])
    return (
        int((parsedate_to_datetime(attributes["expires"]) - EPOCH).total_seconds()) if "expires" in attributes else None
    )
