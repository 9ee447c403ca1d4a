"""`app`: the lab's experiments on a real application."""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from lab.apps.checking import PATIENCE, examine
from lab.apps.hints import hint_for
from lab.apps.problems import in_language
from lab.apps.report import AppReport
from lab.apps.writing import REFERENCES, write_reference, write_starter
from lab.cli.language import language_option
from lab.errors import Refusal
from lab.i18n.languages import DEFAULT
from lab.i18n.messages import messages
from lab.invocation import command, python_command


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
        inspection = examine(folder, python, timeout)
    except Refusal as problem:
        if as_json:
            click.echo(json.dumps({"checks": [], "passed": False, "error": in_language(problem, language)}))
        raise Refusal(in_language(problem, language)) from None
    report = AppReport(inspection, language, command())
    click.echo(json.dumps(report.as_json()) if as_json else report.as_text())
    sys.exit(0 if inspection.passed else 1)


@app.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--reference",
    type=click.Choice(REFERENCES, case_sensitive=False),
    help="Write an application that passes every check instead.",
)
@language_option
def new(folder: Path, reference: str | None, language: str) -> None:
    """Write a small Flask application whose sessions need fixing. It never overwrites a file."""
    known = messages(language)
    checking = command("app", "check", folder, *(() if language == DEFAULT else ("--language", language)))
    if reference is None:
        write_starter(folder, language)
        click.echo(f"{known['checks.new.starter'].format(folder=folder)}\n  {checking}")
        return
    write_reference(folder, reference, language)
    running = python_command(folder / "reference.py")
    click.echo(f"{known['checks.new.reference'].format(folder=folder)}\n  {checking}\n  {running}")
    if reference == "django" and not find_spec("django"):
        click.echo(f"{known['checks.new.needs_django']}\n  {python_command('-m', 'pip', 'install', 'django')}")


@app.command()
@click.argument("name", metavar="CHECK")
@click.argument("stage", default="1")
@language_option
def hint(name: str, stage: str, language: str) -> None:
    """Give a hint for one of the exercise's checks. STAGE is 1, 2 or 3, and the last gives a fix."""
    click.echo(hint_for(name, stage, language))
