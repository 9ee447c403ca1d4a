"""Stopping, damage, a full disk and a lost secret."""

import errno
import os
import re
import shutil
import signal
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import Engine, event

from lab.cli import main
from lab.settings import Settings
from lab.web.factory import create_app
from tests.support.people import Instructor, Person
from tests.support.server import Server, open_url

PAGE = 4096
DAMAGE = {
    "empty": lambda whole: b"",
    "text": lambda whole: b"not a database" * 100,
    "cut": lambda whole: whole[: 5 * PAGE],
    "hole": lambda whole: whole[: 12 * PAGE] + b"\xff" * PAGE + whole[13 * PAGE :],
}


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path / "data")


def cli(settings, *arguments, **variables):
    variables = {"SESSION_LAB_DATA": str(settings.data), "SESSION_LAB_DATABASE_URL": None, **variables}
    return CliRunner().invoke(main, [*map(str, arguments)], env=variables)


def refusal(result):
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1), result.exception
    return result.stderr


@contextmanager
def running(settings):
    app = create_app(settings)
    with closing(app.extensions["lab"].db):
        yield app


def shown_code(person):
    found = re.search(r'"resume-code">(.*?)<', person.open("/me").text)
    return found and found[1]


def resumed(app, code):
    (person := Person(app)).open("/resume")
    assert person.post("/resume", {"code": code}).status_code == 200
    return person


def new_learner(app):
    (person := Person(app)).answer()
    return shown_code(person)


@pytest.mark.parametrize("name", [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)])
def test_stopping_leaves_one_whole_file(tmp_path, name):
    with Server(tmp_path) as server:
        open_url(server.local).close()
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(30) == 0
    assert [file.name for file in (tmp_path / "data").glob("lab.*")] == ["lab.sqlite3"]
    with closing(sqlite3.connect(shutil.copy(tmp_path / "data" / "lab.sqlite3", tmp_path))) as copy:
        assert copy.execute("SELECT count(*) FROM instructor_links").fetchone() == (1,)


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_gets_one_line_and_a_restore_keeps_the_damaged_file(settings, tmp_path, kind):
    with running(settings) as app:
        code = new_learner(app)
    cli(settings, "backup", backup := tmp_path / "backup")
    settings.database_file.write_bytes(damaged := DAMAGE[kind](settings.database_file.read_bytes()))
    os.utime(settings.database_file, (0, 0))
    for arguments in (["instructor", "link"], ["backup", tmp_path / "other"], ["restore", backup]):
        assert re.search("is damaged.*--replace", refusal(cli(settings, *arguments)))
    assert "not a whole backup" in refusal(cli(settings, "restore", __file__, "--replace"))
    assert settings.database_file.read_bytes() == damaged
    result = cli(settings, "restore", backup, "--replace")
    assert Path(re.search("kept as (.*)", result.stdout)[1]).read_bytes() == damaged
    with running(settings) as app:
        assert "steps done" in resumed(app, code).page.text


def test_damage_under_a_running_lab_is_logged_in_one_line(settings, caplog):
    with running(settings) as app:
        (person := Person(app)).answer()
        app.extensions["lab"].db.close()
        settings.database_file.write_bytes(b"not a database" * 100)
        assert person.open("/me").status_code == 503
    assert ("is damaged" in caplog.text, "Traceback" in caplog.text) == (True, False)


def test_a_database_that_another_process_is_making_is_not_damaged(settings):
    settings.prepare()
    with closing(sqlite3.connect(settings.database_file, check_same_thread=False)) as other:
        (making := threading.Timer(0.2, other.execute, ["PRAGMA journal_mode=WAL"])).start()
        assert cli(settings, "instructor", "link").exit_code == 0
        making.join()


def test_a_full_database_gets_one_line(settings):
    def allow_no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count=1")

    cli(settings, "instructor", "link")
    event.listen(Engine, "connect", allow_no_more_pages)
    try:
        results = (cli(settings, "workshop", "create", "--title", "T", "--plan", "180") for _ in range(30))
        assert "Free some space" in refusal(next(result for result in results if result.exit_code))
    finally:
        event.remove(Engine, "connect", allow_no_more_pages)


@pytest.mark.parametrize("failing", [(Path, "write_text"), (shutil, "copyfile")])
def test_a_restore_on_a_full_disk_changes_nothing(settings, tmp_path, monkeypatch, failing):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli(settings, "instructor", "link")
    cli(settings, "backup", tmp_path / "backup")
    before = {file: file.read_bytes() for file in settings.data.iterdir()}
    monkeypatch.setattr(*failing, no_room)
    assert "Free some space" in refusal(cli(settings, "restore", tmp_path / "backup", "--replace"))
    assert {file: file.read_bytes() for file in settings.data.iterdir()} == before


def test_a_code_given_between_a_restore_and_the_restart_works_and_is_shown(settings, tmp_path):
    cli(other := Settings(tmp_path / "other"), "instructor", "link")
    cli(other, "backup", tmp_path / "backup")
    with running(settings) as app:
        Instructor(app, "Instructor")
        assert cli(settings, "restore", tmp_path / "backup").exit_code == 0
        code = new_learner(app)
    with running(settings) as app:
        assert shown_code(resumed(app, code)) == code


@pytest.mark.parametrize("left", [b"", b"\n", b" \r\n"])
def test_a_lost_secret_is_reported_and_no_page_shows_a_dead_code(settings, left):
    with running(settings) as first:
        code = shown_code(early := resumed(first, new_learner(first)))
        assert cli(settings, "instructor", "link").stderr == ""
        settings.secret_file.write_bytes(left)
        assert "Put the old file back" in cli(settings, "instructor", "link").stderr
        with running(settings) as second:
            assert shown_code(resumed(second, code.lower())) == code
        assert (shown_code(early), "still works" in early.page.text) == (None, True)


def test_after_a_lost_secret_a_phone_in_class_is_sent_to_its_resume_code(settings):
    settings.prepare()
    with running(settings) as app:
        assert "would list you twice" in Person(app).open("/class").text
        assert "would list you twice" not in Person(app).open("/join").text


def test_a_database_that_has_gone_is_reported(settings):
    assert cli(settings, "instructor", "link").stderr == ""
    settings.address_file.write_text("http://127.0.0.1:8000")
    assert cli(settings, "instructor", "link").stderr == ""
    settings.database_file.unlink()
    assert "is gone" in cli(settings, "instructor", "link").stderr


def test_restore_says_what_to_do_with_a_copy_of_the_database_or_no_file(settings, tmp_path):
    cli(copy := Settings(tmp_path / "copy"), "instructor", "link")
    assert f"backup lab.backup --data {copy.data}" in refusal(cli(settings, "restore", copy.database_file))
    assert "no file" in refusal(cli(settings, "restore", tmp_path / "nothing"))


@pytest.mark.parametrize("garbage", [b"\0" * 65, b"\xff\xfe"])
def test_a_damaged_secret_gets_one_line(settings, garbage):
    settings.prepare()
    settings.secret_file.write_bytes(garbage)
    assert "delete it" in refusal(cli(settings, "instructor", "link"))


def test_an_unknown_home_folder_and_an_unreadable_url_get_one_line(settings, tmp_path):
    assert "whole path" in refusal(cli(settings, "instructor", "link", "--data", "~no-such-user/x"))
    for url in (f"sqlite:///{tmp_path}/x?timeout=abc", "postgresql://lab:hunter2/lab"):
        line = refusal(cli(settings, "instructor", "link", SESSION_LAB_DATABASE_URL=url))
        assert ("SESSION_LAB_DATABASE_URL" in line, "hunter2" in line) == (True, False)
