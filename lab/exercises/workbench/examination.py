"""The cookie workbench: pasted headers, run through the same jar as the lessons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from lab.sim.cookies.jar import Jar, Receipt
from lab.sim.cookies.origins import Access
from lab.sim.cookies.review import weaknesses

MAX_CHARACTERS = 20_000
MAX_HEADERS = 50

# `curl -v` puts "< " in front, and DevTools may put a tab or a line break after the name.
MARKED = re.compile(r"[<\s]*set-cookie(?:\s*:|\s+(?![\s=])|$)\s*(.*)", re.IGNORECASE)
OTHER_HEADER = re.compile(r"[<>\s]*(?:HTTP/\d|[\w-]+:\s)")


class BadPaste(Exception):
    """`code` names a message in `cookies.problems`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Finding:
    """`sent` and `script` are "yes", or the rule that says no."""

    header: str
    receipt: Receipt
    sent: str
    script: str

    @property
    def answers(self) -> dict[str, bool]:
        return {"stored": self.receipt.stored, "sent": self.sent == "yes", "script": self.script == "yes"}

    @property
    def weaknesses(self) -> list[str]:
        return weaknesses(self.receipt.cookie) if self.receipt.cookie and self.receipt.stored else []


@dataclass(frozen=True)
class Examination:
    findings: list[Finding]
    cookie_header: str
    document_cookie: str


def pasted_headers(text: str) -> tuple[list[str], int]:
    """The Set-Cookie values in a paste, and how many other lines it had."""
    if len(text) > MAX_CHARACTERS:
        raise BadPaste("too_long")
    lines = [line.strip(" \t\N{NO-BREAK SPACE}\ufeff") for line in re.split(r"[\r\n]+", text)]
    lines = [line for line in lines if line]
    marked = list(_marked(iter(lines)))
    headers = [header for header, _ in marked] or ([] if any(map(OTHER_HEADER.match, lines)) else lines)
    if not headers:
        raise BadPaste("no_headers")
    if len(headers) > MAX_HEADERS:
        raise BadPaste("too_many")
    return headers, len(lines) - sum(used for _, used in marked) if marked else 0


def _marked(lines: Iterator[str]) -> Iterator[tuple[str, int]]:
    for line in lines:
        if match := MARKED.fullmatch(line):
            yield (match[1], 1) if match[1] else (next(lines, ""), 2)


def examine(headers: list[str], source: Access, request: Access, seconds: int, now: datetime) -> Examination:
    jar = Jar(now)
    receipts = [jar.receive(header, source, 0) for header in headers]
    # After a navigation the page is the site's own, wherever the visitor came from.
    script = replace(request, via="script", cross_site=request.cross_site and not request.top_level)

    def fate(receipt: Receipt, access: Access) -> str:
        if not (receipt.cookie and receipt.stored):
            return "not_stored"
        if not any(receipt.cookie is kept for kept in jar.cookies(0)):
            return "superseded"
        return (receipt.cookie.withheld_from(access) or "yes") if receipt.cookie.is_alive(seconds) else "expired"

    findings = [Finding(h, r, fate(r, request), fate(r, script)) for h, r in zip(headers, receipts, strict=True)]
    return Examination(findings, jar.retrieve(request, seconds).header, jar.retrieve(script, seconds).header)
