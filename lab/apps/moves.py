"""An experiment is a list of moves. The checks and the lessons on real code both write them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from lab.apps.site import AppReply, Copier, Device, RequestName, Site, Visitor
from lab.sim.atlas.check import Result
from lab.sim.cookies.jar import Cookie
from lab.sim.words import Format, Word, fold

Who = Literal["laptop", "phone", "copy"]
EMRE = {"username": "emre", "password": "lantern"}
When = Annotated[
    str,
    Field(pattern=r"^([a-z]+|[0-9]{1,9})( ?[+-] ?([a-z]+|[0-9]{1,9}))*$"),
    BeforeValidator(lambda value: fold(str(value)), json_schema_input_type=int | str),
]


class Move(Format):
    """`copy` keeps the browser's cookies, from just before this request or after its response.

    With `every`, the request is also sent at that interval from the move before, on the way to `at`.
    """

    at: When
    do: Word[RequestName]
    by: Word[Who] = "laptop"
    every: When | None = None
    copy_: Word[Literal["before", "after"]] | None = Field(None, alias="copy")
    expect: Word[Result] | None = None


class CheckMove(Move):
    """A check has a larger cast than a lesson's scene can draw. Only the exercise knows Emre's account."""

    by: Word[Literal["laptop", "phone", "tablet", "copy", "emre"]] = "laptop"  # type: ignore[assignment]


@dataclass(frozen=True)
class Played:
    """`copied` is what the copier holds from then on."""

    second: int
    move: Move
    reply: AppReply
    held: tuple[Cookie, ...]
    copied: tuple[Cookie, ...]
    is_on_the_way: bool = False

    @property
    def is_as_expected(self) -> bool:
        return self.move.expect in (None, self.reply.result)


def second_of(when: str, names: Mapping[str, int]) -> int:
    """A sum of numbers and named ones, such as `login + idle + 1`."""
    terms = re.findall(r"([+-]?) ?(\w+)", when)
    return sum((-1 if sign == "-" else 1) * (int(term) if term.isdigit() else names[term]) for sign, term in terms)


class Experiment:
    """One run on one site, from empty jars."""

    def __init__(self, site: Site, names: Mapping[str, int], *, in_the_present: bool = False) -> None:
        self._site, self._names, self.second = site, names, 0
        epoch = site.begin(in_the_present=in_the_present)
        self._visitors: dict[str, Visitor] = {name: Device(epoch) for name in ("laptop", "phone", "tablet")}
        self._visitors |= {"copy": Copier(()), "emre": Device(epoch, EMRE)}

    def play(self, moves: Sequence[Move]) -> Iterator[Played]:
        for move in moves:
            end = second_of(move.at, self._names)
            gap = second_of(move.every, self._names) if move.every else 0
            for second in range(self.second + gap, end, gap) if gap else ():
                yield self._send(move, second, is_on_the_way=True)
            yield self._send(move, end)

    def until_a_surprise(self, moves: Sequence[Move]) -> tuple[Played, ...]:
        played = []
        for each in self.play(moves):
            played.append(each)
            if not each.is_as_expected:
                break
        return tuple(played)

    def read_with(self, cookies: Sequence[Cookie]) -> AppReply:
        return self._site.serve("read", Copier(tuple(cookies)), self.second)

    def _send(self, move: Move, second: int, *, is_on_the_way: bool = False) -> Played:
        visitor, self.second = self._visitors[move.by], second
        reply = self._site.serve(move.do, visitor, second)
        if move.copy_ and not is_on_the_way:
            self._visitors["copy"] = Copier(reply.held_before if move.copy_ == "before" else visitor.holds(second))
        return Played(second, move, reply, visitor.holds(second), self._visitors["copy"].holds(second), is_on_the_way)
