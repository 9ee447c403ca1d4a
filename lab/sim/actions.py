"""The one table of actions. The engine, the wire, the sandbox's controls and the schemas all read it."""

from collections.abc import Mapping

from lab.sim import sso
from lab.sim.action_kinds import (
    SENDING,
    Action,
    Arrival,
    Back,
    InBrowser,
    Outside,
    PublicPage,
    SharedLink,
    ToAtlas,
    ViaProvider,
    at_atlas,
)
from lab.sim.atlas import account_flows, flows, remembering
from lab.sim.browser import Browser
from lab.sim.wire import REFRESH_NAME, REMEMBER_NAME

_JAR = ("url", "via", "cross_site", "top_level", "method")
_READ = ToAtlas("GET", "/books/{book}", flows.read, only_reads=True, options=(*SENDING, "book", "app"))

ACTIONS: Mapping[str, Action] = {
    "visit": PublicPage("GET", "/", flows.visit, options=(*SENDING, "app")),
    "login": ToAtlas("POST", "/login", flows.login, options=(*SENDING, "remember"), event="privilege_raised"),
    "second_factor": ToAtlas("POST", "/second-factor", flows.raise_level, options=SENDING, event="privilege_raised"),
    "role_elevation": ToAtlas("POST", "/role-elevation", flows.raise_level, options=SENDING, event="privilege_raised"),
    "app_pairing": ToAtlas("POST", "/app-pairing", flows.raise_level, options=SENDING, event="privilege_raised"),
    "device_change": ToAtlas("POST", "/device-change", flows.raise_level, options=SENDING, event="privilege_raised"),
    "read": _READ,
    "poll": ToAtlas("GET", "/notifications", flows.poll, only_reads=True, options=SENDING),
    "logout": ToAtlas("POST", "/logout", flows.logout, options=(*SENDING, "app"), event="device_left"),
    "password_change": ToAtlas(
        "POST", "/password-change", flows.password_change, options=SENDING, event="privilege_withdrawn"
    ),
    "refresh": ToAtlas("POST", "/refresh", flows.refresh, REFRESH_NAME, options=SENDING, needs="tokens"),
    "borrow": ToAtlas("POST", "/borrow", account_flows.borrow, options=SENDING),
    "change_email": ToAtlas("POST", "/change-email", account_flows.change_email, options=SENDING),
    "reauthenticate": ToAtlas("POST", "/reauthenticate", account_flows.reauthenticate, options=SENDING),
    "list_sessions": ToAtlas("GET", "/sessions", account_flows.list_sessions, options=SENDING),
    "end_session": ToAtlas("POST", "/end-session", account_flows.end_session, options=(*SENDING, "target")),
    "resume": ToAtlas("GET", "/resume", remembering.resume, REMEMBER_NAME, options=SENDING),
    "back": Back(_READ),
    "follow_link": SharedLink(_READ),
    "sign_in": ViaProvider(sso.sign_in, options=("app", "lacks_password", "drops_max_age"), needs="sso"),
    "provider_logout": ViaProvider(sso.log_out_at_provider, options=("notice_lost", "blocks_third_party"), needs="sso"),
    "transfer": Outside(at_atlas(flows.transfer), options=("log",), event="privilege_withdrawn"),
    "disable_account": Outside(sso.disable_account, options=("notice_lost",)),
    "demote": Outside(at_atlas(account_flows.demote)),
    "end_all_sessions": Outside(at_atlas(account_flows.end_all_sessions), options=("log",)),
    "deliver": InBrowser(Browser.deliver, needs="held_response"),
    "drop": InBrowser(Browser.drop, needs="held_response"),
    "arrive": Arrival(options=("response", "log"), needs="held_request"),
    "clear_cookies": InBrowser(Browser.clear_cookies),
    "close_tab": InBrowser(Browser.close_tab),
    "close_browser": InBrowser(Browser.restart, options=("restore",)),
    "countdown": InBrowser(Browser.end_countdown),
    "plant": InBrowser(Browser.take_planted_id, options=("handle",), required=("handle",)),
    "set_cookie": InBrowser(Browser.offer_cookie, options=(*_JAR, "header"), required=("url", "header")),
    "request": InBrowser(Browser.ask_for_cookies, options=_JAR, required=("url",)),
    "wait": InBrowser(Browser.wait),
}

HANDLERS = {name: action.handler for name, action in ACTIONS.items() if isinstance(action, ToAtlas)}
READS = {name for name, action in ACTIONS.items() if isinstance(action, ToAtlas) and action.only_reads}
# The flows: the actions that tell the session layer of an event.
EVENTS = {name: action.event for name, action in ACTIONS.items() if action.event}
