"""The hidden fields that a page's form would send."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit


class _Forms(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, dict[str, str]]] = [("/ outside any form", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form":
            self.found.append((given.get("action", ""), {}))
        elif tag == "input" and given.get("type", "").lower() == "hidden" and given.get("name"):
            self.found[-1][1][given["name"]] = given.get("value", "")


def hidden_fields(page: str, page_path: str, target: str) -> dict[str, str]:
    """Those of the form that goes to the target, or else all that the page has."""
    forms = _Forms()
    forms.feed(page)
    own = [fields for action, fields in forms.found if _path(urljoin(page_path, action)) == _path(target) and fields]
    return {name: value for fields in own or [fields for _, fields in forms.found] for name, value in fields.items()}


def _path(url: str) -> str:
    return urlsplit(url).path
