"""Where a class is in its agenda, and where the instructor can take it. Like `Pacing`, it is a pure state machine.

What `slide` means depends on the item: a led lesson's prompt, the step of a self-paced one that is on the wall, or a
debrief's page. A move is a word, or a word and its object, such as `go duru`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from lab.classroom.agenda.items import Agenda, Item
from lab.classroom.pacing import Ballot, Pacing, Slide, deck_of
from lab.lessons.lesson import Lesson, LessonStep

REVEALED = " revealed"
# The slide of a class that the instructor has ended.
ENDED = "ended"


class WallStep(NamedTuple):
    lesson: Lesson
    step: LessonStep
    is_revealed: bool


@dataclass(frozen=True)
class Floor:
    lessons: Mapping[str, Lesson]
    agenda: Agenda
    item_id: str | None
    slide: str | None
    votes: Mapping[str, Any]

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """Without lessons that the lab no longer offers."""
        return tuple(item for item in self.agenda.items if not item.is_missing_from(self.lessons))

    @cached_property
    def item(self) -> Item | None:
        """None before the class begins and after it ends."""
        return next((item for item in self.items if item.id == self.item_id), None)

    @property
    def has_ended(self) -> bool:
        return self.item is None and self.slide == ENDED

    @property
    def next_item(self) -> Item | None:
        """Homework is not done in class, so it is passed over."""
        if self.has_ended:
            return None
        if self.item is None:
            return next((item for item in self.items if self._is_yet_to_come(item) and not item.is_homework), None)
        return next((item for item in self.items[self.items.index(self.item) + 1 :] if not item.is_homework), None)

    @property
    def previous_item(self) -> Item | None:
        earlier = self.items[: self.items.index(self.item)] if self.item else ()
        return next((item for item in reversed(earlier) if not item.is_homework), None)

    def pacing_of(self, item: Item) -> Pacing | None:
        lesson = item.lesson(self.lessons) if item.is_led else None
        return Pacing(deck_of(lesson), self.slide if item.id == self.item_id else None, self.votes) if lesson else None

    @cached_property
    def pacing(self) -> Pacing | None:
        return self.pacing_of(self.item) if self.item else None

    def slide_voted_on(self, ballot: Ballot) -> Slide | None:
        """None if the vote does not count. The class may have moved on since one that came in time."""
        item = self.agenda.item(ballot.slide.partition("/")[0])
        pacing = self.pacing if item is self.item else self.pacing_of(item) if item else None
        if pacing is None:
            return None
        is_on = pacing.key == ballot.slide and ballot.finds_it_open(self.votes)
        return pacing.deck.get(ballot.slide) if is_on or ballot.beat_the_close(self.votes) else None

    @property
    def wall_step(self) -> WallStep | None:
        lesson = self.item.lesson(self.lessons) if self.item and not self.item.is_led else None
        step = lesson.step_by_id.get((self.slide or "").removesuffix(REVEALED)) if lesson else None
        return WallStep(lesson, step, self.slide != step.id) if lesson and step else None

    @property
    def debrief_page(self) -> int:
        return int(self.slide) if self.slide and self.slide.isdecimal() else 0

    @property
    def position(self) -> str:
        """Changes exactly when phones should follow. Empty where there is nothing to follow."""
        if self.pacing:
            return f"{self.item_id} {self.slide} {self.pacing.vote.phase} {self.pacing.vote.round}"
        return self.item.id if self.item else ""

    @property
    def on_show(self) -> str:
        """All that a control depends on. A move is made only from a screen that shows this."""
        following = self.next_item.id if self.next_item else ""
        return f"{self.position} | {self.slide} | {following}"

    def moves(self, debrief_pages: int = 0) -> list[str]:
        """The buttons. The first is what a clicker's forward button does."""
        if self.item is None:
            return ["start"] if self.next_item else []
        onward = "onward" if self.next_item else "finish"
        if self.pacing:
            return self.pacing.moves if self.pacing.can_go_forward else [onward, *self.pacing.moves]
        if wall := self.wall_step:
            return ["hide"] if wall.is_revealed else ["reveal", "hide"]
        if self.item.kind == "debrief" and debrief_pages > 1:
            forward = "next" if self.debrief_page + 1 < debrief_pages else onward
            return [forward, "back"] if self.debrief_page or self.previous_item else [forward]
        return [onward, "back"] if self.previous_item else [onward]

    def after(self, move: str, debrief_pages: int = 0) -> "Floor":
        """A move that is not possible here changes nothing."""
        verb, _, target = move.partition(" ")
        if verb == "go":
            wanted = next((item for item in self.items if item.id == target), None)
            return self._at(wanted) if wanted and wanted is not self.item else self
        if verb == "jump":
            return self._at_step(target)
        if move not in self.moves(debrief_pages):
            return self
        if move in ("onward", "finish") or self.item is None:
            return self._at(self.next_item)
        if self.pacing:
            return self._with(self.pacing.after(move))
        if self.wall_step:
            return replace(self, slide=self.wall_step.step.id + REVEALED if move == "reveal" else None)
        page = min(self.debrief_page, max(debrief_pages - 1, 0)) + (1 if move == "next" else -1)
        return self._at(self.previous_item) if page < 0 else replace(self, slide=str(page))

    def _is_yet_to_come(self, item: Item) -> bool:
        """A lesson may have been given as self-paced and then made led, so there the votes tell."""
        pacing = self.pacing_of(item)
        return not item.was_given or (pacing is not None and self.votes.keys().isdisjoint(pacing.deck))

    def _at(self, item: Item | None) -> "Floor":
        left = self._with(self.pacing.after("close")) if self.pacing else self
        if item is None:
            return replace(left, item_id=None, slide=ENDED)
        # A check measures one moment of the class. Other work can be caught up on.
        stays_open = item.is_open or (item.is_done_alone and item.kind != "check")
        agenda = self.agenda.with_item(replace(item, was_given=True, is_open=stays_open))
        arrived = replace(left, agenda=agenda, item_id=item.id, slide=None)
        return arrived._with(arrived.pacing.resumed()) if arrived.pacing else arrived

    def _at_step(self, step_id: str) -> "Floor":
        lesson = self.item.lesson(self.lessons) if self.item else None
        step = lesson.step_by_id.get(step_id) if lesson else None
        if step is None:
            return self
        return self._with(self.pacing.at_step(step)) if self.pacing else replace(self, slide=step.id)

    def _with(self, pacing: Pacing) -> "Floor":
        return replace(self, slide=pacing.key, votes=pacing.votes)
