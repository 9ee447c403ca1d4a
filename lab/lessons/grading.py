"""Grading a filled-in prompt. A malformed answer is not a wrong one: it is sent back."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lab.i18n.numbers import read_number, write_number
from lab.kql.terms import QueryProblem
from lab.lessons.keys import EXPLANATION
from lab.lessons.lesson import Prompt, Question
from lab.sim.words import fold

CONFIDENCES = ("guessing", "fairly", "certain")
MAX_EXPLANATION = 300


# Whether a query gives the same results as a solution.
Judge = Callable[[str, str], bool]


class BadAnswer(Exception):
    """An answer that is sent back unmarked. `code` names a message in `lesson.problems`."""

    def __init__(self, code: str, slip: QueryProblem | None = None) -> None:
        super().__init__(code)
        self.code, self.slip = code, slip


class Answer(NamedTuple):
    step_id: str
    question_id: str
    answer: str
    key: str | None = None
    correct: bool | None = None
    concept: str | None = None
    misconception: str | None = None
    confidence: str | None = None

    @property
    def confidently_wrong(self) -> bool:
        return self.correct is False and self.confidence == "certain"


def field_name(question: Question) -> str:
    return f"q-{question.id}"


def grade(prompt: Prompt, form: Mapping[str, str], judge: Judge | None = None) -> list[Answer]:
    confidence = None if prompt.is_followup else fold(form.get("confidence", ""))
    answers = [grade_one(prompt, q, form.get(field_name(q), ""), confidence, judge) for q in prompt.questions]
    if confidence is not None and confidence not in CONFIDENCES:
        raise BadAnswer("no_confidence")
    if prompt.is_followup and (sentence := " ".join(form.get(EXPLANATION, "").replace("\0", "").split())):
        if len(sentence) > MAX_EXPLANATION:
            raise BadAnswer("explanation_too_long")
        answers.append(Answer(prompt.step_id, EXPLANATION, sentence))
    return answers


def grade_one(
    prompt: Prompt, question: Question, given: str, confidence: str | None, judge: Judge | None = None
) -> Answer:
    if not given.strip():
        raise BadAnswer("unanswered")
    if judge and question.queries:
        text = given.replace("\r\n", "\n").replace("\0", "").strip()
        # A query that is one of the choices, word for word, gets that choice's feedback.
        offered = next((name for name, query in question.queries.items() if query.split() == text.split()), None)
        choice = offered or text
        correct = offered in question.keys if offered else judge(text, question.solution)
    elif question.choices:
        correct = (choice := _choice(question, given)) in question.keys
    else:
        correct = _is_near(question, choice := _number(given))
    return Answer(
        step_id=prompt.step_id,
        question_id=question.id,
        answer=choice,
        key=" ".join(question.keys),
        correct=correct,
        concept=question.concept,
        misconception=question.misconceptions.get(choice),
        confidence=confidence,
    )


def says_otherwise(prompt: Prompt, form: Mapping[str, str], stored: Mapping[tuple[str, str], Answer]) -> bool:
    """Whether a form holds anything that the stored answers to its prompt do not."""
    for question in prompt.questions:
        given, answer = form.get(field_name(question), ""), stored.get((prompt.step_id, question.id))
        if given.strip() and not (answer and _means(question, given, answer.answer)):
            return True
    sentence, kept = form.get(EXPLANATION, "").split(), stored.get((prompt.step_id, EXPLANATION))
    return bool(sentence) and sentence != (kept.answer.split() if kept else [])


def _means(question: Question, given: str, stored: str) -> bool:
    if not question.choices:
        return read_number(given) == read_number(stored)
    return fold(given) == stored or given.split() == question.queries.get(stored, stored).split()


def _choice(question: Question, given: str) -> str:
    if (choice := fold(given)) not in question.choices:
        raise BadAnswer("unknown_choice")
    return str(choice)


def _number(given: str) -> str:
    if (number := read_number(given)) is None:
        raise BadAnswer("not_a_number")
    return write_number(number)


def _is_near(question: Question, number: str) -> bool:
    return abs(float(number) - float(question.keys[0])) <= question.within
