"""Telling a Set-Cookie value from other text. A browser stores almost anything, so the jar cannot be asked."""

import re
from dataclasses import dataclass
from typing import Literal

from lab.sim.cookies.origins import Via

ATTRIBUTES = ("expires", "max-age", "domain", "path", "secure", "httponly", "samesite", "partitioned", "priority")
NAME = r"[\w.$][\w.$%@|~:\[\]!#*+-]*"
PAIR = re.compile(rf"({NAME}) *=(.*)")
ATTRIBUTE = re.compile(r"""expires *=[\w ,:+./-]*|[\w-]+(?: *= *[^\s'"`,\\<>{}]*)?""", re.IGNORECASE)
# Libraries join a response's cookies with a comma. The one in a date is not followed by "name=".
JOINT = re.compile(rf", +(?={NAME}=)")

# Each names a message in `cookies.unread`.
Doubt = Literal["unknown", "request_cookies", "table_row", "joined", "cut_short", "unmarked", "code", "json"]


@dataclass(frozen=True)
class Offer:
    """One Set-Cookie value. `url` and `via` are set where the paste itself says where it came from."""

    header: str
    url: str | None = None
    via: Via | None = None
    is_rebuilt: bool = False


def is_attribute(text: str) -> bool:
    return text.partition("=")[0].strip().lower() in ATTRIBUTES


def has_attributes(text: str) -> bool:
    return any(map(is_attribute, text.split(";")[1:]))


def is_cut_short(text: str) -> bool:
    return text.endswith(("...", "…"))


def doubt_about(text: str) -> Doubt | None:
    """Why text that nothing marks as a Set-Cookie value should not be taken for one."""
    first, *rest = (part.strip() for part in text.split(";"))
    attributes, pair = [part for part in rest if part], PAIR.fullmatch(first)
    if text.count("\t") > 2 or "✓" in text:
        return "table_row"
    if not pair or is_attribute(first) or "\\u" in text:
        return "unknown"
    if is_cut_short(text):
        return "cut_short"
    if JOINT.search(text):
        return "joined"
    if not has_attributes(text):
        if any("=" in part for part in attributes):
            return "request_cookies"
        if re.search(r"\s", first):
            return "unknown"
    is_log_fields = re.search(r"\s[\w-]+=", pair[2].strip())
    return "unknown" if is_log_fields or not all(map(ATTRIBUTE.fullmatch, attributes)) else None
