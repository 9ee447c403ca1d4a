"""On every step of every lesson, what a question asks about is on the screen, and agrees with the key."""

import re

import pytest

from lab import bundle
from lab.documents.reading import read_document
from lab.documents.validation import validate
from lab.lessons.formats import LessonSpec
from lab.lessons.library import built_in_lessons
from tests.support.screen import lines_of, said, text_of

LESSONS = built_in_lessons()
# These only tell the choices apart for the engine. The questions' words leave them out, as times come later.
ONLY_AMONG_ALL_DETAILS = {
    "duru": [("login-arrives", "store.ledger-b.last_seen", "10"), ("old-copy", "store.ledger-b.last_seen", "10")]
}
# Each asks whether an event moves a number that is on the screen, and the point is that it does not.
UNMOVED = {
    "three-clocks": {"busy.jar", "busy.absolute", "rotation.absolute", "polling-fixed.seen", "two-lifetimes.store"},
    "seven-flows": {"password.live"},
    "tokens": {"refresh.live"},
}
# The story has the same digit for something else: "Rule 2", and the 7 requests that may or may not cost a look-up.
IN_THE_STORY = {"seven-flows": {"survivors.right"}, "tokens": {"costs.lookups"}}


def leaves(path, value):
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(f"{path}.{key}", part)
    else:
        yield path, value


def claims_of(spec, question):
    """What the key says, as paths into the frame with their values."""
    fact = spec.fact
    if spec.choices:
        value = next(choice.is_ for choice in spec.choices if choice.id == question.keys[0])
    elif sum_ := re.fullmatch(r"(.+) ([+-]) (\d+)", fact):
        fact, value = sum_[1], int(question.keys[0]) - int(sum_[2] + sum_[3])
    else:
        value = question.keys[0]
    return leaves(f"store.{fact}" if fact.startswith("ledger-") else fact, value)


def has(text, words):
    return re.search(rf"(?<![\w-]){re.escape(str(words))}(?![\w-])", text) is not None


def record_agrees(page, reference, field, value):
    row = next(line for line in lines_of(page, "store") if has(line, reference))
    if field == "state":
        return has(row, said(f"panels.state.{value}"))
    if field == "level":
        return all(has(row, said(f"policy.levels.{flow}")) for flow in value)
    return has(row, "Duru" if field == "subject" else value)


def decision_gives(page, reason):
    return has(
        text_of(page, "decision"), said("panels.check.accepted" if reason == "ok" else f"panels.reason.{reason}")
    )


def probe_agrees(page, device, reason):
    """The browser's own verdict is the headline, or one of the lines under it."""
    names = [said(f"panels.party.{kind}") for kind in (device, "browser")]
    if any(name in text_of(page, "judged") for name in names):
        return decision_gives(page, reason)
    words = said(f"panels.reason.{reason}")
    return any(name in line and has(line, words) for line in lines_of(page, "others") for name in names)


def check_agrees(page, field, value):
    if field == "resource":
        return said(f"panels.resource.{value}") in text_of(page, "check")
    return decision_gives(page, value) if field == "reason" else has(text_of(page, "decision").lower(), value)


def in_jar_or_on_wire(page, path, value):
    match path:
        case [*_, "jar"]:
            return has(text_of(page, "jar"), value or said("panels.jar.empty"))
        case [*_, "cookie_expires" | "token_expires"]:
            return has(text_of(page, "jar"), value)
        case ["cookies"]:
            return all(pair in text_of(page, "jar") for pair in value)
        case ["cookie_header"]:
            return any(line.endswith(value) for line in lines_of(page, "wire"))
        case ["rule"]:
            return said(f"cookies.storage.{value}") in text_of(page, "wire")
    return False


def in_store(page, path, value):
    match path:
        case ["store", reference, field]:
            return record_agrees(page, reference, field, value)
        case ["live"]:
            return has(text_of(page, "store"), said("panels.store.live", count=value))
        case ["live_tokens"]:
            return has(text_of(page, "store"), said("panels.tokens.working", count=value))
    return False


def in_check(page, step, path, value):
    match path:
        case ["probe", "reason"]:
            return probe_agrees(page, step.after.frame.step.device, value)
        case ["devices", device, "probe", "reason"]:
            return probe_agrees(page, device, value)
        case ["check", field]:
            return check_agrees(page, field, value)
        case ["nodes", node, "result"]:
            mark = "✓" if value == "accepted" else "✕"
            return f"{said('panels.check.node', name=node)} {mark}" in text_of(page, "nodes")
    return False


