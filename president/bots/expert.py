"""The strongest level: a network trained by self-play."""

from president.bots.base import Bot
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
        position = position_of(view, self._notes)
        return position.candidates[weigh([position])[0].best]
