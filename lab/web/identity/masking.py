"""The CSRF token is written differently on every page, so that a compressed page's size says nothing about it."""

import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode


def masked(token: str) -> str:
    plain = token.encode()
    pad = secrets.token_bytes(len(plain))
    return urlsafe_b64encode(pad + _xor(pad, plain)).decode()


def unmasked(text: str) -> str:
    """Empty if it is not a masked token."""
    try:
        both = urlsafe_b64decode(text)
        return _xor(both[: len(both) // 2], both[len(both) // 2 :]).decode()
    except (ValueError, OverflowError):
        return ""


def _xor(pad: bytes, other: bytes) -> bytes:
    return (int.from_bytes(pad) ^ int.from_bytes(other)).to_bytes(len(pad))
