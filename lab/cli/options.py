"""What the commands share."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from lab.classroom.people.learners import were_made_with_another_secret
from lab.classroom.people.names import tidy
from lab.classroom.storage.database import Database
from lab.classroom.storage.opening import faults_in_one_line, open_database
from lab.settings import Settings

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The data folder. Default: SESSION_LAB_DATA, or your user data folder.",
)


@contextmanager
def opened(settings: Settings) -> Iterator[Database]:
    warn_of_a_lost_database(settings)
    secret = settings.prepare()
    with closing(open_database(settings)) as db, faults_in_one_line(settings):
        warn_of_a_lost_secret(settings, db, secret)
        yield db


def warn_of_a_lost_database(settings: Settings) -> None:
    has_served = settings.address_file.exists()
    if has_served and not (settings.database_url or settings.database_file.exists()):
        restoring = settings.command("restore", "BACKUP", "--replace")
        click.echo(f"{settings.database_file} is gone, so this lab is empty. To load a backup: {restoring}", err=True)


def warn_of_a_lost_secret(settings: Settings, db: Database, secret: bytes) -> None:
    # A database that is named by a URL keeps the secret itself.
    if not settings.database_url and were_made_with_another_secret(db, secret):
        click.echo(
            f"{settings.secret_file} is not the secret that this data was made with, so everyone is signed out. "
            "Put the old file back and restart, or have learners type their resume codes, which still work.",
            err=True,
        )


def tidied(limit: int) -> Callable[[click.Context, click.Parameter, str], str]:
    def check(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
        if clean := tidy(text, limit):
            return clean
        raise click.BadParameter(f"give 1 to {limit} characters")

    return check
