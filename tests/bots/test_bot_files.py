import shlex
import shutil
import zlib
from pathlib import Path
from random import Random

import pytest
from msgspec import structs

from president import PASS, Match, Mistake, rules_from
from president.engine.record import record_of
from president.runners.faults import BotFault
from president.runners.loader import checked, open_bot
from president.runners.runner import Terms
from president.runners.source import source_of
from tests.bots.matches import played
from tests.bots.test_coach import EVERY_DECISION
from tests.engine.positions import Position
from tests.processes import run

EXAMPLES = Path(__file__).parents[2] / "examples"
FOLLOWING = Position("7C 3C", "5C 8C 8D 9C", "4C 6C").do("0 7C").match.view(1)


def opened(path, faults, move_time=30.0, strict=False):
    return open_bot(checked(source_of(path))[0], Terms(move_time, strict, faults.append))


def answers(path, matches=1, asks=1, view=FOLLOWING, **options):
    faults, said = [], []
    with opened(path, faults, **options) as make:
        for _ in range(matches):
            bot = make(Random(0))
            said += [str(bot.decide(view)) for _ in range(asks)]
    return said, faults


def evening(bot):
    """The bot's views, in a match that others join and leave, and whose round 2 it misses."""
    match = Match(rules_from({"preset": "tycoon", "rounds": 4, "min_players": 3}), "abc")
    for dealt_in in ([0, 1, 2], [1, 2, 3], [0, 2, 3, 4], [0, 1, 4]):
        if dealt_in[-1] == len(match.players):
            match.enrol(f"P{dealt_in[-1]}")
        match.deal(match.shuffled(bot.random, dealt_in))
        while match.decisions:
            view = match.view(match.decisions[0].player)
            if view.me == 0:
                yield view
            match.apply(view.me, bot.decide(view) if view.me == 0 else view.timeout_action())


def test_a_move_may_be_listed_typed_or_in_other_suits(bot_file):
    path = bot_file("""
        from president import Card, Move
        moves = iter([lambda view: view.legal[1], "9", "pass", "8d", Move((Card.D8,))])
        def play(view):
            move = next(moves)
            return move(view) if callable(move) else move
    """)
    assert answers(path, asks=5) == (["9", "9", "pass", "8", "8"], [])


def test_a_move_may_be_a_list_of_cards_or_of_their_names(bot_file):
    path = bot_file("""
        from president import Card
        moves = iter([[Card.D8], ["9C"], ("8",), Card.C9, [], ["pass"]])
        def play(view): return next(moves)
    """)
    assert answers(path, asks=6) == (["8", "9", "8", "9", "pass", "pass"], [])


@pytest.mark.parametrize(
    ("name", "meant"),
    [("give_back", "give"), ("jumpIn", "jump_in"), ("dsicard", "discard"), ("exchange", "give")],
)
def test_a_function_with_nearly_the_right_name_gets_a_warning(bot_file, name, meant):
    source = f"def {name}(view): pass\ndef score(move): pass\ndef play(view): pass\n"
    (warning,) = checked(source_of(bot_file(source)))[1]
    assert warning.startswith(name) and warning.endswith(f"name it {meant}.")
    assert not checked(source_of(bot_file(f"{source}{name}(None)")))[1]


def test_a_file_sees_the_very_view_as_players_come_and_go(bot_file, capfd):
    path = bot_file("""
        import zlib
        def play(view):
            print(zlib.crc32(repr(view).encode()))
            return view.legal[0]
    """)
    with opened(path, [], strict=True) as make:
        views = [structs.replace(it, time_left=30.0) for it in evening(make(Random(0))) if it.legal]
    sums = [zlib.crc32(repr(view).encode()) for view in views]
    assert list(map(int, capfd.readouterr().err.split())) == sums


def test_a_file_works_as_people_save_it(bot_file):
    bot_file("BEST = -2", "engine.py")
    bot_file("raise SystemExit", "random.py")
    source = """import dataclasses, engine, random
@dataclasses.dataclass
class Café:
    cups: int = 0
def play(view):
    print("thinking…")
    return view.legal[engine.BEST]
if __name__ == "__main__":
    raise SystemExit
"""
    path = bot_file(source.replace("\n", "\r\n").encode("utf-8-sig"), "my bot (2).py")
    assert answers(path) == (["9"], [])


def test_state_lasts_for_a_match_and_no_longer(bot_file):
    bot_file("seen = []", "memory.py")
    path = bot_file("""
        import memory
        calls = []
        def play(view):
            calls.append(1)
            memory.seen.append(1)
            return view.legal[max(len(calls), len(memory.seen)) - 1]
    """)
    assert answers(path, matches=2, asks=2) == (["8", "9", "8", "9"], [])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (bot.py, line 2)"),
        ("return '5'", "play returned '5'. Too low: you need a card above 7."),
        ("return 'A'", "You hold no ace."),
        ("view.legal[0]", "play returned None. Return one of view.legal"),
        ("raise SystemExit", "SystemExit"),
        ("return input()", "EOFError"),
        ("import os; os._exit(1)", "its process ended"),
        ("raise Exception('\\x1b[2J\\ud800')", "Exception: \ufffd[2J"),
    ],
)
def test_a_fault_is_explained_and_a_legal_move_made(bot_file, body, cause):
    said, faults = answers(bot_file(f"def play(view):\n    {body}"), asks=2)
    assert said == ["pass", "pass"] and len(faults) == 2
    assert cause in faults[0] and "holding 5C 8C 8D 9C" in faults[0]


