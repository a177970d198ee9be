"""Finds what a room does for each kind of request, and who may ask for it."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from president.server.tables.member import Member
from president.server.tables.room import Room

R = TypeVar("R")
Command = Callable[[Room, Member, R], None]
# Each may do all that those after it may. A deputy acts while the host is offline.
Role = Literal["host", "deputy", "member", "screen"]

COMMANDS: dict[type, tuple[Command[Any], Role]] = {}


def command(kind: type[R], needs: Role = "member") -> Callable[[Command[R]], Command[Any]]:
    def register(function: Command[R]) -> Command[Any]:
        COMMANDS[kind] = function, needs
        return function

    return register
