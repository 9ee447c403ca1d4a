"""Loading lessons from their folders."""

import hashlib
import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import cast

from lab import bundle
from lab.documents.reading import Document, FileError, read_document
from lab.documents.validation import validate
from lab.i18n.languages import languages
from lab.kql.ledger_files import read_ledger
from lab.kql.terms import MAX_RESULT_ROWS
from lab.lessons.formats import LessonSpec
from lab.lessons.lesson import Lesson
from lab.lessons.playthrough import Playthrough
from lab.lessons.terms import with_terms
from lab.lessons.wording import worded
from lab.sim.atlas.ledger import Row

LESSON_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")
# Answers to these are stored as if they were lessons.
RESERVED_IDS = ("atlas", "challenges", "practice", "check-before", "check-after")


def load_lesson(folder: Path) -> Lesson:
    lesson_id = folder.resolve().name.lower()
    if not LESSON_ID.fullmatch(lesson_id):
        raise FileError(str(folder), None, "a lesson's folder is its id: name it with a-z, digits and dashes")
    files = {language: folder / f"{language}.yaml" for language in languages()}
    texts = {language: read_document(file) for language, file in files.items() if file.exists()}
    if not texts:
        raise FileError(str(folder), None, f"has no words: add {' or '.join(file.name for file in files.values())}")
    return build_lesson(lesson_id, read_document(folder / "lesson.yaml"), texts)


def build_lesson(lesson_id: str, document: Document, texts: Mapping[str, Document]) -> Lesson:
    spec = validate(document, LessonSpec)
    played = Playthrough(spec, document)
    # The words are left out, so that translating a lesson does not make it another one.
    mechanics = json.dumps(document.data)
    linked = {
        language: with_terms(lesson_id, worded(text, spec, played.scopes, language), language, text)
        for language, text in texts.items()
    }
    return Lesson(
        id=lesson_id,
        content_hash=hashlib.sha256(mechanics.encode()).hexdigest()[:16],
        order=spec.order,
        group=spec.group,
        minutes=spec.minutes,
        sources=spec.sources,
        board=spec.policy if spec.board else None,
        steps=tuple(played.steps.values()),
        texts={language: each.text for language, each in linked.items()},
        remarks=(*played.remarks, *(remark for each in linked.values() for remark in each.remarks)),
        test_ledgers=tuple(_test_ledger(Path(document.name).parent / name) for name in spec.test_ledgers),
    )


def _test_ledger(file: Path) -> tuple[Row, ...]:
    rows = read_ledger(file)
    if len(rows) > MAX_RESULT_ROWS:
        raise FileError(str(file), None, f"has more rows than the limit of {MAX_RESULT_ROWS} for a test ledger")
    return cast("tuple[Row, ...]", tuple(rows))


def lesson_folders(folder: Path) -> list[Path]:
    """The folder itself if it is a lesson, else the lessons in it."""
    if (folder / "lesson.yaml").exists():
        return [folder]
    if found := sorted(file.parent for file in folder.glob("*/lesson.yaml")):
        return found
    raise FileError(str(folder), None, "holds no lesson.yaml, and no folder with one")


class Shelf(Mapping[str, Lesson]):
    """Lessons by id, in the course's order. Each is loaded when it is first needed, so a start waits for none."""

    def __init__(self, sources: Mapping[str, Callable[[], Lesson]]) -> None:
        self._sources, self._loading = sources, threading.Lock()
        self._loaded: dict[str, Lesson] = {}

    def __getitem__(self, lesson_id: str) -> Lesson:
        if lesson_id not in self._loaded:
            load = self._sources[lesson_id]
            with self._loading:
                self._loaded[lesson_id] = self._loaded.get(lesson_id) or load()
        return self._loaded[lesson_id]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._sources, key=lambda lesson_id: self[lesson_id].order))

    def __contains__(self, lesson_id: object) -> bool:
        return lesson_id in self._sources

    def __len__(self) -> int:
        return len(self._sources)

    def with_own(self, own: Sequence[Lesson]) -> "Shelf":
        by_id = {lesson.id: lesson for lesson in own}
        built_in = {each: partial(self.__getitem__, each) for each in self._sources}
        return Shelf({**built_in, **{each: partial(by_id.__getitem__, each) for each in by_id}})


@cache
def built_in_lessons() -> Shelf:
    return Shelf({folder.name: partial(load_lesson, folder) for folder in lesson_folders(bundle.LESSONS)})


def taken_ids() -> set[str]:
    return {*RESERVED_IDS, *(folder.name for folder in lesson_folders(bundle.LESSONS))}


def load_own_lesson(folder: Path) -> Lesson:
    lesson = load_lesson(folder)
    if lesson.id in taken_ids() and folder.resolve().parent != bundle.LESSONS:
        raise FileError(str(folder), None, f"the id '{lesson.id}' is taken by the lab. Rename the folder")
    return lesson


def all_lessons(own_folder: Path | None) -> Mapping[str, Lesson]:
    """An instructor's own are loaded at once, so that a mistake in one stops the start and not the class."""
    own = [load_own_lesson(folder) for folder in lesson_folders(own_folder)] if own_folder else []
    return built_in_lessons().with_own(own)


@cache
def atlas_guide() -> Lesson:
    return load_lesson(bundle.ATLAS_GUIDE)
