"""Who gets a device's secret and its user's passwords."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from president.client import channel
from president.client.address import Address, local_address
from president.client.connection import Connection
from president.client.doubt import Doubt
from president.client.identity import BotIdentity, Identity, StoredIdentity
from president.client.preferences import Preferences
from president.engine.errors import Mistake
from president.folders import data_folder, file_name, write_privately
from president.protocol import VERSION, replies, requests
from president.protocol.framing import frame, frame_fields
from president.protocol.models import Settings
from president.server.net.session import Session
from tests.e2e.clients import until
from tests.net.hosts import as_client, on_the_reactor


@pytest.fixture
def heard(monkeypatch):
    """Each request that reaches a server."""
    heard, receive = [], Session.receive
    monkeypatch.setattr(Session, "receive", lambda *it: (heard.append(it[1]), receive(*it)))
    return heard


def at(server, **how):
    return Address("127.0.0.1", server.location.port, **how)


@asynccontextmanager
async def visiting(address, identity=None, password=""):
    identity = identity or StoredIdentity(Preferences("Ann"))
    connection = Connection(lambda: address, identity, password)
    try:
        await connection.open()
        yield connection
    finally:
        await connection.close()


async def profile_at(*how, **more):
    async with visiting(*how, **more) as connection:
        return connection.mirror.profile


@asynccontextmanager
async def mock_server(converse):
    async def serve(reader, writer):
        with suppress(ConnectionError):
            await converse(reader, writer)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield Address("127.0.0.1", server.sockets[0].getsockname()[1])


def relay(server, tapped, after_greeting=b""):
    """A machine in the middle, which notes all that passes."""

    async def pump(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                tapped.extend(data)
                writer.write(data)
        writer.close()

    async def converse(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.location.port)
        writer.write(await far_reader.read(65536) + after_greeting)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    return mock_server(converse)


def stored_secrets():
    return {path: path.read_text() for path in data_folder().glob("secrets/*/*")}


@as_client
async def test_nothing_after_the_greeting_can_be_read_or_slipped_in_on_the_way(hosts):
    server, tapped = hosts.serve(password="sesame"), bytearray()
    async with relay(server, tapped) as address:
        first = await profile_at(address, password="sesame")
        assert await profile_at(address, password="sesame") == first
    before = stored_secrets()
    (secret,) = before.values()
    assert tapped and not any(it.encode() in tapped for it in (secret, "sesame", "welcome"))
    async with relay(server, tapped, frame(replies.Welcome(9, "Ann", (), "forged"))) as address:
        with pytest.raises(Mistake):
            await profile_at(address, password="sesame")
    assert stored_secrets() == before


@pytest.mark.parametrize("claims_the_key", [False, True])
@as_client
async def test_a_plain_server_that_copies_an_id_gets_nothing(hosts, claims_the_key):
    real, got = hosts.serve(tls=True, password="sesame"), bytearray()
    await profile_at(at(real, tls=True), password="sesame")
    before = stored_secrets()

    async def converse(reader, writer):
        key = real.location.fingerprint * claims_the_key
        writer.write(frame(replies.Greeting(VERSION, real.server.id, "den", True, key)))
        got.extend(await reader.read(65536))
        writer.write(frame(replies.Welcome(1, "Ann", (), "forged")))

    async with mock_server(converse) as address:
        with pytest.raises(Mistake, match=r"cannot encrypt|does not answer"):
            await profile_at(address, password="sesame")
    assert stored_secrets() == before
    assert not any(it.encode() in got for it in (*before.values(), "sesame", "hello"))


@as_client
async def test_a_secret_goes_only_to_the_key_that_issued_it_wherever_that_is(hosts, heard):
    real, impostor = hosts.serve(), hosts.serve("impostor")
    await profile_at(at(real), Identity("Bo"))
    profile = await profile_at(at(real))
    for claimed in (real.server.id, real.location.fingerprint):
        impostor.server.id, impostor.server.fingerprint = claimed, real.location.fingerprint
        await profile_at(at(impostor), password="sesame")
    sent = {it.secret for it in heard} | {it.password for it in heard}
    on_the_reactor(real.close)
    assert await profile_at(at(hosts.serve())) == profile
    assert heard[-1].secret not in sent and "sesame" not in sent


@as_client
async def test_a_known_address_with_a_new_key_is_a_question(hosts, heard):
    first = hosts.serve()
    await profile_at(at(first))
    on_the_reactor(first.close)
    hosts.serve("second", port=first.location.port, password="sesame")
    heard.clear()
    for _ in range(2):
        with pytest.raises(Doubt) as asked:
            await profile_at(at(first), password="sesame")
    assert not heard
    asked.value.answers["Trust the new key"]()
    assert await profile_at(at(first), password="sesame")
    assert heard[0].secret == ""


@as_client
async def test_a_dropped_client_waits_for_its_own_server_and_meets_no_other(hosts, heard):
    own = hosts.serve()
    async with visiting(at(own)) as ann:
        profile = ann.mirror.profile
        on_the_reactor(own.close)
        heard.clear()
        other = hosts.serve("other", port=own.location.port)
        other.server.id = own.server.id
        came, enter = [], other.server.admission.enter
        other.server.admission.enter = lambda address: (came.append(address), enter(address))
        await until(lambda: len(came) > 1)
        assert (heard, ann.status) == ([], "reconnecting")
        on_the_reactor(other.close)
        hosts.serve(port=own.location.port)
        await until(lambda: ann.status == "online")
        assert ann.mirror.profile == profile


@pytest.mark.parametrize("tls", [False, True])
@pytest.mark.parametrize("guess", [False, True])
@as_client
async def test_tls_may_come_before_or_after_the_greeting(hosts, monkeypatch, tls, guess):
    monkeypatch.setattr(channel, "CONNECT_SECONDS", 3600)  # No wrong guess waits this out.
    server = hosts.serve(tls=tls)
    assert await profile_at(at(server, tls=guess, fingerprint=server.location.fingerprint))


@as_client
async def test_a_server_that_is_slow_to_greet_gets_another_try(hosts, monkeypatch):
    monkeypatch.setattr(channel, "_BRIEF_SECONDS", 0)
    assert await profile_at(at(hosts.serve()))


async def held_from_the_first_release(server):
    """A profile whose secret is filed by the server's id."""
    async with visiting(at(server), identity := Identity("Ann")) as ann:
        (secret,) = identity._secrets.values()
    path = data_folder() / "secrets" / file_name("Ann") / f"{file_name(server.server.id)}-0"
    write_privately(path, secret)
    return ann.mirror.profile, secret


