"""Finds a request's handler, and what it costs against the rate limit."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from president.protocol.replies import Reply

if TYPE_CHECKING:
    from president.server.net.session import Session

R = TypeVar("R")

HANDLERS: dict[type, tuple[Callable[[Session, Any], Reply | None], float]] = {}


def handles(
    kind: type[R], cost: float = 1
) -> Callable[[Callable[[Session, R], Reply | None]], Callable[[Session, R], Reply | None]]:
    def register(
        handler: Callable[[Session, R], Reply | None],
    ) -> Callable[[Session, R], Reply | None]:
        HANDLERS[kind] = handler, cost
        return handler

    return register
