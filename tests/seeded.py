"""`president`, with deals that follow from the test's seed: `python tests/seeded.py ARGUMENTS...`.

The product has no way to seed its deals, since whoever knew the seed would know every hand.
"""

import os
import random
import sys

SEED = "PRESIDENT_TEST_SEED"

_system_random = random.SystemRandom


def next_seed():
    """Each is new, so that a restarted server cannot pass by dealing the same cards again."""
    os.environ[SEED] = os.environ.get(SEED, "") + "+"
    return os.environ[SEED]


def _seeded_for_the_product():
    caller = sys._getframe(1).f_globals["__name__"]
    return random.Random(next_seed()) if caller.startswith("president.") else _system_random()


def seed_deals():
    """Call it before the product is imported."""
    random.SystemRandom = _seeded_for_the_product


def main():
    seed_deals()
    from president.cli import main

    main()


if __name__ == "__main__":
    sys.path[0] = ""  # As under `python -m president`.
    main()
