import json
import os
import re
import sqlite3
import sys
import venv
from contextlib import closing

import pytest

from lab.apps.checking import examine
from lab.apps.testing import assert_sound
from lab.i18n.messages import messages
from tests.apps.folders import BOOK, END_OWN, copy_of, first, fixes, lab, outcome, solved
from tests.apps.test_frameworks import small_flask

NO_EXERCISE = ("exercise: true\n", "")
TIMED = dict.fromkeys(["idle_limit", "activity_counts", "absolute_limit", "poll_is_not_activity"], "not_tested")
CRASH = (BOOK, "    1 / 0\n")


def on_each_request(code):
    return first(f"@app.before_request\ndef also():\n    {code}")


def says(text, code, language="en"):
    parts = re.split(r"\{\w+\}", messages(language)[f"checks.problems.{code}"])
    return re.search(".+".join(map(re.escape, parts)), text) is not None


PROBLEMS = [
    ("login_failed", [], [("password: library", "password: wrong")]),
    ("refused", [('return page("Log in", "Wrong name or password.", fields)', "abort(401)")], [("duru", "emre")]),
    ("not_found", [], [("read: {path: /books/own}", "read: {path: /book}")]),
    ("not_found", [], [("path: /poll", "path: /pol")]),
    ("no_form", [], [("form: /login", "form: /signin")]),
    ("wrong_method", [], [("/logout, form: /books/own", "/logout")]),
    ("bad_request", [], [("form: /login, ", "")]),
    ("unexpected", [(BOOK, "    abort(429)\n")], []),
    ("slash", [('@app.get("/poll")', '@app.get("/poll/")')], []),
    ("other_not_found", [], [("/books/other", "/book/other")]),
    ("open_to_all", [], [("read: {path: /books/own}", "read: {path: /}")]),
    ("logout_did_nothing", [], [("/logout, form: /books/own", "/")]),
    ("password_unchanged", [], [("old: library", "old: wrong")]),
    (
        "cookie_refused",
        [("secure=True", "secure=not g.record.user"), ('"sid"', '"__Host-sid"')],
        [],
    ),
    ("crashes", [CRASH], []),
    ("died", [(BOOK, "    os._exit(1)\n")], []),
    ("does_not_import", [first("import no_such_package")], []),
    ("does_not_import", [first("raise SystemExit")], []),
    ("does_not_import", [], [("atlas:app", "atlas:application")]),
    ("not_wsgi", [], [("atlas:app", "atlas:books")]),
    ("not_wsgi", [first("async def asgi(scope, receive, send): ...")], [("atlas:app", "atlas:asgi")]),
    ("not_wsgi", [first("def create_app(): return app")], [("atlas:app", "atlas:create_app")]),
]


@pytest.mark.parametrize(("code", "edits", "config"), PROBLEMS, ids=[code for code, *_ in PROBLEMS])
@pytest.mark.sweep
def test_what_cannot_be_checked_is_named_and_never_passes(tmp_path, code, edits, config):
    result = lab("check", solved(tmp_path, edits, config), "--json", "--language", "tr")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["checks"], answer["passed"]) == (2, [], False)
    assert says(result.stderr, code, "tr"), result.stderr


def test_a_crash_shows_the_applications_own_traceback(tmp_path):
    said = lab("check", solved(tmp_path, [CRASH])).stderr
    assert re.search(r'atlas.py", line \d+, in read\n.*1 / 0', said) and "child.py" not in said


@pytest.mark.parametrize("edit", [first("time.sleep(600)"), (BOOK, "    time.sleep(600)\n")])
def test_an_application_that_hangs_is_stopped(tmp_path, edit):
    result = lab("check", solved(tmp_path, [edit]), "--timeout", 1)
    assert (result.exit_code, says(result.stderr, "hangs")) == (2, True)


