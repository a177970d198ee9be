"""Running a match at which only bots sit."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from president.bots.base import Bot
from president.engine.actions import Action, Decision, LastRound
from president.engine.match import Match
from president.engine.moves import PASS


class _Questions:
    """Not a generator, which could not be copied."""

    __slots__ = ("_deals", "_match", "_waiting")

    def __init__(self, match: Match, deals: Random) -> None:
        self._match, self._deals = match, deals
        self._waiting: list[Decision] = []  # The last is being asked.

    def __next__(self) -> Decision:
        match, waiting = self._match, self._waiting
        if not waiting:
            if match.ending:
                raise StopIteration
            if match.needs_deal:
                match.deal(match.shuffled(self._deals))
                if match.bots_should_call_last_round:
                    match.apply(0, LastRound())
            decisions = match.decisions
            waiting.append(decisions[0])
            if len(decisions) > 1:  # Chances to jump in come first, since the next play ends them.
                waiting += (it for it in decisions[:0:-1] if it.kind == "jump-in")
        return waiting[-1]

    def send(self, answer: Action) -> Decision:
        if waiting := self._waiting:
            player = waiting.pop().player
            if not waiting or answer != PASS:
                waiting.clear()
                self._match.apply(player, answer)
        return next(self)


def questions(match: Match, deals: Random) -> _Questions:
    """Deals, and gives each decision in turn; `send` the answer. It stops when the match does."""
    return _Questions(match, deals)


def play_out(match: Match, bots: Sequence[Bot], deals: Random) -> None:
    """Plays the match to its end, with a bot for each player."""
    asking = questions(match, deals)
    with suppress(StopIteration):
        player = next(asking).player
        while True:
            player = asking.send(bots[player].decide(match.view(player))).player
