"""An instructor's own lesson: editing its files, and serving it."""

import json
from contextlib import contextmanager

from click.testing import CliRunner

from lab.cli import main
from lab.settings import Settings
from lab.web.factory import create_app


def edit(file, old, new):
    assert old in file.read_text(encoding="utf-8")
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@contextmanager
def serving(tmp_path, folder):
    app = create_app(Settings(tmp_path / "data", lessons=folder))
    app.testing = True
    yield app
    app.extensions["lab"].desk.worker.close()
    app.extensions["lab"].db.close()


LOGIN = [{"at": 10, "do": "login"}]


def choice_question(fact, right, wrong, name="q"):
    choices = [{"id": "no", "is": wrong, "misconception": "m"}, {"id": "yes", "is": right}]
    return {"id": name, "concept": "c", "fact": fact, "choices": choices}


def number_question(fact="clock", name="q", **more):
    return {"id": name, "concept": "c", "fact": fact, **more}


def query_question(right="Ledger | count", wrong="Ledger | take 0 | count", name="q", **more):
    choices = [{"id": "no", "query": wrong, "misconception": "m"}, {"id": "yes", "query": right}]
    return {"id": name, "concept": "c", "key": "yes", "choices": choices, **more}


def a_step(*questions, name="one", **more):
    return {"id": name, "setup": LOGIN, "questions": questions or [number_question()], **more}


def write_lesson(parent, *steps, text=None, step_text=None, language="en", **mechanics):
    """A lesson named `mine`, with the fewest words that its steps need."""
    words, beliefs = {}, {}
    for step in steps:
        asked = {}
        for question in (*step["questions"], *filter(None, [step.get("followup")])):
            choices, slips = question.get("choices", ()), question.get("slips", {})
            named = [*slips.values(), *(choice["misconception"] for choice in choices if "misconception" in choice)]
            beliefs |= dict.fromkeys(named, "Belief")
            asked[question["id"]] = {
                "ask": "Ask",
                "choices": {choice["id"]: {"say": "Say", "why": "Why"} for choice in choices},
                "slips": dict.fromkeys(slips, "Slip"),
            }
        columns = dict.fromkeys(step.get("exhibit", {}).get("columns", ()), "Column")
        plain = {"title": "Title", "story": "Story", "outcome": "Outcome", "columns": columns, "questions": asked}
        words[step["id"]] = plain | (step_text or {})
    whole = {"title": "Mine", "blurb": "Blurb", "rule": "Rule", "concepts": {"c": "C"}, "misconceptions": beliefs}
    folder = parent / "mine"
    folder.mkdir(exist_ok=True)
    (folder / "lesson.yaml").write_text(json.dumps({**mechanics, "steps": steps}, indent=1))
    (folder / f"{language}.yaml").write_text(json.dumps({**whole, "steps": words, **(text or {})}, indent=1))
    return folder


def check(folder):
    return CliRunner().invoke(main, ["lessons", "check", str(folder)], catch_exceptions=False)
