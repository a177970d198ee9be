import csv
import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from president import PRESETS, Mistake
from president.arena.schedule import batches, fixture
from president.arena.standings import share
from president.engine.record import read_record, replay
from tests.bots.arenas import ONE_ROUND, UNHURRIED, arena_command, run_arena
from tests.processes import run

FIRST = "def play(view): return view.legal[0]"
CHANCY = "import random\ndef play(view): return random.choice(view.legal)"


@pytest.mark.parametrize(("bots", "players"), [(4, 4), (5, 3), (8, 4), (9, 6), (30, 4), (30, 8)])
def test_each_bot_plays_each_deal_from_every_seat_and_once_in_a_batch(bots, players):
    matches = bots * 53 + 2
    lots = [[fixture(n, bots, players, 0) for n in lot] for lot in batches(matches, bots, players)]
    assert sorted(it.number for lot in lots for it in lot) == list(range(1, matches + 1))
    for lot in lots:
        assert set(Counter((it.deal, bot) for it in lot for bot in it.bots).values()) == {1}
    seats = {(it.deal, *seat) for lot in lots for it in lot for seat in enumerate(it.bots)}
    assert len(seats) == matches * players


def test_luck_cancels_between_equal_bots():
    for bot in run_arena(["casual"] * 4, matches=40).bots:
        assert (bot.match_win_rate.mean, bot.points_per_round.mean) == (0.25, 1.5)


def test_intervals_hold_the_truth_19_times_in_20():
    random, held = Random(0), 0
    for _ in range(400):
        # The matches of a deal tend to go the same way.
        chances = [random.choice([0.05, 0.55]) for _ in range(40)]
        estimate = share([sum(random.random() < it for _ in range(4)) for it in chances], [4] * 40)
        held += estimate.low <= 0.3 <= estimate.high
    assert 0.92 < held / 400 < 0.985


def test_the_result_follows_the_seed_and_not_the_jobs(bot_file):
    command = ["arena", *UNHURRIED, "random", bot_file(CHANCY), "sharp", "--matches", 7, "--json"]
    alone, shared, other = (
        run(*command, *more) for more in (["--seed", 0], ["--seed", 0, "--jobs", 2], ["--seed", 1])
    )
    report = json.loads(alone.stdout)
    assert alone.stdout == shared.stdout and report["bots"] != json.loads(other.stdout)["bots"]
    assert report["matches"] == 7
    assert [bot["name"] for bot in report["bots"]] == ["random", "bot", "sharp"]
    for key in ("match_win_rate", "first_rate", "last_rate"):
        assert sum(bot[key] for bot in report["bots"]) == pytest.approx(1)


def test_a_dask_cluster_gives_the_same_result(bot_file):
    from distributed import Client, LocalCluster

    bots = ["random", bot_file(CHANCY), "sharp"]
    with (
        LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        remote = run_arena(bots, ONE_ROUND, matches=6, seed=0, executor=client.get_executor())
    assert remote == run_arena(bots, ONE_ROUND, matches=6, seed=0)


def test_a_bot_has_nowhere_in_memory_to_keep_a_deal(bot_file):
    path = bot_file("""
        import builtins
        seen = vars(builtins).setdefault("seen", set())
        fresh = True
        def play(view):
            global fresh
            if fresh:
                hand = frozenset(view.exchange[0].cards)
                assert all(hand & other for other in seen), "another hand of a known deal"
                seen.add(hand)
            fresh = False
            return view.legal[0]
    """)
    assert run_arena([path, "casual", "casual"], ONE_ROUND, matches=6).bots[0].faults == 0


def test_a_folder_is_a_tournament_that_survives_its_worst_bots(bot_file):
    for name in ("ann.py", "bo.py", "=cmd().py", "名前.py"):
        bot_file(FIRST, name)
    bot_file("def play(view): print('hi'); return 1 / 0", "crash.py")
    bot_file("def play(:", "typo.py")
    folder = Path(bot_file("HELP = 1", "_shared.py")).parent
    done = arena_command(folder, "--matches", 5, "--rounds", 1, "--csv", encoding="utf-8")
    rows = {row["name"]: row for row in csv.DictReader(done.stdout.splitlines())}
    assert list(rows) == ["'=cmd()", "ann", "bo", "crash", "typo", "名前"]
    typo = rows.pop("typo")
    assert "SyntaxError" in typo["error"] and (typo["matches"], typo["last_rate"]) == ("0", "")
    assert {row["matches"] for row in rows.values()} == {"4"}
    assert [name for name, row in rows.items() if row["faults"] != "0"] == ["crash"]
    assert done.stderr.count("ZeroDivisionError") == done.stderr.count("Left out") == 1


def test_only_replays_the_match_of_a_fault(bot_file):
    path = bot_file(f"{CHANCY} if random.random() > 0.02 else None")
    bots, faults, again = [path, "casual", "casual"], [], []
    run_arena(bots, matches=3, seed=7, on_fault=faults.append)
    number = int(faults[0].rpartition("--seed 7 --only ")[2])
    assert run_arena(bots, seed=7, only=number, on_fault=again.append).matches == 1
    assert again == faults


def test_strict_stops_the_arena(bot_file):
    done = arena_command(
        bot_file("def play(view): pass"), "casual", "casual", "--strict", "--jobs", 2
    )
    assert done.returncode == 2 and not done.stdout
    assert "play returned None" in done.stderr and "Traceback" not in done.stderr


def test_saved_records_replay_to_the_report_and_are_never_overwritten(tmp_path):
    folder, progress = tmp_path / "records", []
    bots = ["casual", "casual", "sharp", "random"]
    report = run_arena(
        bots, PRESETS["parlor"], matches=8, save=folder, on_progress=lambda *it: progress.append(it)
    )
    matches = [replay(read_record(path.read_bytes())) for path in folder.iterdir()]
    wins = Counter(match.players[match.ending.winners[0]] for match in matches)
    assert [bot.name for bot in report.bots] == ["casual", "casual 2", "sharp", "random"]
    assert [bot.match_win_rate.mean for bot in report.bots] == [
        wins[bot.name] / 8 for bot in report.bots
    ]
    assert progress == [(played, 8) for played in range(9)]
    assert "casual 2" in report.as_text() and "Vice-Scum" in report.as_text()
    with pytest.raises(Mistake, match="choose another folder"):
        run_arena(bots, save=folder)


@pytest.mark.parametrize(
    ("bots", "options", "fix"),
    [
        (["casual"] * 2, {}, "at least 3 bots"),
        (["casual"] * 3, {"players": 4}, "at least 4 bots"),
        (["casual"] * 9, {}, "--players 4"),
        (["casual"] * 3, {"move_time": float("nan")}, "--move-time"),
        (["casual"] * 3, {"matches": 0}, "at least 1"),
    ],
)
def test_a_mistake_names_its_fix(bots, options, fix):
    with pytest.raises(Mistake, match=fix):
        run_arena(bots, **options)
