"""The tax, and what goes back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from president.engine.actions import AskFor, Decision, Give
from president.engine.cards import Cards, Rank
from president.engine.dealing import returning, this_set
from president.engine.errors import Illegal
from president.engine.events import Missed, Owes, RoundEnded
from president.engine.hand import cards_in, check_held
from president.engine.options import Rules
from president.engine.round import Round, check_count
from president.words import phrase
from president.words.names import ranks_name


@dataclass
class Tax:
    payer: int
    receiver: int
    count: int
    cause: str  # The option that sets the count.
    paid: int = 0
    missed: set[Rank] = field(default_factory=set)


def taxes(
    rules: Rules, results: Sequence[RoundEnded], dealt_in: Collection[int] | None = None
) -> list[Tax]:
    """Who pays whom in the round after these results. By default, everyone returns for it."""
    everyone = results[-1].finish if results else ()
    if not (order := returning(rules, results, everyone if dealt_in is None else dealt_in)):
        return []
    results = this_set(rules, results)
    fell = len(results) > 1 and results[-2].finish[0] == results[-1].finish[-1] == order[-1]
    if fell and rules.presidential_fall:
        due = [Tax(order[-1], order[0], rules.tax + 1, "presidential_fall")]
    else:
        due = [Tax(order[-1], order[0], rules.tax, "tax")]
    if len(order) >= rules.vices_from:
        due.append(Tax(order[-2], order[1], rules.vice_tax, "vice_tax"))
    return [tax for tax in due if tax.count]


class Exchange:
    """Runs a round's taxes side by side, and starts play when the last is settled.

    If they are already `collected`, it goes on from where each `Tax` says.
    """

    def __init__(self, round: Round, due: list[Tax], leader: int, collected: bool = False) -> None:
        self._round = round
        self._leader = leader
        self._open = {tax.receiver: tax for tax in due}
        for tax in () if collected else due:
            self._collect(tax)
        self._offer()

    def act(self, player: int, action: Give | AskFor) -> None:
        round = self._round
        if isinstance(action, Give):
            check_held(round.hands[player], action.cards)
        elif round.rules.give_back != "ask":
            raise Illegal("wrong-phase", phrase("no-asking"))
        tax = self._open.get(player)
        if tax is None:
            raise Illegal("out-of-turn", phrase("not-your-choice"))
        if isinstance(action, AskFor) != (tax.paid < tax.count):
            raise Illegal("wrong-phase", phrase("ask-then-give"))
        if isinstance(action, AskFor):
            self._ask(tax, action.rank)
        else:
            check_count(action.cards, tax.count)
            round.transfer(player, tax.payer, action.cards, "give", "give_back")
            del self._open[player]
        self._offer()

    def _collect(self, tax: Tax) -> None:
        round = self._round
        if round.rules.give_back == "ask":
            round.history.append(Owes(tax.receiver, "ask", tax.count, tax.payer))
            return
        highest = self._weakest_first(tax.payer)[-tax.count :]
        round.transfer(tax.payer, tax.receiver, highest, "tax", tax.cause)
        tax.paid = tax.count
        if round.rules.give_back == "lowest":
            lowest = self._weakest_first(tax.receiver)[: tax.count]
            round.transfer(tax.receiver, tax.payer, lowest, "give", "give_back")
            del self._open[tax.receiver]
        else:
            round.history.append(Owes(tax.receiver, "give", tax.count, tax.payer))

    def _weakest_first(self, player: int) -> Cards:
        return self._round.conditions.weakest_first(cards_in(self._round.hands[player]))

    def _ask(self, tax: Tax, rank: Rank) -> None:
        round = self._round
        if rank not in self._askable(tax):
            raise Illegal("not-askable", phrase("not-askable", ranks=ranks_name(rank)))
        found = round.hands[tax.payer].get(rank)
        if not found:
            tax.missed.add(rank)
            round.confide(Missed(tax.receiver, tax.payer, rank))
            return
        round.transfer(tax.payer, tax.receiver, found[-1:], "tax", tax.cause)
        tax.paid += 1
        if tax.paid == tax.count:
            round.history.append(Owes(tax.receiver, "give", tax.count, tax.payer))

    def _askable(self, tax: Tax) -> tuple[Rank, ...]:
        rules = self._round.rules
        ranks = (*rules.pack.ranks, *[Rank.JOKER] * bool(rules.jokers))
        return tuple(rank for rank in reversed(ranks) if rank not in tax.missed)

    def _offer(self) -> None:
        self._round.decisions = tuple(
            Decision(tax.receiver, (), "ask", tax.count - tax.paid, self._askable(tax))
            if tax.paid < tax.count
            else Decision(tax.receiver, (), "give", tax.count)
            for tax in self._open.values()
        )
        if not self._open:
            self._round.begin(self._leader)
