"""What a player can be asked, and what a player can do."""

from typing import Literal

from msgspec import Struct

from president.engine.cards import Cards, Rank
from president.engine.moves import PASS, Move
from president.words import Phrase

Kind = Literal["play", "jump-in", "give", "hand-on", "discard", "ask", "sit"]


class _Choice(Struct, frozen=True, array_like=True, gc=False):
    pass


class Give(_Choice, frozen=True, tag="give"):
    """Cards for another player: back in the exchange, or on under `seven_gives`."""

    cards: Cards


class Discard(_Choice, frozen=True, tag="discard"):
    """Cards thrown away under `ten_discards`."""

    cards: Cards


class AskFor(_Choice, frozen=True, tag="ask"):
    """The rank that a receiver wants, in place of the tax."""

    rank: Rank


class Sit(_Choice, frozen=True, tag="sit"):
    """The President sits so as to play just before this player."""

    before: int


class LastRound(_Choice, frozen=True, tag="last-round"):
    """Calls "last round": the next one to be dealt ends the match."""


class EndMatch(_Choice, frozen=True, tag="end"):
    """The host ends the match: after the round in play, or between rounds at once."""


Choice = Give | Discard | AskFor | Sit | LastRound
Action = Move | Choice


class Decision(Struct, frozen=True, array_like=True, gc=False):
    """Something that one player may do now.

    `play` and `jump-in` are answered with one of `legal`; `give`, `hand-on` and `discard` with
    any `count` cards of the hand; `ask` with a rank and `sit` with a player, from `options`.
    `fouls` are those of `legal` that would be a foul finish. A person is also sent a `prompt`.
    """

    player: int
    legal: tuple[Move, ...] = ()
    kind: Kind = "play"
    count: int = 0
    options: tuple[int, ...] = ()
    fouls: tuple[Move, ...] = ()
    prompt: Phrase | None = None

    def with_cards(self, cards: Cards) -> Give | Discard:
        return Discard(cards) if self.kind == "discard" else Give(cards)

    def with_option(self, option: int) -> AskFor | Sit:
        return AskFor(Rank(option)) if self.kind == "ask" else Sit(option)

    def default(self, weakest_first: Cards) -> Action:
        """What happens when time runs out. Passing on a jump-in lets the chance go."""
        if self.legal:
            return PASS if self.legal[-1] == PASS else self.legal[0]
        if self.options:
            return self.with_option(self.options[0])
        return self.with_cards(weakest_first[: self.count])
