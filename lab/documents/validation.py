"""Checking a document against a format, and saying what is wrong in plain words."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from lab.documents.causes import Cause, english_causes
from lab.documents.reading import Document, Location

Model = TypeVar("Model", bound=BaseModel)

# Pydantic's kinds of error that share a cause with another.
ALIKE = {
    "tuple_type": "list_type",
    "model_type": "dict_type",
    "datetime_type": "bad_date",
    "datetime_from_date_parsing": "bad_date",
}


def validate(document: Document, model: type[Model]) -> Model:
    try:
        return model.model_validate(document.data)
    except ValidationError as failure:
        # A misspelt key also leaves the right one missing, and the misspelling is the cause.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise document.error(error["loc"], explain(error, model)) from None


def explain(error: ErrorDetails, model: type[BaseModel]) -> str:
    kind, context = ALIKE.get(error["type"], error["type"]), error.get("ctx", {})
    if kind == "extra_forbidden":
        return unknown("key", error["loc"][-1], _keys_at(model, error["loc"][:-1]))
    if kind == "literal_error":
        return unknown("value", error["input"], re.findall(r"'([^']*)'", context["expected"]))
    if kind == "value_error":
        return str(context["error"])
    if kind not in english_causes():
        return Cause("other", detail=error["msg"])
    values = {name: f"{value:,}" if isinstance(value, int) else value for name, value in context.items()}
    return Cause(kind, input=_shorten(error["input"]), **values)


def unknown(kind: str, word: Any, valid: Iterable[str]) -> str:
    word, valid = _shorten(word), list(valid)
    if not valid:
        return f"unknown {kind} '{word}'"
    nearest = get_close_matches(word, valid, n=1, cutoff=0)[0]
    return Cause("unknown", kind=kind, word=word, nearest=nearest, valid=", ".join(valid))


def _shorten(value: Any) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _keys_at(model: type[BaseModel], location: Location) -> list[str]:
    root = model.model_json_schema()

    def resolve(schema: Any) -> Any:
        schema = schema.get("anyOf", [schema])[0]
        return root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    schema = resolve(root)
    for part in location:
        inner = schema.get("properties", {}).get(part) or schema.get("items") or schema.get("additionalProperties")
        schema = resolve(inner or {})
    return list(schema.get("properties", ()))
