"""The workbench's fields, and what they come to: a result, or each field's problem."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from lab.exercises.workbench.addresses import full_address
from lab.exercises.workbench.examination import Examination, examine
from lab.exercises.workbench.paste import BadInput, Paste, read_paste
from lab.i18n.numbers import read_second
from lab.sim.cookies.origins import Access

KINDS: dict[str, dict[str, Any]] = {
    "same_site": {},
    "link": {"cross_site": True, "top_level": True},
    "form": {"cross_site": True, "top_level": True, "method": "POST"},
    "embedded": {"cross_site": True},
}
SETTERS: dict[str, dict[str, Any]] = {"http": {}, "script": {"via": "script"}, "embedded": {"cross_site": True}}
# Each paste's field, with those that say where it came from.
RESPONSES = {"headers": ("source", "via"), "second_headers": ("second_source", "second_via")}
EXAMPLE = {
    "headers": "Set-Cookie: session=8f3a1c; Path=/; Max-Age=600\n"
    "Set-Cookie: __Host-id=q7Zt0vX2mB9kLw4sYh6RcA; Secure; HttpOnly; SameSite=Strict; Path=/\n"
    "Set-Cookie: __Host-theme=dark; Path=/",
    "source": "https://atlas.example/login",
    "via": "http",
    "second_headers": "",
    "second_source": "",
    "second_via": "http",
    "url": "https://atlas.example/books",
    "kind": "link",
    "seconds": "0",
}


class Bench:
    def __init__(self, sent: Mapping[str, str]) -> None:
        self.fields = {name: sent.get(name, "") for name in EXAMPLE}
        self.pastes: dict[str, Paste] = {}
        self.addresses: dict[str, str] = {}
        self.problems: dict[str, str] = {}
        self.result: Examination | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr([value.split() for value in self.fields.values()]).encode()).hexdigest()[:16]

    @property
    def assumed(self) -> list[str]:
        """The addresses that the lab had to complete."""
        typed = {name: self.fields[name].strip() for name in self.addresses}
        chosen = (self.addresses[name] for name, text in typed.items() if text and self.addresses[name] != text)
        return list(dict.fromkeys(chosen))

    def run(self, now: datetime) -> None:
        self._read_pastes()
        self._read_addresses()
        seconds = read_second(self.fields["seconds"].strip() or "0")
        if seconds is None:
            self.problems["seconds"] = "bad_seconds"
        if self.fields["kind"] not in KINDS:
            self.problems["kind"] = "bad_kind"
        if seconds is not None and not self.problems:
            offers = [(offer, self._source(name)) for name, paste in self.pastes.items() for offer in paste.offers]
            self.result = examine(offers, Access(self.addresses["url"], **KINDS[self.fields["kind"]]), seconds, now)

    def _read_pastes(self) -> None:
        for name in RESPONSES:
            if name == "headers" or self.fields[name].strip():
                with self._reading(name):
                    self.pastes[name] = read_paste(self.fields[name])
                    if not self.pastes[name].offers:
                        raise BadInput("no_headers")

    def _read_addresses(self) -> None:
        with self._reading("source"):
            self.addresses["source"] = full_address(self.fields["source"])
        if base := self.addresses.get("source"):
            for name in ("second_source", "url"):
                with self._reading(name):
                    self.addresses[name] = full_address(self.fields[name], base)

    def _source(self, paste: str) -> Access:
        address, via = RESPONSES[paste]
        return Access(self.addresses[address], **SETTERS.get(self.fields[via], {}))

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.problems[name] = error.code
