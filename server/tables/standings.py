"""Tonight's standings, across matches and tables."""

from president.protocol.models import Standing
from president.protocol.replies import Standings
from president.server.tables.game import Game
from president.server.tables.guests import Guests
from president.server.tables.ownership import share_beaten


def tally_new_rounds(game: Game) -> None:
    notes, results = game.notes, game.match.results
    for round in range(notes.rounds_tallied, len(results)):
        for player in notes.ownership.owners(round):
            tally = game.players[player].tonight
            tally.score += share_beaten(results[round], player)
            tally.rounds += 1
            tally.crowns += results[round].finish[0] == player
    notes.rounds_tallied = len(results)


def standings(guests: Guests) -> Standings:
    # Rounded, so that thirds and sevenths that add up alike are level.
    scores = {it: round(it.tonight.score, 6) for it in guests if it.tonight.rounds}
    rows: list[Standing] = []
    for member in sorted(scores, key=lambda it: -scores[it]):
        score, it = scores[member], member.tonight
        rank = rows[-1].rank if rows and rows[-1].score == score else len(rows) + 1
        rows.append(Standing(member.id, member.name, rank, score, it.rounds, it.crowns, it.wins))
    return Standings(tuple(rows))
