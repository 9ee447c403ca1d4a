"""Everything that a step can say about how its action goes. The action table says which apply to which."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_core import PydanticCustomError

from lab.sim.atlas.ledger import Logging
from lab.sim.cookies.origins import Access, Via, locate
from lab.sim.wire import ATLAS, App, Book, Fate, Initiator, Node
from lab.sim.words import Format, Name, NameOrNothing, Word

USUAL_DEVICE = "laptop"

Method = Literal["GET", "HEAD", "OPTIONS", "TRACE", "POST", "PUT", "PATCH", "DELETE"]


def _reachable(url: str) -> str:
    try:
        locate(url)
    except ValueError:
        raise PydanticCustomError("bad_url", "is not a full address") from None
    return url.strip()


class Options(Format):
    device: Name = USUAL_DEVICE
    # An empty one is a copy of an empty jar.
    handle: NameOrNothing | None = None
    book: Word[Book] = "own"
    node: Word[Node] = "a"
    restore: bool = False
    request: Word[Literal["delivered", "held"]] = "delivered"
    response: Word[Fate] = "delivered"
    log: Word[Logging] = "written"
    url: Annotated[str, Field(max_length=8000), AfterValidator(_reachable)] | None = None
    header: str | None = None
    via: Word[Via] = "http"
    cross_site: bool = False
    sibling: bool = False
    injected: bool = False
    top_level: bool = False
    method: Annotated[Method, BeforeValidator(lambda value: str(value).strip().upper())] | None = None
    remember: bool = False
    target: Name = "phone"
    app: Word[App] = "atlas"
    lacks_password: bool = False
    drops_max_age: bool = False
    notice_lost: Word[App] | None = None
    blocks_third_party: bool = False

    @property
    def initiator(self) -> Initiator:
        if self.cross_site:
            return "other_site"
        return "sibling" if self.sibling else "injected" if self.injected else "own"

    @property
    def jar_access(self) -> Access:
        """For a step that reaches the jar directly."""
        return Access(self.url or ATLAS.url, self.via, self.cross_site, self.top_level, self.method or "GET")
