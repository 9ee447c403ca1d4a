from contextlib import nullcontext

import pytest
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import select

from lab.settings import Settings
from lab.web.factory import create_app
from lab.web.templating import OPTIONS
from tests.support.databases import POSTGRES, scratch_database
from tests.support.people import Instructor, Person


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test` takes the first case of each sweep, and `make test-long` takes the rest."""
    begun = set()
    for item in items:
        if item.get_closest_marker("sweep"):
            if item.function in begun:
                item.add_marker("long")
            begun.add(item.function)


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """Each test has an app of its own, and compiling its templates would take longer than most tests do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(OPTIONS, "bytecode_cache", FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")))
        yield


@pytest.fixture
def database_url():
    with scratch_database() if POSTGRES else nullcontext() as url:
        yield url


@pytest.fixture
def app(tmp_path, database_url):
    app = create_app(Settings(tmp_path / "data", database_url))
    app.testing = True
    yield app
    app.extensions["lab"].desk.worker.close()
    app.extensions["lab"].db.close()


@pytest.fixture
def db(app):
    return app.extensions["lab"].db


@pytest.fixture
def rows(db):
    def read(table):
        with db.read() as connection:
            return connection.execute(select(table).order_by(*table.primary_key)).all()

    return read


@pytest.fixture
def travel(db, monkeypatch):
    """Stops the lab's wall clock, and moves it on by some seconds."""
    now = [db.now()]
    monkeypatch.setattr(db, "now", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


@pytest.fixture
def learner(app):
    return Person(app)


@pytest.fixture
def classmate(app):
    return Person(app)


@pytest.fixture
def instructor(app):
    return Instructor(app, "Instructor")


@pytest.fixture
def colleague(app):
    return Instructor(app, "Colleague")
