import json
import subprocess

import openpyxl
import pytest

from lab.classroom.agenda.plans import plans
from tests.support.phone import Phone
from tests.support.server import Server


def create(server, *options):
    return json.loads(server.run("workshop", "create", "--title", "Week 1", "--json", *options))


def refusal(server, *arguments):
    with pytest.raises(subprocess.CalledProcessError) as caught:
        server.run("workshop", *arguments)
    (line,) = caught.value.stderr.decode().splitlines()
    assert (caught.value.returncode, caught.value.stdout) == (2, b"")
    return line


def test_a_plan_with_student_numbers_ends_in_a_gradebook(tmp_path):
    with Server(tmp_path) as server:
        made = create(server, "--plan", "90", "--student-numbers")
        (phone := Phone(server)).open(f"/join/{made['code']}")
        phone.open(phone.path, {"name": "İpek", "student_number": "00424242"})
    assert [item["id"] for item in made["agenda"]] == [item.id for item in plans()["90"].items]
    assert "00424242" not in server.output + phone.path
    export = ("workshop", "export", made["code"], "--per", "learner")
    assert [server.run(*export, "--output", str(tmp_path / name)) for name in ("a.csv", "a.XLSX")] == [b"", b""]
    assert (tmp_path / "a.csv").read_bytes() == server.run(*export)
    assert list(openpyxl.load_workbook(tmp_path / "a.XLSX").active.values)[1][:2] == ("00424242", "İpek")


def test_a_plans_name_is_read_as_people_type_it(tmp_path):
    made = create(Server(tmp_path), "--plan", " Day")
    assert [item["id"] for item in made["agenda"]] == [item.id for item in plans()["day"].items]


def test_a_pace_still_applies_to_every_lesson(tmp_path):
    assert {item["pace"] for item in create(Server(tmp_path), "--pace", "led")["agenda"]} == {"led"}


@pytest.mark.parametrize(("options", "says"), [(["90", "--pace", "led"], "not both"), (["60"], "45, 90, 180")])
def test_a_plan_must_exist_and_takes_no_pace(tmp_path, options, says):
    assert says in refusal(Server(tmp_path), "create", "--title", "x", "--plan", *options)


@pytest.mark.parametrize("place", ["nowhere/marks.csv", "data"])
def test_an_output_that_cannot_be_written_is_one_line(tmp_path, place):
    server = Server(tmp_path)
    assert "Cannot write" in refusal(server, "export", create(server)["code"], "--output", str(tmp_path / place))
