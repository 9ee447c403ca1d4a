"""What the lab and its query worker agree on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lab.kql.values import as_cell

TABLE = "Ledger"
COLUMNS = {
    "event": "string",
    "seq": "long",
    "clock_s": "long",
    "generationRef": "string",
    "requestId": "string",
    "result": "string",
    "reason": "string",
}
MAX_CHARACTERS = 4000
MAX_RESULT_ROWS = 500
QUERY_SECONDS = 2
KILL_SECONDS = 4
KILL_BYTES = 512 * 2**20

REFERENCE = """\
let Ended = Ledger
| where event in ("session_rotated", "session_revoked", "session_expired")
| summarize endedSeq = min(seq) by generationRef;
Ledger
| where event == "session_check" and result == "accepted"
| join kind=inner Ended on generationRef
| where seq > endedSeq
| project generationRef, seq, endedSeq
| order by seq asc"""


class QueryProblem(Exception):
    """`code` names a message in `kql.problems`, and the rest fills it in."""

    def __init__(self, code: str, line: int = 0, column: int = 0, word: str = "", nearest: str = "") -> None:
        super().__init__(code)
        self.code, self.line, self.column, self.word, self.nearest = code, line, column, word[:80], nearest


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[list[Any]]

    def values(self, columns: list[str]) -> list[tuple[Any, ...]]:
        places = [self.columns.index(column) for column in columns]
        return [tuple(row[place] for place in places) for row in self.rows]

    @property
    def cells(self) -> list[list[str]]:
        return [[as_cell(value) for value in row] for row in self.rows]

    @property
    def seqs(self) -> list[Any]:
        return [seq for (seq,) in self.values(["seq"])] if "seq" in self.columns else []

    def is_about(self, ledger_row: Mapping[str, Any]) -> bool:
        """Whether one of its rows agrees with that one in every column that they share."""
        shared = [column for column in self.columns if column in COLUMNS]
        theirs = [as_cell(ledger_row[column]) for column in shared]
        return bool(shared) and any(list(map(as_cell, row)) == theirs for row in self.values(shared))
