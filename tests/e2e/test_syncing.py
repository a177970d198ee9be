"""What a person is told has been synced, by the system call itself."""

import asyncio
import shutil
import sys

import pytest

from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.e2e.clients import connected, until
from tests.processes import serving
from tests.slow_disk import slow_disk


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and cc")
def test_each_move_is_synced_before_it_is_told_and_never_on_the_reactor(tmp_path):
    environment, notes = slow_disk(tmp_path, 0.02)

    def syncs():
        return notes.read_text().split()

    async def play(port):
        at_start = len(syncs())
        async with connected(port) as ann:
            assert len(syncs()) > at_start
            await ann.request(requests.Open(Settings(pace=0, level="casual")), replies.Joined)
            ann.send(requests.Start())
            for _ in range(5):
                await until(lambda: ann.mirror.view and ann.mirror.view.decision)
                before, move = len(syncs()), ann.mirror.view.legal[0]
                await ann.request(requests.Play(ann.mirror.answering_seq, move), replies.Update)
                assert len(syncs()) > before
            assert set(syncs()[at_start:]) == {"worker"}

    with serving(tmp_path / "data", env=environment) as server:
        asyncio.run(play(server.port))
