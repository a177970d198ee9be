"""A room as its members, and the lobby, are told of it."""

from msgspec import structs

from president.engine.options import ONE_DECK_SEATS, TWO_DECK_SEATS
from president.engine.rules import rules_from
from president.protocol.models import MemberInfo, Rung, Settings, TableInfo, TableSummary
from president.server.tables import ladder, seating, waiting
from president.server.tables.member import Member
from president.server.tables.room import Room

_WATCHERS_LISTED = 12


def table_info(room: Room, rung: int) -> TableInfo:
    guests, game = room.guests, room.games[rung] if room.games else None
    in_play = game is not None and not game.match.ending
    seats = game.dealt_in if game and in_play else guests.seated(rung)
    others = [it for it in guests if it not in seats and (it.connection or it.takes_part)]
    listed = [it for it in others if it.place != "watching"]
    listed += [it for it in others if it.place == "watching"][:_WATCHERS_LISTED]
    queue = {member: place for place, member in enumerate(guests.queue(), start=1)}

    def described(members: list[Member]) -> tuple[MemberInfo, ...]:
        return tuple(_member_info(member, rung, queue.get(member, 0)) for member in members)

    wanting = len(seating.wanting_seats(room))
    coming = room.next_settings or room.settings
    sizes = ladder.table_sizes(wanting, _capacity(coming)) if wanting > room.capacity else []
    return TableInfo(
        code=room.code,
        stage="playing" if in_play else "over" if game else "waiting",
        settings=room.settings,
        rules_name=room.rules_name,
        capacity=room.capacity,
        host=guests.host_id,
        seats=described(seats),
        watchers=described(listed),
        watching=sum(it.rung_in_view == rung and it.kind != "screen" for it in others),
        has_password=bool(room.password_digest),
        paused=room.context.paused if in_play else "",
        match_id=game.notes.stored_as if game else None,
        suits_matter=room.rules.suits_matter,
        deputy=guests.deputy.id if guests.deputy else 0,
        awaited=tuple(member.id for member in waiting.awaited(room, rung)),
        removed=described([it for it in guests if it.place == "removed"]),
        next_settings=room.next_settings,
        offers_deck=with_second_deck(room) is not None,
        ladder=tuple(sizes) if len(sizes) > 1 else (),
        rung=rung,
        rungs=_rungs(room),
        night=room.night,
        verdicts=game.notes.verdicts if game else (),
        decree=game.notes.decree if game else None,
        practice=room.position is not None,
    )


def summary(room: Room) -> TableSummary:
    host = room.guests.with_id(room.guests.host_id)
    return TableSummary(
        code=room.code,
        stage=room.stage,
        host=host.name if host else "",
        rules_name=room.rules_name,
        seated=sum(member.place == "seated" for member in room.guests),
        capacity=room.capacity * len(room.rungs),
        free=room.free_seats,
        round=max((game.match.round_number for game in room.games), default=0),
        has_password=bool(room.password_digest),
        locked=room.settings.locked,
        solo=room.settings.solo,
        paused=room.context.paused,
    )


def with_second_deck(room: Room) -> Settings | None:
    """The next match's settings, if only the size of the deck keeps someone from a seat."""
    coming = room.next_settings or room.settings
    if not ONE_DECK_SEATS < len(seating.wanting_seats(room)) <= TWO_DECK_SEATS:
        return None
    rules = rules_from(coming.rules)
    if rules.decks > 1 or rules.max_players < ONE_DECK_SEATS:
        return None
    doubled = {**coming.rules, "decks": 2, "max_players": TWO_DECK_SEATS}
    return structs.replace(coming, rules=doubled, seats=0)


def _capacity(settings: Settings) -> int:
    return settings.seats or rules_from(settings.rules).max_players


def _rungs(room: Room) -> tuple[Rung, ...]:
    if len(room.games) < 2:
        return ()
    return tuple(
        Rung(tuple(m.name for m in it.dealt_in), it.match.round_number, bool(it.match.ending))
        for it in room.games
    )


def _member_info(member: Member, rung: int, queue: int) -> MemberInfo:
    is_here = member.rung == rung
    return MemberInfo(
        id=member.id,
        name=member.name,
        player=member.player if is_here else None,
        level=member.level,
        bot=member.kind == "program",
        connected=bool(member.is_house_bot or member.connection),
        away=member.away if member.is_present or member.is_house_bot else "asked",
        ready=member.ready,
        wants_seat=member.place == "queued" or (member.place == "seated" and member.player is None),
        place=member.place,
        queue=queue,
        filler=member.kind == "filler",
        screen=member.kind == "screen",
        elsewhere=not is_here and member.takes_part and member.visiting != rung,
    )
