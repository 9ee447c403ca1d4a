"""`session-lab.yaml`: which application to check, and how to ask it for things."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from lab.apps.site import RequestName
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.sim.words import Duration, Format, Word

FILE_NAME = "session-lab.yaml"
# A busy session is kept up until the absolute limit, one request at a time.
MOST_IDLE_PERIODS = 3000


def _must_match(pattern: str, cause: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise PydanticCustomError(cause, "is malformed")
        return text.strip()

    return AfterValidator(check)


SitePath = Annotated[str, _must_match(r"/(?!/)[^\s#\\]*", "not_a_path")]
ObjectName = Annotated[str, _must_match(r"[\w.]+:[\w.]+(\(\))?", "not_an_object")]
RequestMethod = Annotated[
    Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda text: str(text).strip().upper())
]


class RequestSpec(Format):
    path: SitePath
    method: RequestMethod | None = None
    form: SitePath | None = None
    fields: dict[str, str] | None = None

    @property
    def verb(self) -> str:
        return self.method or ("GET" if self.fields is None and self.form is None else "POST")


class Requests(Format):
    visit: RequestSpec | None = None
    login: RequestSpec
    read: RequestSpec
    other: RequestSpec | None = None
    poll: RequestSpec | None = None
    logout: RequestSpec | None = None
    password_change: RequestSpec | None = None
    password_restore: RequestSpec | None = None

    def named(self, name: RequestName) -> RequestSpec | None:
        spec: RequestSpec | None = getattr(self, name)
        return spec


class Limits(Format):
    idle: Annotated[Duration, Field(ge=5)]
    absolute: Duration

    @model_validator(mode="after")
    def _can_be_walked_through(self) -> Self:
        if self.absolute > MOST_IDLE_PERIODS * self.idle:
            raise PydanticCustomError("limits_far_apart", "is too long", {"limit": MOST_IDLE_PERIODS})
        return self


class AppConfig(Format):
    app: ObjectName
    host: Annotated[Word[str], _must_match(r"[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", "not_a_host")] = "localhost"
    exercise: bool = False
    limits: Limits
    requests: Requests


def read_config(folder: Path) -> AppConfig:
    return validate(read_document(folder / FILE_NAME, as_written=("fields",)), AppConfig)
