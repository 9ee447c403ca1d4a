import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import event, exc, insert, select

from lab.classroom.storage.tables import instructors

pytestmark = pytest.mark.sqlite
WRITERS = 8


def names(db):
    with db.read() as connection:
        return set(connection.execute(select(instructors.c.name)).scalars())


def write_together(db, write):
    """All queue behind one writer, who goes on only once they are there."""
    holding = threading.Event()

    def first():
        with db.write() as connection:
            holding.set()
            while len(db._writers._queueing) < WRITERS:
                time.sleep(0.001)
            connection.execute(insert(instructors), {"name": "first", "name_key": "first"})

    with ThreadPoolExecutor(WRITERS + 1) as pool:
        leader = pool.submit(first)
        holding.wait()
        return [leader, *(pool.submit(write, str(number)) for number in range(WRITERS))]


def add(db, name, key=None):
    with db.write() as connection:
        connection.execute(insert(instructors), {"name": name, "name_key": name})
        if key:
            connection.execute(insert(instructors), {"name": "clash", "name_key": key})
    return name in names(db)


def test_writers_who_queue_share_one_commit_and_none_returns_before_it(db):
    commits = []
    event.listen(db.engine, "commit", lambda _: commits.append(time.sleep(0.05)))
    _, *others = write_together(db, lambda name: add(db, name))
    assert ([each.result() for each in others], len(commits)) == ([True] * WRITERS, 1)


def test_one_writers_failure_undoes_all_of_its_own_work_and_nobody_elses(db):
    results = write_together(db, lambda name: add(db, name, "first" if name == "3" else None))
    assert [type(each.exception()) for each in results if each.exception()] == [exc.IntegrityError]
    assert names(db) == {"first", *"0124567"}


def test_a_commit_that_fails_fails_for_everyone_in_it(db):
    def full(_connection):
        raise exc.OperationalError("COMMIT", {}, OSError("disk is full"))

    event.listen(db.engine, "commit", full)
    results = write_together(db, lambda name: add(db, name))
    event.remove(db.engine, "commit", full)
    assert ({type(each.exception()) for each in results}, names(db)) == ({exc.OperationalError}, set())
    assert add(db, "later")


def test_a_deletion_during_a_backup_waits_for_nobody_and_is_wiped_from_the_log_afterwards(db, monkeypatch):
    monkeypatch.setattr("lab.classroom.storage.database.RETRY_SECONDS", 0.01)
    log = Path(f"{db.engine.url.database}-wal")
    with db.snapshot() as backup:
        backup.execute(select(instructors)).all()
        add(db, "a name to forget")
        with db.write() as connection:
            connection.execute(instructors.delete())
        db.forget_deleted_rows()
        assert (add(db, "meanwhile"), b"a name to forget" in log.read_bytes()) == (True, True)
    for _ in range(500):
        if b"a name to forget" not in log.read_bytes():
            return
        time.sleep(0.01)
    pytest.fail("The name stayed in the log.")
