"""What a server sends. Each docstring is also that message's entry in the manual."""

from typing import Literal

from msgspec import Struct

from president.engine.actions import Choice, Decision
from president.engine.events import Event
from president.engine.moves import Move
from president.engine.view import View
from president.protocol.club import NightInfo, NightSummary, PersonInfo, SeasonInfo, Visitor
from president.protocol.coaching import AccuracyPoint, Lesson, Prospects, Puzzle, Weighed
from president.protocol.daily import DailyInfo
from president.protocol.models import (
    Clock,
    MatchSummary,
    Model,
    OptionInfo,
    PresetInfo,
    ProfileInfo,
    Ranking,
    Standing,
    TableInfo,
    TableSummary,
    WrittenRules,
)
from president.protocol.requests import Request
from president.protocol.rule_text import RuleForm, Tip
from president.words import Phrase

# Refusals that time or a new connection cures.
PASSING_REFUSALS = {
    "stopping",
    "silent",
    "too-fast",
    "server-full",
    "too-many-connections",
    "too-many-guesses",
    "no-hello",
}


class _Reply(Struct, frozen=True, array_like=True, gc=False):
    pass


class Greeting(_Reply, frozen=True, tag="greeting"):
    """Sent on connecting. A server with the `fingerprint` of a key takes TLS after this.

    `version` is the oldest that it speaks.
    """

    version: int
    server_id: str
    name: str
    needs_password: bool = False
    fingerprint: str = ""


class Welcome(_Reply, frozen=True, tag="welcome"):
    """`seats` are the tables that hold a seat for you. A `secret`, if sent, replaces yours.

    `has_namesake` says that this profile is new, and that another of its name has played here.
    """

    profile: int
    name: str
    seats: tuple[TableSummary, ...]
    secret: str = ""
    has_namesake: bool = False


class Ping(_Reply, frozen=True, tag="ping"):
    """Sent to a client that has been quiet. Answer with `pong`."""


class Error(_Reply, frozen=True, tag="error"):
    """A request that changed nothing. `about` is its tag. If `fatal`, the connection closes.

    It was `malformed`, or `illegal` under the game's rules, or `refused` by the server.
    """

    kind: Literal["malformed", "illegal", "refused"]
    code: str
    message: str
    about: str = ""
    fatal: bool = False
    phrase: Phrase | None = None


class Lobby(_Reply, frozen=True, tag="lobby"):
    """The most inviting of `total` tables, and those that hold a seat for you."""

    tables: tuple[TableSummary, ...]
    total: int
    seats: tuple[TableSummary, ...]


class Joined(_Reply, frozen=True, tag="joined"):
    """You are at a table, as this `member`. `table` follows, and `snapshot` if there is a match."""

    code: str
    member: int


class Left(_Reply, frozen=True, tag="left"):
    """You are no longer at the table. `replaced` means that a newer connection has your seat."""

    reason: Literal["left", "removed", "closed", "replaced"]
    message: str
    phrase: Phrase | None = None


class Table(_Reply, frozen=True, tag="table"):
    """The table's settings and members, whenever they change."""

    info: TableInfo


class Offer(Model, frozen=True):
    """A request that would be accepted now, and what would come of it if that needs saying."""

    request: Request
    effect: Phrase | None = None


class Offers(_Reply, frozen=True, tag="offers"):
    """To a person, just before `table`, if it has changed: all that they may do but play cards.

    In `configure`, `say` and `proclaim`, put your own values. `hints` says whether to `get-hint`.
    Unless it `guards`, a `configure` must leave the lock and the password as they are.
    """

    offers: tuple[Offer, ...]
    hints: bool = False
    guards: bool = False


class Readmitted(_Reply, frozen=True, tag="readmitted"):
    """The host has undone your removal from this table, where your place is waiting: `join` it."""

    code: str


class Snapshot(_Reply, frozen=True, tag="snapshot"):
    """All that you may know of the table's `match`th match, in the state named `seq`."""

    seq: int
    match: int
    view: View


class Update(_Reply, frozen=True, tag="u"):
    """One step of the match. It adds 1 to `seq`, and withdraws any `ask`.

    The player on `turn` has a fresh clock, unless `clocks` follows.
    """

    turn: int | None
    events: list[Event]


class Ask(_Reply, frozen=True, tag="a"):
    """Your decision. One that outlives an update is sent again, with the same `seq`."""

    seq: int
    decision: Decision


class Clocks(_Reply, frozen=True, tag="clocks"):
    """Every running clock, and between rounds the seconds until the `next_deal`."""

    clocks: tuple[Clock, ...]
    next_deal: float | None = None


class Said(_Reply, frozen=True, tag="said"):
    """A member's chat, or with no `member` a notice from the table."""

    text: str
    member: int | None = None
    name: str = ""
    phrase: Phrase | None = None


class Standings(_Reply, frozen=True, tag="standings"):
    """Tonight's, best first: on joining, and after each round while a person looks on."""

    rows: tuple[Standing, ...]


