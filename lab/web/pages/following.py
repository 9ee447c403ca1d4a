"""What every page tells a student: who they are here, and what their class is doing."""

from flask import g

from lab.web.identity import browser
from lab.web.pages.language import current_language
from lab.web.pages.rendering import render
from lab.web.pages.seat import this_floor
from lab.web.views.agenda import title_of
from lab.web.views.following import FollowView, MembershipView, SeatView, Whereabouts


def leave_the_class_out() -> None:
    """For an instructor's page, whose browser may also have joined, and for one drawn without the database."""
    g.is_outside_class = True


def is_outside_class() -> bool:
    return "is_outside_class" in g


def is_up_to_date(workshop_id: int, version_seen: int) -> bool:
    """Not for someone who has since left that workshop, or been removed from it."""
    learner = browser.current_learner()
    workshop = learner.workshop if learner else None
    return workshop is not None and (workshop.id, workshop.version) == (workshop_id, version_seen)


def follow_view(here: Whereabouts, position_seen: str | None = None) -> FollowView | None:
    """None outside a workshop. `position_seen` is where the class was when the page was drawn."""
    learner, floor, language = browser.current_learner(), this_floor(), current_language()
    if not (learner and learner.workshop and floor):
        return None
    item = floor.item if floor.item and (floor.item.id != here.item_id or floor.item.is_led) else None
    return FollowView(
        language=language,
        workshop_id=learner.workshop.id,
        version=learner.workshop.version,
        position=floor.position,
        here=here,
        class_is_on=title_of(item, floor.lessons, language) if item else "",
        has_moved=item is not None and position_seen not in (None, floor.position),
    )


def membership_view(me_url: str, offers_code: bool) -> MembershipView:
    known = browser.known_learners()
    workshop = next((each.workshop for each in known if each.workshop), None)
    seat = SeatView(workshop.title, workshop.code, workshop.is_rehearsal, bool(known[0].workshop)) if workshop else None
    return MembershipView(language=current_language(), seat=seat, me_url=me_url, offers_code=offers_code)


def lost_seat_warning() -> str:
    return render("class/lost_seat.html") if browser.has_lost_a_seat() else ""
