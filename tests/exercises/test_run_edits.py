import random

import pytest

from lab.exercises.copies import kept_up_to
from lab.exercises.run_edits import with_policy, with_step, without_step
from lab.exercises.runs import START, BadRun, OwnRun, from_link
from lab.sim.policy import Policy
from lab.sim.scenario import Step


def random_run(chance):
    run = OwnRun(steps=[START])
    for number in range(1, 12):
        stops = run.timeline().stops
        after = stops[-1] if chance.random() < 0.8 else chance.choice(stops)
        step = {"do": chance.choice(["visit", "login", "read", "logout", "deliver"]), "at": number}
        if step["do"] != "deliver":
            step["response"] = chance.choice(["delivered", "delivered", "held"])
        if step["do"] == "read":
            step["handle"] = chance.choice([None, *kept_up_to(after)])
        try:
            run = with_step(run, Step(device=chance.choice(["laptop", "phone"]), **step), after.index)
        except BadRun:
            continue
    return run


def seconds_on_each_line(run):
    return {stop.frame.clock: [each.frame.clock for each in stop.path] for stop in run.timeline().stops}


@pytest.mark.parametrize("seed", range(25))
def test_removing_any_step_leaves_every_other_on_its_line_at_its_second(seed):
    run = random_run(random.Random(seed))
    before = seconds_on_each_line(run)
    for index in range(1, len(run.steps)):
        removal = without_step(run, index)
        after = seconds_on_each_line(from_link(removal.run.link))
        assert (run.steps[index].at in after, len(before) - len(after)) == (False, 1 + removal.also_removed)
        assert after == {second: [each for each in before[second] if each in after] for second in after}


@pytest.mark.parametrize("seed", range(25))
def test_a_change_of_policy_and_back_changes_nothing(seed):
    run = random_run(random.Random(seed))
    there = with_policy(run, Policy(flows={"login": "in_place"}, tokens=seed % 2))
    assert [frame.facts for frame in with_policy(there, Policy()).frames_under(Policy())] == [
        frame.facts for frame in run.frames_under(Policy())
    ]


def test_a_step_with_no_second_keeps_the_one_that_it_had():
    run = OwnRun(steps=[{"do": "login"}, {"do": "poll", "at": 70}, {"do": "read"}])
    assert without_step(run, 1).run.frames_under(Policy())[-1].clock == 70
