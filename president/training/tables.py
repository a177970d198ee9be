"""Many matches side by side, so that the network can answer all their decisions at once."""

from collections.abc import Sequence
from random import Random

from president.bots import LEVELS
from president.bots.driver import questions
from president.bots.expert import best_of
from president.bots.network import Weights, weigh
from president.bots.notes import Notes
from president.bots.position import Position, position_of, worth_weighing
from president.bots.sharp import by_rule_of_thumb
from president.engine.actions import Action, Decision
from president.engine.match import Match
from president.engine.options import Rules

NETWORK, PAST_SELF = "expert", "past expert"


class Table:
    """A match at which the other levels play by themselves, and the network's seats wait."""

    def __init__(self, rules: Rules, levels: Sequence[str], random: Random) -> None:
        self.match = Match(rules, levels, random.randrange(len(levels)))
        self._bots = [None if it in (NETWORK, PAST_SELF) else LEVELS[it](random) for it in levels]
        # Each seat keeps its own, as it would at a real table.
        self._notes = [Notes(rules) for _ in levels]
        self._asking = questions(self.match, random)
        self.decision: Decision = next(self._asking)

    @property
    def level_on_turn(self) -> str:
        return self.match.players[self.decision.player]

    def next_position(self) -> Position | None:
        """Plays on until the network has a choice to make, or the match is over."""
        while self.skip_forced():
            if position := self.position():
                return position
        return None

    def skip_forced(self) -> bool:
        """Makes the moves that are no choice. False once the match is over."""
        while not self.match.ending:
            if len(self.decision.legal) != 1:
                return True
            self.answer(self.decision.legal[0])
        return False

    def position(self) -> Position | None:
        """The open decision if it is the network's to weigh. Otherwise it is answered."""
        player = self.decision.player
        view, bot = self.match.view(player), self._bots[player]
        if not bot and worth_weighing(self.decision):
            self._notes[player].read(view)
            return position_of(view, self._notes[player])
        self.answer(bot.decide(view) if bot else by_rule_of_thumb(view))
        return None

    def answer(self, action: Action) -> None:
        try:  # noqa: SIM105  # `suppress` would cost a tenth of a move.
            self.decision = self._asking.send(action)
        except StopIteration:
            pass


def play_matches(tables: Sequence[Table]) -> None:
    """Plays matches under one rule set to their ends, making the moves that `expert` would."""
    while waiting := {table: at for table in tables if (at := table.next_position())}:
        tables = list(waiting)
        play_turn(waiting)


def play_turn(
    waiting: dict[Table, Position], weights: Weights | None = None, solving: bool = True
) -> None:
    verdicts = weigh([*waiting.values()], weights) if waiting else []
    for table, (ranked, *_) in zip(waiting, verdicts, strict=True):
        view = table.match.view(table.decision.player)
        table.answer(best_of(view, ranked) if solving else ranked[0])
