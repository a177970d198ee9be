"""Coverage-guided fuzzing of all that reads outside bytes. It takes libFuzzer's flags.

Each reader must give a value or its own kind of error, and nothing else.
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["president", "tomllib"]):
    from president import PRESETS, Match, Mistake
    from president.bots import LEVELS
    from president.bots.driver import play_out
    from president.engine.record import read_record, record_of, report
    from president.engine.rules import rules_from_toml
    from president.presentation.rulebook import rulebook
    from president.protocol import framing, requests
    from president.protocol.models import Settings


def messages(data):
    with suppress(framing.Malformed):
        framing.read_request(data)
    with suppress(framing.Malformed):
        framing.read_json_request(data.decode(errors="replace"))
    with suppress(framing.Malformed):
        for body in framing.FrameReader(framing.LARGEST_REQUEST).feed(data):
            framing.read_reply(body)


def records(data):
    with suppress(Mistake):
        json.dumps(report(read_record(data)))


def rule_sets(data):
    with suppress(Mistake):
        rulebook(rules_from_toml(data))


READERS = [messages, records, rule_sets]


def seeds():
    opening = requests.Open(Settings({"preset": "parlor", "title_points": (1, 2, 3, 4, 5)}))
    for request in (requests.Hello(1, "Ann"), opening, requests.Play(1, requests.Move())):
        yield b"\0" + framing.frame(request)[4:]
    for name, rules in PRESETS.items():
        match, random = Match(rules, "ABCD"), Random(0)
        play_out(match, [LEVELS["random"](random)] * 4, random)
        record = record_of(match)
        record.rules, record.rounds = {"preset": name}, record.rounds[:2]
        yield b"\1" + record.to_json().encode()
    yield b'\2preset = "parlor"\nrevolution = true\njokers = 2\ntitle_points = [1, 2, 3, 4, 5]'


def read(data):
    if data:
        READERS[data[0] % len(READERS)](data[1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds()):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], read)
        atheris.Fuzz()
