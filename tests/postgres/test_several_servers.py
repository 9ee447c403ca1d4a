"""Run by `make test-postgres`."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from sqlalchemy import make_url

from lab.classroom.storage import tables
from tests.support.databases import administer
from tests.support.people import hidden_fields
from tests.support.phone import Phone
from tests.support.server import Server


@pytest.fixture
def servers(tmp_path, database_url):
    """Three hosts, each with a data folder of its own, that start together on an empty database."""
    folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield list(pool.map(lambda f: stack.enter_context(Server(f, SESSION_LAB_DATABASE_URL=database_url)), folders))


def test_a_led_workshop_needs_no_sticky_routing(servers):
    def on(index, phone):
        phone.server = servers[index]
        return phone

    def move(index, name):
        on(index, teacher).open(console)
        return on(1 - index, teacher).open(console, {"move": name})

    teacher, ada, bo = (Phone(servers[0]) for _ in range(3))
    teacher.open("/instructor/sign-in")
    on(1, teacher).open("/instructor/sign-in", {"token": re.search(r"#token=(\S+)", servers[2].output)[1]})
    on(0, teacher).open("/instructor", {"title": "Campus", "pace": "led", "language": "en", "lessons": "duru"})
    console = teacher.path
    for phone in (ada, bo):
        on(0, phone).open("/join/" + console.rpartition("/")[2])
        on(1, phone).open(phone.path, {"name": "Ada"})
    move(0, "start")
    for phone in (ada, bo):
        on(0, phone).open("/class")
    assert "locked in" in on(1, ada).answer()
    assert "1 answered · 2 joined" in move(1, "close")
    with pytest.raises(OSError, match="409") as refused:
        on(1, bo).answer()
    refused.value.close()
    move(0, "reveal")
    assert on(0, ada).open("/class/poll/1/1").count('data-result="right"') == 3


def test_racing_joins_and_double_clicks_across_servers(servers):
    code = re.search(r"/join/(\w+)", servers[0].run("workshop", "create", "--title", "Race").decode())[1]

    def double_click(_):
        first, second = Phone(servers[0]), Phone(servers[1])
        second.text = first.open(f"/join/{code}")
        for cookie in first.cookies:
            second.cookies.set_cookie(cookie)
        with ThreadPoolExecutor() as clicks:
            list(clicks.map(lambda phone: phone.open(f"/join/{code}", {"name": "Ada"}), (first, second)))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(double_click, range(16)))
    assert servers[1].run("workshop", "export", code, "--per", "learner").count(b"Ada") == 16


def test_a_database_that_is_away_gives_try_again_and_recovers(learner, database_url, rows):
    name = make_url(database_url).database
    learner.answer()
    form = hidden_fields(learner.page.text)
    administer(
        f"ALTER DATABASE {name} ALLOW_CONNECTIONS false",
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    for _ in range(2):
        page = learner.post("/lessons/duru/login-sent", {"q-evidence": "store"}, form)
        assert (page.status_code, "Try again" in page.text) == (503, True)
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert learner.post("/lessons/duru/login-sent").status_code == 200
    assert rows(tables.answers)[-1].answer == "store"
