"""Whole matches between real processes."""

import asyncio
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from president import PRESETS
from president.protocol import replies, requests
from tests.bots.arenas import UNHURRIED
from tests.e2e.clients import connected
from tests.processes import run, running, serving

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("matches") / "data") as process:
        yield process


async def newest_record(port):
    async with connected(port) as client:
        history = await client.request(requests.GetHistory(everyone=True), replies.History)
        request = requests.GetRecord(history.matches[0].id)
        return (await client.request(request, replies.RecordFile)).text


@pytest.mark.parametrize("preset", PRESETS)
def test_bots_play_a_match_whose_record_the_referee_accepts(server, preset, tmp_path):
    flags = "--server", server.address, "--rules", preset, "--count", 4, "--matches", 1
    result = run("bot", "random", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    _, line = result.stdout.splitlines()
    path = tmp_path / "match.json"
    path.write_text(record := asyncio.run(newest_record(server.port)))
    report = json.loads(run("replay", path, "--json").stdout)
    assert report["error"] is None
    assert f"match 1: {json.loads(record)['players'][report['winners'][0]]} " in line


def test_a_bot_whose_output_is_closed_stops(server):
    with running("bot", "casual", "--server", server.address, "--count", 4) as bots:
        bots.stdout.readline()
        bots.stdout.close()
        assert bots.wait(60) != 0 and "Traceback" not in bots.stderr.read()


def test_a_users_file_takes_the_empty_seats_of_another_process(server, tmp_path):
    path = tmp_path / "engine.py"
    path.write_text("def play(view):\n    print('thinking')\n    return str(view.legal[0])\n")
    flags = "--server", server.address, "--matches", 2, *UNHURRIED
    with running("bot", "casual", *flags, "--count", 2, "--rounds", 2) as opener:
        code = opener.stdout.readline().split()[-1]
        joiner = run("bot", path, *flags, "--table", code.lower(), "--count", 2, "--strict")
        assert (opener.wait(60), joiner.returncode) == (0, 0)
        assert joiner.stdout == opener.stdout.read() and joiner.stdout.count("won in 2") == 2


@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules" / "msgpackr").exists()),
    reason="needs Node and `npm install`",
)
def test_the_javascript_bot_plays_a_match_with_every_kind_of_decision(server, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        'preset = "party"\ngive_back = "ask"\nseating = "president-picks"\nrounds = 20\n'
        "seven_gives = true\nten_discards = true\nruns = true\njokers = 2\n"
    )
    flags = "--server", server.address, "--rules", rules, "--count", 3, "--matches", 1
    with running("bot", "random", *flags, "--clock", 0) as opener:
        code = opener.stdout.readline().split()[-1]
        command = ["node", ROOT / "examples" / "bot.js", "127.0.0.1", str(server.port), code]
        script = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (script.returncode, script.stderr) == (0, "")
        assert script.stdout.strip() in opener.stdout.readline()
