"""What the routes of one running lab share."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from flask import current_app

from lab.classroom.database import Database
from lab.lessons.lesson import Lesson
from lab.settings import Settings


@dataclass(frozen=True)
class Lab:
    settings: Settings
    secret: bytes
    db: Database
    lessons: Mapping[str, Lesson]

    def sign(self, *parts: str) -> str:
        return hmac.new(self.secret, "\0".join(parts).encode(), "sha256").hexdigest()

    @cached_property
    def cookie_prefix(self) -> str:
        """Cookies ignore ports, so two labs on one host need different names."""
        return f"lab-{self.sign('cookie name')[:8]}"


def this_lab() -> Lab:
    lab: Lab = current_app.extensions["lab"]
    return lab
