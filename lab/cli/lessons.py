"""`lessons`: list and check lessons."""

import json
import sys
from pathlib import Path

import click

from lab import bundle
from lab.lessons.documents import FileError
from lab.lessons.library import built_in_lessons, lesson_folders, load_lesson


@click.group()
def lessons() -> None:
    """List and check lessons."""


@lessons.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def list_lessons(as_json: bool) -> None:
    """List the lessons that the lab offers."""
    rows = [
        {"id": lesson.id, "title": lesson.text("en").title, "steps": len(lesson.steps), "minutes": lesson.minutes}
        for lesson in built_in_lessons().values()
    ]
    lines = ("{id:<14} {steps:>2} steps  {minutes:>3} min  {title}".format(**row) for row in rows)
    click.echo(json.dumps(rows) if as_json else "\n".join(lines))


@lessons.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default=bundle.LESSONS)
def check(folder: Path) -> None:
    """Validate lessons and play them through. Exit 1 when one has a mistake."""
    failed = False
    for each in lesson_folders(folder):
        try:
            lesson = load_lesson(each)
        except FileError as error:
            click.echo(error, err=True)
            failed = True
        else:
            click.echo(f"ok  {lesson.id}: {len(lesson.steps)} steps, in {' and '.join(lesson.texts)}")
    sys.exit(1 if failed else 0)
