"""Codes that people read off a projector and type on a phone."""

import hashlib
import hmac
import secrets
from unicodedata import normalize

# No 0/O/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V. Having no I also spares Turkish keyboards its two forms.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
WORKSHOP_LENGTH = 6
RESUME_LENGTH = 12
RESUME_CODES: int = len(ALPHABET) ** RESUME_LENGTH


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_workshop_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(WORKSHOP_LENGTH))


def resume_code(secret: bytes, seed: str) -> str:
    """Derived from the lab's secret, so that it can be shown again although only its hash is stored."""
    nonce, _, offset = seed.partition("+")
    number = _keyed_number(secret, nonce) + int(offset or 0)
    return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(RESUME_LENGTH))


def seed_for(secret: bytes, code: str) -> str:
    """A seed from which this secret derives a code that another secret made. Without the secret it tells nothing."""
    nonce = secrets.token_hex(16)
    number = sum(ALPHABET.index(character) * len(ALPHABET) ** place for place, character in enumerate(code))
    return f"{nonce}+{(number - _keyed_number(secret, nonce)) % RESUME_CODES}"


def _keyed_number(secret: bytes, nonce: str) -> int:
    return int.from_bytes(hmac.digest(secret, f"resume {nonce}".encode(), "sha256"))


def as_typed(text: str) -> str:
    """The code without its letter case, spaces, dashes or accents (a long press turns C into Ç)."""
    return "".join(character for character in normalize("NFKD", text[:100]).upper() if character.isalnum())


def grouped(code: str) -> str:
    size = 3 if len(code) == WORKSHOP_LENGTH else 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))
