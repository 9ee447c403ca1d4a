"""Exhibits: what a step asks about and draws, beyond one frame."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lab.lessons.formats import ExhibitSpec
from lab.lessons.timeline import Stop
from lab.sim.atlas.ledger import accepted_after_ending
from lab.sim.audit import audit
from lab.sim.policy import Policy
from lab.sim.revocation import measure_revocation


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A question names one of `facts` after `exhibit.`. Each column is one policy's result."""

    kind: str
    policy: Policy
    columns: Mapping[str, Any]
    facts: Mapping[str, Any]


def measure(spec: ExhibitSpec, stop: Stop) -> Exhibit:
    policy = stop.frame.policy
    if spec.kind == "ledger":
        return Exhibit(spec.kind, policy, {}, {"rows": len(accepted_after_ending(stop.ledger))})
    if spec.kind == "guessing":
        return Exhibit(spec.kind, policy, spec.ids, {name: ids.facts for name, ids in spec.ids.items()})
    columns: dict[str, Any] = {
        name: measure_revocation(each) if spec.kind == "revocation" else audit(each, eighth_flow=spec.eighth_flow)
        for name, each in ((name, policy.changed(changes)) for name, changes in spec.columns.items())
    }
    return Exhibit(spec.kind, policy, columns, {name: result.facts for name, result in columns.items()})
