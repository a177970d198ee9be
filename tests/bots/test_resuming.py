"""A tournament that is stopped halfway."""

import json
import shlex
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from president.arena.journal import Journal, Start
from tests.bots.arenas import ONE_ROUND, run_arena
from tests.bots.classroom import CHANCY
from tests.bots.test_programs import wait_for
from tests.processes import run, running

COUNTING = "import builtins, os, time; builtins.matches = getattr(builtins, 'matches', 0) + 1"
# While there is a file `stall`, it stops for good in its fifth match in a process.
STALLING = f"""
{COUNTING}
if builtins.matches == 5 and os.path.exists("stall"):
    open("stalled", "w").close()
    time.sleep(999)
{CHANCY.rstrip()} if random.random() > 0.02 else 1 / 0
"""


@pytest.fixture
def field(bot_file, tmp_path):
    bot_file(STALLING, "ann.py")
    bot_file("def play(:", "bo.py")
    flags = "--seed", 5, "--move-time", 999, "--json"
    return ["bots", "casual", "random", "--matches", 40, "--rounds", 1, *flags]


def stopped(tmp_path, how, *arguments):
    (stall := tmp_path / "bots" / "stall").touch()
    with running("arena", *arguments, cwd=tmp_path) as arena:
        wait_for(stall.with_name("stalled").exists)
        arena.send_signal(how)
        said, noted = arena.communicate(timeout=60)
    stall.unlink()
    return arena.returncode, said, noted


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("more", [["--save", "my games"], ["--jobs", 2]], ids=["saved", "jobs"])
def test_ctrl_c_gives_the_standings_so_far_and_the_way_to_the_same_end(field, tmp_path, more):
    (tmp_path / "bots" / "cy.py").write_text(CHANCY)
    whole = run("arena", *field, cwd=tmp_path).stdout
    status, said, noted = stopped(tmp_path, signal.SIGINT, *field, *more, "--report", "r.html")
    played = json.loads(said)["matches"]
    assert status == 130 and 4 <= played < 40 and f"after {played} of 40 matches" in noted
    assert f"matches: {played}." in (tmp_path / "r.html").read_text()
    _, *command = shlex.split(noted.partition("To go on: ")[2])
    assert run(*command, cwd=tmp_path).stdout == whole
    assert "matches: 40." in (tmp_path / "r.html").read_text()


def test_a_saved_tournament_outlives_its_process_but_not_a_change_of_bots(field, tmp_path):
    (tmp_path / "bots" / "cy.py").write_text(CHANCY)
    whole = run("arena", *field, "--save", "whole", cwd=tmp_path).stdout
    stopped(tmp_path, signal.SIGTERM, *field, "--save", "games")
    games = tmp_path / "games"
    with next(games.rglob("*.jsonl")).open("ab") as journal:
        journal.truncate(journal.tell() - 9)

    assert "--resume" in run("arena", *field, "--save", "games", cwd=tmp_path).stderr
    assert "leave out --seed" in run("arena", "--resume", games, "--seed", 1).stderr
    assert "no tournament" in run("arena", "--resume", tmp_path).stderr
    (tmp_path / "bots" / "cy.py").write_text(f"{CHANCY}# Better.")
    assert "cy has changed" in run("arena", "--resume", games).stderr
    (tmp_path / "bots" / "cy.py").write_text(CHANCY)

    assert run("arena", "--resume", games).stdout == whole
    records = [
        {it.name: it.read_bytes() for it in folder.glob("[!.]*")}
        for folder in (games, tmp_path / "whole")
    ]
    assert records[0] == records[1] and len(records[0]) == 40
    assert run("arena", "--resume", games, "--csv").stdout.startswith("name,matches,")


def test_a_folder_whose_records_were_deleted_starts_afresh(tmp_path):
    command = "arena", "casual", "random", "random", "--matches", 3, "--json", "--save", tmp_path
    run(*command, "--seed", 1)
    for record in tmp_path.glob("*.json"):
        record.unlink()
    assert run(*command, "--seed", 2).stdout == run(*command[:-2], "--seed", 2).stdout
    assert len(list(tmp_path.glob("*.json"))) == 3


def test_progress_counts_the_matches_of_a_worker_that_has_not_reported(bot_file, tmp_path):
    held = "while builtins.matches == 2 and not os.path.exists('go'): time.sleep(0.01)"
    bots, told = [bot_file(f"{COUNTING}\n{held}\n{CHANCY}"), "casual", "casual"], []

    def on_progress(played, planned):
        told.append(played)
        if played == 1:
            (tmp_path / "bots" / "go").touch()

    with ThreadPoolExecutor(1) as executor:
        options = {"executor": executor, "journal": Journal(tmp_path, Start({}))}
        report = run_arena(bots, ONE_ROUND, matches=6, on_progress=on_progress, **options)
    assert told[:2] == [0, 1] and told[-1] == 6 and not report.bots[0].faults
