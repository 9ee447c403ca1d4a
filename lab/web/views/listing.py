"""Code as it is drawn: lines of coloured pieces, or the lines that a patch changes."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal, NamedTuple

from lab.lessons.listings import Listing

# The first that a token is a kind of. Each is a class in code.css.
COLOURS = {
    "Comment": "c",
    "Keyword": "k",
    "Operator.Word": "k",
    "Literal": "s",
    "Name.Function": "f",
    "Name.Decorator": "f",
}


class CodeLine(NamedTuple):
    """`pieces` are (colour, text). A `gap` stands for lines that a diff leaves out."""

    number: int
    pieces: tuple[tuple[str, str], ...]
    change: Literal["", "added", "removed", "gap"] = ""


@lru_cache(maxsize=64)
def coloured(source: str, file: str) -> tuple[CodeLine, ...]:
    # Most classes never open a page with code on it.
    from pygments.lexers import TextLexer, find_lexer_class_for_filename

    lexer = (find_lexer_class_for_filename(file) or TextLexer)(stripnl=False)
    lines: list[list[tuple[str, str]]] = [[]]
    for token, text in lexer.get_tokens(source):
        colour = next((name for kind, name in COLOURS.items() if f"{token}.".startswith(f"Token.{kind}.")), "")
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append([])
            _append(lines[-1], colour, part)
    return tuple(CodeLine(number, tuple(pieces)) for number, pieces in enumerate(lines[:-1], 1))


def _append(pieces: list[tuple[str, str]], colour: str, text: str) -> None:
    if pieces and pieces[-1][0] == colour:
        text = pieces.pop()[1] + text
    if text:
        pieces.append((colour, text))


def lines_of(listing: Listing, context: int = 1) -> list[CodeLine]:
    """`context` is how many unchanged lines a diff keeps around each change."""
    new = coloured(listing.source, listing.file)
    if listing.base is None:
        return [line for line in new if line.number in listing.lines]
    old = coloured(listing.base.source, listing.file)
    matcher = SequenceMatcher(None, listing.base.source.split("\n")[: len(old)], listing.source.split("\n")[: len(new)])
    lines: list[CodeLine] = []
    for hunk in matcher.get_grouped_opcodes(context):
        if lines:
            lines.append(CodeLine(0, (), "gap"))
        for tag, old_from, old_to, new_from, new_to in hunk:
            if tag != "equal":
                lines += [line._replace(change="removed") for line in old[old_from:old_to]]
            lines += [line._replace(change="" if tag == "equal" else "added") for line in new[new_from:new_to]]
    return [line for line in lines if line.pieces or line.change]
