"""A result's values, written as Kusto writes them."""

import json
from datetime import datetime, timedelta
from typing import Any


def as_in_kusto(value: Any) -> str:
    """For the types that JSON lacks."""
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%S.%f}0Z"
    if not isinstance(value, timedelta):
        return str(value)
    span = abs(value)
    sign, days = "-" if value < timedelta() else "", f"{span.days}." if span.days else ""
    fraction = f".{span.microseconds:06}0" if span.microseconds else ""
    return f"{sign}{days}{span.seconds // 3600:02}:{span.seconds // 60 % 60:02}:{span.seconds % 60:02}{fraction}"


def as_cell(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
