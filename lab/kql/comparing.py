"""Whether two queries found the same rows, and if not, where they part."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from lab.kql.terms import QueryProblem, QueryResult


class Difference(NamedTuple):
    """The first ledger on which a query is wrong: one row that it lacks, one that it should not have, or both.

    `is_repeat` says that the extra row is a right one, returned too often.
    """

    ledger: int
    missing: QueryResult | None
    extra: QueryResult | None
    is_repeat: bool


def first_difference(expected: Sequence[QueryResult], actual: Sequence[QueryResult]) -> Difference | None:
    """The order of the rows does not matter, and more columns do no harm."""
    columns = expected[0].columns
    if not set(columns) <= set(actual[0].columns):
        raise QueryProblem("missing_columns", word=", ".join(columns))
    for index, (right, given) in enumerate(zip(expected, actual, strict=True)):
        wanted, found = right.values(columns), given.values(columns)
        missing, extra = _surplus(wanted, found), _surplus(found, wanted)
        if missing or extra:
            lacked, added = (QueryResult(columns, [list(row)]) if row else None for row in (missing, extra))
            return Difference(index, lacked, added, extra in wanted)
    return None


def _surplus(rows: list[tuple[Any, ...]], others: list[tuple[Any, ...]]) -> tuple[Any, ...] | None:
    surplus = Counter(map(_identity, rows)) - Counter(map(_identity, others))
    return next((row for row in rows if _identity(row) in surplus), None)


def _identity(row: tuple[Any, ...]) -> str:
    """2.0 is the same count as 2, but `true` and "2" are not."""
    return repr([int(value) if isinstance(value, float) and value.is_integer() else value for value in row])
