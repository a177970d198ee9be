"""What an attentive player would remember: the cards gone, and what each play gave away.

A set of ranks is a bit mask, with the 3 as its lowest bit.
"""

from dataclasses import dataclass
from functools import lru_cache

from president.engine import events as ev
from president.engine.cards import Card, Cards, Rank
from president.engine.demand import Demand, referee_for
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.view import View

BIT = {rank: 1 << at for at, rank in enumerate(Rank)}
_FIRST_CARD = Card.C3.value
_EVERY_RANK = sum(BIT.values())
# With more cards than this, passing says nothing about a player's very best ones.
_SHORT_HAND = 5


def _stronger(conditions: ev.Conditions) -> dict[Rank | None, int]:
    strength = conditions.strength
    return {low: sum(BIT[it] for it in Rank if strength(it) > strength(low)) for low in Rank}


# By whether the order is reversed, then by rank.
STRONGER = _stronger(ev.NORMAL), _stronger(ev.Conditions(revolution=True))


@dataclass(slots=True)
class Tells:
    """What one player has shown. The masks are hints, since a player may hold cards back."""

    plays: int = 0  # In the whole match.
    surprises: int = 0  # Those plays that a hint had ruled out.
    cards: int = 0
    tax: int = 0  # Cards received, or below zero paid.
    no_single: int = 0  # Passed up, or not led.
    no_pair: int = 0
    no_triple: int = 0
    overshot_single: int = 0  # Would have been enough, but something higher was played.
    overshot_pair: int = 0
    played: int = 0


class Notes:
    """Public knowledge only. Call `read` with each new view of one match."""

    def __init__(self, rules: Rules) -> None:
        self._round = 0
        self._read: tuple[ev.Public, ...] = ()
        self._earlier: list[Tells] = []  # As the last round left them.
        self._rules, self._referee = rules, referee_for(rules)
        self._deck = bytearray(4 * len(Rank))
        for card in rules.deck:
            self._deck[card - _FIRST_CARD] += 1
        self._begin_round()

    def read(self, view: View) -> None:
        if view.round != self._round or len(view.players) != len(self.tells):
            newcomers = [Tells() for _ in view.players[len(self.tells) :]]
            self._round, self._earlier = view.round, self.tells + newcomers
            self._begin_round()
        elif view.history[: len(self._read)] != self._read:
            self._begin_round()  # A bot that looks ahead is shown one imagined round after another.
        for event in view.history[len(self._read) :]:
            if type(event) is ev.Passed:
                self._note_pass(event.player)
            elif type(event) is ev.Played:
                self._note_play(event)
            elif type(event) is ev.Cleared:
                self._pile = PASS
                self.matching = 0
            else:
                self._note_other(event)
        self._read = view.history

    def _begin_round(self) -> None:
        self.tells: list[Tells] = [Tells(old.plays, old.surprises) for old in self._earlier]
        self.unplayed = self._deck[:]  # By card, from the 3 of clubs.
        self.last_player: int | None = None
        self.matching = 0  # Cards of one rank on top of the pile.
        self._read = ()
        self._pile = PASS
        self._conditions = ev.NORMAL
        self._stronger = STRONGER[False]

    def _note_pass(self, player: int) -> None:
        tells, size = self.tells[player], len(self._pile.cards)
        ranks = self._would_follow()
        if tells.cards > _SHORT_HAND:
            ranks &= ~(BIT[self._conditions.power_rank] | BIT[Rank.JOKER])
        if size == 1:
            tells.no_single |= ranks
        elif size == 2:
            tells.no_pair |= ranks
        elif size == 3:
            tells.no_triple |= ranks

    def _note_play(self, played: ev.Played) -> None:
        tells, move, self.last_player = self.tells[played.player], played.move, played.player
        self._note_shown(tells, move.cards)
        if played.transparent:
            return
        if move.rank and not move.run:
            self._note_set(tells, move.rank, sum([it.rank is move.rank for it in move.cards]))
        self.matching = len(move.cards) + self.matching * (move.rank == self._pile.rank)
        self._pile = move

    def _note_set(self, tells: Tells, rank: Rank, size: int) -> None:
        bit = BIT[rank]
        ruled_out = tells.no_single | tells.no_pair * (size > 1) | tells.no_triple * (size > 2)
        tells.plays += 1
        tells.surprises += bool(bit & ruled_out)
        tells.played |= bit
        weaker = _EVERY_RANK & ~(self._stronger[rank] | bit)
        if not self._pile.cards:
            tells.no_single |= weaker | bit * (size != self._rules.max_set)
        elif len(self._pile.cards) == 1:
            tells.overshot_single |= weaker & self._would_follow()
        elif len(self._pile.cards) == 2:
            tells.overshot_pair |= weaker & self._would_follow()

    def _note_other(self, event: ev.Public) -> None:
        match event:
            case ev.Changed(conditions):
                self._conditions, self._stronger = conditions, STRONGER[conditions.reversed]
            case ev.Dealt(_, _, counts):
                for tells, count in zip(self.tells, counts, strict=True):
                    tells.cards = count
            case ev.Discarded(player, cards):
                self._note_shown(self.tells[player], cards)
            case ev.Gave(giver, taker, count, reason):
                taxed, old = count * (reason == "tax"), self.tells[taker]
                self.tells[giver].cards -= count
                self.tells[giver].tax -= taxed
                # The new cards could be anything, so the hints lapse.
                self.tells[taker] = Tells(
                    old.plays, old.surprises, old.cards + count, old.tax + taxed, played=old.played
                )

    def _note_shown(self, tells: Tells, cards: Cards) -> None:
        tells.cards -= len(cards)
        for card in cards:
            self.unplayed[card - _FIRST_CARD] -= 1

    def _would_follow(self) -> int:
        return _sure_to_follow(self._referee.demand(self._pile, self._conditions))


@lru_cache(maxsize=1024)
def _sure_to_follow(demand: Demand) -> int:
    """The ranks of which a set of the pile's size is legal, whatever its suits."""
    refused = {it.rank for it in Card if demand.objection(Move((it,) * demand.count, it.rank), {})}
    return sum(BIT[rank] for rank in Rank if rank not in refused)


def notes_on(view: View, earlier: Notes | None = None) -> Notes:
    """Notes that are up to date with the view, carrying on from earlier ones of the match."""
    notes = earlier or Notes(view.rules)
    notes.read(view)
    return notes
