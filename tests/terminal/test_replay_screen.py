"""The replay viewer."""

import re

from tests.server.turnover import ROUNDS, play_with_turnover
from tests.terminal.screen import PAGE_DOWN, TAB, terminal


def test_a_match_that_people_joined_and_left_is_replayed_from_every_seat(tmp_path):
    (record := tmp_path / "match.json").write_text(play_with_turnover(tmp_path / "data"))
    with terminal("replay", record) as viewer:
        for number, dealt_in in enumerate(ROUNDS, start=1):
            viewer.wait_for(f"Round {number} of 3")
            seen = []
            for _ in dealt_in:
                before = viewer.lines[0]
                viewer.type(TAB)
                viewer.until(lambda before=before: viewer.lines[0] != before)
                seen += re.findall(r"Replay, as (\w+)", viewer.lines[0])
                assert re.search("▐[2-9JQKA]", viewer.text)
            assert sorted(seen) == dealt_in
            viewer.type(PAGE_DOWN)
