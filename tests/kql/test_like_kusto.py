"""A result is Kusto's, or the query is refused with its real cause."""

import re

import duckdb
import psutil
import pytest

from lab.kql.causes import LACKING
from lab.kql.databases import MOST_KEPT, Databases, open_ledger, read_only
from lab.kql.terms import COLUMNS, QueryProblem
from lab.kql.worker import Worker
from lab.lessons.library import built_in_lessons
from lab.lessons.query_problems import word_problem
from tests.support.server import ROOT

LEDGER = built_in_lessons()["ledger"].step_by_id["third"].after.ledger
ENDED = '(Ledger | where event == "session_revoked" | project generationRef, why = reason, ended = seq)'


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f'Ledger | join kind=leftouter {ENDED} on generationRef | where why == "" | count', [[2]]),
        (f"Ledger | join kind=leftouter {ENDED} on generationRef | where isnull(why) | count", [[0]]),
        (f"Ledger | join kind=leftouter {ENDED} on generationRef | where isnull(ended) | count", [[2]]),
        (f'{ENDED[1:-1]} | join kind=rightouter Ledger on generationRef | where why == "" | count', [[2]]),
        (f"Ledger | join kind=fullouter {ENDED} on generationRef | where strlen(why) == 0 | count", [[2]]),
        (f"Ledger | lookup {ENDED} on generationRef | where seq == 1 | project why, ended", [["", None]]),
        (f'let J = Ledger | lookup {ENDED} on generationRef; J | where why in ("") | count', [[2]]),
        (f'print n = toscalar(Ledger | lookup {ENDED} on generationRef | where why == "" | count)', [[2]]),
        ('union Ledger, (print z = "a") | where z == "" | count', [[6]]),
        ('Ledger | where seq > 99 | summarize m = max(event) | project e = m == ""', [[True]]),
        ("Ledger | summarize arg_max(seq, result) by generationRef | top 1 by seq", [["ledger-b", 6, "rejected"]]),
        ("Ledger | take 2 | summarize l = make_list(reason) | project tostring(l)", [['["visit","login"]']]),
        ('print tostring(split("a-b", "-")), strcat("x", split("a-b", "-"))', [['["a","b"]', 'x["a","b"]']]),
        (r"""print strcat("it's \"", 1, "\\", true), tostring(7 / 2)""", [["it's \"1\\True", "3"]]),
        ("Ledger | take 1 | summarize l = make_list(reason) | mv-expand l", [["visit"]]),
        ("print 90m, 1d + 1s, datetime(2020-01-02)", [["01:30:00", "1.00:00:01", "2020-01-02T00:00:00.0000000Z"]]),
        ('Ledger | extend seq = tostring(seq) | where seq == "3" | count', [[1]]),
        ("let Count = (x: long) { x + 1 }; print Count(1)", [[2]]),
    ],
)
def test_a_result_is_the_one_that_kusto_documents(desk, text, rows):
    assert desk.run("Ada", text, [LEDGER])[0].rows == rows


def test_a_cell_is_written_as_kusto_writes_it(desk):
    assert desk.run("Ada", 'print true, split("a-b", "-"), long(null)', [[]])[0].cells == [["true", '["a","b"]', ""]]


