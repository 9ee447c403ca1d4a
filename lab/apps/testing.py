"""For a team's own test suite."""

import sys
from os import PathLike
from pathlib import Path

from lab.apps.checking import examine
from lab.apps.report import AppReport
from lab.i18n.languages import DEFAULT


def assert_sound(folder: str | PathLike[str], python: str = sys.executable, language: str = DEFAULT) -> None:
    """Fails, with the whole report, where `app check` would not exit with 0."""
    __tracebackhide__ = True
    inspection = examine(Path(folder), python)
    if not inspection.passed:
        raise AssertionError(AppReport(inspection, language).as_text())
