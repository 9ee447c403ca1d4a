"""The reference applications, to read and to download. The server shows their text, and never runs them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from lab.apps.checks import all_checks
from lab.web.pages.downloads import attachment
from lab.web.pages.errors import refuse
from lab.web.pages.rendering import render
from lab.web.serving.lanes import tool_lane
from lab.web.views.take_home import CODE_FILE, references

blueprint = Blueprint("take_home", __name__, url_prefix="/take-home")


@blueprint.get("/<framework>")
@tool_lane
def show(framework: str) -> ResponseReturnValue:
    reference = references().get(framework) or refuse(404, "not_found")
    if "download" in request.args:
        return attachment(reference.source, CODE_FILE)
    return render("code/take_home.html", reference=reference, checks=list(all_checks()), file=CODE_FILE)
