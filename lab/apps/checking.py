"""Checking the application in a folder, from start to finish."""

import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lab.apps.checks import CheckFinding, run_checks
from lab.apps.config import FILE_NAME, AppConfig, read_config
from lab.apps.exercise import Unmet, bends_the_rules, first_unmet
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
    unmet: Unmet | None = None

    @property
    def exercise(self) -> Literal["solved", "unsolved", "unmet", "bent_rules"] | None:
        if not self.config.exercise:
            return None
        if bends_the_rules(self.config):
            return "bent_rules"
        return "unmet" if self.unmet else "solved" if _all_pass(self.findings) else "unsolved"

    @property
    def passed(self) -> bool:
        return self.exercise in (None, "solved") and all(finding.result != "fail" for finding in self.findings)


def _all_pass(findings: tuple[CheckFinding, ...]) -> bool:
    return all(finding.result == "pass" for finding in findings)


def examine(folder: Path, python: str = sys.executable, patience: float = PATIENCE) -> Inspection:
    if not (folder / FILE_NAME).is_file():
        raise CannotCheck("no_config", folder=folder, file=FILE_NAME)
    config = read_config(folder)
    with closing(AppProcess(folder, python, patience)) as process:
        app = RealApp(process, config.requests, config.host)
        app.load(config.app)
        try:
            return _inspect(app, config)
        except CannotCheck as problem:
            problem.left_password_changed = _put_password_back(app) == "changed"
            raise


def _inspect(app: RealApp, config: AppConfig) -> Inspection:
    findings = tuple(run_checks(app, config.limits))
    password = _put_password_back(app)
    if not (config.exercise and _all_pass(findings)) or bends_the_rules(config):
        return Inspection(config, findings, password)
    if password == "changed":
        return Inspection(config, findings, password, Unmet("password_goes_back"))
    unmet = first_unmet(app, config.limits)
    return Inspection(config, findings, "changed" if _put_password_back(app) == "changed" else password, unmet)


def _put_password_back(app: RealApp) -> PasswordState:
    if not app.password_is_changed:
        return "untouched"
    with suppress(CannotCheck):
        app.restore_password()
    return "changed" if app.password_is_changed else "restored"
