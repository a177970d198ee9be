"""A standing server, as its owner and the network meet it."""

import asyncio
import hashlib
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack

import pytest

from president.cli.serving import server_config
from president.client import connection as connection_module
from president.client.address import Address
from president.client.trust import reach
from president.engine.errors import Mistake
from president.protocol import replies, requests
from president.protocol.framing import LARGEST_REPLY, FrameReader, frame, read_reply
from president.protocol.models import Settings
from tests.e2e.clients import connected, seat_bots, until
from tests.processes import run, serving

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
QUIET = "--listen", "127.0.0.1", "--no-announce", "--no-web"


def play_one(server, *flags):
    match = "--count", 4, "--rounds", 1, "--matches", 1
    return run("bot", "casual", "--server", server.address, *match, *flags)


def refused(result, words):
    return result.returncode == 2 and words in result.stderr and result.stderr.count("\n") == 1


@posix_only
def test_a_client_notices_a_silent_server_and_gets_its_seat_back(server, monkeypatch):
    monkeypatch.setattr(connection_module, "SILENCE_SECONDS", 1)

    async def main():
        async with connected(server.port) as ann:
            await ann.request(requests.Open(Settings(pace=0)), replies.Joined)
            ann.send(requests.Start())
            await until(lambda: ann.mirror.view and ann.mirror.view.decision)
            hand = ann.mirror.view.hand
            server.send_signal(signal.SIGSTOP)
            await until(lambda: ann.status == "reconnecting")
            ann.mirror.view = None
            for _ in range(10):  # Some of these fall between dialling again and the hello.
                ann.send(requests.Ready())
                await asyncio.sleep(0.05)
            server.send_signal(signal.SIGCONT)
            await until(lambda: ann.mirror.view and ann.mirror.view.hand == hand)

    asyncio.run(main())


@posix_only
def test_sigterm_is_a_clean_stop_and_health_says_so(server, tmp_path):
    assert run("health", "--data", tmp_path / "data").stdout == "ok\n"
    server.terminate()
    assert server.wait(30) == 0
    assert not (tmp_path / "data" / "president.db-wal").exists()
    assert run("health", "--data", tmp_path / "data").returncode == 1


@posix_only
def test_a_server_that_cannot_write_stops_with_a_message_and_starts_again_whole(tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000))

    async def main():
        async with AsyncExitStack() as stack:
            with serving(tmp_path / "data", preexec_fn=small_disk) as server:
                (bot, *_), _ = await seat_bots(stack, server.port, {"rounds": 500})
                await until(lambda: server.poll() is not None)
            assert server.returncode == 2 and "free some disk space" in server.log.read_text()
            seq = bot.mirror.seq
            with serving(tmp_path / "data", port=server.port):
                await until(lambda: bot.mirror.seq > seq + 10)

    asyncio.run(main())


def test_a_second_server_on_the_folder_or_the_port_is_refused(server, tmp_path):
    assert refused(run("serve", *QUIET, "--port", 0, "--data", tmp_path / "data"), "Another server")
    assert refused(run("serve", *QUIET, "--port", server.port, "--data", tmp_path / "b"), "--port")
    assert run("health", "--data", tmp_path / "data").returncode == 0


def test_a_backup_of_a_running_server_serves_its_matches(server, tmp_path):
    assert play_one(server).returncode == 0
    backup = "backup", tmp_path / "copy.db", "--data", tmp_path / "data"
    assert run(*backup).returncode == 0
    assert refused(run(*backup), "exists")
    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.db", tmp_path / "restored" / "president.db")

    async def matches(port):
        async with connected(port) as ann:
            return (await ann.request(requests.GetHistory(everyone=True), replies.History)).matches

    with serving(tmp_path / "restored") as restored:
        assert asyncio.run(matches(restored.port)) == asyncio.run(matches(server.port)) != ()


def test_the_owner_gives_a_link_code_to_one_who_lost_every_device(server, tmp_path):
    async def main():
        async with connected(server.port, "Ann") as lost, connected(server.port, "New") as new:
            code = run("link-code", "ann", "--data", tmp_path / "data").stdout.split()[0]
            await new.request(requests.Link(code), replies.Welcome)
            assert new.mirror.profile == lost.mirror.profile

    asyncio.run(main())
    assert refused(run("link-code", "Nobody", "--data", tmp_path / "data"), "No profile")


def test_flags_win_over_the_config_file_and_a_password_is_checked(tmp_path):
    config = tmp_path / "server.toml"
    config.write_text('port = 1\npassword = "hush"\n', encoding="utf-8-sig")
    with serving(tmp_path / "data", "--config", config) as server:
        assert refused(play_one(server), "needs a password")
        assert refused(play_one(server, "--password", "shush"), "not this server's password")
        assert play_one(server, "--password", "hush").returncode == 0
    assert "hush" not in server.log.read_text()


