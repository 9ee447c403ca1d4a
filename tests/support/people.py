"""Someone with a browser, played by Flask's test client."""

import csv
import html
import io
import re

from lab.classroom.people import instructors
from lab.exercises.challenges import challenges
from lab.exercises.fixes import right_fixes
from lab.exercises.practice import CHECKED, generated_lesson
from lab.exercises.runs import OwnRun
from lab.lessons.library import built_in_lessons


def picks(prompt, right=True):
    """A form value for each question."""
    return {
        f"q-{q.id}": q.keys[0] if right else next(c for c in (*q.misconceptions, "99") if c not in q.keys)
        for q in prompt.questions
    }


def hidden_fields(text):
    return {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(.*?)" value="(.*?)"', text)}


class Person:
    def __init__(self, app, **environ):
        self.db = app.extensions["lab"].db
        self.client = app.test_client()
        self.client.environ_base.update(environ)

    def open(self, url, **options):
        self.page = self.client.get(url, follow_redirects=True, **options)
        return self.page

    def post(self, url, fields=None, form=None, **options):
        """Send the fields with the hidden ones of `form`, or of the page that is open."""
        data = {**(hidden_fields(self.page.text) if form is None else form), **(fields or {})}
        self.page = self.client.post(url, data=data, follow_redirects=True, **options)
        return self.page

    @property
    def path(self):
        return self.page.request.path

    def answer(self, lesson_id="duru", right=True, **fields):
        """Answer the prompt that is open."""
        self.open(f"/lessons/{lesson_id}")
        prompt_id = hidden_fields(self.page.text)["prompt"]
        prompt = next(p for p in built_in_lessons()[lesson_id].prompts if p.id == prompt_id)
        return self.post(self.path, {**self.typed(prompt, right), "confidence": "fairly", **fields})

    def typed(self, prompt, right):
        """Where the page has an editor, a choice stands for its query."""
        queries = prompt.questions[0].queries if '<textarea name="q-' in self.page.text else {}
        return {name: queries.get(value, value) for name, value in picks(prompt, right).items()}

    def finish(self, lesson_id="duru", right=True):
        while 'data-testid="prediction"' in self.open(f"/lessons/{lesson_id}").text:
            assert self.answer(lesson_id, right).status_code == 200
        return self.page

    def take_check(self, check_id="check-before", right=True, questions=None):
        """Answer that many more of its questions, or all that are left."""
        for _ in range(questions or len(CHECKED)):
            if 'data-testid="prediction"' not in self.open(f"/lessons/{check_id}").text:
                break
            lesson = generated_lesson(check_id, CHECKED, int(self.path.rpartition("-")[2]))
            prompt = lesson.step_by_id[self.path.rpartition("/")[2]].prompts[0]
            assert self.post(self.path, {**picks(prompt, right), "confidence": "fairly"}).status_code == 200
        return self.page

    def experiment(self, challenge_id, *steps):
        """Open a challenge with a run of these steps, or of one login."""
        run = OwnRun(steps=[{"do": "wait"}, *(steps or [{"do": "login"}])])
        return self.open(f"/challenges/{challenge_id}/{run.link}")

    def claim(self, challenge_id="1", right=True):
        """One try at a challenge. A wrong one has no evidence."""
        challenge = challenges().by_id[challenge_id]
        self.experiment(challenge_id, *(challenge.experiment if right else ()))
        self.post(self.path, {"fault": challenge.fault})
        return self.post(self.path, {"try_fix": "", "fix": right_fixes(challenge)[0]}) if right else self.page

    def give_up(self, challenge_id="1"):
        self.experiment(challenge_id)
        return self.post(self.path, {"give_up": ""})

    def join(self, code, name, **fields):
        self.open(f"/join/{code}")
        return self.post(f"/join/{code}", {"name": name, **fields})

    def vote(self, right=True, **fields):
        form = hidden_fields(self.open("/class").text)
        lesson = built_in_lessons()[form["slide"].partition("/")[0]]
        prompt = next(p for p in lesson.prompts if p.id == form["prompt"])
        return self.post("/class", {**self.typed(prompt, right), "confidence": "certain", **fields})


class Instructor(Person):
    def __init__(self, app, name):
        super().__init__(app)
        self.open(f"/instructor/sign-in?token={instructors.new_link_token(self.db, name)}")
        self.post("/instructor/sign-in")

    def create(self, pace="led", lessons=("duru",), language="en"):
        self.open("/instructor")
        self.post("/instructor", {"title": "Web security", "pace": pace, "language": language, "lessons": [*lessons]})
        self.base = self.path
        return self.base.rpartition("/")[2]

    def create_from_plan(self, plan="90", **fields):
        self.open("/instructor")
        self.post("/instructor", {"title": "Web security", "plan": plan, "language": "en", **fields})
        self.base = self.path
        return self.base.rpartition("/")[2]

    def edit(self, path, **fields):
        """Send one of the agenda page's forms."""
        self.open(f"{self.base}/agenda")
        return self.post(f"{self.base}/agenda/{path}", fields)

    def save_item(self, item_id, **fields):
        """Send an item's form. A lesson keeps all its steps unless told otherwise."""
        lesson = built_in_lessons().get(item_id)
        return self.edit(f"items/{item_id}", **{"steps": list(lesson.step_by_id) if lesson else [], **fields})

    def controls(self, view=""):
        """What the controls would send, with the hand counts as they are drawn."""
        text = self.open(self.base + view).text
        counts = {}
        for name, value in re.findall(r'name="((?:answer|hands)-.*?)"[^>]* value="(.*?)"', text):
            counts.setdefault(name, []).append(html.unescape(value))
        return {**hidden_fields(text), **counts}

    def move(self, *moves):
        for move in moves:
            self.post(self.base, {"move": move}, self.controls())
        return self.page

    def projector(self):
        return self.open(f"{self.base}/projector")

    def sheet(self, name="learners.csv", **options):
        data = self.open(f"{self.base}/{name}").data
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), **options))


def without_tokens(page):
    """Its HTML, less the random values in its forms, which now and then spell a short name."""
    return re.sub(r'name="(csrf_token|once)" value=".*?"', "", page.text)
