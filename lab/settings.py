"""Settings, and the data folder that they point at."""

import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from lab.errors import Refusal


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = None
    lessons: Path | None = None

    @classmethod
    def from_environment(cls, data: Path | None = None, lessons: Path | None = None) -> "Settings":
        folder = data or os.environ.get("SESSION_LAB_DATA") or user_data_path("session-lab", appauthor=False)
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

    def prepare(self) -> bytes:
        """Make the data folder ready, and return the secret that it keeps."""
        file = self.secret_file
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A temporary file is private to its owner, and writing one proves that the folder is writable.
            with tempfile.NamedTemporaryFile("w", dir=self.data, delete=False) as fresh:
                fresh.write(secrets.token_hex(32))
            if file.exists() and file.stat().st_size:
                Path(fresh.name).unlink()
            else:
                Path(fresh.name).replace(file)
            return file.read_bytes().strip()
        except OSError as error:
            raise Refusal(
                f"Cannot write to the data folder {self.data} ({error.strerror}). "
                "Choose another with --data or SESSION_LAB_DATA."
            ) from error
