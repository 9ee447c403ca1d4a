"""Steps whose outcome was measured on real code. The lesson reads the recordings, and never runs anything."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from lab.apps.recordings import FILE_NAME, Program, Recording, Recordings, Snapshot
from lab.documents.reading import Document, Location
from lab.documents.validation import unknown
from lab.invocation import command
from lab.lessons.formats import LessonSpec, StepSpec
from lab.lessons.listings import Listing, listings_of


@dataclass(frozen=True, eq=False)
class Measured:
    """`patched` has a run for each choice, in a step that asks which patch works. `fix` is the one that does."""

    own: Recording
    patched: Mapping[str, Recording]
    fix: str | None

    @property
    def revealed(self) -> Recording:
        return self.patched[self.fix] if self.fix else self.own

    @property
    def awaiting(self) -> tuple[Snapshot, ...]:
        """What may be seen before the prediction: the setup, or the run that the patches are meant to put right."""
        snapshots = self.own.snapshots
        if self.fix and self.own.surprise:
            return snapshots[: snapshots.index(self.own.surprise) + 1]
        return tuple(each for each in snapshots if each.is_setup)


class LessonCode:
    def __init__(self, spec: LessonSpec, document: Document) -> None:
        self._spec, self._document = spec, document
        self.listings = listings_of(spec, document)
        self._runs = _recorded(Path(document.name).parent) if any(step.trial for step in spec.steps) else {}

    def listing(self, name: str, place: Location) -> Listing:
        if name not in self.listings:
            raise self._document.error((*place, "code"), unknown("code", name, self.listings))
        return self.listings[name]

    def programs(self) -> Iterator[Program]:
        for index, step in enumerate(self._spec.steps):
            if step.trial:
                yield from self._programs_of(step, ("steps", index)).values()

    def measured(self, step: StepSpec, place: Location) -> Measured:
        runs = {choice: self._run(program, place) for choice, program in self._programs_of(step, place).items()}
        own = runs.pop("")
        fixes = [choice for choice, run in runs.items() if not run.surprise]
        if runs and (len(fixes) != 1 or not own.surprise):
            cause = "must go as it expects under exactly one choice's patch, and not without one"
            raise self._document.error((*place, "trial"), f"{cause}. It does under: {', '.join(fixes) or 'none'}")
        if not runs and (surprise := own.surprise):
            cause = f"expects {surprise.expected} at t={surprise.second}, but the program answered {surprise.status}"
            raise self._document.error((*place, "trial"), cause)
        return Measured(own, runs, fixes[0] if runs else None)

    def _programs_of(self, step: StepSpec, place: Location) -> dict[str, Program]:
        """The step's own, under an empty name, and one for each choice of its first question that has a patch."""
        trial, requests = step.trial, self._spec.requests
        if not (trial and step.code and requests):
            raise self._document.error((*place, "trial"), "needs the step's `code`, and the lesson's `requests`")
        for move in (*trial.setup, *trial.play):
            if not requests.named(move.do):
                raise self._document.error((*place, "trial"), f"uses `{move.do}`, which is not among the `requests`")
        names = {"": step.code, **{choice.id: choice.code for choice in step.questions[0].choices if choice.code}}
        listings = {choice: self.listing(name, place) for choice, name in names.items()}
        return {
            choice: Program(
                file=listing.file,
                source=listing.source,
                app=listing.origin.app,
                store=listing.origin.store,
                packages=listing.origin.packages,
                requests=requests,
                setup=trial.setup,
                play=trial.play,
            )
            for choice, listing in listings.items()
        }

    def _run(self, program: Program, place: Location) -> Recording:
        if program.key not in self._runs:
            again = command("lessons", "record", Path(self._document.name).parent)
            raise self._document.error((*place, "trial"), f"has not been recorded as it is now. Run: {again}")
        return self._runs[program.key]


def _recorded(folder: Path) -> Mapping[str, Recording]:
    """A file that is missing or damaged holds nothing, and is written again by recording."""
    try:
        return Recordings.model_validate_json((folder / FILE_NAME).read_bytes()).runs
    except (OSError, ValidationError):
        return {}
