"""The tests' deals repeat, and the product's never do."""

import subprocess
import sys

from tests.processes import COMMAND
from tests.seeded import SEED


def first_hand(command):
    played = subprocess.run([*command, "play"], input="", capture_output=True, text=True)
    return next(line for line in played.stdout.splitlines() if line.startswith("Your hand"))


def test_a_tests_deals_follow_from_its_seed(monkeypatch):
    hand = first_hand(COMMAND)
    assert first_hand(COMMAND) == hand
    monkeypatch.setenv(SEED, "another")
    assert first_hand(COMMAND) != hand


def test_the_product_takes_no_seed():
    product = [sys.executable, "-m", "president"]
    assert first_hand(product) != first_hand(product)
