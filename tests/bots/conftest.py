import textwrap

import pytest


@pytest.fixture
def bot_file(tmp_path):
    """Saves Python source in a folder of bots, and gives its path."""

    def save(source, name="bot.py"):
        path = tmp_path / "bots" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else textwrap.dedent(source).encode())
        return str(path)

    return save