def in_exhibit(page, step, path, value):
    if path == ["exhibit", "rows"]:
        # The query's own rows are compared with the keys in tests/kql.
        return text_of(page, "exhibit").count("session_") >= len(step.after.ledger)
    return path[0] == "exhibit" and has(text_of(page, "exhibit"), value)


def in_further_panels(page, step, path, value):
    match path:
        case ["effect"] if value == "rejected":
            return "✕" in text_of(page, "decision")
        case ["effect"]:
            action = step.after.frame.exchange.request.action
            return said(f"panels.done.{action}" if value == "done" else f"panels.denied.{value}") in text_of(
                page, "check"
            )
        case ["listed"]:
            return all(said(f"panels.devices.{device}") in text_of(page, "check") for device in value)
        case ["logged_ids"]:
            return all(has(text_of(page, "store"), label) for label in value)
        case ["remember"]:
            return has(text_of(page, "jar"), value) if value else "rem-" not in re.sub(r"<del>.*?</del>", "", page.text)
        case ["request_sent"]:
            return (said("panels.wire.quiet") not in text_of(page, "wire")) == (str(value).lower() == "true")
        case ["password_asked"]:
            return (said("panels.hops.password_asked") in text_of(page, "wire")) == (str(value).lower() == "true")
        case [*_, "page"]:
            return said(f"panels.page.{value}") in text_of(page, "jar")
    return False


def at_three_servers(page, path, value):
    match path:
        case ["sso", server, "probe", "result"]:
            return ("✓" if value == "accepted" else "✕") in text_of(page, f"check-{server}")
        case ["sso", server, "probe", "reason"]:
            return said(f"panels.reason.{value}") in text_of(page, f"check-{server}")
        case ["sso", server, "jar"]:
            return has(text_of(page, "jar"), value or said("panels.jar.empty"))
        case ["sso", server, "idle_deadline"]:
            return has(text_of(page, f"store-{server}"), value)
    return False


def as_measured(page, path, value):
    match path:
        case ["measured", "result"]:
            return has(text_of(page, "decision").lower(), value)
        case ["measured", "clock"]:
            return said("clock.time", second=value) in text_of(page, "clock")
    return False


def agrees(page, step, path, value):
    """A kind of fact that none of these knows counts as missing."""
    return (
        in_jar_or_on_wire(page, path, value)
        or in_store(page, path, value)
        or in_check(page, step, path, value)
        or in_exhibit(page, step, path, value)
        or in_further_panels(page, step, path, value)
        or at_three_servers(page, path, value)
        or as_measured(page, path, value)
    )


@pytest.mark.parametrize("details", ["step", "all"])
@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_facts_behind_each_key_are_on_the_screen(learner, lesson, details):
    spec, missing, checked = validate(read_document(bundle.LESSONS / lesson.id / "lesson.yaml"), LessonSpec), [], 0
    learner.finish(lesson.id)
    for step, written in zip(lesson.steps, spec.steps, strict=True):
        page = learner.open(f"/lessons/{lesson.id}/{step.id}?details={details}")
        for asked, question in zip(written.questions, step.prompts[0].questions, strict=True):
            for path, value in claims_of(asked, question) if asked.fact else ():
                checked += 1
                if not agrees(page, step, path.split("."), value):
                    missing.append((step.id, path, value))
    assert missing == (ONLY_AMONG_ALL_DETAILS.get(lesson.id, []) if details == "step" else [])
    assert checked >= 3


def printed_before_the_reveal(learner, lesson, step, details):
    """The clock's stops also carry step numbers, which answer nothing."""
    page = learner.open(f"/lessons/{lesson.id}/{step.id}?details={details}")
    text = " ".join(text_of(page, part) for part in ("story", "jar", "wire", "store", "check", "clock", "exhibit"))
    return re.sub(said("clock.step", number=r"\d+") + "|[+−]1", "", text)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_no_number_is_printed_before_it_is_predicted(learner, lesson):
    printed = set()
    for step in lesson.steps:
        numbers = [question for question in step.prompts[0].questions if not question.choices]
        for details in ("step", "all") if numbers else ():
            text = printed_before_the_reveal(learner, lesson, step, details)
            printed |= {f"{step.id}.{question.id}" for question in numbers if has(text, question.keys[0])}
        for _ in step.prompts:
            learner.answer(lesson.id)
    assert printed == UNMOVED.get(lesson.id, set()) | IN_THE_STORY.get(lesson.id, set())
