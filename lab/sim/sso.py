"""Single sign-on, as far as sessions go. The redirects and the ID token are told as hops, and not played out."""

from dataclasses import replace

from lab.sim.atlas.store import Login, Record
from lab.sim.browser import Browser
from lab.sim.cookies.origins import Access
from lab.sim.options import Options
from lab.sim.servers import Servers
from lab.sim.wire import APPS, COOKIE_NAME, ORIGINS, Effect, Exchange, Hop, Request, Response, Server


def sign_in(options: Options, browser: Browser, servers: Servers) -> Exchange:
    """Duru asks an application to sign in, and it sends the browser to the provider and back."""
    max_age = None if options.drops_max_age else servers.atlas.policy.max_age
    session = _provider_session(options, browser, servers)
    if session and _is_within(max_age, session, browser.time.now):
        return _start_session(options, browser, servers, session, Hop("no_password", "provider"))
    asked = Hop("password_asked", "provider")
    if options.lacks_password:
        return _ends_at_provider(options, browser, "password_needed", asked)
    if servers.by_name["provider"].account.state.disabled:
        return _ends_at_provider(options, browser, "account_disabled", asked)
    # A session that was only too old goes on under a new ID, so that its logout still reaches what it signed in to.
    login = _request("reauthenticate" if session else "login", "provider", "/login", options, browser, "POST")
    browser.meet(Exchange(login, servers.by_name["provider"].serve(login), "delivered"))
    session = _provider_session(options, browser, servers)
    assert session
    return _start_session(options, browser, servers, session, asked)


def sign_in_silently(options: Options, browser: Browser, servers: Servers) -> Exchange | None:
    """An application that was only visited asks the provider by itself. None if it has no need, or no luck."""
    visit = _request("visit", options.app, "/", options, browser)
    if servers.by_name[options.app].probe(visit.handle).accepted:
        return None
    session = _provider_session(options, browser, servers)
    if not (session and _is_within(servers.atlas.policy.max_age, session, browser.time.now)):
        return None
    return _start_session(options, browser, servers, session, Hop("no_password", "provider"), "/")


def log_out_at_provider(options: Options, browser: Browser, servers: Servers) -> Exchange:
    provider = servers.by_name["provider"]
    request = _request("logout", "provider", "/logout", options, browser, "POST")
    session = provider.probe(request.handle).record
    response = provider.serve(request)
    ended = [session] if session and session.ending is None else []
    if servers.atlas.policy.logout_notice == "front_channel":
        hops = tuple(_tell_through_a_frame(app, options, browser, servers) for app in _apps_of(ended, servers))
    else:
        hops = _tell_directly(ended, options, servers)
    return browser.meet(Exchange(request, response, "delivered", hops=hops))


def disable_account(options: Options, servers: Servers) -> tuple[Hop, ...]:
    """Where the account lives: at the provider if there is one, which no application can look into."""
    if "provider" not in servers.by_name:
        servers.atlas.account.disable()
        return ()
    provider = servers.by_name["provider"]
    provider.account.disable()
    provider.records.revoke(provider.records.of_account(), "disable_account")
    return _tell_directly(list(provider.store.records.values()), options, servers)


def _is_within(max_age: int | None, session: Record, now: int) -> bool:
    """OpenID Connect asks again only when more than `max_age` has passed."""
    return max_age is None or now - (session.login.typed_at or 0) <= max_age


def _request(
    action: str, server: Server, path: str, options: Options, browser: Browser, method: str = "GET"
) -> Request:
    access = Access(ORIGINS[server] + path, method=method)
    return Request(action, options.device, access, browser.cookies_for(access), server=server)


def _provider_session(options: Options, browser: Browser, servers: Servers) -> Record | None:
    request = _request("sign_in", "provider", "/authorize", options, browser)
    return verdict.record if (verdict := servers.by_name["provider"].scheme.check_record(request)).accepted else None


def _ends_at_provider(options: Options, browser: Browser, effect: Effect, hop: Hop) -> Exchange:
    request = _request("sign_in", options.app, "/sign-in", options, browser)
    return browser.meet(Exchange(request, Response(page="login_needed", effect=effect), "delivered", hops=(hop,)))


def _start_session(
    options: Options, browser: Browser, servers: Servers, session: Record, hop: Hop, path: str = "/sign-in"
) -> Exchange:
    """The provider has vouched for Duru, and said when the password was last typed: that is `auth_time`."""
    app, policy = servers.by_name[options.app], servers.atlas.policy
    request = _request("sign_in", options.app, path, options, browser)
    hops = (hop, Hop("vouches", options.app, session.login.typed_at))
    old = app.records.probe(request.handle).record
    if policy.checks_auth_time and not _is_within(policy.max_age, session, browser.time.now):
        response = Response(page="login_needed", effect="needs_recent_login")
    elif denial := app.records.make_room(request, replacing=old):
        response = Response(page="login_needed", effect=denial)
    else:
        if old and old.ending is None:
            app.records.retire(old, request.action)
        login = Login(session.login.typed_at, provider_session=session.family)
        cookies = app.scheme.grant(app.records.begin(request, app.account.subject, login))
        response = Response(cookies, page="signed_in", effect="done")
    return browser.meet(Exchange(request, response, "delivered", hops=hops))


def _made_from(ended: list[Record], app: Server, servers: Servers) -> list[Record]:
    families = {session.family for session in ended}
    return [each for each in servers.by_name[app].records.of_account() if each.login.provider_session in families]


def _apps_of(ended: list[Record], servers: Servers) -> list[Server]:
    return [app for app in APPS if _made_from(ended, app, servers)]


def _tell_directly(ended: list[Record], options: Options, servers: Servers) -> tuple[Hop, ...]:
    hops = []
    for app in _apps_of(ended, servers) if servers.atlas.policy.logout_notice == "back_channel" else ():
        if app != options.notice_lost:
            servers.by_name[app].records.revoke(_made_from(ended, app, servers), "logout_notice")
        hops.append(Hop("notice_lost" if app == options.notice_lost else "notice", app))
    return tuple(hops)


def _tell_through_a_frame(app: Server, options: Options, browser: Browser, servers: Servers) -> Hop:
    """The provider's page loads the application's logout in a frame. Only the cookie says whose session is meant."""
    access = Access(f"{ORIGINS[app]}/logout", cross_site=True)
    request = replace(_request("logout", app, "/logout", options, browser), access=access)
    request = replace(request, cookies=() if options.blocks_third_party else browser.cookies_for(access))
    if COOKIE_NAME not in dict(request.cookies):
        return Hop("frame_without_cookie", app)
    browser.meet(Exchange(request, servers.by_name[app].serve(request), "delivered"))
    return Hop("frame", app)
