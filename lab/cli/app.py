"""`app`: the lab's experiments on a real application."""

import json
import shutil
import sys
from pathlib import Path

import click

from lab.apps.checking import PATIENCE, examine
from lab.apps.problems import in_language
from lab.apps.report import Report
from lab.cli.language import language_option
from lab.errors import Refusal
from lab.invocation import command


@click.group()
def app() -> None:
    """Check a real application's sessions, or write one to fix."""


@app.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path), default=".")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--python", default=sys.executable, metavar="PATH", help="The application's own interpreter.")
@click.option(
    "--timeout",
    type=click.FloatRange(0.1, 3600),
    default=PATIENCE,
    show_default=True,
    metavar="SECONDS",
    help="For the import, and for each request.",
)
@language_option
def check(folder: Path, as_json: bool, python: str, timeout: float, language: str) -> None:
    """Run nine experiments on the WSGI application that DIR/session-lab.yaml names.

    It runs with your rights and really logs in, so use test data. Exit 1 when a check fails, 2 when it could not run.
    """
    try:
        examination = examine(folder, str(Path(shutil.which(python) or python).absolute()), timeout)
    except Refusal as problem:
        if as_json:
            click.echo(json.dumps({"checks": [], "passed": False, "error": in_language(problem, language)}))
        raise Refusal(in_language(problem, language)) from None
    report = Report(examination, language, command())
    click.echo(json.dumps(report.as_json()) if as_json else report.as_text())
    sys.exit(0 if examination.passed else 1)
