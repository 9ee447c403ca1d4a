"""Who may run and write queries, and the judge of those that they write."""

from lab.kql.desk import Desk
from lab.kql.terms import QueryProblem
from lab.lessons.grading import BadAnswer, Judge
from lab.lessons.lesson import Lesson, LessonStep
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner
from lab.web.serving.lanes import may_wait_for_queries
from lab.web.serving.network import on_this_machine
from lab.web.views.step import QueryAccess


def may_write_queries() -> bool:
    learner = current_learner()
    return bool(learner and learner.workshop) or on_this_machine()


def ticket(lesson: Lesson, step: LessonStep) -> str:
    """Only a page that may show a step's result holds its ticket, so a query cannot look ahead."""
    return this_lab().sign("query", lesson.id, step.id)


def query_access(lesson: Lesson, step: LessonStep) -> QueryAccess | None:
    return QueryAccess(ticket(lesson, step), may_write_queries()) if step.uses_queries else None


def query_desk() -> Desk:
    if not may_wait_for_queries():
        raise RuntimeError("A route that runs queries must declare the query lane.")
    return this_lab().desk


def judge_for(lesson: Lesson, step: LessonStep) -> Judge | None:
    """None for a visitor, who picks among the lesson's queries instead."""

    def judge(text: str, solution: str) -> bool:
        try:
            return query_desk().difference(require_writer(), text, solution, lesson.ledgers_for(step)) is None
        except QueryProblem as problem:
            raise BadAnswer("query", problem) from None

    return judge if step.uses_queries and may_write_queries() else None


def require_writer() -> int | None:
    if not may_write_queries():
        raise QueryProblem("not_allowed")
    learner = current_learner()
    return learner.id if learner else None
