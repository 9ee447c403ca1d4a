"""Why an application could not be checked."""

from lab.documents.causes import Cause
from lab.documents.reading import FileError
from lab.errors import Refusal
from lab.i18n.languages import DEFAULT
from lab.i18n.messages import messages


class CannotCheck(Refusal):
    """`code` names a message under `checks.problems`. `detail` is the application's own traceback or output."""

    def __init__(self, code: str, /, detail: str = "", **values: object) -> None:
        super().__init__(code)
        self.code, self.detail, self.values = code, detail, values
        self.left_password_changed = False

    def __str__(self) -> str:
        return in_language(self, DEFAULT)


def in_language(problem: Refusal, language: str) -> str:
    known = messages(language)
    if isinstance(problem, CannotCheck):
        said = known[f"checks.problems.{problem.code}"].format(**problem.values)
        warning = known["checks.password.changed"] if problem.left_password_changed else ""
        return "\n\n".join(filter(None, (said, problem.detail, warning)))
    if isinstance(problem, FileError) and isinstance(cause := problem.cause, Cause):
        return str(
            FileError(problem.file, problem.line, known[f"files.{cause.code}"].format(**cause.values), problem.location)
        )
    return str(problem)
