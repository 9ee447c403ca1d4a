"""`workshop`: create and export workshops without a browser."""

import json
import sys
from pathlib import Path
from typing import get_args

import click

from lab.classroom.agenda.editing import of_lessons
from lab.classroom.agenda.items import Agenda, Pace
from lab.classroom.agenda.plans import plans
from lab.classroom.people import instructors, workshops
from lab.classroom.people.names import MAX_NAME, MAX_TITLE
from lab.classroom.results import exports, sheets
from lab.cli.language import language_option
from lab.cli.options import data_option, opened, tidied
from lab.errors import Refusal
from lab.lessons.library import all_lessons
from lab.settings import Settings


@click.group()
def workshop() -> None:
    """Create and export workshops."""


@workshop.command()
@click.option("--title", required=True, callback=tidied(MAX_TITLE))
@click.option("--plan", metavar="[45|90|180|day]", help="A ready-made agenda: its length in minutes, or a whole day.")
@click.option("--pace", type=click.Choice(get_args(Pace), case_sensitive=False), help="Of every lesson. Default: self.")
@click.option("--student-numbers", is_flag=True, help="Ask each student for their number when they join.")
@language_option
@click.option("--instructor", "owner", default=instructors.DEFAULT_NAME, callback=tidied(MAX_NAME), help="Its owner.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
@data_option
def create(
    title: str,
    plan: str | None,
    pace: Pace | None,
    student_numbers: bool,
    language: str,
    owner: str,
    as_json: bool,
    data: Path | None,
) -> None:
    """Create a workshop from a plan, or with every lesson."""
    settings = Settings.from_environment(data)
    agenda = (
        _plan(plan, pace) if plan is not None else of_lessons(all_lessons(settings.lessons).values(), pace or "self")
    )
    with opened(settings) as db:
        owner_id = instructors.find_or_add(db, owner).id
        made = workshops.create(
            db, owner_id, title=title, language=language, agenda=agenda, asks_number=student_numbers
        )
    facts = {
        "code": made.code,
        "title": made.title,
        "pace": None if plan else pace or "self",
        "lessons": [item.id for item in agenda.items if item.kind == "lesson"],
        "agenda": [{"id": item.id, "kind": item.kind, "pace": item.pace} for item in agenda.items],
    }
    click.echo(json.dumps(facts) if as_json else f"Created. Students join at /join/{made.code}")


def _plan(name: str, pace: Pace | None) -> Agenda:
    if pace:
        raise Refusal("A plan gives each lesson its own pace. Use --plan or --pace, but not both.")
    plan = plans().get(name.strip().lower())
    if plan is None:
        raise Refusal(f"There is no plan '{name}'. Choose one of {', '.join(plans())}.")
    return plan


@workshop.command()
@click.argument("code")
@click.option("--per", type=click.Choice(["answer", "learner"]), default="answer", show_default=True, help="A row per.")
@click.option("--semicolons", is_flag=True, help="For an Excel whose locale uses a decimal comma, as Turkish does.")
@click.option("--output", type=click.Path(path_type=Path), metavar="FILE", help="A .xlsx name makes a workbook.")
@data_option
def export(code: str, per: str, semicolons: bool, output: Path | None, data: Path | None) -> None:
    """Print a workshop's answers or its gradebook as CSV, or save them to a file."""
    settings = Settings.from_environment(data)
    with opened(settings) as db:
        if not (found := workshops.by_code(db, code)):
            raise Refusal(f"No workshop has the code {code}. Check the code, and --data or SESSION_LAB_DATA.")
        lessons = all_lessons(settings.lessons)
        if per == "learner" and (missing := [each.id for each in found.agenda.items if each.is_missing_from(lessons)]):
            click.echo(f"Set SESSION_LAB_LESSONS to count what was assigned in: {', '.join(missing)}", err=True)
        sheet = (exports.per_answer if per == "answer" else exports.gradebook)(db, found, lessons)
        is_workbook = output is not None and output.suffix.lower() == ".xlsx"
        content = sheets.as_xlsx(sheet) if is_workbook else sheets.as_csv(sheet, semicolons=semicolons)
    if output:
        _save(content, output)
    else:
        sys.stdout.buffer.write(content)


def _save(content: bytes, file: Path) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise Refusal(f"Cannot write {file} ({error.strerror}). Close it, or choose another place.") from error
