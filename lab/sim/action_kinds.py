"""The four ways in which an action can be played. Each takes its handler, so none can be without one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from lab.sim.atlas.central import FlowEvent
from lab.sim.atlas.server import Atlas, Handler
from lab.sim.browser import Browser
from lab.sim.cookies.origins import Access
from lab.sim.options import Method, Options
from lab.sim.wire import COOKIE_NAME, ORIGIN, Exchange, JarEvent, Request

Traffic = Exchange | JarEvent | None
Need = Literal["held_response", "held_request", "tokens"]


@dataclass(frozen=True, kw_only=True)
class Action(ABC):
    """`options` are those that it takes beside `device`, and it cannot do without the `required` ones."""

    options: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    event: FlowEvent | None = None
    needs: Need | None = None

    @abstractmethod
    def play(self, name: str, options: Options, browser: Browser, atlas: Atlas) -> Traffic: ...


SENDING = ("handle", "node", "request", "response", "log", "url", "cross_site", "top_level", "method")


@dataclass(frozen=True)
class ToAtlas(Action):
    """A request from the browser to Atlas. One that `only_reads` is answered by a node, from what that node knows."""

    method: Method
    path: str
    handler: Handler
    credential: str = COOKIE_NAME
    only_reads: bool = False

    def play(self, name: str, options: Options, browser: Browser, atlas: Atlas) -> Traffic:
        request = self._request(name, options, browser)
        if options.request == "held":
            browser.outbound.append(request)
            return None
        return browser.meet(Exchange(request, atlas.serve(request), options.response))

    def _request(self, name: str, options: Options, browser: Browser) -> Request:
        url = options.url or ORIGIN + self.path.format(book=options.book)
        access = Access(url, "http", options.cross_site, options.top_level, options.method or self.method)
        if options.handle is not None:
            cookies: tuple[tuple[str, str], ...] = ((self.credential, options.handle),) if options.handle else ()
        else:
            cookies = tuple((each.name, each.value) for each in browser.jar.retrieve(access, browser.time.now).sent)
        kept_copy = options.handle is not None
        return Request(name, options.device, access, cookies, self.credential, options.book, kept_copy, options.node)


@dataclass(frozen=True)
class Arrival(Action):
    """The oldest held request reaches Atlas, and goes to the handler of the action that sent it."""

    def play(self, name: str, options: Options, browser: Browser, atlas: Atlas) -> Traffic:
        request = browser.outbound.popleft()
        return browser.meet(Exchange(request, atlas.serve(request), options.response))


@dataclass(frozen=True)
class Outside(Action):
    """A change to the account that is made outside Atlas, with no request and no response."""

    handler: Callable[[Atlas], None]

    def play(self, name: str, options: Options, browser: Browser, atlas: Atlas) -> Traffic:
        self.handler(atlas)
        return None


@dataclass(frozen=True)
class InBrowser(Action):
    """Something of which Atlas hears nothing."""

    handler: Callable[[Browser, Options], Traffic]

    def play(self, name: str, options: Options, browser: Browser, atlas: Atlas) -> Traffic:
        return self.handler(browser, options)
