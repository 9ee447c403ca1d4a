import csv
import io
import json
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import psutil
import pytest

from lab.lessons.library import built_in_lessons
from tests.support.phone import Phone
from tests.support.server import APP, Server

pytestmark = pytest.mark.long

PROMPTS = built_in_lessons()["duru"].prompts


def burst(server, code, meanwhile):
    """Twelve learners answer as fast as they can. Returns what was acknowledged, and what had been by `meanwhile`."""
    acknowledged, busy = [], threading.Event()

    def answer(name):
        with suppress(OSError, HTTPException):
            (phone := Phone(server)).join(code, name)
            for prompt in PROMPTS:
                phone.open("/lessons/duru")
                phone.answer(prompt)
                acknowledged.extend((name, prompt.step_id, question.id) for question in prompt.questions)
                if len(acknowledged) > 100:
                    busy.set()

    with ThreadPoolExecutor(12) as pool:
        pool.map(answer, map(str, range(48)))
        assert busy.wait(60)
        so_far = set(acknowledged)
        meanwhile()
    return set(acknowledged), so_far


def new_workshop(server):
    return json.loads(server.run("workshop", "create", "--title", "Burst", "--json"))["code"]


def test_kill_9_during_a_burst_loses_no_acknowledged_answer(tmp_path):
    with Server(tmp_path) as server:
        code = new_workshop(server)
        acknowledged, _ = burst(server, code, server.kill)
        rows = csv.DictReader(io.StringIO(server.run("workshop", "export", code).decode()))
    assert acknowledged <= {(row["learner"], row["step"], row["question"]) for row in rows}
    assert len(acknowledged) < 48 * 31


def test_a_backup_during_a_class_is_consistent_and_disturbs_nobody(tmp_path):
    with Server(tmp_path) as server:
        acknowledged, so_far = burst(server, new_workshop(server), lambda: server.run("backup", str(tmp_path / "copy")))
    assert len(acknowledged) == 48 * 31
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        query = "SELECT name, step_id, question_id FROM answers JOIN learners ON learners.id = learner_id"
        assert (so_far <= set(copy.execute(query)), copy.execute("PRAGMA foreign_key_check").fetchall()) == (True, [])


def test_several_processes_can_start_together_on_a_new_sqlite_file(tmp_path):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(new_workshop, [Server(tmp_path)] * 4))) == 4


@pytest.mark.skipif(not (shutil.which("sh") and hasattr(psutil, "RLIMIT_NOFILE")), reason="needs Linux's ulimit")
@pytest.mark.parametrize(("flag", "raised"), [("-S", True), ("", False)])
def test_a_limit_of_256_open_files_is_raised_or_reported(tmp_path, flag, raised):
    with Server(tmp_path, command=("sh", "-c", f'ulimit {flag} -n 256; exec "$@"', "sh", *APP)) as server:
        assert (psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 256) == raised
        assert ("Only 256 open files" in server.output) != raised
