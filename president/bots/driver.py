"""Running a match at which only bots sit."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from random import Random

from president.bots.base import Bot
from president.engine.actions import Action, Decision, LastRound
from president.engine.match import Match
from president.engine.moves import PASS


def questions(match: Match, deals: Random) -> Generator[Decision, Action, None]:
    """Deals, and yields each decision in turn; `send` the answer. It stops when the match does."""
    while not match.ending:
        if match.needs_deal:
            match.deal(match.shuffled(deals))
            if match.bots_should_call_last_round:
                match.apply(0, LastRound())
        decision = match.decisions[0]
        # Chances to jump in come first, since the next play ends them.
        for chance in match.decisions[1:]:
            if chance.kind == "jump-in" and (jump := (yield chance)) != PASS:
                match.apply(chance.player, jump)
                break
        else:
            match.apply(decision.player, (yield decision))


def play_out(match: Match, bots: Sequence[Bot], deals: Random) -> None:
    """Plays the match to its end, with a bot for each player."""
    asking = questions(match, deals)
    with suppress(StopIteration):
        player = next(asking).player
        while True:
            player = asking.send(bots[player].decide(match.view(player))).player
