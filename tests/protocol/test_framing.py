from random import Random

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from president import PASS, Card, Give, Move
from president.engine.events import is_secret
from president.protocol import replies, requests
from president.protocol.compact import frame_ask, frame_update
from president.protocol.framing import (
    HEADER,
    FrameReader,
    Malformed,
    frame,
    read_json_request,
    read_reply,
    read_request,
)
from president.protocol.models import Settings, TableInfo
from tests.engine.mixes import play_out, random_match

MESSAGES = [
    requests.Hello(1, "Ann"),
    requests.Pong(),
    requests.Play(7, PASS),
    requests.Play(300, Move((Card.C7, Card.JOKER))),
    requests.Choose(9, Give((Card.C3,))),
    requests.Open(Settings({"preset": "parlor", "title_points": (1, 2, 3, 4, 5)}, clock=5)),
]


@pytest.mark.parametrize("message", MESSAGES, ids=repr)
@pytest.mark.parametrize("size", [1, 3, 1000], ids=["a byte at a time", "in pieces", "whole"])
def test_a_frame_arrives_however_it_is_cut_and_with_trailing_bytes(message, size):
    data, reader = frame(message) * 2 + b"\x00\x00", FrameReader(100)
    bodies = [it for at in range(0, len(data), size) for it in reader.feed(data[at : at + size])]
    assert list(map(read_request, bodies)) == [message] * 2


def test_the_bytes_are_plain_msgpack_that_another_library_reads_and_writes():
    assert msgspec.msgpack.decode(frame(MESSAGES[4])[4:]) == ["choose", 9, ["give", [12]]]
    assert read_request(msgspec.msgpack.encode(["play", 7, []])) == MESSAGES[2]
    assert frame(requests.Pong()) == b"\x00\x00\x00\x06\x91\xa4pong"
    assert msgpack.unpackb(frame(MESSAGES[4])[4:]) == ["choose", 9, ["give", [12]]]
    assert read_request(msgpack.packb(["play", 300, [[28, 64]]])) == MESSAGES[3]
    assert read_json_request('["play", 7, []]') == MESSAGES[2]


def test_an_oversized_frame_is_refused_on_its_header_alone():
    assert list(FrameReader(100).feed(HEADER.pack(100))) == []
    with pytest.raises(Malformed, match="at most 100"):
        list(FrameReader(100).feed(HEADER.pack(101)))


def test_a_good_frame_is_not_lost_to_an_oversized_one_behind_it():
    bodies = FrameReader(100).feed(frame(MESSAGES[2]) + HEADER.pack(101))
    assert read_request(next(bodies)) == MESSAGES[2]
    with pytest.raises(Malformed):
        next(bodies)


@pytest.mark.parametrize("seed", range(10))
def test_short_frames_mean_what_full_ones_do(seed):
    random = Random(seed)
    match = random_match(random)
    for events in play_out(match, random):
        public = [event for event in events if not is_secret(event)]
        turn = match.round.turn
        assert read_reply(frame_update(turn, public)[4:]) == replies.Update(turn, public)
        for decision in match.decisions:
            assert read_reply(frame_ask(5, decision)[4:]) == replies.Ask(5, decision)


@given(st.sampled_from(MESSAGES), st.integers(0, 60), st.binary(max_size=3))
def test_a_damaged_message_is_read_or_refused_in_plain_text(message, at, damage):
    body = frame(message)[4:]
    try:
        assert isinstance(read_request(body[:at] + damage + body[at + 1 :]), requests.Request)
    except Malformed as malformed:
        assert str(malformed).isprintable()


@pytest.mark.parametrize(
    "body",
    [
        b"\x91" * 2000,
        b"\x91" * 1000 + b"\x01",
        b"\xdc\x1f\x00" * 2000,
        msgpack.packb(["play", 1, msgpack.ExtType(1, b"")]),
        msgpack.packb(["play", msgpack.Timestamp(1), []]),
        msgpack.packb(["open", {"pace": float("nan")}]),
        msgpack.packb(["hello", 1, b"Ann"]),
        msgpack.packb(["hello", 1, "Ann", False, "", "", "", "more"]),
        msgpack.packb(["pong"]) + b"\x00",
        b"\x92\xa4open\x81\x90\x01",
        b"\x91\xa1\xff",
    ],
    ids=lambda body: body[:12].hex(),
)
def test_what_msgpack_allows_but_no_request_holds_is_refused(body):
    with pytest.raises(Malformed):
        read_request(body)


@pytest.mark.parametrize("rest", [["Ann", False, "", "", "", "more"], [{"name": "Ann"}], []])
def test_another_versions_hello_is_read_as_far_as_its_version(rest):
    fields = ["hello", 3, *rest]
    assert read_request(msgpack.packb(fields)).version == 3
    assert read_json_request(msgspec.json.encode(fields).decode()).version == 3


def with_news(value):
    """As a later version might send it: a key more in each record."""
    if isinstance(value, dict):
        return {key: it if key == "rules" else with_news(it) for key, it in value.items()} | {
            "news": [1]
        }
    return list(map(with_news, value)) if isinstance(value, list) else value


def test_a_client_ignores_unknown_messages_events_fields_and_keys():
    def read(fields):
        return read_reply(msgpack.packb(fields))

    assert read(["weather", {"rain": True}]) is None
    assert read(["ping", "more"]) == replies.Ping()
    random = Random(1)
    match = random_match(random)
    update = replies.Update(1, next(iter(play_out(match, random))))
    tag, turn, events = msgpack.unpackb(frame(update)[4:])
    assert read([tag, turn, [[999, "news"], *([*it, 0] for it in events)], "more"]) == update
    table = replies.Table(TableInfo("BCDF", "waiting", Settings(), "standard", 8, 1, ()))
    assert read(with_news(msgpack.unpackb(frame(table)[4:]))) == table
    for damaged in (["u", "x", []], ["u", 1, [7]], [], 7, ["a"]):
        with pytest.raises(Malformed):
            read(damaged)
