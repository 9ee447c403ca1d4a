"""One step's page, as both paces show it."""

from dataclasses import dataclass

from flask import request
from markupsafe import Markup

from lab.classroom import attempts
from lab.classroom.progress import Progress
from lab.lessons.lesson import LessonStep, Prompt
from lab.web.context import this_lab
from lab.web.identity import require_learner
from lab.web.language import current_language
from lab.web.pages import render, swap_target
from lab.web.stage import lesson_stage


@dataclass(frozen=True)
class StepPage:
    progress: Progress
    step: LessonStep
    url: str
    steps_revealed: int
    prompt: Prompt | None
    evidence_shown: bool
    next_url: str | None = None

    def render(self, template: str, problem: str | None = None, **values: object) -> Markup:
        lesson = self.progress.lesson
        stage = lesson_stage(lesson, self.step, self.steps_revealed, self.url)
        if swap_target() == "stage":
            return stage
        text = lesson.text(current_language())
        return render(
            template,
            **vars(self),
            lesson=lesson,
            text=text,
            words=text.steps[self.step.id],
            stage=stage,
            form=request.form,
            problem=problem,
            **values,
        )


def take_hint(progress: Progress, step: LessonStep) -> Progress:
    stage = progress.hints.get(step.id, 0) + 1
    available = len(progress.lesson.text(current_language()).steps[step.id].hints)
    # The button names its stage, so that a double click takes one hint.
    if request.form["hint"] != str(stage) or stage > available:
        return progress
    return attempts.take_hint(this_lab().db, require_learner(), progress, step.id)
