"""Running KQL for a learner, and showing where a wrong query goes wrong."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from lab.kql.terms import REFERENCE, QueryProblem, QueryResult
from lab.lessons.grading import field_name
from lab.lessons.lesson import Lesson, LessonStep, Question
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner
from lab.web.pages.errors import refuse
from lab.web.pages.language import answer_in, current_language
from lab.web.pages.query_access import may_write_queries, query_desk, require_writer, ticket
from lab.web.pages.query_difference import difference_ticket, draw_difference
from lab.web.pages.rendering import is_swap, render
from lab.web.serving.lanes import takes_lane

blueprint = Blueprint("queries", __name__, url_prefix="/query/<lesson_id>/<step_id>")


@blueprint.post("")
@takes_lane("query", stores_nothing=True)
def run(lesson_id: str, step_id: str) -> ResponseReturnValue:
    """The console beside a ledger."""
    # The projector speaks the workshop's language, which may not be the instructor's.
    answer_in(request.form.get("language"))
    lesson, step = _reached(lesson_id, step_id)
    return _findings("exhibits/findings.html", lesson, step, _typed("kql", REFERENCE))


@blueprint.post("/<question_id>")
@takes_lane("query", stores_nothing=True)
def try_out(lesson_id: str, step_id: str, question_id: str) -> ResponseReturnValue:
    lesson, step = _reached(lesson_id, step_id)
    question = _exercise(step, question_id)
    given = _typed(field_name(question))
    text = given if may_write_queries() else question.queries.get(given, given)
    return _findings("exhibits/tried.html", lesson, step, text)


@blueprint.post("/<question_id>/difference")
@takes_lane("query", stores_nothing=True)
def difference(lesson_id: str, step_id: str, question_id: str) -> ResponseReturnValue:
    lesson, step = _step(lesson_id, step_id)
    question, text, learner = _exercise(step, question_id), _typed("answered"), current_learner()
    signed = difference_ticket(lesson, step, question, text)
    if request.form.get("answered_ticket") != signed:
        refuse(409, "step_not_reached")
    who = learner.id if learner else None
    found = problem = None
    try:
        found = query_desk().difference(who, text, question.solution, lesson.ledgers_for(step))
    except QueryProblem as error:
        problem = error
    drawn = Markup(draw_difference(lesson, step, found)) if found else None
    return _page(
        "exhibits/compared.html", lesson, step, question=question, kql=text, ticket=signed, drawn=drawn, slip=problem
    )


def _step(lesson_id: str, step_id: str) -> tuple[Lesson, LessonStep]:
    lesson = this_lab().lessons.get(lesson_id) or refuse(404, "no_such_lesson")
    return lesson, lesson.step_by_id.get(step_id) or refuse(409, "step_not_reached")


def _reached(lesson_id: str, step_id: str) -> tuple[Lesson, LessonStep]:
    lesson, step = _step(lesson_id, step_id)
    if request.form.get("ticket") != ticket(lesson, step):
        refuse(409, "step_not_reached")
    return lesson, step


def _exercise(step: LessonStep, question_id: str) -> Question:
    return next((each for each in step.exercises if each.id == question_id), None) or refuse(404, "not_found")


def _typed(field: str, default: str = "") -> str:
    return request.form.get(field, default).replace("\r\n", "\n").strip()


def _findings(template: str, lesson: Lesson, step: LessonStep, text: str) -> ResponseReturnValue:
    try:
        return _page(template, lesson, step, kql=text, result=_result(step, text), slip=None)
    except QueryProblem as problem:
        return _page(template, lesson, step, kql=text, result=None, slip=problem), 422


def _result(step: LessonStep, text: str) -> QueryResult:
    if not text:
        raise QueryProblem("empty" if may_write_queries() else "none_chosen")
    if text == REFERENCE or any(text in question.queries.values() for question in step.exercises):
        return query_desk().run_known(text, [step.after.ledger])[0]
    return query_desk().run(require_writer(), text, [step.after.ledger])[0]


def _page(part: str, lesson: Lesson, step: LessonStep, **values: object) -> Markup:
    words = lesson.text(current_language()).steps[step.id]
    template = part if is_swap() else "exhibits/findings_page.html"
    return render(template, part=part, lesson=lesson, step=step, words=words, **values)
