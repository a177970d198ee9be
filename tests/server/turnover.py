"""A match that one person joins, and another leaves."""

from president.protocol import replies, requests
from tests.server.rig import Rig

NAMES = ["Ann", "Bo", "Cy", "Di"]
ROUNDS = [["Ann", "Bo", "Cy"], NAMES, ["Ann", "Cy", "Di"]]  # Who is dealt in.


def play_with_turnover(folder):
    """Leaves it in a new server folder, as match 1, and returns its record."""
    folder.mkdir()
    rig = Rig(folder)
    ann, bo, _ = rig.begin(3, rules={"rounds": 3})
    rig.connect("Di").send(requests.Join(ann.mirror.code))
    rig.play_until(lambda: len(ann.view.results) == 2)
    bo.send(requests.Leave())
    rig.finish(ann)
    record = ann.ask(requests.GetRecord(1), replies.RecordFile).text
    rig.server.stop()
    return record
