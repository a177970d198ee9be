"""Someone at a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.protocol.models import Away, MemberInfo

if TYPE_CHECKING:
    from president.server.net.session import Session


class Member:
    """A person or a bot, seated or watching. A seat belongs to a profile, not to a connection."""

    __slots__ = (
        "away",
        "bot",
        "dropped_at",
        "id",
        "level",
        "name",
        "player",
        "profile",
        "ready",
        "session",
        "timeouts",
        "wants_seat",
    )

    def __init__(
        self, id: int, name: str, profile: int | None = None, level: str = "", bot: bool = False
    ) -> None:
        self.id = id
        self.name = name
        self.profile = profile
        self.level = level  # Set for the server's own bots.
        self.bot = bot  # A bot that connects.
        self.session: Session | None = None
        self.player: int | None = None
        self.away: Away = ""
        self.timeouts = 0
        self.ready = False
        self.wants_seat = False
        self.dropped_at = 0.0

    @property
    def is_person(self) -> bool:
        return not (self.level or self.bot)

    def info(self) -> MemberInfo:
        connected = bool(self.level or self.session)
        return MemberInfo(
            self.id,
            self.name,
            self.player,
            self.level,
            self.bot,
            connected,
            self.away,
            self.ready,
            self.wants_seat,
        )
