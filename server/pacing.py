"""How long the server waits before it acts for a seat."""

from collections.abc import Sequence
from random import Random

from president.engine.round import Round
from president.protocol.models import Settings

BETWEEN_ROUNDS = 8.0
AUTOMATIC_EXCHANGE = 1.5
# At a table with no clock, a player who has dropped gets this long.
DROPPED_WITHOUT_CLOCK = 60.0
BETWEEN_PROBES = 0.1
TIMEOUTS_UNTIL_AWAY = 2
# People get this long to jump in before any bot moves.
FAIR_MOMENT = 1.2

_LEAD_FACTOR = 1.7  # The play that won the trick stays in sight.
_NOBODY_IN_FACTOR = 0.5
_USUAL_PASS_TIMES = (0.9, 1.3, 1.8, 2.6)


def bot_pause(settings: Settings, round: Round, people_in: list[int]) -> float:
    pause = settings.pace * (1 if round.trick else _LEAD_FACTOR)
    if not people_in:
        return pause * _NOBODY_IN_FACTOR
    # In company the wait rests only on what all can see, so it tells nobody who could jump in.
    fair = bool(round.conditions.to_complete)
    if settings.solo:
        fair = any(it.kind == "jump-in" and it.player in people_in for it in round.decisions)
    return max(pause, FAIR_MOMENT) if fair else pause


def automatic_pass_pause(own_times: Sequence[float], random: Random) -> float:
    """As long as this player takes to pass by choice, so the two cannot be told apart."""
    return random.choice(own_times or _USUAL_PASS_TIMES) * random.uniform(0.85, 1.15)
