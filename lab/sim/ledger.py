"""The audit log. It names generations by reference, and never sees a handle or a header."""

from typing import Literal, TypedDict

Event = Literal["session_check", "session_created", "session_rotated", "session_revoked", "session_expired"]


class Row(TypedDict):
    event: Event
    seq: int
    clock_s: int
    generationRef: str | None
    requestId: str | None
    result: str
    reason: str


class Ledger:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._requests = 0
        self._request_id: str | None = None

    def begin_request(self) -> None:
        self._requests += 1
        self._request_id = f"demo-session-{self._requests}"

    def end_request(self) -> None:
        self._request_id = None

    def write(self, event: Event, now: int, reference: str | None, reason: str, result: str = "ok") -> None:
        self.rows.append(
            Row(
                event=event,
                seq=len(self.rows) + 1,
                clock_s=now,
                generationRef=reference,
                requestId=self._request_id,
                result=result,
                reason=reason,
            )
        )
