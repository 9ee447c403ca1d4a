"""How to call this very lab again, for a command that is printed for someone to run."""

import os
import shlex
import subprocess
import sys
from pathlib import Path


def command(*arguments: object) -> str:
    """`session-lab …` once installed, and otherwise this Python with this `app.py`."""
    script = Path(sys.argv[0])
    start = [_from_here(sys.executable), _from_here(script)] if script.name == "app.py" else ["session-lab"]
    words = [*start, *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _from_here(path: str | Path) -> str:
    whole = Path(path).absolute()
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)
