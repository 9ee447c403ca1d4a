"""One step's page, as both paces show it."""

from dataclasses import dataclass

from flask import request
from markupsafe import Markup

from lab.classroom import attempts
from lab.classroom.progress import Progress
from lab.lessons.grading import Malformed
from lab.lessons.lesson import LessonStep, Prompt
from lab.web.context import this_lab
from lab.web.downloads import send_if_asked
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

    def stage(self) -> Markup:
        revealed = self.steps_revealed
        if self.step.exhibit and self.step.exhibit.kind == "ledger":
            send_if_asked(self.step.after.ledger, "exhibit")
            # The verdict is to rest on the log alone, so what really happened waits until it is given.
            revealed = revealed if self.evidence_shown else min(revealed, self.step.index)
        return lesson_stage(self.progress.lesson, self.step, revealed, self.url)

    def render(self, template: str, problem: Malformed | None = None, **values: object) -> Markup:
        lesson, stage = self.progress.lesson, self.stage()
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
