"""Remember-me: a second, long-lived credential, whose only use is to make new sessions."""

from lab.sim.atlas.server import Atlas
from lab.sim.atlas.store import REMEMBERED_FOR, Login, Record
from lab.sim.wire import COOKIE_NAME, REMEMBER_NAME, Request, Response, SetCookies, set_cookie


def remember(atlas: Atlas, request: Request, session: Record) -> SetCookies:
    """It replaces any that this browser had."""
    if earlier := _presented(atlas, request):
        atlas.records.revoke([earlier], request.action)
    handle = atlas.records.remember(request, session)
    return (set_cookie(REMEMBER_NAME, handle, REMEMBERED_FOR, same_site=atlas.policy.same_site),)


def resume(atlas: Atlas, request: Request) -> Response:
    verdict = atlas.records.enforce(atlas.records.probe(request.handle, kind="remember"))
    if not (verdict.record and verdict.accepted):
        return Response(check=verdict, effect="rejected")
    # The new cookie takes the place of any that came along, whose record no logout would then reach.
    old = atlas.records.probe(dict(request.cookies).get(COOKIE_NAME)).record
    if denial := atlas.records.make_room(request, replacing=old):
        return Response(check=verdict, effect=denial)
    if old and old.ending is None:
        atlas.records.retire(old, request.action)
    typed_at = atlas.time.now if atlas.policy.remembered_is_recent else None
    handle = atlas.records.begin(request, atlas.account.subject, Login(typed_at, family=verdict.record.family))
    return Response(atlas.scheme.grant(handle), page="signed_in", check=verdict, effect="done")


def forget_at_logout(atlas: Atlas, request: Request, session: Record | None, *, everywhere: bool) -> SetCookies:
    if atlas.policy.logout_remember == "revoke":
        presented = _presented(atlas, request)
        own = (each for each in atlas.records.remembered() if session and each.family == session.family)
        ending = atlas.records.remembered() if everywhere else [*own, *filter(None, [presented])]
        atlas.records.revoke(list(dict.fromkeys(ending)), request.action)
    deletes = REMEMBER_NAME in dict(request.cookies) and atlas.policy.logout_remember != "keep"
    return (atlas.issuing.deletion(REMEMBER_NAME),) if deletes else ()


def _presented(atlas: Atlas, request: Request) -> Record | None:
    record = atlas.records.probe(dict(request.cookies).get(REMEMBER_NAME), kind="remember").record
    return record if record and record.ending is None else None
