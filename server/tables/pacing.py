"""How long a room waits, in seconds."""

from collections.abc import Sequence
from random import Random

BETWEEN_ROUNDS = 8.0
AUTOMATIC_EXCHANGE = 1.5
# At a table with no clock, a player who has dropped gets this long.
DROPPED_WITHOUT_CLOCK = 60.0
UNDO_MAKE_HOST = 60.0
TIMEOUTS_UNTIL_AWAY = 2
# From a play, people get this long to jump in before any bot moves. Alone, they hold nobody up.
FAIR_MOMENT = 3.0
SOLO_MOMENT = 10.0

# For those who are offline.
AWAITED_FOR_REMATCH = 20.0
HOST_KEPT = 3 * 60.0
PLACE_KEPT = 15 * 60.0
PROGRAMS_PLACE_KEPT = 60.0
NIGHT_KEPT = 3 * 3600.0
ATTENDANCE_STORED = 5 * 60.0  # So a crash can end a night this much early.
DESERTED_ROOM_KEPT = 24 * 3600.0

_LEAD_FACTOR = 1.7  # The play that won the trick stays in sight.
_NOBODY_IN_FACTOR = 0.5
_USUAL_PASS_TIMES = (0.9, 1.3, 1.8, 2.6)


def bot_pause(pace: float, is_lead: bool, people_are_in: bool) -> float:
    return pace * (_LEAD_FACTOR if is_lead else 1) * (1 if people_are_in else _NOBODY_IN_FACTOR)


def automatic_pass_pause(own_times: Sequence[float], random: Random) -> float:
    """As long as this player takes to pass by choice, so the two cannot be told apart."""
    return random.choice(own_times or _USUAL_PASS_TIMES) * random.uniform(0.85, 1.15)
