"""Endless practice."""

from random import SystemRandom

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.classroom.sight import unrevealed_lessons
from lab.classroom.work import attempts, exercises
from lab.exercises.practice import CONCEPTS, LESSON_ID, NEW_SEEDS, generated_lesson, has_question, next_concept
from lab.lessons.grading import BadAnswer, grade
from lab.web.addresses import url_for
from lab.web.context import this_lab
from lab.web.identity.browser import current_learner, require_learner
from lab.web.pages.errors import refuse
from lab.web.pages.language import current_language
from lab.web.pages.rendering import is_swap, see_other
from lab.web.pages.seat import this_floor
from lab.web.pages.step_page import overruled, require_same_learner, step_page
from lab.web.views.shared import PageLink
from lab.web.views.step import Practice, ShownStep

blueprint = Blueprint("practice", __name__, url_prefix="/practice")


@blueprint.get("", strict_slashes=False)
def pick() -> ResponseReturnValue:
    """`on` names the concepts to draw from. Without it, recent misses come up more."""
    current_language()  # remembers a ?lang= that the redirect would drop
    learner, rng = current_learner(), SystemRandom()
    if wanted := [concept for concept in request.args.get("on", "").split(",") if concept in CONCEPTS]:
        concept = rng.choice(wanted)
    else:
        missed = exercises.recent_misses(this_lab().db, learner, unrevealed_lessons(this_floor())) if learner else []
        concept = next_concept(missed, rng)
    return see_other(url_for("practice.question", concept=concept, seed=rng.choice(NEW_SEEDS)))


@blueprint.route("/<concept>/<int:seed>", methods=["GET", "POST"])
def question(concept: str, seed: int) -> ResponseReturnValue:
    if not has_question(concept, seed):
        refuse(404, "not_found")
    require_same_learner()
    db, learner, lesson = this_lab().db, current_learner(), generated_lesson(LESSON_ID, (concept,), seed)
    step, url, problem = lesson.steps[0], url_for("practice.question", concept=concept, seed=seed), None
    progress = attempts.load_step(db, learner, lesson, step.id)[0]
    if request.method == "POST" and progress.open_prompt:
        try:
            given = grade(progress.open_prompt, request.form)
        except BadAnswer as error:
            problem = error
        else:
            progress = attempts.lock_in(db, learner := require_learner(), progress, given)
            if not is_swap():
                return see_other(url + "#outcome")
    notice = problem or overruled(progress, step)
    right, answered = exercises.score(db, learner, LESSON_ID) if learner else (0, 0)
    mode = Practice(PageLink(url_for("practice.pick"), "practice.another"), right, answered)
    return step_page(ShownStep.at_own_pace(progress, step, url), mode, progress, notice), 422 if problem else 200
