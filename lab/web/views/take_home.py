"""The reference applications, and where each answers a check."""

import re
from dataclasses import dataclass
from functools import cache

from lab import bundle
from lab.apps.checks import all_checks
from lab.web.views.listing import CodeLine, coloured

FRAMEWORKS = {"flask": "Flask", "django": "Django"}
CODE_FILE = "reference.py"


@dataclass(frozen=True)
class Reference:
    id: str
    name: str
    source: str

    @property
    def lines(self) -> tuple[CodeLine, ...]:
        return coloured(self.source, CODE_FILE)

    def anchor_of(self, check_id: str) -> str:
        """The line whose comment starts with that check's id."""
        marked = re.search(rf"# {check_id}:", self.source)
        assert marked, f"{self.id} does not say where it answers {check_id}"
        return f"line-{self.source[: marked.start()].count(chr(10)) + 1}"


@cache
def references() -> dict[str, Reference]:
    return {
        each: Reference(each, name, (bundle.APPS / each / CODE_FILE).read_text(encoding="utf-8"))
        for each, name in FRAMEWORKS.items()
    }


def checks_taught_in(lesson_id: str) -> list[str]:
    """A lesson on real code ends with them all."""
    return [check.id for check in all_checks().values() if lesson_id in (check.lesson, "real-code")]
