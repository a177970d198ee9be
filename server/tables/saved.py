"""A room as it is stored, and brought back."""

from collections.abc import Iterable
from random import Random
from typing import Any, Literal

from msgspec import Struct, field, structs

from president.engine.record import Record, RecordedRound, record_of, replay
from president.engine.rules import rules_from
from president.protocol.models import Away, Pause, Place, Settings
from president.server.tables.effects import DEAL, FORCED_MOVE, OWN_CHOICE, Step
from president.server.tables.game import Game, Notes
from president.server.tables.member import Kind, Member, Tally
from president.server.tables.room import Room
from president.server.tables.standings import tally_new_rounds


class SavedMember(Struct, omit_defaults=True):
    id: int
    name: str
    kind: Kind
    profile: int | None = None
    level: str = ""
    place: Place = "seated"
    ticket: int = 0
    rung: int = 0
    away: Away = ""
    has_played: bool = False
    tonight: Tally = field(default_factory=Tally)


class SavedGame(Struct):
    record: Record
    players: list[int]  # Members' ids.
    banks: list[float]
    notes: Notes


class SavedRoom(Struct, omit_defaults=True):
    settings: Settings
    members: list[SavedMember]
    games: list[SavedGame]
    host_id: int
    last_id: int
    next_settings: Settings | None = None
    password_digest: str = ""
    opened_by_program: bool = False
    held: Pause = ""
    night: Literal["on", "ending", "podium"] = "on"
    matches_begun: int = 0


_OF_THE_ROOM = ("password_digest", "opened_by_program", "held", "night", "matches_begun")


def _copied(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def saved(room: Room) -> SavedRoom:
    """Rules are written out, so that a change to a preset cannot alter them."""
    coming = room.next_settings
    return SavedRoom(
        structs.replace(room.settings, rules=room.rules.written_out()),
        [SavedMember(**_copied(it, SavedMember.__struct_fields__)) for it in room.guests],
        [
            SavedGame(record_of(it.match), [m.id for m in it.players], it.questions.banks, it.notes)
            for it in room.games
        ],
        room.guests.host_id,
        room.guests.last_id,
        coming and structs.replace(coming, rules=rules_from(coming.rules).written_out()),
        **_copied(room, _OF_THE_ROOM),
    )


def restored(code: str, state: SavedRoom, steps: list[Step], random: Random, now: float) -> Room:
    """The room after the `steps` that followed its saving, as if everyone had just dropped."""
    for rung, mark, step in steps:
        _add_step(state.games[rung], mark, step)
    room = Room(code, state.settings, random, now)
    for name, value in _copied(state, (*_OF_THE_ROOM, "next_settings")).items():
        setattr(room, name, value)
    members = {it.id: Member(**structs.asdict(it), dropped_at=now) for it in state.members}
    room.guests.members = list(members.values())
    room.guests.host_id, room.guests.last_id = state.host_id, state.last_id
    for rung, it in enumerate(state.games):
        game = Game(room.context, rung, replay(it.record), [members[id] for id in it.players])
        game.notes, game.questions.banks = it.notes, it.banks
        game.questions.refresh(game.seq)
        tally_new_rounds(game)
        room.games.append(game)
    return room


def _add_step(game: SavedGame, mark: int, step: Any) -> None:
    if mark == DEAL:
        hands, benched = step
        game.record.rounds.append(RecordedRound(hands, [], benched))
        game.notes.ownership.deal()
    else:
        game.record.rounds[-1].actions.append(tuple(step))
        if mark != FORCED_MOVE:
            game.notes.ownership.note(step[0], is_own=mark == OWN_CHOICE)