@pytest.mark.parametrize("target", ["nowhere", "http://127.0.0.1:5050"])
def test_it_takes_only_a_folder_with_a_config(target):
    result = lab("check", target)
    assert (result.exit_code, says(result.stderr, "no_config")) == (2, True)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (("atlas:app", "atlas.py"), ":2: app"),
        (("idle: 300", "idle: soon"), ":4: limits.idle"),
        (("idle: 300, absolute: 1800", "idle: 5, absolute: 86400"), ":4: limits"),
        (("path: /poll", "path: 'http://127.0.0.1/poll'"), ":10: requests.poll.path"),
        (("path: /poll", "path: //127.0.0.1/poll"), ":10: requests.poll.path"),
        (("  poll:", "  pol:"), ":10: requests"),
        (("  read: {path: /books/own}\n", ""), ":5: requests"),
        (("password: library}", "password: [library]}"), ":7: requests.login.fields.password"),
        (("password: library}", "password: 'library}"), ":"),
        (("password: library}", "password: *library}"), ":7"),
    ],
)
def test_a_bad_file_is_named_with_its_line_and_without_its_password(tmp_path, change, place):
    result = lab("check", copy_of("starter", tmp_path, config=[change]))
    assert (result.exit_code, f"session-lab.yaml{place}" in result.stderr) == (2, True), result.stderr
    assert "library" not in result.stderr


def test_a_file_that_windows_saved_reads_the_same(tmp_path):
    file = solved(tmp_path) / "session-lab.yaml"
    file.write_text(file.read_text(), "utf-8-sig", newline="\r\n")
    assert_sound(tmp_path)


def test_another_python_needs_only_time_machine(tmp_path, monkeypatch):
    venv.create(tmp_path / "own", symlinks=True)
    (folder := tmp_path / "app").mkdir()
    solved(folder, [first("import sys\nassert sys.prefix.endswith('own')")])
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert says(lab("check", "app", "--python", "missing/python").stderr, "no_python")
    assert says(lab("check", "app", "--python", "own/bin/python").stderr, "no_time_machine")
    packages = next(path for path in sys.path if path.endswith("site-packages"))
    (next(tmp_path.glob("own/lib/*/site-packages")) / "more.pth").write_text(packages)
    assert_sound("app", python="own/bin/python")


def test_a_store_on_a_server_leaves_the_time_checks_untested(tmp_path):
    own_server = "import socket\nserver = socket.create_server(('127.0.0.1', 0))\n"
    connects = first(own_server + "socket.create_connection(server.getsockname())")
    assert outcome(solved(tmp_path, [connects])) == TIMED


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("SELECT datetime('now')", TIMED),
        ("SELECT strftime('%s')", TIMED),
        ("INSERT INTO visits DEFAULT VALUES", TIMED),
        ("SELECT * FROM visits", {}),
    ],
)
def test_sqlite_has_a_clock_of_its_own_only_when_it_is_asked_the_time(tmp_path, statement, expected):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.execute("CREATE TABLE visits (at DEFAULT CURRENT_TIMESTAMP)")
    asks = on_each_request(f"import sqlite3; sqlite3.connect('db', isolation_level=None).execute({statement!r})")
    assert outcome(solved(tmp_path, [asks])) == expected


def test_the_child_has_none_of_the_labs_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("SESSION_LAB_DATABASE_URL", "sqlite:///lab")
    monkeypatch.setenv("ATLAS_MODE", "test")
    assert_sound(solved(tmp_path, [first("import json\njson.dump(list(os.environ), open('seen', 'w'))")]))
    seen = set(json.loads((tmp_path / "seen").read_text()))
    assert seen >= {"ATLAS_MODE"} and not seen & {name for name in os.environ if name.startswith("SESSION_LAB_")}


def test_what_an_application_prints_or_reads_does_not_disturb_it(tmp_path):
    assert_sound(solved(tmp_path, [on_each_request("import sys; print('{}', flush=True); sys.stdin.read()")]))


TELLS = "repr((request.form, request.cookies, g.sid))"


@pytest.mark.parametrize(
    "ending",
    ["pass", f"raise ValueError({TELLS})", f"print({TELLS}, flush=True); os._exit(1)"],
    ids=["report", "crash", "death"],
)
def test_no_report_shows_a_password_or_a_cookies_value(tmp_path, ending):
    edits = [
        ("secrets.token_urlsafe(), Record", "'VALUE' + secrets.token_hex(), Record"),
        ('"library", HASHING', r'"hunter\\2", HASHING'),
        ("    g.record.user = user\n", f"    g.record.user = user\n    {ending}\n"),
    ]
    result = lab(
        "check", copy_of("starter", tmp_path, edits, [(": library}}\n  read", ": hunter\\2}}\n  read")]), "--json"
    )
    if ending == "pass":
        copy_of("starter", tmp_path, edits[:1])
        said = lab("check", tmp_path).output + lab("check", tmp_path, "--json").output
        assert "sid=<a>" in said and not re.search("VALUE|library|shelves", said)
    else:
        assert "***" in result.output and not re.search("VALUE|hunter", result.output)


