"""Past a limit comes a quick refusal, and the other tables do not notice."""

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from president import PASS
from president.bots.simple import CasualBot
from president.protocol import VERSION, replies, requests
from president.protocol.framing import HEADER, frame
from president.protocol.models import Settings
from tests.server.rig import Rig, on_turn


def framed(value):
    body = value if isinstance(value, bytes) else msgpack.packb(value)
    return HEADER.pack(len(body)) + body


def last_words(client):
    assert not client.connected
    return client.heard[-1].code


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (HEADER.pack(9000), "too-large"),
        (b"GET / HTTP/1.1\r\n", "too-large"),
        (framed(b""), "bad-message"),
        (framed(b"\xc1"), "bad-message"),
        (framed(b"\x91" * 4000 + b"\x00"), "bad-message"),
        (framed(b"\x92\xa4pong" + b"\x91" * 4000 + b"\x00"), "bad-message"),
        (framed(b"\x92\xa3say\xa2\xff\xfe"), "bad-message"),
        (framed(["no-such-request"]), "bad-message"),
        (framed(["play", 1, [[99]]]), "bad-message"),
        (framed(["open", {"clock": float("nan")}]), "bad-message"),
        (framed(["open", {"rules": {"a": [[1]]}}]), "bad-message"),
        (framed(["get-record", 2**63]), "bad-message"),
        (framed(["say", msgpack.ExtType(1, b"x")]), "bad-message"),
        (frame(requests.Hello(VERSION, "Again")), "bad-order"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_malformed_frame_gets_an_error_and_costs_only_that_connection(rig, data, code):
    sender, *others = rig.begin()
    sender.send(data, requests.Say("this is never read"))
    assert (last_words(sender), sender.heard[-1].kind) == (code, "malformed")
    assert not any(said.member for said in others[0].mirror.chat)
    assert all(it.connected for it in others) and sender.come_back().view.hand


def test_hello_comes_first_in_time_and_in_the_right_version(rig):
    rude, slow, old, nameless = rig.dial(), rig.dial(), rig.dial(), rig.connect("  ")
    rude.send(requests.ListTables())
    old.send(requests.Hello(VERSION + 1, "Ann"))
    rig.wait(12)
    codes = list(map(last_words, (rude, slow, old, nameless)))
    assert codes == ["bad-order", "no-hello", "wrong-version", "bad-name"]


def test_a_silent_peer_is_dropped_and_one_that_answers_pings_is_not(rig):
    silent, alive = rig.gather(2)
    silent.answers_pings = False
    rig.wait(25)
    assert last_words(silent) == "silent"
    assert [seat.connected for seat in alive.table.seats] == [False, True]


def test_only_private_addresses_are_admitted_unless_the_server_is_public(tmp_path):
    # The addresses are only labels on in-memory connections.
    rig = Rig(tmp_path)
    assert rig.connect(address="192.168.1.7").connected
    assert last_words(rig.dial("8.8.8.8")) == "not-private"
    rig.server.stop()
    assert Rig(tmp_path, public=True).connect(address="8.8.8.8").connected


def test_connections_are_capped_in_all_and_for_each_address(tmp_path):
    rig = Rig(tmp_path, limits={"connections": 3, "connections_per_address": 2})
    first, _ = rig.dial(), rig.dial()
    assert last_words(rig.dial()) == "too-many-connections"
    assert rig.dial("127.0.0.2").connected
    assert last_words(rig.dial("127.0.0.3")) == "server-full"
    first.drop()
    assert rig.dial().connected


def test_one_address_cannot_make_profiles_without_end(tmp_path):
    rig, guest = Rig(tmp_path, limits={"new_profile_burst": 1}), "192.168.1.7"
    known = rig.connect(address=guest)
    assert last_words(rig.connect(address=guest)) == "too-many-profiles"
    assert rig.connect(secret=known.secret, address=guest).connected


def test_tables_watchers_and_held_seats_are_capped(tmp_path):
    rig = Rig(tmp_path, limits={"tables": 2, "watchers_per_table": 1, "seats_per_profile": 1})
    (ann,) = rig.gather(1)
    watch = requests.Join(ann.mirror.code, watch=True)
    rig.connect().send(watch)
    assert rig.connect().refusal(watch) == "table-full"
    ann.send(requests.Leave(keep_seat=True))
    assert ann.refusal(requests.Open(Settings())) == "too-many-seats"
    rig.gather(1)
    assert rig.connect().refusal(requests.Open(Settings())) == "too-many-tables"


@pytest.mark.parametrize("flood", [requests.Pong(), requests.Ready(), requests.Play(0, PASS)])
def test_a_flood_ends_the_connection(rig, flood):
    sender, other, _ = rig.begin()
    sender.send(*[flood] * 300)
    assert last_words(sender) == "too-fast" and other.connected


def test_a_bot_playing_flat_out_is_never_throttled(tmp_path):
    rig = Rig(tmp_path, limits={"requests_per_second": 0.001, "request_burst": 6})
    bots = rig.gather(0, 4, {"preset": "party", "rounds": 3}, seats=4, start_when_full=True)
    for _ in range(10):
        rig.finish(bots[0])
        for bot in bots:
            bot.send(requests.Ready())
    assert all(bot.connected for bot in bots) and bots[0].mirror.match_number == 11


def test_chat_has_a_length_and_a_rate(rig):
    ann, bo = rig.gather(2)
    assert ann.refusal(requests.Say("x" * 201)) == "bad-chat"
    ann.send(*[requests.Say("hi")] * 8)
    assert ann.come_back().refusal(requests.Say("hi")) == "chat-too-fast"
    assert sum(said.text == "hi" for said in bo.mirror.chat) == 8


def test_wrong_guesses_run_out_for_an_address_even_if_the_next_is_right(tmp_path):
    rig = Rig(tmp_path, password="hush")
    assert last_words(rig.connect()) == "needs-password"
    ann = rig.connect(password="hush")
    assert {last_words(rig.connect(password="no")) for _ in range(5)} == {"wrong-password"}
    assert {ann.refusal(requests.Link("no")) for _ in range(5)} == {"wrong-code"}
    assert last_words(rig.connect(password="hush")) == "too-many-guesses"
    assert rig.connect(password="hush", address="127.0.0.2").connected
    rig.wait(60)
    assert rig.connect(password="hush").connected


def test_a_fault_at_one_table_pauses_it_and_stops_no_other(rig, monkeypatch, caplog):
    (unlucky,) = rig.begin(1, level="casual")
    others = rig.begin()
    with monkeypatch.context() as patch:
        patch.setattr(CasualBot, "decide", lambda self, view: {}[view.hand])
        while not unlucky.table.paused:
            unlucky.act(unlucky.view.timeout_action()) if unlucky.decision else rig.wait(1)
    assert "KeyError" in caplog.text and "C, " not in caplog.text
    caplog.clear()
    on_turn(others).act()
    assert others[0].view.pile and unlucky.table.paused == "fault"
    unlucky.send(requests.SetPause(False))
    rig.finish(unlucky)


def test_a_fault_on_a_worker_answers_the_request_that_met_it(rig, monkeypatch, caplog):
    asker = on_turn(rig.begin(hints=True))
    monkeypatch.setattr("president.server.handlers.coaching.advise", lambda view: 1 / 0)
    error = asker.ask(requests.GetHint(), replies.Error)
    assert (error.code, error.about) == ("server-fault", "get-hint")
    caplog.clear()


TAGS = [kind.__struct_config__.tag for kind in requests.Request.__args__]
PARTS = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 70)
    | st.sampled_from(["", "casual", "give", "sit", "ask", "last-round", "\x1b"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(Settings.__struct_fields__), inner, max_size=2)
    ),
    max_leaves=5,
)
MESSAGES = st.builds(
    lambda tag, rest: [tag, *rest], st.sampled_from(TAGS), st.lists(PARTS, max_size=2)
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(MESSAGES | st.binary(max_size=20), max_size=3), st.booleans())
def test_no_message_makes_a_fault(rig, messages, playing):
    sender, bystander = rig.begin(2) if playing else rig.gather(2)
    answers = sender.send(*map(framed, messages))
    assert "server-fault" not in [it.code for it in answers if isinstance(it, replies.Error)]
    assert bystander.connected
    for client in (sender, bystander):
        client.drop()
