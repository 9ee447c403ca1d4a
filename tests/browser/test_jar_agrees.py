"""The same headers go to the modelled jar and to real Chromium, and what comes back must be the same."""

import json
import ssl
from contextlib import ExitStack
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from lab.sim.cookies.differences import MALFORMED
from lab.sim.cookies.jar import Jar
from lab.sim.cookies.origins import Access
from tests.support.tls import certificate

PAST, FUTURE = "Thu, 01 Jan 2015 00:00:00 GMT", "Fri, 01 Jan 2100 00:00:00 GMT"
# Each group starts with an empty jar, and is set from www.lab.test/shop/cart.
GROUPS = {
    "syntax": [
        *("a=1", "  b  =  two words  ", "c=", "d=x=y", 'e="quoted;cut"', "nameless", "f=1;;;", "g=1; Unknown=2"),
        *("G=case", "h=a,b", "=", "i=1; sEcUrE", "j=1; HttpOnly=no", "k=1; Secure=false", "l=%3B", "m=İı"),
    ],
    "lifetime": [
        *("a=1; Max-Age=600", "b=1; Max-Age=0", "c=1; Max-Age=-5", "d=1; Max-Age=ten", "e=1; Max-Age=1.5"),
        *(f"f=1; Expires={PAST}", f"g=1; Expires={FUTURE}", f"h=1; Max-Age=600; Expires={PAST}", "i=1; Expires=soon"),
        *(f"j=1; Expires={FUTURE}; Max-Age=0", "k=1; Expires=01-Jan-70 00:00:01", "l=1; Expires=1 jan 69 0:0:0"),
        *("m=1; Max-Age=0; Max-Age=600", "n=1; Expires=31 Feb 2015 00:00:00", "o=1; Max-Age=" + "9" * 30),
    ],
    "domain": [
        *("a=1; Domain=lab.test", "b=1; Domain=.LAB.test", "c=1; Domain=www.lab.test", "d=1; Domain=test"),
        *("e=1; Domain=other.test", "f=1; Domain=ab.test", "g=1; Domain=", "h=1; Domain=deep.www.lab.test"),
        *("i=1; Domain=other.test; Domain=lab.test", "j=1; Domain=lab.test.", "k=host", "k=wide; Domain=www.lab.test"),
    ],
    "path": [
        *("a=1; Path=/", "b=1; Path=/shop", "c=1; Path=/shop/", "d=1; Path=/sho", "e=1; Path=shop", "f=1; Path="),
        *("g=1; Path=/SHOP", "h=1; Path=/shop/cart", "i=1; Path=/x; Path=/", "a=2; Path=/shop"),
    ],
    "prefixes": [
        *("__Secure-a=1; Secure", "__Secure-b=1", "__SECURE-c=1", "__Host-d=1; Secure; Path=/", "__Host-e=1; Path=/"),
        *("__Host-f=1; Secure", "__Host-g=1; Secure; Path=/; Domain=lab.test", "__host-h=1; Secure; Path=/shop"),
        *("=__Host-i=1; Secure; Path=/", "_Host-j=1", "__Host-d=; Path=/; Max-Age=0"),
    ],
    "http_prefixes": [
        *("__Http-a=1; Secure; HttpOnly", "__Http-b=1; Secure", "__hTTp-c=1; HttpOnly", "__Http-d", "__Httpe=1"),
        *("__Host-Http-f=1; Secure; HttpOnly; Path=/", "__host-http-g=1; Secure; Path=/"),
        *("__Host-Http-h=1; Secure; HttpOnly", "__Host-Http-i=1; Secure; HttpOnly; Path=/; Domain=lab.test"),
    ],
    "partitioned": [
        *("a=1; Path=/; Partitioned", "b=1; Secure; partitioned", "b=2", "c=1; Secure; Partitioned"),
        *("c=; Secure; Max-Age=0", "d=1; Secure; Partitioned", "d=; Secure; Partitioned; Max-Age=0"),
        *("e=1; Secure; Partitioned", "e=; Partitioned; Max-Age=0", "f=1", "f=; Secure; Partitioned; Max-Age=0"),
    ],
    "order": ["a=1", "b=1", "c=1", "a=2", "b=1; Max-Age=600"],
    "replacement": [
        *("a=1", "a=2", "b=1; Path=/", "b=; Max-Age=0", "c=1", f"c=; Expires={PAST}", "d=1; HttpOnly", "d=2"),
        *(
            "e=1; Domain=lab.test",
            "e=; Max-Age=0",
            "f=1; SameSite=None",
            "g=1; SameSite=None; Secure",
            "h=1; SameSite=x",
        ),
    ],
    "size": ["a=" + "x" * 4095, "b=" + "x" * 4096, "c=1; Path=/" + "x" * 1024, "d=1; Path=/" + "x" * 1023],
}
# The table of differences in docs/cookies.md.
DIFFERENT = [
    *("a=x\ty", "=a=b", "a=1; Domain=.", "__Host-a=1; Secure; Path=x", "a=1; Max-Age=+0"),
    *("a=1; Expires=1 Jan 1600 00:00:00", "a=1; Max-Age=0; Max-Age=x", f"a=1; Expires={PAST}; Expires=x"),
]
ADD_FRAME = """src => new Promise(onload => {
  document.body.append(Object.assign(document.createElement("iframe"), {src, onload}));
})"""
READS = (
    "www.lab.test/shop/cart",
    "www.lab.test/shop",
    "www.lab.test/shopping",
    "lab.test/shop/",
    "deep.www.lab.test/shop/x",
)


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        for header in parse_qs(urlsplit(self.path).query).get("set", []):
            self.send_header("Set-Cookie", header.encode().decode("latin-1"))
        self.end_headers()
        sent = self.headers.get("Cookie", "").encode("latin-1").decode()
        self.wfile.write(f"<link rel=icon href=data:,><script>sent = {json.dumps(sent)}</script>".encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with ExitStack() as stack:
        servers = {
            scheme: stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Echo)) for scheme in ("http", "https")
        }
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(*certificate(tmp_path_factory.mktemp("tls")))
        servers["https"].socket = tls.wrap_socket(
            servers["https"].socket, server_side=True, do_handshake_on_connect=False
        )
        for server in servers.values():
            server.handle_error = lambda *_: None  # Chromium drops connections that it opened in advance
            Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
        yield lambda scheme, place: f"{scheme}://" + place.replace("/", f":{servers[scheme].server_port}/", 1)


