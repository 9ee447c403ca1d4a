"""Where a cookie is set or asked for, and how hosts and paths match."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from ipaddress import ip_address
from typing import Any, Literal
from urllib.parse import quote, urljoin, urlsplit

Via = Literal["http", "script"]
# Whose page is in the address bar. The model has one other site.
Partition = Literal["own_site", "other_site"]
SAFE_METHODS = ("GET", "HEAD", "OPTIONS", "TRACE")


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    path: str
    secure: bool

    @property
    def default_path(self) -> str:
        return self.path.rpartition("/")[0] or "/"


@dataclass(frozen=True, slots=True)
class Access:
    url: str
    via: Via = "http"
    cross_site: bool = False
    top_level: bool = False
    method: str = "GET"

    @property
    def address(self) -> Address:
        return locate(self.url)

    @property
    def embedded(self) -> bool:
        """Inside another site's page. A script that runs after a navigation is not cross-site at all."""
        return self.cross_site and (self.via == "script" or not self.top_level)

    @property
    def partition(self) -> Partition:
        return "other_site" if self.embedded else "own_site"


@lru_cache(maxsize=16)
def locate(url: str) -> Address:
    """A URL as a browser would request it. There is no port, because cookies ignore ports."""
    problem = ValueError("must be a full address, such as https://atlas.example/books")
    try:
        parts = urlsplit(url.strip().replace("\\", "/"))
        host = (parts.hostname or "").encode("idna").decode()
        path = quote(
            urljoin("http://host", "/." + (parts.path or "/"))[len("http://host") :], safe="/%!$&'()*+,;=:@[]~"
        )
    except ValueError:
        raise problem from None
    if parts.scheme not in ("http", "https", "ws", "wss") or not re.fullmatch(r"[a-z0-9_.:-]+", host):
        raise problem
    return Address(host, path, parts.scheme in ("https", "wss") or is_this_machine(host))


def is_this_machine(host: str) -> bool:
    """Browsers trust these as they trust HTTPS."""
    return ip_address(host).is_loopback if _is_address(host) else f".{host}".endswith(".localhost")


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def domain_matches(host: str, domain: str) -> bool:
    return host == domain or (host.endswith(f".{domain}") and not _is_address(host))


def path_matches(path: str, cookie_path: str) -> bool:
    return path == cookie_path or path.startswith(cookie_path if cookie_path.endswith("/") else f"{cookie_path}/")


def is_public_suffix(domain: str) -> bool:
    return not _is_address(domain) and bool(_suffixes().is_public(domain))


@cache
def _suffixes() -> Any:
    # The list is large, and only a Domain attribute needs it.
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
