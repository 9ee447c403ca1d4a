"""The `--language` option. It stands apart so that a command with no database does not wait for one."""

import click

from lab.i18n.languages import DEFAULT, language_named, languages


def _language(_context: click.Context, _parameter: click.Parameter, tag: str) -> str:
    if code := language_named(tag):
        return code
    raise click.BadParameter(f"'{tag}' is not one of {', '.join(languages())}")


language_option = click.option(
    "--language", metavar=f"[{'|'.join(languages())}]", callback=_language, default=DEFAULT, show_default=True
)
