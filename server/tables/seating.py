"""Who has a seat for the next deal."""

from president.protocol.models import Prospect
from president.server.tables import ladder
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room

# Of one match. Past it a newcomer waits for the next, so that churn cannot bloat every message.
_LARGEST_ROSTER = 250


def fill_seats(room: Room) -> None:
    """Gives each free seat to whoever has waited longest, and lets needless fillers go."""
    for table in room.table_numbers:
        while len(room.guests.holding_seats(table)) > room.capacity:
            _unseat_latest(room, table)
    for member in room.guests.queue():
        if (member.connection or member.is_house_bot) and _offer_seat(room, member):
            _welcome(room, member)
    for table in room.table_numbers:
        seated = room.guests.seated(table)
        fillers = [member for member in seated if member.kind == "filler"]
        for filler in fillers[::-1][: max(0, len(seated) - room.rules.min_players)]:
            room.guests.move(filler, "leaves")


def _unseat_latest(room: Room, table: int) -> None:
    """Any bot of the server's, or else whoever sat down last, who is then first in the queue."""
    guests = room.guests
    latest = max(guests.holding_seats(table), key=lambda it: (it.is_house_bot, it.ticket, it.id))
    if latest.is_house_bot and not room.games_in_play:
        guests.move(latest, "leaves")
    else:
        guests.move(latest, "gives-way")
        guests.move(latest, "is-called")


def bench(room: Room, member: Member) -> None:
    member.is_benched = True
    if member.place == "seated":
        member.has_lost_seat = True
        room.guests.move(member, "gives-way")


def give_back_seat(room: Room, member: Member) -> None:
    """If the host took it since the last deal, even though another has been given it."""
    if member.has_lost_seat and member.place_as_told == "queued":
        if len(room.guests.holding_seats(member.table)) >= room.capacity:
            _unseat_latest(room, member.table)
        room.guests.move(member, "sits")
    member.has_lost_seat = False


def prospect(room: Room, member: Member) -> Prospect:
    """When someone who waits to play is dealt in."""
    game = room.games[member.table] if room.games else None
    is_seated = member.place == "seated"
    if member.place_as_told not in ("seated", "queued") or (is_seated and not game):
        return ""
    if is_seated and game and member in game.dealt_in:
        return ""
    if room.night != "on":
        return "not-tonight"
    if not is_seated:
        return "next-match" if room.coming.crowd == "ladder" else "in-turn"
    return "next-round" if game and game.has_another_round else "next-match"


def _offer_seat(room: Room, member: Member) -> bool:
    """Returns whether there was one."""
    guests, in_play = room.guests, room.games_in_play
    if member.player is not None:
        tables = [member.table]  # Their points are at that table.
    elif in_play:
        tables = [it.audience.table for it in in_play if len(it.players) < _LARGEST_ROSTER]
    else:
        tables = list(room.table_numbers)
    if not tables:
        return False
    table = min(reversed(tables), key=lambda it: sum(m.takes_part for m in guests.seated(it)))
    seated = guests.holding_seats(table)
    if len(seated) >= room.capacity:
        bots = [it for it in seated if it.kind == "bot"]
        if not (bots and member.is_person):
            return False
        guests.move(bots[-1], "gives-way" if in_play else "leaves")
    guests.move(member, "sits")
    if member.table_in_view != table:
        room.to_show[member] = None
    member.table, member.visiting = table, None
    return True


def _welcome(room: Room, member: Member) -> None:
    is_news = member.id != room.guests.host_id and not room.is_holding_cards(member)
    if member.takes_part and is_news:
        is_next = prospect(room, member) == "next-round"
        room.context.notice("next-round" if is_next else "sat-down", name=member.name)


def take_turns(room: Room, game: Game) -> None:
    """After a round, the Scum gives way to whoever has waited longest."""
    scum = game.players[game.match.results[-1].finish[-1]]
    if game.match.ending and room.settings.crowd == "ladder":
        return  # The next match has a seat for everyone.
    for member in room.guests.queue():
        may_sit_here = member.player is None or member.table == scum.table
        if scum.place == "seated" and member.connection and may_sit_here:
            room.guests.move(scum, "gives-way")
            _offer_seat(room, member)
            room.context.notice("gives-way", name=scum.name, other=member.name)
            return


def make_up_numbers(room: Room, table: int, roster: list[Member]) -> list[Member]:
    """Everyone who is to be dealt in at a table. A filler who was there before has its old row."""
    guests = room.guests
    while len(seated := guests.seated(table)) < room.rules.min_players:
        earlier = [it for it in roster if it.kind == "filler" and it.place == "gone"]
        if earlier:
            for change in "returns", "asks", "sits":
                guests.move(earlier[0], change)
        else:
            guests.add_bot("filler", room.settings.level, table)
    return seated


def wanting_seats(room: Room) -> list[Member]:
    """Those who are here, and would play if there were room, with the first claim first."""
    guests = room.guests
    seated = [it for it in guests.taking_part() if it.place == "seated"]
    return [it for it in (*seated, *guests.queue()) if it.connection]


def seat_for_new_match(room: Room) -> int:
    """Puts everyone at a table, and returns how many tables there are."""
    guests, wanting = room.guests, wanting_seats(room)
    before = {member: member.table for member in wanting if member.player is not None}
    is_ladder = room.settings.crowd == "ladder" and len(wanting) > room.capacity
    tables = _next_ladder(room, wanting) if is_ladder else [wanting[: room.capacity]]
    guests.begin_match()
    placed = {member: table for table, members in enumerate(tables) for member in members}
    spare_seats = 0 if is_ladder else room.capacity - len(placed)
    for member in list(guests):
        if member in placed:
            member.table = placed[member]
            if member.place == "queued":
                guests.move(member, "sits")
        elif member.kind == "bot" and member.place == "seated" and spare_seats:
            spare_seats -= 1
        elif member.is_house_bot and member.is_present:
            guests.move(member, "leaves")
        elif member.place == "seated":
            guests.move(member, "gives-way")
    if len(room.games) == len(tables) > 1:
        for member, table in placed.items():
            if before.get(member, table) != table:
                key = "moves-up" if table < before[member] else "moves-down"
                room.context.notice(key, name=member.name, table=table + 1)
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
    winners, last = game.match.standing().winners, game.sheet[-1]
    places = {player: place for place, player in enumerate(last.finish)}
    order = sorted(
        range(len(game.players)),
        key=lambda p: (p not in winners, -last.totals[p], places.get(p, len(places))),
    )
    return [game.players[player] for player in order]
