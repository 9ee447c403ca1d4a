"""Writing the exercise, or a reference application, into someone's folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from lab import bundle
from lab.apps.config import FILE_NAME
from lab.errors import Refusal
from lab.i18n.languages import DEFAULT
from lab.i18n.messages import messages
from lab.invocation import command, python_command

REFERENCES = ("flask", "django")


def write_starter(folder: Path, language: str) -> None:
    _write(folder, {**_bundled("starter", "atlas.py"), "README.md": _instructions(language)}, language)


def write_reference(folder: Path, framework: str, language: str) -> None:
    _write(folder, _bundled(framework, "reference.py"), language)


def _bundled(app: str, source: str) -> dict[str, str]:
    return {name: (bundle.APPS / app / name).read_text(encoding="utf-8") for name in (source, FILE_NAME)}


def _instructions(language: str) -> str:
    pages = (bundle.APPS / "starter" / f"README.{code}.md" for code in (language, DEFAULT))
    page = next(page for page in pages if page.is_file()).read_text(encoding="utf-8")
    return page.format(lab=command(from_anywhere=True), python=python_command(from_anywhere=True))


def _write(folder: Path, files: Mapping[str, str], language: str) -> None:
    """One file that is in the way stops them all."""
    known = messages(language)
    for name in files:
        if os.path.lexists(folder / name):
            raise Refusal(known["checks.new.exists"].format(file=folder / name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        said = known["checks.new.cannot_write"].format(file=error.filename or folder, reason=error.strerror)
        raise Refusal(said) from None
