"""What a summary asks the learner to look at again."""

from collections import defaultdict
from dataclasses import dataclass

from lab.classroom.work.progress import Progress
from lab.lessons.formats import LessonText
from lab.lessons.grading import Answer
from lab.lessons.keys import EXPLANATION
from lab.lessons.lesson import LessonStep

MOST_REVISITS = 3


@dataclass(frozen=True)
class Revisit:
    """`is_belief` tells a named misconception from a question that was simply missed."""

    heading: str
    is_belief: bool
    correction: str
    step: LessonStep
    concept: str
    was_certain: bool


def revisits(progress: Progress, text: LessonText) -> list[Revisit]:
    """Those held with certainty come first, and then those that came up most."""
    alike: defaultdict[str | tuple[str, str], list[Answer]] = defaultdict(list)
    for answer in progress.graded:
        if not answer.correct and _is_still_asked(answer, text):
            alike[_belief_behind(answer, progress) or (answer.step_id, answer.question_id)].append(answer)
    ranked = sorted(alike.values(), key=lambda same: (-any(each.confidently_wrong for each in same), -len(same)))
    return [
        _revisit(max(same, key=lambda each: each.confidently_wrong), progress, text) for same in ranked[:MOST_REVISITS]
    ]


def own_sentences(progress: Progress) -> list[tuple[LessonStep, str]]:
    given = ((step, progress.answers.get((step.id, EXPLANATION))) for step in progress.lesson.steps)
    return [(step, answer.answer) for step, answer in given if answer]


def _belief_behind(answer: Answer, progress: Progress) -> str:
    """A generated question's wrong choices are only other verdicts, so they name no belief."""
    return (answer.misconception or "") if progress.lesson.seed is None else ""


def _is_still_asked(answer: Answer, text: LessonText) -> bool:
    """An author may have removed its step or its question since."""
    return answer.step_id in text.steps and answer.question_id in text.steps[answer.step_id].questions


def _revisit(answer: Answer, progress: Progress, text: LessonText) -> Revisit:
    words = text.steps[answer.step_id]
    question, belief = words.questions[answer.question_id], text.misconceptions.get(_belief_behind(answer, progress))
    if progress.lesson.seed is None:
        heading, correction = question.ask, question.feedback(answer.answer) or words.outcome
    else:
        heading, correction = text.concepts[answer.concept or ""], words.outcome
    return Revisit(
        heading=belief.name if belief else heading,
        is_belief=belief is not None,
        correction=(belief.correction if belief else "") or correction,
        step=progress.lesson.step_by_id[answer.step_id],
        concept=answer.concept or "",
        was_certain=answer.confidently_wrong,
    )
