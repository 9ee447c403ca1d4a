"""`restore`: load a backup, into SQLite or PostgreSQL."""

from pathlib import Path

import click

from lab.classroom import backups
from lab.cli.options import data_option
from lab.errors import Refusal
from lab.settings import Settings


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite whatever this lab already holds.")
@data_option
def restore(file: Path, replace: bool, data: Path | None) -> None:
    """Load a backup. It refuses a lab that holds data, unless told to replace it."""
    if not file.is_file():
        raise Refusal(f"There is no file at {file}. Nothing was changed.")
    backups.restore(Settings.from_environment(data), file, replace=replace, announce=click.echo)
    click.echo("Restored. If the lab is running, restart it.")
