"""What goes wrong in a real room: a clicker, two screens, a bad line, and phones that wander off."""

import re

import pytest
from playwright.sync_api import expect

from lab.lessons.library import built_in_lessons
from tests.support.server import Server
from tests.support.student import (
    LAYERS,
    SHORT_PHONE,
    answer_step,
    assert_accessible,
    assert_fits_width,
    choose,
    is_in_view,
    lock_in,
    play,
    settle,
)
from tests.support.teacher import (
    assert_fits_wall,
    click_clicker,
    create_from_plan,
    create_workshop,
    join,
    move,
    open_projector,
    sign_in,
)

pytestmark = pytest.mark.long

LESSONS = built_in_lessons()
DURU = LESSONS["duru"]
FIRST = DURU.prompts[0]
LONG_TITLE = "Güvenli yazılım geliştirme, beşinci hafta: oturumlar ve çerezler"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server.announced(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def console(new_page, server):
    page = new_page(base_url=server.local, reduced_motion="reduce", timezone_id="Europe/Istanbul")
    return sign_in(page, server.run("instructor", "link").decode())


@pytest.fixture
def new_phone(new_page, server):
    return lambda **options: new_page(base_url=server.local, viewport=SHORT_PHONE, reduced_motion="reduce", **options)


def hand_boxes(page):
    if not page.locator(".hands[open]").count():
        page.locator(".hands summary").click()
    return page.locator(".hands fieldset").first.locator("[type=number]")


def type_hands(page, *counts):
    boxes = hand_boxes(page)
    for place, count in enumerate(counts):
        boxes.nth(place).fill(str(count))


def expect_chart(page, *counts):
    rows = page.get_by_test_id("distribution").locator(".result").first.locator(".round > :last-child")
    expect(rows).to_have_text([str(count) for count in counts])


def first_choice(phone):
    return phone.get_by_test_id("prediction").locator(".choice, .number input").first


def test_typed_hand_counts_survive_a_reveal_by_clicker(console):
    create_workshop(console, "led")
    wall = open_projector(console)
    move(wall, "start")
    type_hands(wall, 10, 12, 3)
    click_clicker(wall, "PageDown", "PageDown")
    expect_chart(wall, 10, 12, 3)


def test_correcting_one_hand_count_keeps_the_others(console):
    create_workshop(console, "led")
    move(console, "start")
    type_hands(console, 10, 12, 3)
    console.get_by_role("button", name="Save the counts").click()
    expect_chart(console, 10, 12, 3)
    hand_boxes(console).nth(1).fill("13")
    console.keyboard.press("Enter")
    expect_chart(console, 10, 13, 3)
    expect(console.get_by_test_id("answered")).to_contain_text("open")


def test_hand_counts_are_saved_after_a_move_on_the_other_screen(console):
    create_workshop(console, "led")
    move(console, "start")
    wall = open_projector(console)
    type_hands(console, 10, 12, 3)
    click_clicker(wall, "PageDown", "PageDown")
    for _ in range(2):  # The second poll shows that the first has been dealt with.
        console.wait_for_event("requestfinished", lambda request: "seen=" in request.url)
    console.get_by_role("button", name="Save the counts").click()
    for screen in (console, wall):
        expect_chart(screen, 10, 12, 3)


def test_a_vote_that_misses_the_close_is_still_chosen_when_it_reopens(console, new_phone):
    phone = join(new_phone(), create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    phone.route("**/class/poll/**", lambda route: route.fulfill(status=204))
    move(console, "close")
    lock_in(phone)
    expect(phone.locator(".problem")).to_be_visible()
    phone.unroute("**/class/poll/**")
    move(console, "reopen")
    expect(phone.get_by_test_id("prediction").locator(":checked")).to_have_count(4)
    lock_in(phone)
    expect(phone.get_by_test_id("phase")).to_contain_text("locked in")


@pytest.mark.parametrize("moving_on", ["skip", "go three-clocks"])
def test_a_phone_that_was_still_choosing_is_told_that_the_vote_is_gone(console, new_phone, moving_on):
    code = create_from_plan(console, 90)
    choosing, idle = (join(new_phone(), code, name, number=name) for name in ("Ada", "Bo"))
    move(console, "go duru")
    choose(choosing, FIRST)
    move(console, moving_on)
    expect(choosing.locator("#notice")).to_contain_text("not counted")
    expect(idle.get_by_test_id("story")).not_to_contain_text("Duru logs in")
    expect(idle.locator("#notice")).to_be_empty()


def test_a_vote_that_failed_in_an_outage_is_shown_as_unsent(console, new_phone):
    phone = join(new_phone(), create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    phone.context.set_offline(True)
    lock_in(phone)
    notice = phone.locator("#notice")
    expect(notice).to_contain_text("cannot be reached")
    phone.context.set_offline(False)
    expect(notice).to_contain_text("may not have reached")
    lock_in(phone)
    expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
    expect(notice).to_be_hidden()


def test_an_unsent_vote_is_forgotten_once_its_question_is_over(console, new_phone):
    phone = join(new_phone(), create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    phone.context.set_offline(True)
    lock_in(phone)
    expect(phone.locator("#notice")).to_contain_text("cannot be reached")
    move(console, "close", "reveal")
    phone.context.set_offline(False)
    expect(phone.get_by_test_id("prediction")).to_have_count(0)
    move(console, "next")
    choose(phone, DURU.prompts[1])
    phone.context.set_offline(True)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("#notice")).to_contain_text("cannot be reached")
    phone.context.set_offline(False)
    expect(phone.locator("#notice")).to_be_empty()


@pytest.mark.parametrize(
    ("lesson_id", "stops"),
    [
        ("seven-flows", {"fixation-points": ["jump fixation-points"], "survivors": ["jump survivors"]}),
        ("duru", {FIRST.id: [], DURU.prompts[1].id: ["close", "reveal", "next"]}),
    ],
    ids=["long steps", "follow-up"],
)
def test_a_vote_opens_in_view(console, new_phone, lesson_id, stops):
    phone = join(new_phone(locale="tr"), create_workshop(console, "led", lesson_id), "Ada")
    move(console, "start")
    for prompt_id, moves in stops.items():
        move(console, *moves)
        expect(phone.get_by_test_id("prediction").locator("[name=prompt]")).to_have_value(re.compile(prompt_id))
        settle(phone)
        assert is_in_view(first_choice(phone)), prompt_id
        phone.evaluate("scrollTo(0, document.body.scrollHeight)")


def test_the_wall_shows_the_primer_and_the_same_letters_as_phones(console, new_phone):
    phone = join(new_phone(), create_workshop(console, "led", "seven-flows"), "Ada")
    wall = open_projector(console)
    move(wall, "start")
    expect(wall.get_by_test_id("story")).to_contain_text("Rule 2")
    lettered = [
        f"{letter}. {text}"
        for letter, text in zip("ABCD", wall.locator(".options li").all_text_contents(), strict=False)
    ]
    expect(phone.locator(".questions .choice")).to_have_text(lettered)
    expect(wall.locator(".hands label")).to_have_text(lettered)


def test_the_qr_code_shows_only_while_someone_can_join(console):
    create_workshop(console, "led")
    wall = open_projector(console)
    expect(wall.locator("img[src$='qr.svg']")).to_be_visible()
    console.locator("[name=joining]").click()
    expect(wall.locator("img[src$='qr.svg']")).to_have_count(0)


@pytest.mark.parametrize("lesson_id", [id for id, lesson in LESSONS.items() if lesson.text("tr").closing])
def test_a_summary_and_its_closing_notes_fit_the_wall(console, lesson_id):
    create_workshop(console, "led", lesson_id, "tr")
    move(console, "start", f"jump {LESSONS[lesson_id].steps[-1].id}")
    wall = open_projector(console)
    move(wall, "skip")
    assert_fits_wall(wall)
    click_clicker(wall, "PageDown")
    expect(wall.get_by_test_id("closing")).to_be_visible()
    assert_fits_wall(wall)


@pytest.mark.parametrize("lesson_id", ["duru", "seven-flows", "cookie-flags", "tokens", "ledger"])
def test_a_debrief_fits_the_wall(console, new_phone, lesson_id):
    phone = join(new_phone(), create_workshop(console, "self", lesson_id, "tr"), "Ada")
    wall = open_projector(console)
    console.goto(console.url + "/agenda")
    console.locator("[name=what]").select_option(".debrief")
    with console.expect_navigation():
        console.locator("#add button").click()
    play(phone, lesson_id, right=False)
    wall.reload()
    while not wall.get_by_test_id("debrief").count():
        click_clicker(wall, "PageDown")
    for page in (1, 2, 3):
        expect(wall.locator("h1")).to_contain_text(f"{page}/3")
        assert_fits_wall(wall)
        click_clicker(wall, "PageDown")


def test_a_phone_that_wanders_off_is_brought_back(console, new_phone):
    phone = join(new_phone(), create_workshop(console, "led"), "Ada")
    move(console, "start", "jump login-arrives", "close", "reveal")
    phone.get_by_role("link", name="Open in sandbox").click()
    expect(phone.get_by_test_id("class-is-on")).to_be_visible()
    move(console, "next")
    expect(phone.locator("[name=prompt]")).to_have_value(DURU.steps[2].prompts[0].id)

    phone.get_by_test_id("my-name").click()
    expect(phone.get_by_test_id("class-is-on")).to_be_visible()
    phone.get_by_role("button", name="Work on my own").click()
    expect(phone.get_by_test_id("my-class")).to_have_text("Back to Web security")
    phone.get_by_test_id("my-class").click()
    phone.get_by_role("button", name="Ada").click()
    expect(phone.locator("[name=prompt]")).to_have_value(DURU.steps[2].prompts[0].id)


def test_a_phone_in_the_middle_of_an_answer_is_told_and_not_moved(console, new_phone):
    phone = join(new_phone(), create_from_plan(console, 90), "Ada", "1")
    move(console, "go three-clocks")
    choose(phone, LESSONS["three-clocks"].prompts[0])
    move(console, "onward")
    expect(phone.get_by_test_id("class-is-on")).to_contain_text("has moved on")
    lock_in(phone)
    expect(phone.locator("[data-result=right]")).to_have_count(3)


def test_without_script_a_led_page_reloads_after_a_vote_and_a_reveal(console, new_phone):
    phone = join(new_phone(java_script_enabled=False), create_workshop(console, "led"), "Ada")
    move(console, "start")
    choose(phone, FIRST)
    lock_in(phone)
    expect(phone.get_by_test_id("phase")).to_contain_text("locked in")
    move(console, "close", "reveal")
    expect(phone.locator("[data-result=right]")).to_have_count(3)
    move(console, "next")
    expect(phone.locator("[name=prompt]")).to_have_value(DURU.prompts[1].id)


def test_the_clicker_works_wherever_the_focus_is_and_on_any_layout(console):
    create_workshop(console, "led")
    wall = open_projector(console)
    state = wall.get_by_test_id("answered")
    click_clicker(wall, "ArrowRight")
    hand_boxes(wall).first.focus()
    click_clicker(wall, "ArrowRight")
    expect(state).to_contain_text("closed")
    click_clicker(wall, "PageUp")
    expect(state).to_contain_text("open")
    click_clicker(wall, "PageDown", "Shift+B")
    expect(console.get_by_test_id("answered")).to_contain_text("Vote 2")
    click_clicker(wall, "PageUp", "PageDown")
    expect(state).to_contain_text("open")


def test_the_full_stop_key_of_a_turkish_layout_starts_a_second_vote(console):
    create_workshop(console, "led")
    move(console, "start", "close")
    console.locator("body").dispatch_event("keydown", {"key": "ç", "code": "Period"})
    expect(console.get_by_test_id("answered")).to_contain_text("Vote 2")


def test_the_clicker_works_after_a_second_was_typed_on_the_clock(console):
    create_workshop(console, "led")
    move(console, "start", "jump first-book", "close", "reveal")
    console.locator("[name=t]").fill("5")
    with console.expect_response(re.compile(r"[?&]t=5")):
        console.keyboard.press("Enter")
    settle(console)
    click_clicker(console, "ArrowRight")


def test_a_second_console_keeps_up_with_joining_and_deletion(console, new_phone):
    code = create_workshop(console, "self")
    join(new_phone(), code, "Zeynep")
    second = console.context.new_page()
    second.goto(console.url)
    expect(second.get_by_test_id("grid")).to_contain_text("Zeynep")
    console.locator("[name=joining]").click()
    expect(second.locator("[name=joining]")).to_have_attribute("value", "open")
    console.get_by_role("link", name="Settings").click()
    console.locator("[name=confirm]").fill(code)
    console.keyboard.press("Enter")
    second.wait_for_url("**/instructor")
    expect(second.locator("body")).not_to_contain_text("Zeynep")


def test_a_due_time_is_read_in_the_readers_time_zone(console, new_phone):
    code = create_workshop(console, "self")
    console.goto(console.url + "/agenda")
    item = console.locator("#item-duru")
    item.locator("summary").click()
    expect(item).to_contain_text("Europe/Istanbul")
    item.locator("[name=due]").fill("2099-07-15T17:00")
    item.get_by_role("button", name="Save").click()
    expect(item.locator("time")).to_contain_text("17:00")
    expect(item.locator("[name=due]")).to_have_value("2099-07-15T17:00")
    phone = join(new_phone(timezone_id="America/New_York"), code, "Ada")
    phone.goto("/")
    expect(phone.get_by_test_id("agenda").locator("time")).to_contain_text("Jul 15, 10:00 EDT")


@pytest.mark.parametrize("pace", ["self", "led"])
def test_a_long_name_and_title_leave_durus_steps_in_view(console, new_phone, pace):
    code = create_workshop(console, pace, title=LONG_TITLE)
    phone, missing = join(new_phone(locale="tr"), code, "W" * 40), []
    if pace == "led":
        move(console, "start")
    else:
        phone.goto("/lessons/duru")
    for step in DURU.steps:
        if pace == "led" and step.index:
            move(console, f"jump {step.id}")
        expect(phone.locator("[name=prompt]")).to_have_value(step.prompts[0].id)
        phone.wait_for_load_state()
        settle(phone)
        things = {name: phone.get_by_test_id(name) for name in ("story", *LAYERS)} | {"choice": first_choice(phone)}
        missing += [f"{step.id}: {name}" for name, thing in things.items() if not is_in_view(thing)]
        assert_fits_width(phone)
        if pace == "self":
            answer_step(phone, step)
            phone.get_by_test_id("next").click()
    assert not missing, "; ".join(missing)


def test_the_agendas_pages_are_accessible_and_fit_a_phone(console, new_phone):
    def check(page):
        assert_fits_width(page)
        assert_accessible(page)

    code = create_from_plan(console, 90, "tr", LONG_TITLE)
    base = console.url
    phone = join(new_phone(locale="tr"), code, "W" * 40, "0042")
    join(new_phone(), code, "Ada", "0042")
    check(phone)
    console.set_viewport_size(SHORT_PHONE)
    console.goto(base + "?lang=tr")
    move(console, "go duru")
    choose(phone, FIRST, right=False)
    lock_in(phone)
    expect(console.get_by_test_id("advice")).to_be_visible()
    check(console)
    move(console, "close", "reveal", "go three-clocks")
    answer_step(phone, LESSONS["three-clocks"].steps[0], right=False)
    expect(console.get_by_test_id("hardest")).to_be_visible()
    check(console)
    phone.goto("/")
    check(phone)
    move(console, "go debrief.1")
    check(console)
    for path in ("/instructor", base + "/projector", base + "/agenda", base + "/report", base + "/learners"):
        console.goto(path)
        for fold in console.locator("#item-duru summary, #marks summary, #lesson summary").all():
            fold.click()
        check(console)
    console.locator(".grid").get_by_role("link", name="WWW").click()
    expect(console.get_by_test_id("merge")).to_be_visible()
    check(console)
