"""Reading a YAML or JSON file so that every mistake can be reported with its line."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from lab.documents.causes import Cause
from lab.errors import Refusal
from lab.sim.words import fold

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000
CHARACTERS_PER_VALUE = 10
NULLS = ("", "~", "null")
MERGE_KEY = "<<"
# Other escapes match too, so that the second half of `\\\\` never starts one.
JSON_ESCAPE = re.compile(r"(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\.", re.IGNORECASE)

SLIPS = {
    b"\t": "tab",
    "\N{NO-BREAK SPACE}".encode(): "no_break_space",
    b"```": "fence",
    b"`": "backtick",
    b"\\ud": "escape",
}

Location = tuple[str | int, ...]


class FileError(Refusal):
    """A mistake in a file that someone wrote."""

    def __init__(self, file: str, line: int | None, cause: str, location: Location = ()) -> None:
        said = f"{_describe(location)}: {cause}" if location else cause
        super().__init__(f"{file}:{line}: {said}" if line else f"{file}: {said}")
        self.file, self.line, self.cause, self.location = file, line, cause, location


@dataclass
class Document:
    """Scalars stay text until a format gives them a type, so `no` is a word and `070` is seventy."""

    name: str
    data: Any = None
    lines: dict[Location, int] = field(default_factory=dict)

    def error(self, location: Location, cause: str) -> FileError:
        known = (location[:length] for length in range(len(location), -1, -1))
        line = next((self.lines[place] for place in known if place in self.lines), None)
        return FileError(self.name, line, cause, location)


def _describe(location: Location) -> str:
    """("steps", 2, "expect", "jar") reads as "step 3, expect.jar"."""
    text = "".join(f" {part + 1}, " if isinstance(part, int) else f".{part}" for part in location)
    return text.replace("s ", " ").replace(", .", ", ").strip("., ")


def read_document(path: Path, as_written: Collection[str] = ()) -> Document:
    """Under the keys in `as_written`, names keep their letter case and `null` is a word."""
    try:
        with path.open("rb") as file:
            return parse_document(file.read(MAX_BYTES + 1), str(path), as_written)
    except OSError as error:
        raise FileError(str(path), None, f"cannot be read: {error.strerror}") from error


def parse_document(content: bytes, name: str, as_written: Collection[str] = ()) -> Document:
    if len(content) > MAX_BYTES:
        raise FileError(name, None, Cause("too_large", limit=f"{MAX_BYTES:,}"))
    try:
        return _Builder(_with_whole_characters(content), name, as_written).build()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        slip = _likely_slip(b"".join(content.splitlines()[max(line - 2, 0) : line]) if line else b"")
        raise FileError(name, line, Cause(slip, problem=error.problem)) from error
    except yaml.YAMLError as error:
        raise FileError(name, None, Cause("not_utf8")) from error


def _with_whole_characters(content: bytes) -> bytes:
    """JSON escapes an emoji in two halves, which YAML refuses."""
    try:
        text = content.decode(json.detect_encoding(content))
        json.loads(text)
        return JSON_ESCAPE.sub(lambda match: json.loads(f'"{match[1]}"') if match[1] else match[0], text).encode()
    except (ValueError, RecursionError):
        return content


def _likely_slip(line: bytes) -> str:
    return next((slip for sign, slip in SLIPS.items() if sign in line), "not_yaml")


class _Builder:
    """Builds from parser events, so that depth and alias expansion are bounded before they cost anything."""

    def __init__(self, content: bytes, name: str, as_written: Collection[str]) -> None:
        self.as_written = as_written
        self.events = yaml.parse(content, yaml.CBaseLoader)
        self.document = Document(name)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def build(self) -> Document:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, ())
                if value is not None and self.document.data is not None:
                    raise self._refusal(event, Cause("second_document"))
                self.document.data = self.document.data if value is None else value
        if self.document.data is None:
            raise FileError(self.document.name, None, Cause("empty"))
        return self.document

    def _value(self, event: Any, location: Location) -> Any:
        self.document.lines.setdefault(location, event.start_mark.line + 1)
        if len(location) > MAX_DEPTH:
            raise self._refusal(event, Cause("too_deep", limit=MAX_DEPTH))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        first = self.values
        # A long text counts for more, since an alias can repeat it.
        self._count(event, 1 + len(getattr(event, "value", "")) // CHARACTERS_PER_VALUE)
        value = self._content(event, location)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values - first)
        return value

    def _content(self, event: Any, location: Location) -> Any:
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(location)
        if isinstance(event, yaml.SequenceStartEvent):
            return self._sequence(location)
        is_null = not event.style and event.value.lower() in NULLS and not self._is_as_written(location[:-1])
        return None if is_null else event.value

    def _is_as_written(self, location: Location) -> bool:
        return bool(location) and location[-1] in self.as_written

    def _sequence(self, location: Location) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            if (item := self._value(event, (*location, len(items)))) is not None:
                items.append(item)
        return items

    def _mapping(self, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._refusal(event, Cause("key_not_a_word"))
            key = event.value if self._is_as_written(location) else fold(event.value)
            if key in mapping:
                raise self._refusal(event, Cause("key_twice", key=key))
            self.document.lines[(*location, key)] = _line(event)
            mapping[key] = self._value(next(self.events), (*location, key))
        return self._merged(mapping, location) if MERGE_KEY in mapping else mapping

    def _merged(self, mapping: dict[str, Any], location: Location) -> dict[str, Any]:
        """A mapping's own keys win, and then those of the first that it merges."""
        sources = mapping.pop(MERGE_KEY)
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, dict):
                raise self.document.error((*location, MERGE_KEY), Cause("bad_merge"))
            mapping.update({key: value for key, value in source.items() if key not in mapping})
        return mapping

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self._refusal(event, Cause("no_anchor"))
        value, size = self.anchors[event.anchor]
        self._count(event, size)
        return value

    def _count(self, event: Any, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise self._refusal(event, Cause("too_many_values", limit=f"{MAX_VALUES:,}"))

    def _refusal(self, event: Any, cause: str) -> FileError:
        return FileError(self.document.name, _line(event), cause)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
