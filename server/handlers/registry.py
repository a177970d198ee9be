"""Finds a request's handler, and what it costs against the rate limit."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, TypeVar

from president.protocol.replies import Reply
from president.server.runtime.caller import Caller
from president.server.server import Server

R = TypeVar("R")
# It returns the reply, if there is one, or raises `Refused`.
Answer = Callable[[Server, Caller, R], Coroutine[Any, Any, Reply | None]]


class Handler(NamedTuple):
    answer: Answer[Any]
    cost: float
    is_slow: bool  # The caller's later requests go ahead of it.


HANDLERS: dict[type, Handler] = {}


def handles(kind: type[R], cost: float = 1, slow: bool = False) -> Callable[[Answer[R]], Answer[R]]:
    def register(answer: Answer[R]) -> Answer[R]:
        HANDLERS[kind] = Handler(answer, cost, slow)
        return answer

    return register
