"""One person who has played from several seats of a match, as one row of its scores."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from msgspec import Struct, structs

from president.engine.errors import Mistake
from president.engine.events import MatchEnded, RoundEnded, Title
from president.engine.options import Rules
from president.engine.scoring import ending

T = TypeVar("T")


class SamePerson(Struct, frozen=True):
    """The first of these `players` has the row. `counted` has the seat that counts, by round."""

    players: tuple[int, ...]
    counted: tuple[int | None, ...] = ()

    def seat_in(self, round: int, result: RoundEnded) -> int | None:
        """Unless one is named, the first that was dealt in."""
        seats = (*self.counted[round : round + 1], *self.players)
        return next((it for it in seats if it in self.players and it in result.finish), None)


def check_same(same: Sequence[SamePerson], roster: int) -> None:
    players = [player for person in same for player in person.players]
    is_sound = all(person.players for person in same) and len(set(players)) == len(players)
    if not (is_sound and set(players) <= set(range(roster))):
        raise Mistake("Each entry of `same` needs players of the match, and no player is in two.")


def pooled(results: Sequence[RoundEnded], same: Sequence[SamePerson]) -> Sequence[RoundEnded]:
    """The results with each person's seats in one row, and the other rows empty."""
    if not same:
        return results
    sheet: list[RoundEnded] = []
    shared = {player for person in same for player in person.players}
    for round, result in enumerate(results):
        rows = {seat: seat for seat in result.finish if seat not in shared}
        for person in same:
            if (seat := person.seat_in(round, result)) is not None:
                rows[seat] = person.players[0]
        points = _moved(result.points, rows, 0)
        sheet.append(
            structs.replace(
                result,
                finish=tuple(rows[seat] for seat in result.finish if seat in rows),
                titles=_moved(result.titles, rows, Title.CITIZEN),
                points=points,
                totals=tuple(map(int.__add__, sheet[-1].totals, points)) if sheet else points,
                streaks=_moved(result.streaks, rows, 0),
            )
        )
    return sheet


def pooled_ending(
    rules: Rules,
    results: Sequence[RoundEnded],
    benched: Collection[int],
    cause: str,
    same: Sequence[SamePerson],
) -> MatchEnded:
    """Who wins, by row. When a match ends is still judged seat by seat."""
    row = {seat: person.players[0] for person in same for seat in person.players}
    ended = ending(rules, pooled(results, same), [row.get(it, it) for it in benched], cause)
    if cause == "winning_streak":
        seat = results[-1].finish[0]
        return structs.replace(ended, winners=(row.get(seat, seat),))
    return ended


def _moved(by_seat: tuple[T, ...], rows: dict[int, int], absent: T) -> tuple[T, ...]:
    by_row = {row: by_seat[seat] for seat, row in rows.items()}
    return tuple(by_row.get(row, absent) for row in range(len(by_seat)))
