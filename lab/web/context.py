"""What the routes of one running lab share."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from flask import current_app

from lab.classroom.floor import Floor
from lab.classroom.people.workshops import Workshop
from lab.classroom.results.markbook import Markbook
from lab.classroom.storage.database import Database
from lab.kql.desk import Desk
from lab.lessons.lesson import Lesson
from lab.settings import Settings
from lab.web.serving.guessing import Guesses, Joins
from lab.web.serving.network import Network


@dataclass(frozen=True)
class Lab:
    settings: Settings
    secret: bytes
    db: Database
    lessons: Mapping[str, Lesson]
    network: Network
    guesses: Guesses = field(default_factory=Guesses)
    joins: Joins = field(default_factory=Joins)
    desk: Desk = field(default_factory=Desk)

    def sign(self, *parts: str) -> str:
        return hmac.new(self.secret, "\0".join(parts).encode(), "sha256").hexdigest()

    @cached_property
    def cookie_prefix(self) -> str:
        """Cookies ignore ports, so two labs on one host need different names."""
        return f"lab-{self.sign('cookie name')[:8]}"

    @cached_property
    def markbook(self) -> Markbook:
        return Markbook(self.db, self.lessons)

    def floor(self, workshop: Workshop) -> Floor:
        return Floor(self.lessons, workshop.agenda, workshop.item, workshop.slide, workshop.votes)


def this_lab() -> Lab:
    lab: Lab = current_app.extensions["lab"]
    return lab
