from contextlib import contextmanager

import pytest

from tests.terminal.player import prefer
from tests.terminal.screen import stacked, terminal


@pytest.fixture(autouse=True)
def ann(home):
    """The user is Ann, and bots do not keep her waiting."""
    prefer()


@pytest.fixture
def rule_file(tmp_path):
    def write(text):
        path = tmp_path / "rules.toml"
        path.write_text(text)
        return path

    return write


@pytest.fixture
def dealt(rule_file):
    """Ann has the first hand, and leads if it holds the 3 of clubs."""

    @contextmanager
    def start(*hands, rules="", **options):
        path = rule_file(f'first_lead = "holds-3c"\n{rules}')
        flags = "--rules", path, "--players", len(hands)
        with terminal("play", *flags, command=stacked(*hands), **options) as ann:
            ann.wait_for("▸ Your")
            yield ann

    return start
