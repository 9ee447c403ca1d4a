"""The stage of a step on real code: its scene, and a clock with a stop for each request that was recorded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from lab.apps.recordings import Recording, Snapshot
from lab.lessons.measured import Measured
from lab.web.views.scene.measured import Moments, browsers_at, copy_at, server_at, wire_at
from lab.web.views.scene.whole import Scene
from lab.web.views.shared import SharedView


@dataclass(frozen=True, kw_only=True)
class MeasuredStageView(SharedView):
    """`asked` is the stop that the reader has moved the clock to."""

    template = "panels/measured_stage.html"
    ledger: ClassVar[tuple[()]] = ()

    measured: Measured
    is_revealed: bool
    asked: int | None
    url: str

    @property
    def recording(self) -> Recording:
        return self.measured.revealed if self.is_revealed else self.measured.own

    @property
    def stops(self) -> tuple[Snapshot, ...]:
        return self.recording.snapshots if self.is_revealed else self.measured.awaiting

    @property
    def place(self) -> int:
        last = len(self.stops) - 1
        return last if self.asked is None else min(self.asked, last)

    @property
    def scene(self) -> Scene:
        now = self.stops[self.place]
        moments = Moments(now, self.stops[self.place - 1] if self.place else None)
        return Scene(
            second=now.second,
            browsers=browsers_at(moments),
            copy=copy_at(moments),
            wire=wire_at(moments),
            real=server_at(moments, self.recording),
            is_before=not self.is_revealed and not self.measured.fix,
            event=f"{self.is_revealed} {self.place}" if self.is_revealed or self.asked is not None else "",
        )


def asked_stop(query: Mapping[str, str]) -> int | None:
    text = query.get("frame", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 5 else None
