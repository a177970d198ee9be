"""Who a table is waiting for, between rounds and between matches."""

from president.server.tables import pacing
from president.server.tables.effects import NEVER
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room


def awaited(room: Room, table: int) -> list[Member]:
    if not room.games or room.night == "podium":
        return []
    game = room.games[table]
    if not game.match.ending:
        return [it for it in _readers(game) if not it.ready] if game.match.needs_deal else []
    if in_play := room.games_in_play:
        return [member for it in in_play for member in it.dealt_in if member.takes_part]
    return _awaited_for_rematch(room)


def all_have_read_the_scores(game: Game) -> bool:
    readers = _readers(game)
    return bool(readers) and all(member.ready for member in readers)


def waits_without_limit(room: Room, game: Game) -> bool:
    """Between rounds. Someone who plays alone holds nobody up."""
    return room.settings.solo and bool(_readers(game))


def may_start_by_itself(room: Room) -> bool:
    if room.night == "podium" or _awaited_for_rematch(room):
        return False
    ready = [member for member in room.guests.taking_part() if member.ready]
    if (room.settings.start_when_full or room.kept) and not any(it.is_person for it in ready):
        return not room.kept and len(room.guests.holding_seats(0)) >= room.capacity
    return bool(ready)


def patience_ends_at(room: Room) -> float:
    """When the next of those who are offline stops holding up a rematch."""
    if room.stage != "over":
        return NEVER
    ends = (_awaited_until(member) for member in _awaited_for_rematch(room))
    return min((end for end in ends if end > room.context.now), default=NEVER)


def _readers(game: Game) -> list[Member]:
    return [it for it in game.dealt_in if it.is_person and it.connection and it.decides]


def _awaited_for_rematch(room: Room) -> list[Member]:
    """Someone who sat down after the last match has no result to look at.

    Only a person's wish to go on leaves the absent behind. Programs would play on for ever.
    """
    taking_part = room.guests.taking_part()
    played = [it for it in taking_part if it.place == "seated" and it.player is not None]
    unready = [member for member in played if not member.ready]
    if any(member.ready and member.is_person for member in taking_part):
        return [it for it in unready if not it.away and room.context.now < _awaited_until(it)]
    return unready


def _awaited_until(member: Member) -> float:
    return NEVER if member.connection else member.dropped_at + pacing.AWAITED_FOR_REMATCH
