"""A room as its members, and the lobby, are told of it."""

from collections.abc import Iterable

from president.engine.options import OPTIONS
from president.protocol.models import ClaimState, MemberInfo, Rung, TableInfo, TableSummary
from president.server.tables import crowds, seating, waiting
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room


def table_info(room: Room, table: int) -> TableInfo:
    guests, game = room.guests, room.games[table] if room.games else None
    in_play = game is not None and not game.match.ending
    seats = game.dealt_in if game and in_play else guests.seated(table)
    others = [it for it in guests if it not in seats and (it.connection or it.takes_part)]
    queue = {member: place for place, member in enumerate(guests.queue(), start=1)}

    def described(members: Iterable[Member]) -> tuple[MemberInfo, ...]:
        return tuple(_member_info(room, it, table, queue.get(it, 0)) for it in members)

    listed = [it for it in guests.listed() if it not in seats and not it.removed_from]
    sizes = crowds.ladder_sizes(room, room.coming)
    return TableInfo(
        code=room.code,
        stage="playing" if in_play else "over" if game else "waiting",
        settings=room.settings,
        rules_name=room.rules_name,
        capacity=room.capacity,
        host=guests.host_id,
        seats=described(seats),
        watchers=described(sorted(listed, key=lambda it: it.place == "watching")),
        watching=sum(it.table_in_view == table and it.kind != "screen" for it in others),
        has_password=bool(room.password_digest),
        paused=room.context.paused,
        match_id=game.notes.stored_as if game else None,
        suits_matter=(game.match.rules if game else room.rules).suits_matter,
        deputy=guests.deputy.id if guests.deputy else 0,
        awaited=tuple(member.id for member in waiting.awaited(room, table)),
        removed=described(it for it in guests if it.removed_from),
        next_settings=room.next_settings,
        offers_deck=crowds.with_second_deck(room) is not None,
        ladder=tuple(sizes) if len(sizes) > 1 else (),
        rung=table,
        rungs=_rungs(room),
        night=room.night,
        verdicts=game.notes.verdicts if game else (),
        decree=game.notes.decree if game else None,
        practice=room.is_practice,
        rule_changes=_rule_changes(room, game) if game else (),
        sheet=tuple(game.sheet) if game and game.match.same else (),
        standing=bool(room.kept),
        exercise=room.trial.described(game.match) if room.trial and game else None,
        daily=room.daily.date if room.daily else "",
    )


def summary(room: Room) -> TableSummary:
    host = room.guests.with_id(room.guests.host_id)
    return TableSummary(
        code=room.code,
        stage=room.stage,
        host=host.name if host else "",
        rules_name=room.rules_name,
        seated=sum(member.place == "seated" for member in room.guests),
        capacity=room.capacity * len(room.table_numbers),
        free=room.free_seats,
        round=max((game.match.round_number for game in room.games), default=0),
        has_password=bool(room.password_digest),
        locked=room.settings.locked,
        solo=room.settings.solo,
        paused=room.context.paused,
        standing=bool(room.kept),
        daily=room.daily.date if room.daily else "",
    )


def _rule_changes(room: Room, game: Game) -> tuple[str, ...]:
    played, coming = game.match.rules, room.coming_rules
    if played == coming:
        return ()
    return tuple(it for it in OPTIONS if getattr(played, it) != getattr(coming, it))


def _rungs(room: Room) -> tuple[Rung, ...]:
    if len(room.games) < 2:
        return ()
    return tuple(
        Rung(tuple(m.name for m in it.dealt_in), it.match.round_number, bool(it.match.ending))
        for it in room.games
    )


def _member_info(room: Room, member: Member, table: int, queue: int) -> MemberInfo:
    is_here, place = member.table == table, member.place_as_told
    claim, claimed = _claim(member)
    return MemberInfo(
        id=member.id,
        name=member.name,
        player=member.player if is_here else None,
        level=member.level,
        bot=member.kind == "program",
        connected=bool(member.is_house_bot or member.connection),
        away=member.away if member.is_present or member.is_house_bot else "asked",
        ready=member.ready,
        wants_seat=place == "queued" or (place == "seated" and member.player is None),
        place=place,
        queue=queue,
        filler=member.kind == "filler",
        screen=member.kind == "screen",
        elsewhere=not is_here and member.takes_part and member.visiting != table,
        prospect=seating.prospect(room, member),
        claim=claim,
        claimed=claimed,
        owner=member.is_owner,
    )


def _claim(member: Member) -> tuple[ClaimState, int]:
    if member.same_as and not member.places_before:
        return "granted", member.same_as.id
    if member.claimed:
        return "made" if member.has_claimed else "asked", member.claimed.id
    return "", 0
