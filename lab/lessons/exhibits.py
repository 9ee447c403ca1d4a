"""Exhibits: measurements over several runs, which a step asks about and then draws."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lab.lessons.formats import ExhibitSpec
from lab.sim.audit import audit
from lab.sim.policy import Policy


@dataclass(frozen=True, eq=False)
class Exhibit:
    """One result per column. A question names `<column>.<figure>` as its fact, after `exhibit.`."""

    kind: str
    policy: Policy
    columns: Mapping[str, Any]

    @property
    def facts(self) -> dict[str, Any]:
        return {name: result.facts for name, result in self.columns.items()}


def measure(spec: ExhibitSpec, policy: Policy) -> Exhibit:
    columns = {
        name: audit(policy.changed(changes), eighth_flow=spec.eighth_flow) for name, changes in spec.columns.items()
    }
    return Exhibit(spec.kind, policy, columns)
