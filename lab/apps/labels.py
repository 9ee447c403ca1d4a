"""A real cookie's value is a credential, so it is shown by a label."""

from lab.sim.atlas.store import letters
from lab.sim.cookies.jar import Cookie


class Labels:
    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def letters_of(self, value: str) -> str:
        return self._known.setdefault(value, letters(len(self._known)))

    def name(self, cookie: Cookie) -> str:
        """With no control characters, since it goes to a terminal."""
        return ascii(cookie.name)[1:-1]

    def pair(self, cookie: Cookie) -> str:
        return f"{self.name(cookie)}=<{self.letters_of(cookie.value)}>"
