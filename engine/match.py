"""A match: its rules, its deals and its actions, from which all else follows."""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from president.engine import dealing
from president.engine.actions import (
    Action,
    AskFor,
    Choice,
    Decision,
    Discard,
    EndMatch,
    Give,
    LastRound,
    Sit,
)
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
    with_newcomer,
)
from president.engine.exchange import Exchange, Tax, taxes
from president.engine.hand import cards_in
from president.engine.moves import Move
from president.engine.options import Rules
from president.engine.pooling import SamePerson, pooled_ending
from president.engine.round import Round
from president.engine.rules import check_players
from president.engine.scoring import BY_HOST, cause_of_end, score
from president.engine.view import View
from president.words import phrase

_ROUND_FOR_BOTS_TO_CALL = 4

# When the moves of a costly hand are listed: as its turn comes, when `decisions` or that player's
# view is asked for, or once the caller has run `unlisted` and given the result to `take_listed`.
Listing = Literal["at-once", "on-demand", "by-hand"]


class RoundLog(NamedTuple):
    hands: tuple[Cards | None, ...]  # By player, of the roster as it then was.
    # Side by side, since a list of pairs would take most of a table's memory.
    actors: "array[int]"
    actions: list[Action | EndMatch]
    benched: tuple[int, ...] = ()
    aside: Cards = ()

    def steps(self) -> Iterator[tuple[int, Action | EndMatch]]:
        return zip(self.actors, self.actions, strict=True)


