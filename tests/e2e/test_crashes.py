"""`kill -9` under load. `--kills 100` gives the long run."""

import asyncio
from contextlib import AsyncExitStack, ExitStack
from random import Random

from president.protocol import replies
from tests.e2e.clients import seat_bots, until
from tests.processes import serving

PRESETS = ["standard", "parlor", "daifugo", "party", "classic"]


class Witness:
    """Checks that whatever its connection was once told still stands after each restart."""

    def __init__(self, connection):
        self.mirror = connection.mirror
        self.told = None
        self.steps = self.snapshots = 0
        self.losses = []
        connection.listeners.append(self.hear)

    def hear(self, reply):
        if not isinstance(reply, replies.Snapshot | replies.Update):
            return
        view, number = self.mirror.view, self.mirror.match_number
        if isinstance(reply, replies.Update):
            self.steps += 1
        elif self.told:
            self.snapshots += 1
            if not self.continues(*self.told, number, view):
                self.losses.append((self.told, view))
        self.told = number, view

    @staticmethod
    def continues(old_number, old, number, view):
        if number != old_number:
            return number == old_number + 1 and old.ending
        if view.round != old.round:
            return view.round > old.round and view.results[: len(old.results)] == old.results
        same_start = view.history[: len(old.history)] == old.history
        return same_start and view.exchange[: len(old.exchange)] == old.exchange


def test_no_acknowledged_move_is_lost_and_the_bots_reconnect_by_themselves(tmp_path, pytestconfig):
    random, kills = Random(1), pytestconfig.getoption("kills")

    async def trial(processes, stack):
        server = processes.enter_context(serving(tmp_path / "data"))
        port, witnesses, tasks = server.port, [], []
        for preset in PRESETS:
            connections, playing = await seat_bots(stack, port, {"preset": preset, "rounds": 3})
            witnesses += map(Witness, connections)
            tasks += playing

        async def all_play_on():
            goals = [witness.steps + 1 for witness in witnesses]

            def all_have_moved():
                for task in tasks:
                    assert not task.done(), task.result()
                return all(it.steps >= goal for it, goal in zip(witnesses, goals, strict=True))

            await until(all_have_moved)

        for _ in range(kills):
            await all_play_on()
            await asyncio.sleep(random.uniform(0, 0.4))
            server.kill()
            server.wait()
            restart = serving(tmp_path / "data", port=port)
            server = await asyncio.to_thread(processes.enter_context, restart)
        await all_play_on()
        return witnesses

    async def main():
        with ExitStack() as processes:
            async with AsyncExitStack() as stack:
                return await trial(processes, stack)

    witnesses = asyncio.run(main())
    assert [it.losses for it in witnesses] == [[]] * len(witnesses)
    assert min(it.snapshots for it in witnesses) >= kills
    print(f"{kills} kills, {sum(it.steps for it in witnesses) // 4} steps, none lost")
