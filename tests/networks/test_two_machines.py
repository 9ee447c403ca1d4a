"""An instructor's laptop and a student's phone, each with a network stack and a Chromium of its own."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.hosts import Host
from tests.support.server import APP, ROOT, Server
from tests.support.student import LAPTOP, SHORT_PHONE, choose, lock_in
from tests.support.teacher import create_workshop, move, open_projector, sign_in

FIRST = built_in_lessons()["duru"].prompts[0]
RECIPE = re.search(r"docker run .*?```", (ROOT / "docs" / "running.md").read_text("utf-8"), re.DOTALL)[0]
LAPTOP_ADDRESS, CONTAINER_ADDRESS = "192.168.1.20", "172.17.0.2"
ROOM = f"http://{LAPTOP_ADDRESS}:8000"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def hosts(stack):
    laptop, phone, container = (stack.enter_context(Host()) for _ in range(3))
    # The bridge comes first and has the lower address, and still must not be what the QR code names.
    laptop.wire("docker0", "172.17.0.1", container, CONTAINER_ADDRESS)
    laptop.wire("wlan0", LAPTOP_ADDRESS, phone, "192.168.1.77")
    return laptop, phone, container


@pytest.fixture
def page_on(stack, chromium, tmp_path):
    def open_page(host, viewport):
        browser = host.launch(chromium.browser_type, tmp_path)
        stack.callback(browser.close)
        return browser.new_context(viewport=viewport, reduced_motion="reduce").new_page()

    return open_page


def start_lab(stack, host, folder, *options):
    server = Server(folder, *options, command=(*host.inside, *APP))
    server.port = 8000
    return stack.enter_context(server)


def new_link(server):
    return server.run("instructor", "link").decode().strip()


def scan(wall, folder):
    wall.locator("img[src$='qr.svg']").screenshot(path=folder / "qr.png")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "qr.png"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def join_by_qr_code_and_vote(console, student, folder):
    code = create_workshop(console, "led")
    address = scan(open_projector(console), folder)
    assert address == f"{ROOM}/join/{code.replace('-', '')}"
    student.goto(address)
    student.locator("[name=name]").fill("Ada")
    student.keyboard.press("Enter")
    student.wait_for_url("**/class")
    move(console, "start")
    choose(student, FIRST)
    lock_in(student)
    expect(student.get_by_test_id("phase")).to_contain_text("locked in")
    move(console, "close", "reveal")
    expect(student.locator("[data-result=right]")).to_have_count(3)


def assert_shut_to_the_room(phone, student, console, link):
    """Even to someone who has a good link and the instructor's cookie, or who names the laptop's own address."""
    local = "/".join(link.split("/")[:3])
    student.context.add_cookies([{**cookie, "domain": LAPTOP_ADDRESS} for cookie in console.context.cookies()])
    for url in (link, console.url, console.url + "/projector", console.url + "/learners"):
        assert student.goto(url.replace(local, ROOM)).status == 403, url
    assert phone.status_of(f"{ROOM}/instructor/sign-in", host=local.removeprefix("http://")) == 403


def test_the_qr_code_lets_a_student_in_and_instructor_pages_stay_shut(stack, hosts, page_on, tmp_path):
    laptop, phone, _ = hosts
    server = start_lab(stack, laptop, tmp_path, "--host", "0.0.0.0")
    console, student = sign_in(page_on(laptop, LAPTOP), new_link(server)), page_on(phone, SHORT_PHONE)
    assert laptop.status_of(ROOM) == 200
    assert "Another device has connected" not in server.output
    join_by_qr_code_and_vote(console, student, tmp_path)
    assert "Another device has connected" in server.output
    assert_shut_to_the_room(phone, student, console, new_link(server))


def test_unless_it_is_asked_to_the_lab_lets_no_other_machine_in(stack, hosts, tmp_path):
    laptop, phone, _ = hosts
    server = start_lab(stack, laptop, tmp_path)
    assert (laptop.status_of(server.local), phone.status_of(ROOM)) == (200, 0)


def test_the_container_recipe_opens_instructor_pages_to_the_laptop_alone(stack, hosts, page_on, tmp_path):
    laptop, phone, container = hosts
    server = start_lab(stack, container, tmp_path, *re.search(r"exec session-lab (.*?)'", RECIPE)[1].split())
    for address, outer, inner in re.findall(r"-p (?:([\d.]+):)?(\d+):(\d+)", RECIPE):
        stack.enter_context(laptop.publishing(address or "0.0.0.0", outer, f"{CONTAINER_ADDRESS}:{inner}"))
    console, student = sign_in(page_on(laptop, LAPTOP), new_link(server)), page_on(phone, SHORT_PHONE)
    assert console.url == "http://127.0.0.1:8001/instructor"
    join_by_qr_code_and_vote(console, student, tmp_path)
    assert_shut_to_the_room(phone, student, console, new_link(server))
    assert phone.status_of(f"http://{LAPTOP_ADDRESS}:8001/instructor/sign-in", host="127.0.0.1:8001") == 0
    for host in (laptop, container):
        assert host.status_of("http://127.0.0.1:8000/instructor/sign-in") == 403
