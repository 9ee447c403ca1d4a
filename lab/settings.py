"""Settings, and the data folder that they point at."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from lab.errors import Refusal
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
        return cls(Path(folder).expanduser().absolute(), url, Path(own).expanduser() if own else None)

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
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.secret_file.touch(mode=0o600)
            # Processes that start together may each append a line. All of them then use the first.
            if not self.secret_file.stat().st_size:
                with self.secret_file.open("a", encoding="ascii") as file:
                    file.write(secrets.token_hex(32) + "\n")
            return self.secret_file.read_bytes().splitlines()[0]
        except OSError as error:
            raise Refusal(
                f"Cannot write to the data folder {self.data} ({error.strerror}). "
                "Choose another with --data or SESSION_LAB_DATA."
            ) from error


def _usual_folder() -> Path:
    return user_data_path("session-lab", appauthor=False)
