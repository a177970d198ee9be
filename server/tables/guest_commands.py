"""What anyone in a room can ask for."""

from collections.abc import Iterable

from president.engine.actions import LastRound
from president.protocol import replies, requests
from president.protocol.models import Decree
from president.protocol.text import checked_line
from president.server.tables import arrivals, flow
from president.server.tables.member import Member
from president.server.tables.registry import Command, require
from president.server.tables.room import Room
from president.words import Phrase, phrase


class _Choose(Command[requests.Choose], kind=requests.Choose):
    """An answer to a question is the engine's to judge, and is offered by an `ask`."""

    aftermath = ""

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Choose]:
        return [requests.Choose(0, LastRound())]

    def check(self) -> None:
        game = self.game
        if type(self.request.choice) is LastRound:
            game.check_turn_to_act(self.member)
            require(game.match.rules.last_round_call and not game.match.ending, "no-last-round")
            require(game.can_be_shortened, "already")

    def carry_out(self) -> None:
        room, member, request = self.room, self.member, self.request
        if type(request.choice) is LastRound:
            flow.call_last_round(room, member)
        else:
            flow.take_answer(room, member, request.seq, request.choice)


class _Ready(Command[requests.Ready], kind=requests.Ready):
    aftermath = ""

    def check(self) -> None:
        require(self.member.takes_part and self.game.is_resting, "not-now")
        require(not (self.room.daily and self.game.match.ending), "daily")
        require(self.room.night != "podium" and not self.member.ready, "already")

    def carry_out(self) -> None:
        room, member = self.room, self.member
        member.ready = room.context.effects.was_expected = True
        if member.away:
            self.game.set_away(member, "")
        if room.context.paced:
            room.context.changed(save=False)
        else:  # Programs have no use for each other's ticks.
            flow.go_on(room)


class _Leave(Command[requests.Leave], kind=requests.Leave):
    needs, aftermath = "screen", "settled"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Leave]:
        return requests.Leave(), requests.Leave(keep_seat=True)

    def check(self) -> None:
        room = self.room
        is_at_stake = room.is_first_try and room.stage == "playing"
        require(not (is_at_stake and self.request.keep_seat), "daily", "leave")

    def effect(self) -> Phrase | None:
        """None if there is no match to lose a part in."""
        room, member = self.room, self.member
        if room.is_practice or member.player is None or not member.takes_part:
            return None
        if self.game.match.ending:
            return None
        if room.settings.solo:
            return (
                phrase("effect.saved") if self.request.keep_seat else flow.cost_of_giving_up(room)
            )
        if self.request.keep_seat:
            return phrase("effect.stand-in")
        is_leading = arrivals.would_leave_leading(room, member)
        return phrase("effect.leave-leading" if is_leading else "effect.leave")

    def carry_out(self) -> None:
        (arrivals.step_away if self.request.keep_seat else arrivals.leave)(self.room, self.member)


class _SetAway(Command[requests.SetAway], kind=requests.SetAway):
    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.SetAway]:
        return [requests.SetAway(not member.away)]

    def check(self) -> None:
        game, member = self.game, self.member
        require(
            not (self.request.away and (self.room.daily or self.room.trial)), "solo", "practice"
        )
        require(self.request.away != bool(member.away), "already")
        require(member.away or (member in game.dealt_in and not game.match.ending), "not-seated")

    def carry_out(self) -> None:
        self.game.set_away(self.member, "asked" if self.request.away else "")
        if self.request.away:
            self.room.to_show[self.member] = None  # Withdraws what they were asked.


class _WantSeat(Command[requests.WantSeat], kind=requests.WantSeat):
    aftermath = "settled"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.WantSeat]:
        return [requests.WantSeat(member.can("asks"))]

    def check(self) -> None:
        member = self.member
        self.require_shared()
        require(not member.is_benched, "benched")
        require(self.request.wanted == member.can("asks"), "already")
        has_room = member.takes_part or arrivals.has_room_to_take_part(self.room)
        require(has_room, "table-full", "people")

    def carry_out(self) -> None:
        guests, member = self.room.guests, self.member
        if self.request.wanted:
            guests.move(member, "asks")
            member.claimed = member.claimed if member.has_claimed else None
        elif member.can("stops-asking") and not (member.has_played or member.id == guests.host_id):
            guests.move(member, "stops-asking")
        else:
            guests.move(member, "sits-out")
            self.room.context.notice("sits-out", name=member.name)


class _WatchTable(Command[requests.WatchTable], kind=requests.WatchTable):
    aftermath = "settled"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.WatchTable]:
        return map(requests.WatchTable, room.table_numbers)

    def check(self) -> None:
        game, member = self.game, self.member
        require(self.request.rung in self.room.table_numbers, "no-such-table", "rung")
        is_playing = member.place == "seated" or member in game.dealt_in
        require(game.match.ending or not is_playing, "in-play", "own-table")
        require(self.request.rung != member.table_in_view, "already")

    def carry_out(self) -> None:
        member, table = self.member, self.request.rung
        member.visiting = None if table == member.table else table
        self.room.to_show[member] = None


class _Say(Command[requests.Say], kind=requests.Say):
    aftermath, is_chat = "", True

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Say]:
        return [requests.Say("")]

    def carry_out(self) -> None:
        member = self.member
        self.room.context.say(replies.Said(checked_line(self.request.text), member.id, member.name))


class _Proclaim(Command[requests.Proclaim], kind=requests.Proclaim):
    is_chat = True

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Proclaim]:
        return [requests.Proclaim("")]

    def check(self) -> None:
        match = self.game.match
        is_president = bool(match.results) and match.results[-1].finish[0] == self.member.player
        require(match.rules.presidents_rule and is_president and not match.ending, "not-president")

    def carry_out(self) -> None:
        game, text = self.game, checked_line(self.request.text)
        game.notes.decree = Decree(self.member.name, text, len(game.match.results) + 1)
        self.room.context.explain("decree", name=self.member.name, text=text)
