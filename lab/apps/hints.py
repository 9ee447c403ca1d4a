"""The exercise's hints: a question, then where to look, then a fix."""

from textwrap import fill

from lab.apps.checks import all_checks
from lab.apps.report import WIDTH
from lab.errors import Refusal
from lab.i18n.messages import messages
from lab.invocation import command
from lab.sim.words import fold

STAGES = ("1", "2", "3")


def hint_for(name: str, stage: str, language: str) -> str:
    known, check, stage = messages(language), fold(name).replace("-", "_").rstrip(":"), stage.strip()
    if check not in all_checks():
        raise Refusal(known["checks.hinting.no_check"].format(check=name, checks=", ".join(all_checks())))
    if stage not in STAGES:
        raise Refusal(known["checks.hinting.no_stage"].format(stage=stage, stages=len(STAGES)))
    parts = [
        known["checks.hinting.heading"].format(check=check, stage=stage, stages=len(STAGES)),
        fill(known[f"checks.hints.{check}.{stage}"], WIDTH, break_on_hyphens=False),
    ]
    if stage != STAGES[-1]:
        parts.append(known["checks.hinting.next"].format(command=command("app", "hint", check, int(stage) + 1)))
    return "\n\n".join(parts)
