"""`query`: run KQL over a ledger file."""

import json
from contextlib import closing
from pathlib import Path

import click

from lab.cli.table import printable, table
from lab.errors import Refusal
from lab.kql.ledger_files import MAX_ROWS, read_ledger
from lab.kql.terms import REFERENCE, QueryProblem
from lab.kql.worker import Worker
from lab.lessons.query_problems import word_problem


@click.command()
@click.argument("ledger", type=click.Path(path_type=Path))
@click.option(
    "--kql", default=REFERENCE, metavar="TEXT", help="The query. Default: acceptances after a terminal event."
)
@click.option("--json", "as_json", is_flag=True, help="Print the rows as a JSON list.")
def query(ledger: Path, kql: str, as_json: bool) -> None:
    """Run KQL over a ledger file, as the table Ledger."""
    rows = read_ledger(ledger)
    try:
        with closing(Worker()) as worker:
            (result,) = worker.run(kql, [rows], MAX_ROWS)
    except QueryProblem as problem:
        raise Refusal(word_problem(problem)) from None
    if as_json:
        click.echo(json.dumps([dict(zip(result.columns, row, strict=True)) for row in result.rows]))
        return
    cells = [[[printable(cell, 80)] for cell in row] for row in (result.columns, *result.cells)]
    click.echo("\n".join([*table(cells, ruled=False), f"{len(result.rows)} row{'s' * (len(result.rows) != 1)}"]))
