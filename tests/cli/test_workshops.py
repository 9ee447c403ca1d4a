import csv
import io
import json
import re
import socket
from contextlib import ExitStack

import pytest

from tests.support.phone import Phone
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        server.code = json.loads(server.run("workshop", "create", "--title", "Güvenlik", "--json"))["code"]
        yield server


def exported(server):
    return list(csv.DictReader(io.StringIO(server.run("workshop", "export", server.code.lower()).decode())))


def test_an_acknowledged_answer_survives_kill_9(server):
    phone = Phone(server)
    phone.join(server.code, "李雷")
    phone.open("/lessons/duru")
    phone.answer()
    server.crash_and_restart()
    assert phone.open("/lessons/duru").count('data-result="right"') == 3
    assert [(row["learner"], row["learner_id"]) for row in exported(server)] == [("李雷", "1")] * 3


def test_fifty_stalled_posts_do_not_hold_up_the_class(server):
    with ExitStack() as stack:
        for _ in range(50):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            stalled.sendall(f"POST /join/{server.code} HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nname=".encode())
        phone = Phone(server)
        phone.join(server.code, "Ada")
        phone.open("/lessons/duru")
        assert 'data-result="right"' in phone.answer()


def test_no_log_holds_a_handle_a_link_or_a_resume_code(server):
    greeting = server.output
    assert "Students cannot join yet" in greeting
    phone, path = Phone(server), server.run("instructor", "link").decode().strip().removeprefix(server.local)
    phone.open(path)
    assert "Güvenlik" in phone.open("/instructor/sign-in", {"token": path})
    phone.join(server.code, "Ada")
    code = re.search(r'"resume-code">(.*?)<', phone.open("/me"))[1]
    phone.open("/resume", {"code": code})
    assert server.output == greeting
    stored = b"".join(file.read_bytes() for file in (server.folder / "data").iterdir())
    for secret in (path.partition("=")[2], code.replace("-", ""), *(cookie.value for cookie in phone.cookies)):
        assert secret.encode() not in stored


@pytest.mark.parametrize("tag", ["tr-TR", "TR"])
def test_a_workshops_language_is_read_as_people_write_it(server, tag):
    code = json.loads(server.run("workshop", "create", "--title", "Dil", "--language", tag, "--json"))["code"]
    assert '<html lang="tr">' in Phone(server).join(code, "Ada")
