"""What a client sends. Each docstring is also that message's entry in the manual."""

from typing import Annotated

from msgspec import Meta, Struct

from president.engine.actions import Choice
from president.engine.moves import Move
from president.protocol.models import Settings, Short, WrittenRules

Id = Annotated[int, Meta(ge=0, lt=2**53)]


class _Request(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    pass


class Hello(_Request, frozen=True, tag="hello"):
    """The first message. `secret` is the one that this server gave you, or empty.

    `password` is the server's. `device` labels this device in your profile. Answer: `welcome`.
    """

    version: int
    name: Short
    bot: bool = False
    secret: Short = ""
    password: Short = ""
    device: Short = ""


class Pong(_Request, frozen=True, tag="pong"):
    """The answer to `ping`."""


class Play(_Request, frozen=True, tag="play"):
    """Plays or passes. `seq` is from the `ask`; out of turn, it is the current one.

    `move` is one of the legal moves, or just `[cards]` to choose other suits.
    """

    seq: int
    move: Move


class Choose(_Request, frozen=True, tag="choose"):
    """Answers any other `ask`, or calls the last round (for which `seq` is ignored)."""

    seq: int
    choice: Choice


class ListTables(_Request, frozen=True, tag="list-tables"):
    """Answer: `lobby`."""


class Open(_Request, frozen=True, tag="open"):
    """Opens a table, and seats you as its host."""

    settings: Settings


class Join(_Request, frozen=True, tag="join"):
    """Takes a seat, or your own seat back. With no `code`, any open table, or a new one.

    A person who finds no seat free watches, and gets a bot's seat between rounds.
    """

    code: Short = ""
    password: Short = ""
    watch: bool = False


class Leave(_Request, frozen=True, tag="leave"):
    """Gives up your seat; with `keep_seat`, steps away as if the connection had dropped."""

    keep_seat: bool = False


class Configure(_Request, frozen=True, tag="configure"):
    """Host: replaces the settings. In play, the rules, seats, clock and bank are fixed."""

    settings: Settings


class AddBot(_Request, frozen=True, tag="add-bot"):
    """Host: seats one of the server's bots."""

    level: Short


class Remove(_Request, frozen=True, tag="remove"):
    """Host: removes a member. A person who is removed cannot come back."""

    member: Id


class MakeHost(_Request, frozen=True, tag="make-host"):
    """Host: hands the role to another seated person."""

    member: Id


class Start(_Request, frozen=True, tag="start"):
    """Host: starts a match or a rematch. Bots make up the fewest players, or `fill` the table."""

    fill: bool = False
    shuffle: bool = False


class Ready(_Request, frozen=True, tag="ready"):
    """Between rounds or after a match: go on as soon as everyone is ready."""


class SetPause(_Request, frozen=True, tag="set-pause"):
    """Host: pauses or resumes the match."""

    paused: bool


class SetAway(_Request, frozen=True, tag="set-away"):
    """Hands your seat to a bot, or takes it back."""

    away: bool


class WantSeat(_Request, frozen=True, tag="want-seat"):
    """Watcher: asks for a seat at the next chance, or stops asking."""

    wanted: bool = True


class Automate(_Request, frozen=True, tag="automate"):
    """For this connection: pass when nothing else is legal; give back the lowest cards."""

    passing: bool = False
    exchange: bool = False


class Say(_Request, frozen=True, tag="say"):
    """A line of chat for the table."""

    text: str


class GetHint(_Request, frozen=True, tag="get-hint"):
    """What the coach would do with your open decision. Answer: `hint`."""


class GetCatalogue(_Request, frozen=True, tag="get-catalogue"):
    """Answer: `catalogue`."""


class Explain(_Request, frozen=True, tag="explain"):
    """Checks a rule set. Answer: `rulebook`."""

    rules: WrittenRules


class ReadRules(_Request, frozen=True, tag="read-rules"):
    """Checks the text of a rule file. Answer: `rulebook`."""

    text: str


class GetProfile(_Request, frozen=True, tag="get-profile"):
    """Answer: `profile`, as for each request that changes it."""


class Rename(_Request, frozen=True, tag="rename"):
    """Changes your name, from the next table that you join."""

    name: Short


class SetSkin(_Request, frozen=True, tag="set-skin"):
    """Chooses one of your unlocked skins."""

    skin: Short


class SaveRules(_Request, frozen=True, tag="save-rules"):
    """Keeps a rule set in your profile, or with null forgets it."""

    name: Short
    rules: WrittenRules | None


class GetLinkCode(_Request, frozen=True, tag="get-link-code"):
    """Answer: `link-code`, to be typed on another device."""


class Link(_Request, frozen=True, tag="link"):
    """Moves this device to the profile that gave out the code. Answer: `welcome`."""

    code: Short


class Unlink(_Request, frozen=True, tag="unlink"):
    """Takes another device off your profile."""

    device: Id


class GetLeaderboard(_Request, frozen=True, tag="get-leaderboard"):
    """Answer: `leaderboard`."""


class GetHistory(_Request, frozen=True, tag="get-history"):
    """A page of your finished matches, or `everyone`'s, with ids below `before`."""

    before: Id | None = None
    everyone: bool = False


class GetRecord(_Request, frozen=True, tag="get-record"):
    """A finished match as a file. Answer: `record`."""

    match: Id


class GetReplay(_Request, frozen=True, tag="get-replay"):
    """A finished match as events, for a client with no engine. Answer: `replay`."""

    match: Id


class GetReview(_Request, frozen=True, tag="get-review"):
    """The decisions that cost a player most in a finished match. Answer: `review`."""

    match: Id
    player: Id


Request = (
    Hello
    | Pong
    | Play
    | Choose
    | ListTables
    | Open
    | Join
    | Leave
    | Configure
    | AddBot
    | Remove
    | MakeHost
    | Start
    | Ready
    | SetPause
    | SetAway
    | WantSeat
    | Automate
    | Say
    | GetHint
    | GetCatalogue
    | Explain
    | ReadRules
    | GetProfile
    | Rename
    | SetSkin
    | SaveRules
    | GetLinkCode
    | Link
    | Unlink
    | GetLeaderboard
    | GetHistory
    | GetRecord
    | GetReplay
    | GetReview
)
