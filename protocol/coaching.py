"""What the coach finds in a match. A `round` and an `index`, from 0, place a decision in it."""

from msgspec import Struct

from president.engine.cards import Cards
from president.engine.moves import Move
from president.engine.view import View
from president.words import Phrase


class Named(Struct, frozen=True):
    """An action, such as "playing {cards}", where the `move` or else the `cards` can be drawn."""

    phrase: Phrase
    cards: Cards
    move: Move | None = None


class Weighed(Struct, frozen=True):
    """An action, and the `place` that the coach expects of it on average, where 0 is first."""

    named: Named
    place: float


class Lesson(Struct, frozen=True):
    """A decision that cost a player something. `played` and `better` are as they are typed.

    `cost` is in places: 0.5 is half a place lower in that round, on average. It is an estimate,
    but if `proved`, the better action makes sure of `place`, where 0 is first. The `reason` has no
    words if no fact tells the two actions apart.
    """

    round: int
    index: int
    played: str
    better: str
    cost: float
    done: Named
    advised: Named
    reason: Phrase
    proved: bool
    place: int = 0


class Prospects(Struct, frozen=True):
    """The place that a player could expect before each of a round's choices, where 0 is first.

    `finish` is the place taken, of `players`; it is null if the record stops short.
    """

    round: int
    players: int
    indexes: list[int]
    places: list[float]
    finish: int | None


class Puzzle(Struct, frozen=True):
    """A position in which the player of the `view` can make sure of `place`, where 0 is first.

    `unseen` are the cards still out or set aside. To play it, send `retry` with the `match`, or if
    that is null, `practise` with the `record`; either as a `puzzle`.
    """

    view: View
    unseen: Cards
    place: int
    round: int
    index: int
    match: int | None = None
    record: str = ""


class AccuracyPoint(Struct, frozen=True):
    """Of a `match` that ended `at` so many seconds since 1970."""

    match: int
    at: float
    accuracy: int
