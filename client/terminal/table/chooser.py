"""What the player is about to do: the cards picked or typed, and what the engine makes of them."""

from typing import NamedTuple
from unicodedata import normalize

from president.client.picking import Picker, arranged
from president.client.prompting import advice, warning
from president.client.terminal.faces import rank_sign, written
from president.client.terminal.kit.text import Line, Text, explained, joined, spans
from president.client.terminal.narration import styled
from president.engine import events as ev
from president.engine.actions import Action, AskFor, Decision, Discard, Give, Sit
from president.engine.cards import Card, Cards, Rank
from president.engine.errors import Mistake
from president.engine.moves import PASS, Move, as_set
from president.engine.round import RESTING, check_count
from president.engine.typed import typed_cards, typed_move, typed_rank
from president.engine.view import View
from president.words import _, phrase, pieces, say
from president.words.names import ranks_name

Slot = tuple[Card, int]  # A card and which copy it is, since two decks repeat cards.

_LONGEST_TYPED = 48


class Intent(NamedTuple):
    """With a `problem`, any action is a misplay. Several actions are readings of a joker."""

    actions: tuple[Action, ...] = ()
    cards: Cards = ()
    problem: str = ""
    is_early: bool = False  # It is being got ready for a turn that has not come.
    warning: str = ""  # It is legal, but should be asked about first.

    @property
    def is_legal(self) -> bool:
        return bool(self.actions) and not self.problem


def slots_of(cards: Cards) -> list[Slot]:
    return [(card, cards[:at].count(card)) for at, card in enumerate(cards)]


def option_name(view: View, decision: Decision, option: int) -> str:
    if decision.kind == "ask":
        return rank_sign(Rank(option))
    return f"{decision.options.index(option) + 1} {view.players[option]}"


def described(action: Action, view: View) -> Line:
    return styled(advice(action, view))


def received(view: View) -> list[Slot]:
    """The cards that this seat was given since it last played."""
    gifts = 0
    for event in view.history:
        if isinstance(event, ev.Played) and event.player == view.me:
            gifts = 0
        gifts += isinstance(event, ev.Gave) and event.taker == view.me
    handed = [it for it in view.exchange if isinstance(it, ev.Handed) and it.taker == view.me]
    return slots_of(tuple(card for it in handed[len(handed) - gifts :] for card in it.cards))


