"""An inspection in words, each result as a small lesson; and the same as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from textwrap import fill
from typing import Any

from lab.apps.checking import Inspection
from lab.apps.checks import CheckFinding, named_seconds
from lab.apps.exercise import Unmet
from lab.apps.labels import Labels
from lab.apps.moves import Played
from lab.apps.site import AppReply
from lab.i18n.messages import messages

WIDTH = 100
INDENT = "    "


def _indented(sentence: str) -> str:
    return fill(sentence, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT, break_on_hyphens=False)


@dataclass(frozen=True)
class AppReport:
    """`command` is how the reader calls the lab."""

    inspection: Inspection
    language: str
    command: str = "session-lab"

    def as_text(self) -> str:
        parts = ["\n".join(self._finding(finding)) for finding in self.inspection.findings]
        if self.inspection.unmet:
            parts.append("\n".join(self._unmet(self.inspection.unmet)))
        return "\n\n".join([*parts, "\n".join(fill(line, WIDTH) for line in self._ending())])

    def as_json(self) -> dict[str, Any]:
        inspection = self.inspection
        checks = [self._finding_as_json(finding) for finding in inspection.findings]
        exercise: dict[str, Any] = {"exercise": inspection.exercise} if inspection.exercise else {}
        if unmet := inspection.unmet:
            exercise["unmet"] = {"id": unmet.id, "explanation": self._say(f"conditions.{unmet.id}")}
        return {"checks": checks, "passed": inspection.passed, "password": inspection.password, **exercise}

    def _say(self, key: str, /, **values: object) -> str:
        limits = named_seconds(self.inspection.config.limits)
        return messages(self.language)[f"checks.{key}"].format(**limits, **values)

    def _finding(self, finding: CheckFinding) -> Iterator[str]:
        check = finding.check
        yield f"{self._say(f'results.{finding.result}')}  {check.id}: {self._say(f'each.{check.id}.title')}"
        yield from (INDENT + line for line in self._steps(finding.played))
        yield from map(_indented, self._explanation(finding))
        if finding.result == "fail" and self.inspection.config.exercise:
            yield INDENT + self._say("hint", command=f"{self.command} app hint {check.id}")

    def _unmet(self, unmet: Unmet) -> Iterator[str]:
        yield self._say("unmet")
        yield from (INDENT + line for line in self._steps(unmet.played))
        yield _indented(self._say(f"conditions.{unmet.id}"))

    def _steps(self, played: Sequence[Played]) -> Iterator[str]:
        labels = Labels()
        for is_on_the_way, group in groupby(played, lambda each: each.is_on_the_way and each.is_as_expected):
            steps = list(group)
            if is_on_the_way and len(steps) > 2:
                yield self._step(steps[0], labels)
                yield " " * 9 + self._say("and_so_on", count=len(steps) - 1, second=steps[-1].second)
            else:
                yield from (self._step(step, labels) for step in steps)

    def _step(self, played: Played, labels: Labels) -> str:
        reply = played.reply
        sent = ", ".join(map(labels.pair, reply.sent)) or self._say("no_cookie")
        came_back = [str(reply.status), *([self._say(reply.result)] if played.move.expect else [])]
        came_back += self._changes(reply, labels)
        when, who = f"t={played.second}", self._say(f"who.{played.move.by}")
        return f"{when:<8} {who}: {reply.line} ({sent}) -> {', '.join(came_back)}"

    def _changes(self, reply: AppReply, labels: Labels) -> Iterator[str]:
        sent = {cookie.pair for cookie in reply.sent}
        for receipt in reply.receipts:
            if receipt.cookie and receipt.rule == "deleted":
                yield self._say("deletes", cookie=labels.name(receipt.cookie))
            elif receipt.cookie and receipt.stored and receipt.cookie.pair not in sent:
                yield self._say("sets", cookie=labels.pair(receipt.cookie))

    def _explanation(self, finding: CheckFinding) -> Iterator[str]:
        check = finding.check
        if finding.result == "not_tested":
            second = finding.played[-1].second if finding.played else 0
            yield self._say(f"not_tested.{finding.why_not}", name=finding.missing_request, second=second)
        for name, flags in finding.lacking.items():
            yield self._say("lacks" if flags else "has_flags", cookie=ascii(name), flags=", ".join(flags))
        if check.also == "first_refusal" and finding.played and finding.result != "not_tested":
            yield self._say("first_refused" if finding.first_refused else "never_refused", second=finding.first_refused)
        if finding.result == "pass" and finding.played[-1].reply.status == 404:
            yield self._say("maybe_mistyped")
        if finding.remark:
            yield self._say(f"remarks.{finding.remark}")
        if finding.result == "fail":
            yield self._say(f"each.{check.id}.harm")
        yield self._say(f"each.{check.id}.sound") + " " + self._say("lesson", lesson=check.lesson)

    def _ending(self) -> Iterator[str]:
        inspection = self.inspection
        results = [finding.result for finding in inspection.findings]
        yield self._say("tally", **{name: results.count(name) for name in ("pass", "fail", "not_tested")})
        if inspection.password != "untouched":
            yield self._say(f"password.{inspection.password}")
        if inspection.exercise:
            yield self._say(f"exercise.{inspection.exercise}")

    def _finding_as_json(self, finding: CheckFinding) -> dict[str, Any]:
        labels = Labels()
        steps = [
            {
                "at": each.second,
                "by": each.move.by,
                "request": each.reply.line,
                "cookies": [labels.pair(cookie) for cookie in each.reply.sent],
                "status": each.reply.status,
            }
            for each in finding.played
        ]
        return {
            "id": finding.check.id,
            "result": finding.result,
            "title": self._say(f"each.{finding.check.id}.title"),
            "explanation": " ".join(self._explanation(finding)),
            "lesson": finding.check.lesson,
            "steps": steps,
            **({"first_refused": finding.first_refused} if finding.check.also == "first_refusal" else {}),
        }
