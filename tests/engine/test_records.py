import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from president import Mistake
from president.engine.options import OPTIONS
from president.engine.record import read_record, record_of, replay, report

HANDS = ["3C 3D 9H", "5S 5H", "4C KD"]
ACTIONS = [
    [0, "play", "3C 3D"],
    [1, "play", "5S 5H"],
    [2, "pass"],
    [0, "pass"],
    [2, "play", "KD"],
    [0, "pass"],
    [2, "play", "4C"],
]
RECORD = {
    "format": 1,
    "rules": {"preset": "standard", "rounds": 1},
    "players": ["Ann", "Bo", "Cy"],
    "dealer": 2,
    "rounds": [{"hands": HANDS, "actions": ACTIONS}],
}


def refereed(**changes):
    return report(read_record(json.dumps(RECORD | changes)))


def one_round(hands=HANDS, actions=ACTIONS):
    return [{"hands": hands, "actions": actions}]


def test_a_report():
    found = refereed(comment="More keys are ignored.")
    assert found["rounds"][0].pop("turns")[:3] == [[0, "3 33"], [1, "55 pass"], [2, "pass"]]
    assert found == {
        "rounds": [{"finish": [1, 2, 0], "points": [0, 2, 1]}],
        "totals": [0, 2, 1],
        "winners": [1],
        "error": None,
    }


def test_an_illegal_action_stops_the_report_just_before_it():
    found = refereed(rounds=one_round(actions=[*ACTIONS[:2], [0, "pass"], *ACTIONS[2:]]))
    assert found["error"] == {"round": 0, "action": 2, "code": "out-of-turn"}
    assert (found["rounds"][0]["finish"], found["winners"]) == ([1], None)


def test_moves_are_listed_by_card_where_suits_matter():
    rounds = one_round(["3C 3D 4C 5C", "6S", "KD"], [[0, "play", "3C"]])
    found = refereed(rules={"runs": True}, rounds=rounds)
    assert found["rounds"][0]["turns"] == [[0, "3C 3C3D 3C-4C-5C"]]


def test_the_product_writes_every_option():
    written = record_of(replay(read_record(json.dumps(RECORD)))).rules
    assert written.keys() > {name for name, option in OPTIONS.items() if not option.later}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_records_as_people_save_and_type_them(encoding):
    text = json.dumps(RECORD, indent=1).replace("\n", "\r\n").replace("3C 3D", " 3c  3d")
    assert report(read_record(text.replace("pass", "Pass").encode(encoding))) == refereed()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 3}, "format 3"),
        ({"dealer": 3}, "no player 3"),
        ({"players": "Ann"}, "players"),
        ({"rounds": one_round(["3C", "3C", "4C"], [])}, "3C is dealt more often"),
        ({"rounds": one_round(["3C", "*", "4C"], [])}, r"\* is dealt more often"),
        ({"rounds": one_round(["3C", "", "4C"], [])}, "empty"),
        ({"rounds": one_round(["3C", "1X", "4C"], [])}, "not a card"),
        ({"rounds": one_round(actions=[[-1, "pass"]])}, "no player -1"),
        ({"rounds": one_round(actions=[[0, "plya", "3C"]])}, "did you mean play"),
        ({"rounds": one_round(actions=[[0, "play"]])}, "not an action"),
        ({"rounds": one_round(actions=[]) * 2}, "unfinished"),
        ({"rounds": one_round() * 2}, "after the match"),
        ({"rules": {}, "rounds": one_round() + one_round(["3C", "4C", "5C"], [])}, "tax"),
    ],
)
def test_a_file_that_is_no_record_is_a_mistake(changes, words):
    with pytest.raises(Mistake, match=words):
        refereed(**changes)


@pytest.mark.parametrize("data", [b"", b"[" * 100_000, b"\xff\xfe\xfd", b"null"])
def test_so_is_one_that_is_not_json(data):
    with pytest.raises(Mistake, match="not a match record"):
        read_record(data)


WORDS = ["play", "run", "pass", "give", "discard", "ask", "sit", "last-round", "3C", "5S 5H", ""]


@given(st.lists(st.lists(st.integers(-1, 3) | st.sampled_from(WORDS) | st.text(), max_size=4)))
def test_any_actions_give_a_report_or_a_mistake(actions):
    with suppress(Mistake):
        assert refereed(rounds=one_round(actions=ACTIONS[:1] + actions))["rounds"][0]["turns"]
