"""What thinking costs. Work is counted in steps and never by the clock, so seeded games repeat."""

# The price of each thing that a search does. A step takes about half a microsecond.
TO_CONSIDER = 1  # A move, in filtering or ordering them.
TO_LIST = 6  # A move, or a choice of cards to part with.
TO_SUPPOSE = 10  # That a rival holds some cards.
TO_MAKE = 30  # A move.


class OutOfWork(Exception):
    """The search would do more work than it is allowed."""


class Work:
    """A budget. Work is paid for before it is done, so none is ever done beyond the limit."""

    def __init__(self, limit: int, within: "Work | None" = None) -> None:
        self.left, self._within = limit, within

    def spend(self, steps: int) -> None:
        if steps > self.left:
            raise OutOfWork
        if self._within:
            self._within.spend(steps)
        self.left -= steps
