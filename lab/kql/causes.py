"""Why a query that parses cannot run, in a learner's terms."""

import re
from collections.abc import Collection

import duckdb
from duckdb_kql import KqlUnsupportedError

from lab.kql.slips import FUNCTIONS, about_name, code_only, nearest, offset_of, places_of, problem_at
from lab.kql.terms import QueryProblem

# Kusto has these, so they are not misspellings of their neighbours.
LACKING = (
    *("prev", "next", "row_number", "row_cumsum", "minif", "maxif", "count_distinct", "count_distinctif"),
    *("make_list_if", "make_set_if", "make_bag", "take_anyif", "percentiles", "stdevp", "variancep"),
)
AFTER_COMPARISON = re.compile(
    r"(?:[=!][=~]|\b(?:has|contains|startswith|endswith)(?:_cs)?|\bin~?\s*\((?:[^()|]*,)?)\s*\Z"
)
NARROWING = re.compile(r"\|\s*(project-away|project-rename|project|summarize|distinct|count)\b")


def of_database_error(text: str, error: duckdb.Error, names: Collection[str]) -> QueryProblem:
    message = str(error)
    if isinstance(error, duckdb.InterruptException | duckdb.OutOfMemoryException) or "larger than" in message:
        return QueryProblem("too_heavy")
    if "cannot contain aggregates" in message:
        return QueryProblem("needs_summarize")
    if match := re.search(r'column (?:named )?"([^"]+)"', message, re.IGNORECASE):
        return of_unknown_name(text, match[1], names)
    return QueryProblem("failed")


def of_unknown_name(text: str, name: str, known: Collection[str]) -> QueryProblem:
    code = code_only(text)
    if name in known and (dropped := _dropped(text, name)):
        return dropped
    if similar := nearest(name, [each for each in known if each != name]):
        return about_name("unknown_name", text, name, similar)
    for place in places_of(name, text):
        if AFTER_COMPARISON.search(code[:place]):
            return problem_at("needs_quotes", text, place, re.split(r"[^\w-]", code[place:])[0])
    return about_name("no_such_column", text, name)


def _dropped(text: str, name: str) -> QueryProblem | None:
    """The first use of a column after an operator that did not pass it on."""
    code = code_only(text)
    for operator in NARROWING.finditer(code):
        end = (code + "|").index("|", operator.end())
        later = [place for place in places_of(name, text) if place > end]
        if later and not _passes_on(operator[1], code[operator.end() : end], name):
            return problem_at("dropped_column", text, later[0], name, operator[1])
    return None


def _passes_on(operator: str, arguments: str, name: str) -> bool:
    if operator in ("project-away", "project-rename"):
        return not re.search(rf"\b{re.escape(name)}\b(?!\s*=)", arguments)
    return bool(re.search(rf"(?:\A|,|\bby\b|\bbin\()\s*{re.escape(name)}\s*(?:\Z|[,=;]|by\b)", arguments))


def of_unsupported(text: str, error: KqlUnsupportedError) -> QueryProblem:
    kind, _, name = error.construct.rpartition(":")
    if error.construct == "summarize":
        return about_name("needs_aggregate", text, "summarize")
    if error.construct == "multi-statement":
        return QueryProblem("not_one_query")
    if name == "mixed-types":
        return about_name("mixed_types", text, kind)
    if "same clause" in (error.hint or ""):
        return about_name("same_operator", text, name)
    if kind in ("function", "aggregate"):
        return _of_function(text, name)
    if error.span and re.fullmatch(r"(?:[A-Z][a-z]+){2,}", name):
        # That is the name of a grammar rule, so take the word that was typed.
        offset = offset_of(text, error.span)
        return problem_at("unsupported", text, offset, re.split(r"[^\w-]", text[offset:])[0] or text[offset:][:20])
    return about_name("unsupported", text, name)


def _of_function(text: str, name: str) -> QueryProblem:
    if match := re.search(rf"\bcount\s*\(\s*{re.escape(name)}\s*\)", code_only(text)):
        return problem_at("count_of_column", text, match.start())
    if name in FUNCTIONS:
        return about_name("misplaced_function", text, name)
    similar = "" if name in LACKING else nearest(name, FUNCTIONS, 0.85)
    return about_name("unknown_function" if similar else "unsupported", text, name, similar)
