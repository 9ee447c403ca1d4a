import shutil
from contextlib import chdir

import pytest
from click.testing import CliRunner

from lab import bundle
from lab.apps.recordings import FILE_NAME, Recordings
from lab.cli import main
from lab.documents.reading import FileError
from lab.lessons.library import built_in_lessons, load_lesson
from lab.lessons.recording import record_lesson
from lab.web.views.listing import lines_of
from tests.support.authors import edit

FOLDER = bundle.LESSONS / "real-code"
LESSON = built_in_lessons()["real-code"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FOLDER, tmp_path / "mine")


def test_running_the_code_again_gives_the_record():
    assert record_lesson(FOLDER) == Recordings.model_validate_json((FOLDER / FILE_NAME).read_bytes())


def test_the_measured_keys():
    keys = [step.prompts[0].questions[0].keys[0] for step in LESSON.steps]
    assert keys == ["accepted", "ids", "371", "accepted", "regenerate", "310", "save", "accepted"]


def test_a_learner_reads_ten_to_twenty_five_lines():
    assert all(10 <= len(step.listing.lines) <= 25 for step in LESSON.steps)


def test_a_patch_is_drawn_as_the_lines_that_it_changes():
    patch = LESSON.step_by_id["django-busy-fix"].prompts[0].questions[0].listings["longer"]
    drawn = [(line.change, "".join(text for _, text in line.pieces).strip()) for line in lines_of(patch, context=0)]
    assert drawn == [("removed", '"SESSION_COOKIE_AGE": 300,'), ("added", '"SESSION_COOKIE_AGE": 1800,')]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("flask_cookie.py", '"A book"', '"Books"', "has not been recorded as it is now. Run: .* lessons record"),
        ("lesson.yaml", "{at: 90, do: logout}", "{at: 91, do: logout}", "has not been recorded"),
        ("recorded.json", "{", "[", "has not been recorded"),
        ("lesson.yaml", "lines: 7-29", "lines: 7-99", "must be up to 80 of the file's 29"),
        ("lesson.yaml", "file: flask_cookie.py", "file: ../secret.py", "must be the name of a file in the lesson's"),
        ("lesson.yaml", "file: flask_cookie.py", "file: gone.py", "is not a UTF-8 file in this folder"),
        ("lesson.yaml", 'old: ": 300,"', 'old: "request"', "must occur once, and occurs"),
        ("lesson.yaml", "code: flask-ids}", "code: flask-id}", "Did you mean 'flask-ids'"),
        ("lesson.yaml", "code: flask-ids}", "code: flask-mark}", "under exactly one choice's patch"),
        ("lesson.yaml", "{at: 90, do: logout}", "{at: 9, do: logout}", "the clock never goes back"),
        ("lesson.yaml", "every: 240", "every: 1", "more requests than the limit of 40"),
        ("lesson.yaml", "  logout: {path: /logout, method: POST}\n", "", "uses `logout`, which is not among"),
        ("lesson.yaml", "is: rejected,", "is: refused,", "unknown value 'refused'"),
    ],
)
def test_a_mistake_is_named(folder, file, old, new, cause):
    (folder / file).write_text((folder / file).read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(FileError, match=cause):
        load_lesson(folder)


def test_a_file_saved_on_windows_keeps_its_record(folder):
    file = folder / "flask_cookie.py"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_lesson(folder).steps[0].measured.own == LESSON.steps[0].measured.own


def test_an_author_records_a_trial_and_is_told_when_the_code_does_otherwise(tmp_path):
    runner, folder = CliRunner(), tmp_path / "own"
    runner.invoke(main, ["lessons", "new", "own", "--dir", str(tmp_path)])
    shutil.copy(FOLDER / "flask_cookie.py", folder)
    question = "{id: q, concept: c, fact: measured.status}"
    (folder / "lesson.yaml").write_text(f"""
        requests: {{login: {{path: /login, method: POST}}, read: {{path: /books/own}}}}
        code: {{site: {{file: flask_cookie.py}}}}
        steps:
          - id: s
            code: site
            trial: {{setup: [{{at: 0, do: login}}], play: [{{at: 999, do: read, expect: rejected}}]}}
            questions: [{question}]
    """)
    words = "{title: T, story: S, outcome: O, questions: {q: {ask: A, why: W}}}"
    (folder / "en.yaml").write_text(f"{{title: T, blurb: B, rule: R, concepts: {{c: C}}, steps: {{s: {words}}}}}")
    with chdir(folder):
        assert runner.invoke(main, ["lessons", "record", "."]).output == "own: 1 run recorded\n"
    assert load_lesson(folder).prompts[0].questions[0].keys == ("401",)
    edit(folder / "lesson.yaml", "at: 999", "at: 9")
    runner.invoke(main, ["lessons", "record", str(folder)])
    with pytest.raises(FileError, match="expects rejected at t=9, but the program answered 200"):
        load_lesson(folder)
