import json

import pytest

from president import rules_from
from president.arena.decisions import decisions_of
from president.bots.simple import RandomBot
from president.engine.record import record_of
from tests.bots.matches import played
from tests.bots.test_coach import EVERY_DECISION
from tests.processes import run

RECORD = {
    "rules": {"rounds": 1},
    "players": ["Ann", "bot", "Cy"],
    "dealer": 2,
    "rounds": [
        {
            "hands": ["3C 6D 9H", "4S 8H KS", "5C QD"],
            "actions": [[0, "play", "3C"], [1, "play", "4S"], [2, "pass"], [0, "play", "6D"]],
        }
    ],
}
STOPS = """
    asked = 0
    def play(view):
        global asked
        asked += 1
        print("thinking", asked)
        breakpoint()
        return view.legal[-2] if view.pile and len(view.legal) > 1 else view.legal[0]
"""


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "match.json"
    path.write_text(json.dumps(RECORD))
    return path


def test_a_record_gives_back_every_decision_that_the_bot_was_asked():
    asked = []

    class Noting(RandomBot):
        def decide(self, view):
            asked.append((view, action := super().decide(view)))
            return action

    for seed in range(3):
        asked.clear()
        match = played(rules_from(EVERY_DECISION), [Noting, "random", "random"], seed)
        moments = list(decisions_of(record_of(match), 0))
        assert [it for it in moments if it in asked] == asked
        # Another's jump can come before this one is offered its own.
        assert {it.view.decision.kind for it in moments if it not in asked} <= {"jump-in"}


def test_retry_lists_the_decisions_and_stops_in_the_one_chosen(bot_file, record):
    path = bot_file(STOPS)
    first, second = run("retry", path, record).stdout.splitlines()
    assert "play 4S" in first and "holding 8H KS" in second
    done = run("retry", path, record, "--decision", 2, input="p asked * 111\nc\n")
    assert "Pile: 6. Legal: 8 K pass\nexpert: p" in done.stdout and "222" in done.stdout
    assert done.stdout.count("thinking") == 1 and done.stdout.endswith("bot.py: play KS\n")
    assert (
        "111"
        in run("retry", path, record, "--decision", 2, "--fresh", input="p asked * 111\nc\n").stdout
    )


def test_retry_takes_any_seat_and_any_kind_of_bot(record):
    done = run("retry", "casual", record, "--player", "Cy", "--decision", 1)
    assert "in the record: pass" in done.stdout and done.stdout.endswith("casual: play 5C\n")
    for flags, fix in [
        ([], "--player: Ann, bot, Cy"),
        (["--player", "Cy", "--decision", 2], "list"),
    ]:
        done = run("retry", "casual", record, *flags)
        assert done.returncode == 2 and fix in done.stderr


def test_breakpoint_stops_under_only_and_is_passed_over_otherwise(bot_file, tmp_path):
    command = ["arena", bot_file(STOPS), "casual", "casual", "--rounds", 1, "--strict"]
    done = run(*command, "--only", 2, "--jobs", 2, input="p asked * 111\n\nc\np asked * 111\n")
    assert done.returncode == 0
    assert (done.stderr.count("(Pdb) 111"), done.stderr.count("(Pdb) 222")) == (2, 1)
    assert run(*command, "--only", 2, input="q\n").returncode == 130
    assert run(*command, "--matches", 1, "--logs", tmp_path / "logs").returncode == 0
    assert (tmp_path / "logs" / "bot.log").read_text().count("passed over") == 1


def test_retry_shows_a_programs_fault_however_many_came_before(program, tmp_path):
    path = tmp_path / "match.json"
    path.write_text(record_of(played(rules_from({"rounds": 1}), ["casual"] * 3)).to_json())
    done = run("retry", program("print('hm')"), path, "--player", "P0", "--decision", 6)
    assert done.returncode == 2 and "it wrote 'hm'" in done.stderr