def test_a_self_signed_certificate_is_trusted_only_by_its_pin(tmp_path):
    with serving(tmp_path / "data", "--tls") as server:
        pin = server.stdout.readline().split()[-1]
        assert refused(play_one(server, "--tls"), "--fingerprint")
        assert refused(play_one(server, "--fingerprint", "0" * 64), "not the pinned one")
        assert play_one(server, "--fingerprint", pin.upper()).returncode == 0
        assert play_one(server).returncode == 0  # The pin is remembered.
        shown = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("127.0.0.1", server.port)))
        assert hashlib.sha256(shown).hexdigest() == pin
        assert run("health", "--data", tmp_path / "data").returncode == 0


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_trusted_certificate_must_be_for_the_right_name(tmp_path, monkeypatch):
    certificate, key, config = tmp_path / "cert.pem", tmp_path / "key.pem", tmp_path / "s.toml"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
    issue = [*make.split(), "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key]
    issue += "-config", os.devnull
    subprocess.run(issue, check=True)
    config.write_text(f"certificate = '{certificate}'\nkey = '{key}'\n")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with serving(tmp_path / "data", "--config", config) as server:
        assert refused(play_one(server, "--tls"), "not trusted")
        server.address = f"localhost:{server.port}"
        assert play_one(server, "--tls").returncode == 0
    subprocess.run(issue, check=True)  # A renewal.
    with serving(tmp_path / "data", "--config", config, port=server.port) as server:
        server.address = f"localhost:{server.port}"
        assert play_one(server).returncode == 0

        async def voucher():
            address, channel = await reach(Address("localhost", server.port, tls=True))
            channel.close()
            return address.voucher

        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "newcomer"))
        assert asyncio.run(voucher()) == "authority"

        # As in python.org's build for macOS: Python has no authorities, and the system has.
        for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
            monkeypatch.setenv(name, str(tmp_path / "nowhere"))
        assert asyncio.run(voucher()) == "nobody"
        if sys.platform == "linux":
            monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(certificate)])
            assert asyncio.run(voucher()) == "authority"


def test_a_bot_pins_the_key_that_it_first_meets_and_names_the_fix_for_another(tmp_path):
    with serving(tmp_path / "first") as server:
        assert play_one(server).returncode == 0
    with serving(tmp_path / "second", port=server.port) as server:
        pin = server.stdout.readline().split()[-1]
        assert refused(play_one(server), f"--fingerprint {pin}")
        assert play_one(server, "--fingerprint", pin).returncode == 0
        assert play_one(server).returncode == 0


@posix_only
def test_where_the_reactor_selects_those_past_its_reach_are_refused_and_none_is_lost(tmp_path):
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192) if hard > 0 else 8192, hard))
    config = tmp_path / "server.toml"
    config.write_text("[limits]\nconnections_per_address = 2000\nhello_seconds = 600\n")
    as_on_macos = "from twisted.internet import selectreactor; selectreactor.install()"
    program = [sys.executable, "-c", f"{as_on_macos}; from tests.seeded import main; main()"]

    def next_reply(peer):
        return read_reply(next(FrameReader(LARGEST_REPLY).feed(peer.recv(65536))))

    with (
        serving(tmp_path / "data", "--config", config, program=program) as server,
        ExitStack() as stack,
    ):
        peers, first = [], []
        for _ in range(1100):
            peer = socket.create_connection(("127.0.0.1", server.port), timeout=60)
            peers.append(stack.enter_context(peer))
            first.append(next_reply(peer))
        assert all(isinstance(it, replies.Greeting) for it in first[:900])
        assert {it.code for it in first[900:]} == {"server-full"}
        for peer in peers[:900]:
            peer.sendall(frame(requests.Pong()))
            assert next_reply(peer).code == "bad-order"


def test_a_standing_tables_rule_file_is_found_beside_the_config_file(tmp_path):
    (tmp_path / "Mum's.toml").write_text("eight_cuts = true")
    config = tmp_path / "server.toml"
    config.write_text("""table = [{code = "A1", rules = "Mum's.toml"}, {code = "B2"}]""")
    mums, usual = server_config(config).table
    assert (mums.rules["eight_cuts"], mums.rules_title, usual.rules_title) == (True, "Mum's", "")
    config.write_text('table = [{code = "A1", seat = 4}]')
    with pytest.raises(Mistake, match="did you mean seats"):
        server_config(config)