class Chooser:
    def __init__(self, view: View) -> None:
        self.view, self._picker = view, Picker(view)
        self.typed = ""
        self.picked: list[Slot] = []
        self.cursor: int | None = None  # In `slots`.
        self._option_at = 0
        self._by_suit = False

    def arrange(self, by_suit: bool) -> None:
        """The cursor stays on its card."""
        under = None if self.cursor is None else self.slots[self.cursor : self.cursor + 1]
        self._by_suit = by_suit
        self.cursor = self.slots.index(under[0]) if under else None

    def follow(self, view: View) -> None:
        """A choice outlives others' moves and a lost connection, but not its round."""
        if view.round != self.view.round or not (view.hand or view.decision):
            self.clear()
            self.cursor = None
        self.view, self._picker = view, Picker(view)
        self.picked = [slot for slot in self.picked if slot in self.slots]
        if self.cursor is not None:
            self.cursor = min(self.cursor, max(0, len(self.slots) - 1))

    def clear(self) -> None:
        self.typed, self.picked, self._option_at = "", [], 0

    @property
    def slots(self) -> list[Slot]:
        """The hand, weakest first by the order of a revolution, which lasts."""
        now = self.view.conditions
        return slots_of(arranged(self.view.hand, now.pack, self._by_suit, now.revolution))

    @property
    def takes_input(self) -> bool:
        view = self.view
        return bool(view.decision or (view.hand and view.phase not in RESTING))

    @property
    def options(self) -> tuple[int, ...]:
        return self.view.decision.options if self.view.decision else ()

    @property
    def owed(self) -> int:
        """How many cards are to be given or discarded."""
        return self._picker.owed

    def is_playable(self, card: Card) -> bool:
        return self._picker.is_bright(card)

    @property
    def raised(self) -> list[Slot]:
        return slots_of(self.intent().cards) if self.typed else self.picked

    # Choosing

    def type(self, text: str) -> None:
        self.typed, self.picked = (self.typed + text)[:_LONGEST_TYPED], []

    def rub_out(self) -> None:
        self.typed, self.picked = self.typed[:-1], []

    def move_cursor(self, by: int) -> None:
        """It appears on the first or the last card that can be played."""
        if self.options:
            self.typed, self._option_at = "", self._option_at + by
        elif self.cursor is None:
            playable = [at for at, (card, _copy) in enumerate(self.slots) if self.is_playable(card)]
            self.cursor = (playable or [0])[0 if by >= 0 else -1]
        elif self.slots:
            self.cursor = (self.cursor + by) % len(self.slots)

    def toggle_at_cursor(self) -> None:
        self.move_cursor(0)
        if self.slots and not self.options:
            self.toggle(self.slots[self.cursor or 0])

    def toggle(self, slot: Slot) -> None:
        """The first card of a play brings with it those that it cannot be played without."""
        if slot not in self.slots:
            return
        picked, self.typed = self.raised, ""
        self.cursor = self.slots.index(slot)
        before = tuple(card for card, _copy in picked)
        if slot in picked:
            others = [it for it in picked if it != slot]
            self.picked = _copies_of(self._picker.removing(before, slot[0]), others)
        else:
            after = self._picker.adding(before, slot[0])
            self.picked = _copies_of(after, [slot, *picked[::-1], *self.slots])

    def cycle(self, by: int) -> None:
        """Picks the next legal play."""
        plays = list(dict.fromkeys(tuple(sorted(it.cards)) for it in self.view.legal if it.cards))
        if not plays:
            self.move_cursor(by)
            return
        now = tuple(sorted(card for card, _copy in self.raised))
        at = plays.index(now) + by if now in plays else min(by, 0)
        self.adopt(Move(plays[at % len(plays)]))

    def adopt(self, action: Action) -> None:
        """Sets an action up, so that Enter takes it."""
        self.clear()
        self.cursor = None
        match action:
            case AskFor(option) | Sit(option) if option in self.options:
                self._option_at = self.options.index(option)
            case Move(cards) | Give(cards) | Discard(cards):
                self.picked, self.typed = slots_of(cards), "" if cards else "pass"

    # What it comes to

    def intent(self) -> Intent:
        decision = self.view.decision
        try:
            if decision and decision.options:
                return Intent((decision.with_option(self._option(decision)),))
            if decision and decision.count:
                return self._parting(decision)
            return self._playing()
        except Mistake as mistake:
            return Intent(problem=explained(mistake))

    def _option(self, decision: Decision) -> int:
        if not self.typed:
            return decision.options[self._option_at % len(decision.options)]
        if decision.kind == "ask":
            rank = typed_rank(self.typed)
            if rank not in decision.options:
                raise Mistake(phrase("typed.not-askable", ranks=ranks_name(rank)))
            return rank
        numbers = {str(at): it for at, it in enumerate(decision.options, start=1)}
        number = normalize("NFKC", self.typed).strip()
        if number not in numbers:
            raise Mistake(phrase("typed.no-number", highest=len(numbers)))
        return numbers[number]

    def _parting(self, decision: Decision) -> Intent:
        cards = typed_cards(self.typed, self.view.hand) if self.typed else self._picked_cards
        try:
            check_count(cards, decision.count)
        except Mistake as mistake:
            return Intent((), cards, explained(mistake) if cards else "")
        return Intent((decision.with_cards(cards),), cards)

    def _playing(self) -> Intent:
        view = self.view
        if self.typed:
            move, fault = view.judge(typed_move(self.typed, view))
            if not fault or (move == PASS and PASS in view.legal):
                return self._legal((move,), move.cards)
        elif self.picked:
            move = as_set(self._picked_cards)
        else:
            # Enter alone does the one thing that there is to do.
            obvious = view.legal == (PASS,) or (view.decision and view.decision.kind == "jump-in")
            return self._legal(view.legal[:1] if obvious else (), ())
        move, fault = view.judge(move)
        unsettled = not self.typed or (fault and fault.code == "which-run")
        if unsettled and (readings := self._picker.readings(move.cards)):
            return self._legal(readings, move.cards)
        problem = explained(fault) if fault else ""
        if view.is_misplay(move):
            return Intent((move,), move.cards, problem)
        return Intent((), move.cards, problem, is_early=view.decision is None)

    def _legal(self, moves: tuple[Move, ...], cards: Cards) -> Intent:
        return Intent(moves, cards, warning=say(warning(self.view, moves[0])) if moves else "")

    @property
    def _picked_cards(self) -> Cards:
        return tuple(sorted(card for card, _copy in self.picked))

    def preview(self) -> Text:
        intent = self.intent()
        if intent.is_early:
            early = written(intent.cards) or described(PASS, self.view)
            return [*early, ("dim", f"  {intent.problem}")]
        if intent.problem:
            price = intent.actions and _("Playing it costs a pass.")
            return spans(joined(["✗", intent.problem, price or ""]), "bad")
        if intent.warning:
            return [("bad", f"! {intent.warning}")]
        if len(intent.actions) > 1:
            doubt = pieces("Play {cards}, as…", cards=written(intent.cards))
            return [("good", "✓ "), *joined(doubt, [])]
        return [("good", "✓ "), *described(intent.actions[0], self.view)] if intent.actions else ""


def _copies_of(cards: Cards, likeliest_first: list[Slot]) -> list[Slot]:
    """Which copy each card of a choice is, so that the one tapped is the one that moves."""
    slots: list[Slot] = []
    for card in reversed(cards):
        slots.insert(0, next(it for it in likeliest_first if it[0] is card and it not in slots))
    return slots
