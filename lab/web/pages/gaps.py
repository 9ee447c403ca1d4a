"""Showing a shared view to one reader. A gap is the only way for anything personal to get in."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from flask import current_app, get_template_attribute
from markupsafe import Markup

from lab.classroom.work.progress import Progress
from lab.lessons.lesson import LessonStep, Question
from lab.web.identity.browser import current_learner
from lab.web.pages.following import follow_view, is_outside_class, lost_seat_warning, membership_view
from lab.web.pages.language import current_language
from lab.web.pages.query_difference import difference_of
from lab.web.pages.rendering import form_guards
from lab.web.pages.seat import whereabouts
from lab.web.pages.shared_renderer import Gap, SharedRenderer
from lab.web.views.shared import SharedView
from lab.web.views.step import AnswerView


class Reader(NamedTuple):
    """What the gaps of one page are filled from."""

    renderer: SharedRenderer
    language: str
    progress: Progress | None

    def fill(self, gap: Gap) -> str:
        return FILLERS[gap.name](self, *gap.arguments)

    def draw(self, view: SharedView) -> str:
        return self.renderer.cached(view).filled(self.fill)


def show_shared(view: SharedView, progress: Progress | None = None, *, cached: bool = True) -> Markup:
    """`progress` is for the gaps that show answers. A view that nobody else will ask for is not worth caching."""
    renderer = _renderer()
    rendering = renderer.cached(view) if cached else renderer.fresh(view)
    return Markup(rendering.filled(Reader(renderer, view.language, progress).fill))


def fill_at_once(name: str, *arguments: object) -> Markup:
    """What `gap` does on a personal page, so that one partial serves both kinds."""
    return Markup(Reader(_renderer(), current_language(), None).fill(Gap(name, arguments)))


def _renderer() -> SharedRenderer:
    renderer: SharedRenderer = current_app.extensions["shared_renderer"]
    return renderer


def _form_guards(_reader: Reader) -> str:
    return form_guards()


def _seat(_reader: Reader) -> str:
    learner = current_learner()
    return str(learner.id) if learner else ""


def _name(_reader: Reader) -> str:
    learner = current_learner()
    return _written_name(learner.name, learner.namesake) if learner else ""


@lru_cache(maxsize=2048)
def _written_name(name: str, namesake: int) -> str:
    return str(get_template_attribute("parts.html", "who")({"name": name, "namesake": namesake}))


def _whose(reader: Reader, me_url: str, offers_code: bool = False) -> str:
    return "" if is_outside_class() else reader.draw(membership_view(me_url, offers_code))


def _class_news(reader: Reader) -> str:
    if is_outside_class():
        return ""
    view = follow_view(whereabouts())
    return lost_seat_warning() + (reader.draw(view) if view else "")


def _answer(reader: Reader, part: str, step: LessonStep, question: Question, explained: bool = True) -> str:
    assert reader.progress, "A view with answers is shown with a progress."
    answer = reader.progress.answers.get((step.id, question.id))
    view = AnswerView(
        language=reader.language,
        part=part,
        lesson=reader.progress.lesson,
        step=step,
        question=question,
        # Confidence is not shown, so more learners share a rendering without it.
        answer=answer._replace(confidence=None) if answer else None,
        explained=explained,
    )
    return reader.draw(view)


def _difference(reader: Reader, step: LessonStep, question: Question) -> str:
    assert reader.progress, "A view with answers is shown with a progress."
    answer = reader.progress.answers.get((step.id, question.id))
    return difference_of(reader.progress.lesson, step, question, answer) if answer and not answer.correct else ""


FILLERS: Mapping[str, Callable[..., str]] = {
    "form_guards": _form_guards,
    "seat": _seat,
    "name": _name,
    "whose": _whose,
    "class_news": _class_news,
    "answer": _answer,
    "difference": _difference,
}
