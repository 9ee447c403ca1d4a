"""Set-Cookie values in quotes, as scripts print them and as source code and logs hold them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lab.exercises.workbench.shapes import JOINT, Offer, doubt_about

STRING = r"""b?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`)"""
STRINGS = rf"\[\s*(?:{STRING}\s*(?:,\s*)?)+\]"
KEY = r"""(?:["']set-cookie["']\]?\s*(?:=>|[:,=])|(?<![\w"'`-])set-cookie:|(?<=add_header )set-cookie)"""
QUOTED = re.compile(
    rf"""(?:
        {KEY}\s*(?:(?P<list>{STRINGS})|(?P<joined>{STRING}))
      | document\.cookie\s*=\s*(?P<script>{STRING})
      | (?=["'`]set-cookie:)(?P<header>{STRING})
    )(?P<continued>\s*(?:\+|\.\s*\$|\.format|%\s)|\ *["'`])?""",
    re.IGNORECASE | re.VERBOSE,
)
LINE_END = re.compile(r"(?:\[?\\[rn]\]?|\^M){1,4}$")
PLACEHOLDER = re.compile(r"\$\{|#\{|=\$[a-z_]")


@dataclass(frozen=True)
class Quotation:
    """`offers` is empty where only running the code would give the value."""

    lines: range
    offers: list[Offer]


def quotations(text: str) -> Iterator[Quotation]:
    for match in QUOTED.finditer(text):
        offers = _offers(match)
        is_whole = not match["continued"] and not any(_is_doubtful(offer.header) for offer in offers)
        first = text.count("\n", 0, match.start())
        yield Quotation(range(first, first + match[0].count("\n") + 1), offers if is_whole else [])


def unquoted(line: str) -> str:
    """One item of a printed list, without its quotes and comma."""
    match = re.fullmatch(rf"(?:\[\s*)?({STRING})[\s,\]]*", line)
    return _content(match[1]) if match else line


def _offers(match: re.Match[str]) -> list[Offer]:
    if match["list"]:
        return [Offer(_content(each)) for each in re.findall(STRING, match["list"])]
    if match["joined"]:
        return [Offer(each) for each in JOINT.split(_content(match["joined"]))]
    if match["script"]:
        return [Offer(_content(match["script"]), via="script")]
    return [Offer(_content(match["header"]).partition(":")[2].strip())]


def _is_doubtful(header: str) -> bool:
    return bool(PLACEHOLDER.search(header) or doubt_about(header))


def _content(literal: str) -> str:
    return re.sub(r"""\\(["'/\\])""", r"\1", LINE_END.sub("", literal.removeprefix("b")[1:-1]))
