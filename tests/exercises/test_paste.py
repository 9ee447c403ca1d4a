"""A paste is read rightly, or its lines are named as not understood."""

import json

import pytest

from lab.exercises.workbench.paste import read_paste

A, B = "a=1; Path=/; Expires=Fri, 01 Jan 2100 00:00:00 GMT; HttpOnly", "b=2"
NAMED = [{"name": "date", "value": "today"}, {"name": "set-cookie", "value": A}, {"name": "Set-Cookie", "value": B}]
FIREFOX_COOKIES = {
    "Yanıt çerezleri": {
        "a": {"path": "/", "expires": "2100-01-01T00:00:00.000Z", "httpOnly": True, "value": "1"},
        "b": {"value": "2"},
    }
}
COPIES = {
    "bare": f"{A}\n\n{B}\n",
    "notepad": f"\ufeffSet-Cookie: {A}\r\n  SET-COOKIE:{B}  \r\n",
    "web page": f"```http\nSet-Cookie: {A}\nSet-Cookie: {B}\n```".replace(" ", "\N{NO-BREAK SPACE}"),
    "wrapped": "Set-Cookie: a=1; Path=/;\n  Expires=Fri, 01 Jan 2100 00:00:00 GMT\n  ; HttpOnly\nSet-Cookie: b=2",
    "curl -i": f"HTTP/2 200\r\nvary: Set-Cookie\r\n\x1b[1mset-cookie\x1b[0m: {A}\r\nset-cookie: {B}\r\n\r\n",
    "curl -v": f"* Connected\n> GET / HTTP/1.1\n>\n< Set-Cookie: {A}\n< Set-Cookie: {B}\n{{ [5 bytes data]",
    "curl json": json.dumps({"date": ["today"], "set-cookie": [A, B]}),
    "two lines": f"cache-control\nmax-age=0\nset-cookie\n{A}\nexpires\n0\nSet-Cookie:\n{B}\npriority\nu=0, i",
    "tabs": f"set-cookie\t{A}\nserver\tnginx\nset-cookie\t{B}",
    "firefox headers": json.dumps({"Response Headers (1.2 kB)": {"headers": NAMED}}, indent="\t"),
    "firefox cookies": json.dumps(FIREFOX_COOKIES, indent="\t"),
    "fenced": f"```json\n{json.dumps(NAMED)}\n```",
    "har": json.dumps({"log": {"entries": [{"response": {"headers": NAMED}}]}}),
    "node": f"{{\n  'content-type': 'text/html',\n  'set-cookie': [\n    '{A}',\n    '{B}'\n  ],\n  etag: 'x'\n}}",
    "node line": f"'set-cookie': [ '{A}', '{B}' ],",
    "list": f"[\n  '{A}',\n  '{B}'\n]",
    "json list": json.dumps([A, B]),
    "requests": str({"Server": "x", "Set-Cookie": f"{A}, {B}"}),
    "httpx": f"DEBUG return_value={[(b'Set-Cookie', A.encode()), (b'Set-Cookie', B.encode())]}",
    "log": f"2026-01-01 10:00:00 DEBUG header: Set-Cookie: {A}\nweb-1  | Set-Cookie: {B}",
    "quoted log": f'[debug] http proxy header: "Set-Cookie: {A}"\nwire << "Set-Cookie: {B}[\\r][\\n]"',
    "source": f"res.setHeader('Set-Cookie', '{A}');\ndocument.cookie = \"{B}\";",
}


def headers(text):
    return [offer.header for offer in read_paste(text).offers]


