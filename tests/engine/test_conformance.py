import json
from pathlib import Path

import pytest

from president.engine.record import read_record, report

FOLDER = Path(__file__).parents[3] / "shared" / "conformance"
CASES = [
    json.loads(line)
    for path in sorted(FOLDER.glob("*.jsonl"))
    for line in path.read_text().splitlines()
]


def unordered(result):
    for round in result["rounds"]:
        round["turns"] = [[player, sorted(legal.split())] for player, legal in round["turns"]]
    return result


@pytest.mark.skipif(not CASES, reason="the conformance records are not beside this checkout")
def test_every_record_gets_its_report():
    for case in CASES:
        found = report(read_record(json.dumps(case["record"])))
        assert unordered(found) == unordered(case["report"]), case["name"]
