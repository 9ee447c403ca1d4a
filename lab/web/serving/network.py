"""Where students can reach this lab, and whether any of them has."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via")
MISMATCHES_LOGGED = 10
ALL_INTERFACES = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "vmware",
    "hyper-v",
    "tun",
    "tailscale",
)


@lru_cache(maxsize=2048)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def on_this_machine() -> bool:
    """Only the connection can make a request local. What the request says can only take that away."""
    network: Network = current_app.extensions["lab"].network
    return network.is_local_connection() and names_loopback(request.host_url) and not _came_through_a_proxy()


def names_loopback(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def _came_through_a_proxy() -> bool:
    """A proxy on this machine is a local peer, and may rewrite Host and add no header of its own."""
    headers = request.headers
    # No browser speaks HTTP/1.0, but a bare nginx proxy_pass may.
    if request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(name in headers for name in PROXY_HEADERS):
        return True
    # The browser says which address it is really at, unless it has just followed a link from another site.
    followed_a_link = request.method == "GET" and headers.get("Sec-Fetch-Site") == "cross-site"
    page = headers.get("Origin") or (None if followed_a_link else request.referrer)
    return page is not None and not names_loopback(page)


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a classroom first. It sends nothing to find them."""
    found = [
        (any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTERS), ip_address(ip.ip).is_link_local, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip)
    ]
    return [address for *_, address in sorted(found)]


@dataclass
class Network:
    """`host` is None when another server runs the app, and then only a request can tell its address."""

    host: str | None = None
    port: int = 0
    scheme: str = "http"
    public_url: str | None = None
    announce: Callable[[str], None] | None = None
    instructor_port: int | None = None
    other_device_seen: bool = False
    mismatches: set[tuple[str, str]] = field(default_factory=set)

    def url_on(self, host: str, port: int | None = None) -> str:
        return f"{self.scheme}://{f'[{host}]' if ':' in host else host}:{port or self.port}"

    @property
    def local_url(self) -> str:
        return self.url_on(self.host if self.host and is_loopback(self.host) else "127.0.0.1", self.instructor_port)

    @property
    def instructor_url(self) -> str:
        return self.public_url if self.public_url and self.public_url.startswith("https://") else self.local_url

    def student_urls(self) -> list[str]:
        """Looked up each time, since a laptop's address changes with its network."""
        if self.public_url:
            return [self.public_url]
        if self.host is None or is_loopback(self.host):
            return []
        return [self.url_on(host) for host in (own_addresses() if self.host in ALL_INTERFACES else [self.host])]

    def is_local_connection(self) -> bool:
        """A container's port mapping hides the peer, and may even make it look local. There only the port can tell."""
        if self.instructor_port:
            return int(request.environ["SERVER_PORT"]) == self.instructor_port
        return is_loopback(request.remote_addr or "")

    def settle_host(self) -> None:
        """Over HTTPS a form must come from the request's own host, which a proxy may have rewritten."""
        if not (request.is_secure and request.method == "POST" and request.referrer):
            return
        origin = "/".join(request.referrer.split("/")[:3])
        if origin == self.public_url:
            request.host = origin.partition("://")[2]
        elif origin != f"https://{request.host}":
            self._log_mismatch(origin[:100], request.host[:100])

    def _log_mismatch(self, origin: str, host: str) -> None:
        if (origin, host) not in self.mismatches and len(self.mismatches) < MISMATCHES_LOGGED:
            self.mismatches.add((origin, host))
            current_app.logger.warning(
                "A form from %r was refused, because it arrived for the host %r. If that is this lab's address, "
                "give it as --public-url, or have the proxy pass Host on with its port.",
                origin,
                host,
            )

    def notice(self, address: str) -> None:
        if self.other_device_seen or self.is_local_connection():
            return
        if not (is_loopback(address) or address.removeprefix("::ffff:") in own_addresses()):
            self.other_device_seen = True
            if self.announce:
                self.announce("Another device has connected, so the network lets students in.")
