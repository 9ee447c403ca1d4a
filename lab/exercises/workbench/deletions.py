"""Why a deletion left a cookie in the jar."""

from collections.abc import Sequence
from dataclasses import dataclass

from lab.sim.cookies.jar import Cookie, Receipt


@dataclass(frozen=True)
class MissedPart:
    """`part` names a message in `cookies.missed.parts`. An empty value is an attribute that is absent."""

    part: str
    kept: str
    asked: str


@dataclass(frozen=True)
class Miss:
    cookie: Cookie
    mismatches: list[MissedPart]


def misses(receipt: Receipt, held: Sequence[Cookie]) -> list[Miss]:
    """Each cookie of that name that is still held. If nothing was deleted and there is none, the nearest of another."""
    deletion = receipt.cookie
    if not deletion or receipt.rule not in ("deleted", "nothing_to_delete"):
        return []
    others = [Miss(cookie, _mismatches(cookie, deletion)) for cookie in held]
    namesakes = [miss for miss in others if miss.cookie.name == deletion.name]
    if namesakes or receipt.rule == "deleted":
        return namesakes
    others.sort(key=lambda miss: (deletion.name.lower() not in miss.cookie.name.lower(), len(miss.mismatches)))
    return others[:1]


def _mismatches(kept: Cookie, asked: Cookie) -> list[MissedPart]:
    parts = [MissedPart("name", kept.name, asked.name)]
    if kept.host_only and asked.host_only:
        parts.append(MissedPart("host", kept.domain, asked.domain))
    else:
        parts.append(MissedPart("domain", *("" if each.host_only else each.domain for each in (kept, asked))))
    parts.append(MissedPart("path", kept.path, asked.path))
    if kept.partition and asked.partition:
        parts.append(MissedPart("partition", kept.partition, asked.partition))
    else:
        parts.append(MissedPart("partitioned", *("Partitioned" if each.partition else "" for each in (kept, asked))))
    return [part for part in parts if part.kept != part.asked]
