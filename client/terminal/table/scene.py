"""All that goes into one picture of the table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from president.client.labels import title_of
from president.client.mirror import TimeLeft
from president.client.terminal.faces import written
from president.client.terminal.kit.text import Line, Text, shortened
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.moments import Moment
from president.engine import events as ev
from president.engine.cards import Cards
from president.engine.exchange import Tax, taxes
from president.engine.round import RESTING
from president.engine.view import View
from president.protocol.models import MemberInfo
from president.words import _, say
from president.words.names import level_name, ordinal

HURRY_SECONDS = 5
_EMBLEMS = dict(zip(ev.Title, "♛▲ ▼✗", strict=True))
_BADGES = dict(
    zip(ev.Title, ("president", "vice-president", "citizen", "vice-scum", "scum"), strict=True)
)


def badge(title: ev.Title, text: str) -> Line:
    return [(_BADGES[title], text)]


def title_text(view: View, title: ev.Title) -> str:
    return say(title_of(view, title))


def clock_text(left: TimeLeft) -> Line:
    seconds, bank = math.ceil(left.seconds), math.ceil(left.bank)
    text = f"{seconds}s+{bank}" if bank else f"{seconds}s"
    return [("alarm" if seconds + bank <= HURRY_SECONDS else "strong", text)]


@dataclass
class Scene:
    view: View
    log: Sequence[Line]
    corner: Text = ""
    skin: str = ""
    members: Mapping[int, MemberInfo] = field(default_factory=dict)  # By player.
    clocks: Mapping[int, TimeLeft] = field(default_factory=dict)
    chooser: Chooser | None = None  # None where the hand is only looked at.
    open_hands: Sequence[Cards] = ()
    rivals_hands: Sequence[Cards] = ()  # By player, where they lie open before one who plays.
    moment: Moment | None = None
    animated: bool = False
    talk: Sequence[Line] = ()  # Chat and notices, for where the scores hide the log.
    remarks: Sequence[Text] = ()  # For under the scores.
    decree: str = ""
    rules_title: str = ""
    sheet: tuple[ev.RoundEnded, ...] = ()  # The results by person, if they are not by seat.

    @property
    def scored(self) -> View:
        return structs.replace(self.view, results=self.sheet) if self.sheet else self.view

    @property
    def felt(self) -> str:
        return "revolt" if self.view.conditions.reversed else "felt"

    @property
    def shows_scores(self) -> bool:
        return self.view.phase in RESTING and bool(self.view.results) and not self.moment

    @property
    def taxes(self) -> list[Tax]:
        """This round's, until its first card is played."""
        view = self.view
        begun = any(isinstance(event, ev.Played) for event in view.history)
        return [] if begun else taxes(view.rules, view.results, view.seating)

    def is_acting(self, player: int) -> bool:
        return player in self.view.awaited

    def badge(self, player: int) -> Line:
        """The title, and for how many rounds running it has been held."""
        title = self.view.results[-1].title_of(player) if self.view.results else None
        if title is None:
            return []
        streak = abs(self.view.results[-1].streaks[player])
        return badge(title, f" {title_text(self.view, title)}{f' ×{streak}' * (streak > 1)} ")

    def emblem(self, player: int) -> Line:
        """The title, where there is no room for its name."""
        title = self.view.results[-1].title_of(player) if self.view.results else None
        return [("", "  ")] if title is None else badge(title, f"{_EMBLEMS[title]} ")

    def name(self, player: int, room: int) -> Line:
        ink = "bad" if self.absence(player) else "strong" if player == self.view.me else ""
        return [(ink, shortened(self.view.players[player], room))]

    def absence(self, player: int) -> str:
        """Why a bot is playing someone's seat, or soon will be."""
        member = self.members.get(player, MemberInfo(0, ""))
        if member.place in ("gone", "removed"):
            return _("has left")
        return _("offline") if not member.connected else _("away") if member.away else ""

    def tag(self, player: int) -> str:
        member = self.members.get(player, MemberInfo(0, ""))
        if player == self.view.me:
            return _("tag|you")
        return say(level_name(member.level)) if member.level else _("tag|bot") * member.bot

    def doing(self, player: int) -> Line:
        """A word or two on where a player stands in this trick."""
        view = self.view
        if player in view.places:
            return [("good", _("out {place}", place=ordinal(view.places[player])))]
        if self.is_acting(player):
            return clock_text(self.clocks[player]) if player in self.clocks else [("", _("to act"))]
        for tax in self.taxes:
            if tax.payer == player:
                gifts = (it for it in view.history if isinstance(it, ev.Gave))
                owed = tax.count - sum(it.count for it in gifts if it.giver == player)
                paid = _("paid {count}", count=tax.count)
                return [("bad", _("owes {count}", count=owed) if owed else paid)]
        if reason := view.sitting_out.get(player):
            return [("bad", _("skipped"))] if reason == "skipped" else [("", _("passed"))]
        own = [play for play in view.trick if play.player == player]
        return written(own[-1].move.cards) if own else []
