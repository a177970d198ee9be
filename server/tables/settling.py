"""The step after each change to a room, in which all that follows from it is worked out."""

from president.protocol import replies
from president.server.tables import news, nights, persons, practice, seating, waiting
from president.server.tables.descriptions import table_info
from president.server.tables.offers import tell_offers
from president.server.tables.room import Room


def settle(room: Room) -> None:
    """Who is who, who has a seat, whether play goes on, and who is host. Then everyone is told."""
    context, was_paused = room.context, room.context.paused
    news.take_attendance(room)
    persons.reconcile(room)
    if not room.position:
        seating.fill_seats(room)
    pause = room.held or ("empty" if room.is_deserted else "")
    context.paused = pause if room.stage == "playing" else ""
    room.guests.review_host(is_standing=bool(room.kept))
    nights.follow(room)
    practice.rate(room)
    context.is_unsettled = False
    _tell(room)
    for game in room.games_in_play:
        game.questions.reconsider(afresh=bool(was_paused) and not context.paused)
    context.wake_by(min(room.guests.next_change_of_role, waiting.patience_ends_at(room)))


def _tell(room: Room) -> None:
    """In the order that a client needs: offers, the table, any snapshot, and then a question."""
    audiences = news.take_attendance(room)
    tell_offers(room)
    for audience in audiences:
        if audience.members:
            audience.tell(replies.Table(table_info(room, audience.table)))
    to_show, room.to_show = room.to_show, {}
    for game in room.games:
        for member in game.audience.members:
            if member in to_show:
                game.show(member, room.matches_begun)
