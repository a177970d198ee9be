"""What a client sends. Each docstring is also that message's entry in the manual."""

from typing import Annotated

from msgspec import Meta, Struct

from president.engine.actions import Choice
from president.engine.moves import Move
from president.protocol.club import Act
from president.protocol.models import PACES, Settings, Short, WrittenRules

LARGEST_ID = 2**53  # What JavaScript can count to.
Id = Annotated[int, Meta(ge=0, lt=LARGEST_ID)]
Pace = Annotated[float, Meta(ge=0, le=5)]


class _Request(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    pass


class Hello(_Request, frozen=True, tag="hello"):
    """The first message. `secret` is the one that this server gave you, or empty.

    `password` is the server's. `device` labels this device in your profile. Answer: `welcome`.
    """

    version: Id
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

    A latecomer is dealt in at the next round, or queues. `watch` does not change your old place.
    """

    code: Short = ""
    password: Short = ""
    watch: bool = False


class Leave(_Request, frozen=True, tag="leave"):
    """Gives up your seat; with `keep_seat`, a bot plays it until you join again."""

    keep_seat: bool = False


class Configure(_Request, frozen=True, tag="configure"):
    """Host: replaces the settings. In play, the rules, seats, clock and bank are fixed.

    With `next_match`, a change to those is kept for then, and the rest applies at once.
    """

    settings: Settings
    next_match: bool = False


class AddDeck(_Request, frozen=True, tag="add-deck"):
    """Host: takes up `offers_deck`, from the next match on."""


class Arrange(_Request, frozen=True, tag="arrange"):
    """Host: from the next match on, shares everyone among so many `tables`.

    At one table any crowd takes turns, and several are a ladder.
    """

    tables: Id


class AddBot(_Request, frozen=True, tag="add-bot"):
    """Host: seats one of the server's bots."""

    level: Short


class Remove(_Request, frozen=True, tag="remove"):
    """Host: removes a member. They cannot come back until they are admitted."""

    member: Id


class Admit(_Request, frozen=True, tag="admit"):
    """Host: undoes a removal, or lets in a screen that is knocking."""

    member: Id


class Seat(_Request, frozen=True, tag="seat"):
    """Host: from the next deal, benches a member, or seats them (first in the queue, if full)."""

    member: Id
    seated: bool = True


class Claim(_Request, frozen=True, tag="claim"):
    """Says that you are this offline `member`, on another device. The host is asked to confirm."""

    member: Id


class Disclaim(_Request, frozen=True, tag="disclaim"):
    """Says that a `member` is someone new: yourself, or for the host anyone who has a claim."""

    member: Id


class HandSeat(_Request, frozen=True, tag="hand-seat"):
    """Host: gives an offline `member`'s seat, match and points `to` the member who claims them.

    If that member is holding cards, it happens when the round ends.
    """

    member: Id
    to: Id


class UndoHandSeat(_Request, frozen=True, tag="undo-hand-seat"):
    """Host: gives a `member`'s seat back to the device that had it before `hand-seat`."""

    member: Id


class MakeHost(_Request, frozen=True, tag="make-host"):
    """Host: hands the role to another person who takes part and is online."""

    member: Id


class UndoMakeHost(_Request, frozen=True, tag="undo-make-host"):
    """Takes back the role that you handed on less than a minute ago."""


class TakeHost(_Request, frozen=True, tag="take-host"):
    """Owner: takes the host's role."""


class KeepTable(_Request, frozen=True, tag="keep-table"):
    """Owner: makes this a standing table, as it is now set up; or an ordinary one again."""

    kept: bool = True


class Start(_Request, frozen=True, tag="start"):
    """Host: starts a match or a rematch. Bots make up the fewest players, or `fill` the table.

    Tonight's standings go on, unless it starts `afresh` from the podium.
    """

    fill: bool = False
    shuffle: bool = False
    afresh: bool = False


class EndAfterRound(_Request, frozen=True, tag="end-after-round"):
    """Host: makes the round in play the last, at every table; between rounds, ends the match."""


class Restart(_Request, frozen=True, tag="restart"):
    """Host: gives the match up, and starts another."""


class EndNight(_Request, frozen=True, tag="end-night"):
    """Host: ends any match after this round, and then shows the podium until the next `start`."""


class Ready(_Request, frozen=True, tag="ready"):
    """Between rounds or after a match: go on as soon as everyone is ready.

    It can cross with the next deal, so at any other time it is ignored and not refused.
    """


class SetPause(_Request, frozen=True, tag="set-pause"):
    """Host: pauses or resumes the match."""

    paused: bool


class SetAway(_Request, frozen=True, tag="set-away"):
    """Hands your seat to a bot, or takes it back."""

    away: bool


class WantSeat(_Request, frozen=True, tag="want-seat"):
    """Asks for a seat at the next chance; or stops asking, or sits out from the next deal."""

    wanted: bool = True


class WatchTable(_Request, frozen=True, tag="watch-table"):
    """Shows you another table of a ladder, while you have no seat in play."""

    rung: Id


class ShowOnScreen(_Request, frozen=True, tag="show-on-screen"):
    """Joins as a big screen, which watches every table. Answer: `joined`, or first `knocked`."""

    code: Short


class Proclaim(_Request, frozen=True, tag="proclaim"):
    """President: under `presidents_rule`, writes the table's line for the round after your win."""

    text: str


class Practise(_Request, frozen=True, tag="practise"):
    """Opens a practice table, where you play on as `player` from the end of a match `record`.

    The record of a `puzzle` is played with open hands, against the best defence.
    """

    record: str
    player: Id
    level: Short = "casual"
    pace: Pace = PACES["normal"]
    puzzle: bool = False


class Retry(_Request, frozen=True, tag="retry"):
    """Opens a practice table for one `round` of a finished match, just before action `index`.

    As a `puzzle`, the task is to make sure of the best place that is free.
    """

    match: Id
    player: Id
    round: Id
    index: Id
    level: Short = "expert"
    pace: Pace = PACES["normal"]
    puzzle: bool = False


class PlayDaily(_Request, frozen=True, tag="play-daily"):
    """Seats you at today's daily deal, or an earlier `date`'s. A try that is under way goes on."""

    date: Short = ""
    pace: Pace = PACES["normal"]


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
    """Checks a rule set. Answer: `rulebook`, in the `language` or else in English."""

    rules: WrittenRules
    language: Short = ""


class EditRules(_Request, frozen=True, tag="edit-rules"):
    """Makes a `change` to a rule set, which may contradict itself. Answer: `rule-editing`."""

    rules: WrittenRules
    change: WrittenRules = {}
    language: Short = ""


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
    """Merges your profile into the one that gave out the code. Answer: `welcome`."""

    code: Short


class Unlink(_Request, frozen=True, tag="unlink"):
    """Takes another device off your profile."""

    device: Id


class GetLeaderboard(_Request, frozen=True, tag="get-leaderboard"):
    """The people's, or that of the `bots` that connect. Answer: `leaderboard`."""

    bots: bool = False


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


class GetPuzzle(_Request, frozen=True, tag="get-puzzle"):
    """A position to win from, picked by the `seed`. Answer: `puzzle`.

    It is near your puzzle rating, or with `own` a win that you let slip in a recent match.
    """

    seed: Id
    own: bool = False


class GetDaily(_Request, frozen=True, tag="get-daily"):
    """Today's daily deal, or an earlier `date`'s. Answer: `daily`."""

    date: Short = ""


class GetProgress(_Request, frozen=True, tag="get-progress"):
    """The accuracy of your latest matches. Answer: `progress`."""


class GetSeason(_Request, frozen=True, tag="get-season"):
    """A closed season by `id`, or else a `table`'s open one. Answer: `season`.

    With a null table, it is the season of the latest night.
    """

    table: Short | None = None
    id: Id = 0


class GetNights(_Request, frozen=True, tag="get-nights"):
    """A page of past nights, with ids below `before`. Answer: `nights`."""

    before: Id | None = None


class GetNight(_Request, frozen=True, tag="get-night"):
    """Answer: `night`."""

    night: Id


class GetPerson(_Request, frozen=True, tag="get-person"):
    """Answer: `person`."""

    person: Id


class Administer(_Request, frozen=True, tag="administer"):
    """Owner: carries out an `act`. Answer: `administered`.

    With the `owners_pass` from the server's folder, it needs no owner, and no `hello` before it.
    """

    act: Act
    confirmed: bool = False
    owners_pass: Short = ""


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
    | AddDeck
    | Arrange
    | AddBot
    | Remove
    | Admit
    | Seat
    | Claim
    | Disclaim
    | HandSeat
    | UndoHandSeat
    | MakeHost
    | UndoMakeHost
    | TakeHost
    | KeepTable
    | Start
    | EndAfterRound
    | Restart
    | EndNight
    | Ready
    | SetPause
    | SetAway
    | WantSeat
    | WatchTable
    | ShowOnScreen
    | Proclaim
    | Practise
    | Retry
    | PlayDaily
    | Automate
    | Say
    | GetHint
    | GetCatalogue
    | Explain
    | EditRules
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
    | GetPuzzle
    | GetDaily
    | GetProgress
    | GetSeason
    | GetNights
    | GetNight
    | GetPerson
    | Administer
)
