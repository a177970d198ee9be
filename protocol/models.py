"""The records that messages carry. They travel as maps, and a field at its default is left out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from president.engine.options import Value

LONGEST_FIELD = 200
Short = Annotated[str, Meta(max_length=LONGEST_FIELD)]
# A preset and any options, as in a rule file.
WrittenRules = dict[str, Value]
Stage = Literal["waiting", "playing", "over"]
Pause = Literal["", "host", "empty", "fault"]
Away = Literal["", "dropped", "idle", "asked"]

# What the clients' menus offer for `Settings`, in seconds.
CLOCKS = (0, 10, 15, 20, 30, 45, 60, 120)
BANKS = (0, 30, 60, 120, 300)
PACES = {"slow": 1.5, "normal": 0.8, "fast": 0.35, "instant": 0.0}


class Model(Struct, frozen=True, omit_defaults=True):
    pass


class Settings(Model, frozen=True, forbid_unknown_fields=True):
    """How a table is set up. Times are in seconds.

    `seats` 0 is as many as the rules allow. `clock` is for each decision, 0 for none, and `bank`
    is each player's reserve for the match. `pace` is how long bots take while people look on.
    `level` is of the bots that fill seats. A null `password` leaves it as it is. A `solo` table
    is unlisted, admits nobody else, and waits for its player without a time limit.
    """

    rules: WrittenRules = {}
    seats: Annotated[int, Meta(ge=0, le=99)] = 0
    clock: Annotated[float, Meta(ge=0, le=3600)] = 30
    bank: Annotated[float, Meta(ge=0, le=3600)] = 0
    pace: Annotated[float, Meta(ge=0, le=5)] = PACES["normal"]
    level: Short = "sharp"
    password: Short | None = None
    locked: bool = False
    hints: bool = False
    solo: bool = False
    start_when_full: bool = False


class MemberInfo(Model, frozen=True):
    """Someone at a table. `player` is their index in the match on show, if they are in it.

    `level` is set for the server's own bots, and `bot` for those that connect. While a seat is
    `away` a bot plays it: because the player `dropped`, was `idle`, or `asked` for that.
    """

    id: int
    name: str
    player: int | None = None
    level: str = ""
    bot: bool = False
    connected: bool = True
    away: Away = ""
    ready: bool = False
    wants_seat: bool = False


class TableInfo(Model, frozen=True):
    """`host` is a member's id. `watchers` lists the first few of `watching`.

    `match_id` names the stored match, once it is over. Unless `suits_matter`, a legal move
    stands for every play of the same ranks that holds the conditions' `opening` card, if any.
    """

    code: str
    stage: Stage
    settings: Settings
    rules_name: str
    capacity: int
    host: int
    seats: tuple[MemberInfo, ...]
    watchers: tuple[MemberInfo, ...] = ()
    watching: int = 0
    has_password: bool = False
    paused: Pause = ""
    match_id: int | None = None
    suits_matter: bool = False


class TableSummary(Model, frozen=True):
    """A line of the lobby. `free` counts empty seats and those of the server's bots."""

    code: str
    stage: Stage
    host: str
    rules_name: str
    seated: int
    capacity: int
    free: int
    round: int = 0
    has_password: bool = False
    locked: bool = False
    solo: bool = False


class Clock(Model, frozen=True):
    """The `seconds` that a player has left for a decision, and their `bank` after those."""

    player: int
    seconds: float
    bank: float = 0


class Stats(Model, frozen=True):
    """`titles` counts rounds under each title. The sole winner of a match is Grand President."""

    won: int = 0
    lost: int = 0
    titles: tuple[int, ...] = (0, 0, 0, 0, 0)
    win_streak: int = 0
    best_win_streak: int = 0
    longest_reign: int = 0
    grand_president: int = 0
    perpetual_scum: int = 0


class Skin(Model, frozen=True):
    """A look for the backs of cards, and what earns it."""

    name: str
    earned_by: str
    unlocked: bool


class Device(Model, frozen=True):
    """`linked` is in seconds since 1970."""

    id: int
    label: str
    linked: float
    current: bool


class ProfileInfo(Model, frozen=True):
    """What a server remembers of a player."""

    id: int
    name: str
    rating: int
    stats: Stats
    skin: str
    skins: tuple[Skin, ...]
    devices: tuple[Device, ...]
    rule_sets: dict[str, WrittenRules]


class Ranking(Model, frozen=True):
    """A line of the leaderboard."""

    profile: int
    name: str
    rating: int
    won: int
    lost: int


class MatchSummary(Model, frozen=True):
    """A finished match. `ended` is in seconds since 1970, and `you` is your index in it."""

    id: int
    ended: float
    rules_name: str
    players: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    rounds: int
    you: int | None = None


class OptionInfo(Model, frozen=True):
    """An option for a rule editor: a word from `choices`, numbers `low` to `high`, or a switch."""

    name: str
    section: str
    title: str
    help: str
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 0


class PresetInfo(Model, frozen=True):
    """A preset, with every option written out."""

    name: str
    blurb: str
    rules: WrittenRules
