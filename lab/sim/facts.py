"""The plain-data shape of a frame. `trace --json` prints it, and an `expect` is any part of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import with_config
from typing_extensions import TypedDict

from lab.sim.atlas.check import Reason, Resource, Result
from lab.sim.atlas.store import State
from lab.sim.cookies.jar import Storage, Withholding
from lab.sim.wire import Effect, Page
from lab.sim.words import Word

closed = with_config(extra="forbid")


@closed
class RecordFacts(TypedDict, total=False):
    state: Word[State]
    subject: Word[Literal["duru"]] | None
    level: list[Word[str]]
    start: int
    last_seen: int
    idle_deadline: int
    absolute_deadline: int
    overdue: bool
    version: int


@closed
class ProbeFacts(TypedDict, total=False):
    result: Word[Result]
    reason: Word[Reason]


@closed
class CheckFacts(ProbeFacts, total=False):
    resource: Word[Resource] | None


@closed
class DeviceFacts(TypedDict, total=False):
    jar: Word[str] | None
    cookie_expires: int | None
    page: Word[Page]
    probe: ProbeFacts
    in_flight: int


@closed
class ServerFacts(TypedDict, total=False):
    jar: Word[str] | None
    probe: ProbeFacts
    idle_deadline: int | None


@closed
class WithheldFacts(TypedDict):
    cookie: str
    rule: Word[Withholding]


@closed
class Facts(DeviceFacts, total=False):
    clock: int
    live: int
    store: dict[str, RecordFacts | None]
    check: CheckFacts | None
    nodes: dict[str, ProbeFacts]
    devices: dict[str, DeviceFacts]
    cookies: list[str]
    jwt: str | None
    token_expires: int | None
    live_tokens: int
    state_kept: int
    lookups: int
    stored: bool
    rule: Word[Storage]
    cookie_header: str
    withheld: list[WithheldFacts]
    effect: Word[Effect]
    listed: list[Word[str]]
    request_sent: bool
    logged_ids: list[Word[str]]
    remember: Word[str] | None
    sso: dict[str, ServerFacts]
    password_asked: bool


@dataclass(frozen=True)
class Mismatch:
    path: str
    expected: Any
    actual: Any


def mismatches(expected: Any, actual: Any, path: str = "") -> Iterator[Mismatch]:
    """Where `actual` differs from the parts that `expected` names."""
    if isinstance(expected, Mapping) and isinstance(actual, Mapping):
        for key, part in expected.items():
            yield from mismatches(part, actual.get(key), f"{path}.{key}" if path else key)
    elif expected != actual:
        yield Mismatch(path, expected, actual)
