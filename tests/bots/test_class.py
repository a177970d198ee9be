import csv
import json
import re
import shutil
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest

from president import Mistake
from president.arena import batch, page_of
from president.arena.comparisons import clear_leads
from president.engine.record import read_record, replay
from tests.bots import classroom
from tests.bots.arenas import ONE_ROUND, UNHURRIED, run_arena
from tests.bots.classroom import CHANCY, FIRST
from tests.processes import run


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *dict(attributes)}

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    """A competition's folder, its students, and its report."""
    folder = tmp_path_factory.mktemp("class")
    students = classroom.hand_in(folder / "subs", ["wen"])
    shutil.rmtree(folder / "subs" / students.pop(students.index("max")))  # It needs a short clock.
    kept = {"logs": folder / "logs", "save": folder / "games"}
    report = run_arena([folder / "subs"], ONE_ROUND, matches=18, seed=0, **kept)
    return folder, students, report


def test_every_student_has_a_row_that_says_what_went_wrong(held):
    _, students, report = held
    rows = {row["name"]: row for row in report.as_dict()["bots"]}
    assert sorted(rows) == sorted(students)
    for name in classroom.SOUND:
        assert rows[name]["matches"] and not (rows[name]["faults"] or rows[name]["warnings"])
    for name, (_, cause) in classroom.FAULTY.items():
        assert name == "max" or cause in next(iter(rows[name]["faults_by_cause"]))
    for name, (_, why) in classroom.UNLOADABLE.items():
        assert why in rows[name]["error"] and rows[name]["matches"] == 0
        assert f"{name}: {rows[name]['error']}" in report.as_text()
    assert rows["hal"]["warnings"][0].endswith("name it give.")


def test_each_bot_has_its_own_log(held):
    logs = {path.stem: path.read_text() for path in (held[0] / "logs").iterdir()}
    assert [name for name, log in logs.items() if "I hold" in log] == ["gus"]
    assert re.match(r"\[match \d+\]\nI hold", logs["gus"])
    assert "IndexError" in logs["ida"] and "bo" not in logs


def test_a_log_is_of_bounded_size(bot_file, tmp_path):
    path = bot_file(f"print('hm' * 10**6)\n{FIRST}")
    run_arena([path, "casual", "casual"], ONE_ROUND, matches=1, logs=tmp_path / "logs")
    assert 1e6 < (tmp_path / "logs" / "bot.log").stat().st_size < 1.1e6


def test_an_endless_loop_runs_out_of_time(bot_file):
    files, cause = classroom.FAULTY["max"]
    bots = [bot_file(files["bot.py"].replace("print('hm')", "pass")), "casual", "casual"]
    report = run_arena(bots, ONE_ROUND, matches=1, move_time=0.1)
    assert list(report.bots[0].faults_by_cause) == [cause] and report.thinking["bot"].slowest >= 0.1


def test_names_stay_text_in_the_page_and_the_spreadsheet(held):
    _, students, report = held
    page = Page(page_of(report))
    assert set(students) <= set(page.texts)
    assert not page.tags & {"img", "script", "link", "src", "href", "onerror"}
    rows = list(csv.reader(report.as_csv().splitlines()))
    assert "'=1+1" in [row[0] for row in rows]
    assert not any(cell.startswith(("=", "@", "+")) for row in rows for cell in row)


def test_head_to_head_agrees_with_the_records(held):
    folder, _, report = held
    above = Counter()
    for path in (folder / "games").iterdir():
        match = replay(read_record(path.read_bytes()))
        totals = dict(zip(match.players, match.results[-1].totals, strict=True))
        above.update((a, b) for a in totals for b in totals if totals[a] > totals[b])
    assert above == {(a, b): n for a, row in report.finished_above.items() for b, n in row.items()}
    assert report.thinking["bo"].slowest >= report.thinking["bo"].mean > 0


@pytest.mark.parametrize("deals", [3, 25])
def test_equal_bots_are_seldom_told_apart_and_a_strong_one_is(deals):
    random = Random(0)

    def wins(chance):
        return {deal: sum(random.random() < chance for _ in range(4)) / 4 for deal in range(deals)}

    assert sum(bool(clear_leads({n: wins(0.25) for n in "abcdefgh"})) for _ in range(200)) <= 10
    if deals > 3:
        assert clear_leads({"a": wins(0.2), "b": wins(0.7), "c": wins(0.2)}) == {
            ("b", "a"),
            ("b", "c"),
        }


def names(*bots, **options):
    return [bot.name for bot in run_arena(bots, ONE_ROUND, matches=1, **options).bots]


def test_students_named_one_by_one_go_by_their_folders(held):
    subs = held[0] / "subs"
    students = ["bo", "eli", "gus", "oli"]
    assert names(*(subs / it / "bot.py" for it in students), players=3) == students
    assert names(*(subs / it for it in ["bo", "cy", "dee"])) == ["bo", "cy", "dee"]
    with pytest.raises(Mistake, match=r"Cannot load .*oli.*SyntaxError"):
        names(subs / "oli", "casual", "casual")


def test_in_a_flat_folder_a_helper_is_no_entrant_and_another_language_is_named(bot_file):
    bot_file("from utils import pick\ndef play(view): return pick(view)", "ann.py")
    bot_file("import os, bo\ndef pick(view): return view.legal[0]", "utils.py")
    bot_file(FIRST, "bo.py")
    bot_file("def move(view): pass", "cy.py")
    bot_file("{}", "weights.json")
    folder = Path(bot_file("", "dee.js")).parent
    errors = {it.name: it.error for it in run_arena([folder, "casual"], matches=1).bots}
    assert list(errors) == ["ann", "bo", "cy", "dee", "casual"]
    assert not errors["ann"] and "no function play" in errors["cy"]
    assert "node dee.js" in errors["dee"]
    bot_file(FIRST, "bot.py")
    assert names(folder) == ["ann", "bo", "bot", "cy", "dee"]
    assert names(folder, "casual", "sharp") == [folder.name, "casual", "sharp"]


def test_a_class_too_large_to_keep_running_gets_the_same_result(bot_file, monkeypatch):
    bots = [bot_file(CHANCY)] * 8
    whole = run_arena(bots, ONE_ROUND, players=3, matches=16, seed=1)
    monkeypatch.setattr(batch, "_MOST_PROCESSES", 3)
    assert run_arena(bots, ONE_ROUND, players=3, matches=16, seed=1) == whole


def test_each_run_has_a_fresh_seed_that_repeats_it(bot_file, tmp_path):
    path = bot_file(f"print('hello')\n{CHANCY}")
    command = ["arena", *UNHURRIED, path, "random", "casual", "--matches", 3, "--json"]
    first, second = run(*command, "--report", tmp_path / "r.html"), run(*command)
    seed = json.loads(first.stdout)["seed"]
    assert seed != json.loads(second.stdout)["seed"]
    assert (
        f"--seed {seed}" in first.stderr and f"--seed {seed}" in (tmp_path / "r.html").read_text()
    )
    assert run(*command, "--seed", seed, "--logs", tmp_path / "logs").stdout == first.stdout
    log = (tmp_path / "logs" / "bot.log").read_text()
    run(*command, "--logs", tmp_path / "logs")
    assert (tmp_path / "logs" / "bot.log").read_text().count("hello") == log.count("hello") == 4
    for done in (first, second):
        logs = Path(done.stderr.rpartition("printed is in ")[2].strip())
        assert "hello" in (logs / "bot.log").read_text() and "hello" not in done.stderr
