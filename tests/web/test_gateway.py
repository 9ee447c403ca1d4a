"""The gateway's queues and its waiting room, driven as uvicorn drives them."""

import asyncio
import threading

import pytest
from flask import Flask, request

from lab.web.serving import turns, waiting_room
from lab.web.serving.gateway import Gateway
from lab.web.serving.lanes import CROWDED, RULES, takes_lane, tool_lane
from lab.web.serving.waiting_room import WaitingRoom
from tests.support.threads import on_own_thread


def run(coroutine):
    """Playwright may already have a loop running in this thread."""
    return on_own_thread(asyncio.run, asyncio.wait_for(coroutine, 20))


async def ask(gateway, path, *cookies, leaves=None):
    messages, sent = [{"type": "http.request", "body": b"", "more_body": False}], []

    async def receive():
        if messages:
            return messages.pop()
        await (leaves or asyncio.Event()).wait()
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"lab"), *((b"cookie", cookie.encode()) for cookie in cookies)]
    scope = {"method": "GET", "path": path, "query_string": b"", "headers": headers, "scheme": "http"}
    await gateway({**scope, "server": ("lab", 80), "client": ("10.0.0.1", 1), "http_version": "1.1"}, receive, send)
    return sent[0]["status"], sent[1]["body"]


class Site:
    """Its tools wait until they are let go, and note the order in which they ran."""

    def __init__(self):
        self.app, self.let_go, self.ran = Flask(__name__), threading.Event(), []
        self.app.before_request(lambda: ("crowded", 503) if request.environ.get(CROWDED) else None)
        self.app.get("/page", endpoint="page")(lambda: ",".join(request.cookies))
        self.app.get("/tool/<name>", endpoint="tool")(tool_lane(lambda name: self.work(name)))
        self.app.get("/answer/<name>", endpoint="answer")(takes_lane("tool")(lambda name: self.work(name)))
        self.gateway = Gateway(self.app, 0)

    def work(self, name):
        self.ran.append(name)
        assert self.let_go.wait(10)
        return ""

    async def queue(self, *requests, leaves=None):
        tasks = []
        for path, who in requests:
            tasks.append(asyncio.create_task(ask(self.gateway, path, f"who={who}", leaves=leaves)))
            await asyncio.sleep(0.002)
        return tasks


@pytest.fixture
def site():
    return Site()


def test_a_busy_tool_holds_up_no_page_and_browsers_take_turns_at_it(site):
    async def crowd():
        tasks = await site.queue(*[(f"/tool/a{n}", "a") for n in range(3)], ("/tool/b", "b"), ("/tool/c", "c"))
        assert (await ask(site.gateway, "/page", "who=a"))[0] == 200
        site.let_go.set()
        return await asyncio.gather(*tasks)

    assert {status for status, _ in run(crowd())} == {200}
    assert site.ran == ["a0", "b", "c", "a1", "a2"]


def test_a_tools_work_for_a_browser_that_has_gone_is_dropped_but_its_answer_is_stored(site):
    async def crowd():
        leaves = asyncio.Event()
        tasks = await site.queue(("/tool/first", "a"))
        tasks += await site.queue(("/tool/gone", "b"), ("/answer/kept", "c"), leaves=leaves)
        leaves.set()
        await asyncio.sleep(0.01)
        site.let_go.set()
        await asyncio.gather(*tasks)

    run(crowd())
    assert site.ran == ["first", "kept"]


def test_one_browser_cannot_fill_the_queue_and_a_full_one_still_takes_answers(site, monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", RULES["tool"].most_each + 1)

    async def crowd():
        own = [("/tool/a", "a")] * (RULES["tool"].most_each + 1)
        tasks = await site.queue(*own, ("/tool/b", "b"), ("/tool/c", "c"), ("/answer/d", "d"))
        site.let_go.set()
        return await asyncio.gather(*tasks)

    assert run(crowd())[-4:] == [(503, b"crowded"), (200, b""), (503, b"crowded"), (200, b"")]


def test_repeated_cookie_headers_all_arrive(site):
    assert run(ask(site.gateway, "/page", "a=1", "b=2")) == (200, b"a,b")


def held(versions, change):
    """What phones that saw version 5 of workshops 1 and 2 are told, and how many threads they took."""
    room = WaitingRoom(lambda _ids: dict(versions))
    gateway = Gateway(Flask(__name__), 0, room)

    async def wait():
        threads = threading.active_count()
        tasks = [asyncio.create_task(ask(gateway, f"/class/wait/{1 + n % 2}/5")) for n in range(100)]
        await asyncio.sleep(0.1)
        assert not any(task.done() for task in tasks)
        assert threading.active_count() - threads <= 1
        change(room)
        statuses = [status for status, _ in await asyncio.gather(*tasks)]
        return set(statuses[::2]), set(statuses[1::2])

    return run(wait())


@pytest.mark.parametrize("change", [{1: 6}, {1: 2}, {1: None}], ids=["moved", "restored", "deleted"])
def test_a_poll_is_held_until_its_own_workshop_has_news(monkeypatch, change):
    monkeypatch.setattr(waiting_room, "HOLD_SECONDS", 1)
    versions = {1: 5, 2: 5}
    assert held(versions, lambda _room: versions.update(change)) == ({200}, {204})


def test_stopping_the_server_lets_every_phone_go():
    assert held({1: 5, 2: 5}, lambda room: setattr(room, "is_closing", lambda: True)) == ({204}, {204})
