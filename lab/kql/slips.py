"""Beginners' slips, found and placed. The parser's own messages are of no use to a learner."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

import duckdb_kql
from duckdb_kql.errors import SourceSpan
from duckdb_kql.translate.functions import AGGREGATE_FUNCTIONS, SCALAR_FUNCTIONS

from lab.kql.terms import COLUMNS, QueryProblem

OPERATORS = (
    *("where", "filter", "project", "extend", "summarize", "join", "lookup", "union", "order", "sort", "take", "limit"),
    *("top", "count", "distinct", "parse", "serialize", "search", "sample", "as", "getschema", "render", "evaluate"),
    *("project-away", "project-rename", "project-keep", "project-reorder", "mv-expand", "mv-apply", "make-series"),
    *("top-nested", "top-hitters", "parse-where", "parse-kv", "sample-distinct", "scan", "partition", "invoke"),
)
KEYWORDS = (
    "contains",
    "has",
    "startswith",
    "endswith",
    "between",
    "matches",
    "and",
    "or",
    "in",
    "by",
    "on",
    "asc",
    "desc",
)
FUNCTIONS = frozenset({*SCALAR_FUNCTIONS, *AGGREGATE_FUNCTIONS, "bin", "case"})
OTHER_LANGUAGES = {"&&": "and", "||": "or", "===": "==", "!==": "!="}
TEXT_AND_COMMENTS = re.compile(
    r"""//[^\n]*|```[\s\S]*?```|@"[^"\n]*"|@'[^'\n]*'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
)
LEDGER_COMPARISON = re.compile(rf"(?<![\w.])({'|'.join(COLUMNS)})\s*(?:[=!<>]=|[<>]|!?in\s*\()\s*(?=\d)")


def problem_at(code: str, text: str, offset: int, word: str = "", nearest: str = "") -> QueryProblem:
    return QueryProblem(code, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset), word, nearest)


def offset_of(text: str, span: SourceSpan) -> int:
    return sum(len(line) + 1 for line in text.split("\n")[: span.line - 1]) + span.column


def places_of(name: str, text: str) -> list[int]:
    return [match.start() for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", code_only(text))]


def about_name(code: str, text: str, name: str, nearest: str = "") -> QueryProblem:
    return problem_at(code, text, next(iter(places_of(name, text)), max(text.find(name), 0)), name, nearest)


def check_wording(text: str) -> None:
    code = code_only(text)
    if match := re.search(r"[“”‘’„]", code):
        raise problem_at("curly_quote", text, match.start(), match[0])
    if match := re.search(r"(?:\A|;)\s*(\.)", code):
        raise problem_at("control_command", text, match.start(1))
    try:
        tree = duckdb_kql.parse(text).tree
    except duckdb_kql.KqlSyntaxError as error:
        raise _foreign_problem(text) or _syntax_problem(text, offset_of(text, error.diagnostics[0].span)) from None
    # The library reads `where seq = 3` as a name for the value 3, and returns every row.
    if offsets := list(_assignments_in_where(tree)):
        raise problem_at("single_equals", text, offsets[0])
    # It also keeps only the first name of `(a, b) = …`.
    if match := re.search(r"(?:,|\b(?:summarize|extend|project|print|by))\s*(\([^()]*,[^()]*\))\s*=(?![=~])", code):
        raise problem_at("several_names", text, match.start(1))
    # And it takes a leading bracket for the start of a value.
    if match := re.search(r"(?:\A|;)\s*(\()", code):
        raise problem_at("leading_bracket", text, match.start(1))
    _check_function_case(text)
    _check_types(text)


def _is_defined(name: str, code: str) -> bool:
    return bool(re.search(rf"\b{name}\s*(?::|=(?![=~]))", code))


def _check_function_case(text: str) -> None:
    code = code_only(text)
    for call in re.finditer(r"\b(\w+)\(", code):
        name = call[1]
        if name not in FUNCTIONS and name.lower() in FUNCTIONS and not _is_defined(name, code):
            raise problem_at("unknown_function", text, call.start(), name, name.lower())


def _check_types(text: str) -> None:
    """DuckDB converts between text and numbers where Kusto refuses to."""
    code = code_only(text)
    for match in LEDGER_COMPARISON.finditer(code):
        name, is_text = match[1], not text[match.end()].isdigit()
        if is_text != (COLUMNS[name] == "string") and not _is_defined(name, code):
            raise problem_at("holds_numbers" if is_text else "holds_text", text, match.end(), name)


def _foreign_problem(text: str) -> QueryProblem | None:
    """Causes that the parser reports far from where they are."""
    code = code_only(text)
    if match := re.match(r"\s*(select)\s", code, re.IGNORECASE):
        return problem_at("sql", text, match.start(1))
    if match := re.search("|".join(map(re.escape, OTHER_LANGUAGES)), code):
        return problem_at("unknown_operator", text, match.start(), match[0], OTHER_LANGUAGES[match[0]])
    if match := re.search(r"[\"']", code):
        return problem_at("open_quote", text, match.start())
    if match := re.search(r"\|\s*(serialize)\b", code):
        return problem_at("unsupported", text, match.start(1), match[1])
    if match := re.search(r"\|\s*(?:\Z|\|)", code):
        return problem_at("empty_stage", text, match.start())
    return None


def _syntax_problem(text: str, offset: int) -> QueryProblem:
    code = code_only(text)
    for piped in re.finditer(r"\|\s*([\w-]+)", code):
        if piped[1] not in OPERATORS:
            similar = nearest(piped[1], OPERATORS, 0.6)
            return problem_at("unknown_operator" if similar else "no_operator", text, piped.start(1), piped[1], similar)
    if match := re.search(r"(?:\bwhere\b|if\s*\()[^|;)]*?(?<![=!<>])(=)(?![=~])", code):
        return problem_at("single_equals", text, match.start(1))
    if match := re.search(rf"[\w)]\s+(?<![\w.-])({'|'.join(OPERATORS[:12])})\s", code[max(offset - 80, 0) :]):
        return problem_at("missing_pipe", text, max(offset - 80, 0) + match.start(1), match[1])
    word = re.split(r"\W", code[offset:])[0]
    if word in OPERATORS:
        return problem_at("missing_pipe", text, offset, word)
    if word not in KEYWORDS and (similar := nearest(word, KEYWORDS, 0.6)):
        return problem_at("unknown_operator", text, offset, word, similar)
    return problem_at("syntax", text, offset)


def _assignments_in_where(node: Any) -> Iterator[int]:
    for child in getattr(node, "children", None) or ():
        if type(node).__name__ == "WhereOperatorContext" and type(child).__name__ == "NamedExpressionContext":
            yield from (part.stop.start for part in child.children if "NameClause" in type(part).__name__)
        yield from _assignments_in_where(child)


def code_only(text: str) -> str:
    """Strings become filler and comments become blanks, so that every offset stays as it is."""
    return TEXT_AND_COMMENTS.sub(lambda match: (" " if match[0][0] == "/" else "0") * len(match[0]), text)


def nearest(word: str, known: Iterable[str], likeness: float = 0.65) -> str:
    """Empty where none is like it."""
    by_lower = {name.lower(): name for name in sorted(known)}
    return next((by_lower[match] for match in get_close_matches(word.lower(), by_lower, 1, likeness)), "")
