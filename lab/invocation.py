"""How to call this very lab again, for a command that is printed for someone to run."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

NAME = "session-lab"
CLONE = Path(__file__).absolute().parent.parent
# A system's Python often has some of the lab's packages, but hardly all of these.
TELLING_PACKAGES = ("click", "flask_wtf", "ifaddr", "segno", "sqlalchemy", "uvicorn")


def hand_over_if_bare() -> None:
    """A Python that lacks the lab's packages passes `app.py …` to the clone's .venv, or else to the installed lab."""
    if all(find_spec(name) for name in TELLING_PACKAGES):
        return
    venv = CLONE / ".venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if python.exists() and Path(sys.prefix).resolve() != venv.resolve():
        words = [str(python), *sys.argv]
    elif not python.exists() and (installed := shutil.which(NAME)):
        words = [installed, *sys.argv[1:]]
    else:
        sys.stderr.write(f"The lab's packages are not installed. Follow the first steps of {CLONE / 'README.md'}\n")
        sys.exit(2)
    if os.name == "nt":
        # There, exec returns to the prompt at once. Ctrl-C reaches the child too, which needs time to stop.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(words))
    os.execv(words[0], words)


def command(*arguments: object, from_anywhere: bool = False) -> str:
    """`session-lab …` where that finds this lab. Otherwise its script, or this Python with this `app.py`."""
    script = Path(sys.argv[0])
    if script.name == "app.py":
        return python_command(_spelt(script, from_anywhere), *arguments, from_anywhere=from_anywhere)
    if script.stem != NAME:
        # Another server runs the app.
        if (CLONE / "app.py").is_file() and (CLONE / "pyproject.toml").is_file():
            return python_command(_spelt(CLONE / "app.py", from_anywhere), *arguments, from_anywhere=from_anywhere)
        script = Path(shutil.which(NAME, path=sysconfig.get_path("scripts")) or script)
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
