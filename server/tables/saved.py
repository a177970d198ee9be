"""A room as it is stored, and brought back."""

from collections.abc import Iterable
from random import Random
from typing import Any, Literal

from msgspec import Struct, field, structs

from president.engine.record import Record, RecordedRound, record_of, replay
from president.engine.rules import rules_from
from president.protocol.models import Away, Night, Pause, Settings
from president.server.tables.effects import DEAL, FORCED_MOVE, MADE_FOR_THEM, OWN_CHOICE, Step
from president.server.tables.game import Game, Notes
from president.server.tables.member import Kind, Member, Place, Tonight
from president.server.tables.room import Daily, Kept, Room, checked
from president.server.tables.standings import credit_new_rounds


class SavedMember(Struct, omit_defaults=True):
    id: int
    name: str
    kind: Kind
    profile: int | None = None
    level: str = ""
    place: Place | Literal["benched", "removed"] = "seated"  # Schemas 1 and 2 have those two.
    ticket: int = 0
    table: int = field(default=0, name="rung")
    away: Away = ""
    has_played: bool = False
    tonight: Tonight = field(default_factory=Tonight)
    device: int = 0
    is_owner: bool = False
    let_in_under: str | None = None
    is_benched: bool = False
    removed_from: Place | None = None
    has_lost_seat: bool = False
    places_before: tuple[Place, Place] | None = None
    same_as: int | None = None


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
    night: Night = "on"
    matches_begun: int = 0
    night_began: float | None = None
    last_night_began: float | None = None
    attended_at: float | None = None
    kept: Kept | None = None
    daily: Daily | None = None


_OF_A_MEMBER = [name for name in SavedMember.__struct_fields__ if name != "same_as"]
_OF_THE_ROOM = (
    "password_digest",
    "opened_by_program",
    "held",
    "night",
    "matches_begun",
    "night_began",
    "last_night_began",
    "attended_at",
    "daily",
)


def _copied(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def saved(room: Room) -> SavedRoom:
    """Rules are written out, so that a change to a preset cannot alter them."""
    coming, kept = room.next_settings, room.kept
    return SavedRoom(
        structs.replace(room.settings, rules=room.rules.written_out()),
        [_saved_member(it) for it in room.guests],
        [
            SavedGame(record_of(it.match), [m.id for m in it.players], it.questions.banks, it.notes)
            for it in room.games
        ],
        room.guests.host_id,
        room.guests.last_id,
        coming and _written_out(coming),
        kept=kept and structs.replace(kept, settings=_written_out(kept.settings)),
        **_copied(room, _OF_THE_ROOM),
    )


def _written_out(settings: Settings) -> Settings:
    return structs.replace(settings, rules=rules_from(settings.rules).written_out())


def _saved_member(member: Member) -> SavedMember:
    same_as = member.same_as.id if member.same_as else None
    return SavedMember(**_copied(member, _OF_A_MEMBER), same_as=same_as)


def _restored_member(state: SavedMember, now: float) -> Member:
    if state.place == "benched":
        state.place, state.is_benched = "queued", True
    elif state.place == "removed":
        state.place, state.removed_from = "gone", "queued"
    return Member(**_copied(state, _OF_A_MEMBER), dropped_at=now)


def restored(code: str, state: SavedRoom, steps: list[Step], random: Random, now: float) -> Room:
    """The room after the `steps` that followed its saving, as if everyone had just dropped."""
    people = {it.id for it in state.members if it.kind == "person"}
    for table, mark, step in steps:
        _add_step(state.games[table], mark, step, people)
    room = Room(code, state.settings, random, now)
    for name, value in _copied(state, (*_OF_THE_ROOM, "kept")).items():
        setattr(room, name, value)
    room.next_settings = state.next_settings and checked(state.next_settings)[0]
    members = {it.id: _restored_member(it, now) for it in state.members}
    for member in state.members:
        members[member.id].same_as = members[member.same_as] if member.same_as else None
    room.guests.members = list(members.values())
    room.guests.host_id, room.guests.last_id = state.host_id, state.last_id
    for table, it in enumerate(state.games):
        match = replay(it.record, "by-hand")
        game = Game(room.context, table, match, [members[id] for id in it.players])
        game.notes, game.questions.banks = it.notes, it.banks
        game.pose_questions()
        credit_new_rounds(game, room.matches_begun)
        room.games.append(game)
    return room


def _add_step(game: SavedGame, mark: int, step: Any, people: set[int]) -> None:
    if mark == DEAL:
        hands, benched = step
        game.record.rounds.append(RecordedRound(hands, [], benched))
        game.notes.ownership.deal()
        game.notes.seen.clear()
    else:
        rounds = game.record.rounds
        if mark == MADE_FOR_THEM and game.players[step[0]] in people:
            game.notes.ownership.assist(step[0], len(rounds) - 1, len(rounds[-1].actions))
        rounds[-1].actions.append(tuple(step))
        if mark != FORCED_MOVE:
            game.notes.ownership.note(step[0], is_own=mark == OWN_CHOICE)
