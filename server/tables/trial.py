"""A practice table's task, and how the player's attempt at it is going."""

from typing import Literal

from msgspec import Struct, field

from president.bots.missed_wins import keeps_the_win
from president.bots.open_hands import Race, hands_now
from president.bots.puzzle_bank import OpenPuzzle, PuzzleRating
from president.engine.actions import Action
from president.engine.match import Match
from president.engine.moves import Move
from president.engine.round import RESTING
from president.engine.view import View
from president.protocol.models import Exercise
from president.words import Phrase, phrase
from president.words.names import ordinal


class Attempt(Struct):
    unjudged: int = 0  # Moves that another thread is looking at.
    found: int = 0  # Those that kept the win.
    has_slipped: bool = False
    was_helped: bool = False


class Judged(Struct, frozen=True):
    attempt: Attempt
    keeps_the_win: bool


class PuzzleTried(Struct, frozen=True):
    profile: int
    puzzle: OpenPuzzle
    solved: bool


def place_taken(match: Match, player: int) -> int | None:
    places = match.round.places
    return places.index(player) if player in places else None


class Trial(Struct):
    """`place` is the one to make sure of, or in a retry the one that the player took before."""

    kind: Literal["puzzle", "missed-win", "retry"]
    player: int
    place: int | None
    match: int | None = None
    puzzle: OpenPuzzle | None = None
    rating: PuzzleRating = PuzzleRating()
    is_rated: bool = False  # Only a first try is, and only once.
    gain: int | None = None
    attempt: Attempt = field(default_factory=Attempt)

    def is_decided(self, match: Match) -> bool:
        """Whether the table has nothing more to play for."""
        round = match.round
        if self.kind == "retry" or self.place is None:
            return round.phase in RESTING
        return round.places[self.place] is not None or self.player in round.places

    def keeps_the_win(self, view: View, action: Action) -> bool:
        """Too slow for the reactor."""
        if self.puzzle:
            return Race(view, self.puzzle.hands).wins(action)
        return keeps_the_win(view, action)

    def winning_move(self, view: View) -> Move | None:
        assert self.puzzle
        race = Race(view, self.puzzle.hands)
        return next(filter(race.wins, view.legal), None)

    def outcome(self, match: Match) -> bool | None:
        """Whether the attempt has succeeded without help, once that is known."""
        attempt = self.attempt
        if attempt.has_slipped or attempt.was_helped:
            return False
        if attempt.unjudged or not self.is_decided(match):
            return None
        return place_taken(match, self.player) == self.place

    def rate(self, solved: bool) -> None:
        assert self.puzzle
        before, self.is_rated = self.rating, False
        self.rating = before.after(self.puzzle.difficulty, solved)
        self.gain = round(self.rating.rating) - round(before.rating)

    def described(self, match: Match) -> Exercise:
        taken = place_taken(match, self.player)
        if self.kind == "retry":
            said, well = self._comparison(taken)
            return Exercise(self.kind, (said,), well, taken is not None, match=self.match)
        is_over = self.is_decided(match) and not self.attempt.unjudged
        said, well = self._ending(taken) if is_over else self._progress()
        if not self.puzzle:
            return Exercise(self.kind, (said,), well, is_over, match=self.match)
        hands = hands_now(match.view(None), self.puzzle.hands)
        return Exercise(self.kind, (said, self._ratings(self.puzzle)), well, is_over, hands)

    def _comparison(self, taken: int | None) -> tuple[Phrase, bool | None]:
        if self.place is None:
            return phrase("trial.retry.unfinished"), None
        before = ordinal(self.place)
        if taken is None:
            return phrase("trial.retry", before=before), None
        if taken == self.place:
            return phrase("trial.retry.same", place=before), None
        is_better = taken < self.place
        key = "trial.retry.better" if is_better else "trial.retry.worse"
        return phrase(key, place=ordinal(taken), before=before), is_better

    def _progress(self) -> tuple[Phrase, bool | None]:
        if self.attempt.has_slipped:
            return phrase("trial.slipped"), False
        if self.attempt.found:
            return phrase("trial.go-on"), True
        if self.puzzle:
            return phrase("trial.puzzle"), None
        return phrase("trial.missed-win", place=ordinal(self.place or 0)), None

    def _ending(self, taken: int | None) -> tuple[Phrase, bool]:
        place = ordinal(self.place or 0)
        if taken != self.place:
            return phrase("trial.failed", place=place), False
        if self.attempt.has_slipped:
            return phrase("trial.lucky", place=place), False
        return phrase(
            "trial.helped" if self.attempt.was_helped else "trial.solved", place=place
        ), True

    def _ratings(self, puzzle: OpenPuzzle) -> Phrase:
        rating = f"{round(self.rating.rating)}{'?' * self.rating.is_provisional}"
        gain = "" if self.gain is None else f" ({self.gain:+})"
        return phrase("trial.ratings", difficulty=str(puzzle.difficulty), rating=rating + gain)
