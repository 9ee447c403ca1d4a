"""Cookie dates. Browsers read them by a forgiving algorithm of their own, not as HTTP dates."""

import re
from datetime import UTC, datetime

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DELIMITERS = re.compile(r"[\x09\x20-\x2f\x3b-\x40\x5b-\x60\x7b-\x7e]+")
# Each token fills the first of these that it fits and that is still empty.
PARTS = {
    "time": re.compile(r"([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})(?![0-9])"),
    "day": re.compile(r"[0-9]{1,2}(?![0-9])"),
    "month": re.compile("|".join(MONTHS), re.IGNORECASE | re.ASCII),
    "year": re.compile(r"[0-9]{2,4}(?![0-9])"),
}


def parse_date(text: str) -> datetime | None:
    found: dict[str, re.Match[str]] = {}
    for token in DELIMITERS.split(text):
        for name, pattern in PARTS.items():
            if name not in found and (match := pattern.match(token)):
                found[name] = match
                break
    if len(found) < len(PARTS):
        return None
    year = int(found["year"][0])
    year += 2000 if year < 70 else 1900 if year < 100 else 0
    hour, minute, second = map(int, found["time"].groups())
    try:
        date = datetime(
            year, MONTHS.index(found["month"][0].lower()) + 1, int(found["day"][0]), hour, minute, second, tzinfo=UTC
        )
    except ValueError:
        return None
    return date if year >= 1601 else None
