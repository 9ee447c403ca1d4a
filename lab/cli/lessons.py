"""`lessons`: list, check and write lessons."""

import json
import sys
from contextlib import closing
from pathlib import Path

import click

from lab import bundle
from lab.apps.recordings import FILE_NAME
from lab.cli.language import language_option
from lab.documents.reading import FileError, read_document
from lab.i18n.glossary import plain
from lab.i18n.languages import DEFAULT
from lab.invocation import command
from lab.kql.desk import Desk
from lab.lessons import authoring
from lab.lessons.library import all_lessons, lesson_folders, load_own_lesson
from lab.lessons.query_checks import check_queries
from lab.lessons.recording import record_lesson
from lab.settings import Settings


@click.group()
def lessons() -> None:
    """List, check and write lessons."""


@lessons.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.option("--lessons", "own", type=click.Path(path_type=Path), metavar="DIR", help="Your own, to list as well.")
def list_lessons(as_json: bool, own: Path | None) -> None:
    """List the lessons that the lab offers."""
    rows = [
        {
            "id": lesson.id,
            "title": plain(lesson.text(DEFAULT).title),
            "steps": len(lesson.steps),
            "minutes": lesson.minutes,
        }
        for lesson in all_lessons(Settings.from_environment(lessons=own).lessons).values()
    ]
    lines = ("{id:<14} {steps:>2} steps  {minutes:>3} min  {title}".format(**row) for row in rows)
    click.echo(json.dumps(rows) if as_json else "\n".join(lines))


@lessons.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default=bundle.LESSONS)
def check(folder: Path) -> None:
    """Validate lessons, play them through and run their queries. Exit 1 when one has a mistake."""
    desk = Desk()
    with closing(desk.worker):
        passed = [_passes(each, desk) for each in lesson_folders(folder)]
    sys.exit(0 if all(passed) else 1)


def _passes(folder: Path, desk: Desk) -> bool:
    try:
        lesson = load_own_lesson(folder)
        findings = list(check_queries(lesson, read_document(folder / "lesson.yaml"), desk))
    except FileError as error:
        click.echo(error, err=True)
        return False
    for remark in (*lesson.remarks, *(finding.error for finding in findings)):
        click.echo(remark, err=True)
    if any(finding.is_mistake for finding in findings):
        return False
    click.echo(f"ok  {lesson.id}: {len(lesson.steps)} steps, in {' and '.join(lesson.texts)}")
    return True


@lessons.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def record(folder: Path) -> None:
    """Run a lesson's real code, with your rights, and keep what it does in the lesson's folder."""
    for each in lesson_folders(folder):
        if (recordings := record_lesson(each)).runs:
            (each / FILE_NAME).write_text(recordings.model_dump_json(indent=1) + "\n", encoding="utf-8")
        count = len(recordings.runs)
        click.echo(f"{each.resolve().name}: {count} {'run' if count == 1 else 'runs'} recorded")


@lessons.command()
@click.argument("lesson_id", metavar="ID")
@click.option("--dir", "parent", type=click.Path(path_type=Path), default=".", help="Where to put its folder.")
@language_option
def new(lesson_id: str, parent: Path, language: str) -> None:
    """Write a small working lesson to start from."""
    folder = authoring.write_new_lesson(parent, lesson_id.strip().lower(), language)
    checking, serving = command("lessons", "check", folder), command("serve", "--lessons", folder)
    click.echo(f"Wrote {folder}. Edit it, then run:\n  {checking}\n  {serving}")


@lessons.command()
@click.argument("name", type=click.Choice(list(authoring.FORMATS)))
def schema(name: str) -> None:
    """Print a format's JSON Schema."""
    click.echo(authoring.schema(name), nl=False)