class Match:
    """Call `deal` whenever `needs_deal`, and `apply` an answer to one of `decisions`.

    `players` is the roster. It only grows, and each round deals in those of it in `seating`.
    """

    def __init__(
        self, rules: Rules, players: Sequence[str], dealer: int = 0, listing: Listing = "at-once"
    ) -> None:
        check_players(rules, min(len(players), rules.max_players))
        self.rules = rules
        self.players = tuple(players)
        self.first_dealer = dealer
        self.seating = tuple(range(min(len(players), rules.max_players)))
        self.log: list[RoundLog] = []
        self.results: tuple[RoundEnded, ...] = ()
        self.round_number = 0
        self.last_round: int | None = None
        self.ending: MatchEnded | None = None
        self.same: tuple[SamePerson, ...] = ()
        self.round = Round(referee_for(rules), self.seating, [()] * len(players))
        self.round.phase = "between"
        self._exchange: Exchange | None = None
        self._last_round_cause = "last_round_call"
        self._benched: tuple[int, ...] = ()  # For the last finished round.
        self._listing = listing

    @property
    def decisions(self) -> tuple[Decision, ...]:
        round = self.round
        if round.unlisted and self._listing != "by-hand":
            self.take_listed(round.unlisted, round.unlisted())
        return round.decisions

    @property
    def unlisted(self) -> Callable[[], Decision] | None:
        """What works out the decision on turn, while it is missing. Any thread may call it."""
        return self.round.unlisted

    def take_listed(self, unlisted: Callable[[], Decision], decision: Decision) -> bool:
        """Opens the decision that `unlisted` gave. False if play has moved on meanwhile."""
        round = self.round
        if unlisted is not round.unlisted:
            return False
        round.unlisted, round.decisions = None, (decision, *round.decisions)
        return True

    def list_costly_hands(self, listing: Listing) -> None:
        self._listing, self.round.defers = listing, listing != "at-once"
        if self.unlisted and listing == "at-once":
            self.take_listed(self.unlisted, self.unlisted())

    @property
    def needs_deal(self) -> bool:
        return self.round.phase == "between" and not self.round.decisions

    @property
    def bots_should_call_last_round(self) -> bool:
        """True when a table of nothing but bots would otherwise play on for ever."""
        due = self.round_number >= _ROUND_FOR_BOTS_TO_CALL and self.last_round is None
        return due and not self.rules.ends_by_itself and not self.ending

    def enrol(self, name: str) -> int:
        """Adds a player to the roster, between rounds, and returns their number."""
        if self.round.phase != "between":
            raise Mistake("A player can join only between rounds.")
        self.players += (name,)
        self.results = tuple(map(with_newcomer, self.results))
        self.round.make_room()
        if not self.round_number:
            self.seating = tuple(range(min(len(self.players), self.rules.max_players)))
        return len(self.players) - 1

    def shuffled(
        self, random: Random, players: Iterable[int] | None = None
    ) -> tuple[Cards | None, ...]:
        """The next hands, by player, with None for the absent. By default nobody comes or goes."""
        if players is None and self.round_number:
            seating = self.seating
        else:
            everyone = range(len(self.players))
            seating = self._next_seating(everyone if players is None else set(players))
        order = self._from_dealers_left(seating)
        hands = dealing.shuffled_hands(self.rules, order, self._staying_aside(seating), random)
        return tuple(map(hands.get, range(len(self.players))))

    def deal(
        self, hands: dealing.Hands, benched: Iterable[int] = (), aside: Cards = ()
    ) -> list[Event]:
        """Starts a round. The `benched` are absent, but can still win if it is the last.

        The cards set `aside` need be given only where the hands do not hold all the others.
        """
        if self.round.phase != "between":
            problem = "after the match is over" if self.ending else "while a round is unfinished"
            raise Mistake(f"Cards cannot be dealt {problem}.")
        if len(hands) != len(self.players):
            raise Mistake(f"A deal needs {len(self.players)} hands, one for each player.")
        seating = self._next_seating([p for p, hand in enumerate(hands) if hand is not None])
        benched = tuple(sorted(set(benched)))
        if benched and any(player in seating or not 0 <= player < len(hands) for player in benched):
            raise Mistake("Only a player of the match who is not dealt in can be benched.")
        due = taxes(self.rules, self.results, seating)
        rules, players = self.rules, len(seating)
        deck, undealt = rules.deck_for(players), rules.aside_for(players)
        dealing.check_hands(deck, hands, {tax.payer: tax.count for tax in due})
        aside = dealing.checked_aside(deck, hands, undealt, aside, self._staying_aside(seating))

        held, holders = (
            [it or () for it in hands],
            dealing.title_holders(rules, self.results, seating),
        )
        self.round = round = Round(self.round.referee, seating, held, *holders)
        round.defers = self._listing != "at-once"
        self.seating = seating
        self.round_number += 1
        self.log.append(RoundLog(tuple(hands), array("H"), [], benched, aside))
        sets, into = divmod(len(self.results), rules.set_rounds) if rules.set_rounds else (0, 1)
        about = rules.decks_for(players), undealt, 0 if into else sets + 1
        round.history.append(Dealt(self.round_number, seating, tuple(round.counts), *about))
        for player in sorted(seating):
            round.confide(PickedUp(player, cards_in(round.hands[player])))
        self.open_exchange(due)
        return [*round.history, *round.secrets]

    def open_exchange(self, due: list[Tax], collected: bool = False) -> None:
        """Starts the dealt round. With no tax `due`, play begins at once."""
        if order := dealing.returning(self.rules, self.results, self.seating):
            leader = order[0 if self.rules.later_lead == "president" else -1]
        else:
            leader = self._first_leader()
        self._exchange = Exchange(self.round, due, leader, collected)

    def apply(self, player: int, action: Action | EndMatch) -> list[Event]:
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

    def standing(self) -> MatchEnded:
        """Who would win if the match stopped after the finished rounds."""
        return self.ending or self._ending(BY_HOST)

    def unite(self, same: tuple[SamePerson, ...]) -> None:
        """Says which seats were one person's. That bears on who wins, and on nothing else."""
        self.same = same
        if self.ending:
            self.ending = self.round.history[-1] = self._ending(self.ending.cause)

    def _ending(self, cause: str) -> MatchEnded:
        return pooled_ending(self.rules, self.results, self._benched, cause, self.same)

    def view(self, player: int | None) -> View:
        """What a player may know, or with None a watcher. Each field is here by choice."""
        round = self.round
        decision = None
        for candidate in (
            self.decisions if round.unlisted and player == round.turn else round.decisions
        ):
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

    def _choose(self, player: int, action: Choice | EndMatch) -> None:
        round = self.round
        if isinstance(action, LastRound):
            self._call_last_round(player)
        elif isinstance(action, EndMatch) and self.round_number and not self.ending:
            self._end_early(player)
        elif isinstance(action, Sit) and round.phase == "between" and round.decisions:
            self._sit(player, action.before)
        elif isinstance(action, Give | AskFor) and round.phase == "exchange" and self._exchange:
            self._exchange.act(player, action)
        elif isinstance(action, Give | Discard) and round.phase == "duty":
            round.do_duty(player, action)
        else:
            raise Illegal("wrong-phase", phrase("not-now"))

    def _call_last_round(self, player: int) -> None:
        if not self.rules.last_round_call or self.ending or not self.round_number:
            raise Illegal("wrong-phase", phrase("no-last-round"))
        if self.last_round is None and self.round_number != self.rules.rounds:
            self.last_round = self.round_number + 1
            self.round.history.append(LastRoundCalled(player, self.last_round))

    def _end_early(self, player: int) -> None:
        if self.round.phase == "between":
            self._end(BY_HOST)
        elif self.last_round != self.round_number:
            self.last_round, self._last_round_cause = self.round_number, BY_HOST
            self.round.history.append(LastRoundCalled(player, self.last_round, by_host=True))

    def _sit(self, player: int, before: int) -> None:
        president, *others = self.results[-1].finish
        if player != president:
            raise Illegal("out-of-turn", phrase("not-your-choice"))
        if before != president and before not in others:
            raise Illegal("no-such-player", phrase("not-at-the-table"))
        others.insert(others.index(before) if before in others else 0, president)
        self.round.decisions = ()
        self._seat(tuple(others))

    def _seat(self, seating: tuple[int, ...]) -> None:
        self.seating = seating
        self.round.history.append(Seated(seating))

    def _end_round(self) -> None:
        round = self.round
        finish = tuple(player for player in round.places if player is not None)
        before = self.results[-1] if self.results else None
        result = score(self.rules, finish, before, len(self.players), self.round_number)
        self.results += (result,)
        round.history.append(result)
        self._benched = self.log[-1].benched
        called = self._last_round_cause if self.round_number == self.last_round else ""
        if cause := cause_of_end(self.rules, result, self.round_number, called):
            self._end(cause)
        elif self.rules.seating != "fixed":
            self._seat(finish)
            if self.rules.seating == "president-picks":
                round.history.append(Owes(finish[0], "sit"))
                round.decisions = (Decision(finish[0], kind="sit", options=finish[1:]),)

    def _end(self, cause: str) -> None:
        self.ending = self._ending(cause)
        self.round.phase, self.round.decisions = "over", ()
        self.round.history.append(self.ending)

    def _next_seating(self, dealt_in: Collection[int]) -> tuple[int, ...]:
        check_players(self.rules, len(dealt_in))
        if min(dealt_in) < 0 or max(dealt_in) >= len(self.players):
            raise Mistake("Only players of the match can be dealt in; enrol a newcomer first.")
        return dealing.seated(self.rules, self.seating if self.results else (), dealt_in)

    def _from_dealers_left(self, seating: tuple[int, ...]) -> tuple[int, ...]:
        order = dealing.returning(self.rules, self.results, seating)
        return dealing.from_left_of(order[-1] if order else self.first_dealer, seating)

    def _staying_aside(self, seating: tuple[int, ...]) -> Cards:
        if not (self.rules.set_rounds and dealing.this_set(self.rules, self.results)):
            return ()
        aside, players = self.log[-1].aside, len(seating)
        fits = Counter(aside) <= Counter(self.rules.deck_for(players))
        return aside if fits and len(aside) == self.rules.aside_for(players) else ()

    def _first_leader(self) -> int:
        hands, order = [*map(cards_in, self.round.hands)], self._from_dealers_left(self.seating)
        leader = dealing.first_leader(self.rules, order, self.seating, hands)
        if self.rules.first_lead == "plays-3c" and Card.C3 in hands[leader]:
            self.round.change("first_lead", opening=Card.C3)
        return leader
