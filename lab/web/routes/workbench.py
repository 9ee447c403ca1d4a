"""The cookie workbench's page. It contacts nothing, and what is pasted lives only in the reply."""

from datetime import UTC, datetime

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.exercises.workbench.form import EXAMPLE, KINDS, SETTERS, Bench
from lab.web.pages.rendering import render
from lab.web.serving.lanes import tool_lane

blueprint = Blueprint("workbench", __name__)


@blueprint.route("/cookies", methods=["GET", "POST"])
@tool_lane
def workbench() -> ResponseReturnValue:
    bench = Bench(request.form or EXAMPLE)
    if request.form:
        bench.run(datetime.now(UTC))
    # Ticks that were made for other lines or addresses are shown again, not marked.
    is_stale = request.form.get("show") == "marks" and request.form.get("asked", bench.digest) != bench.digest
    page = render(
        "workbench/page.html",
        bench=bench,
        kinds=KINDS,
        setters=SETTERS,
        guesses=request.form,
        show="questions" if is_stale else request.form.get("show"),
        is_stale=is_stale,
    )
    return page, 422 if bench.problems else 200
