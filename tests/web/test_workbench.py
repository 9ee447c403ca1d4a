import re

import pytest

from lab.classroom import backups
from lab.exercises.workbench.form import EXAMPLE
from tests.support.screen import lines_of, said, says, text_of


@pytest.fixture
def examine(learner):
    learner.open("/cookies")
    return lambda **fields: learner.post("/cookies", {**EXAMPLE, "show": "answers", **fields})


@pytest.mark.parametrize(
    ("fields", "sent", "script"),
    [
        ({}, "session=8f3a1c", "session=8f3a1c"),
        ({"kind": "form"}, "session=8f3a1c", "session=8f3a1c"),
        ({"kind": "form", "seconds": "120"}, "(nothing)", "session=8f3a1c"),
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
    page = examine(headers="Set-Cookie: sid=</textarea><script>{{7*7}}; Domain=atlas.example")
    assert "<script>{{" not in page.text
    assert all(word in page.text for word in ("script in the page", "shows it to the network", "sends it to every"))
    assert not any(rows(table) for table in backups.DATA)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"headers": "a" * 20_001}, "limit of 20,000"),
        ({"headers": "a=1\n" * 51}, "limit of 50"),
        ({"headers": "Cookie: a=1"}, "request header"),
        ({"second_headers": "hello"}, "No Set-Cookie line"),
        ({"url": "https//atlas.example"}, "not a web address"),
        ({"source": "http://["}, "not a web address"),
        ({"seconds": "-1"}, "whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(examine, fields, message):
    page = examine(**fields)
    assert (page.status_code, message in page.text) == (422, True)


def test_a_partitioned_cookie_without_secure_is_refused(examine):
    assert says(examine(headers="a=1; Path=/; Partitioned"), "cookies.storage.partitioned_needs_secure")


@pytest.mark.parametrize(
    ("header", "fields", "note", "disputed"),
    [
        ("a=1; Secure; SameSite=None", {"kind": "embedded"}, "third_party", 2),
        ("a=1; Secure; SameSite=None", {"via": "embedded"}, "third_party", 3),
        ("a=1; Secure; SameSite=None; Partitioned", {"via": "embedded", "kind": "embedded"}, None, 0),
        ("a=1", {"kind": "form", "seconds": "119"}, "new_on_post", 0),
        ("a=1", {"kind": "form", "seconds": "120"}, "old_on_post", 1),
        ("a=1; SameSite=Lax", {"kind": "form"}, None, 0),
        ("a=1; Path=/elsewhere", {"kind": "form"}, None, 0),
        ("a=1; SameSite=None; HttpOnly", {}, "none_without_secure", 2),
        ("__Http-a=1; Secure", {}, "new_rule", 0),
        ("a=1; Secure", {"source": "localhost:3000", "url": ""}, "secure_on_localhost", 3),
        ("a=1; Max-Age=999999", {"via": "script", "seconds": "700000"}, "script_lifetime", 2),
        ("a=1; Max-Age=+0", {}, "malformed", 3),
        ("a=1; Max-Age=600; Expires=Fri, 01 Jan 2100 00:00:00 GMT", {}, None, 0),
    ],
)
def test_where_browsers_differ_the_page_says_so_and_marks_no_answer_wrong(examine, header, fields, note, disputed):
    page = examine(headers=header, show="marks", **fields)
    expected = note and f"{said('cookies.browsers_differ')} {said(f'cookies.differences.{note}')}"
    assert (text_of(page, "difference") or None) == expected
    assert (page.text.count('data-result="disputed"'), page.text.count("data-result=")) == (disputed, 3)


def test_an_attribute_with_no_effect_is_named(examine):
    page = examine(headers="a=1; HtppOnly; Max-Age=ten; Secure; Priority=High; SameSite=Laxx;")
    assert text_of(page, "no-effect").endswith(": HtppOnly; Max-Age=ten; SameSite=Laxx")


@pytest.mark.parametrize("show", ["questions", "answers"])
def test_a_line_that_is_not_understood_is_named_and_the_rest_is_judged(examine, show):
    page = examine(headers="\na=1\nwhy is <b>this</b> broken", show=show)
    assert "Line 3: why is <b>this</b> broken" in text_of(page, "unread")
    assert page.text.count("<legend>") + page.text.count('data-testid="finding"') == 1


def test_a_row_of_the_cookie_table_keeps_its_flags_and_its_host(examine):
    row = "id\t1\tshop.example\t/\tSession\t3\t✓\t✓\tLax\t\t\tMedium"
    assert lines_of(examine(headers=row, url="shop.example"), "headers") == [
        "Cookie: id=1",
        "document.cookie: (nothing)",
    ]
    assert says(examine(headers=row), "cookies.withheld.other_host")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" shop.example.com ", "https://shop.example.com"),
        ("shop.example.com:8443/a?b", "https://shop.example.com:8443/a?b"),
        ("httpbin.example", "https://httpbin.example"),
        ("localhost:3000/login", "http://localhost:3000/login"),
        ("/books", "https://atlas.example/books"),
    ],
)
def test_an_incomplete_address_is_completed_and_shown(examine, typed, read):
    assert text_of(examine(url=typed), "assumed").endswith(f": {read}")


@pytest.mark.parametrize(
    ("setting", "deleting", "address", "rows"),
    [
        ("sid=1; Path=/", "SID=; Path=/", "", ["Name sid SID"]),
        ("sid=1; Path=/", "sid=; Path=/", "www.atlas.example", ["Host atlas.example www.atlas.example"]),
        ("sid=1; Path=/; Domain=atlas.example", "sid=; Path=/", "", ["Domain atlas.example none"]),
        ("sid=1", "sid=", "/account/logout", ["Path / /account"]),
        ("sid=1; Secure; Partitioned", "sid=", "", ["Partitioned Partitioned none"]),
        ("a=1\nsid=1; Path=/x", "sid=; Domain=atlas.example", "", ["Domain none atlas.example", "Path /x /"]),
        ("sid=1\nsid=2; Path=/x", "sid=", "", ["Path /x /"]),
        ("a=1\nsid=1", "sid=", "", []),
    ],
)
def test_a_deletion_that_misses_says_what_differs(examine, setting, deleting, address, rows):
    page = examine(headers=setting, second_headers=f"{deleting}; Max-Age=0", second_source=address)
    assert lines_of(page, "miss")[2 : 2 + len(rows) or None] == rows
    assert ('data-testid="miss"' in page.text) == bool(rows)


def test_ticks_for_a_paste_that_has_changed_are_kept_and_not_marked(examine):
    asked = re.search(r'name="asked" value="(\w+)"', examine(show="questions").text)[1]
    assert "data-result" in examine(show="marks", asked=asked).text
    page = examine(show="marks", asked=asked, headers="b=2", **{"sent-1": "on"})
    assert "data-result" not in page.text
    assert re.findall(r'name="([\w-]+)" checked', page.text) == ["sent-1"]


def test_the_released_fields_are_enough(learner):
    learner.open("/cookies")
    fields = {"headers": "a=1", "source": "https://a.example/", "via": "http", "url": "", "kind": "link", "seconds": ""}
    assert text_of(learner.post("/cookies", fields), "headers") == "Cookie: a=1 document.cookie: a=1"
