import sys
import textwrap

import pytest


@pytest.fixture(autouse=True)
def temporary_logs(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))


@pytest.fixture
def bot_file(tmp_path):
    """Saves Python source in a folder of bots, and gives its path."""

    def save(source, name="bot.py"):
        path = tmp_path / "bots" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else textwrap.dedent(source).encode())
        return str(path)

    return save


@pytest.fixture
def program(bot_file):
    """A program that runs this for each `question`, as a BOT."""

    def make(body):
        loop = "import json, os, sys\nfor n, question in enumerate(map(json.loads, sys.stdin)):"
        path = bot_file(f"{loop}\n    {body}", "my program.py")
        return f'exec:"{sys.executable}" -S -u "{path}"'

    return make
