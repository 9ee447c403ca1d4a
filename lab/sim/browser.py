"""One device's browser: its jar, its open page, and what is still on the wire."""

from collections import deque

from lab.sim.cookies.jar import Cookie, Jar
from lab.sim.cookies.origins import Access
from lab.sim.demo_time import DemoTime
from lab.sim.options import Options
from lab.sim.wire import ATLAS, COOKIE_NAME, Exchange, JarEvent, Page, Request, set_cookie


class Browser:
    def __init__(self, time: DemoTime) -> None:
        self.time = time
        self.jar = Jar(time.epoch)
        self.page: Page = "blank"
        self.in_flight: deque[Exchange] = deque()
        self.outbound: deque[Request] = deque()
        self.id_in_history: str | None = None
        self._has_stored_page = False
        self._is_on_book = False

    def cookies_for(self, access: Access) -> tuple[tuple[str, str], ...]:
        return tuple((cookie.name, cookie.value) for cookie in self.jar.retrieve(access, self.time.now).sent)

    def session_cookie(self) -> Cookie | None:
        """The one that an ordinary request to Atlas would carry."""
        named = (cookie for cookie in self.jar.cookies(self.time.now) if cookie.name == COOKIE_NAME)
        return next((cookie for cookie in named if cookie.withheld_from(ATLAS, self.time.now) is None), None)

    def meet(self, exchange: Exchange) -> Exchange:
        if exchange.fate == "held":
            self.in_flight.append(exchange)
        elif exchange.fate == "delivered":
            self.page = exchange.page or self.page
            for header in exchange.response.cookies:
                self.jar.receive(header, exchange.request.access, self.time.now)
            self._keep_for_back(exchange)
        return exchange

    def _keep_for_back(self, exchange: Exchange) -> None:
        request, response = exchange.request, exchange.response
        # Chromium stores the open page as it leaves, which is after Clear-Site-Data has done its clearing.
        if response.clears_stored_pages and not self._is_on_book:
            self._has_stored_page = False
        if exchange.page:
            self._is_on_book = False
        if response.resource == "allowed" and request.server == "atlas":
            self._has_stored_page, self.id_in_history = not response.no_store, request.id_in_address
            self._is_on_book = True

    def show_stored_page(self) -> bool:
        """Whether there was one to show."""
        if self._has_stored_page:
            self.page, self._is_on_book = "stored", True
        return self._has_stored_page

    # The rest are handlers in the action table.

    def deliver(self, _options: Options) -> Exchange:
        held = self.in_flight.popleft()
        return self.meet(Exchange(held.request, held.response, "delivered", served_earlier=True))

    def drop(self, _options: Options) -> Exchange:
        held = self.in_flight.popleft()
        return Exchange(held.request, held.response, "lost", served_earlier=True)

    def clear_cookies(self, _options: Options) -> None:
        self.jar.clear()

    def close_tab(self, _options: Options) -> None:
        self.page, self._has_stored_page = "blank", False

    def take_planted_id(self, options: Options) -> None:
        """As by someone who had the keyboard first, and left the cookie behind."""
        if options.handle:
            self.jar.receive(set_cookie(COOKIE_NAME, options.handle, max_age=None), ATLAS, self.time.now)

    def restart(self, options: Options) -> None:
        """Session restore brings back the page, and the cookies that have no lifetime."""
        self.in_flight.clear()
        if not options.restore:
            self.close_tab(options)
            self.jar.end_browser_session()

    def end_countdown(self, _options: Options) -> None:
        self.page = "timed_out"

    def offer_cookie(self, options: Options) -> JarEvent:
        access = options.jar_access
        return JarEvent(access, receipt=self.jar.receive(options.header or "", access, self.time.now))

    def ask_for_cookies(self, options: Options) -> JarEvent:
        access = options.jar_access
        return JarEvent(access, retrieval=self.jar.retrieve(access, self.time.now))

    def wait(self, _options: Options) -> None:
        """Only the clock moves."""
