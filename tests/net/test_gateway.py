"""The ssh gateway, where it takes a client that OpenSSH is not, or a server in a hurry."""

import asyncio

import asyncssh
import psutil

from president.server.net import ssh_gateway
from tests.e2e.clients import until
from tests.net.hosts import as_client, on_the_reactor


def connect(hosting):
    nobody = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    port = hosting.location.ssh_port
    return asyncssh.connect("127.0.0.1", port, username="ann", password="", **nobody)


def gateways():
    return [it for it in psutil.Process().children() if "president.client.ssh" in it.cmdline()]


async def lobby_is_reached(hosting):
    async with connect(hosting) as connection:
        return "Quick join" in (await connection.run(input="\n")).stdout


@as_client
async def test_a_guest_who_answers_keepalives_but_reads_no_screen_is_dropped(hosts):
    hosting = hosts.serve(ssh=True)
    async with connect(hosting) as connection, asyncio.timeout(60):
        screen = {"term_type": "xterm", "term_size": (240, 70), "window": 1024}
        channel, _ = await connection.create_session(asyncssh.SSHClientSession, **screen)
        channel.pause_reading()
        while not connection.is_closed():
            channel.change_terminal_size(240, 70)
            await asyncio.sleep(0.02)
        await until(lambda: not hosting.server.sessions)


@as_client
async def test_a_gateway_that_hangs_is_replaced_and_a_stop_frees_the_port(hosts):
    hosting = hosts.serve(ssh=True)
    assert await lobby_is_reached(hosting)
    (hung,) = gateways()
    hung.suspend()
    while hung.is_running():
        on_the_reactor(hosting._gateway._next.reset, 0)  # It is time for the next pulse.
        await asyncio.sleep(0.05)
    assert await lobby_is_reached(hosting)
    on_the_reactor(hosting.close)
    assert not gateways()
    ssh_gateway.ssh_listener("127.0.0.1", hosting.location.ssh_port).close()
