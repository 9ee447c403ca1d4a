"""Showing a learner a ledger and a row on which their query is wrong."""

from flask import get_template_attribute

from lab.kql.comparing import Difference
from lab.lessons.grading import Answer
from lab.lessons.lesson import Lesson, LessonStep, Question
from lab.web.context import this_lab

TEMPLATE = "exhibits/difference.html"


def difference_ticket(lesson: Lesson, step: LessonStep, question: Question, text: str) -> str:
    """Only a revealed answer gets one, so nobody can have a query marked before they lock it in."""
    return this_lab().sign("difference", lesson.id, step.id, question.id, text)


def difference_of(lesson: Lesson, step: LessonStep, question: Question, answer: Answer) -> str:
    """This page may not run a query. Where grading has left no result, a form asks for one."""
    text = question.queries.get(answer.answer, answer.answer).replace("\r\n", "\n")
    if known := this_lab().desk.remembered(text, question.solution, lesson.ledgers_for(step)):
        return draw_difference(lesson, step, known)
    ticket = difference_ticket(lesson, step, question, text)
    return str(get_template_attribute(TEMPLATE, "ask")(lesson, step, question, text, ticket))


def draw_difference(lesson: Lesson, step: LessonStep, difference: Difference) -> str:
    rows = lesson.ledgers_for(step)[difference.ledger]
    source = next((each for each in (step, *lesson.steps) if each.after.ledger == rows), None)
    # The ledger's rows that a differing row is about.
    results = [each for each in (difference.missing, difference.extra) if each]
    lit = [row["seq"] for row in rows if any(each.is_about(row) for each in results)]
    return str(get_template_attribute(TEMPLATE, "show")(difference, rows, lit, source, source is step))
