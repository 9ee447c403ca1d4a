from lab.lessons.library import built_in_lessons

DURU = built_in_lessons()["duru"]


def test_the_story():
    frames = [step.after.frame for step in DURU.steps[:8]]
    told = [(f.clock, f.facts["jar"], (f.facts["check"] or f.facts["probe"])["reason"]) for f in frames]
    assert told == [
        (10, "sid-a", "rotated"),
        (10, "sid-b", "ok"),
        (20, "sid-b", "rotated"),
        (70, "sid-b", "ok"),
        (370, "sid-b", "idle_expired"),
        (90, "sid-b", "revoked"),
        (90, None, "no_cookie"),
        (100, None, "revoked"),
    ]


def test_the_learner_names_the_evidence_on_steps_1_5_and_6():
    named = {step.index + 1: step.prompts[1].questions[0].keys for step in DURU.steps if step.prompts[1:]}
    assert named == {1: ("store",), 5: ("check",), 6: ("store",)}


def test_the_finished_clock_reaches_any_second_on_either_branch():
    clock = DURU.clock(DURU.steps[-1], revealed=9)
    seen = [clock.at_second(*at).frame.facts["probe"]["reason"] for at in ((0, 369), (0, 370), (0, 1810), (1, 89))]
    assert seen == ["ok", "idle_expired", "no_cookie", "ok"]


def test_the_clock_stops_at_what_has_been_revealed():
    assert DURU.clock(DURU.steps[4], revealed=4).at_second(0, 370).second == 70
