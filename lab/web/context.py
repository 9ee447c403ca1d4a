"""What the routes of one running lab share."""

import hmac
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from flask import current_app

from lab.classroom.floor import Floor
from lab.classroom.people import workshops
from lab.classroom.people.workshops import Workshop
from lab.classroom.results.markbook import Markbook
from lab.classroom.storage.database import Database
from lab.kql.desk import Desk
from lab.lessons.lesson import Lesson
from lab.settings import Settings
from lab.web.serving.guessing import Guesses, Joins
from lab.web.serving.network import Network

VERSION_SECONDS = 0.5


class Versions:
    """Each workshop's version, at most half a second old. Only polls read it; a vote asks the database."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[int, tuple[float, int]] = {}

    def remembered(self, workshop_id: int) -> int | None:
        read_at, version = self._known.get(workshop_id, (0, None))
        return version if time.monotonic() < read_at + VERSION_SECONDS else None

    def get(self, workshop_id: int) -> int | None:
        if (version := self.remembered(workshop_id)) is not None:
            return version
        if (version := workshops.version_of(self._db, workshop_id)) is not None:
            self._known[workshop_id] = time.monotonic(), version
        return version

    def has_no_news(self, workshop_id: int, version_seen: int) -> bool:
        """Most polls find nothing new, and those need no look at who is asking."""
        latest = self.get(workshop_id)
        return latest is not None and latest <= version_seen

    def forget(self, workshop_id: int) -> None:
        self._known.pop(workshop_id, None)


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
    def versions(self) -> Versions:
        return Versions(self.db)

    @cached_property
    def markbook(self) -> Markbook:
        return Markbook(self.db, self.lessons)

    def floor(self, workshop: Workshop) -> Floor:
        return Floor(self.lessons, workshop.agenda, workshop.item, workshop.slide, workshop.votes)


def this_lab() -> Lab:
    lab: Lab = current_app.extensions["lab"]
    return lab
