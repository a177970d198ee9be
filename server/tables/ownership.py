"""Which rounds each player really played, as against a bot or the clock for them."""

from collections.abc import Sequence

from msgspec import Struct

from president.engine.actions import Decision
from president.engine.events import RoundEnded


def is_real_choice(decision: Decision, cards_held: int) -> bool:
    """The President's seat is not one: it is picked once the round is over."""
    if decision.legal:
        return len(decision.legal) > 1
    return decision.kind == "ask" or 0 < decision.count < cards_held


def share_beaten(result: RoundEnded, player: int) -> float:
    return 1 - result.finish.index(player) / (len(result.finish) - 1)


class Ownership(Struct):
    """A round is a player's own if they made one of its real choices, and at least half."""

    earlier: list[tuple[int, ...]] = []  # The owners of each round before the last one dealt.
    made: dict[int, int] | None = None  # By player, in the last one. None before the first deal.
    missed: dict[int, int] = {}
    # By player, the round and the index at which a person had a hint, or a move made for them.
    assisted: dict[int, list[tuple[int, int]]] = {}

    def deal(self) -> None:
        if self.made is not None:
            self.earlier.append(self.owners(len(self.earlier)))
        self.made, self.missed = {}, {}

    def note(self, player: int, is_own: bool) -> None:
        counts = self.made if is_own else self.missed
        assert counts is not None
        counts[player] = counts.get(player, 0) + 1

    def assist(self, player: int, round: int, index: int) -> None:
        if (round, index) not in (earlier := self.assisted.setdefault(player, []))[-1:]:
            earlier.append((round, index))

    def owners(self, round: int) -> tuple[int, ...]:
        """Rounds count from 0."""
        if round < len(self.earlier):
            return self.earlier[round]
        return tuple(p for p, made in (self.made or {}).items() if made >= self.missed.get(p, 0))

    def counted(
        self, seats: Sequence[int], results: Sequence[RoundEnded]
    ) -> tuple[int | None, ...]:
        """Of one person's seats, the one that they played in each round; of two, the worse."""
        own = (
            [p for p in it.finish if p in seats and p in self.owners(at)]
            for at, it in enumerate(results)
        )
        return tuple(it[-1] if it else None for it in own)
