"""The ways in which an action can be played. Each takes its handler, so none can be without one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from lab.sim import sso
from lab.sim.atlas.central import FlowEvent
from lab.sim.atlas.server import Atlas, Handler
from lab.sim.browser import Browser
from lab.sim.cookies.origins import Access
from lab.sim.options import USUAL_DEVICE, Method, Options
from lab.sim.servers import Servers
from lab.sim.wire import COOKIE_NAME, ORIGINS, OTHER_ORIGINS, Exchange, Hop, JarEvent, Request

Traffic = Exchange | JarEvent | tuple[Hop, ...] | None
Need = Literal["held_response", "held_request", "tokens", "sso"]


class Setting(NamedTuple):
    """Where an action is played: in one of the world's browsers, facing its servers."""

    browser: Browser
    servers: Servers
    browsers: Mapping[str, Browser]


@dataclass(frozen=True, kw_only=True)
class Action(ABC):
    """`options` are those that it takes beside `device`, and it cannot do without the `required` ones."""

    options: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    event: FlowEvent | None = None
    needs: Need | None = None

    @abstractmethod
    def play(self, name: str, options: Options, setting: Setting) -> Traffic: ...


SENDING = (
    *("handle", "node", "request", "response", "log", "url"),
    *("cross_site", "sibling", "injected", "top_level", "method"),
)


@dataclass(frozen=True)
class ToAtlas(Action):
    """A request from the browser to Atlas. One that `only_reads` is answered by a node, from what that node knows."""

    method: Method
    path: str
    handler: Handler
    credential: str = COOKIE_NAME
    only_reads: bool = False

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        return _send(self.request(name, options, setting), options, setting)

    def request(self, name: str, options: Options, setting: Setting) -> Request:
        app = options.app if "app" in self.options else "atlas"
        url = options.url or ORIGINS[app] + self.path.format(book=options.book)
        access = Access(url, "http", options.cross_site, options.top_level, options.method or self.method)
        if options.handle is None:
            cookies = setting.browser.cookies_for(access)
        else:
            cookies = ((self.credential, options.handle),) if options.handle else ()
        policy = setting.servers.by_name[app].policy
        shows_id = policy.id_in_url and not policy.tokens and self.credential == COOKIE_NAME
        shows_id &= options.initiator not in OTHER_ORIGINS  # another page does not know the ID
        return Request(
            action=name,
            device=options.device,
            access=access,
            cookies=cookies,
            credential=self.credential,
            book=options.book,
            kept_copy=options.handle is not None,
            node=options.node,
            server=app,
            initiator=options.initiator,
            changes=self.method != "GET",
            remember=options.remember,
            target=options.target,
            id_in_address=dict(cookies).get(COOKIE_NAME) if shows_id else None,
        )


def _send(request: Request, options: Options, setting: Setting) -> Traffic:
    if options.request == "held":
        setting.browser.outbound.append(request)
        return None
    return _served(request, options, setting)


def _served(request: Request, options: Options, setting: Setting) -> Exchange:
    response = setting.servers.by_name[request.server].serve(request)
    return setting.browser.meet(Exchange(request, response, options.response))


class PublicPage(ToAtlas):
    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        policy = setting.servers.atlas.policy
        if (
            policy.sso
            and policy.silent_login
            and (done := sso.sign_in_silently(options, setting.browser, setting.servers))
        ):
            return done
        return super().play(name, options, setting)


@dataclass(frozen=True)
class Back(Action):
    """The last book's page comes from the browser's own store if it is there, and otherwise is asked for again."""

    read: ToAtlas

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        if setting.browser.show_stored_page():
            return None
        navigation = Options(device=options.device, top_level=True)
        return self.read.play("read", navigation, setting)


@dataclass(frozen=True)
class SharedLink(Action):
    """This browser opens the address of the book that Duru's laptop last opened."""

    read: ToAtlas

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        navigation, sharer = Options(device=options.device, top_level=True), setting.browsers.get(USUAL_DEVICE)
        request = self.read.request("read", navigation, setting)
        return _served(replace(request, id_in_address=sharer.id_in_history if sharer else None), navigation, setting)


@dataclass(frozen=True)
class Arrival(Action):
    """The oldest held request reaches Atlas, and goes to the handler of the action that sent it."""

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        return _served(setting.browser.outbound.popleft(), options, setting)


@dataclass(frozen=True)
class ViaProvider(Action):
    """A journey that takes in the identity provider."""

    handler: Callable[[Options, Browser, Servers], Traffic]

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        return self.handler(options, setting.browser, setting.servers)


@dataclass(frozen=True)
class Outside(Action):
    """A change to the account that is made outside Atlas, with no request and no response."""

    handler: Callable[[Options, Servers], Traffic]

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        return self.handler(options, setting.servers)


def at_atlas(handler: Callable[[Atlas], None]) -> Callable[[Options, Servers], None]:
    return lambda _options, servers: handler(servers.atlas)


@dataclass(frozen=True)
class InBrowser(Action):
    """Something of which Atlas hears nothing."""

    handler: Callable[[Browser, Options], Traffic]

    def play(self, name: str, options: Options, setting: Setting) -> Traffic:
        return self.handler(setting.browser, options)
