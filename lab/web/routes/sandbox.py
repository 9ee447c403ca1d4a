"""The sandbox. A run lives wholly in its link, so nothing is stored and Back is undo."""

from collections.abc import Mapping
from functools import lru_cache

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.documents.reading import FileError, parse_document
from lab.documents.scenarios import run_document
from lab.documents.validation import validate
from lab.exercises import runs
from lab.exercises.limits import with_fitting_limits
from lab.exercises.run_edits import with_policy, with_step, without_step
from lab.exercises.runs import START, BadRun, OwnRun
from lab.exercises.starting_points import STARTING_POINTS, starting_point
from lab.lessons.timeline import Timeline
from lab.sim.policy import Policy
from lab.sim.scenario import Scenario
from lab.web.addresses import url_for
from lab.web.pages.downloads import attachment, send_if_asked
from lab.web.pages.policy_form import BadSettings, read_policy, settings_of
from lab.web.pages.rendering import render, see_other
from lab.web.pages.run_form import read_index, read_step
from lab.web.pages.viewer import this_viewer
from lab.web.serving.lanes import tool_lane
from lab.web.views.sandbox import LineOnScreen, line_on_screen, marked_guesses
from lab.web.views.scene.lens import EVERYTHING, Lens
from lab.web.views.scene.whole import scene_before
from lab.web.views.stage import StageView

LENS = Lens(EVERYTHING.details - {"flags", "headers"})

blueprint = Blueprint("sandbox", __name__, url_prefix="/sandbox")


@lru_cache(maxsize=16)
def _opened(link: str) -> tuple[OwnRun, Timeline]:
    run = runs.from_link(link)
    return run, run.timeline()


@blueprint.get("", strict_slashes=False)
@tool_lane
def start() -> ResponseReturnValue:
    name = request.args.get("start", "")
    return _go_to(starting_point(name) if name in STARTING_POINTS else OwnRun(steps=(START,)))


@blueprint.get("/<link>")
@tool_lane
def show(link: str) -> ResponseReturnValue:
    """With `do`, `remove` or `replay` in its query, it answers with the link of the changed run."""
    query = request.args
    line = line_on_screen(*_opened(link), query)
    try:
        if "do" in query:
            return _act(line, query)
        if "remove" in query:
            return _remove(line, query["remove"])
        if "replay" in query:
            return _replay(line, query)
    except BadRun as error:
        return _page(link, line, problem=error.code), 422
    except BadSettings as error:
        return _page(link, line, bad_settings=error.problems), 422
    send_if_asked(line.moment.stop.ledger)
    if query.get("download") == "scenario":
        return attachment(runs.as_yaml(runs.scenario_up_to(line.clock.timeline, line.end)), "scenario.yaml")
    return _page(link, line)


@blueprint.post("/<link>")
@tool_lane
def open_file(link: str) -> ResponseReturnValue:
    line, upload = line_on_screen(*_opened(link), request.form), request.files.get("file")
    try:
        document = parse_document(upload.read() if upload else b"", (upload.filename or "" if upload else "")[:100])
        run = runs.from_scenario(validate(document, Scenario))
        if run.length > runs.MAX_STEPS:
            raise BadRun("too_many_steps")
        # Making the link refuses what is too long, before anything is played.
        opening = _go_to(run, _anchor="stage")
        run_document(document)
        return opening
    except (FileError, BadRun) as error:
        return _page(link, line, bad_file=error), 422


def _go_to(run: OwnRun, **place: str | int) -> ResponseReturnValue:
    predicts = {"predict": "on"} if "predict" in request.values else {}
    return see_other(url_for("sandbox.show", link=run.link, **place, **predicts))


def _act(line: LineOnScreen, query: Mapping[str, str]) -> ResponseReturnValue:
    moment = line.moment
    longer = with_step(line.run, step := read_step(query, moment.second), moment.stop.index)
    if "predict" not in query or step.do == "wait":
        return _go_to(longer)
    lens = EVERYTHING if this_viewer().wants_everything else LENS
    scene = scene_before(moment.still, moment.stop.ledger, lens, step.handle)
    return render("sandbox/predict.html", url=url_for("sandbox.show", link=longer.link), step=step, scene=scene)


def _remove(line: LineOnScreen, index: str) -> ResponseReturnValue:
    removal = without_step(line.run, read_index(line.run, index))
    stops = _opened(removal.run.link)[1].stops
    left_over = stops[removal.places[line.end.index]]
    end = max(stop.index for stop in stops if stop.lane == left_over.lane)
    news = {"also_removed": removal.also_removed, "line_gone": int(end != left_over.index)}
    return _go_to(removal.run, lane=left_over.lane, frame=end, **{name: n for name, n in news.items() if n})


def _replay(line: LineOnScreen, query: Mapping[str, str]) -> ResponseReturnValue:
    run = line.run
    changed = with_policy(run, with_fitting_limits(run.policy, read_policy(run.policy, query, settings_of(Policy()))))
    anchor = "parting" if changed.earlier_policy and changed.length else "stage"
    return _go_to(changed, lane=line.moment.lane, frame=line.end.index, _anchor=anchor)


def _page(
    link: str,
    line: LineOnScreen,
    problem: str | None = None,
    bad_settings: Mapping[str, str] | None = None,
    bad_file: FileError | BadRun | None = None,
) -> str:
    url, viewer = url_for("sandbox.show", link=link), this_viewer()
    stage = StageView(
        language=viewer.language,
        clock=line.clock,
        reading=line.reading,
        url=url,
        lane_names=("",) * line.clock.lane_count,
        usual=LENS,
        wants_everything=viewer.wants_everything,
    )
    return render(
        "sandbox/page.html",
        stage=stage,
        line=line,
        run=line.run,
        url=url,
        starting_points=STARTING_POINTS,
        guesses=marked_guesses(line.end, request.args),
        typed=request.args,
        also_removed=request.args.get("also_removed", 0, type=int),
        problem=problem,
        bad_settings=bad_settings or {},
        bad_file=bad_file,
    )
