"""A scenario: a policy and a list of steps."""

from typing import Annotated, Literal

from pydantic import Field

from lab.sim.facts import Facts
from lab.sim.policy import Policy
from lab.sim.wire import Book, Fate, Node
from lab.sim.words import Format, Name, Second, Word

MAX_STEPS = 2000
MAX_DEVICES = 100

Action = Literal[
    "visit",
    "login",
    "second_factor",
    "role_elevation",
    "app_pairing",
    "device_change",
    "read",
    "poll",
    "logout",
    "password_change",
    "transfer",
    "deliver",
    "drop",
    "arrive",
    "clear_cookies",
    "close_tab",
    "close_browser",
    "countdown",
    "wait",
]


class Step(Format):
    do: Word[Action]
    at: Second | None = None
    device: Name = "laptop"
    handle: Name | None = None
    book: Word[Book] = "own"
    node: Word[Node] = "a"
    restore: bool = False
    request: Word[Literal["delivered", "held"]] = "delivered"
    response: Word[Fate] = "delivered"
    expect: Facts | None = None


class Scenario(Format):
    policy: Policy = Policy()
    steps: Annotated[tuple[Step, ...], Field(max_length=MAX_STEPS)]