class Both:
    def __init__(self, page):
        self.page, self.jar = page, Jar(datetime.now(UTC))

    def set(self, url, headers, via="http"):
        self.page.goto(url + "?" + "&".join(f"set={quote(header)}" for header in headers if via == "http"))
        if via == "script":
            self.page.evaluate("headers => headers.forEach(header => document.cookie = header)", headers)
        for header in headers:
            self.jar.receive(header, Access(url, via), 0)

    def compare(self, url):
        self.page.goto(url)
        modelled = [self.jar.retrieve(Access(url, via), 0).header for via in ("http", "script")]
        assert self.page.evaluate("[sent, document.cookie]") == modelled, url


@pytest.fixture
def both(new_page):
    return Both(new_page(ignore_https_errors=True))


@pytest.mark.parametrize(("scheme", "via"), [("http", "http"), ("https", "http"), ("https", "script")])
@pytest.mark.parametrize("group", GROUPS)
def test_storing_and_sending(both, address, group, scheme, via):
    both.set(address(scheme, READS[0]), GROUPS[group], via)
    assert both.jar.cookies(0)
    for url in (address("http", READS[0]), *(address("https", place) for place in READS)):
        both.compare(url)


def test_neither_plain_http_nor_script_overwrites_a_guarded_cookie(both, address):
    secure, plain = (address(scheme, "www.lab.test/shop/cart") for scheme in ("https", "http"))
    both.set(secure, ["a=1; Secure; Path=/", "b=1; HttpOnly", "c=1; Secure; Path=/shop", "d=1; Secure; Partitioned"])
    both.set(plain, ["a=2; Path=/", "a=3; Path=/shop; Domain=lab.test", "c=2; Path=/", "d=2"])
    both.set(secure, ["b=2", "b=; Max-Age=0"], "script")
    both.compare(secure)
    both.compare(plain)


@pytest.mark.parametrize(
    ("markup", "options"),
    [
        ('<a href="{}">go</a>', {"top_level": True}),
        ('<form method="post" action="{}"><button>go</button></form>', {"top_level": True, "method": "POST"}),
    ],
)
def test_same_site(both, address, markup, options):
    url = address("https", "www.lab.test/")
    marked = [f"{value}=1; Secure; SameSite={value}" for value in ("Strict", "Lax", "None")]
    both.set(url, [*marked, "unmarked=1", "partitioned=1; Secure; SameSite=None; Partitioned"])
    both.page.goto(address("https", "other.test/"))
    both.page.evaluate("markup => document.body.innerHTML = markup", markup.format(url))
    both.page.get_by_text("go").click()
    both.page.wait_for_url(url)
    assert both.page.evaluate("sent") == both.jar.retrieve(Access(url, cross_site=True, **options), 0).header


def test_a_partitioned_cookie_stays_with_the_site_in_the_address_bar(both, address):
    url, flags = address("https", "www.lab.test/"), "; Secure; SameSite=None; Partitioned"
    embedded = Access(url, cross_site=True)
    both.set(url, ["own=1" + flags])
    both.jar.receive("framed=1" + flags, embedded, 0)
    both.page.goto(address("https", "other.test/"))
    for source in (f"{url}?set={quote('framed=1' + flags)}", url):
        both.page.evaluate(ADD_FRAME, source)
    assert both.page.frames[-1].evaluate("sent") == both.jar.retrieve(embedded, 0).header == "framed=1"
    both.compare(url)


def test_each_header_that_the_jar_reads_differently_is_called_malformed(both, address):
    url = address("https", "www.lab.test/cart")
    for header in DIFFERENT:
        both.page.context.clear_cookies()
        both.jar.clear()
        both.set(url, [header])
        both.page.goto(url)
        assert both.page.evaluate("sent") != both.jar.retrieve(Access(url), 0).header, header
        assert MALFORMED.search(header), header
