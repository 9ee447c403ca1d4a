"""A story that is being made up. Stored answers name their seed, so the draws made here must never change."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from lab.sim.frames import Frame
from lab.sim.scenario import Scenario
from lab.sim.world import run

COPY = {"handle": "sid-a"}
LOST = {"response": "lost"}


class Story:
    """Starts with a login, and ends with the request that is asked about."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.idle = rng.choice([60, 90, 120, 180, 240, 300, 450, 600, 900])
        self.start = self.now = rng.randrange(0, 60, 5)
        self.policy: dict[str, Any] = {"idle": self.idle, "absolute": self.idle * 10, "cookie_max_age": self.idle * 12}
        self.steps: list[dict[str, Any]] = [{"at": self.start, "do": "login"}]

    def begins_with(self, do: str, **options: Any) -> None:
        """In place of the plain login."""
        self.steps[0] = {"at": self.start, "do": do, **options}

    def toss(self) -> bool:
        return self.rng.random() < 0.5

    def at(self, second: int, do: str, **options: Any) -> None:
        self.now = max(second, self.now)
        self.steps.append({"at": self.now, "do": do, **options})

    def soon(self, do: str, **options: Any) -> None:
        """Two of these fit within the idle limit."""
        self.at(self.now + self.rng.randrange(self.idle // 6, self.idle * 2 // 5), do, **options)

    def later(self, do: str, **options: Any) -> None:
        """One of these fits within the idle limit, and two do not."""
        self.at(self.now + self.rng.randrange(self.idle * 3 // 5, self.idle * 9 // 10), do, **options)

    def sometimes(self, *actions: str) -> None:
        for action in self.rng.sample(actions, self.rng.randint(0, len(actions))):
            self.soon(action)

    def ask_near(self, deadline: int, do: str = "read", **options: Any) -> None:
        self.at(deadline + self.rng.choice([-1, -1, -1, 0, 0, 0, 1, -10, 10]), do, **options)

    def runs_out_about_now(self, limit: str) -> None:
        """For a limit that counts from login. Only working it out tells whether the last request is in time."""
        self.policy[limit] = self.now - self.start + self.rng.choice([-5, -1, 0, 0, 1, 1, 5, 10])

    def play(self) -> Sequence[Frame]:
        scenario = Scenario.model_validate({"policy": self.policy, "steps": self.steps})
        return run(scenario.policy, scenario.steps).frames


Teller = Callable[[Story], None]
