"""The lessons' requests from other pages, and their Back after logout, go through the engine and through Chromium."""

import base64
import hashlib
import ssl
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from lab.lessons.library import built_in_lessons
from lab.sim.policy import Policy
from lab.sim.scenario import Step
from lab.sim.wire import ORIGIN, OTHER_ORIGINS
from lab.sim.world import run
from lab.web.views.scene.wire import is_unreadable, other_headers
from tests.support.chromium import find_or_install
from tests.support.tls import certificate

LESSONS = built_in_lessons()
HOSTS = {
    ORIGIN: "https://lab.test",
    OTHER_ORIGINS["sibling"]: "https://blog.lab.test",
    OTHER_ORIGINS["other_site"]: "https://other.test",
}
ATLAS = HOSTS[ORIGIN]
PATIENCE = 15
# Playwright loses track of a page that Back restores, so each page tells the server that it is on show.
PAGE = b"""<!doctype html><link rel=icon href=data:,>
<script>onpageshow = event => navigator.sendBeacon(`/shown${location.pathname}?restored=${event.persisted}`)</script>"""
NAVIGATE = """([method, action]) => {
  const [tag, parts] = method == "GET" ? ["a", {href: action}] : ["form", {method, action}];
  const element = document.body.appendChild(Object.assign(document.createElement(tag), parts));
  method == "GET" ? element.click() : element.submit();
}"""
FETCH = """([method, url]) => fetch(url, {method, credentials: "include", body: new URLSearchParams()})
  .then(reply => reply.text()).then(() => true, () => false)"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.startswith("/shown/"):
            site.shown.put(self.path.removeprefix("/shown"))
        else:
            site.heard.append((self.command, self.path, self.headers))
        self.send_response(200)
        for header in ["Content-Type: text/html", f"Content-Length: {len(PAGE)}", *site.replies.get(self.path, ())]:
            self.send_header(*header.split(": ", 1))
        self.end_headers()
        self.wfile.write(PAGE)

    do_POST = do_OPTIONS = do_GET

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """Every host at once. It decides nothing: it notes what it is sent, and answers with the engine's headers."""

    def __init__(self, cert, key):
        super().__init__(("127.0.0.1", 0), Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(cert, key)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        public_key = x509.load_pem_x509_certificate(Path(cert).read_bytes()).public_key()
        digest = hashlib.sha256(public_key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest()
        self.key_hash = base64.b64encode(digest).decode()
        self.forget()

    def forget(self):
        self.heard, self.shown, self.replies = [], Queue(), {}

    def handle_error(self, *_):
        """Chromium drops connections that it opened in advance."""

    def wait_until_shown(self, path):
        """Returns whether the page came out of the back-forward cache."""
        while not (shown := self.shown.get(timeout=PATIENCE)).startswith(f"{path}?"):
            pass
        return shown.endswith("true")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(*certificate(tmp_path_factory.mktemp("tls"))) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def browser_with_back(chromium, site):
    """It trusts the site's key, because Chromium stores nothing that came with a certificate error."""
    browser = chromium.browser_type.launch(
        executable_path=find_or_install(),
        ignore_default_args=["--disable-back-forward-cache"],
        args=[
            f"--host-resolver-rules=MAP *.test 127.0.0.1:{site.server_port}, MAP * ~NOTFOUND",
            f"--ignore-certificate-errors-spki-list={site.key_hash}",
            "--no-proxy-server",
            "--enable-bfcache",  # the headless shell has it off otherwise
        ],
    )
    yield browser
    browser.close()


@pytest.fixture
def tab(browser_with_back, site):
    site.forget()
    with browser_with_back.new_context() as context:
        yield context.new_page()


def send(tab, site, exchange):
    """Makes the engine's request from the page that is open. Returns whether a script could read the response."""
    access, response = exchange.request.access, exchange.response
    path = access.address.path
    site.replies[path] = [*(f"Set-Cookie: {cookie}" for cookie in response.cookies), *other_headers(response)]
    if not access.top_level:
        return tab.evaluate(FETCH, [access.method, ATLAS + path])
    with tab.expect_navigation():
        tab.evaluate(NAVIGATE, [access.method, ATLAS + path])
    site.wait_until_shown(path)
    return None


def cookie_header(request):
    return "; ".join(f"{name}={value}" for name, value in request.cookies) or None


def frames_of(lesson_step):
    return [stop.frame for stop in lesson_step.after.path if stop.frame.step.do != "wait"]


def ways_to_borrow():
    frames = (frame for step in LESSONS["csrf"].steps for frame in frames_of(step) if frame.step.do == "borrow")
    ways = {(frame.step.initiator, frame.step.top_level, frame.step.method or "POST"): frame for frame in frames}
    return [ways[way] for way in sorted(ways)]


def test_the_lesson_has_a_request_from_every_kind_of_page():
    assert {frame.step.initiator for frame in ways_to_borrow()} == {"own", "other_site", "sibling", "injected"}


@pytest.mark.parametrize("same_site", ["none", "lax", "strict", "unset"])
def test_a_request_carries_what_the_engine_says_and_is_as_readable(tab, site, same_site):
    """Each of the lesson's requests under each SameSite. The cookie is under two minutes old, as in the lesson."""
    for frame in ways_to_borrow():
        login, borrow = run(frame.policy.changed(Policy(same_site=same_site)), [Step(do="login"), frame.step]).frames
        request = borrow.exchange.request
        if not site.heard:
            tab.goto(ATLAS)
            send(tab, site, login.exchange)
        if tab.url != (start := HOSTS[OTHER_ORIGINS.get(request.initiator, ORIGIN)] + "/"):
            tab.goto(start)
        site.heard.clear()
        was_read = send(tab, site, borrow.exchange)

        [(method, _, headers)] = site.heard  # so there was no preflight either
        real = (method, headers["Cookie"], headers["Origin"], headers["Sec-Fetch-Site"], was_read)
        may_read = None if request.access.top_level else not is_unreadable(request)
        modelled = (cookie_header(request), HOSTS.get(request.origin), request.fetch_site, may_read)
        assert real == (request.access.method, *modelled), frame.step


@pytest.mark.parametrize(
    ("no_store", "clear_site_data", "detour"),
    [
        *((no_store, clear_site_data, []) for no_store in (False, True) for clear_site_data in (False, True)),
        pytest.param(False, True, [Step(do="visit", top_level=True)], id="logout on another page"),
    ],
)
def test_back_after_logout_sends_a_request_when_the_engine_does(tab, site, no_store, clear_site_data, detour):
    told = frames_of(LESSONS["session-ids"].step_by_id["back"])
    policy = told[0].policy.changed(Policy(no_store=no_store, clear_site_data=clear_site_data))
    *reading, logout, going_back = (frame.step for frame in told)
    *earlier, back = run(policy, [*reading, *detour, logout, going_back]).frames
    book = next(frame.exchange.request.access.address.path for frame in earlier if frame.step.do == "read")
    tab.goto(ATLAS)
    for frame in earlier:
        send(tab, site, frame.exchange)
    site.heard.clear()

    tab.evaluate("pages => { setTimeout(() => history.go(-pages)) }", 1 + len(detour))
    was_restored = site.wait_until_shown(book)

    sent = [headers["Cookie"] for _, path, headers in site.heard if path == book]
    assert sent == ([cookie_header(back.exchange.request)] if back.exchange else [])
    assert was_restored == (back.facts["page"] == "stored")
