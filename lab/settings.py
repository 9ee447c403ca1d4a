"""Settings, and the data folder that they point at."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from lab.errors import DISK_FULL, Refusal
from lab.invocation import command


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = None
    lessons: Path | None = None

    @classmethod
    def from_environment(cls, data: Path | None = None, lessons: Path | None = None) -> "Settings":
        folder = data or os.environ.get("SESSION_LAB_DATA") or _usual_folder()
        own = lessons or os.environ.get("SESSION_LAB_LESSONS")
        url = os.environ.get("SESSION_LAB_DATABASE_URL") or None
        return cls(_expanded(folder).absolute(), url, _expanded(own) if own else None)

    @property
    def address_file(self) -> Path:
        """Where `serve` leaves its address, for `instructor link`."""
        return self.data / "address"

    @property
    def database_file(self) -> Path:
        return self.data / "lab.sqlite3"

    @property
    def secret_file(self) -> Path:
        return self.data / "secret"

    def command(self, *arguments: object) -> str:
        """A command on this lab's data, to be run in any folder."""
        place = () if self.data == _usual_folder() else ("--data", self.data)
        return command(*arguments, *place, from_anywhere=True)

    def prepare(self) -> bytes:
        """Make the data folder ready, and return the secret that it keeps."""
        with self._writing():
            self.secret_file.touch(mode=0o600)
            # Processes that start together may each append a line. All of them then use the first.
            if not self.secret_file.read_bytes().strip():
                with self.secret_file.open("a", encoding="ascii") as file:
                    file.write(secrets.token_hex(32) + "\n")
            secret = next(line for line in self.secret_file.read_bytes().splitlines() if line.strip())
        if not _is_text(secret):
            raise Refusal(f"{self.secret_file} is damaged. Put a copy of it back, or delete it to get a new secret.")
        return secret

    @contextmanager
    def replacing_secret(self, secret: str) -> Iterator[None]:
        """Takes effect if the block succeeds. It is written first, so that a full disk cannot leave half a secret."""
        draft = self.data / "secret.new"
        try:
            with self._writing():
                draft.touch(mode=0o600)
                draft.write_text(secret, encoding="utf-8")
            yield
            draft.replace(self.secret_file)
        finally:
            if draft.exists():
                draft.unlink()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            yield
        except OSError as error:
            advice = DISK_FULL if error.errno == errno.ENOSPC else "Choose another with --data or SESSION_LAB_DATA."
            raise Refusal(f"Cannot write to the data folder {self.data} ({error.strerror}). {advice}") from error


def _is_text(secret: bytes) -> bool:
    """A power cut can leave a file full of zeros, which anyone could guess."""
    return b"\0" not in secret and secret.decode(errors="replace").encode() == secret


def _expanded(path: str | Path) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError as error:
        raise Refusal(f"Cannot find the home folder that {path} names. Give the whole path.") from error


def _usual_folder() -> Path:
    return user_data_path("session-lab", appauthor=False)
