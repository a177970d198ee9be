from random import Random

import msgpack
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
from president.protocol.models import Settings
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