@as_client
async def test_a_try_that_is_given_up_as_its_handshake_ends_does_not_spoil_the_next(
    parlor, monkeypatch
):
    made = asyncio.StreamReaderProtocol.connection_made
    monkeypatch.setattr(
        asyncio.StreamReaderProtocol, "connection_made", lambda *it: (made(*it), first.cancel())
    )
    first = asyncio.create_task(channel.dial(at(parlor)))
    await asyncio.wait([first])
    assert first.cancelled()
    assert (await channel.greeting_of(at(parlor))).server_id == parlor.server.id


@pytest.mark.parametrize("how", ["own", "own, by its address", "pinned"])
@as_client
async def test_an_old_secret_is_bound_silently_to_this_machines_server_or_a_pin(hosts, how):
    server = hosts.serve(data_folder() / "server" if "address" in how else "data")
    profile, _ = await held_from_the_first_release(server)
    if how == "pinned":
        Preferences(tls_servers={str(at(server)): server.location.fingerprint}).save()
    address = local_address(server.location) if how == "own" else at(server)
    assert await profile_at(address) == profile


@as_client
async def test_any_other_old_secret_is_bound_once_and_only_if_the_user_says_so(hosts, heard):
    real, impostor, late = (hosts.serve(it) for it in ("real", "impostor", "late"))
    profile, secret = await held_from_the_first_release(real)
    impostor.server.id = late.server.id = real.server.id

    async def answering(server, answer):
        with pytest.raises(Doubt) as asked:
            await profile_at(at(server, fingerprint=server.location.fingerprint, voucher="user"))
        asked.value.answers[answer]()
        return await profile_at(at(server))

    await answering(impostor, "Join as a new player")
    assert secret not in [it.secret for it in heard]
    assert await answering(real, "Use my profile here") == profile
    assert heard[-1].secret == secret
    await profile_at(at(late))
    assert heard[-1].secret == ""


@as_client
async def test_a_tables_password_is_sent_only_to_a_table_that_asks(parlor, heard):
    async with visiting(at(parlor), Identity("Bo")) as bo, visiting(at(parlor)) as ann:
        errors = []
        ann.listeners.append(lambda it: isinstance(it, replies.Error) and errors.append(it))
        for password, sent in (("", [""]), ("sesame", ["", "sesame"])):
            table = await bo.request(requests.Open(Settings(password=password)), replies.Joined)
            heard.clear()
            await ann.request(requests.Join(table.code, "sesame"), replies.Joined)
            assert [it.password for it in heard if isinstance(it, requests.Join)] == sent
            for player in (ann, bo):
                await player.request(requests.Leave(), replies.Left)
        assert not errors


@as_client
async def test_a_named_bot_is_the_same_in_each_run_and_not_the_person_of_that_name(parlor):
    async def two_at_once():
        async with visiting(at(parlor), BotIdentity("Ann")) as first:
            return first.mirror.profile, await profile_at(at(parlor), BotIdentity("Ann"))

    profiles = await two_at_once()
    assert await two_at_once() == profiles
    assert len({*profiles, await profile_at(at(parlor))}) == 3


@as_client
async def test_a_message_from_a_newer_server_is_ignored(parlor):
    async with visiting(at(parlor)) as ann:
        (session,) = parlor.server.sessions
        on_the_reactor(session.write, [frame_fields(["weather", "rain"])])
        assert await ann.request(requests.GetProfile(), replies.Profile)


@as_client
async def test_a_rename_reaches_a_linked_device_now_or_later_and_costs_it_nothing(parlor):
    def laptop():
        return visiting(at(parlor), StoredIdentity(Preferences.load()))

    async def rename(name):
        await phone.request(requests.Rename(name), replies.Profile)

    Preferences("Ann").save()
    async with visiting(at(parlor), Identity("Ann")) as phone:
        link = await phone.request(requests.GetLinkCode(), replies.LinkCode)
        async with laptop() as home, laptop() as table:
            await home.request(requests.Link(link.code), replies.Welcome)
            profile = home.mirror.profile
            await rename("Annie")
            await until(lambda: home.identity.name == table.identity.name == "Annie")
        await until(lambda: len(parlor.server.sessions) == 1)
        await rename("Anna")
        for _ in range(2):
            async with laptop() as later:
                assert (later.mirror.profile, Preferences.load().name) == (profile, "Anna")
        mine = await phone.request(requests.GetProfile(), replies.Profile)
        assert (mine.info.id, mine.info.name, len(mine.info.devices)) == (profile, "Anna", 2)
