import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from lab import bundle
from lab.apps.checking import examine
from lab.apps.exercise import all_conditions
from lab.apps.report import AppReport
from lab.i18n.languages import languages
from lab.i18n.messages import messages
from lab.invocation import command
from tests.apps.folders import (
    BOOK,
    CHECKS,
    END_OWN,
    EXPIRY,
    FIXES,
    ROOT,
    SEEN,
    alone,
    copy_of,
    first,
    fixes,
    lab,
    outcome,
    solved,
)

# Records are marked and not removed, the record moves to its new ID, and limits are passed only once exceeded.
BY_MARKING = [
    ("    last_seen: float\n", "    last_seen: float\n    ended: bool = False\n"),
    (SEEN, ""),
    (EXPIRY, EXPIRY + "    elif request.path != '/poll':\n    " + SEEN),
    (">= IDLE_LIMIT\n", "> IDLE_LIMIT or record.ended or time.time() > record.created + ABSOLUTE_LIMIT\n"),
    (
        "    g.record.user = user\n",
        "    del store[g.sid]\n    g.sid, g.record.user, g.record.created = secrets.token_hex(), user, time.time()\n"
        "    store[g.sid] = g.record\n",
    ),
    ("    g.sid = None\n", "    g.record.ended = True\n"),
    (BOOK, BOOK + "    if book.owner != g.record.user:\n        abort(404)\n"),
    ("max_age=ABSOLUTE_LIMIT, httponly=True", "httponly=True, secure=True, samesite='Strict'"),
    ('COOKIE = "sid"', 'COOKIE = "__Host-sid"'),
    (END_OWN, "    for record in store.values():\n        record.ended |= record.user == user\n" + END_OWN),
]
# A password change is a moment that every session must be younger than, and activity is noted once a minute.
BY_TIMES = [
    *fixes("password_ends_others", "resource_check"),
    first("changed = {}"),
    (">= ABSOLUTE_LIMIT\n", ">= ABSOLUTE_LIMIT or record.created <= changed.get(record.user, 0)\n"),
    (END_OWN, "    changed[user] = time.time()\n    g.sid = None\n    return page"),
    ('== "poll":', '== "poll" and time.time() - g.record.last_seen >= 60:'),
    (BOOK, BOOK + "    if book.owner != g.record.user:\n        return redirect('/')\n"),
]
LOGIN = "    del store[g.sid]\n    start_session(user)\n"
OTHERS = "[sid for sid in store if store[sid].user == user]"
OWNER = "    if book.owner != g.record.user:\n        abort(403)\n"
LOGOUT = "    store.pop(g.sid, None)\n    g.sid = None\n"
NON_FIXES = [
    ("whole_idle_limit", [("IDLE_LIMIT = 300", "IDLE_LIMIT = 299")]),
    ("absolute_from_login", [(LOGIN, f"    since = g.record.created\n{LOGIN}    g.record.created = since\n")]),
    ("poll_needs_login", [('("home", "login")', '("home", "login", "poll")')]),
    (
        "old_id_stays_ended",
        [
            first("ended = {}"),
            (LOGOUT, "    ended[g.sid] = g.record\n" + LOGOUT),
            (LOGIN, LOGIN + "    store.update(ended)\n"),
        ],
    ),
    ("emre_has_his_book", [(OWNER, ""), (', "other": Book("emre", "Frankenstein")', "")]),
    ("emre_has_his_book", [("book.owner != g.record.user", "name == 'other'")]),
    ("logout_spares_emre", [(LOGOUT, "    store.clear()\n" + LOGOUT)]),
    ("password_spares_emre", [(OTHERS, "list(store)")]),
    ("password_goes_back", [('request.form["new"] and', 'request.form["new"] != "library" and')]),
]


def keeping(count):
    """An edit after which a login leaves so many of the account's earlier sessions."""
    return LOGIN, f"    for sid in {OTHERS}[::-1][{count}:]:\n        store[sid].user = None\n{LOGIN}"


