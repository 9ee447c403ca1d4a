import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from lab.cli import main

SCENARIOS = Path(__file__).parents[2] / "fixtures" / "scenarios"


@pytest.fixture
def trace(tmp_path):
    def run(content, *options):
        file = tmp_path / "story.yaml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(main, ["trace", str(file), *options])

    return run


@pytest.mark.parametrize("file", sorted(SCENARIOS.glob("*.yaml")), ids=lambda file: file.stem)
def test_every_shipped_scenario_meets_its_expectations(file):
    result = CliRunner().invoke(main, ["trace", str(file)])
    assert (result.exit_code, result.stderr) == (0, "")


def test_the_table_puts_the_layers_side_by_side(trace):
    row = trace("steps: [{at: 10, do: login}]").stdout.splitlines()[2]
    assert [cell.strip() for cell in row.split("|")] == [
        *("1", "10", "login", "sid-a", "ledger-a active duru", "probe: accepted")
    ]


def test_json_has_a_frame_per_step_and_the_ledger(trace):
    output = json.loads(trace((SCENARIOS / "duru-idle.yaml").read_text(), "--json").stdout)
    frame = output["frames"][4]
    assert (frame["clock"], frame["jar"], frame["live"]) == (70, "sid-b", 1)
    assert frame["check"] == {"result": "accepted", "reason": "ok", "resource": "allowed"}
    assert output["ledger"][-1]["reason"] == "idle_expired"


def test_a_failed_expectation_exits_1_and_says_both_values(trace):
    result = trace("steps:\n- do: visit\n- {do: login, expect: {jar: sid-a}}")
    assert result.exit_code == 1
    assert 'story.yaml:3: step 2: expected jar to be "sid-a", but it is "sid-b"' in result.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "steps:\n- do: visit\n- do: logn",
            "story.yaml:3: step 2, do: unknown value 'logn'. Did you mean 'login'?",
        ),
        (
            "steps: [{do: read, handel: sid-a}]",
            "step 1, handel: unknown key 'handel'. Did you mean 'handle'?",
        ),
        ("steps: [{do: read, expect: {store: {ledger-a: {stat: active}}}}]", "Did you mean 'state'?"),
        ("steps: [{do: read, expect: {check: {reason: revokd}}}]", "Did you mean 'revoked'?"),
        ("policy: {flows: {logot: one}}\nsteps: []", "Did you mean 'logout'?"),
        ("step: []", "Did you mean 'steps'?"),
        ("steps: [{do: wait, at: 1.5}]", "'1.5' is not a whole number"),
        ("steps: [{do: wait, at: 9}, {do: wait, at: 8}]", "step 2: at: 8 is before t=9"),
        ("steps: [{do: deliver}]", "no response is held"),
        ("steps: [{do: wait, do: read}]", "given twice"),
        ("steps: [", "not valid YAML"),
        ("", "is empty"),
        ("steps:\n\t- do: wait", "spaces, not tabs"),
        ("- do: visit", "key: value"),
        (b"# \xfd\nsteps: []", "Save it as UTF-8"),
        pytest.param("[" * 50, "nested deeper", id="deep"),
        pytest.param("steps:\n" + "- do: wait\n" * 2001, "limit of 2,000", id="long"),
        pytest.param("#" * 1_000_001, "larger than the limit", id="large"),
        pytest.param(
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "limit of 200,000 values",
            id="aliases",
        ),
        pytest.param(f"a: &a {'x' * 50_000}\nb: [{'*a, ' * 50}]", "limit of 200,000 values", id="long aliases"),
    ],
)
def test_a_bad_file_exits_2_with_its_cause(trace, content, message):
    result = trace(content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfsteps:\r\n\r\n- {at: 70, do: login}\r\n-\r\n",
        "steps: [{at: 70, do: login}]".encode("utf-16"),
        "Steps: [{AT: 070, Do: ' LOGİN ', device: Laptop}]",
        '{\n\t"steps": [{"at": 70, "do": "login"}]\n}',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_frames(trace, content):
    assert trace(content, "--json").stdout == trace("steps: [{at: 70, do: login}]", "--json").stdout != ""


def test_an_option_that_does_not_apply_is_named_and_the_file_still_runs(trace):
    result = trace("steps:\n- do: login\n- {do: wait, handle: sid-a}")
    assert (result.exit_code, "story.yaml:3: step 2: `handle` means nothing to wait" in result.stderr) == (0, True)
