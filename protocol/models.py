"""The records that messages carry. They travel as maps, and a field at its default is left out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from president.engine.cards import Cards
from president.engine.events import RoundEnded
from president.engine.option import Value
from president.words import Phrase

LONGEST_FIELD = 200
Short = Annotated[str, Meta(max_length=LONGEST_FIELD)]
# A preset and any options, as in a rule file.
WrittenRules = dict[str, Value]
Stage = Literal["waiting", "playing", "over"]
Pause = Literal["", "host", "empty", "fault"]
Away = Literal["", "dropped", "idle", "asked"]
Place = Literal["seated", "queued", "benched", "resting", "watching", "knocking", "gone", "removed"]
Prospect = Literal["", "next-round", "next-match", "in-turn", "not-tonight"]
ClaimState = Literal["", "asked", "made", "granted"]
Night = Literal["on", "ending", "podium"]
WinOrLoss = Literal["win", "loss", "none"]

# Who can take part under one code. Any more can watch.
MOST_PEOPLE = 64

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
    is unlisted, admits nobody else, and waits for its player without a time limit. A `crowd` of
    more people than seats takes `turns`, or plays a `ladder` of tables from the next match on.
    `rules_title` is the name of a saved rule set, to be shown for these rules.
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
    crowd: Literal["turns", "ladder"] = "turns"
    rules_title: Annotated[str, Meta(max_length=40)] = ""


class MemberInfo(Model, frozen=True):
    """Someone at a table. `player` is their index in the match on show, if they are in it.

    `level` is set for the server's own bots, and `bot` for those that connect. While a seat is
    `away` a bot plays it: because the player `dropped`, was `idle`, or `asked` for that.

    `place` says what the next deal holds for them. Only the `seated` are dealt in. The `queued`
    wait, from `queue` 1 up; the host has `benched` someone; `resting` is sitting out by choice.
    A bot finishes the round of one who is `gone` or `removed`. A `filler` makes up the numbers.
    Someone `elsewhere` is at another table of the ladder.

    `prospect` says when one who waits to play is dealt in; `in-turn` is by the queue. Under a
    `claim`, they may be the offline member `claimed`: they are being `asked`, have `made` the
    claim, or have been `granted` it from the end of the round.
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
    place: Place = "seated"
    queue: int = 0
    filler: bool = False
    screen: bool = False
    elsewhere: bool = False
    prospect: Prospect = ""
    claim: ClaimState = ""
    claimed: int = 0
    owner: bool = False


class Rung(Model, frozen=True):
    """One table of a ladder, with the names of those who play at it. The top one is first."""

    players: tuple[str, ...]
    round: int
    over: bool


class Verdict(Model, frozen=True):
    """What a match put on a player's record, and if nothing then `why`, said to that player.

    `own_rounds` are those that they played themselves, from 0. In a match that counts, they came
    in `place`, where 0 is first, `out_of` so many.
    """

    player: int
    outcome: WinOrLoss
    own_rounds: tuple[int, ...]
    why: Phrase | None = None
    place: int | None = None
    out_of: int = 0


class Exercise(Model, frozen=True):
    """What a practice table `says` of the task at it, and whether that is going `well`.

    A `puzzle` has every player's `hands` open. The other kinds are from a finished `match`. Once it
    is `over`, nothing more is asked of the player, and `restart` begins again.
    """

    kind: Literal["puzzle", "missed-win", "retry"]
    says: tuple[Phrase, ...]
    well: bool | None = None
    over: bool = False
    hands: tuple[Cards, ...] = ()
    match: int | None = None


class Decree(Model, frozen=True):
    """The President's own rule for a `round`. The game does not enforce it."""

    name: str
    text: str
    round: int


class Standing(Model, frozen=True):
    """A line of tonight's standings. Each own round adds the share of players beaten to `score`.

    `rank` counts from 1, and is shared by those who are level.
    """

    member: int
    name: str
    rank: int
    score: float
    rounds: int
    crowns: int
    wins: int


class TableInfo(Model, frozen=True):
    """`seats` are those dealt into the round on show, or outside a match those who have a seat.

    `watchers` is everyone else who takes part or waits for the host's word, and the first few
    who only watch; `watching` counts them all. `host` is a member's id, and while they are offline
    a `deputy` can start, pause and set up. `awaited` are the members whose `ready` is wanted, and
    at a ladder's finished table those who are still playing.

    `next_settings` start with the next match. If `offers_deck`, `add-deck` would seat everyone.
    `ladder` has the size of each table that a ladder would have now, if it needs several. While
    one is played, this is table `rung` of `rungs`. `night` goes to the `podium` when the host
    ends it. A `practice` table counts for nothing. `rule_changes` names the options in which the
    coming match differs from the one on show. A `standing` table outlasts the night, and has no
    `host` while no person is at it. `daily` is the date whose daily deal is being played.

    If anyone has played this match from two seats, `sheet` has its results with one row for each
    person. It is what counts, and stands for the view's `results` wherever scores are shown.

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
    deputy: int = 0
    awaited: tuple[int, ...] = ()
    removed: tuple[MemberInfo, ...] = ()
    next_settings: Settings | None = None
    offers_deck: bool = False
    ladder: tuple[int, ...] = ()
    rung: int = 0
    rungs: tuple[Rung, ...] = ()
    night: Night = "on"
    verdicts: tuple[Verdict, ...] = ()
    decree: Decree | None = None
    practice: bool = False
    rule_changes: tuple[str, ...] = ()
    sheet: tuple[RoundEnded, ...] = ()
    standing: bool = False
    exercise: Exercise | None = None
    daily: str = ""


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
    paused: Pause = ""
    standing: bool = False
    daily: str = ""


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
    title: str = ""
    css: str = ""


class Device(Model, frozen=True):
    """`linked` is in seconds since 1970."""

    id: int
    label: str
    linked: float
    current: bool


class PuzzleRecord(Model, frozen=True):
    """Of first tries. The `rating` is `provisional` for the first few."""

    rating: int = 0
    provisional: bool = False
    tried: int = 0
    solved: int = 0


class ProfileInfo(Model, frozen=True):
    """What a server remembers of a player. `owner` is about the device that is asking.

    A rating is `provisional` for the first few matches. `daily_streak` counts days running.
    """

    id: int
    name: str
    rating: int
    stats: Stats
    skin: str
    skins: tuple[Skin, ...]
    devices: tuple[Device, ...]
    rule_sets: dict[str, WrittenRules]
    owner: bool = False
    provisional: bool = False
    puzzles: PuzzleRecord = PuzzleRecord()
    daily_streak: int = 0
    played_today: bool = False


class Ranking(Model, frozen=True):
    """A line of the leaderboard, where the `provisional` come last.

    Names that look alike each end in the profile's number.
    """

    profile: int
    name: str
    rating: int
    won: int
    lost: int
    provisional: bool = False


class DailyTry(Model, frozen=True):
    """The `places` that someone took in a `date`'s deals, where 0 is first."""

    date: str
    places: tuple[int, ...]
    points: int
    counts: bool = False


class MatchSummary(Model, frozen=True):
    """A finished match. `ended` is in seconds since 1970, and `you` is your index in it.

    One that was given up too early to count has no `winners`. The `merged` players are other
    seats of someone who has a row, and have none of their own.
    """

    id: int
    ended: float
    rules_name: str
    players: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    rounds: int
    you: int | None = None
    verdict: Verdict | None = None
    merged: tuple[int, ...] = ()
    daily: DailyTry | None = None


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
