"""The servers of one world. With single sign-on, an identity provider and a second application stand beside Atlas."""

from collections.abc import Mapping
from dataclasses import dataclass

from lab.sim.atlas.central import FlowEvent
from lab.sim.atlas.server import Atlas, Handler
from lab.sim.demo_time import DemoTime
from lab.sim.policy import Policy
from lab.sim.wire import Server


@dataclass(frozen=True)
class Servers:
    """All three keep sessions in the same way, each with its own store, cookie and limits."""

    by_name: Mapping[Server, Atlas]

    @property
    def atlas(self) -> Atlas:
        return self.by_name["atlas"]


def servers_for(
    policy: Policy, time: DemoTime, handlers: Mapping[str, Handler], events: Mapping[str, FlowEvent]
) -> Servers:
    policies: dict[Server, Policy] = {"atlas": policy}
    if policy.sso:
        notes = {"idle": policy.notes_idle, **policy.model_dump(include={"absolute", "cookie_max_age", "same_site"})}
        provider = {"idle": policy.provider_idle, "absolute": policy.provider_absolute, "cookie_max_age": None}
        policies = {
            "provider": Policy().model_copy(update=provider),
            "atlas": policy,
            "notes": Policy().model_copy(update=notes),
        }
    return Servers({name: Atlas(each, time, handlers, events, name) for name, each in policies.items()})
