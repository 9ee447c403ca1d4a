"""How to call this very lab again, for a command that is printed for someone to run."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

NAME = "session-lab"


def command(*arguments: object, from_anywhere: bool = False) -> str:
    """`session-lab …` where that finds this lab. Otherwise its script, or this Python with this `app.py`."""
    script = Path(sys.argv[0])
    if script.name == "app.py":
        return python_command(_spelt(script, from_anywhere), *arguments, from_anywhere=from_anywhere)
    on_path = shutil.which(NAME)
    is_off_path = script.stem == NAME and not (on_path and Path(on_path).resolve().parent == script.resolve().parent)
    return _line(_program(script, from_anywhere) if is_off_path else NAME, *arguments)


def python_command(*arguments: object, from_anywhere: bool = False) -> str:
    """This Python, which has what the lab installed."""
    return _line(_program(Path(sys.executable), from_anywhere), *arguments)


def _line(*words: object) -> str:
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def _program(path: Path, from_anywhere: bool) -> Path:
    """A shell would look for a bare name on PATH."""
    return _spelt(path, from_anywhere or path.absolute().parent == Path.cwd())


def _spelt(path: Path, from_anywhere: bool) -> Path:
    whole = path.absolute()
    return whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) and not from_anywhere else whole
