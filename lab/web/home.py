"""The home page."""

from flask import Blueprint

from lab.classroom import attempts
from lab.web.context import this_lab
from lab.web.identity import current_learner
from lab.web.pages import render

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    lab, learner = this_lab(), current_learner()
    return render("home/index.html", courses=[attempts.load(lab.db, learner, each) for each in lab.lessons.values()])


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    with this_lab().db.read() as connection:
        connection.exec_driver_sql("SELECT 1")
    return {"status": "ok"}
