"""Checking the application in a folder, from start to finish."""

import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lab import bundle
from lab.apps.checks import CheckFinding, run_checks
from lab.apps.config import FILE_NAME, AppConfig, read_config
from lab.apps.problems import CannotCheck
from lab.apps.process import AppProcess
from lab.apps.real import RealApp

PATIENCE = 20.0
PasswordState = Literal["untouched", "restored", "changed"]


@dataclass(frozen=True)
class Inspection:
    config: AppConfig
    findings: tuple[CheckFinding, ...]
    password: PasswordState

    @property
    def bent_rules(self) -> bool:
        """An exercise may gain a `form`, but not other limits, paths or methods."""
        return self.config.exercise and _rules(self.config) != _rules(read_config(bundle.APPS / "starter"))

    @property
    def exercise(self) -> Literal["solved", "unsolved", "bent_rules"] | None:
        if not self.config.exercise:
            return None
        return "bent_rules" if self.bent_rules else "solved" if self.passed else "unsolved"

    @property
    def passed(self) -> bool:
        allowed = ("pass",) if self.config.exercise else ("pass", "not_tested")
        return all(finding.result in allowed for finding in self.findings) and not self.bent_rules


def _rules(config: AppConfig) -> object:
    requests = {name: spec and (spec.verb, spec.path) for name, spec in config.requests if name != "password_restore"}
    return config.limits, requests


def examine(folder: Path, python: str = sys.executable, patience: float = PATIENCE) -> Inspection:
    if not (folder / FILE_NAME).is_file():
        raise CannotCheck("no_config", folder=folder, file=FILE_NAME)
    config = read_config(folder)
    with closing(AppProcess(folder, python, patience)) as process:
        app = RealApp(process, config.requests, config.host)
        app.load(config.app)
        try:
            findings = tuple(run_checks(app, config.limits))
        except CannotCheck as problem:
            problem.left_password_changed = _put_password_back(app) == "changed"
            raise
        return Inspection(config, findings, _put_password_back(app))


def _put_password_back(app: RealApp) -> PasswordState:
    if not app.password_is_changed:
        return "untouched"
    with suppress(CannotCheck):
        app.restore_password()
    return "changed" if app.password_is_changed else "restored"
