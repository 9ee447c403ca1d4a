import re
import subprocess
import sys

import pytest

from lab import bundle
from lab.apps.checking import examine
from tests.apps.folders import CHECKS, FAST_HASHING, alone, copy_of, lab, not_passed, outcome

FAULTS = {
    "flask": {
        "rotates_at_login": [
            ('session.get("id", "")', 'session.get("csrf_token", "")'),
            ('    session.clear()\n    session["id"]', '    session["id"]'),
        ],
        "logout_ends_copy": [('    sql("DELETE FROM sessions WHERE id = ?", record_id())\n', "")],
        "idle_limit": [("time.time() >= seen_at + IDLE", "False")],
        "activity_counts": [('request.endpoint != "poll"', "False")],
        "absolute_limit": [("time.time() >= login_at + ABSOLUTE", "False")],
        "poll_is_not_activity": [('request.endpoint != "poll"', "True")],
        "resource_check": [("owner != g.user", "False")],
        "cookie_flags": [('SAMESITE="Lax"', 'SAMESITE="None"')],
        "password_ends_others": [('    sql("DELETE FROM sessions WHERE user = ?", g.user)\n', "")],
    },
    "django": {
        "rotates_at_login": [
            ("        if request.user.is_authenticated and (", "        session.cycle_key = lambda: None\n"
             "        session.setdefault('guest', 1)\n        if request.user.is_authenticated and ("),
        ],
        "logout_ends_copy": [
            ("    LOGIN_URL", "    SESSION_ENGINE='django.contrib.sessions.backends.signed_cookies',\n    LOGIN_URL")
        ],
        "idle_limit": [("is_idle or is_old", "is_old")],
        "activity_counts": [('session["seen_at"] = now', "pass")],
        "absolute_limit": [("is_idle or is_old", "is_idle")],
        "poll_is_not_activity": [(' and request.path != "/poll"', "")],
        "resource_check": [("owner != request.user.username", "False")],
        "cookie_flags": [("    SESSION_COOKIE_SECURE=True,\n", "")],
        "password_ends_others": [
            ("urlpatterns = [", "auth.get_user_model().get_session_auth_hash = lambda user: 'same'\nurlpatterns = [")
        ],
    },
}  # fmt: skip
AS_A_USER = {
    "flask": """
reference.app.config["WTF_CSRF_ENABLED"] = False
browser = reference.app.test_client
post = lambda client, path, **fields: client.post(path, data=fields)
copy = lambda source, target: target.set_cookie("session", source.get_cookie("session").value)
change = {"old": "bookworm", "new": "a"}
""",
    "django": """
from django.test import Client
browser = lambda: Client(HTTP_HOST="localhost")
post = lambda client, path, **fields: client.post(path, fields)
copy = lambda source, target: target.cookies.load({"sessionid": source.cookies["sessionid"].value})
change = {"old_password": "bookworm", "new_password1": "a", "new_password2": "a"}
""",
}
SECOND_LOGIN = """
duru, thief = browser(), browser()
post(duru, "/login", username="duru", password="bookworm")
copy(duru, thief)
print(thief.get("/books/own").status_code)
post(duru, "/login", username="duru", password="bookworm")
print(thief.get("/books/own").status_code, duru.get("/books/own").status_code)
post(duru, "/password", **change)
print(post(browser(), "/login", username="duru", password="bookworm").status_code)
"""
pytestmark = pytest.mark.parametrize("framework", FAULTS)


def test_a_reference_passes_all_nine(tmp_path, framework):
    assert lab("new", tmp_path, "--reference", framework.title()).exit_code == 0
    assert {file.name for file in tmp_path.iterdir()} == {"reference.py", "session-lab.yaml"}
    inspection = examine(copy_of(framework, tmp_path, [FAST_HASHING[framework]]))
    assert (not_passed(inspection.findings), inspection.password) == ({}, "restored")


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.sweep
def test_a_fault_planted_alone_fails_its_own_check(tmp_path, framework, check):
    assert outcome(copy_of(framework, tmp_path, [FAST_HASHING[framework], *FAULTS[framework][check]])) == alone(check)


def test_a_second_login_ends_the_old_id_and_a_one_letter_password_is_refused(tmp_path, framework):
    copy_of(framework, tmp_path, [FAST_HASHING[framework]])
    script = f"import reference\nreference.demo()\n{AS_A_USER[framework]}{SECOND_LOGIN}"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["200", "302", "200", "302"]


def test_a_reference_refuses_a_form_with_no_token(tmp_path, framework):
    result = lab("check", copy_of(framework, tmp_path, [FAST_HASHING[framework]], [("form: /login, ", "")]))
    assert (result.exit_code, "CSRF token" in result.stderr) == (2, True)


def test_a_reference_marks_each_checks_lines_once_and_is_narrow(framework):
    source = (bundle.APPS / framework / "reference.py").read_text("utf-8")
    assert sorted(re.findall(r"^ *# (\w+): ", source, re.MULTILINE)) == sorted(CHECKS)
    assert max(map(len, source.splitlines())) <= 90
