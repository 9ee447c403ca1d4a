"""Seeded mutations of good input. Set FUZZ_ROUNDS for a longer run."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

from lab import bundle
from lab.documents.reading import FileError, parse_document
from lab.documents.scenarios import run_document
from lab.exercises.workbench.examination import examine
from lab.exercises.workbench.paste import BadInput, read_paste
from lab.lessons.library import build_lesson
from lab.sim.cookies.origins import Access

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1500"))
PIECES = [
    *"{}[],:;=\"'&*!|>#-.%\\/ \t\n\r\0\x7fİß٣²\u2028\ufeff",
    *(
        "null",
        "-1",
        "0",
        "1e9",
        "9" * 30,
        "9" * 5000,
        "inf",
        "nan",
        "&a ",
        "*a",
        "? ",
        "---\n",
        "!!binary ",
        '"\\ud800"',
    ),
    *(
        "tokens: true, ",
        "Domain=",
        "Max-Age=",
        "Expires=31 Dec 9999 23:59:59",
        "__Host-",
        "xn--",
        "http://[",
        "..",
        "{}",
        "[]",
    ),
]
SCENARIO = """\
epoch: 2020-03-01
policy: {cookie_expires_in: 60, cache_lag: 5, idle: 300}
steps:
  - {at: 5, do: set_cookie, url: "https://a.example.com/x", header: "a=1; Max-Age=9; Domain=example.com"}
  - {do: login, request: held, log: lost, node: b}
  - {do: arrive, log: repeated}
  - {at: 9, do: request, url: "https://example.com/", via: script, expect: {cookie_header: a=1}}
"""
HEADERS = (
    "Set-Cookie: __Secure-a=b; Path=/x; Domain=.example.com; Expires=Sun, 06 Nov 2094 08:49:37 GMT; Max-Age=5; Secure"
)


def mutations(*seeds):
    rng = Random(8)
    for _ in range(ROUNDS):
        tokens = re.findall(r"\w+|\W", rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(tokens))
            tokens[at : at + rng.randint(0, 1)] = [rng.choice([rng.choice(PIECES), rng.choice(tokens), ""])]
        yield "".join(tokens)


def test_any_header_is_stored_or_refused_and_never_splits_a_request():
    access, stored = Access("https://www.example.com/x/y"), 0
    for text in mutations(HEADERS):
        with suppress(BadInput):
            offers = [(offer, access) for offer in read_paste(text).offers]
            result = examine(offers, access, 0, datetime(2026, 1, 1, tzinfo=UTC))
            assert not re.search(r"[\r\n\0]", result.cookie_header)
            stored += bool(result.cookie_header)
    assert 0 < stored < ROUNDS


def test_any_scenario_runs_or_gets_a_file_error():
    seeds, ran = [file.read_text() for file in sorted((bundle.LESSONS.parent / "scenarios").iterdir())], 0
    for text in mutations(*seeds, *[SCENARIO] * len(seeds)):
        with suppress(FileError):
            ran += bool([frame.facts for frame in run_document(parse_document(text.encode(), "fuzz")).frames])
    assert 0 < ran < ROUNDS


def test_any_lesson_loads_or_gets_a_file_error():
    files, loaded = [(bundle.NEW_LESSON / name).read_text() for name in ("lesson.yaml", "en.yaml")], 0
    for mechanics, words in zip(*map(mutations, files), strict=True):
        for pair in ((mechanics, files[1]), (files[0], words)):
            with suppress(FileError):
                spec, text = (parse_document(each.encode(), "fuzz") for each in pair)
                loaded += bool(build_lesson("fuzz", spec, {"en": text}))
    assert 0 < loaded < 2 * ROUNDS
