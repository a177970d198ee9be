"""What an attentive player would remember: the cards gone, and what each play gave away.

A set of ranks is a mask, as `layout` has it.
"""

from dataclasses import dataclass
from functools import lru_cache

from president.bots.layout import JOKER_BIT, ROWS, layout_of
from president.engine import events as ev
from president.engine.cards import Cards, Rank
from president.engine.demand import Demand, referee_for
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.view import View

# With more cards than this, passing says nothing about a player's very best ones.
_SHORT_HAND = 5
_EVERY_RANK = (1 << ROWS) - 1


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
    singles: int = 0  # Played alone.
    led: int = 0
    declined: int = 0  # What would have followed the last single that they passed on.


class Notes:
    """Public knowledge only. Call `read` with each new view of one match."""

    def __init__(self, rules: Rules) -> None:
        self._round = 0
        self._read: tuple[ev.Public, ...] = ()
        self._earlier: list[Tells] = []  # As the last round left them.
        self._rules, self._referee = rules, referee_for(rules)
        self._layout = layout_of(rules.pack)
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
        self.unplayed = bytearray(4 * ROWS)  # By cell. Some may be set aside.
        self.last_player: int | None = None
        self.matching = 0  # Cards of one rank on top of the pile.
        self._read = ()
        self._pile = PASS
        self._conditions = self._referee.calm

    def _note_pass(self, player: int) -> None:
        if player == self.last_player and self._rules.play_on_own:
            return  # They take the lead by it, whatever they hold.
        tells, size = self.tells[player], len(self._pile.cards)
        ranks = self._would_follow()
        if size == 1:
            tells.declined = ranks
        if tells.cards > _SHORT_HAND:
            ranks &= ~(self._layout.bit[self._conditions.power_rank] | JOKER_BIT)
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
        bit = self._layout.bit[rank]
        ruled_out = tells.no_single | tells.no_pair * (size > 1) | tells.no_triple * (size > 2)
        tells.plays += 1
        tells.surprises += bool(bit & ruled_out)
        tells.played |= bit
        tells.singles |= bit * (size == 1)
        weaker = _EVERY_RANK & ~(self._layout.stronger[self._conditions.reversed][rank] | bit)
        if not self._pile.cards:
            tells.led |= bit
            tells.no_single |= weaker | bit * (size != self._rules.max_set)
        elif len(self._pile.cards) == 1:
            tells.overshot_single |= weaker & self._would_follow()
        elif len(self._pile.cards) == 2:
            tells.overshot_pair |= weaker & self._would_follow()

    def _note_other(self, event: ev.Public) -> None:
        match event:
            case ev.Changed(conditions):
                self._conditions = conditions
            case ev.Dealt(_, seating, counts):
                for cell in self._layout.cells(self._rules.deck_for(len(seating))):
                    self.unplayed[cell] += 1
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
        for cell in self._layout.cells(cards):
            self.unplayed[cell] -= 1

    def _would_follow(self) -> int:
        return _sure_to_follow(self._referee.demand(self._pile, self._conditions))


@lru_cache(maxsize=1024)
def _sure_to_follow(demand: Demand) -> int:
    """The ranks of which a set of the pile's size is legal, whatever its suits."""
    pack = demand.conditions.pack
    sets = (Move((it,) * demand.count, it.rank) for it in pack.deck(decks=1, jokers=1))
    refused = {it.rank for it in sets if demand.objection(it, {})}
    return sum(bit for rank, bit in layout_of(pack).bit.items() if rank not in refused)


def notes_on(view: View, earlier: Notes | None = None) -> Notes:
    """Notes that are up to date with the view, carrying on from earlier ones of the match."""
    notes = earlier or Notes(view.rules)
    notes.read(view)
    return notes
