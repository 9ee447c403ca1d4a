"""What a real program did, kept so that a lesson can show it without running any code."""

import hashlib
import json
from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from lab.apps.config import Requests
from lab.apps.moves import Move, Who
from lab.apps.site import RequestName
from lab.sim.atlas.check import Result
from lab.sim.facts import closed
from lab.sim.words import Format, Word

FILE_NAME = "recorded.json"
NO_STORE = "none"


@closed
class MeasuredFacts(TypedDict, total=False):
    clock: int
    result: Word[Result]
    status: int
    cookie: Word[Literal["sent", "none"]]
    records: int


class Snapshot(Format):
    """One request, and how things stood after it. A cookie is its label's letters. A deletion `sets` none."""

    second: int
    do: RequestName
    by: Who
    line: str
    sent: str | None
    status: int
    sets: str | None
    jars: dict[Who, str | None]
    store: dict[str, str | None] | None
    is_setup: bool
    expected: Result | None

    @property
    def result(self) -> Result:
        return "accepted" if 200 <= self.status < 300 else "rejected"

    @property
    def facts(self) -> MeasuredFacts:
        cookie: Literal["sent", "none"] = "sent" if self.sent else "none"
        records = len(self.store or ())
        return {
            "clock": self.second,
            "result": self.result,
            "status": self.status,
            "cookie": cookie,
            "records": records,
        }


class Recording(Format):
    """A snapshot's `store` is None where it was not recorded, or where the program `has_no_store`."""

    versions: dict[str, str]
    has_no_store: bool
    snapshots: tuple[Snapshot, ...]

    @property
    def surprise(self) -> Snapshot | None:
        """The first request that did not go as its move expects."""
        return next((each for each in self.snapshots if each.expected not in (None, each.result)), None)


class Recordings(Format):
    runs: dict[str, Recording]


class Program(Format):
    """All that decides a recording, but for the versions of its `packages`."""

    file: str
    source: str
    app: str
    store: str | None
    packages: tuple[str, ...]
    requests: Requests
    setup: Sequence[Move]
    play: Sequence[Move]

    @property
    def key(self) -> str:
        content = json.dumps(self.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]
