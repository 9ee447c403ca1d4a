import random
import threading
from contextlib import suppress

import pytest

from lab.kql.desk import MAX_WAITING, Desk
from lab.kql.ledger_files import as_datatable
from lab.kql.terms import REFERENCE, QueryProblem
from lab.lessons.library import built_in_lessons
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.world import ImpossibleStep, World

LESSON = built_in_lessons()["ledger"]
LEDGER = LESSON.step_by_id["third"].after.ledger


def problem(desk, text):
    with pytest.raises(QueryProblem) as caught:
        desk.run("Ada", text, [LEDGER])
    return caught.value


def faulty_run(seed):
    """Returns the ledger, and the acceptances that the engine made of a record that had ended."""
    rng, late = random.Random(seed), []
    world = World(
        Policy(
            cache_lag=rng.choice([0, 30, 200]),
            tokens=seed % 4 == 0,
            flows={"logout": rng.choice(["one", "all", "none"])},
        )
    )
    prefix = "tok" if seed % 4 == 0 else "sid"
    for _ in range(30):
        do = rng.choice(["login", "read", "read", "read", "logout", "second_factor", "password_change"])
        options = {"handle": rng.choice([None, f"{prefix}-{rng.choice('abc')}"]), "node": rng.choice("ab")}
        with suppress(ImpossibleStep):
            frame = world.play(Step(do=do, at=world.time.now + rng.choice([0, 5, 40, 300]), **options))
            if frame.checked and frame.verdict.accepted and frame.verdict.record.ending:
                late.append((frame.verdict.record.reference, frame.ledger_rows))
    return world.atlas.ledger.rows, late


def test_the_reference_query_finds_exactly_the_acceptances_after_an_ending(desk):
    runs = [faulty_run(seed) for seed in range(40)]
    assert 5 < sum(bool(late) for _, late in runs) < 35
    for start in range(0, 40, 5):
        ledgers, expected = zip(*runs[start : start + 5], strict=True)
        assert (
            tuple(result.values(["generationRef", "seq"]) for result in desk.run("Ada", REFERENCE, ledgers)) == expected
        )


def test_the_lessons_keys_are_what_the_query_returns(desk):
    counts = [len(result.rows) for result in desk.run("Ada", REFERENCE, LESSON.ledgers[:7])]
    assert counts == [step.exhibit.facts["rows"] for step in LESSON.steps[:7]] == [0, 0, 1, 0, 1, 1, 0]


def test_only_the_right_choice_of_each_exercise_gives_the_right_rows(desk):
    for question in (step.prompts[0].questions[0] for step in LESSON.steps[7:]):
        solution = question.queries[question.keys[0]]
        agreeing = [
            name
            for name, text in question.queries.items()
            if not desk.difference("Ada", text, solution, LESSON.ledgers)
        ]
        assert tuple(agreeing) == question.keys


def test_a_result_is_always_valid_json(desk):
    assert desk.run("Ada", "print x = 0.0 / 0.0", [[]])[0].rows == [["NaN"]]


def test_the_kql_download_runs_on_its_own(desk):
    assert desk.run("Ada", as_datatable(LEDGER), [[]])[0].rows == [["ledger-b", 5, 4]]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('["{folder}/notes.csv"]', "unknown_table"),
        ('let x = ["{folder}/notes.csv"]; x', "unknown_table"),
        ('externaldata(a:string)["{folder}/notes.csv"]', "unsupported"),
        ('.export to csv ("{folder}/out.csv") <| Ledger', "control_command"),
        ("// first\n.show tables", "control_command"),
        ("duckdb_settings", "unknown_table"),
        ('database("system").Ledger', "unknown_table"),
        ("range x from 1 to 10000000000 step 1 | summarize sum(x)", "too_heavy"),
        (
            "let a = range x from 1 to 100000 step 1 | extend k = 1; "
            "a | join kind=inner a on k | join kind=inner a on k | summarize sum(x * x1 % 7)",
            "too_heavy",
        ),
        ("range x from 1 to 1000000000 step 1 | summarize sum(x)", "too_heavy"),
        ("range x from 1 to 501 step 1", "too_many_rows"),
        pytest.param("Ledger" + " | take 1" * 500, "too_long", id="long"),
    ],
)
def test_a_dangerous_query_is_refused_or_stopped_and_the_next_one_works(desk, tmp_path, text, code):
    (tmp_path / "notes.csv").write_text("a\nprivate\n")
    assert problem(desk, text.replace("{folder}", tmp_path.as_posix())).code == code
    assert [file.name for file in tmp_path.iterdir()] == ["notes.csv"]
    assert desk.run("Ada", "Ledger | count", [LEDGER])[0].rows == [[6]]


def test_the_database_itself_refuses_files(tmp_path):
    import duckdb

    from lab.kql.databases import open_ledger
    from lab.kql.terms import COLUMNS

    (tmp_path / "notes.csv").write_text("a\nprivate\n")
    with open_ledger(dict.fromkeys(COLUMNS, "[]")) as connection:
        for sql in ("FROM '{}/notes.csv'", "COPY Ledger TO '{}/out.csv'", "SET enable_external_access=true"):
            with pytest.raises(duckdb.Error):
                connection.execute(sql.format(tmp_path))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ledger\n| where seq = 3", ("single_equals", 2, 13, "")),
        ('Ledger | where seq > 1 and result = "ok"', ("single_equals", 1, 35, "")),
        ("Ledger | wher seq == 3", ("unknown_operator", 1, 10, "where")),
        ("Ledger | Where seq == 3", ("unknown_operator", 1, 10, "where")),
        ('Ledger | where event contans "x"', ("unknown_operator", 1, 22, "contains")),
        ('Ledger | where evnt == "x"', ("unknown_name", 1, 16, "event")),
        ("Ledger | where Seq == 3", ("unknown_name", 1, 16, "seq")),
        ("Ledger | project generationref", ("unknown_name", 1, 18, "generationRef")),
        ("ledger | take 1", ("unknown_table", 1, 1, "Ledger")),
        ("Ledger | where event == “x”", ("curly_quote", 1, 25, "")),
        ("Ledger\nwhere seq == 3", ("missing_pipe", 2, 1, "")),
        ("Ledger | where seq == 3 project seq", ("missing_pipe", 1, 25, "")),
    ],
)
def test_a_slip_gets_a_hint_with_its_position(desk, text, expected):
    slip = problem(desk, text)
    assert (slip.code, slip.line, slip.column, slip.nearest) == expected


def test_the_queue_is_bounded_and_has_one_place_per_learner(monkeypatch):
    desk, release, queued = Desk(), threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(desk, "_in_turn", lambda *_: (queued.release(), release.wait()))
    threads = [threading.Thread(target=desk.run, args=(who, "Ledger", [])) for who in range(MAX_WAITING)]
    for thread in threads:
        thread.start()
        queued.acquire()
    try:
        assert problem(desk, "Ledger").code == "queue_full"
        with pytest.raises(QueryProblem, match="one_at_a_time"):
            desk.run(0, "Ledger", [])
    finally:
        release.set()
