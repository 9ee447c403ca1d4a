"""The stories of version 1. Stored answers and links name their seeds, so nothing here may change."""

from lab.exercises.practice.story import COPY, LOST, Story, Teller


def _idle(story: Story) -> None:
    story.sometimes("read", "read", "second_factor")
    story.ask_near(story.now + story.idle)


def _absolute(story: Story) -> None:
    story.sometimes("read", "role_elevation")
    story.soon("read")
    limit = story.policy["absolute"] = max(story.idle, story.now - story.start) + story.rng.randint(2, story.idle // 6)
    story.policy["cookie_max_age"] = limit + story.idle
    story.ask_near(story.start + limit)


def _polling(story: Story) -> None:
    story.policy["polling_counts"] = story.rng.random() < 0.4
    story.sometimes("read")
    last_read = story.now
    story.soon("poll")
    story.sometimes("poll")
    story.ask_near(story.rng.choice([last_read, story.now]) + story.idle)


def _cookie(story: Story) -> None:
    story.sometimes("read")
    life = story.policy["cookie_max_age"] = story.now - story.start + story.rng.randint(12, story.idle - 12)
    story.ask_near(story.start + life, **story.rng.choice([{}, {}, COPY]))


def _rotation(story: Story) -> None:
    flow = story.rng.choice(["second_factor", "role_elevation"])
    story.policy["flows"] = {flow: story.rng.choice(["rotate", "rotate", "in_place"])}
    story.sometimes("read")
    story.soon(flow, **story.rng.choice([{}, {}, LOST]))
    story.soon("read", **story.rng.choice([{}, COPY]))


def _logout(story: Story) -> None:
    story.policy["flows"] = {"logout": story.rng.choice(["one", "one", "none"])}
    story.sometimes("read")
    story.soon(**story.rng.choice([{"do": "logout"}, {"do": "logout", **LOST}, {"do": "clear_cookies"}]))
    story.soon("read", **story.rng.choice([{}, COPY]))


# Each concept's story, and the three answers that are offered for it.
STORIES: dict[str, tuple[Teller, tuple[str, ...]]] = {
    "idle": (_idle, ("ok", "idle_expired", "no_cookie")),
    "absolute": (_absolute, ("ok", "absolute_expired", "idle_expired")),
    "polling": (_polling, ("ok", "idle_expired", "no_cookie")),
    "cookie": (_cookie, ("ok", "no_cookie", "idle_expired")),
    "rotation": (_rotation, ("ok", "rotated", "no_cookie")),
    "logout": (_logout, ("ok", "revoked", "no_cookie")),
}
