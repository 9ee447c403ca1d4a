"""Who counts as local, behind a proxy or a container's port."""

import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from lab.classroom.people import instructors
from lab.cli import serve
from tests.support.people import Person

SIGN_IN = "/instructor/sign-in"
GATEWAY = "172.17.0.1"


@pytest.fixture
def network(app):
    return app.extensions["lab"].network


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"Origin": "http://localhost"}, True),
        ({"Origin": "http://lab.test"}, False),
        ({"Origin": "null"}, False),
        ({"Origin": "http://["}, False),
        ({"Referer": "http://lab.test/instructor/sign-in"}, False),
        ({"Origin": "http://localhost", "Via": "1.1 proxy"}, False),
    ],
)
def test_the_browser_tells_on_a_proxy_that_adds_no_header(db, learner, headers, allowed):
    learner.open(SIGN_IN)
    learner.post(SIGN_IN, {"token": instructors.new_link_token(db, "Instructor")}, headers=headers)
    assert (learner.open("/instructor").status_code == 200) == allowed


def test_http_1_0_is_a_proxy_and_a_link_from_another_site_is_not(learner):
    assert learner.open(SIGN_IN, environ_overrides={"SERVER_PROTOCOL": "HTTP/1.0"}).status_code == 403
    followed = {"Referer": "https://notes.test/", "Sec-Fetch-Site": "cross-site"}
    assert learner.open(SIGN_IN, headers=followed).status_code == 200


def test_a_mapped_port_is_told_about_the_instructor_port(app):
    page = Person(app, REMOTE_ADDR=GATEWAY).open(SIGN_IN, headers={"Origin": "http://localhost"})
    assert (page.status_code, "--instructor-port" in page.text, "http://127.0.0.1" in page.text) == (403, True, False)


@pytest.mark.parametrize(
    ("peer", "port", "host", "allowed"),
    [
        (GATEWAY, 8001, "127.0.0.1:8001", True),
        (GATEWAY, 8001, "lab.test:8001", False),
        (GATEWAY, 8000, "127.0.0.1:8001", False),
        ("127.0.0.1", 8000, "127.0.0.1:8000", False),
    ],
)
def test_with_an_instructor_port_no_other_connection_is_local(app, network, peer, port, host, allowed):
    network.instructor_port = 8001
    connection = {"SERVER_PORT": str(port), "HTTP_HOST": host}
    page = Person(app, REMOTE_ADDR=peer).open(SIGN_IN, environ_overrides=connection)
    assert (page.status_code == 200, "http://127.0.0.1:8001/instructor" in page.text) == (allowed, not allowed)
    assert not (allowed and network.other_device_seen)


@pytest.mark.parametrize(
    ("public_url", "page", "accepted"),
    [
        ("https://lab.test:8443", "https://lab.test:8443/resume", True),
        ("https://lab.test:8443", "https://lab.test/resume", True),
        ("https://lab.test:8443", "https://lab.test:9443/resume", False),
        (None, "https://lab.test:8443/resume", False),
    ],
)
def test_a_form_may_come_from_the_public_url_and_a_refusal_is_logged_once(
    network, learner, caplog, public_url, page, accepted
):
    network.public_url = public_url
    for _ in range(2):
        learner.open("/resume", base_url="https://lab.test")
        reply = learner.post("/resume", {"code": "x"}, base_url="https://lab.test", headers={"Referer": page})
        assert reply.status_code == (404 if accepted else 400)
    assert caplog.text.count("--public-url") == (0 if accepted else 1)


def test_the_public_url_is_spelt_as_a_browser_spells_it():
    assert serve._origin(" HTTPS://Lab.test:443/ ") == "https://lab.test"


def test_a_trusted_proxy_is_known_on_a_dual_stack_socket():
    trusted = ProxyHeadersMiddleware(None, serve._proxies("127.0.0.1, 10.0.0.0/24")).trusted_hosts
    peers = ("127.0.0.1", "::ffff:127.0.0.1", "::ffff:10.0.0.9", "::ffff:10.0.1.9", "::1")
    assert [peer in trusted for peer in peers] == [True, True, True, False, False]
