"""One point of a review."""

from msgspec import Struct


class Lesson(Struct, frozen=True):
    """A decision that cost a player something. `round` and `index` place it in the record."""

    round: int
    index: int
    played: str
    better: str
    cost: float  # In places: 0.5 is half a place lower in that round, on average.
