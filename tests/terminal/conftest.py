import sys

import pytest

from tests.terminal.player import prefer

if sys.platform == "win32":
    collect_ignore_glob = ["test_*_screen.py"]  # They need a pseudo-terminal.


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
