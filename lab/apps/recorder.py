"""Running a lesson's program, and writing down what it did."""

import shutil
import sys
import tempfile
from contextlib import closing
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from lab.apps.checking import PATIENCE
from lab.apps.labels import Labels
from lab.apps.moves import Experiment, Played, Who
from lab.apps.process import AppProcess
from lab.apps.real import RealApp
from lab.apps.recordings import NO_STORE, Program, Recording, Snapshot
from lab.errors import Refusal
from lab.sim.cookies.jar import Cookie


def record(program: Program, folder: Path) -> Recording:
    """In a copy of the lesson's folder, so that a patch is applied to nothing that is kept."""
    versions = {package: _version_of(package) for package in program.packages}
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch) / "lesson", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        (copy / program.file).write_text(program.source, encoding="utf-8")
        with closing(AppProcess(copy, sys.executable, PATIENCE)) as process:
            snapshots = _Recorder(program, RealApp(process, program.requests)).run()
    return Recording(versions=versions, has_no_store=program.store == NO_STORE, snapshots=snapshots)


def _version_of(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        raise Refusal(
            f"The package {package} is not installed. Install it beside the lab, to record with it."
        ) from None


class _Recorder:
    def __init__(self, program: Program, app: RealApp) -> None:
        self._program, self._app, self._labels = program, app, Labels()
        self._module = Path(program.file).stem
        self._held: dict[Who, tuple[Cookie, ...]] = {"laptop": ()}
        self._record_labels: dict[str, str] = {}

    def run(self) -> tuple[Snapshot, ...]:
        self._app.load(f"{self._module}:{self._program.app}")
        experiment = Experiment(self._app, {})
        setup = [self._snapshot(played, is_setup=True) for played in experiment.play(self._program.setup)]
        return *setup, *(self._snapshot(played, is_setup=False) for played in experiment.play(self._program.play))

    def _snapshot(self, played: Played, *, is_setup: bool) -> Snapshot:
        reply, move = played.reply, played.move
        self._held |= {move.by: played.held, **({"copy": played.copied} if played.copied else {})}
        sent = self._label(reply.sent)
        stored = tuple(receipt.cookie for receipt in reply.receipts if receipt.stored and receipt.cookie)
        deleted = any(receipt.rule == "deleted" for receipt in reply.receipts)
        return Snapshot(
            second=played.second,
            do=move.do,
            by=move.by,
            line=reply.line,
            sent=sent,
            status=reply.status,
            sets="" if deleted else self._label(stored),
            jars={who: self._label(self._still_held(who, played.second)) for who in self._held},
            store=self._store(played.second),
            is_setup=is_setup,
            expected=move.expect,
        )

    def _still_held(self, who: Who, second: int) -> tuple[Cookie, ...]:
        return tuple(cookie for cookie in self._held[who] if who == "copy" or cookie.is_alive(second))

    def _label(self, cookies: tuple[Cookie, ...]) -> str | None:
        if len(cookies) > 1:
            raise Refusal(f"{self._program.file} uses more than one cookie, and a lesson's scene follows only one.")
        return self._labels.letters_of(cookies[0].value) if cookies else None

    def _store(self, second: int) -> dict[str, str | None] | None:
        if self._program.store in (None, NO_STORE):
            return None
        owners = self._app.value_of(f"{self._module}:{self._program.store}", second)
        return dict(sorted((self._record_label(key), owner) for key, owner in owners.items()))

    def _record_label(self, key: str) -> str:
        """The letters of the cookie whose value is its key. A record that no cookie names gets a number."""
        if key not in self._record_labels:
            is_named = any(cookie.value == key for held in self._held.values() for cookie in held)
            self._record_labels[key] = self._labels.letters_of(key) if is_named else str(len(self._record_labels) + 1)
        return self._record_labels[key]
