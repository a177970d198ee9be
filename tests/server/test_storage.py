"""Nothing that anyone was told of is lost."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import structs

from president import Mistake
from president.protocol import replies, requests
from president.server.store import database, schema
from tests.server.rig import Rig, on_turn

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.sql"))


def timeless(view):
    return structs.replace(view, time_left=None)


def rows(rig, table):
    with closing(sqlite3.connect(rig.folder / database.FILE_NAME)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("preset", ["parlor", "daifugo", "classic"])
def test_a_match_goes_on_through_crashes_at_any_point(rig, preset):
    rules = {"preset": preset, "rounds": 3, "give_back": "ask", "seven_gives": True}
    players = rig.begin(3, rules=rules, seats=4, fill=True, password="hush", level="random")
    while not players[0].view.ending:
        stop = players[0].mirror.seq + rig.random.randrange(1, 25)
        rig.play_until(lambda: players[0].mirror.seq >= stop or players[0].view.ending)  # noqa: B023
        before = [timeless(it.view) for it in players]
        rig.crash_and_restart()
        players = [it.come_back() for it in players]
        assert [timeless(it.view) for it in players] == before
    assert rows(rig, "matches") == 1 and players[0].table.has_password


def test_a_move_is_stored_before_anyone_is_told(rig):
    players = rig.begin()
    leader, stored, seen = on_turn(players), rows(rig, "journal"), []
    for client in players:
        client.wire.write = lambda data: seen.append(rows(rig, "journal"))
    leader.act()
    assert seen == [stored + 1] * 3


def test_old_journal_rows_go_and_the_match_still_comes_back(rig):
    ann, *_ = rig.begin(clock=0)
    rig.play_until(lambda: ann.mirror.seq > 20)
    rig.wait(40)
    assert rows(rig, "journal") == 0
    rig.play_until(lambda: ann.mirror.seq > 30)
    rig.crash_and_restart()
    assert ann.come_back().view.history == ann.view.history


def test_a_waiting_room_and_a_finished_table_come_back(rig):
    waiting, _ = rig.gather(2, rules={"preset": "french"}, clock=5)
    over, leaver, _ = rig.begin(rules={"rounds": 1})
    rig.finish(over)
    leaver.send(requests.Leave())
    rig.crash_and_restart()
    assert waiting.come_back().table.settings == waiting.table.settings
    assert over.come_back().view.ending == over.view.ending


def test_banks_and_a_seat_handed_to_a_bot_come_back(rig):
    players = rig.begin(clock=10, bank=20)
    leader = on_turn(players)
    rig.wait(25)
    leader.act()
    rig.crash_and_restart()
    leader = leader.come_back()
    assert leader.session.room.games[0].questions.banks[leader.view.me] == pytest.approx(5, abs=0.1)
    leader.send(requests.SetAway(True))
    rig.crash_and_restart()
    assert leader.come_back().mirror.me.away == "asked"


def test_a_finished_solo_match_does_not_outlast_a_crash(rig):
    rig.finish(rig.begin(1, solo=True, rules={"rounds": 1})[0])
    rig.crash_and_restart()
    rig.wait(1000)
    assert not rig.server.rooms


def test_a_damaged_journal_is_explained(rig):
    rig.begin()
    with rig.server.store.db as db:
        db.execute("UPDATE journal SET steps = x'c1'")
    with pytest.raises(Mistake, match="restore a backup"):
        rig.crash_and_restart()


def test_with_a_full_disk_nobody_is_told_and_nothing_told_is_lost(rig):
    players = rig.begin(rules={"rounds": 500})
    rig.server.store.db.execute("PRAGMA max_page_count = 1")
    rig.play_until(lambda: rig.failed)
    assert "free some disk space" in rig.server.failure
    rig.server.stop()
    rig.settle()
    assert "cannot store" in players[0].heard[-1].message
    rig.crash_and_restart()
    assert players[0].come_back().view.history == players[0].view.history


def test_an_unreadable_table_is_set_aside_and_the_rest_come_back(rig, caplog):
    (broken,), (whole,) = rig.begin(1), rig.begin(1)
    with rig.server.store.db as db:
        db.execute("UPDATE rooms SET state = x'00' WHERE code = ?", (broken.mirror.code,))
    rig.crash_and_restart()
    assert "cannot be opened" in caplog.text
    caplog.clear()
    assert whole.come_back().view.hand and rows(rig, "rooms") == 2


@pytest.mark.parametrize("harm", ["overwritten", "torn", "newer", "foreign"])
def test_a_database_that_cannot_be_used_is_explained_and_left_alone(rig, harm):
    rig.begin()
    rig.server.stop()
    path = rig.folder / database.FILE_NAME
    if harm in ("newer", "foreign"):
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {'user_version' if harm == 'newer' else 'application_id'} = 99")
    else:
        kept = 4096 if harm == "torn" else 0
        path.write_bytes(path.read_bytes()[:kept].ljust(path.stat().st_size, b"x"))
    before = path.read_bytes()
    with pytest.raises(
        Mistake, match={"newer": "upgrade", "foreign": "another"}.get(harm, "damaged")
    ):
        rig.start()
    assert path.read_bytes() == before


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(rig, monkeypatch):
    (ann,) = rig.begin(1)
    released, step = schema.MIGRATIONS, "ALTER TABLE profiles ADD COLUMN motto TEXT;"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, step + "NOT SQL;"))
    with pytest.raises(Mistake):
        rig.crash_and_restart()
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, step))
    rig.crash_and_restart()
    rig.crash_and_restart()
    assert ann.come_back().view.hand == ann.view.hand


def test_each_schema_version_has_a_stored_sample():
    assert [it.stem for it in SAMPLES] == [f"v{n + 1}" for n in range(len(schema.MIGRATIONS))]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_stored_sample_opens_whole(tmp_path, sample):
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as db:
        db.executescript(sample.read_text())
    rig = Rig(tmp_path)
    ann = rig.connect("Ann", secret="sample-secret")
    info = ann.ask(requests.GetProfile(), replies.Profile).info
    assert (info.stats.won + info.stats.lost, info.skin) == (1, "velvet")
    assert info.rule_sets["friday"]["eight_cuts"] is True
    assert len(ann.ask(requests.GetReplay(1), replies.Replay).starts) == 2
    ann.send(requests.Join(ann.mirror.seats[0].code))
    assert (ann.view.rules.preset, ann.view.round, ann.mirror.seq) == ("daifugo", 2, 100)
    rig.finish(ann)
