"""A match: its rules, its deals and its actions, from which all else follows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from president.engine.actions import Action, AskFor, Decision, Discard, Give, LastRound, Sit
from president.engine.cards import Card, Cards
from president.engine.demand import referee_for
from president.engine.errors import Illegal, Mistake
from president.engine.events import (
    Dealt,
    Event,
    LastRoundCalled,
    MatchEnded,
    Owes,
    PickedUp,
    RoundEnded,
    Seated,
)
from president.engine.exchange import Exchange, taxes
from president.engine.hand import cards_in
from president.engine.moves import Move
from president.engine.options import Rules
from president.engine.round import Round, starting_with
from president.engine.rules import check_players
from president.engine.scoring import ending, score
from president.engine.view import View

_OPENING_CARDS = {
    "holds-3c": Card.C3,
    "plays-3c": Card.C3,
    "holds-3d": Card.D3,
    "holds-qh": Card.HQ,
}
_ROUND_FOR_BOTS_TO_CALL = 4


class RoundLog(NamedTuple):
    hands: tuple[Cards, ...]
    # Side by side, since a list of pairs would take most of a table's memory.
    actors: bytearray
    actions: list[Action]

    def steps(self) -> Iterator[tuple[int, Action]]:
        return zip(self.actors, self.actions, strict=True)


class Match:
    """Call `deal` whenever `needs_deal`, and `apply` an answer to one of `decisions`."""

    def __init__(self, rules: Rules, players: Sequence[str], dealer: int = 0) -> None:
        check_players(rules, len(players))
        self.rules = rules
        self.players = tuple(players)
        self.first_dealer = dealer
        self.seating = tuple(range(len(players)))
        self.log: list[RoundLog] = []
        self.results: tuple[RoundEnded, ...] = ()
        self.round_number = 0
        self.last_round: int | None = None
        self.ending: MatchEnded | None = None
        self.round = Round(referee_for(rules), self.seating, [()] * len(players), None)
        self.round.phase = "between"
        self._exchange: Exchange | None = None

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self.round.decisions

    @property
    def needs_deal(self) -> bool:
        return self.round.phase == "between" and not self.round.decisions

    @property
    def bots_should_call_last_round(self) -> bool:
        """True when a table of nothing but bots would otherwise play on for ever."""
        due = self.round_number >= _ROUND_FOR_BOTS_TO_CALL and self.last_round is None
        return due and not self.rules.ends_by_itself and not self.ending

    def shuffled(self, random: Random) -> tuple[Cards, ...]:
        """The next round's hands, by player."""
        # Sorting by random keys is a fair shuffle, and several times quicker than Random.shuffle.
        deck = self.rules.deck
        keys = memoryview(random.randbytes(8 * len(deck))).cast("Q").tolist()
        cards = [deck[at] for at in sorted(range(len(deck)), key=keys.__getitem__)]
        order = self._from_dealers_left()
        return tuple(tuple(cards[order.index(p) :: len(order)]) for p in range(len(order)))

    def deal(self, hands: Sequence[Cards]) -> list[Event]:
        if self.round.phase != "between":
            problem = "after the match is over" if self.ending else "while a round is unfinished"
            raise Mistake(f"Cards cannot be dealt {problem}.")
        due = taxes(self.rules, self.results)
        self._check_deal(hands, {tax.payer: tax.count for tax in due})
        finish = self.results[-1].finish if self.results else None
        round = Round(self.round.referee, self.seating, hands, finish[0] if finish else None)
        self.round = round
        self.round_number += 1
        self.log.append(RoundLog(tuple(hands), bytearray(), []))
        round.history.append(Dealt(self.round_number, self.seating, tuple(round.counts)))
        for player, hand in enumerate(round.hands):
            round.confide(PickedUp(player, cards_in(hand)))
        if finish:
            leader = finish[0 if self.rules.later_lead == "president" else -1]
        else:
            leader = self._first_leader(hands)
        self._exchange = Exchange(round, due, leader)
        return [*round.history, *round.secrets]

    def apply(self, player: int, action: Action) -> list[Event]:
        """Returns what happened, with any secrets last. Raises `Illegal`, changing nothing."""
        round = self.round
        history = round.history
        told = len(history)
        secrets = None
        if isinstance(action, Move):
            action = round.play(player, action)
        else:
            kept = len(round.secrets)
            self._choose(player, action)
            secrets = round.secrets[kept:]
        log = self.log[-1]
        log.actors.append(player)
        log.actions.append(action)
        if round.phase == "between" and len(self.results) < self.round_number:
            self._end_round()
        events: list[Event] = history[told:]  # type: ignore[assignment]  # A copy, so safe to widen.
        if secrets:
            events += secrets
        return events

    def view(self, player: int | None) -> View:
        """What a player may know, or with None a watcher. Each field is here by choice."""
        round = self.round
        decision = None
        for candidate in round.decisions:
            if candidate.player == player:
                decision = candidate
        return View(
            self.rules,
            self.players,
            player,
            self.round_number,
            round.phase,
            self.seating,
            () if player is None else cards_in(round.hands[player]),
            tuple(round.counts),
            round.trick[-1] if round.trick else None,
            round.conditions,
            round.turn,
            tuple(round.history),
            () if player is None else round.known_to[player],
            self.results,
            self.last_round,
            self.ending,
            decision,
        )

    def _choose(self, player: int, action: Give | Discard | AskFor | Sit | LastRound) -> None:
        round = self.round
        if isinstance(action, LastRound):
            self._call_last_round(player)
        elif isinstance(action, Sit) and round.phase == "between" and round.decisions:
            self._sit(player, action.before)
        elif isinstance(action, Give | AskFor) and round.phase == "exchange" and self._exchange:
            self._exchange.act(player, action)
        elif isinstance(action, Give | Discard) and round.phase == "duty":
            round.do_duty(player, action)
        else:
            raise Illegal("wrong-phase", "That cannot be done just now.")

    def _call_last_round(self, player: int) -> None:
        if not self.rules.last_round_call or self.ending or not self.round_number:
            raise Illegal("wrong-phase", "The last round cannot be called in this match now.")
        if self.last_round is None:
            self.last_round = self.round_number + 1
            self.round.history.append(LastRoundCalled(player, self.last_round))

    def _sit(self, player: int, before: int) -> None:
        president, *others = self.results[-1].finish
        if player != president:
            raise Illegal("out-of-turn", "Only the President picks a seat.")
        if before != president and before not in others:
            raise Illegal("no-such-player", "Name one of the players at the table.")
        others.insert(others.index(before) if before in others else 0, president)
        self.round.decisions = ()
        self._seat(tuple(others))

    def _seat(self, seating: tuple[int, ...]) -> None:
        self.seating = seating
        self.round.history.append(Seated(seating))

    def _end_round(self) -> None:
        round = self.round
        finish = tuple(player for player in round.places if player is not None)
        result = score(self.rules, finish, self.results[-1] if self.results else None)
        self.results += (result,)
        round.history.append(result)
        self.ending = ending(self.rules, result, self.round_number, self.last_round)
        if self.ending:
            round.phase = "over"
            round.history.append(self.ending)
        elif self.rules.seating != "fixed":
            self._seat(finish)
            if self.rules.seating == "president-picks":
                round.history.append(Owes(finish[0], "sit"))
                round.decisions = (Decision(finish[0], kind="sit", options=finish[1:]),)

    def _from_dealers_left(self) -> tuple[int, ...]:
        dealer = self.results[-1].finish[-1] if self.results else self.first_dealer
        return (*starting_with(dealer, self.seating)[1:], dealer)

    def _first_leader(self, hands: Sequence[Cards]) -> int:
        order = self._from_dealers_left()
        card = _OPENING_CARDS.get(self.rules.first_lead)
        for player in order:
            if card in hands[player]:
                if self.rules.first_lead == "plays-3c":
                    self.round.change("first_lead", opening=card)
                return player
        return order[0]

    def _check_deal(self, hands: Sequence[Cards], owed: dict[int, int]) -> None:
        if len(hands) != len(self.players):
            raise Mistake(f"A deal needs {len(self.players)} hands, one for each player.")
        for player, hand in enumerate(hands):
            if len(hand) < owed.get(player, 1):
                raise Mistake(f"Hand {player} is empty, or smaller than the tax that it must pay.")
        dealt, deck = sum(hands, ()), self.rules.deck
        if sorted(bytes(dealt)) != sorted(bytes(deck)):  # The usual deal needs no counting.
            for card in Counter(dealt) - Counter(deck):
                raise Mistake(f"{card} is dealt more often than the deck holds it.")
