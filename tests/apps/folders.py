"""Copies of the bundled applications, edited as a person would edit them."""

from pathlib import Path

from click.testing import CliRunner

from lab import bundle
from lab.apps.checking import examine
from lab.apps.checks import all_checks
from lab.cli import main

ROOT = Path(__file__).parents[2]
CHECKS = tuple(all_checks())
SEEN = "    g.record.last_seen = time.time()\n"
EXPIRY = "        store.pop(g.sid, None)\n        start_session(None)\n"
BOOK = "    book = books.get(name) or abort(404)\n"
END_OWN = "    store.pop(g.sid, None)\n    start_session(user)\n    return page"
HOME = '@app.get("/")\n'
IS_POLL = 'request.endpoint == "poll"'

# What the last hint of each check says to do.
FIXES = {
    "rotates_at_login": [("    g.record.user = user\n", "    del store[g.sid]\n    start_session(user)\n")],
    "logout_ends_copy": [("    g.sid = None\n", "    store.pop(g.sid, None)\n    g.sid = None\n")],
    "idle_limit": [(SEEN, ""), (EXPIRY, EXPIRY + SEEN)],
    "absolute_limit": [(">= IDLE_LIMIT\n", ">= IDLE_LIMIT or time.time() - record.created >= ABSOLUTE_LIMIT\n")],
    "poll_is_not_activity": [(SEEN, f"    if not {IS_POLL}:\n    {SEEN}")],
    "resource_check": [(BOOK, BOOK + "    if book.owner != g.record.user:\n        abort(403)\n")],
    "cookie_flags": [("httponly=True", 'secure=True, httponly=True, samesite="Lax"')],
    "password_ends_others": [
        (
            END_OWN,
            "    for sid in [sid for sid in store if store[sid].user == user]:\n        del store[sid]\n" + END_OWN,
        )
    ],
}
FAST_DJANGO = 'PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]'
FAST_HASHING = {
    "flask": ("app = Flask", "import werkzeug.security as w\n"
              "generate_password_hash = lambda text: w.generate_password_hash(text, 'pbkdf2:sha256:1')\napp = Flask"),
    "django": ("    ROOT_URLCONF", f"    {FAST_DJANGO},\n    ROOT_URLCONF"),
}  # fmt: skip


def edited(text, edits):
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def copy_of(name, folder, edits=(), config=()):
    source = "atlas.py" if name == "starter" else "reference.py"
    for file, changes in ((source, edits), ("session-lab.yaml", config)):
        (folder / file).write_text(edited((bundle.APPS / name / file).read_text("utf-8"), changes), "utf-8")
    return folder


def fixes(*but):
    return [edit for check, edits in FIXES.items() if check not in but for edit in edits]


def solved(folder, edits=(), config=()):
    return copy_of("starter", folder, [*fixes(), *edits], config)


def first(code):
    """An edit that puts some code above the starter's views."""
    return HOME, f"{code}\n{HOME}"


def not_passed(findings):
    return {finding.check.id: finding.result for finding in findings if finding.result != "pass"}


def outcome(folder):
    return not_passed(examine(folder).findings)


def alone(check):
    """One fault fails one check. The check that builds on it cannot be made."""
    blocked = {"idle_limit": "poll_is_not_activity", "activity_counts": "absolute_limit"}
    return {check: "fail", **({blocked[check]: "not_tested"} if check in blocked else {})}


def lab(*arguments):
    return CliRunner().invoke(main, ["app", *map(str, arguments)], catch_exceptions=False)