class Focus(_Reply, frozen=True, tag="focus"):
    """To a screen only: each `table`, `snapshot`, `u` and `clocks` after this is of that `rung`."""

    rung: int


class Knocked(_Reply, frozen=True, tag="knocked"):
    """To a screen only: the host has been asked. `joined` follows, or else `left`."""

    code: str


class Hint(_Reply, frozen=True, tag="hint"):
    """The coach's `move` or `choice` for the `ask` with this `seq`.

    `reason` is null if no fact tells the move from the next best. `remarks` warn of a rival who
    is about to go out, or say that the choice is close. `options` are this one and the next best.
    """

    seq: int
    move: Move | None = None
    choice: Choice | None = None
    reason: Phrase | None = None
    remarks: tuple[Phrase, ...] = ()
    options: tuple[Weighed, ...] = ()


class Catalogue(_Reply, frozen=True, tag="catalogue"):
    """What a client with no engine needs for its menus."""

    presets: tuple[PresetInfo, ...]
    options: tuple[OptionInfo, ...]
    levels: tuple[str, ...]
    reactions: tuple[str, ...]


class Rulebook(_Reply, frozen=True, tag="rulebook"):
    """A rule set written out, its `card` of differences from `standard`, and its `chapters`.

    `sentences` has the card by option, and `tips` a few illustrated lines for a guest.
    """

    name: str
    rules: WrittenRules
    card: list[str]
    chapters: list[tuple[str, list[str]]]
    sentences: dict[str, str] = {}
    tips: list[Tip] = []


class RuleEditing(_Reply, frozen=True, tag="rule-editing"):
    """All that a rule editor shows."""

    form: RuleForm


class Profile(_Reply, frozen=True, tag="profile"):
    """Your profile. It also comes unasked, when another of your devices changes it."""

    info: ProfileInfo


class LinkCode(_Reply, frozen=True, tag="link-code"):
    """A code that links one device, within `seconds`."""

    code: str
    seconds: float


class Leaderboard(_Reply, frozen=True, tag="leaderboard"):
    """The best-rated, best first."""

    rankings: tuple[Ranking, ...]


class History(_Reply, frozen=True, tag="history"):
    """Finished matches, newest first."""

    matches: tuple[MatchSummary, ...]
    more: bool


class RecordFile(_Reply, frozen=True, tag="record"):
    """A match record, as JSON text."""

    match: int
    text: str


class Replay(_Reply, frozen=True, tag="replay"):
    """A watcher's view before the first deal, and every update after it, with all secrets.

    `starts` holds the index in `steps` of each round's deal. `you` is your player, if any.
    """

    match: int
    view: View
    steps: list[Update]
    starts: list[int]
    you: int | None = None


class Review(_Reply, frozen=True, tag="review"):
    """Worst first. A lesson's action is the replay's step `starts[round] + 1 + index`.

    `accuracy` is out of 100. It is only for your own seat, and needs a few decisions to go by.
    """

    match: int
    player: int
    lessons: list[Lesson]
    prospects: list[Prospects]
    accuracy: int | None = None


class PuzzleSet(_Reply, frozen=True, tag="puzzle"):
    """Null if you asked for one of your own, and none was found."""

    puzzle: Puzzle | None


class Daily(_Reply, frozen=True, tag="daily"):
    """A day's deal, as it stands for you."""

    info: DailyInfo


class Progress(_Reply, frozen=True, tag="progress"):
    """Oldest first."""

    points: tuple[AccuracyPoint, ...]


class Season(_Reply, frozen=True, tag="season"):
    """A season's table."""

    info: SeasonInfo


class Nights(_Reply, frozen=True, tag="nights"):
    """Past nights, newest first."""

    nights: tuple[NightSummary, ...]
    more: bool


class PastNight(_Reply, frozen=True, tag="night"):
    """One night."""

    info: NightInfo


class Person(_Reply, frozen=True, tag="person"):
    """Someone's page."""

    info: PersonInfo


class Administered(_Reply, frozen=True, tag="administered"):
    """What an act did. If it `asks`, nothing is done until it is sent again, `confirmed`."""

    message: str = ""
    phrase: Phrase | None = None
    asks: bool = False
    people: tuple[Visitor, ...] = ()
    file: str = ""


Reply = (
    Greeting
    | Welcome
    | Ping
    | Error
    | Lobby
    | Joined
    | Left
    | Table
    | Offers
    | Readmitted
    | Snapshot
    | Update
    | Ask
    | Clocks
    | Said
    | Standings
    | Focus
    | Knocked
    | Hint
    | Catalogue
    | Rulebook
    | RuleEditing
    | Profile
    | LinkCode
    | Leaderboard
    | History
    | RecordFile
    | Replay
    | Review
    | PuzzleSet
    | Daily
    | Progress
    | Season
    | Nights
    | PastNight
    | Person
    | Administered
)
