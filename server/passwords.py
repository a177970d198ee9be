"""Secrets, codes and passwords are kept only as digests."""

import hashlib
import hmac
import unicodedata


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def password_digest(password: str) -> str:
    """Empty for none. A phone adds capitals and spaces by itself, so those do not count."""
    plain = " ".join(unicodedata.normalize("NFKC", password).casefold().split())
    return plain and digest(plain)


def is_password(typed: str, wanted_digest: str) -> bool:
    """A table that was stored under schema 1 has the digest of its password as it was typed."""
    candidates = password_digest(typed), digest(typed)
    return any(hmac.compare_digest(it, wanted_digest) for it in candidates)
