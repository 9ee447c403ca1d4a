"""A browser's cookie jar, on the demo clock."""

from dataclasses import dataclass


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
            expires=now + int(attributes["max-age"]) if "max-age" in attributes else None,
        )

    def get(self, name: str, now: int) -> Cookie | None:
        cookie = self._cookies.get(name)
        return cookie if cookie and (cookie.expires is None or now < cookie.expires) else None

    def clear(self) -> None:
        self._cookies.clear()
