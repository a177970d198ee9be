"""The daily deal. A `date` is as 2027-01-31, by the server's calendar."""

from typing import Literal

from president.protocol.coaching import Lesson
from president.protocol.models import DailyTry, Model
from president.words import Phrase


class DailyLine(Model, frozen=True):
    """A line of a day's board, which goes by points and then by accuracy."""

    person: int
    name: str
    rank: int
    played: DailyTry
    accuracy: int | None = None


class DailyInfo(Model, frozen=True):
    """`state` is that of your first try, which is `missed` for an earlier day that you let pass.

    While it is `open` or `playing`, there is only your `streak`, and how many `players` have
    finished. After that come the `board`, and what the `expert` takes from your seat. `own` is your
    first try or else your latest, in that `match`, with its worst `lesson` and lines to `share`.
    """

    date: str
    is_today: bool
    state: Literal["open", "playing", "spent", "missed"]
    streak: int
    players: int
    board: tuple[DailyLine, ...] = ()
    expert: DailyTry | None = None
    own: DailyTry | None = None
    match: int | None = None
    accuracy: int | None = None
    lesson: Lesson | None = None
    share: tuple[Phrase, ...] = ()
