import re
from pathlib import Path

import pytest

from tests.bots.test_bot_files import FOLLOWING

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("bots.md", "arena.md"))


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
def test_each_example_runs(code):
    if "gymnasium" in code or "pettingzoo" in code:
        pytest.importorskip("pettingzoo", reason="PettingZoo does not install on every Python")
    names = {}
    exec(code, names)
    assert "play" not in names or names["play"](FOLLOWING) in FOLLOWING.legal


def test_the_view_has_every_field_that_is_documented():
    section = MANUAL.partition("## The view")[2].partition("## Decisions")[0]
    fields = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", section, re.MULTILINE)))
    assert len(fields) > 20 and all(hasattr(FOLLOWING, field) for field in fields)
