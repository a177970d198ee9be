"""Nothing that anyone was told of is lost."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from msgspec import structs
from twisted.internet.defer import Deferred

from president import Mistake
from president.protocol import replies, requests
from president.server.folder import KEY_FILE
from president.server.store import backups, database, schema
from tests.processes import run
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


@pytest.mark.parametrize("harm", ["overwritten", "torn", "emptied", "newer", "foreign"])
def test_a_database_that_cannot_be_used_is_explained_and_left_alone(rig, harm):
    rig.begin()
    rig.server.stop()
    path = rig.folder / database.FILE_NAME
    if harm in ("newer", "foreign"):
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {'user_version' if harm == 'newer' else 'application_id'} = 99")
    elif harm == "emptied":
        path.write_bytes(b"")
    else:
        kept = 4096 if harm == "torn" else 0
        path.write_bytes(path.read_bytes()[:kept].ljust(path.stat().st_size, b"x"))
    before = path.read_bytes()
    with pytest.raises(
        Mistake, match={"newer": "upgrade", "foreign": "another"}.get(harm, "damaged")
    ):
        rig.start()
    assert path.read_bytes() == before


def test_an_emptied_database_keeps_its_log(rig):
    rig.begin()
    crashed = shutil.copytree(rig.folder, rig.folder / "crashed")
    (crashed / database.FILE_NAME).write_bytes(b"")
    with pytest.raises(Mistake, match="damaged"):
        Rig(crashed)
    assert (crashed / f"{database.FILE_NAME}-wal").stat().st_size


def test_a_large_job_needs_no_temporary_file(rig):
    """As when a read-only container drops a long journal."""
    journal, process = rig.server.store.journal, psutil.Process()

    def fill():
        for _ in range(2000):
            journal.append(bytes(2000))

    def drop():
        journal.drop_through(journal.last_row)
        counts.append(descriptors())

    descriptors = process.num_handles if sys.platform == "win32" else process.num_fds
    rig.server.stored(fill)
    rig.settle()
    counts = [descriptors()]
    rig.server.stored(lambda: rig.server.store.db.execute("UPDATE journal SET steps = steps || 0"))
    rig.server.stored(drop)
    rig.settle()
    assert counts[1] <= counts[0]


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
    stats = ann.ask(requests.GetProfile(), replies.Profile).info.stats
    phone = rig.connect("Phone")
    phone.send(requests.Link(ann.ask(requests.GetLinkCode(), replies.LinkCode).code))
    assert phone.ask(requests.GetProfile(), replies.Profile).info.stats == stats != info.stats


class SlowDisk:
    """Holds each synced commit until the test lets it finish."""

    def __init__(self, rig):
        self.rig, self.syncing = rig, []
        rig.server.workers.store = self.begin

    def begin(self, work):
        self.syncing.append((work, Deferred()))
        return self.syncing[-1][1]

    def finish(self):
        work, done = self.syncing.pop(0)
        done.callback(work())
        self.rig.settle()


def test_a_person_hears_nothing_until_the_sync_ends_and_tables_share_the_next(rig):
    tables = [rig.begin() for _ in range(3)]
    rig.wait(1)
    disk, leaders = SlowDisk(rig), list(map(on_turn, tables))
    assert [leader.act() for leader in leaders] == [[], [], []]
    disk.finish()
    assert [bool(it.view.pile) for it in leaders] == [True, False, False]
    disk.finish()
    assert all(it.view.pile for it in leaders) and not disk.syncing


def test_bots_alone_do_not_wait_for_the_sync_which_follows_within_a_second(rig):
    bots = rig.gather(0, 3, seats=3, start_when_full=True)
    rig.wait(0.6)
    disk = SlowDisk(rig)
    assert on_turn(bots).act() and not disk.syncing and not rig.server.store.is_synced
    rig.wait(0.5)
    disk.finish()
    assert rig.server.store.is_synced


def test_a_person_who_looks_in_on_bots_is_told_only_what_is_synced(rig):
    bots, watcher = rig.gather(0, 3, seats=3, start_when_full=True), rig.connect("Eve")
    watcher.send(requests.Join(bots[0].mirror.code, watch=True))
    rig.play_until(lambda: any(bot.decision for bot in bots))
    disk = SlowDisk(rig)
    on_turn(bots).act()
    assert watcher.view.pile is None
    disk.finish()
    assert watcher.view.pile


def test_stopping_in_the_middle_of_a_sync_stores_and_tells_everything(rig):
    players = rig.begin()
    SlowDisk(rig)
    on_turn(players).act()
    rig.server.stop()
    rig.settle()
    assert players[0].view.pile and players[0].heard[-1].code == "stopping"
    rig.start()
    assert players[0].come_back().view.pile == players[0].view.pile


def test_another_programs_lock_is_named_and_play_goes_on_when_it_is_released(rig, caplog):
    players = rig.begin()
    with closing(sqlite3.connect(rig.folder / database.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        on_turn(players).act()
        rig.wait(100)
        assert "has locked" in caplog.text and "has locked" in players[0].mirror.chat[-1].text
        assert players[0].view.pile is None and all(it.connected for it in players)
    rig.wait(29)
    assert len(players[0].view.trick) == 1 and not players[0].view.passed and not rig.failed


def test_after_the_machine_has_slept_clocks_start_afresh(rig):
    players = rig.begin()
    rig.wait(20)
    rig.clock.advance(90)
    rig.wait(29)
    assert players[0].view.pile is None
    rig.wait(2)
    assert players[0].view.pile


def test_a_match_that_this_version_cannot_replay_is_explained_and_comes_back(
    rig, monkeypatch, caplog
):
    ann, *_ = rig.begin()
    rig.play_until(lambda: ann.mirror.seq > 20)
    with monkeypatch.context() as newer:
        newer.setattr("president.server.tables.saved.replay", lambda record: int("?"))
        for _ in range(2):
            rig.crash_and_restart()
            again = rig.connect("Ann", ann.secret)
            assert [(it.code, it.paused) for it in again.mirror.seats] == [
                (ann.mirror.code, "fault")
            ]
            assert again.refusal(requests.Join(ann.mirror.code)) == "unreadable"
            rig.begin()
            rig.wait(40)
    caplog.clear()
    rig.crash_and_restart()
    again = ann.come_back()
    assert again.view.history == ann.view.history and len(again.mirror.seats) == 1


def test_a_table_that_the_first_release_set_aside_comes_back(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as db:
        db.executescript(SAMPLES[0].read_text())
        db.executescript(
            "INSERT INTO unreadable_tables SELECT code, state, x'90' FROM tables;"
            "DELETE FROM tables; DELETE FROM journal;"
        )
    ann = Rig(tmp_path).connect("Ann", secret="sample-secret")
    ann.send(requests.Join(ann.mirror.seats[0].code))
    assert (ann.view.rules.preset, ann.mirror.seq) == ("daifugo", 98)


@pytest.mark.parametrize("table", ["matches", "profiles", "rooms", "appearances"])
def test_a_zeroed_page_is_found_at_the_start(rig, table):
    rig.finish(rig.begin(rules={"rounds": 1})[0])
    (page,) = rig.server.store.db.execute(
        "SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)
    ).fetchone()
    rig.server.stop()
    with (rig.folder / database.FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(Mistake, match="is damaged; restore a backup with `president restore"):
        rig.start()


def test_a_record_with_a_damaged_tail_costs_only_its_own_request(rig):
    ann, *_ = rig.begin(rules={"rounds": 1})
    rig.finish(ann)
    rig.server.store.db.execute("UPDATE matches SET record = substr(record, 1, 99)")
    assert "damaged" in ann.ask(requests.GetReplay(1), replies.Error).message and not rig.failed


def test_saved_solo_matches_rest_on_the_disk_and_hold_no_table(tmp_path):
    rig, guests = Rig(tmp_path, limits={"tables": 2}), []
    for _ in range(6):
        (guest,) = rig.begin(1, solo=True, pace=0)
        rig.play_until(lambda: guest.decision)  # noqa: B023
        guest.act()
        guest.drop()
        guests.append(guest)
    rig.crash_and_restart()
    assert not rig.server.rooms
    assert rig.connect("Eve").refusal(requests.Join(guests[0].mirror.code)) == "no-such-table"
    for guest in guests * 2:
        back = guest.come_back()
        assert back.view.hand == guest.view.hand
        assert [it.code for it in back.mirror.seats] == [guest.mirror.code]
        back.drop()


def test_the_oldest_matches_of_bots_alone_make_way_and_peoples_stay(tmp_path):
    rig = Rig(tmp_path, limits={"bot_match_bytes": 3000})
    (person,) = rig.begin(1, rules={"rounds": 1})
    rig.finish(person)
    for _ in range(2):
        (bot,) = rig.gather(0, 1, {"rounds": 1}, level="casual")
        for _ in range(6):
            bot.send(requests.Start())
            rig.finish(bot)
        kept = [
            it.id for it in bot.ask(requests.GetHistory(everyone=True), replies.History).matches
        ]
        assert kept[0] == bot.table.match_id and kept[-1] == 1 and 2 <= len(kept) <= 4
        rig.crash_and_restart()


class TestBackups:
    def test_one_is_restored_over_a_crashed_folder_with_its_key(self, rig, tmp_path_factory):
        (rig.folder / KEY_FILE).write_text("the key")
        ann, *_ = rig.begin()
        hand, backup = ann.view.hand, tmp_path_factory.mktemp("safe") / "backup.db"
        backups.back_up(rig.folder, backup)
        rig.finish(ann)
        crashed = shutil.copytree(rig.folder, tmp_path_factory.mktemp("crashed") / "data")
        (crashed / KEY_FILE).write_text("another")
        result = run("restore", backup, "--data", crashed)
        assert result.returncode == 0 and (crashed / KEY_FILE).read_text() == "the key"
        (aside,) = crashed.glob("replaced-*")
        assert Rig(aside).connect().ask(requests.GetRecord(1), replies.RecordFile)
        rig.folder = crashed
        rig.crash_and_restart()
        assert ann.come_back().view.hand == hand

    @pytest.mark.parametrize("content", [b"", b"not a database" * 99])
    def test_a_file_that_is_no_backup_changes_nothing(self, rig, tmp_path_factory, content):
        rig.server.stop()
        file, before = tmp_path_factory.mktemp("other") / "x", rows(rig, "server")
        file.write_bytes(content)
        with pytest.raises(Mistake, match="not a whole backup"):
            backups.restore(file, rig.folder)
        assert rows(rig, "server") == before and not list(rig.folder.glob("replaced-*"))

    def test_a_running_servers_folder_is_refused(self, server, tmp_path):
        backups.back_up(tmp_path / "data", tmp_path / "backup.db")
        with pytest.raises(Mistake, match="Another server"):
            backups.restore(tmp_path / "backup.db", tmp_path / "data")


class TestWhileACommitIsUnderWay:
    def finish(self, disk):
        while disk.syncing:
            disk.finish()

    def test_a_solo_match_that_is_put_away_is_still_offered(self, rig):
        (old,) = rig.begin(1, solo=True, pace=0)
        rig.play_until(lambda: old.decision)
        old.act()
        disk = SlowDisk(rig)
        reloaded = rig.connect("Ann", old.secret)
        old.drop()
        self.finish(disk)
        assert [it.code for it in reloaded.mirror.seats] == [old.mirror.code]

    def test_two_quick_joins_find_one_table(self, rig):
        guests, disk = [rig.connect(), rig.connect("Bo")], SlowDisk(rig)
        for guest in guests:
            guest.send(requests.Join())
        self.finish(disk)
        assert guests[0].mirror.code == guests[1].mirror.code != ""

    def test_a_change_to_a_profile_that_is_being_merged_goes_to_the_merger(self, rig):
        ann, phone = rig.connect(), rig.connect("Bo")
        other_tab = rig.connect("Bo", phone.secret)
        code = ann.ask(requests.GetLinkCode(), replies.LinkCode).code
        disk = SlowDisk(rig)
        phone.send(requests.Link(code))
        other_tab.send(requests.SaveRules("Ours", {}))
        self.finish(disk)
        assert "Ours" in ann.heard[-1].info.rule_sets

    def test_a_long_wait_for_the_welcome_is_not_the_clients_silence(self, rig):
        disk, ann = SlowDisk(rig), rig.connect()
        rig.wait(30)
        self.finish(disk)
        rig.wait(3)
        assert ann.connected and ann.mirror.profile
