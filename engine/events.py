"""What happens at a table. A player is an index into the match's players.

A `Secret` is for its audience alone, and every other event is public. Tags are small numbers
because events are the bulk of what a server sends.
"""

from enum import IntEnum
from typing import Literal, TypeGuard, TypeVar, get_args

from msgspec import Struct, structs

from president.engine.actions import Kind
from president.engine.cards import Card, Cards, Rank, Suit
from president.engine.moves import Move
from president.engine.pack import FULL_PACK, Pack


class Title(IntEnum):
    PRESIDENT, VICE_PRESIDENT, CITIZEN, VICE_SCUM, SCUM = 0, 1, 2, 3, 4

    def __str__(self) -> str:
        return self.name.title().replace("_", "-")


class Conditions(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """What is in force beside the pile itself.

    Ranks are reversed if just one of `revolution` and `jack_back` holds, and play goes
    anticlockwise if `backwards`. The next play must hold the `opening` card, keep to the suits of
    a `lock`, and with `match_only` match the pile's rank. `to_complete` cards of it may jump in.
    The `pack` is the same all match.
    """

    revolution: bool = False
    backwards: bool = False
    opening: Card | None = None
    jack_back: bool = False
    lock: tuple[Suit, ...] = ()
    match_only: bool = False
    to_complete: int = 0
    pack: Pack = FULL_PACK

    @property
    def reversed(self) -> bool:
        return self.revolution != self.jack_back

    @property
    def power_rank(self) -> Rank:
        return self.pack.power_rank(self.reversed)

    def strength(self, rank: Rank) -> int:
        """Higher is stronger. Jokers are on top in either order."""
        return self.pack.strengths[self.revolution != self.jack_back][rank]

    def weakest_first(self, cards: Cards) -> Cards:
        return self.pack.weakest_first(cards, self.reversed)

    def for_new_trick(self) -> "Conditions":
        return Conditions(self.revolution, self.backwards, self.opening, pack=self.pack)


NORMAL = Conditions()


class _Event(Struct, frozen=True, array_like=True, gc=False):
    pass


class Dealt(_Event, frozen=True, tag=0):
    """A round begins, for those in `seating`, with any exchange. Rounds count from 1.

    So many cards of these `decks` are set `aside` unseen. If it starts a set, that is its `set`.
    """

    round: int
    seating: tuple[int, ...]
    counts: tuple[int, ...]
    decks: int = 1
    aside: int = 0
    set: int = 0


class Began(_Event, frozen=True, tag=1):
    """The exchange is over, and play begins."""

    leader: int


class Played(_Event, frozen=True, tag=2):
    """The cards go from the hand to the pile. If `transparent`, the play to beat stays."""

    player: int
    move: Move
    jumped_in: bool = False
    transparent: bool = False


class Passed(_Event, frozen=True, tag=3):
    """The player is off the line: until the next play, or if `locked` the next trick.

    `cause` is `misplay` for a pass that was not chosen.
    """

    player: int
    locked: bool = False
    cause: str = ""


class Cleared(_Event, frozen=True, tag=4):
    """The pile is gone. `cause` is the option that cleared it, or empty if everyone passed.

    An `heir` has the lead by `scum_takes_lead`.
    """

    cause: str = ""
    heir: int | None = None


class Skipped(_Event, frozen=True, tag=5):
    """The player loses this turn, but has not passed. `cause` is the option that skips."""

    player: int
    cause: str = ""


class Misplayed(_Event, frozen=True, tag=6):
    """An illegal play that costs a pass: at once if on turn, else at the player's next turn."""

    player: int


class Changed(_Event, frozen=True, tag=7):
    """New conditions. `cause` is the option that set them, or empty when they lapse."""

    conditions: Conditions
    cause: str = ""


class Finished(_Event, frozen=True, tag=8):
    """The player leaves the round, holding nothing. Place 0 is first; `cause` names a penalty."""

    player: int
    place: int
    cause: str = ""


class Owes(_Event, frozen=True, tag=9):
    """The table waits for a player to choose `count` cards or ranks, for or from `other`."""

    player: int
    kind: Kind
    count: int = 0
    other: int | None = None


Reason = Literal["tax", "give", "hand-on"]


class Gave(_Event, frozen=True, tag=10):
    """Cards change hands, face down. `cause` is the option that moves them."""

    giver: int
    taker: int
    count: int
    reason: Reason
    cause: str = ""


class Discarded(_Event, frozen=True, tag=11):
    """Cards leave the player's hand, face up, and do not go on the pile."""

    player: int
    cards: Cards


class RoundEnded(_Event, frozen=True, tag=12):
    """`finish` runs from first to last, and the rest are by player.

    A streak counts rounds running as President, or below zero as Scum. A player who is not in
    `finish` missed the round, and is listed as a Citizen with no points. A `set_bonus` is
    among the President's points.
    """

    finish: tuple[int, ...]
    titles: tuple[Title, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    streaks: tuple[int, ...]
    set_bonus: int = 0

    def title_of(self, player: int) -> Title | None:
        """None for a round missed."""
        return self.titles[player] if player in self.finish else None


class Seated(_Event, frozen=True, tag=13):
    """The clockwise order for the next round."""

    seating: tuple[int, ...]


class LastRoundCalled(_Event, frozen=True, tag=14):
    """The match will end after this `round`. `by_host`, it is not `player` who says so."""

    player: int
    round: int
    by_host: bool = False


class MatchEnded(_Event, frozen=True, tag=15):
    """`cause` is the option that ended the match, or `host`. The `tied` lost a tie-break."""

    winners: tuple[int, ...]
    cause: str
    perpetual_scum: int | None = None
    tied: tuple[int, ...] = ()


class PickedUp(_Event, frozen=True, tag=16):
    """Secret: your hand, as dealt."""

    player: int
    cards: Cards

    @property
    def audience(self) -> tuple[int, ...]:
        return (self.player,)


class Handed(_Event, frozen=True, tag=17):
    """Secret: the cards of a `Gave` that you are part of. They move between the two hands."""

    giver: int
    taker: int
    cards: Cards
    reason: Reason

    @property
    def audience(self) -> tuple[int, ...]:
        return self.giver, self.taker


class Missed(_Event, frozen=True, tag=18):
    """Secret: the payer holds no card of the rank that was asked for."""

    asker: int
    payer: int
    rank: Rank

    @property
    def audience(self) -> tuple[int, ...]:
        return self.asker, self.payer


Public = (
    Dealt
    | Began
    | Played
    | Passed
    | Cleared
    | Skipped
    | Misplayed
    | Changed
    | Finished
    | Owes
    | Gave
    | Discarded
    | RoundEnded
    | Seated
    | LastRoundCalled
    | MatchEnded
)
Secret = PickedUp | Handed | Missed
Event = Public | Secret

E = TypeVar("E", bound=Public)

_PUBLIC = frozenset(get_args(Public))
_ABSENT: dict[type, dict[str, int]] = {
    Dealt: {"counts": 0},
    RoundEnded: {"titles": Title.CITIZEN, "points": 0, "totals": 0, "streaks": 0},
}


def with_newcomer(event: E) -> E:
    """The event as it would have been with one more player on the roster, who was absent."""
    blanks = _ABSENT.get(type(event), {})
    grown = {name: (*getattr(event, name), blank) for name, blank in blanks.items()}
    return structs.replace(event, **grown) if grown else event


def is_secret(event: Event) -> TypeGuard[Secret]:
    return type(event) not in _PUBLIC


def seen_by(player: int | None, events: list[Event]) -> list[Event]:
    """The events that a player may know of. A watcher is None."""
    return [event for event in events if not is_secret(event) or player in event.audience]
