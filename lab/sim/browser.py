"""One device's browser: its jar, its open page, and what is still on the wire."""

from collections import deque
from datetime import datetime

from lab.sim.cookies.jar import Cookie, Jar
from lab.sim.cookies.origins import Access
from lab.sim.wire import ATLAS, COOKIE_NAME, Fate, Page, Request, Response


class Browser:
    def __init__(self, epoch: datetime) -> None:
        self.jar = Jar(epoch)
        self.page: Page = "blank"
        self.in_flight: deque[Response] = deque()
        self.outbound: deque[Request] = deque()

    def session_cookie(self, now: int, access: Access = ATLAS, name: str = COOKIE_NAME) -> Cookie | None:
        named = (cookie for cookie in self.jar.cookies(now) if cookie.name == name)
        return next((cookie for cookie in named if cookie.withheld_from(access) is None), None)

    def meet(self, response: Response, fate: Fate, now: int) -> None:
        if fate == "held":
            self.in_flight.append(response)
        elif fate == "delivered":
            self.page = response.page or self.page
            for header in response.headers:
                self.jar.receive(header, ATLAS, now)

    def close(self, *, restore: bool) -> None:
        """Quit and start again. Session restore brings back the page and the cookies that have no lifetime."""
        self.in_flight.clear()
        if not restore:
            self.page = "blank"
            self.jar.end_browser_session()