def test_the_starter_fails_seven_checks_and_hides_an_eighth_fault(tmp_path):
    assert lab("new", tmp_path).exit_code == 0
    result = lab("check", tmp_path, "--json")
    results = {check["id"]: check["result"] for check in json.loads(result.stdout)["checks"]}
    assert results == dict.fromkeys(CHECKS, "fail") | {"activity_counts": "pass", "poll_is_not_activity": "not_tested"}
    assert result.exit_code == 1


@pytest.mark.parametrize("check", FIXES)
@pytest.mark.sweep
def test_each_of_its_faults_alone_fails_its_own_check(tmp_path, check):
    assert outcome(copy_of("starter", tmp_path, fixes(check))) == alone(check)


@pytest.mark.parametrize("edits", [fixes(), BY_MARKING, BY_TIMES], ids=["hints", "marking", "times"])
def test_any_sound_fix_solves_it(tmp_path, edits):
    result = lab("check", copy_of("starter", tmp_path, edits))
    assert (result.exit_code, "Solved." in result.stdout, "changed back." in result.stdout) == (0, True, True)
    assert "not been changed back" not in result.stdout


@pytest.mark.parametrize(
    ("edit", "status"),
    [
        (("return time.time() - record", "return record.user or time.time() - record"), 2),
        (("if book.owner != g.record.user:", "if True:"), 2),
        (first("app.before_request(lambda: abort(403) if request.path == '/poll' else None)"), 1),
        (("IDLE_LIMIT = 300", "IDLE_LIMIT = 30"), 1),
        (("ABSOLUTE_LIMIT = 1800", "ABSOLUTE_LIMIT = 900"), 1),
    ],
)
def test_refusing_too_much_does_not_solve_it(tmp_path, edit, status):
    result = lab("check", solved(tmp_path, [edit]))
    assert (result.exit_code, "Solved." in result.stdout) == (status, False)


@pytest.mark.parametrize(
    ("edits", "change"),
    [
        ([("IDLE_LIMIT = 300", "IDLE_LIMIT = 200")], ("idle: 300", "idle: 200")),
        ([], ("/books/other", "/books/none")),
        ([], ("poll: {path: /poll}", "poll: {path: /poll, method: delete}")),
        ([], ("  other: {path: /books/other}\n", "")),
    ],
)
def test_edited_rules_do_not_solve_it(tmp_path, edits, change):
    any_method = ('@app.get("/poll")', '@app.route("/poll", methods=["GET", "DELETE"])')
    inspection = examine(solved(tmp_path, [*edits, any_method], [change]))
    assert "fail" not in {finding.result for finding in inspection.findings}
    assert (inspection.passed, inspection.exercise) == (False, "bent_rules")


@pytest.mark.parametrize(("condition", "edits"), NON_FIXES, ids=[condition for condition, _ in NON_FIXES])
@pytest.mark.sweep
def test_nine_passes_do_not_solve_it_when_atlas_was_broken_to_get_them(tmp_path, condition, edits):
    inspection = examine(solved(tmp_path, edits))
    assert (inspection.passed, inspection.exercise) == (False, "unmet")
    for language in languages():
        report = AppReport(inspection, language)
        unmet = report.as_json()["unmet"]
        assert (unmet["id"], unmet["explanation"] in " ".join(report.as_text().split())) == (condition, True)


def test_every_condition_has_a_non_fix_that_it_catches():
    assert {condition.id for condition in all_conditions()} <= set(dict(NON_FIXES))


@pytest.mark.parametrize(
    ("check", "edit"),
    [
        ("poll_is_not_activity", ("if is_expired(g.record):", "if request.path != '/poll' and is_expired(g.record):")),
        ("password_ends_others", (OTHERS, f"[sid for sid in {OTHERS} if sid != g.sid][-1:]")),
    ],
)
def test_half_a_fix_fails_its_check(tmp_path, check, edit):
    assert outcome(solved(tmp_path, [edit])) == alone(check)


@pytest.mark.parametrize("count", [0, 1])
def test_a_limit_on_an_accounts_sessions_solves_it(tmp_path, count):
    result = lab("check", solved(tmp_path, [keeping(count)]))
    assert (result.exit_code, "A new login ends the account's" in result.stdout) == (0, count == 0)


