"""A night begins with a shared match, and ends at the podium or when everyone has long gone."""

from president.server.tables import pacing
from president.server.tables.effects import NightLine, NightRecord
from president.server.tables.member import Tonight
from president.server.tables.room import Room
from president.server.tables.standings import played_tonight


def follow(room: Room) -> None:
    """Notes that people are here, so that the hours without them count from the right moment."""
    context = room.context
    if room.settings.solo or not any(it.is_person and it.connection for it in room.guests):
        return
    if room.attended_at is None or context.now - room.attended_at >= pacing.ATTENDANCE_STORED:
        room.attended_at, context.effects.save = context.now, True
        if room.kept:
            room.kept.used_at = context.now
    if room.night_began is None and room.stage == "playing" and not context.paused:
        room.night_began, context.effects.save = context.now, True


def unattended_for(room: Room) -> float:
    """Connections do not show that anyone was there, since they outlast the machine's sleep."""
    return 0 if room.attended_at is None else room.context.now - room.attended_at


def store(room: Room, is_over: bool = False) -> None:
    """As it stands. That replaces what was stored of it before."""
    if room.night_began is not None:
        lines = [
            NightLine(it.profile, "" if it.is_person else it.name, played)
            for it, played in played_tonight(room.guests).items()
            if it.profile
        ]
        is_on = not is_over and room.night != "podium"
        record = NightRecord(room.code, room.night_began, bool(room.kept), is_on, lines)
        room.context.effects.nights += (record,)
        room.context.effects.save = True


def end(room: Room) -> None:
    store(room, is_over=True)
    room.last_night_began, room.night_began = room.night_began or room.last_night_began, None
    room.night_undergoes("is-over")
    for member in room.guests:
        member.tonight = Tonight()
    room.context.changed()
