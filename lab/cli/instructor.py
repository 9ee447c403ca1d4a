"""`instructor link`: a one-time sign-in link."""

from pathlib import Path

import click

from lab.classroom.people import instructors
from lab.classroom.people.names import MAX_NAME
from lab.classroom.storage.database import Database
from lab.cli.options import data_option, opened, tidied
from lab.settings import Settings

DEFAULT_URL = "http://127.0.0.1:8000"


@click.group()
def instructor() -> None:
    """Let instructors in."""


@instructor.command()
@click.argument("name", default=instructors.DEFAULT_NAME, callback=tidied(MAX_NAME))
@data_option
def link(name: str, data: Path | None) -> None:
    """Print a one-time sign-in link. A new NAME makes a new instructor."""
    settings = Settings.from_environment(data)
    with opened(settings) as db:
        url = settings.address_file.read_text(encoding="utf-8") if settings.address_file.exists() else DEFAULT_URL
        click.echo(sign_in_link(db, url, name))


def sign_in_link(db: Database, url: str, name: str = instructors.DEFAULT_NAME) -> str:
    # A browser never sends the fragment, so no proxy can log it.
    return f"{url}/instructor/sign-in#token={instructors.new_link_token(db, name)}"
