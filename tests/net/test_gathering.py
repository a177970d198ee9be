import pytest

from president.server.net.gathering import (
    CALM_SECONDS,
    CROWD,
    GATHER_SECONDS,
    Gathering,
    is_calm_crowd,
)
from tests.server.rig import Rig, on_turn


class Machine:
    """A request arrives every millisecond."""

    def __init__(self):
        self.now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def poll(self, timeout):
        self.now += 0 if timeout == 0 else 0.001


@pytest.mark.parametrize(
    ("may_wait", "timeout", "turn"),
    [(True, 1, GATHER_SECONDS), (True, None, GATHER_SECONDS), (False, 1, 0.001), (True, 0, 0)],
    ids=["a calm crowd", "no timer", "no crowd", "work is due"],
)
def test_how_long_a_turn_of_the_reactor_takes(may_wait, timeout, turn):
    machine = Machine()
    poll = Gathering(machine.poll, lambda: may_wait, machine)
    for _ in range(100):
        poll(timeout)
    assert machine.now == pytest.approx(100 * turn)


def test_one_table_that_plays_flat_out_stops_a_crowd_from_being_gathered(tmp_path):
    rig = Rig(tmp_path)
    bots = rig.begin(people=0, bots=3)
    assert not is_calm_crowd(rig.server)
    for at in range(CROWD):
        rig.connect(address=f"10.0.0.{at}")
    for _ in range(6):
        rig.wait(0.05)
        on_turn(bots).act()
        assert is_calm_crowd(rig.server)
    for _ in range(6):
        on_turn(bots).act()
    assert not is_calm_crowd(rig.server)
    rig.wait(CALM_SECONDS)
    assert is_calm_crowd(rig.server)
