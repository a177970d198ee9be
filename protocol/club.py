"""Past nights, seasons, and what an owner can do. A `name` that is empty is a former player's."""

from msgspec import Struct

from president.protocol.models import MatchSummary, Model, Short, Stats


class NightLine(Model, frozen=True):
    """Someone's line in a night's standings. `person` is a profile, and 0 for a former player."""

    person: int
    name: str
    rank: int
    score: float
    rounds: int
    crowns: int
    wins: int


class NightSummary(Model, frozen=True):
    """`date` is as 2027-01-31, and `table` is a standing table's code, or empty.

    `podium` has those in the first three places, of so many `players`. One that is `struck` is in
    no season's table, and one that is `on` has not yet ended.
    """

    id: int
    date: str
    table: str
    players: int
    podium: tuple[NightLine, ...]
    struck: bool = False
    on: bool = False


class SeasonSummary(Model, frozen=True):
    """The open season of a `table` has `id` 0 and no `name`. An empty table is all other nights.

    Its `leaders` are the champions, once it is closed.
    """

    id: int
    name: str
    table: str
    leaders: tuple[str, ...] = ()


class SeasonLine(Model, frozen=True):
    """`score` adds up someone's nights, and `mean` is for one night. `won` counts first places.

    The first few also have their `running` score after each of the season's `dates`.
    """

    person: int
    name: str
    rank: int
    score: float
    nights: int
    mean: float
    crowns: int
    won: int
    running: tuple[float, ...] = ()


class Attendance(Model, frozen=True):
    """A night that someone played, and their `rank` among its `players`."""

    night: int
    date: str
    rank: int
    players: int
    score: float


class Rivalry(Model, frozen=True):
    """The nights on which someone ended `ahead` of this person, `level`, and `behind`."""

    person: int
    name: str
    ahead: int
    level: int
    behind: int


class RatingPoint(Model, frozen=True):
    """After a match that ended `at` so many seconds since 1970."""

    at: float
    rating: int


class PersonInfo(Model, frozen=True):
    """`ratings` is oldest first. `nights` are the latest of `night_count`, the newest first."""

    id: int
    name: str
    rating: int
    stats: Stats
    ratings: tuple[RatingPoint, ...]
    night_count: int
    nights: tuple[Attendance, ...]
    rivals: tuple[Rivalry, ...]
    provisional: bool = False


class NightInfo(Model, frozen=True):
    """A night's standings, best first, and its matches, oldest first."""

    summary: NightSummary
    lines: tuple[NightLine, ...]
    matches: tuple[MatchSummary, ...]


class SeasonInfo(Model, frozen=True):
    """A season's table, and all the `seasons` that there are to choose from, the newest first.

    `dates` are of its nights: of at most 60, evenly spread, if it has more `nights` than that.
    """

    summary: SeasonSummary
    nights: int
    dates: tuple[str, ...]
    lines: tuple[SeasonLine, ...]
    seasons: tuple[SeasonSummary, ...]


class Visitor(Model, frozen=True):
    """Someone on this server. One who is connected has an `address`, and may be at a `table`."""

    person: int
    name: str
    owner: bool = False
    banned: bool = False
    bot: bool = False
    address: str = ""
    table: str = ""


class _Act(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    pass


class Who(_Act, frozen=True, tag="who"):
    """Lists each connection."""


class FindPeople(_Act, frozen=True, tag="find-people"):
    """Lists the latest seen of those whose name holds this `text`."""

    text: Short = ""


class Announce(_Act, frozen=True, tag="announce"):
    """Reaches everyone who is connected, as a `said` whose phrase is `notice.owner`."""

    text: str


class SetOwner(_Act, frozen=True, tag="set-owner"):
    """For the devices that the person has now. In each act, a `name` may be `#` and a profile."""

    name: Short
    owner: bool = True


class RenamePerson(_Act, frozen=True, tag="rename-person"):
    """Also in finished matches."""

    name: Short
    new: Short


class MergePeople(_Act, frozen=True, tag="merge-people"):
    """As a link code would. It asks first, if the two have sat at one table."""

    name: Short
    into: Short


class SetBan(_Act, frozen=True, tag="set-ban"):
    """Ends their connections, keeps their devices out, and hides their name; or undoes that."""

    name: Short
    banned: bool = True


class ExportPerson(_Act, frozen=True, tag="export-person"):
    """Gives their profile as a `file`. With no `name` it is your own, and needs no owner."""

    name: Short = ""


class DeletePerson(_Act, frozen=True, tag="delete-person"):
    """Makes them a former player. It asks first. With no `name` it is you, and needs no owner."""

    name: Short = ""


class CloseSeason(_Act, frozen=True, tag="close-season"):
    """Closes a `table`'s season under this `name`, and opens the next.

    The table is a code, or empty for all other nights. It can be null if only one has a season.
    """

    name: Short
    table: Short | None = None


class StrikeNight(_Act, frozen=True, tag="strike-night"):
    """Leaves a `night` out of its season, or puts it back. It is a date, or `#` and an id."""

    night: Short
    struck: bool = True


Act = (
    Who
    | FindPeople
    | Announce
    | SetOwner
    | RenamePerson
    | MergePeople
    | SetBan
    | ExportPerson
    | DeletePerson
    | CloseSeason
    | StrikeNight
)
