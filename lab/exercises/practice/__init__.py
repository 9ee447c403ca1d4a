"""Seeded questions. Each is written as an ordinary lesson step, so the engine gives its key and its numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Any

from lab.documents.reading import Document
from lab.i18n.languages import languages
from lab.i18n.messages import messages
from lab.lessons.lesson import Lesson
from lab.lessons.library import build_lesson
from lab.sim.frames import Frame
from lab.sim.scenario import Scenario
from lab.sim.world import run

LESSON_ID = "practice"
SEEDS = 10**9
# What the lessons call the same ideas.
KIN = {
    "deadlines": "idle",
    "rotate": "rotation",
    "races": "rotation",
    "halves": "logout",
    "scope": "logout",
    "end": "logout",
    "lost": "logout",
    "two-sides": "cookie",
}


@dataclass
class Story:
    """Starts with a login, and ends with the request that is asked about."""

    rng: Random
    policy: dict[str, Any] = field(default_factory=dict)
    steps: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.idle = self.rng.choice([60, 90, 120, 180, 240, 300, 450, 600, 900])
        self.start = self.now = self.rng.randrange(0, 60, 5)
        self.policy = {"idle": self.idle, "absolute": self.idle * 10, "cookie_max_age": self.idle * 12}
        self.steps = [{"at": self.start, "do": "login"}]

    def soon(self, do: str, **options: Any) -> None:
        self.now += self.rng.randrange(self.idle // 6, self.idle * 2 // 5)
        self.steps.append({"at": self.now, "do": do, **options})

    def sometimes(self, *actions: str) -> None:
        for action in self.rng.sample(actions, self.rng.randint(0, len(actions))):
            self.soon(action)

    def ask_near(self, deadline: int, **options: Any) -> None:
        at = deadline + self.rng.choice([-1, -1, -1, 0, 0, 0, 1, -10, 10])
        self.steps.append({"at": max(at, self.now), "do": "read", **options})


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
    story.ask_near(story.start + life, **story.rng.choice([{}, {}, {"handle": "sid-a"}]))


def _rotation(story: Story) -> None:
    flow = story.rng.choice(["second_factor", "role_elevation"])
    story.policy["flows"] = {flow: story.rng.choice(["rotate", "rotate", "in_place"])}
    story.sometimes("read")
    story.soon(flow, **story.rng.choice([{}, {}, {"response": "lost"}]))
    story.soon("read", **story.rng.choice([{}, {"handle": "sid-a"}]))


def _logout(story: Story) -> None:
    story.policy["flows"] = {"logout": story.rng.choice(["one", "one", "none"])}
    story.sometimes("read")
    story.soon(**story.rng.choice([{"do": "logout"}, {"do": "logout", "response": "lost"}, {"do": "clear_cookies"}]))
    story.soon("read", **story.rng.choice([{}, {"handle": "sid-a"}]))


# Each concept's story, and the three answers that are offered for it.
CONCEPTS: dict[str, tuple[Callable[[Story], None], tuple[str, ...]]] = {
    "idle": (_idle, ("ok", "idle_expired", "no_cookie")),
    "absolute": (_absolute, ("ok", "absolute_expired", "idle_expired")),
    "polling": (_polling, ("ok", "idle_expired", "no_cookie")),
    "cookie": (_cookie, ("ok", "no_cookie", "idle_expired")),
    "rotation": (_rotation, ("ok", "rotated", "no_cookie")),
    "logout": (_logout, ("ok", "revoked", "no_cookie")),
}


def practised_as(concept: str) -> str | None:
    """The concept here that covers one of a lesson's."""
    return kin if (kin := KIN.get(concept, concept)) in CONCEPTS else None


def next_concept(missed: Iterable[str], rng: Random) -> str:
    """Each recent miss makes its concept likelier, up to a point, so that the others still come up."""
    misses = Counter(map(practised_as, missed))
    return rng.choices(list(CONCEPTS), [1 + 3 * min(misses[concept], 4) for concept in CONCEPTS])[0]


