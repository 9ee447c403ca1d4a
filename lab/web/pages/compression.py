"""Compressing pages, without letting their size give a secret away.

The CSRF token is masked afresh on each page. Areas with a resume code, a roster or a real cookie are left alone.
"""

import zlib
from functools import lru_cache

from flask import Response, request
from werkzeug.http import parse_accept_header

COMPRESSED_AREAS = frozenset(
    {"home", "lessons", "led", "following", "practice", "sandbox", "challenges", "workbench", "queries"}
    | {"glossary", "take_home", "standards"}
)
SMALLEST = 1000
# The lowest level saves nearly as much as the default, in a third of the time.
LEVEL = 1
GZIP = 31


def compress(response: Response) -> Response:
    if request.blueprint in COMPRESSED_AREAS and response.mimetype == "text/html":
        content = response.get_data()
        if len(content) >= SMALLEST and _accepts_gzip(request.headers.get("Accept-Encoding", "")):
            response.set_data(zlib.compress(content, LEVEL, GZIP))
            response.headers.extend({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
    return response


@lru_cache(maxsize=64)
def _accepts_gzip(header: str) -> bool:
    return bool(parse_accept_header(header)["gzip"])
