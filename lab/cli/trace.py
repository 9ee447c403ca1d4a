"""`trace`: run a scenario file and print its frames."""

import json
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import click

from lab.cli.table import Cell, printable, table
from lab.documents.reading import read_document
from lab.documents.scenarios import run_document, word_ignored, word_mismatch
from lab.sim.atlas.store import Record
from lab.sim.frames import Frame
from lab.sim.world import Run

HEADINGS = (["#"], ["t"], ["Step"], ["Browser jar"], ["Session store (changes)"], ["Protected check"])


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print frames and ledger as JSON.")
def trace(file: Path, as_json: bool) -> None:
    """Run a scenario. Exit 1 when an `expect` fails, 2 on a bad file."""
    document = read_document(file)
    result = run_document(document)
    if as_json:
        _print_json(result)
    else:
        click.echo("\n".join(_table(result)))
    for index, frame in enumerate(result.frames):
        for option in frame.step.ignored:
            click.echo(document.error(("steps", index), word_ignored(frame.step, option)), err=True)
    failures = [
        document.error(("steps", index), word_mismatch(mismatch))
        for index, frame in enumerate(result.frames)
        for mismatch in frame.unmet
    ]
    for failure in failures:
        click.echo(failure, err=True)
    sys.exit(1 if failures else 0)


def _print_json(result: Run) -> None:
    """A frame at a time, since a long run's do not all fit in memory."""
    click.echo('{"frames": [', nl=False)
    for index, frame in enumerate(result.frames):
        click.echo((", " if index else "") + json.dumps(frame.work_out_facts()), nl=False)
    click.echo(f'], "ledger": {json.dumps(result.ledger)}}}')


def _table(result: Run) -> Iterator[str]:
    rows: list[tuple[Cell, ...]] = [HEADINGS]
    before: tuple[Record, ...] = ()
    for number, frame in enumerate(result.frames, 1):
        cells = _step(frame), _jar(frame), _store(frame, before), _check(frame)
        rows.append(([str(number)], [str(frame.clock)], *cells))
        before = frame.records
    return table(rows, ruled=True)


def _step(frame: Frame) -> Cell:
    return [frame.step.do, *(printable(f"{key}: {value}") for key, value in frame.step.chosen.items())]


def _jar(frame: Frame) -> Cell:
    device, facts = frame.device, frame.facts if frame.jar_event else {}
    if "rule" in facts:
        return [f"{'stored' if facts['stored'] else 'not stored'}: {facts['rule']}"]
    if "withheld" in facts:
        withheld = (printable(f"stays ({each['rule']}): {each['cookie']}") for each in facts["withheld"])
        return [printable(f"Cookie: {facts['cookie_header'] or '(none)'}"), *withheld]
    return [device.handle or "(empty)", f"page: {device.page}"]


def _store(frame: Frame, before: tuple[Record, ...]) -> Cell:
    lines = []
    for record, old in zip_longest(frame.records, before):
        if record is not old:
            facts = frame.record_facts(record)
            lines.append(f"{record.reference} {record.state} {record.subject or 'anonymous'}")
            lines.extend(f"  level: {flow}" for flow in record.level)
            if record.state == "active":
                lines.append("  seen {last_seen}, idle {idle_deadline}, abs {absolute_deadline}".format(**facts))
    return lines or ["(no change)"]


def _check(frame: Frame) -> Cell:
    response, probe = frame.checked, frame.device.probe
    if not (response and response.check):
        return [f"probe: {probe.result}", f"  {probe.reason}"]
    resource = [f"  resource {response.resource}"] if response.resource else []
    return [f"request: {response.check.result}", f"  {response.check.reason}", *resource]
