"""Starting an application's process, talking to it under a time limit, and ending it."""

import json
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from lab.apps.problems import CannotCheck

CHILD = Path(__file__).with_name("child.py")
LAST_OUTPUT = 3000


class AppProcess:
    def __init__(self, folder: Path, python: str, seconds: float) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("SESSION_LAB_")}
        self._seconds, self._reader = seconds, ThreadPoolExecutor(1)
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (`close` closes it)
        # The child starts in another folder, where a relative path would mean something else.
        program, pipe = Path(shutil.which(python) or python).absolute(), subprocess.PIPE
        try:
            # With -B, an edit that is saved twice in a second never meets stale bytecode.
            self._process = subprocess.Popen(
                [program, "-B", CHILD], stdin=pipe, stdout=pipe, stderr=self._output, cwd=folder, env=environment
            )
        except OSError as error:
            self._output.close()
            raise CannotCheck("no_python", python=python, reason=error.strerror) from None

    def ask(self, message: dict[str, Any], doing: str) -> dict[str, Any]:
        """`doing` names the request, or the import, for when there is no answer."""
        try:
            line = self._reader.submit(self._exchange, message).result(self._seconds)
        except TimeoutError:
            self._kill()
            raise CannotCheck("hangs", doing=doing, seconds=f"{self._seconds:g}") from None
        if not line.startswith(b"{"):
            self._kill()
            self._output.seek(max(self._output.seek(0, os.SEEK_END) - LAST_OUTPUT, 0))
            raise CannotCheck("died", self._output.read().decode(errors="replace"), doing=doing)
        answer: dict[str, Any] = json.loads(line)
        return answer

    def close(self) -> None:
        self._kill()
        self._reader.shutdown()
        with suppress(OSError), self._output, self._process:
            pass

    def _exchange(self, message: dict[str, Any]) -> bytes:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()
            return bytes(self._process.stdout.readline())
        return b""

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True) if self._is_running else ():
                child.kill()
        self._process.kill()

    @property
    def _is_running(self) -> bool:
        return self._process.poll() is None
