"""How long it takes to guess a session ID. Any live one will do, so every session is another winning ticket."""

from typing import Annotated

from pydantic import Field

from lab.sim.words import Format

YEAR = 365.25 * 24 * 3600


class Guessing(Format):
    """`bits` counts only what a guesser does not know, however long the `example` is."""

    example: Annotated[str, Field(max_length=80)]
    bits: Annotated[int, Field(ge=0, le=512)]
    live: Annotated[int, Field(ge=1, le=10**10)]
    rate: Annotated[int, Field(ge=1, le=10**12)]

    @property
    def guesses(self) -> float:
        """On average, until the first hit."""
        return max(2.0**self.bits / self.live, 1)

    @property
    def seconds(self) -> float:
        return self.guesses / self.rate

    @property
    def years(self) -> float:
        return self.seconds / YEAR

    @property
    def facts(self) -> dict[str, object]:
        figures = {"guesses": self.guesses, "seconds": self.seconds, "years": self.years}
        return {**self.model_dump(), "length": len(self.example), **{name: round(n) for name, n in figures.items()}}
