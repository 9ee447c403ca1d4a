"""Drawn questions in one language, as a lesson's language file would have them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lab.exercises.practice.case import Case
from lab.exercises.practice.concepts import CONCEPTS, RISES
from lab.exercises.practice.drawing import Drawn
from lab.exercises.practice.explaining import headline, reply_to
from lab.exercises.practice.sentences import Sentences
from lab.i18n.messages import messages

LIMITS = ("idle", "absolute", "cookie_max_age")
# An event's key is its action and then its options, by their own names or by these.
MARKS = {"handle": "copy", "response": "lost"}


@dataclass(frozen=True)
class Writer:
    language: str

    def say(self, key: str, **values: Any) -> str:
        return messages(self.language)[f"practice.{key}"].format(**values)

    def lesson(self, lesson_id: str, steps: Mapping[str, Drawn]) -> dict[str, Any]:
        wrong = [choice for drawn in steps.values() for choice in drawn.choices if choice != drawn.case.outcome]
        words = {}
        for number, (step_id, drawn) in enumerate(steps.items(), 1):
            title = self.say("numbered", number=number) if len(steps) > 1 else self.say("single")
            words[step_id] = {"title": title, **self._step(drawn)}
        return {
            "title": self.say(f"titles.{lesson_id}"),
            "blurb": "",
            "rule": self.say("rule"),
            "concepts": {drawn.concept: self.say(f"concepts.{drawn.concept}") for drawn in steps.values()},
            "misconceptions": {f"expects-{choice}": self.say(f"say.{choice}") for choice in wrong},
            "steps": words,
        }

    def _step(self, drawn: Drawn) -> dict[str, Any]:
        """Only `evidence` names the concept, and a page shows that after the answer."""
        *earlier, last = map(self._event, drawn.story.steps)
        choices = {choice: self._choice(choice, drawn.case) for choice in drawn.choices}
        name, takeaway = self.say(f"concepts.{drawn.concept}"), self.say(f"takeaways.{drawn.concept}")
        return {
            "story": f"{' → '.join(earlier)} → **{last}.**",
            "primer": [*self._limits(drawn), " ".join(self._rules(drawn))],
            "outcome": self._explain(headline(drawn.case), drawn.case),
            "evidence": self.say("topic", concept=name, takeaway=takeaway),
            "questions": {"check": {"ask": self.say("ask"), "choices": choices}},
        }

    def _event(self, step: Mapping[str, Any]) -> str:
        key = "_".join([step["do"], *(MARKS.get(option, option) for option in step if option not in ("at", "do"))])
        return f"t={step['at']} {self.say(f'events.{key}')}"

    def _limits(self, drawn: Drawn) -> Iterator[str]:
        if CONCEPTS[drawn.concept].timed:
            limits = self.say("limits", **drawn.story.policy)
            yield self.say("at_atlas", limits=limits) if drawn.case.last.policy.sso else limits

    def _rules(self, drawn: Drawn) -> Iterator[str]:
        """One for each setting that the story makes, and those that are never set but that it may turn on."""
        settings = {**drawn.story.policy, **drawn.story.policy.get("flows", {})}
        for name, value in settings.items():
            if name not in (*LIMITS, "flows"):
                key = name if type(value) is int else f"{name}_{value}".lower()
                yield self.say(f"rules.{key}", seconds=value)
        if drawn.case.frames[-2].step.do in RISES and "idle_expired" in drawn.choices:
            yield self.say("rules.rise_counts")
        if CONCEPTS[drawn.concept].timed:
            yield self.say("rules.deadline")

    def _choice(self, choice: str, case: Case) -> dict[str, str]:
        return {"say": self.say(f"say.{choice}"), "why": self._explain(reply_to(choice, case), case)}

    def _explain(self, sentences: Sentences, case: Case) -> str:
        numbers = case.numbers
        return " ".join(self.say(f"why.{sentence}", **numbers) for sentence in sentences)
