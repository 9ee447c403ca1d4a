import dataclasses
import re
import shutil

import flask
import pytest
from jinja2 import UndefinedError

from lab import bundle
from lab.web import templating
from lab.web.identity.masking import unmasked
from lab.web.views.shared import SharedView
from tests.support.people import Person


@pytest.fixture
def add_to_template(app, tmp_path):
    """Edits a copy of the templates, before any is loaded."""
    app.template_folder = shutil.copytree(bundle.TEMPLATES, tmp_path / "templates")

    def add(name, addition):
        file, main = app.template_folder / name, "{% block main %}"
        source = file.read_text(encoding="utf-8")
        file.write_text(source.replace(main, main + addition) if main in source else source + addition, "utf-8")

    return add


@pytest.mark.parametrize(
    ("template", "addition"),
    [
        ("lesson/step.html", "{{ g.learners[0].name }}"),
        ("panels/stage.html", "{{ form_guards() }}"),
        ("lesson/step.html", "{{ request.cookies }}"),
        ("panels/stage.html", "{{ config.SECRET_KEY }}"),
        ("lesson/answer.html", "{{ session.csrf_token }}"),
    ],
)
def test_a_shared_template_that_names_something_personal_fails(add_to_template, learner, template, addition):
    add_to_template(template, addition)
    with pytest.raises(UndefinedError, match=r"'(g|form_guards|request|config|session)' is undefined"):
        learner.answer()
        learner.open("/lessons/duru/login-sent")


@pytest.mark.parametrize("name", ["g", "request", "session"])
def test_python_called_from_a_shared_template_cannot_reach_the_request(add_to_template, learner, monkeypatch, name):
    monkeypatch.setitem(
        templating.CONSTANTS, "careless_helper", lambda: bool(getattr(flask, name)._get_current_object())
    )
    add_to_template("panels/stage.html", "{{ careless_helper() }}")
    with pytest.raises(RuntimeError, match="Working outside of"):
        learner.open("/lessons/duru")


def test_a_gap_in_a_view_within_a_view_is_filled_for_each_reader(add_to_template, learner, classmate):
    add_to_template("panels/stage.html", '{{ gap("form_guards") }}')
    own, other = (person.open("/lessons/duru").text for person in (learner, classmate))
    mine, theirs = ([*map(unmasked, re.findall(r'"csrf_token" value="(.*?)"', text))] for text in (own, other))
    assert (len(mine), len(set(mine)), set(mine) & set(theirs)) == (2, 1, set())


@pytest.mark.parametrize("member_first", [True, False])
def test_only_a_member_is_offered_the_editor_whoever_comes_first(app, instructor, member_first):
    member, visitor = (Person(app, REMOTE_ADDR="192.0.2.7") for _ in range(2))
    member.join(instructor.create("self", ["ledger"]), "Ada")
    for person in (member, visitor) if member_first else (visitor, member):
        person.answer("ledger")
        assert ('<textarea name="kql"' in person.open("/lessons/ledger/idle").text) == (person is member)


def test_no_field_of_a_view_is_left_out_of_its_key():
    views = SharedView.__subclasses__()
    assert len(views) >= 4
    assert [field.name for view in views for field in dataclasses.fields(view) if not field.compare] == []
