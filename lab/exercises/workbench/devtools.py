"""What DevTools copies that is not header text: JSON, and rows of the cookie table."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import format_datetime
from typing import Any

from lab.exercises.workbench.shapes import JOINT, Offer, doubt_about, has_attributes

# Only Chromium's row ends in a priority. Other tables order their ticks differently, so they are not guessed at.
CHROMIUM_ROW = re.compile(
    r"(?P<name>[^\t;=]+)\t(?P<value>[^\t;]*)\t(?P<domain>\.?[a-z0-9_-]+(?:\.[a-z0-9_-]+)*)\t(?P<path>/[^\t;]*)\t"
    r"(?P<expires>[^\t]+)\t\d+\t(?P<http_only>✓?)\t(?P<secure>✓?)\t(?P<same_site>Strict|Lax|None|)\t+"
    r"(?:Low|Medium|High)"
)
FIREFOX_VALUES = {"domain": "Domain", "path": "Path", "expires": "Expires", "samesite": "SameSite"}
FIREFOX_FLAGS = {"secure": "Secure", "httponly": "HttpOnly", "partitioned": "Partitioned"}


def from_table_row(line: str) -> Offer | None:
    row = CHROMIUM_ROW.fullmatch("\t".join(cell.strip() for cell in line.split("\t")))
    if not row:
        return None
    expires, domain = _http_date(row["expires"]), row["domain"]
    if not expires and row["expires"] not in ("Session", "Oturum"):
        return None
    parts = (
        f"{row['name']}={row['value']}",
        domain.startswith(".") and f"Domain={domain[1:]}",
        f"Path={row['path']}",
        expires and f"Expires={expires}",
        row["secure"] and "Secure",
        row["http_only"] and "HttpOnly",
        row["same_site"] and f"SameSite={row['same_site']}",
    )
    host = domain.removeprefix(".")
    if any(len(label) > 63 for label in host.split(".")):
        return None
    return Offer("; ".join(part for part in parts if part), f"https://{host}/", "http", is_rebuilt=True)


def from_json(data: Any) -> list[Offer]:
    if isinstance(data, list) and all(isinstance(each, str) and not doubt_about(each) for each in data):
        return [Offer(each) for each in data]
    return list(_headers(data)) or _firefox_cookies(data)


def _headers(data: Any) -> Iterator[Offer]:
    """At any depth: {"set-cookie": …}, or the {"name": …, "value": …} of Firefox and of HAR files."""
    match data:
        case {"name": str(name), "value": str(value)} | [str(name), str(value)] if name.lower() == "set-cookie":
            yield from (Offer(line) for line in value.split("\n"))
        case dict():
            for key, value in data.items():
                yield from _values(value) if key.lower() == "set-cookie" else _headers(value)
        case list():
            for each in data:
                yield from _headers(each)


def _values(value: Any) -> list[Offer]:
    if isinstance(value, str):
        return [Offer(header) for line in value.split("\n") for header in JOINT.split(line)]
    return [Offer(each) for each in value if isinstance(each, str)] if isinstance(value, list) else []


def _firefox_cookies(data: Any) -> list[Offer]:
    """{"Response Cookies": {name: {"value": …}}}, whose title is in the browser's language. All or none are read."""
    groups = [group for group in data.values() if isinstance(group, dict)] if isinstance(data, dict) else []
    cookies = [(name, fields) for group in groups for name, fields in group.items() if isinstance(fields, dict)]
    headers = [_firefox_header(name, fields) for name, fields in cookies]
    if not (all(headers) and any(map(has_attributes, headers))):
        return []
    return [Offer(header, is_rebuilt=True) for header in headers]


def _firefox_header(name: str, fields: dict[str, Any]) -> str:
    """Empty if any field is not understood."""
    fields = {key.lower(): value for key, value in fields.items()}
    if not isinstance(value := fields.pop("value", None), str) or ";" in value:
        return ""
    parts = [f"{name}={value}"]
    for key, field in fields.items():
        text = _http_date(str(field)) if key == "expires" else field
        if key in FIREFOX_FLAGS and isinstance(field, bool):
            parts += [FIREFOX_FLAGS[key]] if field else []
        elif key in FIREFOX_VALUES and isinstance(text, str):
            parts.append(f"{FIREFOX_VALUES[key]}={text}")
        else:
            return ""
    return "; ".join(parts)


def _http_date(text: str) -> str | None:
    try:
        date = datetime.fromisoformat(text)
        return format_datetime(date.astimezone(UTC), usegmt=True) if date.tzinfo else None
    except (ValueError, OverflowError):
        return None
