"""The commands, on Windows' own Python. Give `--wine DIR`, such as /tmp/win."""

import asyncio
import csv
import io
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.bots.classroom import FIRST
from tests.e2e.lines import play_by_lines
from tests.e2e.test_matches import newest_record
from tests.e2e.wine import Wine, on_windows
from tests.processes import run, running

PATIENCE = 600
PROGRAM = """
import json, sys
for line in sys.stdin:
    print((json.loads(line)["legal"] or [""])[0], flush=True)
"""
# The middle process ends at once, so the last has no parent to be found by. It holds the pipes.
LEAVES_AN_ORPHAN = """
import json, subprocess, sys, time
if sys.argv[1:] == ["last"]:
    import socket
    socket.create_connection(("127.0.0.1", {port})).recv(1)
elif sys.argv[1:] == ["middle"]:
    subprocess.Popen([sys.executable, __file__, "last"], stdout=sys.stdout)
elif "Ann" not in json.loads(input())["view"]["players"]:
    subprocess.run([sys.executable, __file__, "middle"], stdout=sys.stdout)
    time.sleep(999)
"""


@pytest.fixture(scope="module")
def wine(pytestconfig):
    if not (folder := pytestconfig.getoption("wine")):
        pytest.skip("needs --wine DIR")
    return Wine(Path(folder).absolute())


@pytest.fixture
def windows(wine, tmp_path):
    return wine.options() | {"cwd": tmp_path, "stdin": subprocess.DEVNULL}


def succeeds(*arguments, **options):
    done = run(*arguments, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def serving(folder, windows):
    flags = "--listen", "127.0.0.1", "--port", 0, "--no-announce", "--no-web", "--data", folder
    with running("serve", *flags, **windows) as server:
        server.address = server.stdout.readline().split()[-1]
        server.key = next(line for line in server.stdout if "fingerprint" in line)
        server.port = int(server.address.partition(":")[2])
        yield server
        server.kill()
        assert "Traceback" not in server.stderr.read()


def test_bots_play_at_a_server_whose_backup_brings_the_match_back(windows, tmp_path):
    (tmp_path / "Łukasz.py").write_text(FIRST)
    with serving("data", windows) as server:
        table = "--server", server.address, "--count", 3, "--players", 3, "--rounds", 2
        table += "--matches", 1, "--clock", 0, "--move-time", PATIENCE, "--strict"
        assert "match 1: Łukasz" in succeeds("bot", "Łukasz.py", *table, **windows)
        record = asyncio.run(newest_record(server.port))
        succeeds("backup", "copy.db", "--data", "data", **windows)
    assert "what it replaced" in succeeds("restore", "copy.db", "--data", "data", **windows)
    with serving("data", windows) as restored:
        assert (asyncio.run(newest_record(restored.port)), restored.key) == (record, server.key)


def test_a_match_is_played_line_by_line(windows):
    flags = "--plain", "--rounds", 1, "--players", 3
    with running("play", *flags, **windows | {"stdin": subprocess.PIPE}) as game:
        assert "won the match" in play_by_lines(game)
        said, errors = game.communicate("review\nback\nquit\n", PATIENCE)
        assert "Review for" in said and "Traceback" not in errors
    assert game.returncode == 0 and "Matches won" in succeeds("stats", **windows)


def test_programs_play_a_class_that_is_in_a_network_folder(wine, windows, tmp_path):
    files = {
        "Łukasz/bot.py": f"open('bot.py').close()\n{FIRST}",
        "ann/bot.py": FIRST,
        "../bo/main.py": PROGRAM,  # Wine cannot start a process in a network folder.
        "../bo/command.txt": "python main.py",
        "cy/command.txt": "cd src && python main.py",
    }
    for name, text in files.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    share = wine.share(tmp_path / "class")
    shell = f"exec:cd {on_windows(tmp_path / 'bo')} && python main.py"
    bots = rf"{share}\*\bot.py", rf"{share}\*\command.txt", "bo", shell
    flags = "--players", 4, "--matches", 1, "--rounds", 1, "--move-time", PATIENCE, "--jobs", 2
    marks = succeeds("arena", *bots, *flags, "--csv", **windows)
    assert marks.startswith("\ufeffname,")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(marks[1:]))}
    assert "drive letter" in rows.pop("cy")["error"]
    results = {name: (row["matches"], row["faults"]) for name, row in rows.items()}
    assert results == dict.fromkeys(["ann", "Łukasz", "bo", "main"], ("1", "0"))


@pytest.mark.parametrize("ending", ["stall", "kill"])
def test_a_bot_and_all_that_it_started_stop(windows, tmp_path, ending):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        (tmp_path / "main.py").write_text(LEAVES_AN_ORPHAN.format(port=listener.getsockname()[1]))
        flags = "--strict", "--move-time", 30 if ending == "stall" else PATIENCE
        with running(
            "arena", "exec:python main.py", "casual", "casual", *flags, **windows
        ) as arena:
            orphan, _ = listener.accept()
            if ending == "stall":
                assert "took more than" in arena.communicate(timeout=PATIENCE)[1]
        with orphan, suppress(ConnectionResetError):
            orphan.settimeout(PATIENCE)
            assert orphan.recv(1) == b""
