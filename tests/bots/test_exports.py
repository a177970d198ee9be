"""Course systems' exports, laid out as they are downloaded."""

import shutil
import tempfile
import zipfile
from io import BytesIO

import pytest

from president import Mistake
from president.arena import staging
from tests.bots.arenas import ONE_ROUND, run_arena
from tests.bots.classroom import FIRST

NEEDS_BOTH = "import json, utils\njson.load(open('w.json'))\nplay = utils.pick\n"
UTILS = FIRST.replace("play", "pick")
BROKEN = "def play(:"


def zipped(files):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


PROJECT = zipped({"src\\bot.py": NEEDS_BOTH, "src/utils.py": UTILS, "src/w.json": "1"})
ESCAPING = zipped({"../bot.py": FIRST})
AT = "_attempt_2026-03-0{}-09-30-00"

# Each system's files, and each student's row: nothing if they play, or a part of the reason.
EXPORTS = {
    "canvas": (
        {
            "chency_1103_90003_bot.py": NEEDS_BOTH,
            "chency_1103_90004_utils-2.py": UTILS,
            "chency_1103_90005_w-1.json": "1",
            "diazdee_LATE_1104_90006_my_2_bot.py": FIRST,
            "eslate_1108_90010_bot.py": FIRST,
            "leeann_1105_90007_project.zip": PROJECT,
            "leeann_1106_90008_bot.py": BROKEN,
            "żakłukasz_LATE_1107_text.html": "<p>Sorry</p>",
            "LATE_anon_Ab3xQ_90009_bot.zip": ESCAPING,
            "baseline.py": FIRST,
        },
        {
            "anon_Ab3xQ": "outside itself",
            "chency": None,
            "diazdee": None,
            "eslate": None,
            "leeann (1105)": None,
            "leeann (1106)": "SyntaxError",
            "żakłukasz": "There is no bot in żakłukasz;",
            "baseline": None,
        },
    ),
    "moodle": (
        {
            "Ann Lee_1041_assignsubmission_file/bot.py": FIRST,
            "Ann Lee_1041_assignsubmission_onlinetext/onlinetext.html": "Here it is",
            "Bo Ng_1042_assignsubmission_file_/project.zip": PROJECT,
            "Łukasz Żak_1043_assignsubmission_file_bot.py": NEEDS_BOTH,
            "Łukasz Żak_1043_assignsubmission_file_utils.py": UTILS,
            "Łukasz Żak_1043_assignsubmission_file_w.json": "1",
            "Cy Chen_1044_assignsubmission_file/final.zip": "PK",
        },
        {"Ann Lee": None, "Bo Ng": None, "Cy Chen": "damaged", "Łukasz Żak": None},
    ),
    "blackboard": (
        {
            f"Bot_Lab_alee{AT.format(1)}.txt": "Name: Ann Lee (alee)\nAssignment: Bot_Lab\n",
            f"Bot_Lab_alee{AT.format(1)}_old.py": FIRST,
            f"Bot_Lab_alee{AT.format(2)}.txt": "Name: Ann Lee (alee)\r\nAssignment: Bot_Lab\r\n",
            f"Bot_Lab_alee{AT.format(2)}_new.py": NEEDS_BOTH,
            f"Bot_Lab_alee{AT.format(2)}_utils.py": UTILS,
            f"Bot_Lab_alee{AT.format(2)}_w.json": "1",
            f"Bot_Lab_a_ng{AT.format(1)}_project.zip": PROJECT,
            f"Bot_Lab_azak{AT.format(1)}.txt": "Name: Łukasz Żak (azak)\n",
            f"Bot_Lab_azak{AT.format(1)}_bot.py": FIRST,
            f"Bot_Lab_acy{AT.format(1)}.txt": "Name: Cy Chen (acy)\n",
        },
        {"a_ng": None, "Ann Lee": None, "Cy Chen": "no bot", "Łukasz Żak": None},
    ),
    "gradescope": (
        {
            "assignment_7_export/submission_metadata.yml": (
                "---\nsubmission_11:\n  :submitters:\n  - :name: Ann Lee\n    :sid: '1'\n"
                '  - :name: "Bo \\u014Cno"\n  :created_at: !ruby/object:Time {}\n'
                "submission_12:\n  :submitters:\n  - :name: ../Cy\n"
                "submission_13:\n  :submitters:\n  - :name: 'No'\n"
            ),
            "assignment_7_export/submission_11/bot.py": FIRST,
            "assignment_7_export/submission_12/src/bot.py": FIRST,
            "assignment_7_export/submission_13/bot.zip": PROJECT,
        },
        {"../Cy": None, "Ann Lee & Bo Ōno": None, "No": None},
    ),
    "plain": (
        {"class/ann/bot.py": FIRST, "class/bo.py": FIRST, "class/cy/x/bot.py": FIRST},
        {"ann": None, "bo": None, "cy": None},
    ),
}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert not list(folder.iterdir())


