"""Nobody is sent what they may not know."""

import logging

import msgspec
import pytest

from president import Card
from president.protocol import replies, requests
from tests.server.rig import Rig


def cards_in(value):
    """Every card anywhere in a message, whatever its fields are called."""
    if isinstance(value, Card):
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from cards_in(msgspec.structs.astuple(value))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from cards_in(part)


@pytest.mark.parametrize(
    "rules",
    [{}, {"give_back": "ask", "seven_gives": True, "jump_in": True}, {"preset": "french"}],
    ids=["standard", "gifts", "french"],
)
def test_no_player_or_watcher_receives_a_card_that_they_may_not_know(rig, rules):
    clients = rig.begin(4, rules=rules | {"rounds": 3}, hints=True)
    watcher = rig.connect("Eve")
    watcher.send(requests.Join(clients[0].mirror.code, watch=True))
    clients.append(watcher)
    match = rig.server.rooms.get(watcher.mirror.code).games[0].match
    held, checked = {}, 0

    def check():
        nonlocal checked
        if rig.random.random() < 0.1:
            at = rig.random.randrange(len(clients))
            clients[at].drop()
            clients[at] = clients[at].come_back()
        hands = {player: set(match.view(player).hand) for player in range(4)}
        for client in clients:
            me = client.view.me
            own = held.setdefault((match.round_number, me), {Card.C3})  # The opening card is named.
            own |= hands.get(me, set()) | set(match.log[-1].hands[me] if me is not None else ())
            hidden = set().union(*hands.values()) - own
            assert hidden.isdisjoint(cards_in(client.heard))
            checked += len(client.heard)
            client.heard.clear()
        return match.ending

    rig.play_until(check)
    assert checked > 500


def test_no_secret_or_password_reaches_another_client_the_log_or_the_disk(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    rig = Rig(tmp_path)
    ann, bo, _ = rig.begin(password="opensesame", rules={"rounds": 1})
    code = ann.ask(requests.GetLinkCode(), replies.LinkCode).code
    rig.finish(ann)
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("president.db*"))
    assert b"Ann" in stored and caplog.text
    for secret in (ann.secret, "opensesame", code, code.replace("-", "")):
        assert secret not in repr(bo.heard) + caplog.text and secret.encode() not in stored


def test_a_match_in_play_is_never_given_out(rig):
    ann, *_ = rig.begin()
    for request in (requests.GetRecord(1), requests.GetReplay(1), requests.GetReview(1, 0)):
        assert ann.refusal(request) == "no-such-match"


@pytest.mark.parametrize("text", ["\x1b[2Jhi", "hi\nthere", "\u202eih", "\x9bhi", "a\u2028b"])
def test_names_and_chat_arrive_as_one_line_of_plain_text(rig, text):
    (host,) = rig.gather(1)
    rig.connect(text).send(requests.Join(host.mirror.code), requests.Say(text))
    said = host.mirror.chat[-1]
    assert said.member and (said.name + said.text + host.table.seats[1].name).isprintable()
