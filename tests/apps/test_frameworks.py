"""The table in docs/real-code.md, measured on small applications with a lifetime of 300 seconds."""

from importlib.metadata import version

import pytest

from benchmarks.django_admin import django_admin
from lab.apps.checking import examine
from tests.apps.folders import FAST_DJANGO, FAST_HASHING, ROOT, copy_of, edited, not_passed

FLASK = """
from flask import Flask, abort, request, session

app = Flask(__name__)
app.config.update(SECRET_KEY="test", PERMANENT_SESSION_LIFETIME=300)
account = {"password": "library"}
# set up

@app.get("/")
def visit():
    session["basket"] = []
    return ""

@app.post("/login")
def login():
    if request.form["password"] == account["password"]:
        session.permanent = True
        session["user"] = "duru"
    return ""

@app.get("/book")
@app.get("/poll")
def book():
    return session.get("user") or abort(401)

@app.post("/logout")
def logout():
    session.clear()
    return ""

@app.post("/password")
def password():
    account["password"] = request.form["new"]
    return ""
"""
CONFIG = """
app: small:app
limits: {idle: 300, absolute: 1800}
requests:
  visit: {path: /}
  login: {path: /login, fields: {password: library}}
  read: {path: /book}
  poll: {path: /poll}
  logout: {path: /logout, method: post}
  password_change: {path: /password, fields: {new: shelves}}
"""
LOGIN = 'session["user"] = "duru"'
WITH_LOGIN = [
    ("# set up", "import flask_login as fl\nclass Duru(fl.UserMixin):\n    id = 'duru'\n"
     "fl.LoginManager(app).user_loader(lambda id: Duru())"),
    (LOGIN, "fl.login_user(Duru())"),
    ('def book():\n    return session.get("user") or abort(401)', "@fl.login_required\ndef book():\n    return ''"),
    ("session.clear()", "fl.logout_user()"),
]  # fmt: skip
WITH_SESSION = [
    ("# set up", "import cachelib, flask_session\n"
     "app.config.update(SESSION_TYPE='cachelib', SESSION_CACHELIB=cachelib.SimpleCache())\nflask_session.Session(app)")
]  # fmt: skip
REGENERATING = [*WITH_SESSION, (LOGIN, LOGIN + "\n        app.session_interface.regenerate(session)")]
STOCK_DJANGO = [
    FAST_HASHING["django"],
    ("    LOGIN_URL", "    SESSION_COOKIE_AGE=300,\n    LOGIN_URL"),
    ("@receiver(auth.user_logged_in)\n", ""),
    ('        f"{__name__}.time_limits",\n', '        f"{__name__}.basket",\n'),
    (
        "def book(",
        "def basket(view):\n    return lambda r: (r.session.setdefault('basket', []), view(r))[1]\ndef book(",
    ),
]
SAVING = [*STOCK_DJANGO, ("    LOGIN_URL", "    SESSION_SAVE_EVERY_REQUEST=True,\n    LOGIN_URL")]
MANUAL = (ROOT / "docs" / "real-code.md").read_text("utf-8")
ROWS = {
    "rotates_at_login": "The guest's cookie, after login",
    "logout_ends_copy": "A copy, after logout",
    "idle_limit": "First second refused",
    "absolute_limit": "Busy until past t=1810",
    "poll_is_not_activity": "Only polling, at t=311",
    "password_ends_others": "Another device, after a password change",
}


def small_flask(folder, edits):
    (folder / "small.py").write_text(edited(FLASK, edits))
    (folder / "session-lab.yaml").write_text(CONFIG)
    return folder


def measured(folder):
    found = {finding.check.id: finding for finding in examine(folder).findings}
    cells = {check: found[check].played[-1].reply.result.replace("rejected", "refused") for check in ROWS}
    return cells | {"idle_limit": str(found["idle_limit"].first_refused)}


def documented(column):
    rows = {line.split("|")[1].strip(): line.split("|") for line in MANUAL.splitlines() if line.startswith("|")}
    return {check: rows[title][column + 1].split()[0].strip("*,;:") for check, title in ROWS.items()}


@pytest.mark.parametrize(("edits", "column"), [([], 1), (WITH_LOGIN, 1), (WITH_SESSION, 2)])
def test_flask_does_what_the_manual_says(tmp_path, edits, column):
    assert measured(small_flask(tmp_path, edits)) == documented(column)


def test_flask_session_refuses_the_guests_cookie_once_it_regenerates(tmp_path):
    assert measured(small_flask(tmp_path, REGENERATING)) == documented(2) | {"rotates_at_login": "refused"}


@pytest.mark.parametrize(("edits", "column"), [(STOCK_DJANGO, 3), (SAVING, 4)])
def test_django_does_what_the_manual_says(tmp_path, edits, column):
    assert measured(copy_of("django", tmp_path, edits)) == documented(column)


@pytest.mark.parametrize("package", ["Flask", "Flask-Login", "Flask-Session", "Django"])
def test_the_manual_names_the_versions_that_were_measured(package):
    assert f"{package} {version(package)}" in " ".join(MANUAL.split())


def test_djangos_admin_needs_only_a_config_and_can_be_checked_again(tmp_path):
    folder = django_admin(tmp_path / "admin", FAST_DJANGO)
    expected = dict.fromkeys(["idle_limit", "absolute_limit", "cookie_flags"], "fail")
    expected |= dict.fromkeys(["poll_is_not_activity", "resource_check"], "not_tested")
    for _ in range(2):
        inspection = examine(folder)
        assert (not_passed(inspection.findings), inspection.password) == (expected, "restored")
