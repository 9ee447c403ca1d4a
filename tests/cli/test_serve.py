import re
import socket
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from tests.support.server import APP, ROOT, Server, environment, open_url


def refusal(data, *arguments):
    result = subprocess.run([*APP, *arguments], env=environment(data), capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    return result.stderr


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in refusal(tmp_path, "--port", str(taken.getsockname()[1]))


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "SESSION_LAB_DATA" in refusal(tmp_path / "file" / "data", "--port", "0")


def test_it_listens_on_loopback_and_refuses_an_oversized_body(tmp_path):
    with Server(tmp_path) as server:
        assert f"http://127.0.0.1:{server.port}" in server.output
        with pytest.raises(HTTPError) as refused:
            open_url(server.local + "/lessons/duru/login-sent", b"a=" + b"x" * 300_000)
        with refused.value as page:
            assert (page.status, b"128 kB" in page.read()) == (413, True)


def test_the_wheel_serves_the_lesson_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    command = (sys.executable, "-c", "from lab.cli import main; main()")
    with Server(tmp_path, command=command, PYTHONPATH=str(tmp_path / "site")) as server:
        for path, content in (("/lessons/duru", b"sid-a"), ("/static/vendor/htmx.min.js", b"htmx")):
            with open_url(server.local + path) as response:
                assert content in response.read()


def test_a_bad_certificate_gets_one_line(tmp_path):
    assert "PEM certificate" in refusal(tmp_path, "--cert", __file__, "--key", __file__)


@pytest.mark.parametrize(("proxy", "believed"), [("127.0.0.1", True), ("192.0.2.1", False)])
def test_only_a_trusted_proxy_can_say_that_a_request_was_https(tmp_path, proxy, believed):
    with (
        Server(tmp_path, SESSION_LAB_TRUSTED_PROXY=proxy) as server,
        open_url(Request(server.local + "/resume", headers={"X-Forwarded-Proto": "https"})) as response,
    ):
        assert response.headers["Set-Cookie"].startswith("__Host-") == believed


def test_a_body_that_is_declared_too_large_is_refused_before_it_arrives(tmp_path):
    with Server(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(b"POST /resume HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n")
        client.sendall(b"Content-Length: 50000000\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"


def test_the_link_leads_to_the_instructor_port_and_the_students_port_refuses(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        students_port = probe.getsockname()[1]
    server = Server(tmp_path, "--instructor-port", "0")
    server.port = students_port
    with server:
        page, _token = re.search(r"(\S+)#token=(\S+)", server.output).groups()
        open_url(page).close()
        with pytest.raises(HTTPError) as refused:
            open_url(
                Request(f"http://127.0.0.1:{students_port}/instructor/sign-in", headers={"Host": page.split("/")[2]})
            )
        with refused.value as reply:
            assert reply.status == 403


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "lab.sqlite3").write_text("not a database" * 100)
    assert "restore BACKUP --replace" in refusal(tmp_path, "--port", "0")
