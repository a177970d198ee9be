"""Two members who are the same person: by a link code, or by a claim that the host confirms.

`unite` says so, and from then on their rounds count together. The later member's device moves to
the earlier one's place as soon as that shows it no second hand. Each keeps what it played, so that
`separate` can undo it all.
"""

from msgspec import structs

from president.protocol.text import FORMER_PLAYER
from president.server.tables import news, nights, seating
from president.server.tables.member import TAKING_PART, Member
from president.server.tables.room import Room


def unite(room: Room, member: Member, other: Member) -> None:
    other.same_as, other.claimed = member, None
    room.context.changed()
    news.announce_standings(room)


def separate(room: Room, member: Member, other: Member) -> None:
    guests, places, other.same_as = room.guests, other.places_before, None
    if places:
        other.places_before, (own_place, their_place) = None, places
        guests.put_back(other, own_place if own_place in TAKING_PART else "queued")
        _swap_devices(room, member, other)
        member.device = 0  # It has not had this seat since, and may have seen another hand.
        if guests.host_id == member.id:
            guests.host_id = other.id
        member.away = "dropped" if member.player is not None else ""
        if their_place == "gone":
            guests.move(member, "leaves")
    room.context.changed()
    news.announce_standings(room)
    nights.store(room)


def last_handed_to(room: Room, member: Member) -> Member | None:
    """Whoever was last given a member's seat by the host, unless a link has since made it good."""
    others = (it for it in reversed(room.guests.members) if it.same_as is member)
    return next((it for it in others if it.profile not in (None, member.profile)), None)


def can_be_claimed(member: Member) -> bool:
    is_own_person = not (member.same_as or member.removed_from or member.name == FORMER_PLAYER)
    return member.is_person and is_own_person and not member.connection


def may_show(room: Room, member: Member, device: int) -> bool:
    """Nobody sees two hands in a round."""
    return not any(game.would_be_second_hand(member, device) for game in room.games)


def relabel(room: Room, old: int, new: int) -> None:
    """Two profiles have become one. If both were here, settling unites them."""
    for member in room.guests:
        if member.profile == old:
            member.profile = new
            room.context.changed()


def rename(room: Room, profile: int, name: str) -> None:
    """In the match on show too."""
    for member in room.guests.with_profile(profile):
        room.guests.rename(member, name)
    for game in room.games:
        before, game.match.players = game.match.players, tuple(it.name for it in game.players)
        if before != game.match.players:
            room.to_show |= dict.fromkeys(game.audience.members)
            if (decree := game.notes.decree) and decree.name not in game.match.players:
                game.notes.decree = structs.replace(decree, name=name)
    if name == FORMER_PLAYER:
        room.context.chat = []
    room.context.changed()
    news.announce_standings(room)


def reconcile(room: Room, cards_are_void: bool = False) -> None:
    first_with: dict[int, Member] = {}
    for member in sorted(room.guests, key=lambda it: it.id):
        if member.claimed and not can_be_claimed(member.claimed):
            member.claimed = None
        if member.profile and member.kind != "screen" and not member.places_before:
            first = first_with.setdefault(member.profile, member).person
            if member.person is not first:
                unite(room, first, member.person)
    for other in list(room.guests):
        if other.same_as and not other.places_before:
            member = other.person
            if member.profile != other.profile and (member.connection or member.removed_from):
                separate(room, member, other)  # The device that was given up for lost is back.
            elif cards_are_void or _is_free_to_move(room, member, other):
                _absorb(room, member, other)
            elif member.profile == other.profile:
                _keep_role_online(room, member, other)
    for game in room.games_in_play:
        game.pool_seats()


def _keep_role_online(room: Room, *seats: Member) -> None:
    """A host who has two seats for the rest of a round is the host from either."""
    online = [seat for seat in seats if seat.connection and seat.takes_part]
    if len(online) == 1 and room.guests.host_id in (seat.id for seat in seats):
        room.guests.host_id = online[0].id


def _is_free_to_move(room: Room, member: Member, other: Member) -> bool:
    return not room.is_holding_cards(other) and may_show(room, member, other.device)


def _absorb(room: Room, member: Member, other: Member) -> None:
    guests = room.guests
    other.same_as, other.places_before = member, (other.place, member.place)
    guests.members.append(guests.members.pop(guests.members.index(other)))  # To be undone first.
    is_link = member.profile == other.profile
    if guests.host_id == other.id:
        guests.host_id = member.id
    _pool_places(room, member, other)
    if member.connection or not member.is_present:
        news.dismiss(room, other, "removed" if member.removed_from else "replaced")
    elif other.connection or not is_link:
        _swap_devices(room, member, other)
        room.context.notice("new-device", name=member.name)
    if other.is_present:
        guests.move(other, "leaves")
    if is_link:
        other.profile = None
    room.context.changed()


def _pool_places(room: Room, member: Member, other: Member) -> None:
    """The better place of the two, but whatever the host has done to either."""
    guests = room.guests
    member.has_played |= other.has_played
    removed_from, other.removed_from = member.removed_from or other.removed_from, None
    is_safe = member.id == guests.host_id or member.is_owner or other.is_owner
    member.removed_from = None if is_safe else removed_from
    if member.removed_from:
        if member.is_present:
            news.dismiss(room, member, "removed")
            guests.move(member, "leaves")
        return
    if member.player is None and member.place != "seated":
        member.table = other.table
    is_claim = member.profile != other.profile
    if other.place in ("seated", "queued") and member.place not in ("seated", "queued"):
        guests.put_back(member, other.place)
        member.ticket = other.ticket if other.place == "queued" else member.ticket
    elif other.place == "seated" and member.place == "queued":
        guests.move(member, "is-called")
    elif not member.takes_part and (other.takes_part or is_claim):
        guests.put_back(member, "resting" if other.takes_part else "queued")
    elif other.is_present and not member.is_present:
        guests.move(member, "returns")
    if other.is_benched:
        seating.bench(room, member)


def swap_profiles(first: Member, second: Member) -> None:
    first.profile, second.profile = second.profile, first.profile
    first.let_in_under, second.let_in_under = second.let_in_under, first.let_in_under


def _swap_devices(room: Room, first: Member, second: Member) -> None:
    """One of the two is offline."""
    visits = [news.Visit.of(it) for it in (second, first)]
    swap_profiles(first, second)
    for member in first, second:
        news.disconnect(room, member)
    for member, visit in zip((first, second), visits, strict=True):
        news.connect(room, member, visit)