@pytest.mark.parametrize("system", EXPORTS)
def test_an_export_has_one_row_a_student_zipped_or_not(tmp_path, system):
    files, rows = EXPORTS[system]
    archive, folder = tmp_path / "submissions.zip", tmp_path / "unpacked"
    archive.write_bytes(zipped(files | {"__MACOSX/._x": ""}))
    shutil.unpack_archive(archive, folder)
    before = sorted(folder.rglob("*"))
    folder = folder / "class" if system == "plain" else folder
    report, again = (run_arena([it], ONE_ROUND, matches=5, seed=0) for it in (archive, folder))
    assert report == again and sorted((tmp_path / "unpacked").rglob("*")) == before
    assert [bot.name for bot in report.bots] == list(rows)
    for bot in report.bots:
        if reason := rows[bot.name]:
            assert reason in bot.error
        else:
            assert (bot.error, bot.faults) == (None, 0) and bot.matches


def test_one_students_archive_is_one_bot(tmp_path):
    (archive := tmp_path / "ann.zip").write_bytes(PROJECT)
    report = run_arena([archive, "casual", "random"], ONE_ROUND, matches=1)
    assert [(it.name, it.faults) for it in report.bots] == [
        ("ann", 0),
        ("casual", 0),
        ("random", 0),
    ]


@pytest.mark.parametrize(
    ("data", "fix"),
    [
        (ESCAPING, "outside itself"),
        (zipped({"a/bot.py": FIRST, "a\\..\\..\\bot.py": FIRST}), "outside itself"),
        (zipped({"/bot.py": FIRST}), "outside itself"),
        (zipped({"C:bot.py": FIRST}), "outside itself"),
        (zipped({"a/bot.py": " " * 600_000, "b/bot.py": " " * 600_000}), "more than 1 MB"),
        (PROJECT[:-30], "damaged"),
    ],
    ids=["up", "backslashes", "absolute", "drive", "large", "cut"],
)
def test_an_archive_that_is_unsafe_or_too_large_is_refused(tmp_path, monkeypatch, data, fix):
    monkeypatch.setattr(staging, "_LARGEST_CLASS", 1024 * 1024)
    (archive := tmp_path / "class.zip").write_bytes(data)
    with pytest.raises(Mistake, match=fix):
        run_arena([archive])
    assert not list(tmp_path.rglob("bot.py"))


def test_wildcards_work_where_the_shell_leaves_them_alone(tmp_path):
    for name in ("ann", "bo", "cy"):
        (tmp_path / "[2026]" / name).mkdir(parents=True)
        (tmp_path / "[2026]" / name / "bot.py").write_text(FIRST)
    report = run_arena([tmp_path / "[2026]" / "*" / "bot.py"], ONE_ROUND, matches=1)
    assert [bot.name for bot in report.bots] == ["ann", "bo", "cy"]
    with pytest.raises(Mistake, match="Nothing matches"):
        run_arena([tmp_path / "*.py"])
