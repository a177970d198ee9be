"""The strongest level: a network trained by self-play, and a solver for the endings."""

from collections.abc import Sequence

from president.bots.base import Bot
from president.bots.endings import forced_win
from president.bots.notes import Notes, notes_on
from president.bots.position import position_of, worth_weighing
from president.bots.sharp import by_rule_of_thumb
from president.engine.actions import Action
from president.engine.view import View


class ExpertBot(Bot):
    _notes: Notes | None = None

    def decide(self, view: View) -> Action:
        # Imported here so that NumPy is loaded only where an expert plays.
        from president.bots.network import weigh

        if not (view.decision and worth_weighing(view.decision)):
            return by_rule_of_thumb(view)
        self._notes = notes_on(view, self._notes)
        return best_of(view, weigh([position_of(view, self._notes)])[0].ranked)


def best_of(view: View, ranked: Sequence[Action]) -> Action:
    """The network's favourite, unless only another action is proved to win."""
    return forced_win(view, ranked) or ranked[0]
