"""Many matches side by side, so that the network can answer all their decisions at once."""

from collections.abc import Sequence
from random import Random

from president.bots import LEVELS
from president.bots.driver import questions
from president.bots.network import Weights, weigh
from president.bots.notes import Notes
from president.bots.position import Position, position_of, worth_weighing
from president.bots.sharp import by_rule_of_thumb
from president.engine.actions import Action, Decision
from president.engine.match import Match
from president.engine.options import Rules

NETWORK = "expert"


class Table:
    """A match at which the other levels play by themselves, and the network's seats wait."""

    def __init__(self, rules: Rules, levels: Sequence[str], random: Random) -> None:
        self.match = Match(rules, levels, random.randrange(len(levels)))
        self._bots = [None if level == NETWORK else LEVELS[level](random) for level in levels]
        # Each seat keeps its own, as it would at a real table.
        self._notes = [Notes(rules, len(levels)) for _ in levels]
        self._asking = questions(self.match, random)
        self.decision: Decision = next(self._asking)

    def next_position(self) -> Position | None:
        """Plays on until the network has a choice to make, or the match is over."""
        match = self.match
        while not match.ending:
            decision = self.decision
            if len(decision.legal) == 1:
                self.answer(decision.legal[0])
                continue
            view, bot = match.view(decision.player), self._bots[decision.player]
            if bot:
                self.answer(bot.decide(view))
            elif worth_weighing(decision):
                notes = self._notes[decision.player]
                notes.read(view)
                return position_of(view, notes)
            else:
                self.answer(by_rule_of_thumb(view))
        return None

    def answer(self, action: Action) -> None:
        try:  # noqa: SIM105  # `suppress` would cost a tenth of a move.
            self.decision = self._asking.send(action)
        except StopIteration:
            pass


def play_matches(tables: Sequence[Table], weights: Weights | None = None) -> None:
    """Plays every match to its end, making the moves that `expert` would with these weights."""
    while waiting := {table: at for table in tables if (at := table.next_position())}:
        tables, positions = list(waiting), list(waiting.values())
        verdicts = weigh(positions, weights)
        for table, position, verdict in zip(tables, positions, verdicts, strict=True):
            table.answer(position.candidates[verdict.best])
