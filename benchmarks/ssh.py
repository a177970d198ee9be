"""What guests who come by ssh cost, and how it feels to be one: `python -m benchmarks.ssh`.

Each guest is the real OpenSSH client in a pseudo-terminal of 100x30, with a key of its own. They
watch, in eights, tables where four programs make a move a second between them, and each types into
the chat box twice a second. The server, the gateway, the clients and this driver share the machine.

idle     The gateway's memory and CPU time with no guest.
first    From launching `ssh` to the lobby, for each guest in turn, while those before are typing.
         The budget is 0.5 s.
memory   The growth of the gateway's resident memory, for each guest. The budget is 4 MB.
echo     From writing a key to reading it back. The budget is 50 ms.
replies  From a program's move to the server's answer, with as many ordinary clients looking on,
         and then with the guests in their place.
"""

import asyncio
import os
import pty
import statistics
import subprocess
import tempfile
import termios
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import click

from president.bots import LEVELS
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.e2e.clients import connected
from tests.ssh.guests import gateway_of, serving_ssh

AT_A_TABLE = 8
MB = 1024 * 1024


class Guest:
    def __init__(self, command):
        self.fd, theirs = pty.openpty()
        termios.tcsetwinsize(self.fd, (30, 100))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        known = {"TERM": "xterm-256color", "LANG": "en_GB.UTF-8"}
        self.process = subprocess.Popen(command, env=os.environ | known, **streams)
        self._seen, self._wanted, self._found = b"", b"", asyncio.Event()
        asyncio.get_running_loop().add_reader(self.fd, self._read)

    def _read(self):
        self._seen = self._seen[-64:] + os.read(self.fd, 65536)
        if self._wanted in self._seen:
            self._found.set()

    async def type(self, keys, until=""):
        """Returns the seconds until that is on the screen."""
        self._seen, self._wanted, began = b"", until.encode(), time.perf_counter()
        self._found.clear()
        os.write(self.fd, keys.encode())
        await asyncio.wait_for(self._found.wait(), 30)
        return time.perf_counter() - began

    async def keep_typing(self, echoes, random):
        while True:
            echoes.append(await self.type("λ", "λ"))
            await asyncio.sleep(random.uniform(0.3, 0.7))
            os.write(self.fd, b"\x7f")
            await asyncio.sleep(random.uniform(0.3, 0.7))


async def open_table(stack, tasks, port, answers):
    async def play(bot):
        policy = LEVELS["casual"](Random(0))
        while True:
            await asyncio.sleep(0.1)
            if (view := bot.mirror.view) and view.decision:
                await asyncio.sleep(0.9)
                began = time.perf_counter()
                bot.act(policy.decide(view))
                while bot.mirror.view.decision:
                    await heard[bot].wait()
                    heard[bot].clear()
                answers.append(time.perf_counter() - began)

    bots = [await stack.enter_async_context(connected(port, f"P{it}", True)) for it in range(4)]
    heard = {bot: asyncio.Event() for bot in bots}
    settings = Settings({"rounds": 100}, seats=4, start_when_full=True)
    code = (await bots[0].request(requests.Open(settings), replies.Joined)).code
    for bot in bots:
        bot.listeners.append(lambda reply, bot=bot: heard[bot].set())
        tasks.append(asyncio.create_task(play(bot)))
    for bot in bots[1:]:
        await bot.request(requests.Join(code), replies.Joined)
    return code


def spread(seconds):
    cuts = [it * 1000 for it in statistics.quantiles(seconds, n=100)]
    return f"median {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms, p99 {cuts[98]:.1f} ms"


async def measure(server, guests, seconds):
    async def share_of_a_core():
        used = sum(gateway.cpu_times()[:2])
        await asyncio.sleep(seconds)
        return (sum(gateway.cpu_times()[:2]) - used) / seconds

    answers, echoes, firsts, tasks, random = [], [], [], [], Random(0)
    async with AsyncExitStack() as stack:
        tables = range(-(-guests // AT_A_TABLE))
        codes = [await open_table(stack, tasks, server.port, answers) for _ in tables]
        async with AsyncExitStack() as others:
            for number in range(guests):
                other = await others.enter_async_context(connected(server.port, f"W{number}"))
                watch = requests.Join(codes[number // AT_A_TABLE], watch=True)
                await other.request(watch, replies.Joined)
            await asyncio.sleep(3)
            gateway = gateway_of(server)
            answers.clear()
            idle, empty = await share_of_a_core(), gateway.memory_info().rss
        print(f"idle     {empty / MB:.0f} MB, {idle:.2%} of a core")
        print(f"replies  with {guests} ordinary clients: {spread(answers)}")

        for number in range(guests):
            command = server.door.command(f"g{number}", key=f"g{number}")
            began, guest = time.perf_counter(), Guest(command)
            stack.callback(guest.process.kill)
            await guest.type("", "Quick join")
            firsts.append(time.perf_counter() - began)
            await guest.type("wc", "screen.")
            await guest.type(f"{codes[number // AT_A_TABLE]}\r", "Round")
            await guest.type("/", "Cancel")
            tasks.append(asyncio.create_task(guest.keep_typing(echoes, random)))
        print(f"first    median {statistics.median(firsts):.2f} s, worst {max(firsts):.2f} s")
        answers.clear()
        echoes.clear()
        busy, grown = await share_of_a_core(), gateway.memory_info().rss - empty
        print(f"memory   {grown / guests / MB:.2f} MB, and {busy / guests:.2%} of a core, a guest")
        print(f"echo     {spread(echoes)}")
        print(f"replies  with {guests} guests: {spread(answers)}")
        for task in tasks:
            assert not task.done(), task.exception()
            task.cancel()


@click.command()
@click.option("--guests", default=64)
@click.option("--seconds", default=30, help="Of each measurement.")
def main(guests, seconds):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        with serving_ssh(Path(folder) / "data") as server:
            asyncio.run(measure(server, guests, seconds))


if __name__ == "__main__":
    main()
