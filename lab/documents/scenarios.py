"""Scenario files."""

import json

from lab.documents.causes import Cause
from lab.documents.reading import Document
from lab.documents.validation import validate
from lab.sim.facts import Mismatch
from lab.sim.scenario import MAX_DEVICES, Scenario, Step
from lab.sim.world import ImpossibleStep, Run, run


def run_document(document: Document) -> Run:
    scenario = validate(document, Scenario)
    try:
        return run(scenario.policy, scenario.steps, scenario.epoch)
    except ImpossibleStep as error:
        raise document.error(("steps", error.index), word_obstacle(error)) from None


def word_ignored(step: Step, option: str) -> str:
    return f"`{option}` means nothing to {step.do}, and was ignored"


def word_obstacle(error: ImpossibleStep) -> str:
    step = error.step
    return Cause(error.obstacle, do=step.do, at=step.at, device=step.device, now=error.now, limit=MAX_DEVICES)


def word_mismatch(mismatch: Mismatch) -> str:
    return f"expected {mismatch.path} to be {json.dumps(mismatch.expected)}, but it is {json.dumps(mismatch.actual)}"
