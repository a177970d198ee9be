"""The ways to seat everyone at the coming match: a second deck, taking turns, or a ladder."""

from msgspec import structs

from president.engine.options import ONE_DECK_SEATS, TWO_DECK_SEATS
from president.protocol.models import Settings
from president.server.tables import ladder, seating
from president.server.tables.room import Room


def with_second_deck(room: Room) -> Settings | None:
    """The coming settings, if only the size of the deck keeps someone from a seat."""
    if not ONE_DECK_SEATS < len(seating.wanting_seats(room)) <= TWO_DECK_SEATS:
        return None
    rules = room.coming_rules
    if rules.decks > 1 or rules.max_players < ONE_DECK_SEATS:
        return None
    doubled = {**room.coming.rules, "decks": 2, "max_players": TWO_DECK_SEATS}
    return structs.replace(room.coming, rules=doubled, seats=0)


def ladder_sizes(room: Room, settings: Settings) -> list[int]:
    """The people at each table, if these settings were played as a ladder."""
    seats = settings.seats or room.coming_rules.max_players
    return ladder.table_sizes(len(seating.wanting_seats(room)), seats)


def table_sizes(room: Room, settings: Settings) -> list[int]:
    """The people at each table. One table has its number of seats instead."""
    sizes = ladder_sizes(room, settings)
    if settings.crowd == "ladder" and len(sizes) > 1:
        return sizes
    return [settings.seats or room.coming_rules.max_players]


def coming_tables(room: Room) -> list[int]:
    return table_sizes(room, room.coming)


def arrangements(room: Room) -> dict[int, Settings]:
    """By the number of tables: one, the fewest that seat everyone, and any that need no filler."""
    rules, people = room.coming_rules, len(seating.wanting_seats(room))
    found = {1: structs.replace(room.coming, crowd="turns", seats=0)}
    for seats in range(rules.max_players, rules.min_players - 1, -1):
        sizes = ladder.table_sizes(people, seats)
        if seats == rules.max_players or min(sizes) >= rules.min_players:
            found.setdefault(len(sizes), structs.replace(room.coming, crowd="ladder", seats=seats))
    return found
