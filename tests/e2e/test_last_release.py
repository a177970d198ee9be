"""The last release's clients, taken from git, play at today's server. Give `--last-release`."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.e2e.lines import play_by_lines
from tests.processes import running

RELEASE = "c3a0147"
PRESIDENT = [sys.executable, "-m", "president"]
# That release's own tests know how to read its screen.
AT_THE_FULL_SCREEN = """
import sys
from tests.terminal.player import MATCH_OVER, play_until, prefer
from tests.terminal.screen import terminal

prefer()
with terminal("join", sys.argv[1], "--table", sys.argv[2], "--name", "Ann") as ann:
    play_until(MATCH_OVER, ann)
"""

pytestmark = [
    pytest.mark.skipif("not config.getoption('last_release')", reason="needs --last-release"),
    pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal"),
]


@pytest.fixture
def released(tmp_path):
    """The options that make a process run that release."""
    root, folder = Path(__file__).parents[2], tmp_path / "release"
    archive = subprocess.run(["git", "archive", RELEASE], cwd=root, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs a checkout with commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder)}}
    origin = [sys.executable, "-c", "import president.protocol as it; print(it.__file__)"]
    assert subprocess.check_output(origin, text=True, **options).startswith(str(folder))
    return options


@pytest.mark.parametrize("preset", ["standard", "daifugo"])
def test_its_bots_and_terminals_play_a_whole_match(server, released, preset):
    table = "--rules", preset, "--rounds", 3, "--players", 4, "--pace", "instant", "--clock", 0
    flags = "--server", server.address, "--count", 2, "--matches", 1, "--name", "Old", *table
    with running("bot", "casual", *flags, program=PRESIDENT, **released) as bots:
        code = bots.stdout.readline().split()[-1]
        script = [sys.executable, "-c", AT_THE_FULL_SCREEN]
        join = "join", server.address, "--table", code, "--name", "Bo", "--plain"
        with (
            running(server.address, code, program=script, **released) as ann,
            running(*join, program=PRESIDENT, stdin=subprocess.PIPE, **released) as bo,
        ):
            said = play_by_lines(bo)
            assert "won the match" in said, said[-2000:]
            assert ann.wait(60) == 0, ann.stderr.read()
        result, noted = bots.communicate(timeout=60)
    assert bots.returncode == 0 and "won in 3 rounds" in result, noted
