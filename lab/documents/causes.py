"""Why a file was refused. The words are messages under `files.`, so that a page can give them in its own language."""

from collections.abc import Mapping
from functools import cache
from typing import Self

import yaml

from lab import bundle


class Cause(str):
    """Reads as English, and keeps what another language needs."""

    code: str
    values: Mapping[str, object]

    def __new__(cls, code: str, /, **values: object) -> Self:
        cause = super().__new__(cls, english_causes()[code].format(**values))
        cause.code, cause.values = code, values
        return cause


@cache
def english_causes() -> Mapping[str, str]:
    causes: Mapping[str, str] = yaml.load((bundle.MESSAGES / "en" / "files.yaml").read_bytes(), yaml.CBaseLoader)
    return causes
