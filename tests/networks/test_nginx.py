"""A class behind a real nginx, configured from docs/running.md."""

import re

import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from lab.web.serving.waiting_room import HOLD_SECONDS
from tests.support.nginx import REFUSALS, Nginx, free_port
from tests.support.server import ROOT, Server
from tests.support.student import SHORT_PHONE, choose, lock_in
from tests.support.teacher import create_workshop, join, move, sign_in

FIRST = built_in_lessons()["duru"].prompts[0]
DOCUMENTED = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "running.md").read_text("utf-8"), re.DOTALL)[1]
WAIT = "**/class/wait/**"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def server(tmp_path, port):
    with Server(tmp_path, "--trusted-proxy", "127.0.0.1", "--public-url", f"https://lab.test:{port}") as server:
        yield server


@pytest.fixture
def host_header():
    return "$http_host"


@pytest.fixture
def nginx(tmp_path, server, port, host_header):
    assert "http://127.0.0.1:8000" in DOCUMENTED and "$http_host" in DOCUMENTED
    location = DOCUMENTED.replace("http://127.0.0.1:8000", server.local).replace("$http_host", host_header)
    with Nginx(tmp_path, location, port) as nginx:
        yield nginx


@pytest.fixture
def visitor(new_page, nginx):
    return lambda **options: new_page(base_url=nginx.url, ignore_https_errors=True, reduced_motion="reduce", **options)


def new_link(server):
    return server.run("instructor", "link").decode().strip()


@pytest.mark.parametrize("host_header", ["$http_host", "$host"])
def test_a_class_votes_over_https_on_another_port(server, nginx, visitor):
    link = new_link(server)
    assert link.startswith(nginx.url)
    console = sign_in(visitor(), link)
    code = create_workshop(console, "led")
    phones = [join(visitor(viewport=SHORT_PHONE), code, name) for name in ("Ada", "Bo")]
    move(console, "start")
    for phone, right in zip(phones, (True, False), strict=True):
        choose(phone, FIRST, right)
        lock_in(phone)
        expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
    expect(console.get_by_test_id("answered")).to_contain_text("2 answered")
    move(console, "close", "reveal")
    for phone, result in zip(phones, ("right", "wrong"), strict=True):
        expect(phone.locator(f"[data-result={result}]")).to_have_count(3)

    for page in (console, *phones):
        kinds = {(cookie["name"].startswith("__Host-"), cookie["secure"]) for cookie in page.context.cookies()}
        assert kinds == {(True, True)}
    assert "/instructor/sign-in" in nginx.access_log
    assert link.partition("#token=")[2] not in nginx.access_log


def test_a_poll_is_held_until_the_lab_ends_it_or_has_news(server, visitor):
    console, phone, replies = sign_in(visitor(), new_link(server)), visitor(), []
    code = create_workshop(console, "led")
    phone.on("response", lambda reply: "/class/wait/" in reply.url and replies.append(reply))
    with phone.expect_response(WAIT, timeout=HOLD_SECONDS * 2000):
        join(phone, code, "Ada")
    move(console, "start")
    expect(phone.get_by_test_id("prediction")).to_be_visible()
    assert [(reply.status, "session-lab" in reply.headers) for reply in replies] == [(204, True), (200, True)]
    assert replies[0].request.timing["responseStart"] > (HOLD_SECONDS - 1) * 1000


@pytest.mark.parametrize("status", REFUSALS)
def test_the_proxys_own_page_neither_replaces_the_lesson_nor_ends_the_listening(
    new_page, server, nginx, visitor, status
):
    console = sign_in(new_page(base_url=server.local), new_link(server).replace(nginx.url, server.local))
    phone = join(visitor(viewport=SHORT_PHONE), create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    lock_in(phone)
    expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
    notice = phone.locator("#notice")
    with nginx.refusing(status):
        move(console, "close", "reveal")
        expect(notice).to_have_text(notice.get_attribute("data-busy"))
        expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
        expect(phone.locator("body")).not_to_contain_text("nginx")
    assert f'" {status} ' in nginx.access_log
    expect(phone.locator("[data-result=right]")).to_have_count(3)
    expect(notice).to_be_empty()


class TestABareProxyPass:
    @pytest.fixture(scope="class")
    @classmethod
    def server(cls, tmp_path_factory):
        with Server(tmp_path_factory.mktemp("lab")) as server:
            yield server

    @pytest.mark.parametrize("scheme", ["http", "https"])
    @pytest.mark.parametrize("version", ["1.0", "1.1"])
    def test_lets_no_instructor_in_even_with_a_good_link(self, new_page, server, tmp_path, scheme, version):
        location = f"location / {{ proxy_pass {server.local}; proxy_http_version {version}; }}"
        link = new_link(server)
        with Nginx(tmp_path, location, free_port(), scheme) as nginx:
            page = new_page(base_url=nginx.url, ignore_https_errors=True)
            assert page.goto("/lessons/duru").status == 200
            reply = page.goto(link.replace(server.local, nginx.url))
            if version == "1.1":
                # Nothing gives this proxy away until the browser sends a form, with its Origin.
                with page.expect_navigation() as sent:
                    page.locator("[type=submit]").click()
                reply = sent.value
            assert reply.status == 403
            assert str(server.folder) not in page.content()
            assert page.goto("/instructor").status == 403
        sign_in(new_page(), link)
