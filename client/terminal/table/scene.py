"""All that goes into one picture of the table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from president.client.mirror import TimeLeft
from president.client.terminal.faces import written
from president.client.terminal.kit.text import Line, Text
from president.client.terminal.narration import ordinal
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.moments import Moment
from president.engine import events as ev
from president.engine.cards import Cards
from president.engine.exchange import Tax, taxes
from president.engine.round import RESTING
from president.engine.view import View
from president.protocol.models import MemberInfo

HURRY_SECONDS = 5
BADGES = dict(zip(ev.Title, ("PRES", "VP", "CIT", "VS", "SCUM"), strict=True))
BADGE_WIDTH = 6


def badge(title: ev.Title, text: str) -> Line:
    return [(str(title).lower(), text)]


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
    moment: Moment | None = None
    animated: bool = False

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
        return [] if begun else taxes(view.rules, view.results)

    def is_acting(self, player: int) -> bool:
        view = self.view
        if view.phase != "exchange":
            return view.turn == player
        gave_back = (it.giver for it in view.history if isinstance(it, ev.Gave))
        return any(tax.receiver == player for tax in self.taxes) and player not in gave_back

    def badge(self, player: int) -> Line:
        """The title, and for how many rounds running it has been held."""
        title = self.view.titles[player]
        if title is None:
            return []
        streak = abs(self.view.results[-1].streaks[player])
        text = f"{BADGES[title]}×{streak}" if streak > 1 else BADGES[title]
        return badge(title, text.replace("×", "" if streak > 9 else "×").center(BADGE_WIDTH))

    def name(self, player: int) -> Line:
        mine = player == self.view.me
        return [("strong" if mine else "", self.view.players[player])]

    def presence(self, player: int) -> str:
        """Who is really playing the seat."""
        member = self.members.get(player, MemberInfo(0, ""))
        if member.away or not member.connected:
            return "away" if member.connected else "offline"
        return "you" if player == self.view.me else member.level or ("bot" if member.bot else "")

    def doing(self, player: int) -> Line:
        """A word or two on where a player stands in this trick."""
        view = self.view
        if player in view.places:
            return [("good", f"out {ordinal(view.places[player])}")]
        if self.is_acting(player):
            return clock_text(self.clocks[player]) if player in self.clocks else [("", "to act")]
        for tax in self.taxes:
            if tax.payer == player:
                gifts = (it for it in view.history if isinstance(it, ev.Gave))
                owed = tax.count - sum(it.count for it in gifts if it.giver == player)
                return [("bad", f"owes {owed}" if owed else f"paid {tax.count}")]
        if player in view.passed:
            return [("", "passed")]
        for event in reversed(view.this_trick):
            if isinstance(event, ev.Skipped) and event.player == player:
                return [("bad", "skipped")]
            if isinstance(event, ev.Played) and event.player == player:
                return written(event.move.cards)
        return []
