"""Duru's account, which outlives every session and token."""

from bisect import bisect_right
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class AccountState:
    version: int = 1
    disabled: bool = False
    is_staff: bool = True
    loans: int = 0
    email_changes: int = 0


class Account:
    subject = "duru"

    def __init__(self) -> None:
        self.state = AccountState()
        self._raised_at: list[int] = []

    @property
    def version(self) -> int:
        return self.state.version

    def version_at(self, second: int) -> int:
        """What a node believes when its news ends at that second."""
        return 1 + bisect_right(self._raised_at, second)

    def raise_version(self, now: int) -> None:
        self._raised_at.append(now)
        self.state = replace(self.state, version=self.version + 1)

    def disable(self) -> None:
        self.state = replace(self.state, disabled=True)

    def demote(self) -> None:
        self.state = replace(self.state, is_staff=False)

    def lend_a_book(self) -> None:
        self.state = replace(self.state, loans=self.state.loans + 1)

    def change_email(self) -> None:
        self.state = replace(self.state, email_changes=self.state.email_changes + 1)
