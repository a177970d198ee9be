"""Tonight's standings, across matches and tables, worked out from each person's rounds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import structs

from president.protocol.models import Standing
from president.protocol.replies import Standings
from president.server.tables.game import Game
from president.server.tables.guests import Guests
from president.server.tables.member import Member, Tally, Tonight
from president.server.tables.ownership import share_beaten

K = TypeVar("K")


def credit_new_rounds(game: Game, match_number: int) -> None:
    """Programs can play without end, so they have only totals."""
    notes, results = game.notes, game.match.results
    for round in range(notes.rounds_tallied, len(results)):
        for player in notes.ownership.owners(round):
            tonight, share = game.players[player].tonight, share_beaten(results[round], player)
            if game.players[player].is_person:
                tonight.shares = tonight.shares or {}
                tonight.shares[match_number, game.audience.table, round] = share
            else:
                tonight.score += share
                tonight.rounds += 1
                tonight.crowns += share == 1
    notes.rounds_tallied = len(results)


def credit_win(member: Member, match_number: int, table: int) -> None:
    if member.is_person:
        member.tonight.won = {*(member.tonight.won or ()), (match_number, table)}
    else:
        member.tonight.wins += 1


def played_tonight(guests: Guests) -> dict[Member, Tonight]:
    """By person, as a copy."""
    played: dict[Member, list[Tonight]] = defaultdict(list)
    for member in guests:
        if member.tonight.rounds or member.tonight.shares or member.tonight.won:
            played[member.person].append(member.tonight)
    people = ((person, pooled(its)) for person, its in played.items())
    return {person: it for person, it in people if it.rounds or it.shares}


def pooled(parts: Iterable[Tonight]) -> Tonight:
    """Where a person played two seats in one round, the worse counts."""
    totals, shares, won = Tally(), dict[tuple[int, int, int], float](), set[tuple[int, int]]()
    for it in parts:
        totals += Tally(it.score, it.rounds, it.crowns, it.wins)
        won |= it.won or set()
        for round, share in (it.shares or {}).items():
            shares[round] = min(share, shares.get(round, 1))
    return Tonight(totals.score, totals.rounds, totals.crowns, totals.wins, shares, won)


def ranked(played: dict[K, Tonight]) -> Iterator[tuple[K, int, Tally]]:
    """The best first. Those who are level share a rank."""
    tallies = sorted(((who, _tally(it)) for who, it in played.items()), key=lambda it: -it[1].score)
    scores = [tally.score for _who, tally in tallies]
    return ((who, scores.index(tally.score) + 1, tally) for who, tally in tallies)


def standings(guests: Guests) -> Standings:
    rows = ranked(played_tonight(guests))
    return Standings(tuple(Standing(m.id, m.name, at, *structs.astuple(it)) for m, at, it in rows))


def _tally(it: Tonight) -> Tally:
    own = list((it.shares or {}).values())
    # Rounded, so that thirds and sevenths that add up alike are level.
    score = round(it.score + sum(own), 6)
    return Tally(score, it.rounds + len(own), it.crowns + own.count(1), it.wins + len(it.won or ()))
