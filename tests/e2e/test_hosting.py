"""A standing server, as its owner and the network meet it."""

import asyncio
import hashlib
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import AsyncExitStack, suppress

import pytest

from president.client import connection as connection_module
from president.protocol import VERSION, replies, requests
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


@pytest.mark.parametrize("body", [0, 10_000])
def test_an_oversized_frame_gets_its_error_and_a_close_without_a_reset(server, body):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as peer:
        peer.sendall(b"\x7f\xff\xff\xff" + bytes(body))
        *_, last = FrameReader(LARGEST_REPLY).feed(peer.makefile("rb").read())
        assert read_reply(last).code == "too-large"
        assert play_one(server).returncode == 0
        assert not peer.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)


def test_a_client_that_does_not_read_is_cut_off_and_a_slow_one_gets_every_byte(tmp_path):
    config = tmp_path / "server.toml"
    config.write_text("[limits]\nrequest_burst = 99999\nbacklog_bytes = 6_000_000\n")

    def catalogues_received(port, asked):
        with socket.socket() as peer, suppress(ConnectionError):
            peer.settimeout(30)
            peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            peer.connect(("127.0.0.1", port))
            peer.sendall(frame(requests.Hello(VERSION, "Ann")))
            for _ in range(asked // 50):
                peer.sendall(frame(requests.GetCatalogue()) * 50)
                time.sleep(0.01)
            peer.sendall(b"\xff" * 4)
            bodies = FrameReader(LARGEST_REPLY).feed(peer.makefile("rb").read())
            return sum(isinstance(read_reply(body), replies.Catalogue) for body in bodies)
        return 0

    with serving(tmp_path / "data", "--config", config) as server:
        assert catalogues_received(server.port, 300) == 300
        assert catalogues_received(server.port, 5000) < 5000
        assert play_one(server).returncode == 0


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
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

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
    subprocess.run(
        [*make.split(), "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key],
        check=True,
    )
    config.write_text(f"certificate = '{certificate}'\nkey = '{key}'\n")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with serving(tmp_path / "data", "--config", config) as server:
        assert refused(play_one(server, "--tls"), "not trusted")
        server.address = f"localhost:{server.port}"
        assert play_one(server, "--tls").returncode == 0
