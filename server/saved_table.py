"""A table as it is stored, and brought back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct, structs

from president.engine.record import Record, record_of, replay
from president.protocol.models import Away, Pause, Settings
from president.server.game import Game
from president.server.member import Member
from president.server.table import Table

if TYPE_CHECKING:
    from president.server.server import Server


class SavedMember(Struct, omit_defaults=True):
    id: int
    name: str
    profile: int | None = None
    level: str = ""
    bot: bool = False
    player: int | None = None
    away: Away = ""


class SavedGame(Struct):
    record: Record
    entrants: list[tuple[int | None, str]]
    banks: list[float]
    stored_as: int | None


class SavedTable(Struct):
    settings: Settings
    password_digest: str
    seats: list[SavedMember]
    chosen_host: int
    opened_by_bot: bool
    barred: tuple[int, ...]
    held: Pause
    matches_begun: int
    last_member_id: int
    game: SavedGame | None


_COPIED = (
    "password_digest",
    "chosen_host",
    "opened_by_bot",
    "barred",
    "held",
    "matches_begun",
    "last_member_id",
)


def _saved_game(game: Game) -> SavedGame:
    return SavedGame(record_of(game.match), game.entrants, game.questions.banks, game.stored_as)


def saved(table: Table) -> SavedTable:
    return SavedTable(
        settings=structs.replace(table.settings, rules=table.rules.written_out()),
        seats=[
            SavedMember(it.id, it.name, it.profile, it.level, it.bot, it.player, it.away)
            for it in table.seats
        ],
        game=_saved_game(table.game) if table.game else None,
        **{name: getattr(table, name) for name in _COPIED},
    )


def restored(server: Server, code: str, state: SavedTable) -> Table:
    """The table as if everyone had just dropped."""
    table = Table(server, code, state.settings)
    for name in _COPIED:
        setattr(table, name, getattr(state, name))
    by_player = {}
    for it in state.seats:
        member = by_player[it.player] = Member(it.id, it.name, it.profile, it.level, it.bot)
        member.away, member.dropped_at = it.away, server.clock.seconds()
        table.seats.append(member)
    if state.game:
        match = replay(state.game.record)
        # After a match, some of its players may have left their seats.
        seats = [by_player.get(p) or Member(0, name) for p, name in enumerate(match.players)]
        game = table.game = Game(table, match, seats)
        game.entrants, game.stored_as = state.game.entrants, state.game.stored_as
        game.questions.banks = state.game.banks
    return table