def test_a_cookie_that_the_crashing_response_sets_is_hidden_too(tmp_path):
    edits = [
        ("    start_session(user)\n    return redirect", "    start_session(user)\n    raise ValueError(g.sid)\n    0")
    ]
    assert "ValueError: ***" in lab("check", solved(tmp_path, edits)).stderr


def test_assert_sound_fails_with_the_report(tmp_path):
    with pytest.raises(AssertionError, match="FAIL  cookie_flags"):
        assert_sound(copy_of("starter", tmp_path, fixes("cookie_flags")))


def test_outside_the_exercise_a_request_may_be_left_out(tmp_path):
    result = lab("check", solved(tmp_path, config=[NO_EXERCISE, ("  poll: {path: /poll}\n", "")]))
    assert (result.exit_code, "gives no `poll` request" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("visit", "is_cautious"),
    [("pass", True), ("return '', {'Set-Cookie': 'lang=en'}", True), ('session["basket"] = []', False)],
)
def test_a_pass_with_no_guest_cookie_that_matters_says_so(tmp_path, visit, is_cautious):
    result = lab("check", small_flask(tmp_path, [('session["basket"] = []', visit)]), "--json")
    rotation = json.loads(result.stdout)["checks"][0]
    assert (rotation["result"], "no ID to replace" in rotation["explanation"]) == ("pass", is_cautious)


@pytest.mark.parametrize("answer", ["{}", "abort(404)"])
def test_outside_the_exercise_a_poll_need_not_refuse_a_guest(tmp_path, answer):
    edits = [
        ('("home", "login")', '("home", "login", "poll")'),
        ('    return {"loans"', f'    if not g.record.user:\n        return {answer}\n    return {{"loans"'),
    ]
    assert outcome(solved(tmp_path, edits, [NO_EXERCISE])) == {}


def test_a_password_is_hidden_however_python_spells_it(tmp_path):
    spellings = "p, p.encode(), ascii(p), json.dumps(p), quote(p), request.get_data(), p.encode().decode('latin-1')"
    tells = "    p = request.form['password']\n"
    tells += f"    raise ValueError(' '.join(map(str, [{spellings}, repr(p + chr(34))])))\n"
    edits = [
        first("import json\nfrom urllib.parse import quote"),
        ("    if not is_password(user,", f"{tells}    if not is_password(user,"),
    ]
    said = lab("check", solved(tmp_path, edits, [("password: library", "password: hunter's şifre")])).stderr
    assert "ValueError: ***" in said and not re.search("hunter|ifre", said)


def test_only_the_cookies_that_the_login_depends_on_need_flags(tmp_path):
    assert_sound(
        solved(tmp_path, [("    return response\n", "    response.set_cookie('theme', 'x')\n    return response\n")])
    )


def test_a_password_that_stays_changed_is_reported(tmp_path):
    assert "not been changed back" in lab("check", solved(tmp_path, config=[("old: shelves", "old: wrong")])).stdout


def test_a_password_that_is_also_the_users_name_is_restored(tmp_path):
    config = [("password: library", "password: duru"), ("old: library", "old: duru"), ("new: library", "new: duru")]
    assert examine(solved(tmp_path, [('"library", H', '"duru", H')], config)).password == "restored"


def test_a_change_that_crashes_after_storing_the_password_says_so(tmp_path):
    said = lab(
        "check", solved(tmp_path, [(END_OWN, "    1 / 0\n    return page")], [("old: shelves", "old: x")])
    ).stderr
    assert says(said, "crashes") and "not been changed back" in said


def test_an_application_that_stores_when_the_password_changed_can_be_checked_at_once_again(tmp_path):
    edits = [
        first("from pathlib import Path\nchanged = Path('changed')"),
        (
            ">= ABSOLUTE_LIMIT\n",
            ">= ABSOLUTE_LIMIT or bool(record.user) and record.created <= float(changed.read_text())\n",
        ),
        (END_OWN, "    changed.write_text(str(time.time()))\n    g.sid = None\n    return page"),
    ]
    (tmp_path / "changed").write_text("0")
    copy_of("starter", tmp_path, [*fixes("password_ends_others"), *edits], [NO_EXERCISE])
    assert_sound(tmp_path)
    assert_sound(tmp_path)