def test_the_report_says_how_to_reproduce_the_fault(bot_file):
    path = bot_file("def play(view):\n    return view.legal[7]", "my bot.py")
    _, (fault,) = answers(path)
    _, *command = shlex.split(fault.partition("To reproduce: ")[2])
    again = run(*command).stderr
    assert "\nmy bot.py: IndexError" in again and "line 2" in again and "click" not in again
    bot_file("def play(view):\n    return view.legal[0]", "my bot.py")
    assert run(*command).stdout == "play 8C\n"
    assert run("retry", path, path).returncode == 2


def test_a_bot_that_keeps_stalling_sits_out_the_match(bot_file):
    path = bot_file("def play(view):\n    while True: pass")
    said, faults = answers(path, matches=2, asks=5, move_time=0.02)
    assert said == ["pass"] * 10
    assert all("more than 0.02 s" in fault for fault in faults)
    assert ["not asked again" in fault for fault in faults] == [False, False, True, True]


def test_the_tables_clock_shortens_the_time_to_think(bot_file):
    path = bot_file("def play(view):\n    return '9' if view.time_left == 18 else '8'")
    assert answers(path, view=structs.replace(FOLLOWING, time_left=20.0))[0] == ["9"]


def test_strict_stops_at_a_fault(bot_file):
    with pytest.raises(BotFault, match="play returned"):
        answers(bot_file("def play(view): pass"), strict=True)


@pytest.mark.parametrize(
    ("source", "fix"),
    [
        ("def play(view)\n", "SyntaxError: expected ':' (bot.py, line 1)"),
        ("import nothing_like_it", "No module named 'nothing_like_it' (bot.py, line 1)"),
        ("def move(view): pass", "no function play"),
        ("def play(view): pass".encode("utf-16"), "UTF-8"),
        (b"\x89PNG\0\0", "Cannot load"),
    ],
)
def test_a_file_that_cannot_load_gets_one_sentence(bot_file, source, fix):
    with pytest.raises(Mistake) as caught:
        answers(bot_file(source))
    assert fix in str(caught.value) and "\n" not in str(caught.value)


@pytest.mark.parametrize(("source", "fix"), [("shrap", "mean sharp"), ("no.py", "Cannot read")])
def test_an_unknown_bot_gets_one_sentence(source, fix):
    with pytest.raises(Mistake, match=fix):
        answers(source)


def test_each_kind_of_decision_has_its_function(bot_file):
    path = bot_file("""
        def log(kind, answer):
            with open(__file__ + ".log", "a") as file:
                print(kind, file=file)
            return answer
        def play(view): return view.legal[0]
        def jump_in(view): return log("jump_in", view.legal[0])
        def give(view, count): return log("give", view.hand[-count:])
        def hand_on(view, count): return log("hand_on", list(view.hand[:count]))
        def discard(view, count): return log("discard", " ".join(map(str, view.hand[:count])))
        def ask(view, ranks): return log("ask", str(ranks[-1]))
        def sit(view, players): return log("sit", players[-1])
    """)
    faults = []
    with opened(path, faults) as one, opened(path, faults) as two, opened(path, faults) as three:
        played(rules_from(EVERY_DECISION), [one, two, three])
    assert not faults
    called = set(Path(f"{path}.log").read_text().split())
    assert called == {"jump_in", "give", "hand_on", "discard", "ask", "sit"}


def test_a_missing_function_takes_the_timeouts_choice():
    position = Position("7C 3C", "5C 4D", "7D 7H 7S 4C", jump_in=True).do("0 7C")
    assert answers(str(EXAMPLES / "first.py"), view=position.match.view(2)) == ([str(PASS)], [])


@pytest.mark.parametrize("example", ["first.py", "counter.py", "lookahead.py"])
def test_an_example_plays_without_fault_and_the_same_each_time(example):
    rules = rules_from({"preset": "tycoon", "rounds": 1 if example == "lookahead.py" else 3})
    with opened(str(EXAMPLES / example), [], strict=True) as make:
        first, second = (record_of(played(rules, [make, *["casual"] * 3])) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("example", ["counter.py", "lookahead.py", "javascript"])
def test_an_example_plays_on_as_players_come_and_go(example):
    if example == "javascript" and not shutil.which("node"):
        pytest.skip("needs node")
    with opened(str(EXAMPLES / example), [], strict=True) as make:
        assert {view.round for view in evening(make(Random(0)))} == {1, 3, 4}
