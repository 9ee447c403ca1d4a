"""Building blocks for the formats that people write by hand."""

from typing import Annotated, Any, TypeVar
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

LAST_SECOND = 1_000_000_000

T = TypeVar("T")


def fold(value: Any) -> Any:
    """Make a keyword the same whatever its letter case or padding."""
    return normalize("NFKC", value).strip().replace("İ", "i").lower() if isinstance(value, str) else value


Word = Annotated[T, BeforeValidator(fold)]
Name = Annotated[str, Field(pattern=r"^\w[\w -]*$", max_length=40), BeforeValidator(fold)]
NameOrNothing = Annotated[str, Field(pattern=r"^(\w[\w -]*)?$", max_length=40), BeforeValidator(fold)]
Second = Annotated[int, Field(ge=0, le=LAST_SECOND)]
Duration = Annotated[int, Field(ge=1, le=LAST_SECOND)]


class Format(BaseModel):
    """Frozen, and refuses a key that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
