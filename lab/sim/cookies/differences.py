"""Where today's browsers do not all do what the jar does."""

import re
from collections.abc import Iterator

from lab.sim.cookies.jar import POST_GRACE, Cookie, Receipt
from lab.sim.cookies.origins import SAFE_METHODS, Access, is_this_machine

WEEK = 7 * 24 * 3600
# The malformed headers that docs/cookies.md lists, which the draft and Chromium read differently.
MALFORMED = re.compile(
    r"""
      [^\s;=]\ *\t\s*[^\s;=]
    | ^\s*=[^;]*=
    | ;\s*domain\s*=\s*\.\s*(?:;|$)
    | ^\s*__host-.*;\s*path\s*=(?!\s*/)
    | ;\s*max-age\s*=\s*\+
    | ;\s*expires\s*=[^;+]*\b(?:0[1-9]\d\d|1[0-5]\d\d|1600)\s
    | ;\s*(max-age|expires)\s*=.*;\s*\1\s*=
    """,
    re.IGNORECASE | re.VERBOSE,
)


def in_storing(header: str, receipt: Receipt, source: Access) -> list[str]:
    found = {
        "malformed": MALFORMED.search(header) is not None,
        "none_without_secure": receipt.rule == "none_needs_secure",
        "new_rule": receipt.rule in ("partitioned_needs_secure", "http_prefix", "host_http_prefix"),
    }
    if cookie := receipt.cookie:
        is_local_http = is_this_machine(source.address.host) and source.url.lower().startswith("http:")
        is_third_party = source.embedded and not cookie.partition
        unmarked = receipt.rule == "set_cross_site" and cookie.same_site == "Default"
        found["third_party"] = is_third_party and (receipt.stored or unmarked)
        found["secure_on_localhost"] = receipt.stored and cookie.secure and is_local_http
    return [name for name, applies in found.items() if applies]


def in_sending(cookie: Cookie, source: Access, request: Access, now: int) -> Iterator[str]:
    rule = cookie.withheld_from(request, now)
    if request.embedded:
        if rule is None and not cookie.partition:
            yield "third_party"
    elif _is_unmarked_on_a_form(cookie, request) and rule in (None, "same_site_lax"):
        yield "new_on_post" if now - cookie.created < POST_GRACE else "old_on_post"
    if rule is None and source.via == "script" and now - cookie.received >= WEEK:
        yield "script_lifetime"


def _is_unmarked_on_a_form(cookie: Cookie, request: Access) -> bool:
    return cookie.same_site == "Default" and request.cross_site and request.method not in SAFE_METHODS
