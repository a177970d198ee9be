"""What the server does for each request, other than those that a room takes itself."""

from president.server.handlers import (
    account,
    coaching,
    daily,
    library,
    lobby,
    owner,
    practice,
    rules,
)
from president.server.handlers.registry import HANDLERS

__all__ = [
    "HANDLERS",
    "account",
    "coaching",
    "daily",
    "library",
    "lobby",
    "owner",
    "practice",
    "rules",
]
