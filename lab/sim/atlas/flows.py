"""What Atlas does for each action, whichever scheme it uses."""

from lab.sim.atlas import remembering
from lab.sim.atlas.check import Verdict
from lab.sim.atlas.server import Atlas
from lab.sim.atlas.store import Record
from lab.sim.wire import Request, Response, SetCookies


def visit(atlas: Atlas, request: Request) -> Response:
    reason = atlas.probe(request.handle).reason
    if reason == "ok":
        return Response(page="signed_in")
    return Response(() if reason == "anonymous" else atlas.scheme.greet(request), page="guest")


def login(atlas: Atlas, request: Request) -> Response:
    presented = atlas.probe(request.handle).record
    if denial := atlas.records.make_room(request, replacing=presented):
        return Response(page="login_needed", effect=denial)
    cookies = atlas.scheme.log_in(request, atlas.behaviour(request.action))
    if request.remember:
        # A login that sets no cookie has kept the record that was presented.
        session = (
            atlas.records.of_account()[-1] if cookies or not presented else atlas.store.records[presented.reference]
        )
        cookies += remembering.remember(atlas, request, session)
    return Response(cookies, page="signed_in")


def raise_level(atlas: Atlas, request: Request) -> Response:
    verdict = atlas.scheme.check_record(request)
    record = verdict.record
    if not (record and verdict.accepted):
        return Response(check=verdict)
    if request.action == "role_elevation" and not atlas.account.state.is_staff:
        return Response(check=verdict, effect="not_staff")
    level = tuple(dict.fromkeys((*record.level, request.action)))
    if atlas.behaviour(request.action) == "in_place":
        atlas.store.set_level(record, level)
        return Response(atlas.scheme.renew(record), check=verdict)
    return Response(_rotated(atlas, record, request, level), check=verdict)


def read(atlas: Atlas, request: Request) -> Response:
    verdict = atlas.scheme.check(request, activity=True)
    if not verdict.accepted:
        return Response(check=verdict)
    # The resource policy comes after acceptance, and is a decision of its own.
    allowed = _may_open(atlas, request, verdict) or atlas.policy.fault == "no_resource_check"
    return Response(
        cookies=_rotated_if_due(atlas, request, verdict),
        check=verdict,
        resource="allowed" if allowed else "denied",
        no_store=atlas.policy.no_store,
    )


def _may_open(atlas: Atlas, request: Request, verdict: Verdict) -> bool:
    if request.book != "staff":
        return request.book == "own"
    was_elevated = verdict.record is not None and "role_elevation" in verdict.record.level
    return was_elevated and (atlas.account.state.is_staff or not atlas.policy.role_from_account)


def _rotated_if_due(atlas: Atlas, request: Request, verdict: Verdict) -> SetCookies:
    """Never for an old ID that is only being tolerated: its holder would be handed the new one."""
    record, every = verdict.record, atlas.policy.rotate_every
    if not (record and every) or atlas.policy.tokens or verdict.in_overlap or verdict.from_cache:
        return ()
    is_due = atlas.time.now >= record.issued + every
    return atlas.scheme.grant(atlas.records.rotate_by_age(record, request)) if is_due else ()


def poll(atlas: Atlas, request: Request) -> Response:
    return Response(check=atlas.scheme.check(request, activity=atlas.policy.polling_counts))


def logout(atlas: Atlas, request: Request) -> Response:
    scope, verdict = atlas.behaviour(request.action), atlas.probe(request.handle)
    cookies = atlas.scheme.log_out(request, scope)
    cookies += remembering.forget_at_logout(
        atlas, request, verdict.record, everywhere=scope == "all" and verdict.accepted
    )
    return Response(cookies, page="logged_out", clears_stored_pages=atlas.policy.clear_site_data)


def password_change(atlas: Atlas, request: Request) -> Response:
    verdict = atlas.scheme.check_record(request)
    record = verdict.record
    if not (record and verdict.accepted):
        return Response(check=verdict)
    atlas.account.raise_version(atlas.time.now)
    if atlas.policy.password_ends_remember:
        atlas.records.revoke(atlas.records.remembered(), request.action)
    scope, everywhere = atlas.behaviour(request.action), atlas.records.of_account()
    if scope == "all":
        atlas.records.revoke(everywhere, request.action)
    elif scope == "one":
        atlas.records.revoke([record], request.action)
    elif scope == "others":
        atlas.records.revoke([each for each in everywhere if each.reference != record.reference], request.action)
        return Response(_rotated(atlas, record, request, record.level), check=verdict)
    return Response(check=verdict)


def refresh(atlas: Atlas, request: Request) -> Response:
    verdict = atlas.records.enforce(atlas.records.probe(request.handle))
    record = verdict.record
    if record and verdict.reason == "rotated":
        # A used refresh token has come back. One of its two holders is a thief, and Atlas cannot tell which.
        atlas.records.revoke(atlas.records.of_family(record), request.action)
    if not (record and verdict.accepted):
        return Response(check=verdict)
    if atlas.policy.refresh_rotation:
        return Response(_rotated(atlas, record, request, record.level), check=verdict)
    return Response(atlas.scheme.renew(record), check=verdict)


def transfer(atlas: Atlas) -> None:
    atlas.account.raise_version(atlas.time.now)
    if atlas.behaviour("transfer") == "all":
        atlas.records.revoke([*atlas.records.of_account(), *atlas.records.remembered()], "transfer")


def _rotated(atlas: Atlas, record: Record, request: Request, level: tuple[str, ...]) -> SetCookies:
    return atlas.scheme.grant(atlas.records.rotate(record, request, level))
