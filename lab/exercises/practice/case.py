"""A story that the engine has played: what its last request met, and how that came about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lab.exercises.practice.outcomes import came_true
from lab.sim.atlas.store import Record
from lab.sim.frames import Frame


@dataclass(frozen=True)
class Case:
    frames: Sequence[Frame]
    offered: Sequence[str]

    @property
    def last(self) -> Frame:
        return self.frames[-1]

    @property
    def reason(self) -> str:
        return self.last.verdict.reason

    @cached_property
    def outcome(self) -> str:
        """The choice that came true. Empty if none did."""
        return next((choice for choice in self.offered if came_true(choice, self.last)), "")

    @property
    def record(self) -> Record:
        """As the last request found it. If that named none, the one that it would have named."""
        return self.last.verdict.record or self.last.records[-1]

    @property
    def is_copy(self) -> bool:
        return self.last.step.handle is not None

    @property
    def was_rotated(self) -> bool:
        return any(record.ending == "rotated" for record in self.last.records)

    def latest(self, *actions: str) -> Frame | None:
        """Before the last request."""
        return next((frame for frame in reversed(self.frames[:-1]) if frame.step.do in actions), None)

    @property
    def deadlines(self) -> dict[str, int]:
        """By the limit that sets each. Max-Age is that of the last cookie that the jar held."""
        policy = self.last.policy
        found = {"idle": self.record.idle_deadline(policy), "absolute": self.record.absolute_deadline(policy)}
        cookie = [frame.device.cookie for frame in self.frames if frame.device.cookie][-1]
        return found if cookie.expires is None else {**found, "max_age": cookie.expires}

    @property
    def time_left(self) -> dict[str, int]:
        """On each limit that binds the last request. Max-Age binds only the jar."""
        binding = {limit: at for limit, at in self.deadlines.items() if not (limit == "max_age" and self.is_copy)}
        return {limit: at - self.last.clock for limit, at in binding.items()}

    @property
    def is_clear_cut(self) -> bool:
        """Nothing was refused earlier, and the last request has at most one ending or deadline against it."""
        refused = any(frame.checked and not frame.verdict.accepted for frame in self.frames[:-1])
        causes = sum(left <= 0 for left in self.time_left.values()) + (self.record.ending is not None)
        return not refused and causes <= 1

    @property
    def numbers(self) -> dict[str, Any]:
        """What an explanation may quote."""
        policy, record, exchange = self.last.policy, self.record, self.last.exchange
        deadlines = {f"{limit}_deadline": at for limit, at in self.deadlines.items()}
        return {
            **deadlines,
            "now": self.last.clock,
            "before": self.frames[-2].clock,
            "sid": exchange.request.handle if exchange else None,
            "idle": policy.idle,
            "absolute": policy.absolute,
            "max_age": policy.cookie_max_age,
            "set": deadlines.get("max_age_deadline", 0) - (policy.cookie_max_age or 0),
            "start": record.start,
            "typed": record.login.typed_at,
            "window": policy.recent_login,
            "window_closes": (record.login.typed_at or 0) + (policy.recent_login or 0),
            "first": self.frames[0].clock,
            "provider_idle": policy.provider_idle,
            "provider_deadline": self.frames[0].clock + policy.provider_idle,
            "last_seen": record.last_seen,
            "ended": max((each.ended_at for each in self.last.records if each.ended_at is not None), default=None),
        }
