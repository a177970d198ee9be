"""Requests about the lobby, a table and its match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.engine.actions import Action
from president.engine.moves import Move
from president.engine.round import RESTING
from president.protocol import replies, requests
from president.protocol.text import LONGEST_CHAT, harmless
from president.server import seating
from president.server.handlers.registry import handles
from president.server.limits import Refused

if TYPE_CHECKING:
    from president.server.game import Game
    from president.server.member import Member
    from president.server.net.session import Session
    from president.server.table import Table


def _place(session: Session) -> tuple[Table, Member]:
    if not (session.table and session.member):
        raise Refused("no-table", "Join a table first.")
    return session.table, session.member


def _hosted(session: Session) -> Table:
    table, member = _place(session)
    if member is not table.host:
        raise Refused("not-host", "Only the table's host can do that.")
    return table


def _game(session: Session) -> tuple[Game, Member]:
    table, member = _place(session)
    if table.game is None:
        raise Refused("not-started", "The match has not started.")
    return table.game, member


def _member(table: Table, id: int) -> Member:
    for member in table.members():
        if member.id == id:
            return member
    raise Refused("no-such-member", "They are no longer at the table.")


def _check_not_at_a_table(session: Session) -> None:
    if session.table:
        raise Refused("at-a-table", f"You are at table {session.table.code}; leave it first.")


@handles(requests.ListTables, cost=4)
def _list_tables(session: Session, request: requests.ListTables) -> replies.Lobby:
    lobby = session.server.lobby
    return replies.Lobby(*lobby.listing(), lobby.seats_of(session.profile))


@handles(requests.Open, cost=4)
def _open(session: Session, request: requests.Open) -> None:
    _check_not_at_a_table(session)
    session.server.lobby.open(session, request.settings)


@handles(requests.Join, cost=4)
def _join(session: Session, request: requests.Join) -> None:
    if session.table and request.code.strip().upper() != session.table.code:
        _check_not_at_a_table(session)
    session.server.lobby.join(session, request.code, request.password, request.watch)


@handles(requests.Leave)
def _leave(session: Session, request: requests.Leave) -> replies.Left | None:
    table, member = _place(session)
    if request.keep_seat:
        seating.drop(table, member)
        if table.is_disposable:
            table.close()
        return replies.Left("left", "You stepped away from the table.")
    seating.remove(table, member, "left")
    return None


@handles(requests.Configure)
def _configure(session: Session, request: requests.Configure) -> None:
    _hosted(session).configure(request.settings)


@handles(requests.AddBot)
def _add_bot(session: Session, request: requests.AddBot) -> None:
    table = _hosted(session)
    table.add_bot(request.level)
    if table.settings.start_when_full:
        table.go_on_if_all_are_ready()


@handles(requests.Remove)
def _remove(session: Session, request: requests.Remove) -> None:
    table = _hosted(session)
    member = _member(table, request.member)
    if member is session.member:
        raise Refused("yourself", "To go yourself, leave the table.")
    if not member.is_person and member in table.seats:
        table.check_not_playing()
    if member.profile:
        table.barred += (member.profile,)
    seating.remove(table, member, "removed")


@handles(requests.MakeHost)
def _make_host(session: Session, request: requests.MakeHost) -> None:
    table = _hosted(session)
    member = _member(table, request.member)
    if not (member.is_person and member in table.seats):
        raise Refused("not-a-person", "Only a seated person can be the host.")
    table.chosen_host = member.id
    table.notice(f"{member.name} is now the host.")
    table.changed()


@handles(requests.Start)
def _start(session: Session, request: requests.Start) -> None:
    _hosted(session).start(request.fill, request.shuffle)


@handles(requests.Ready, cost=0)
def _ready(session: Session, request: requests.Ready) -> None:
    game, member = _game(session)
    if member.ready or member.player is None or game.match.round.phase not in RESTING:
        session.charge()
        return
    member.ready = True
    if game.table.paced:
        game.table.changed(stored=False)
    game.table.go_on_if_all_are_ready()


@handles(requests.SetPause)
def _set_pause(session: Session, request: requests.SetPause) -> None:
    table = _hosted(session)
    if table.stage != "playing":
        raise Refused("not-started", "There is no match to pause.")
    table.held = "host" if request.paused else ""
    table.changed()


@handles(requests.SetAway)
def _set_away(session: Session, request: requests.SetAway) -> None:
    game, member = _game(session)
    if member.player is None:
        raise Refused("not-seated", "You are watching this match.")
    game.table.set_away(member, "asked" if request.away else "")


@handles(requests.WantSeat)
def _want_seat(session: Session, request: requests.WantSeat) -> None:
    table, member = _place(session)
    if member in table.watchers:
        member.wants_seat = request.wanted
        table.changed(stored=False)
        seating.seat_watchers(table)


@handles(requests.Automate)
def _automate(session: Session, request: requests.Automate) -> None:
    session.automation = request
    if (table := session.table) and table.game and table.stage == "playing":
        table.game.questions.reconsider(afresh=False)


@handles(requests.Say)
def _say(session: Session, request: requests.Say) -> None:
    table, member = _place(session)
    text = harmless(request.text)
    if not 0 < len(text) <= LONGEST_CHAT:
        raise Refused("bad-chat", f"A line of chat has 1 to {LONGEST_CHAT} characters.")
    session.server.admission.count_chat(session.profile)
    table.say(replies.Said(text, member.id, member.name))


def _act(session: Session, seq: int, action: Action) -> None:
    game, member = _game(session)
    if not game.answer(member, seq, action):
        session.charge()


@handles(requests.Play, cost=0)
def _play(session: Session, request: requests.Play) -> None:
    _act(session, request.seq, request.move)


@handles(requests.Choose, cost=0)
def _choose(session: Session, request: requests.Choose) -> None:
    _act(session, request.seq, request.choice)


@handles(requests.GetHint, cost=4)
def _hint(session: Session, request: requests.GetHint) -> None:
    game, member = _game(session)
    if not (game.table.settings.hints or game.table.settings.solo):
        raise Refused("no-hints", "The host has not allowed hints at this table.")
    question = None if member.player is None else game.questions.open.get(member.player)
    if question is None:
        raise Refused("nothing-to-decide", "You have nothing to decide just now.")
    seq, view = question.seq, game.match.view(member.player)

    def think() -> replies.Hint:
        from president.bots.coach import hint

        action = hint(view)
        return (
            replies.Hint(seq, action)
            if isinstance(action, Move)
            else replies.Hint(seq, None, action)
        )

    session.answer_in_background(request, think)
