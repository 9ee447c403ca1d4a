"""The small protocol that an experiment runs against. The simulated Atlas and a real application both meet it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from lab.sim.atlas.check import Result
from lab.sim.cookies.jar import Cookie, Jar, Receipt
from lab.sim.cookies.origins import Access

RequestName = Literal["visit", "login", "read", "other", "poll", "logout", "password_change", "password_restore"]


@dataclass(frozen=True)
class AppReply:
    """`sent` went with the request, and `receipts` say what the jar did with the cookies that came back."""

    line: str
    status: int
    sent: tuple[Cookie, ...]
    receipts: tuple[Receipt, ...]
    held_before: tuple[Cookie, ...]

    @property
    def result(self) -> Result:
        return "accepted" if 200 <= self.status < 300 else "rejected"


class Visitor(Protocol):
    def holds(self, second: int) -> tuple[Cookie, ...]: ...

    def sends(self, access: Access, second: int) -> tuple[Cookie, ...]: ...

    def receives(self, header: str, access: Access, second: int) -> Receipt | None: ...


class Device:
    """A browser, with the lab's own jar. `account` has the login fields of an owner who is not the usual user."""

    def __init__(self, epoch: datetime, account: Mapping[str, str] | None = None) -> None:
        self._jar, self.account = Jar(epoch), account

    def holds(self, second: int) -> tuple[Cookie, ...]:
        return self._jar.cookies(second)

    def sends(self, access: Access, second: int) -> tuple[Cookie, ...]:
        return self._jar.retrieve(access, second).sent

    def receives(self, header: str, access: Access, second: int) -> Receipt:
        return self._jar.receive(header, access, second)


@dataclass(frozen=True)
class Copier:
    """Someone with a copy of a jar. Nothing makes them drop a cookie, or take a new one."""

    cookies: tuple[Cookie, ...]

    def holds(self, second: int) -> tuple[Cookie, ...]:
        return self.cookies

    def sends(self, access: Access, second: int) -> tuple[Cookie, ...]:
        return tuple(each for each in self.cookies if not each.withheld_from(access, second))

    def receives(self, header: str, access: Access, second: int) -> None:
        return None


class Site(Protocol):
    @property
    def has_own_clock(self) -> bool:
        """Whether it has reached a store that the demo clock cannot move."""

    def offers(self, name: RequestName) -> bool: ...

    def begin(self, *, in_the_present: bool = False) -> datetime:
        """Start an experiment, and say which moment its t=0 is."""

    def serve(self, name: RequestName, visitor: Visitor, second: int) -> AppReply: ...


def reply_to(visitor: Visitor, access: Access, second: int, status: int, set_cookies: list[str]) -> AppReply:
    """Hands a response's cookies to the visitor who asked."""
    held, sent = visitor.holds(second), visitor.sends(access, second)
    receipts = (visitor.receives(header, access, second) for header in set_cookies)
    line = f"{access.method} {access.address.path}"
    return AppReply(line, status, sent, tuple(receipt for receipt in receipts if receipt), held)
