"""What a house rule is told, and the points at which it can act."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct, structs

from president.engine.actions import Kind
from president.engine.cards import Cards, Rank
from president.engine.errors import Illegal
from president.engine.events import Changed, Conditions
from president.engine.moves import Move
from president.engine.options import Rules
from president.words import Phrase
from president.words.names import set_name

FULL_SET = 4


class Pile(Struct, frozen=True, gc=False):
    """The play to beat, as far as it matters to the next. A lead has no rank, and a count of 0."""

    rank: Rank | None
    count: int
    run: bool
    conditions: Conditions

    @property
    def is_lone_joker(self) -> bool:
        return self.count == 1 and self.rank is Rank.JOKER


class Outcome(Struct, gc=False):
    """What a legal play sets off. The rules fill it in, in turn, and the round carries it out.

    A rule learns of the others only through this. Where a field is text, it names an option.
    """

    move: Move
    pile: Pile  # As it was before the play.
    under: Sequence[Move]  # The trick so far, without transparent plays.
    conditions: Conditions  # As the play leaves them.
    is_last: bool  # It empties the player's hand.
    changes: tuple[Changed, ...] = ()
    transparent: bool = False  # The play to beat stays as it was.
    answerable: bool = False  # Its rank is not to clear the pile, since it can still be beaten.
    clears: str = ""
    cuts: bool = False  # It clears by holding a special rank, whatever it is played on.
    fouls: str = ""
    skips: tuple[str, ...] = ()  # One for each player.
    duties: tuple[tuple[Kind, int], ...] = ()  # Each with its number of cards.
    own_turn: bool = False  # The player answers it too, after the others.

    @property
    def matched(self) -> bool:
        """Whether the play is of the same rank as the one under it."""
        return self.move.rank == self.pile.rank and not self.transparent

    def clear(self, cause: str) -> None:
        """The first rule to clear the pile is named as the cause."""
        self.clears = self.clears or cause

    def change(self, cause: str, **conditions: object) -> None:
        changed = structs.replace(self.conditions, **conditions)
        if changed != self.conditions:
            self.conditions = changed
            self.changes += (Changed(changed, cause),)


# A sentence's key. Or a fact, and the keys for when it holds and when it does not: one of the
# `Conditions`, or that the play is of the pack's `lowest` rank.
Key = str | tuple[Literal["reversed", "revolution", "backwards", "lowest"], str, str]


class Wording(Struct, frozen=True):
    """How both clients tell each event that has a rule as its cause, and the `banner` for it.

    A sentence may use `{ranks}` (the rule's, or else the play's), `{move}` and the `{suits}` of a
    lock, and for a player `{name}`, `{place}` and the first `{title}`. A `duty` is explained by
    the sentence `owes.KIND`. Plays of `suited` cards are told with their suits.
    """

    cleared: Key = ""
    skipped: Key = ""
    changed: Key = ""
    finished: Key = ""
    banner: Key = ""
    duty: Kind | None = None
    suited: Cards = ()


UNTOLD = Wording()  # For a rule that acts, but is the cause of no event.


class Answer(NamedTuple):
    """What a rule lets follow a pile, in words, and one such set to try on the other rules."""

    told: Phrase
    rank: Rank
    size: int


def answer_of(rank: Rank, size: int) -> Answer:
    return Answer(set_name(rank, size), rank, size)


class HouseRule:
    """A rule overrides the hooks that it needs, and is in force when its option is on.

    Hooks may use nothing but their arguments and the rule's own setting, since the answers are
    remembered, and clients ask the same questions of what they can see.
    """

    option: ClassVar[str]
    wording: ClassVar[Wording]  # Every rule that acts after a play has its own.

    def __init__(self, rules: Rules) -> None:
        self.setting = getattr(rules, self.option)
        self.rank = rules.rank_of(self.option)  # For a rule that can sit on any rank.
        self.wild = rules.wild

    def trump_rank(self, pile: Pile) -> Rank | None:
        """The one rank about whose sets `trumps` is asked."""
        return None

    def trumps(self, pile: Pile, move: Move) -> bool:
        """Whether a set is legal whatever any other rule says."""
        return False

    def interrupts(self, pile: Pile, move: Move) -> bool:
        """Whether the move may be played out of turn."""
        return False

    def allows_count(self, pile: Pile, rank: Rank, count: int) -> bool:
        """Whether a set may follow with a number of cards that is not the pile's."""
        return False

    def outranks(self, pile: Pile, rank: Rank, count: int) -> bool:
        """Whether a set beats the pile whatever its rank."""
        return False

    def binds(self, pile: Pile) -> bool:
        """Whether `forbids` is asked about the plays on this pile."""
        return False

    def forbids(self, pile: Pile, move: Move, held: Cards) -> Illegal | None:
        """A further objection to a move. `held` is the hand's cards of a set's rank."""
        return None

    def needs(self, pile: Pile, usual: Phrase) -> Phrase:
        """What a player is told will follow the pile."""
        return usual

    def also_allows(self, pile: Pile) -> Answer | None:
        """What else they are told will follow it."""
        return None

    def narrows(self, pile: Pile, need: Phrase) -> Phrase:
        """What they are told of any of those that is not a trump."""
        return need

    def run_places(self, pile: Pile, usual: tuple[Rank, ...]) -> tuple[Rank, ...]:
        """The ranks along which a run may lie."""
        return usual

    def after_play(self, outcome: Outcome) -> None:
        """Adds to what a play sets off."""

    def after_pass(self, conditions: Conditions) -> Conditions:
        return conditions

    def topples_president(self) -> bool:
        """Whether the President drops out when another player takes first place."""
        return False

    def bequeaths_lead(self) -> bool:
        """Whether the Scum leads when the pile clears on a player's last cards."""
        return False
