"""Addresses as people type them."""

import re
from urllib.parse import urljoin

from lab.exercises.workbench.paste import BadInput
from lab.sim.cookies.origins import is_this_machine, locate

HOST_FIRST = re.compile(r"(?!https?\b(?![.-]))(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?(?:[/?#]|$)", re.IGNORECASE)


def full_address(text: str, base: str = "") -> str:
    """A blank or a path is taken from `base`. A bare host gets https, or http if it is this machine."""
    text = text.strip()
    try:
        if base and (not text or text.startswith("/")):
            text = urljoin(base, text)
        elif HOST_FIRST.match(text):
            text = ("http://" if is_this_machine(locate(f"http://{text}").host) else "https://") + text
        locate(text)
    except ValueError:
        raise BadInput("bad_url") from None
    return text
