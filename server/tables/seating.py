"""Who has a seat for the next deal."""

from president.server.tables import ladder
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room

# Of one match. Past it a newcomer waits for the next, so that churn cannot bloat every message.
_LARGEST_ROSTER = 250


def fill_seats(room: Room) -> None:
    """Gives each free seat to whoever has waited longest, and lets needless fillers go."""
    for member in room.guests.queue():
        if (member.connection or member.is_house_bot) and _offer_seat(room, member):
            _welcome(room, member)
    for rung in room.rungs:
        seated = room.guests.seated(rung)
        fillers = [member for member in seated if member.kind == "filler"]
        for filler in fillers[::-1][: max(0, len(seated) - room.rules.min_players)]:
            room.guests.move(filler, "leaves")


def _offer_seat(room: Room, member: Member) -> bool:
    """Returns whether there was one."""
    guests, in_play = room.guests, room.games_in_play
    if member.player is not None:
        rungs = [member.rung]  # Their points are at that table.
    elif in_play:
        rungs = [it.audience.rung for it in in_play if len(it.players) < _LARGEST_ROSTER]
    else:
        rungs = list(room.rungs)
    if not rungs:
        return False
    rung = min(reversed(rungs), key=lambda it: sum(m.takes_part for m in guests.seated(it)))
    seated = guests.holding_seats(rung)
    if len(seated) >= room.capacity:
        bots = [it for it in seated if it.kind == "bot"]
        if not (bots and member.is_person):
            return False
        guests.move(bots[-1], "gives-way" if in_play else "leaves")
    guests.move(member, "sits")
    if member.rung_in_view != rung:
        room.to_show[member] = None
    member.rung, member.visiting = rung, None
    return True


def _welcome(room: Room, member: Member) -> None:
    in_play = room.games_in_play
    is_playing = any(game.is_holding_cards(member) for game in in_play)
    if member.takes_part and member.id != room.guests.host_id and not is_playing:
        room.context.notice("next-round" if in_play else "sat-down", name=member.name)


def take_turns(room: Room, game: Game) -> None:
    """After a round, the Scum gives way to whoever has waited longest."""
    scum = game.players[game.match.results[-1].finish[-1]]
    if game.match.ending and room.settings.crowd == "ladder":
        return  # The next match has a seat for everyone.
    for member in room.guests.queue():
        may_sit_here = member.player is None or member.rung == scum.rung
        if scum.place == "seated" and member.connection and may_sit_here:
            room.guests.move(scum, "gives-way")
            _offer_seat(room, member)
            room.context.notice("gives-way", name=scum.name, other=member.name)
            return


def make_up_numbers(room: Room, rung: int, roster: list[Member]) -> list[Member]:
    """Everyone who is to be dealt in at a table. A filler who was there before has its old row."""
    guests = room.guests
    while len(seated := guests.seated(rung)) < room.rules.min_players:
        earlier = [it for it in roster if it.kind == "filler" and it.place == "gone"]
        if earlier:
            for change in "returns", "asks", "sits":
                guests.move(earlier[0], change)
        else:
            guests.add_bot("filler", room.settings.level, rung)
    return seated


def wanting_seats(room: Room) -> list[Member]:
    """Those who would play if there were room, with the first claim first."""
    guests = room.guests
    # One whom a bot had to stand in for is dealt in again when they are back.
    seated = [it for it in guests.taking_part() if it.place == "seated" and it.away != "dropped"]
    return seated + [it for it in guests.queue() if it.connection]


def seat_for_new_match(room: Room) -> int:
    """Puts everyone at a table, and returns how many tables there are."""
    guests, wanting = room.guests, wanting_seats(room)
    before = {member: member.rung for member in wanting if member.player is not None}
    is_ladder = room.settings.crowd == "ladder" and len(wanting) > room.capacity
    tables = _next_ladder(room, wanting) if is_ladder else [wanting[: room.capacity]]
    guests.begin_match()
    rungs = {member: rung for rung, table in enumerate(tables) for member in table}
    spare_seats = 0 if is_ladder else room.capacity - len(rungs)
    for member in list(guests):
        if member in rungs:
            member.rung = rungs[member]
            if member.place == "queued":
                guests.move(member, "sits")
        elif member.kind == "bot" and member.place == "seated" and spare_seats:
            spare_seats -= 1
        elif member.is_house_bot and member.is_present:
            guests.move(member, "leaves")
        elif member.place == "seated":
            guests.move(member, "gives-way")
    if len(room.games) == len(tables) > 1:
        for member, rung in rungs.items():
            if before.get(member, rung) != rung:
                key = "moves-up" if rung < before[member] else "moves-down"
                room.context.notice(key, name=member.name, table=rung + 1)
    return len(tables)


def _next_ladder(room: Room, wanting: list[Member]) -> list[list[Member]]:
    tables = [[it for it in _best_first(game) if it in wanting] for game in room.games]
    if room.stage == "over":
        tables = ladder.after_swaps(tables)
    newcomers = [member for member in wanting if member.player is None]
    return ladder.balanced(tables, newcomers, room.capacity)


def _best_first(game: Game) -> list[Member]:
    if not game.match.results:
        return game.players
    winners, last = game.match.standing().winners, game.match.results[-1]
    places = {player: place for place, player in enumerate(last.finish)}
    order = sorted(
        range(len(game.players)),
        key=lambda p: (p not in winners, -last.totals[p], places.get(p, len(places))),
    )
    return [game.players[player] for player in order]
