"""The `expert` of the last release, run from git history as a yardstick."""

import io
import re
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from president.engine.cards import spell
from president.engine.record import read_action, write_action
from president.engine.rules import briefly

COMMIT = "c3a0147"
_FOLDERS = ["engine", "president/bots", "president/words"]


@cache
def released():
    """That commit's engine and bots, imported as a package of another name."""
    package = f"released_{COMMIT}"
    command = ["git", "archive", f"--prefix={package}/", COMMIT, *_FOLDERS]
    archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        for path in Path(folder).rglob("*.py"):
            path.write_bytes(re.sub(rb"(?<=from )president\b", package.encode(), path.read_bytes()))
        for path in [*Path(folder, package).glob("president/*")]:
            path.rename(Path(folder, package, path.name))
        sys.path.append(folder)
        names = {}
        for module in ("engine.rules", "engine.record", "bots.network", "bots.expert"):
            names |= vars(import_module(f"{package}.{module}"))
        names["shipped_weights"]()
    return SimpleNamespace(**names)


class Yardstick:
    """Follows a match in the released engine, to answer for any seat as its `expert` would."""

    def __init__(self, match):
        self._old = old = released()
        self._match, self._followed = match, 0
        self._copy = old.Match(
            old.rules_from(briefly(match.rules)), match.players, match.first_dealer
        )
        self._notes = [None] * len(match.players)

    def view(self, player):
        old, copy, log = self._old, self._copy, self._match.log
        while True:
            steps = log[len(copy.log) - 1].steps() if copy.log else ()
            for step in islice(steps, self._followed, None):
                copy.apply(*old.read_action(write_action(*step), len(copy.players)))
                self._followed += 1
            if len(copy.log) == len(log):
                return copy.view(player)
            copy.deal([old.parse_cards(spell(hand)) for hand in log[len(copy.log)].hands])
            self._followed = 0

    def position(self, view):
        notes = self._notes[view.me] = self._old.notes_on(view, self._notes[view.me])
        return self._old.position_of(view, notes)


def answers(questions, solving):
    """For each yardstick and player, the released `expert`'s action, in today's terms."""
    old, views = released(), [yardstick.view(player) for yardstick, player in questions]
    positions = {
        at: questions[at][0].position(view)
        for at, view in enumerate(views)
        if old.worth_weighing(view.decision)
    }
    verdicts = (
        dict(zip(positions, old.weigh([*positions.values()]), strict=True)) if positions else {}
    )
    for at, view in enumerate(views):
        if at not in positions:
            action = old.by_rule_of_thumb(view)
        elif solving:
            action = old.best_of(view, verdicts[at].ranked)
        else:
            action = verdicts[at].ranked[0]
        yield read_action(old.write_action(view.me, action), len(view.players))[1]
