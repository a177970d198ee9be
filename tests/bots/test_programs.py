import json
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest

from president import PASS, Mistake, rules_from
from president.engine.record import record_of
from tests.bots.arenas import run_arena
from tests.bots.matches import played
from tests.bots.test_bot_files import EXAMPLES, FOLLOWING, answers, opened
from tests.bots.test_coach import EVERY_DECISION
from tests.processes import running


def test_a_program_reads_the_view_with_cards_as_they_are_typed(program, capfd):
    # The trial run, when it is loaded, may be stopped in the middle of a line.
    bot = program("print('', json.dumps(question), sep='\\n', file=sys.stderr); print(' 8d\\r')")
    assert answers(bot) == (["8"], [])
    question = json.loads(capfd.readouterr().err.splitlines()[-1])
    view = question.pop("view")
    assert question == {"kind": "play", "legal": ["8", "9", "pass"], "count": 0}
    assert (view["hand"], view["counts"], view["me"]) == (["5C", "8C", "8D", "9C"], [1, 4, 2], 1)
    assert view["pile"] == {"cards": ["7C"], "rank": "7", "run": False, "text": "7"}
    assert (view["history"][-1]["event"], view["history"][-1]["move"]) == ("played", view["pile"])
    assert view["exchange"] == [{"event": "picked-up", "player": 1, "cards": view["hand"]}]
    assert view["aside"] == FOLLOWING.aside
    assert len(view["unseen"]) == 47 and view["time_left"] == 30 and view["rules"]["rounds"] == 5


def test_it_starts_afresh_for_each_match_and_an_empty_line_is_the_timeouts_choice(program):
    bot = program("print(['8', '9', ''][n])")
    assert answers(bot, matches=2, asks=3) == (["8", "9", "pass"] * 2, [])


@pytest.mark.parametrize("more", [{}, {"runs": True, "jokers": 2, "wild_rank": "5"}])
def test_a_program_answers_every_kind_of_decision(program, more, capfd):
    bot = program(
        "sys.stderr.write(question['kind'] + ' '); hand = question['view']['hand']; "
        "print((question['legal'] or [' '.join(hand[-question['count']:])])[0])"
    )
    with opened(bot, [], strict=True) as a, opened(bot, [], strict=True) as b:
        for seed in range(4):
            played(rules_from(EVERY_DECISION | more), [a, b, "random"], seed)
    kinds = {"play", "jump-in", "give", "hand-on", "discard", "ask", "sit"}
    assert set(capfd.readouterr().err.split()) == kinds


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("print(5)", "it answered '5'. Too low"),
        ("print('thinking'); print(8)", "print all else to standard error"),
        ("1 / 0", "ZeroDivisionError"),
        ("print('8' * 99999)", "a line with no end"),
        ("print(8, end='')", "a newline and a flush"),
    ],
)
def test_a_programs_fault_is_explained_and_a_legal_move_made(program, body, cause):
    said, faults = answers(program(body), asks=2, move_time=0.02 if "flush" in cause else 30)
    assert said == ["pass", "pass"] and len(faults) == 2
    assert all(cause in it and "holding 5C 8C 8D 9C" in it for it in faults)


@pytest.mark.parametrize(
    ("bot", "fix"),
    [("exec:", "Put a command"), ("exec:no-such-thing x", "at once.*no-such-thing")],
)
def test_a_program_that_cannot_start_gets_one_sentence(bot, fix):
    with pytest.raises(Mistake, match=fix):
        answers(bot)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_command_file_works_as_people_save_it_and_runs_in_its_folder(bot_file, encoding):
    bot_file("input(); print(9)", "main.py")
    line = f'\r\n"{sys.executable}" main.py \r\n\r\n'
    assert answers(bot_file(line.encode(encoding), "command.txt")) == (["9"], [])
    with pytest.raises(Mistake, match="must hold one line"):
        answers(bot_file("cd src\npython main.py", "command.txt"))


@pytest.mark.parametrize("ending", ["terminate", "kill", "stall"])
@pytest.mark.parametrize("is_program", [False, True])
def test_nothing_that_a_bot_started_is_left_running(
    program, bot_file, tmp_path, is_program, ending
):
    pids = tmp_path / "pids"
    # The helper's parent ends at once, and the helper holds the bot's pipes.
    middle = (
        "import subprocess, sys; sleep = [sys.executable, '-c', 'import time; time.sleep(999)']"
        f"; print(subprocess.Popen(sleep, stdout=1).pid, end=' ', file=open({str(pids)!r}, 'a'))"
    )
    body = (
        f"import os, subprocess, sys, time; subprocess.run([sys.executable, '-c', {middle!r}]); "
        f"print(os.getpid(), file=open({str(pids)!r}, 'a'), flush=True); time.sleep(999)"
    )
    bot = (
        program(f"question['view']['time_left'] < 999 and sys.exit(); {body}")
        if is_program
        else bot_file(f"def play(view):\n    {body}")
    )

    def wait_until_it_stalls():
        wait_for(lambda: pids.exists() and pids.read_text().endswith("\n"))

    def wait_until_all_have_ended():
        wait_for(lambda: not any(map(is_running, map(int, pids.read_text().split()))))

    if ending == "stall":
        with ThreadPoolExecutor() as thread, opened(bot, faults := [], move_time=999) as runner:
            answer = thread.submit(runner(Random(0)).decide, FOLLOWING)
            wait_until_it_stalls()
            runner.child.deadline = 0
            assert answer.result(60) == PASS and "took more than" in faults[0]
            wait_until_all_have_ended()
        return
    flags = "--logs", tmp_path / "logs", "--save", tmp_path / "games", "--move-time", 999
    with running("arena", bot, "casual", "casual", *flags) as arena:
        wait_until_it_stalls()
        getattr(arena, ending)()
    wait_until_all_have_ended()


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(("folder", "tool"), [("javascript", "node"), ("java", "javac")])
def test_an_example_in_another_language_plays_without_fault(folder, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    rules = rules_from(EVERY_DECISION | {"runs": True, "jokers": 2})
    with opened(str(EXAMPLES / folder), [], strict=True) as make:
        record = record_of(played(rules, [make, "casual", "casual"]))
    follows = [it for round in record.rounds for it in round.actions if it[:2] == (0, "play")]
    assert len(follows) > 10


def test_a_program_is_named_for_its_file_and_can_follow_the_seed(program):
    bot = program(
        "import random; n or random.seed(os.environ['PRESIDENT_SEED']); "
        "print(random.choice(question['legal'] or ['']))"
    )
    first, second = (run_arena([bot, "casual", "casual"], matches=2, seed=3) for _ in range(2))
    assert first == second and first.bots[0].name == "my program"
