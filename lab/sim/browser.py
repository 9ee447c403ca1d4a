"""One device's browser: its jar, its open page, and the responses still on their way to it."""

from collections import deque

from lab.sim.jar import Cookie, Jar
from lab.sim.wire import COOKIE_NAME, Fate, Page, Response


class Browser:
    def __init__(self) -> None:
        self.jar = Jar()
        self.page: Page = "blank"
        self.in_flight: deque[Response] = deque()

    def session_cookie(self, now: int) -> Cookie | None:
        return self.jar.get(COOKIE_NAME, now)

    def meet(self, response: Response, fate: Fate, now: int) -> None:
        if fate == "held":
            self.in_flight.append(response)
        elif fate == "delivered":
            self.page = response.page or self.page
            if response.set_cookie:
                self.jar.receive(response.set_cookie, now)
