"""What can be practised. A concept is a function that makes up a story, and a row of `CONCEPTS`.

A story need not be balanced, since `drawing.py` picks the key first. Once released, it must not change in its version.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from lab.exercises.practice import further_stories as further
from lab.exercises.practice.story import COPY, LOST, Story, Teller

RISES = ("second_factor", "role_elevation")


class Concept(NamedTuple):
    """`choices` are as in `outcomes.py`, and `kin` is what the lessons call the same idea.

    A story that is not `timed` ends well within every limit, and names none.
    """

    tell: Teller
    choices: tuple[str, ...]
    kin: tuple[str, ...] = ()
    timed: bool = True


def _idle(story: Story) -> None:
    for _ in range(story.rng.randint(1, 3)):
        story.later("read")
    story.ask_near(story.now + story.idle)
    story.runs_out_about_now("absolute")


def _absolute(story: Story) -> None:
    story.later("read")
    if story.rng.random() < 0.5:
        rise = story.rng.choice(RISES)
        story.policy["flows"] = {rise: "rotate"}
        story.soon(rise)
    story.later("read")
    story.ask_near(story.now + story.rng.choice([story.idle // 2, story.idle, story.idle]))
    story.runs_out_about_now("absolute")


def _polling(story: Story) -> None:
    story.policy["polling_counts"] = story.rng.random() < 0.5
    story.later("read")
    last_read = story.now
    story.soon("poll")
    story.sometimes("poll")
    story.ask_near(story.rng.choice([last_read, story.now]) + story.idle)
    story.runs_out_about_now("absolute")


def _cookie(story: Story) -> None:
    story.later("read")
    story.sometimes("read")
    pause = story.rng.choice([story.idle // 2, story.idle, story.idle])
    story.ask_near(story.now + pause, **story.rng.choice([{}, {}, COPY]))
    story.runs_out_about_now("cookie_max_age")


def _rotation(story: Story) -> None:
    rise = story.rng.choice(RISES)
    story.policy["flows"] = {rise: story.rng.choice(["rotate", "rotate", "in_place"])}
    story.later("read")
    story.later(rise, **story.rng.choice([{}, {}, LOST]))
    story.soon("read", **story.rng.choice([{}, COPY]))
    story.runs_out_about_now("absolute")


def _logout(story: Story) -> None:
    story.policy["flows"] = {"logout": story.rng.choice(["one", "one", "none"])}
    story.sometimes("read")
    story.soon(**story.rng.choice([{"do": "logout"}, {"do": "logout", **LOST}, {"do": "clear_cookies"}]))
    story.soon("read", **story.rng.choice([{}, COPY]))


CONCEPTS = {
    "idle": Concept(_idle, ("ok", "idle_expired", "absolute_expired"), kin=("deadlines",)),
    "absolute": Concept(_absolute, ("ok", "idle_expired", "absolute_expired")),
    "polling": Concept(_polling, ("ok", "idle_expired", "absolute_expired")),
    "cookie": Concept(_cookie, ("ok", "no_cookie", "idle_expired"), kin=("two-sides",)),
    "rotation": Concept(
        _rotation, ("ok", "rotated", "absolute_expired"), kin=("rotate", "races", "planting", "renewal")
    ),
    "logout": Concept(_logout, ("ok", "revoked", "no_cookie"), kin=("halves", "scope", "end", "lost")),
    "forgery": Concept(
        further.forgery,
        ("borrowed", "cookie_withheld", "token_missing"),
        kin=("cross-site", "methods", "origins", "proof"),
        timed=False,
    ),
    "account": Concept(further.account, ("book_opens", "role_refused", "session_refused"), kin=("open",), timed=False),
    "remember": Concept(further.remember, ("resumed", "remember_revoked", "remember_gone"), timed=False),
    "recent": Concept(further.recent_login, ("address_changed", "not_recent", "gone_idle")),
    "sign-in": Concept(further.sign_in, ("straight_in", "provider_asks"), kin=("three",)),
    "notice": Concept(further.provider_logout, ("app_accepts", "app_revoked", "app_idle"), kin=("ending",)),
}

# What a check asks, in order. Stored marks are out of this many, so a new concept does not join it.
CHECKED = ("idle", "absolute", "polling", "cookie", "rotation", "logout")


def practised_as(concept: str) -> str | None:
    """The concept here that covers one of a lesson's."""
    return next((name for name, each in CONCEPTS.items() if concept in (name, *each.kin)), None)


def next_concept(missed: Iterable[str], rng: Random) -> str:
    """Each recent miss makes its concept likelier, up to a point, so that the others still come up."""
    misses = Counter(map(practised_as, missed))
    return rng.choices(list(CONCEPTS), [1 + 3 * min(misses[concept], 4) for concept in CONCEPTS])[0]
