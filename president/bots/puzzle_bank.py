"""Puzzles to become President, with all hands open. `python -m` on this module makes the bank."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import islice
from random import Random
from typing import NamedTuple

from president.bots.open_hands import RUNNER, Race
from president.engine.cards import Cards, parse_cards, spell
from president.engine.record import Record, RecordedRound, replay
from president.engine.rules import STANDARD
from president.engine.view import View

_NAMES = ["South", "West", "North", "East"]
_OWN_CARDS, _RIVALS_CARDS = (5, 6, 6, 7, 7), (2, 3, 4, 5)
_BANKED, _MOST_IN_A_BAND, _BAND = 600, 100, 100  # Or most would be easy.
_MOST_POSITIONS = 30_000  # To solve one, so that no verdict or answer is waited for.
_NEAREST = 12  # So that two people of one rating do not meet the same puzzles in the same order.
# Ratings are Elo's: 400 points more are odds of ten to one.
_TENFOLD, _GUESSER, _BEGINNER = 400, 400, 900
_FIRST_STEP, _LEAST_STEP, _SETTLED = 160, 32, 10


class OpenPuzzle(NamedTuple):
    deal: str  # The four hands, which also name it in a player's record.
    difficulty: int

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(map(parse_cards, self.deal.split("/")))

    @property
    def record(self) -> Record:
        return Record(players=_NAMES, dealer=3, rounds=[RecordedRound([*self.deal.split("/")])])

    @property
    def view(self) -> View:
        return replay(self.record).view(RUNNER)


class PuzzleRating(NamedTuple):
    rating: float = _BEGINNER
    tries: int = 0

    @property
    def is_provisional(self) -> bool:
        return self.tries < _SETTLED

    def after(self, difficulty: int, solved: bool) -> "PuzzleRating":
        expected = 1 / (1 + 10 ** ((difficulty - self.rating) / _TENFOLD))
        step = max(_LEAST_STEP, _FIRST_STEP * _SETTLED / (_SETTLED + self.tries))
        return PuzzleRating(self.rating + step * (solved - expected), self.tries + 1)


@cache
def bank() -> dict[str, OpenPuzzle]:
    lines = files(__package__).joinpath("puzzles.txt").read_text("ascii").splitlines()
    found = (line.split(" ", 1) for line in lines)
    return {deal: OpenPuzzle(deal, int(difficulty)) for difficulty, deal in found}


def in_bank(record: Record) -> OpenPuzzle | None:
    hands = record.rounds[0].hands if record.rounds else []
    puzzle = bank().get("/".join(filter(None, hands)))
    return puzzle if puzzle and puzzle.record == record else None


def puzzle_for(rating: float, tried: Collection[str], random: Random) -> OpenPuzzle:
    """One near the rating. None comes twice until all have been tried."""
    fresh = [it for it in bank().values() if it.deal not in tried] or bank().values()
    return random.choice(sorted(fresh, key=lambda it: abs(it.difficulty - rating))[:_NEAREST])


def as_puzzle(deal: str) -> OpenPuzzle | None:
    """If just one lead wins, and it is of neither the lowest rank nor the highest."""
    unrated = OpenPuzzle(deal, 0)
    view = unrated.view
    lazy, race = Race(view, unrated.hands, lazy=True), Race(view, unrated.hands)
    ends = view.hand[0].rank, view.hand[-1].rank
    # Lazy rivals are far quicker to try, and rule out all but a few deals.
    if any(lazy.wins(move) for move in view.legal if move.rank in ends):
        return None
    if sum(lazy.wins(it) and race.wins(it) for it in view.legal) != 1:
        return None
    if (chance := race.chance()) == 1:
        return None
    if race.positions_seen > _MOST_POSITIONS:
        return None
    return OpenPuzzle(deal, round(_GUESSER + _TENFOLD * math.log10(1 / chance - 1)))


def found_at_random(random: Random) -> Iterator[OpenPuzzle]:
    while True:
        cards = iter(random.sample(STANDARD.deck, len(STANDARD.deck)))
        sizes = random.choice(_OWN_CARDS), *random.choices(_RIVALS_CARDS, k=3)
        if puzzle := as_puzzle("/".join(spell(sorted(islice(cards, it))) for it in sizes)):
            yield puzzle


def spread_out(puzzles: Iterable[OpenPuzzle]) -> Iterator[OpenPuzzle]:
    bands: Counter[int] = Counter()
    for puzzle in puzzles:
        bands[band := puzzle.difficulty // _BAND] += 1
        if bands[band] <= _MOST_IN_A_BAND:
            yield puzzle


if __name__ == "__main__":
    for it in islice(spread_out(found_at_random(Random(0))), _BANKED):
        print(it.difficulty, it.deal, flush=True)
