"""The host's machine stays awake while people are at its tables."""

import asyncio

import pytest
import wakepy

from president.protocol import replies, requests
from president.protocol.models import Settings
from president.server.runtime import awake
from tests.e2e.clients import connected, until
from tests.net.hosts import as_client, on_the_reactor


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(awake, "_LOOK_SECONDS", 0.01)
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


def is_kept_awake():
    return any(mode.active and mode.name == "keep.running" for mode in wakepy.global_modes())


async def sit_down(connection):
    await connection.request(requests.Open(Settings()), replies.Joined)


@as_client
async def test_it_is_kept_awake_until_the_last_person_has_long_left(hosts, monkeypatch):
    hosting = hosts.serve()
    port = hosting.location.port
    async with connected(port, "Bot", bot=True) as bot, connected(port) as ann:
        await sit_down(bot)
        await asyncio.sleep(0.2)
        assert not is_kept_awake(), "Neither a bot nor a person in the lobby counts."
        await sit_down(ann)
        await until(is_kept_awake)
        await ann.close()
        await asyncio.sleep(0.2)
        assert is_kept_awake(), "Her phone may only have locked."
        monkeypatch.setattr(awake, "_LINGER_SECONDS", 0)
        await until(lambda: not is_kept_awake())
    async with connected(port) as bo:
        await sit_down(bo)
        await until(is_kept_awake)
        on_the_reactor(hosting.close)
        await until(lambda: not is_kept_awake())


@as_client
async def test_a_machine_that_cannot_be_kept_awake_still_serves(hosts, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    caplog.set_level("INFO", awake.__name__)
    async with connected(hosts.serve().location.port) as ann:
        await sit_down(ann)
        await until(lambda: "cannot keep this machine awake" in caplog.text)
        await ann.request(requests.Start(fill=True), replies.Update)
