"""Tonight's standings, across matches and tables, worked out from each person's rounds."""

from collections import defaultdict

from president.protocol.models import Standing
from president.protocol.replies import Standings
from president.server.tables.game import Game
from president.server.tables.guests import Guests
from president.server.tables.member import Member, Tally
from president.server.tables.ownership import share_beaten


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


def standings(guests: Guests) -> Standings:
    members: dict[Member, list[Member]] = defaultdict(list)
    for member in guests:
        members[member.person].append(member)
    tallies = [(person, _tally(its)) for person, its in members.items()]
    rows: list[Standing] = []
    for person, it in sorted(tallies, key=lambda pair: -pair[1].score):
        if it.rounds:
            rank = rows[-1].rank if rows and rows[-1].score == it.score else len(rows) + 1
            rows.append(
                Standing(person.id, person.name, rank, it.score, it.rounds, it.crowns, it.wins)
            )
    return Standings(tuple(rows))


def _tally(members: list[Member]) -> Tally:
    """Where a person played two seats in one round, the worse counts."""
    shares: dict[tuple[int, int, int], float] = {}
    won: set[tuple[int, int]] = set()
    for tonight in (member.tonight for member in members):
        won |= tonight.won or set()
        for round, share in (tonight.shares or {}).items():
            shares[round] = min(share, shares.get(round, 1))
    own = list(shares.values())
    tally = Tally(sum(own), len(own), own.count(1), len(won))
    for it in (member.tonight for member in members):
        tally += Tally(it.score, it.rounds, it.crowns, it.wins)
    tally.score = _rounded(tally.score)
    return tally


def _rounded(score: float) -> float:
    """So that thirds and sevenths that add up alike are level."""
    return round(score, 6)
