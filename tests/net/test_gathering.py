import pytest

from president.server.net.gathering import CROWD, GATHER_SECONDS, Gathering


class Machine:
    """A request arrives every millisecond, and a turn of the reactor takes `work` seconds."""

    def __init__(self, work):
        self.now = self.worked = self.slept = 0
        self.work = work

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.worked

    def sleep(self, seconds):
        assert seconds <= GATHER_SECONDS * 1.001
        self.now += seconds
        self.slept += seconds

    def poll(self, timeout):
        self.now += 0.001
        self.worked += self.work


@pytest.mark.parametrize(
    ("connections", "work", "timeout", "syncing", "gathers"),
    [
        (CROWD, 1e-4, 1, False, True),
        (CROWD, 1e-4, None, False, True),
        (4, 1e-4, 1, False, False),
        (CROWD, 9e-4, 1, False, False),
        (CROWD, 1e-4, 0, False, False),
        (CROWD, 1e-4, 1, True, False),
    ],
    ids=["a crowd", "no timer", "one table", "flat out", "work is due", "a sync is under way"],
)
def test_only_a_crowd_that_leaves_the_server_idle_is_gathered(
    connections, work, timeout, syncing, gathers
):
    machine = Machine(work)
    poll = Gathering(machine.poll, lambda: connections, lambda: syncing, machine)
    for _ in range(2000):
        poll(timeout)
    assert bool(machine.slept) == gathers


def test_a_crowd_that_begins_to_play_flat_out_is_let_go():
    machine = Machine(1e-5)
    poll = Gathering(machine.poll, lambda: CROWD, lambda: False, machine)
    for work, gathers in (1e-5, True), (1.2e-3, False):
        machine.work = work
        for _ in range(1000):
            before = machine.slept
            poll(1)
        assert (machine.slept > before) == gathers
