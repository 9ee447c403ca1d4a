"""Reading a Set-Cookie header."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from lab.sim.cookies.dates import parse_date

MAX_PAIR_BYTES = 4096
MAX_ATTRIBUTE_BYTES = 1024
BLANKS = " \t"
CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")

SameSite = Literal["Strict", "Lax", "None", "Default"]
Unreadable = Literal["control_character", "too_large", "empty"]
SAME_SITE: dict[str, SameSite] = {"strict": "Strict", "lax": "Lax", "none": "None"}


@dataclass(slots=True)
class SetCookie:
    name: str
    value: str
    expires: datetime | None = None
    max_age: int | None = None
    domain: str = ""
    path: str | None = None
    secure: bool = False
    http_only: bool = False
    same_site: SameSite = "Default"
    partitioned: bool = False
    # Attributes with no effect, as they were written.
    ignored: list[str] = field(default_factory=list)

    def take(self, attribute: str, value: str) -> bool:
        """Says whether the attribute meant anything. Its last valid value wins."""
        match attribute:
            case "expires" if date := parse_date(value):
                self.expires = date
            case "max-age" if re.fullmatch(r"-?[0-9]+", value):
                self.max_age = int(value)
            case "domain":
                self.domain = value.removeprefix(".")
            case "path":
                self.path = value
                return value.startswith("/")
            case "secure":
                self.secure = True
            case "httponly":
                self.http_only = True
            case "samesite":
                self.same_site = SAME_SITE.get(value.lower(), "Default")
                return self.same_site != "Default"
            case "partitioned":
                self.partitioned = True
            case _:
                # Priority only tells Chromium what to drop first from a full jar.
                return attribute in ("", "priority")
        return True


def parse(header: str) -> SetCookie | Unreadable:
    if CONTROL.search(header):
        return "control_character"
    pair, *attributes = header.split(";")
    name, equals, value = pair.partition("=")
    cookie = SetCookie(name.strip(BLANKS), value.strip(BLANKS)) if equals else SetCookie("", name.strip(BLANKS))
    if not (cookie.name or cookie.value):
        return "empty"
    if _size(cookie.name + cookie.value) > MAX_PAIR_BYTES:
        return "too_large"
    for attribute in attributes:
        key, _, text = (part.strip(BLANKS) for part in attribute.partition("="))
        if _size(text) > MAX_ATTRIBUTE_BYTES or not cookie.take(key.lower(), text):
            cookie.ignored.append(attribute.strip(BLANKS))
    return cookie


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
