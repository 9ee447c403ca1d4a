"""Recording a lesson's trials. This runs the lesson's code, so only the command line calls it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from lab.apps.recorder import record
from lab.apps.recordings import Recordings
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.lessons.formats import LessonSpec
from lab.lessons.measured import LessonCode

AT_ONCE = 4


def record_lesson(folder: Path) -> Recordings:
    document = read_document(folder / "lesson.yaml")
    programs = {each.key: each for each in LessonCode(validate(document, LessonSpec), document).programs()}
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return Recordings(
            runs=dict(zip(programs, pool.map(partial(record, folder=folder), programs.values()), strict=True))
        )