@pytest.mark.parametrize("copy", COPIES)
def test_headers_are_found_however_they_were_copied(copy):
    assert (headers(COPIES[copy]), read_paste(COPIES[copy]).unread) == ([A, B], [])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("hello", "unknown"),
        ("max-age=0", "unknown"),
        ("https://shop.example/?a=1", "unknown"),
        ("x = 5", "unknown"),
        ("level=info cookie=a=1; Path=/", "unknown"),
        ("a=1; Path=/',", "unknown"),
        ("I sent Set-Cookie: a=1; Path=/ and nothing happened", "unknown"),
        ("Set-Cookie: [a=1; Path=/ b=2]", "unknown"),
        ("Set-Cookie:", "unknown"),
        ('{"set-cookie": "[REDACTED]"}', "unknown"),
        (r'["a=\ud83d"]', "unknown"),
        ("a=1; b=2", "request_cookies"),
        ("Cookie: a=1", "request_cookies"),
        ("id\t1\tshop.example\t/\tSession\t3 B\t✓\t\tLax", "table_row"),
        ("id\t1\tshop.example\t/\tSession\t3\ttrue\tfalse\tNone\tFri, 01 Jan 2027 00:00:00 GMT", "table_row"),
        ("id\t1\tshop.example\t/\t10 min\t3\t✓\t\tLax\t\t\tMedium", "table_row"),
        ("id\t1\tshop.example\t/\tSession\t3\t✓\t✓\tNone\thttps://other.example\t✓\tMedium", "table_row"),
        ("#HttpOnly_shop.example\tFALSE\t/\tTRUE\t0\tid\t1", "table_row"),
        ("a=1; Path=/, b=2; HttpOnly", "joined"),
        ("Set-Cookie: a=1; Path=/ Set-Cookie: b=2", "joined"),
        ("set-cookie: a=eyJhbGci…", "cut_short"),
        ('"value": "a=1; Path=/",', "unmarked"),
        ("Set-Cokie: a=1; Path=/", "unmarked"),
        ("document.cookie = 'a=' + id + '; Secure'", "code"),
        ("res.setHeader('Set-Cookie', `a=${id}; Path=/`)", "code"),
        ('{"Request Cookies": {"a": "1"}}', "json"),
        ('{"Response Cookies": {"a": {"value": "1", "path": "/", "novel": true}}}', "json"),
        ('[{"name": "a", "value": "1", "httpOnly": true}]', "json"),
    ],
)
def test_what_is_not_understood_is_named_and_never_judged(text, doubt):
    paste = read_paste(f"\n{text}")
    assert (paste.offers, [(line.number, why) for line, why in paste.unread]) == ([], [(2, doubt)])


@pytest.mark.parametrize("text", ["cache-control\nno-store", "cache-control\nmax-age=0", "set-cookie\nserver\nnginx"])
def test_another_header_over_its_value_is_no_cookie(text):
    paste = read_paste(text)
    assert (paste.offers, len(paste.left_out)) == ([], 1)


def test_a_body_after_the_headers_is_no_cookie():
    paste = read_paste("HTTP/1.1 200 OK\nSet-Cookie: a=1\n\nstatus=ok")
    assert (len(paste.offers), [(line.number, why) for line, why in paste.unread]) == (1, [(4, "unmarked")])


@pytest.mark.parametrize("value", ["nameless", "a=1; b=2", "a=1; Path=/, b=2", "a b=c d"])
def test_a_marked_value_is_judged_as_it_stands(value):
    assert headers(f"Set-Cookie: {value}") == [value]


def test_a_row_of_chromiums_table_is_rebuilt():
    row = "id\t1\t.shop.example\t/a\t2100-01-01T00:00:00.000Z\t3\t✓\t\tLax\t\t\tMedium"
    expected = "id=1; Domain=shop.example; Path=/a; Expires=Fri, 01 Jan 2100 00:00:00 GMT; HttpOnly; SameSite=Lax"
    assert headers(row) == headers(row.replace("\t", " \t ")) == [expected]


def test_an_assignment_to_document_cookie_is_set_by_script():
    assert [offer.via for offer in read_paste(COPIES["source"]).offers] == [None, "script"]


def test_a_chain_of_redirects_is_noticed():
    assert [read_paste(COPIES["curl -i"] * times).has_several_responses for times in (1, 2)] == [False, True]
