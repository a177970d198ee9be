"""A table's rules for a guest: a few lines while waiting, and each house rule as it comes up."""

from functools import lru_cache

from president.client.cues import cues
from president.client.terminal.app import App
from president.client.terminal.faces import chips
from president.client.terminal.kit.text import Line, Text, joined, wrap, wrap_all
from president.client.terminal.pages.settings import remember
from president.engine.options import Rules
from president.engine.view import View
from president.presentation.primer import primer
from president.protocol.rule_text import Tip
from president.words import _, language, ngettext

_READING_SECONDS = 8


@lru_cache(maxsize=8)
def _tips(rules: Rules, spoken: str) -> list[Tip]:
    return primer(rules)


def _illustrated(tip: Tip) -> Line:
    title = [("accent", tip.title), ("dim", " ·")] * bool(tip.title)
    return joined([joined(map(chips, tip.picture), " › "), title, tip.text])


def primer_lines(rules: Rules) -> list[Text]:
    tips = _tips(rules, language())
    return [[("accent", _("How this table plays"))], *map(_illustrated, tips)]


def fitted_primer(rules: Rules, width: int, height: int) -> list[Line]:
    """As many whole rules as there is room for, and where to find the rest."""
    texts = primer_lines(rules)
    for kept in range(len(texts), 1, -1):
        lines = wrap_all(texts[:kept], width, indent=2)
        if more := len(texts) - kept:
            rest = ngettext("{count} more is under Rules.", "{count} more are under Rules.", more)
            lines += wrap([("dim", rest)], width)
        if len(lines) <= height:
            return lines
    return []


class HouseRuleNote:
    """It stays until the player has had time to read it, and has moved on."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.text: Line = []
        self._since = 0.0
        self._was_asked = False

    def follow(self, view: View) -> None:
        app, met = self._app, self._app.preferences.rules_met
        if self._was_asked and not view.decision and self._has_had_time:
            self.text = []
        if not self.text and (tip := self._due(view, met)):
            self.text, self._since, self._was_asked = _illustrated(tip), app.ui.clock(), False
            remember(app, "rules_met", [*met, tip.key])
            app.ui.announce(_("House rule: {rule}", rule=tip.text))
        self._was_asked |= bool(view.decision)

    @property
    def _has_had_time(self) -> bool:
        return self._app.ui.plain or self._app.ui.clock() > self._since + _READING_SECONDS

    @staticmethod
    def _due(view: View, met: list[str]) -> Tip | None:
        """The one that touches this player most, of those that they have not met."""
        unmet = [it for it in _tips(view.rules, language()) if it.cues and it.key not in met]
        if not unmet or view.me not in view.seating:
            return None
        return next((it for cue in cues(view) for it in unmet if cue in it.cues), None)