@pytest.mark.parametrize(
    ("query", "code", "word", "nearest"),
    [
        ("summarize (s, e) = arg_max(seq, event)", "several_names", "", ""),
        ('project seq | where result == "x"', "dropped_column", "result", "project"),
        ("summarize max(seq) by event | where seq > 1", "dropped_column", "seq", "summarize"),
        ("project seq, event | project-away seq | order by seq", "dropped_column", "seq", "project-away"),
        ("project-rename s = seq | where seq > 1", "dropped_column", "seq", "project-rename"),
        ("extend x = 1 | distinct seq | project x", "dropped_column", "x", "distinct"),
        ("where result == rejected", "needs_quotes", "rejected", ""),
        ('where result in ("ok", accepted)', "needs_quotes", "accepted", ""),
        ("where generationRef == ledger-b", "needs_quotes", "ledger-b", ""),
        ("where event == session_check", "needs_quotes", "session_check", ""),
        ("summarize count() by event | where n > 1", "no_such_column", "n", ""),
        ("project-keep seq", "unsupported", "project-keep", ""),
        ("top-nested 1 of event by count()", "unsupported", "top-nested", ""),
        ("serialize", "unsupported", "serialize", ""),
        ("serialize | take 1", "unsupported", "serialize", ""),
        ("summarize minif(seq, seq > 1)", "unsupported", "minif", ""),
        ("summarize Count()", "unknown_function", "Count", "count"),
        ("summarize countiff(seq > 1)", "unknown_function", "countiff", "countif"),
        ("summarize count(seq)", "count_of_column", "", ""),
        ("summarize seq by event", "needs_aggregate", "summarize", ""),
        ("where count() > 1", "needs_summarize", "", ""),
        ("where dcount(seq) > 1", "misplaced_function", "dcount", ""),
        ("extend a = seq, b = a", "same_operator", "a", ""),
        ('extend a = iff(true, 1, "a")', "mixed_types", "iff", ""),
        ("project seq, Seq = 1", "names_differ_in_case", "", ""),
        ('where seq == "3"', "holds_numbers", "seq", ""),
        ("where event == 3", "holds_text", "event", ""),
        ("where seq > 1 && seq < 3", "unknown_operator", "&&", "and"),
        ("where seq > 1 || seq < 3", "unknown_operator", "||", "or"),
        ('where event == "x', "open_quote", "", ""),
        ("take 1 |", "empty_stage", "", ""),
        ("reason == 1", "no_operator", "reason", ""),
    ],
)
def test_help_names_the_real_cause(desk, query, code, word, nearest):
    with pytest.raises(QueryProblem) as caught:
        desk.run("Ada", f"Ledger | {query}", [LEDGER])
    assert (caught.value.code, caught.value.word, caught.value.nearest) == (code, word, nearest)
    assert word_problem(caught.value)


@pytest.mark.parametrize(("text", "code"), [("(Ledger) | count", "leading_bracket"), ("SELECT * FROM Ledger", "sql")])
def test_help_names_a_wrong_start(desk, text, code):
    with pytest.raises(QueryProblem, match=code):
        desk.run("Ada", text, [LEDGER])


def test_all_that_the_docs_call_missing_is_refused_by_its_name(desk):
    docs = (ROOT / "docs" / "queries.md").read_text(encoding="utf-8")
    functions, operators = (
        re.findall(r"`(.+?)`", re.search(rf"\| {row} \|(.*)", docs)[1]) for row in ("Functions", "Operators")
    )
    assert set(functions) == set(LACKING)
    tails = {"search": '"x"', "serialize": "", "sample": "1", "top-nested": "1 of seq by count()"}
    tails |= {"mv-apply": "x = seq on (take 1)", "make-series": "count() on seq step 1", "evaluate": "pivot(seq)"}
    queries = {name: f"summarize {name}(seq)" for name in functions}
    queries |= {name: f"{name} {tails.get(name, 'seq')}" for name in operators}
    for name, query in queries.items():
        with pytest.raises(QueryProblem) as caught:
            desk.run("Ada", f"Ledger | {query}", [LEDGER])
        assert (caught.value.code, caught.value.word) == ("unsupported", name)


def test_the_worker_gets_none_of_the_instructors_secrets(monkeypatch):
    for name in ("SESSION_LAB_DATABASE_URL", "DATABASE_URL", "PGPASSWORD"):
        monkeypatch.setenv(name, "made-up-secret")
    worker = Worker()
    try:
        worker.run("Ledger", [LEDGER])
        names = [name for name, value in psutil.Process(worker._process.pid).environ().items() if "made-up" in value]
    finally:
        worker.close()
    assert names == []


@pytest.mark.parametrize("sql", ["DROP TABLE Ledger", "INSERT INTO Ledger (seq) VALUES (1)", "DROP MACRO as_text"])
def test_a_kept_database_cannot_be_changed(sql):
    with open_ledger(dict.fromkeys(COLUMNS, "[]")) as connection:
        with pytest.raises(duckdb.Error, match="read-only"):
            read_only(connection, sql, 1)
        assert read_only(connection, "SELECT as_text(count(*)) FROM Ledger", 1)[1] == [("0",)]


def test_one_query_does_not_affect_the_next(desk):
    assert desk.run("Ada", "let Ledger = print seq = 9; Ledger | count", [LEDGER])[0].rows == [[1]]
    assert [each.rows for each in desk.run("Bo", "Ledger | count", [LEDGER, LEDGER[:2]])] == [[[6]], [[2]]]


def test_databases_are_kept_but_not_without_end():
    databases = Databases()
    ledgers = [{**dict.fromkeys(COLUMNS, "[]"), "seq": f"[{seq}]"} for seq in range(MOST_KEPT + 1)]
    first = databases.holding(ledgers[:1])
    assert databases.holding(ledgers[:-1])[0] is first[0]
    databases.holding(ledgers[-1:])
    assert databases.holding(ledgers[:1])[0] is not first[0]
    databases.close()
