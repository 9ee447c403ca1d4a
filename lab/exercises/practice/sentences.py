"""An explanation is a list of keys under `practice.why`."""

from collections.abc import Callable
from typing import NamedTuple

from lab.exercises.practice.case import Case

Sentences = list[str]


class Explanation(NamedTuple):
    """For one choice: when it is the outcome, and when it was chosen and is not."""

    why: Callable[[Case], Sentences]
    why_not: Callable[[Case], Sentences]
