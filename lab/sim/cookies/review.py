"""What would be weak about a cookie if it held a session."""

import re
from urllib.parse import unquote

from lab.sim.cookies.jar import Cookie

# Even at 6.5 bits a character, the most that a cookie value allows, fewer cannot hold 128 bits.
SHORTEST_HANDLE = 20
LONG_LIFE = 30 * 24 * 3600
# How such values start: JSON in base64 (a JWT, Flask), the same compressed (Flask, Django), Fernet, Iron and PASETO.
SELF_CONTAINED = re.compile(r'"?(?:Bearer[ +]|base64-)?(?:eyJ|e30[.:]|\.eJ|gAAAAA|Fe26\.2|v[1-4]\.(?:local|public)\.)')


def weaknesses(cookie: Cookie) -> list[str]:
    found = {
        "no_secure": not cookie.secure,
        "no_http_only": not cookie.http_only,
        "same_site_none": cookie.same_site == "None",
        "same_site_unset": cookie.same_site == "Default",
        "shared_domain": not cookie.host_only,
        "no_host_prefix": not cookie.name.lower().startswith("__host-"),
        "long_life": cookie.expires is not None and cookie.expires - cookie.received > LONG_LIFE,
        "short_value": len(cookie.value) < SHORTEST_HANDLE,
        "self_contained": SELF_CONTAINED.match(unquote(cookie.value)) is not None,
    }
    return [name for name, applies in found.items() if applies]
