"""The instructor's pages. A route is guarded by the blueprint that it is on, so none can forget its guard."""

from flask import Blueprint

from lab.web.pages.following import leave_the_class_out
from lab.web.routes.instructor import access, agenda, dashboard, leading, lessons, reports, roster, settings, standards

blueprint = Blueprint("instructor", __name__, url_prefix="/instructor")
blueprint.before_request(leave_the_class_out)
blueprint.before_request(access.require_private_channel)

blueprint.register_blueprint(access.blueprint)

dashboard.blueprint.before_request(access.require_instructor)
blueprint.register_blueprint(dashboard.blueprint)

lessons.blueprint.before_request(access.require_instructor)
blueprint.register_blueprint(lessons.blueprint, url_prefix="/lessons")

standards.blueprint.before_request(access.require_instructor)
blueprint.register_blueprint(standards.blueprint)

for _area in (leading, agenda, reports, roster, settings):
    _area.blueprint.before_request(access.require_instructor)
    _area.blueprint.before_request(access.require_workshop)
    blueprint.register_blueprint(_area.blueprint, url_prefix="/workshops/<code>")
