"""Running a lesson's queries, as `lessons check` does. Loading a lesson does not, since that would start the worker."""

from collections.abc import Iterator
from typing import NamedTuple

from lab.documents.reading import Document, FileError, Location
from lab.kql.desk import Desk, Ledgers
from lab.kql.terms import QueryProblem
from lab.lessons.lesson import Lesson, Question
from lab.lessons.query_problems import word_problem


class QueryFinding(NamedTuple):
    """A mistake fails the check. Anything else is a remark."""

    error: FileError
    is_mistake: bool


def check_queries(lesson: Lesson, document: Document, desk: Desk) -> Iterator[QueryFinding]:
    for step in lesson.steps:
        for prompt in step.prompts:
            for index, question in enumerate(prompt.questions):
                place: Location = ("followup",) if prompt.is_followup else ("questions", index)
                if question.queries:
                    for where, cause, is_mistake in _faults(question, lesson.ledgers, desk):
                        yield QueryFinding(document.error(("steps", step.index, *place, *where), cause), is_mistake)


def _faults(question: Question, ledgers: Ledgers, desk: Desk) -> Iterator[tuple[Location, str, bool]]:
    places = {choice: ("choices", index, "query") for index, choice in enumerate(question.choices)}
    key = question.keys[0]
    try:
        expected = desk.run_known(question.solution, ledgers)
    except QueryProblem as problem:
        yield places[key], f"the right query does not run. {word_problem(problem)}", True
        return
    if not any(result.rows for result in expected):
        yield places[key], "finds no row in any ledger, so any empty result is right. Add `test_ledgers`", False
    for choice, text in question.queries.items():
        is_key = choice in question.keys
        try:
            agrees = desk.difference(None, text, question.solution, ledgers) is None
        except QueryProblem as problem:
            if is_key or problem.code != "missing_columns":
                yield places[choice], f"'{choice}' does not run as an answer. {word_problem(problem)}", is_key
            continue
        if is_key and not agrees:
            yield places[choice], f"'{choice}' is right, yet finds other rows than '{key}'", True
        elif agrees and not is_key:
            yield places[choice], f"'{choice}' is wrong, yet finds the right rows. Add `test_ledgers`", False
