import re

import pytest

from lab.classroom import backups
from lab.exercises.workbench.examination import pasted_headers
from lab.web.routes.workbench import EXAMPLE


@pytest.fixture
def examine(learner):
    learner.open("/cookies")
    return lambda **fields: learner.post("/cookies", {**EXAMPLE, "show": "answers", **fields})


@pytest.mark.parametrize(
    "paste",
    [
        "a=1; Path=/\n\nb=2\n",
        "\ufeffSet-Cookie: a=1; Path=/\r\n  SET-COOKIE:b=2  \r\n",
        "HTTP/2 200\r\ndate: today\r\nset-cookie: a=1; Path=/\r\nset-cookie: b=2\r\n\r\n<p>x=y</p>",
        "> GET / HTTP/1.1\n< Set-Cookie: a=1; Path=/\n< Set-Cookie: b=2",
        "cache-control\nmax-age=0\nset-cookie\na=1; Path=/\nSet-Cookie:\nb=2",
        "set-cookie\ta=1; Path=/\nset-cookie\tb=2",
    ],
)
def test_headers_are_found_however_they_were_copied(paste):
    assert pasted_headers(paste)[0] == ["a=1; Path=/", "b=2"]


@pytest.mark.parametrize(
    ("fields", "sent", "script"),
    [
        ({}, "session=8f3a1c", "session=8f3a1c"),
        ({"kind": "form"}, "(nothing)", "session=8f3a1c"),
        ({"kind": "embedded"}, "(nothing)", "(nothing)"),
        ({"kind": "same_site", "seconds": "600"}, "__Host-id=q7Zt0vX2mB9kLw4sYh6RcA", "(nothing)"),
    ],
)
def test_what_is_sent_and_what_script_reads(examine, fields, sent, script):
    assert re.findall(r"ookie:</b> <code>(.*?)<", examine(**fields).text) == [sent, script]


def test_a_prediction_comes_before_the_answers_and_is_marked(examine):
    assert "Refused" not in examine(show="questions").text
    marks = re.findall(r'data-result="(\w+)"', examine(show="marks", **{"stored-1": "on", "stored-3": "on"}).text)
    assert [mark == "right" for mark in marks] == [True, False, False, False, True, True, False, True, True]


def test_a_paste_is_shown_as_text_reviewed_and_not_kept(examine, rows):
    page = examine(headers="sid=</textarea><script>{{7*7}}; Domain=atlas.example")
    assert "<script>{{" not in page.text
    assert all(word in page.text for word in ("script in the page", "shows it to the network", "sends it to every"))
    assert not any(rows(table) for table in backups.DATA)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"headers": "a" * 20_001}, "limit of 20,000"),
        ({"headers": "a=1\n" * 51}, "limit of 50"),
        ({"headers": "Cookie: a=1"}, "request header"),
        ({"url": "atlas.example"}, "in full"),
        ({"source": "http://["}, "in full"),
        ({"seconds": "-1"}, "whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(examine, fields, message):
    page = examine(**fields)
    assert (page.status_code, message in page.text) == (422, True)
