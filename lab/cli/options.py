"""What the commands share."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click

from lab.classroom.people.names import tidy
from lab.classroom.storage.database import Database
from lab.classroom.storage.opening import open_database
from lab.settings import Settings

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The data folder. Default: SESSION_LAB_DATA, or your user data folder.",
)


def opened(settings: Settings) -> closing[Database]:
    settings.prepare()
    return closing(open_database(settings))


def tidied(limit: int) -> Callable[[click.Context, click.Parameter, str], str]:
    def check(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
        if clean := tidy(text, limit):
            return clean
        raise click.BadParameter(f"give 1 to {limit} characters")

    return check
