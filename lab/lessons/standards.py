"""The requirements of ASVS that the lab lists, and the numbers by which a lesson names them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from lab import bundle
from lab.documents.reading import Document, Location, read_document
from lab.documents.validation import unknown, validate
from lab.lessons.formats import LessonSpec
from lab.sim.words import Format

# Every requirement under these is listed, so any other number there is a slip.
LISTED_WHOLE = ("7.", "3.3.")


class Requirement(Format):
    number: str
    level: int
    has_gap: bool = False
    in_workbench: bool = False


class StandardsFile(Format):
    sections: dict[str, tuple[Requirement, ...]]


@cache
def sections() -> Mapping[str, tuple[Requirement, ...]]:
    return validate(read_document(bundle.STANDARDS), StandardsFile).sections


@cache
def requirements() -> Mapping[str, Requirement]:
    return {each.number: each for section in sections().values() for each in section}


def bare_number(written: str) -> str:
    """`V7.2.4`, and ASVS's own `v5.0.0-7.2.4`, are `7.2.4`."""
    return written.strip().lower().removeprefix("v").removeprefix("5.0.0-")


def bare_numbers(written: Iterable[str]) -> frozenset[str]:
    return frozenset(bare_number(each) for each in written)


def remarks_on_numbers(spec: LessonSpec, document: Document) -> Iterator[str]:
    cited: dict[Location, tuple[str, ...]] = {("sources", "asvs"): spec.sources.asvs}
    cited |= {("steps", index, "asvs"): step.asvs for index, step in enumerate(spec.steps)}
    for place, written in cited.items():
        for number in sorted(bare_numbers(written)):
            if number.startswith(LISTED_WHOLE) and number not in requirements():
                yield str(document.error(place, unknown("ASVS 5.0.0 requirement", number, requirements())))