def test_with_one_session_its_copy_must_not_outlive_a_password_change(tmp_path):
    edits = [*fixes("password_ends_others"), keeping(0), (END_OWN, "    return page")]
    assert outcome(copy_of("starter", tmp_path, edits)) == alone("password_ends_others")


def test_checking_it_again_gives_the_same_report_and_leaves_no_file(tmp_path):
    copy_of("starter", tmp_path)
    assert lab("check", tmp_path).stdout == lab("check", tmp_path).stdout
    assert len(list(tmp_path.iterdir())) == 2


def test_its_source_names_no_check_and_no_fault():
    source = (bundle.APPS / "starter" / "atlas.py").read_text("utf-8")
    assert not re.search("|".join([*CHECKS, "TODO", "FIXME", r"\bbug", r"\bfault", "insecure"]), source)


@pytest.mark.parametrize("name", ["atlas.py", "session-lab.yaml", "README.md"])
def test_a_file_in_the_way_stops_every_write(tmp_path, name):
    (tmp_path / name).write_text("mine")
    result = lab("new", tmp_path, "--language", "tr")
    assert (result.exit_code, f"{name} zaten var" in result.stderr) == (2, True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "mine"}


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = lab("new", tmp_path / "file")
    assert (result.exit_code, f"Cannot write {tmp_path / 'file'}" in result.stderr) == (2, True)


@pytest.mark.parametrize("language", languages())
def test_each_check_has_three_hints_and_each_names_the_next(language):
    for check in CHECKS:
        for stage in (1, 2, 3):
            said = " ".join(lab("hint", check, stage, "--language", language).stdout.split())
            assert [messages(language)[f"checks.hints.{check}.{n}"] in said for n in (1, 2, 3)].index(True) == stage - 1
            assert (f"app hint {check} {stage + 1}" in said) == (stage < 3)


def test_a_hint_is_found_as_people_type_it():
    assert lab("hint", " Idle-Limit:").stdout == lab("hint", "idle_limit", 1).stdout


@pytest.mark.parametrize(("words", "said"), [(["idle"], "idle_limit, activity"), (["idle_limit", 4], "from 1 to 3")])
def test_a_hint_that_does_not_exist_says_which_do(words, said):
    result = lab("hint", *words)
    assert (result.exit_code, said in result.stderr) == (2, True)


def shell(line, folder, **environment):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
    return subprocess.run(line, shell=True, cwd=folder, env=os.environ | environment, **options)


def lab_commands(folder):
    return re.findall(r"```sh\n(.* app .*)\n```", (folder / "README.md").read_text("utf-8"))


def test_the_instructions_work_as_printed_from_a_clone(tmp_path):
    folder = tmp_path / "my work"
    subprocess.run([sys.executable, "app.py", "app", "new", folder, "--language", "tr"], cwd=ROOT, check=True)
    results = [shell(line, folder) for line in lab_commands(folder)]
    assert [result.returncode for result in results] == [1, 0, 0]
    assert "ipucu 1/3" in shell(re.search("İpucu için: (.*)", results[0].stdout)[1], folder).stdout


def test_it_all_works_from_the_wheel_in_another_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script, installed = tmp_path / "session-lab", {"PYTHONPATH": str(tmp_path / "site")}
    script.write_text(f"#!{sys.executable}\nfrom lab.cli import main\nmain()")
    script.chmod(0o755)
    printed = shell("./session-lab app new work", tmp_path, **installed).stdout.splitlines()[-1]
    assert "7 failed" in shell(printed, tmp_path, **installed).stdout
    work = tmp_path / "work"
    assert [shell(line, work, **installed).returncode for line in lab_commands(work)[1:]] == [0, 0]
    assert "9 passed" in shell("./session-lab app check work/reference", tmp_path, **installed).stdout
    assert shell("./session-lab app new other --reference django", tmp_path, **installed).returncode == 0


def test_the_bare_name_is_printed_only_when_it_finds_this_lab(tmp_path, monkeypatch):
    (script := tmp_path / "session-lab").touch(0o755)
    monkeypatch.setattr(sys, "argv", [str(script)])
    assert command("app") == f"{script} app"
    monkeypatch.setenv("PATH", str(tmp_path))
    assert command("app") == "session-lab app"
