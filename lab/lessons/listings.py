"""The code that a lesson shows: files in its folder, and patches to them."""

from dataclasses import dataclass
from pathlib import Path

from lab.documents.reading import MAX_BYTES, Document
from lab.documents.validation import unknown
from lab.lessons.formats import CodeSpec, LessonSpec

MOST_LINES = 80


@dataclass(frozen=True, eq=False)
class Listing:
    """A patch has the listing that it changes as its `base`, and is shown as a diff. `origin` is the file's entry."""

    origin: CodeSpec
    source: str
    lines: range
    base: "Listing | None" = None

    @property
    def file(self) -> str:
        return self.origin.file or ""


def listings_of(spec: LessonSpec, document: Document) -> dict[str, Listing]:
    listings: dict[str, Listing] = {}
    for name, code in spec.code.items():
        listings[name] = _of_file(name, code, document) if code.file else _of_patch(name, code, listings, document)
    return listings


def _of_file(name: str, code: CodeSpec, document: Document) -> Listing:
    try:
        with (Path(document.name).parent / (code.file or "")).open(encoding="utf-8-sig") as file:
            source = file.read(MAX_BYTES)
    except (OSError, UnicodeError):
        raise document.error(("code", name, "file"), f"'{code.file}' is not a UTF-8 file in this folder") from None
    total = len(source.removesuffix("\n").split("\n"))
    first, last = map(int, code.lines.split("-")) if code.lines else (1, total)
    if not 1 <= first <= last <= total or last - first >= MOST_LINES:
        raise document.error(("code", name, "lines"), f"must be up to {MOST_LINES} of the file's {total}, as in 3-20")
    return Listing(code, source, range(first, last + 1))


def _of_patch(name: str, code: CodeSpec, earlier: dict[str, Listing], document: Document) -> Listing:
    if code.patch not in earlier:
        raise document.error(("code", name, "patch"), unknown("earlier entry", code.patch, earlier))
    base = earlier[code.patch]
    source = base.source
    for index, change in enumerate(code.changes):
        if (count := source.count(change.old)) != 1:
            raise document.error(("code", name, "changes", index, "old"), f"must occur once, and occurs {count} times")
        source = source.replace(change.old, change.new)
    if source == base.source:
        raise document.error(("code", name, "changes"), "must change something")
    return Listing(base.origin.model_copy(update={"store": code.store or base.origin.store}), source, base.lines, base)
