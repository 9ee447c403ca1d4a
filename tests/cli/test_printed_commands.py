"""A command works as it is printed, in whatever Python and code page."""

import html
import re
import subprocess
import sys

import pytest

from lab import invocation
from tests.support.server import APP, ROOT, environment


@pytest.mark.sqlite
def test_the_locked_out_pages_command_gives_a_link_to_this_lab(learner, tmp_path):
    command = html.unescape(re.search(r'"command">(.*?)<', learner.open("/instructor").text)[1])
    link = subprocess.check_output(command, shell=True, cwd=tmp_path, env=environment(tmp_path / "other"), text=True)
    assert "New workshop" in learner.post("/instructor/sign-in", {"token": link}).text


def test_a_python_without_the_packages_hands_over_to_the_clones_own():
    if not (ROOT / ".venv").exists():
        pytest.skip("this clone has no .venv")
    bare = (sys._base_executable, "-S")
    assert subprocess.run([*bare, "-c", "import flask_wtf"], capture_output=True).returncode == 1
    assert b"duru" in subprocess.check_output([*bare, "app.py", "lessons", "list"], cwd=ROOT)


def test_with_no_venv_it_hands_over_to_the_installed_lab_or_says_what_to_do(tmp_path, monkeypatch, capsys):
    called = []
    monkeypatch.setattr(invocation, "CLONE", tmp_path)
    monkeypatch.setattr(invocation, "find_spec", lambda _: None)
    monkeypatch.setattr(invocation.os, "execv", lambda _, words: called.append(words))
    monkeypatch.setattr(sys, "argv", ["app.py", "serve"])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit):
        invocation.hand_over_if_bare()
    assert "README.md" in capsys.readouterr().err
    (script := tmp_path / "session-lab").touch(0o755)
    invocation.hand_over_if_bare()
    assert called == [[str(script), "serve"]]


def test_a_turkish_path_is_printed_in_a_code_page_that_lacks_it(tmp_path):
    variables = environment(tmp_path / "data", PYTHONIOENCODING="cp1252")
    output = subprocess.check_output([*APP, "lessons", "new", "mine", "--dir", tmp_path / "Işık"], env=variables)
    assert rb"I\u015f\u0131k" in output
