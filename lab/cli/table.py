"""Plain-text tables."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

Cell = list[str]


def table(rows: Sequence[Sequence[Cell]], *, ruled: bool) -> Iterator[str]:
    """The first row is the heading. A cell is a list of lines."""
    widths = [max(len(line) for cell in column for line in cell) for column in zip(*rows, strict=True)]
    for row in rows:
        for line in zip_longest(*row, fillvalue=""):
            yield " | ".join(text.ljust(width) for text, width in zip(line, widths, strict=True)).rstrip()
        if ruled or row is rows[0]:
            yield "-+-".join("-" * width for width in widths)


def printable(text: str, width: int = 48) -> str:
    """Text from a file may be kilobytes long, and may hold a terminal's control codes."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")[1:-1]