@lru_cache(maxsize=128)
def generated_lesson(lesson_id: str, concepts: tuple[str, ...], seed: int) -> Lesson:
    """One step for each concept. Its id holds the seed, so an answer is never shown beside other numbers."""
    rng, steps = Random(seed), []
    words: dict[str, dict[str, Any]] = {language: {} for language in languages()}
    for concept in concepts:
        tell, offered = CONCEPTS[concept]
        tell(story := Story(rng))
        scenario = Scenario.model_validate({"policy": story.policy, "steps": story.steps})
        frames = run(scenario.policy, scenario.steps).frames
        choices = rng.sample(offered, len(offered))
        steps.append(_step(f"{concept}-{seed}", concept, story, choices, frames[-1].verdict.reason))
        for language in languages():
            words[language][steps[-1]["id"]] = _words(language, concept, story, choices, frames)
    texts = {
        language: Document(language, _text(language, lesson_id, steps, words[language])) for language in languages()
    }
    return replace(
        build_lesson(
            lesson_id, Document(lesson_id, {"minutes": 5, "show": ["deadlines", "lifetime"], "steps": steps}), texts
        ),
        seed=seed,
    )


@lru_cache(maxsize=128)
def check_lesson(check_id: str, seeds: tuple[int, ...]) -> Lesson:
    """A question on each concept, from that concept's seed. The seeds differ only after two joins were merged."""
    sources = [generated_lesson(check_id, tuple(CONCEPTS), seed) for seed in seeds]
    steps = tuple(source.steps[index] for index, source in enumerate(sources))
    texts = {}
    for language, text in sources[-1].texts.items():
        words = {step.id: source.texts[language].steps[step.id] for step, source in zip(steps, sources, strict=True)}
        texts[language] = text.model_copy(update={"steps": words})
    return replace(sources[-1], steps=steps, texts=texts)


def _step(step_id: str, concept: str, story: Story, choices: Sequence[str], actual: str) -> dict[str, Any]:
    moves = story.steps
    offered = [{"id": c, "is": c, "misconception": None if c == actual else f"expects-{c}"} for c in choices]
    question = {"id": "check", "layer": "check", "concept": concept, "fact": "check.reason", "choices": offered}
    return {
        "id": step_id,
        "fresh": True,
        "policy": story.policy,
        "setup": moves[:1],
        "play": moves[1:],
        "questions": [question],
    }


def _words(
    language: str, concept: str, story: Story, choices: Sequence[str], frames: Sequence[Frame]
) -> dict[str, Any]:
    def say(key: str, **values: Any) -> str:
        return messages(language)[f"practice.{key}"].format(**values)

    def event(step: dict[str, Any]) -> str:
        key = step["do"] + ("_copy" if "handle" in step else "_lost" if "response" in step else "")
        return f"t={step['at']} {say(f'events.{key}')}"

    rules = [say("limits", **story.policy)]
    rules += [say(f"rules.polling_{story.policy['polling_counts']}".lower())] if concept == "polling" else []
    rules += [say(f"rules.{behaviour}") for behaviour in story.policy.get("flows", {}).values()]
    *earlier, last = map(event, story.steps)
    reason = frames[-1].verdict.reason
    whys = {c: say(f"why.{reason}", **_numbers(frames)) if c == reason else say(f"why_not.{c}") for c in choices}
    return {
        "title": say(f"concepts.{concept}"),
        "story": f"{' '.join(rules)} {' → '.join(earlier)} → **{last}.**",
        "outcome": whys[reason],
        "questions": {
            "check": {
                "ask": say("ask"),
                "choices": {c: {"say": say(f"say.{c}"), "why": "" if c == reason else whys[c]} for c in choices},
            }
        },
    }


def _numbers(frames: Sequence[Frame]) -> dict[str, Any]:
    """The record as the last request found it, and the last cookie that the jar held."""
    last, record = frames[-1], frames[-1].verdict.record
    held = [frame.device.cookie for frame in frames if frame.device.cookie][-1]
    gone = next((frame.clock for frame in frames if not frame.device.cookie), last.clock)
    numbers = {
        "now": last.clock,
        "gone": min(gone, held.expires or gone),
        "idle": last.policy.idle,
        "absolute": last.policy.absolute,
    }
    return {**numbers, **last.record_facts(record), "ended": record.ended_at} if record else numbers


def _text(language: str, lesson_id: str, steps: Sequence[dict[str, Any]], words: dict[str, Any]) -> dict[str, Any]:
    known, questions = messages(language), [step["questions"][0] for step in steps]
    wrong = [choice for question in questions for choice in question["choices"] if choice["misconception"]]
    return {
        "title": known[f"practice.titles.{lesson_id}"],
        "blurb": "",
        "rule": known["practice.rule"],
        "concepts": {question["concept"]: known[f"practice.concepts.{question['concept']}"] for question in questions},
        "misconceptions": {choice["misconception"]: known[f"practice.say.{choice['id']}"] for choice in wrong},
        "steps": words,
    }
