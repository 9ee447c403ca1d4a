"""The guide's 90-minute plan from the first join to the gradebook."""

import csv
import io
from collections import Counter

import openpyxl
import pytest
from playwright.sync_api import expect

from lab.classroom.agenda.plans import plans
from lab.exercises.practice import CHECKED, check_lesson
from lab.lessons.library import built_in_lessons
from tests.support.server import Server
from tests.support.student import SHORT_PHONE, choose, is_in_view, lock_in
from tests.support.teacher import (
    assert_fits_wall,
    click_clicker,
    create_from_plan,
    join,
    move,
    open_projector,
    sign_in,
)

pytestmark = pytest.mark.long

LESSONS = {item.id: item.lesson(built_in_lessons()) for item in plans()["90"].items if item.kind == "lesson"}
DURU, CLOCKS, LOGOUTS = LESSONS["duru"], LESSONS["three-clocks"], LESSONS["half-logouts"]
NUMBERS = {"İpek": "0042", "Bora": "17", "李雷": "1E5"}


class Student:
    """A phone, and a tally of what was answered on it."""

    def __init__(self, page, code, name):
        self.page, self.name = join(page, code, name, NUMBERS[name]), name
        self.done, self.right = Counter(), Counter()

    def answer(self, item, prompt, right=True):
        choose(self.page, prompt, right)
        self.send(item, prompt, right)

    def send(self, item, prompt, right=True):
        lock_in(self.page)
        expect(self.page.get_by_test_id("prediction").locator(f'[value="{prompt.id}"]')).to_have_count(0)
        self.done[item] += len(prompt.questions)
        self.right[item] += len(prompt.questions) * right

    def work(self, lesson, *rights):
        for step, right in zip(lesson.asked_steps, rights, strict=False):
            self.answer(lesson.id, step.prompts[0], right)
            self.page.get_by_test_id("next").click()

    def take_check(self, check, *rights):
        self.page.wait_for_url(f"**/{check}/*")
        seed = int(self.page.url.rpartition("-")[2])
        self.work(check_lesson(check, (seed,) * len(CHECKED)), *rights)


def download(console, suffix):
    with console.expect_download() as started:
        console.locator(f'a[href$="learners.{suffix}"]').click()
    return started.value.path().read_bytes()


def assert_gradebook_agrees(console, students, possible):
    from_csv = list(csv.DictReader(io.StringIO(download(console, "csv").decode("utf-8-sig"))))
    header, *rows = openpyxl.load_workbook(io.BytesIO(download(console, "xlsx"))).active.values
    for book in (from_csv, [dict(zip(header, row, strict=True)) for row in rows]):
        assert sorted(row["student_number"] for row in book) == sorted(NUMBERS.values())
        for student in students:
            row = next(row for row in book if row["student_number"] == NUMBERS[student.name])
            assert row["learner"] == student.name
            assert float(row["participation"]) == round(100 * student.done.total() / sum(possible.values()), 1)
            found = {item: [int(row[f"{item}_{name}"]) for name in ("done", "right", "possible")] for item in possible}
            assert found == {item: [student.done[item], student.right[item], possible[item]] for item in possible}


def test_the_ninety_minute_plan(new_page, tmp_path):
    with Server.announced(tmp_path) as server:
        calm = {"base_url": server.local, "reduced_motion": "reduce"}
        console = sign_in(new_page(**calm), server.run("instructor", "link").decode())
        code = create_from_plan(console, 90)
        wall = open_projector(console)
        students = ipek, bora, lei = [Student(new_page(viewport=SHORT_PHONE, **calm), code, name) for name in NUMBERS]
        expect(wall.get_by_test_id("answered")).to_have_text("3 joined")

        click_clicker(wall, "PageDown")
        ipek.take_check("check-before", True, True, False, False, False, False)
        bora.take_check("check-before", False)
        expect(wall.get_by_test_id("answered")).to_contain_text("1 of 3")
        expect(ipek.page.get_by_test_id("summary")).to_be_visible()
        bora.page.goto("/")
        lei.page.goto("/sandbox")

        # They follow from a summary, the home page and the sandbox.
        click_clicker(wall, "PageDown")
        for student, right in zip(students, (True, False, False), strict=True):
            student.answer("duru", DURU.prompts[0], right)
        click_clicker(wall, "PageDown", "PageDown")
        expect(ipek.page.locator("[data-result=right]")).to_have_count(3)
        move(wall, "next", "skip")
        second = DURU.asked_steps[1].prompts[0]
        ipek.answer("duru", second)
        choose(bora.page, second, right=False)
        server.crash_and_restart()
        bora.send("duru", second, right=False)
        expect(console.get_by_test_id("answered")).to_contain_text("2 answered")

        move(console, "close", "reveal", "go three-clocks")
        ipek.work(CLOCKS, True, False)
        bora.work(CLOCKS, False)
        unfinished = CLOCKS.prompts[0]
        choose(lei.page, unfinished, right=False)
        move(console, f"jump {CLOCKS.steps[0].id}")
        expect(wall.get_by_test_id("story")).to_be_visible()
        expect(wall.get_by_test_id("distribution")).to_have_count(0)
        click_clicker(wall, "PageDown")
        expect(wall.get_by_test_id("distribution")).to_be_visible()
        click_clicker(wall, "PageDown", "PageDown")

        # One who is in the middle of an answer is told, and finishes it.
        ipek.work(LOGOUTS, True)
        news = lei.page.get_by_test_id("class-is-on")
        expect(news).to_contain_text("has moved on")
        assert is_in_view(news)
        lei.send("three-clocks", unfinished, right=False)
        news.get_by_role("link").click()
        lei.work(LOGOUTS, False)

        click_clicker(wall, "PageDown")
        ipek.take_check("check-after", True, True, True, True, True, False)
        bora.take_check("check-after", True)
        bora.page.goto("/")
        lei.page.wait_for_url("**/check-after/*")

        click_clicker(wall, "PageDown")
        for student in (ipek, bora):
            expect(student.page.get_by_test_id("phase")).to_contain_text("Look at the screen")
        for page in range(1, 5):
            expect(wall.locator("h1")).to_contain_text(f"{page}/4")
            assert_fits_wall(wall)
            shown = wall.locator("body").inner_text()
            assert not [secret for secret in (*NUMBERS, "0042") if secret in shown]
            if page == 4:
                # Seven answers were given both times: two right before, and six after.
                expect(wall.get_by_test_id("check-gains").locator("tfoot")).to_contain_text("+57")
            click_clicker(wall, "PageDown")
        expect(ipek.page.get_by_test_id("phase")).to_contain_text("own time")

        console.get_by_role("link", name="Report").click()
        possible = {each.id: sum(len(prompt.questions) for prompt in each.prompts) for each in (CLOCKS, LOGOUTS)}
        possible |= {"check-before": len(CHECKED), "check-after": len(CHECKED), "duru": ipek.done["duru"]}
        assert_gradebook_agrees(console, students, possible)
        assert "0042" not in server.output
