import pytest

from lab.lessons.library import built_in_lessons

LESSONS = built_in_lessons()
FIRST = LESSONS["duru"].prompts[0]

# Selenium's WebKitGTK class sets this off itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.mark.parametrize(
    ("lesson_id", "language", "right", "score"),
    [("duru", "en", True, "31 of 31 right"), ("real-code", "tr", False, "soruda 0 doğru")],
    ids=["duru", "real-code"],
)
def test_a_lesson_is_finished_on_a_phone(phone, lesson_id, language, right, score):
    phone.open(f"/?lang={language}")
    phone.open(f"/lessons/{lesson_id}")
    for step in LESSONS[lesson_id].steps:
        phone.find("html.script")
        phone.driver.execute_script("window.isSamePage = true")
        for prompt in step.prompts:
            phone.choose(prompt, right)
            phone.assert_fits_width()
            phone.lock_in()
        phone.find("[data-testid=verdict]")
        assert phone.driver.execute_script("return window.isSamePage"), "The answer was not swapped in"
        phone.assert_fits_width()
        phone.follow("[data-testid=next]")
    phone.reads("[data-testid=summary]", score)
    phone.assert_fits_width()


def test_a_phone_follows_a_led_vote(server, laptop, phone):
    def move(name):
        laptop.click(f"[name=move][value={name}]")

    laptop.driver.get(server.run("instructor", "link").decode().strip())
    laptop.follow("#sign-in [type=submit]")
    laptop.find("[name=title]").send_keys("Web security")
    for box in laptop.all("[name=lessons]"):
        if box.is_selected() != (box.get_attribute("value") == "duru"):
            box.click()
    laptop.click("[name=pace][value=led]")
    laptop.follow("main [type=submit]")
    code = laptop.find("[data-testid=code]").text
    phone.open(f"/join/{code}?lang=en")
    phone.find("[name=name]").send_keys("Çağla")
    phone.follow("main [type=submit]")
    move("start")
    phone.choose(FIRST)
    phone.lock_in()
    phone.reads("[data-testid=phase]", "locked in")
    laptop.reads("[data-testid=answered]", "1 answered")
    move("close")
    move("reveal")
    phone.until(lambda: len(phone.all("[data-result=right]")) == 3, "the verdict")
    phone.assert_fits_width()
    move("next")
    phone.choose(LESSONS["duru"].prompts[1])
    assert phone.find("#notice").text == ""


def test_the_sandbox_takes_steps_on_a_phone(phone):
    phone.open("/sandbox?lang=en")
    for action, verdict in (("login", ""), ("read", "Accepted"), ("logout", ""), ("read", "Rejected")):
        phone.follow(f"[name=do][value={action}]")
        phone.assert_fits_width()
        if verdict:
            phone.reads("[data-testid=decision]", verdict)
