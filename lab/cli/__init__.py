"""The command line. `python app.py` and `session-lab` both start here."""

import errno
import io
import sys
from importlib import import_module
from typing import Any

import click

from lab.errors import DISK_FULL, Refusal

COMMANDS = ("serve", "trace", "lessons", "app", "instructor", "workshop", "query", "backup", "restore")


class Commands(click.Group):
    """Imports a command only when it is called, so that `trace` does not wait for Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"lab.cli.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        return super().parse_args(ctx, ["serve", *args] if names_no_command else args)

    def main(self, *args: Any, **options: Any) -> Any:
        # Redirected output on Windows has a code page, which may lack the letters of a name or a path.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(refusal, err=True)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                click.echo(DISK_FULL, err=True)
            elif error.filename:
                click.echo(f"Cannot use {error.filename} ({error.strerror}). Check it, then run this again.", err=True)
            else:
                raise
        sys.exit(2)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Session Lab: predict, then see how a web session works. With no command, it serves the lab."""
