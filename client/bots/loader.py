"""A bot for one seat, from a level's name or a Python file."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread

import msgspec

from president.bots import LEVELS
from president.bots.base import Bot
from president.client.bots.faults import BotFault, describe_fault, saved_for_retry
from president.client.bots.process import Reply, Request
from president.client.folders import completions, names_a_file, read_at_most
from president.engine.actions import Action
from president.engine.errors import Mistake, quoted, suggest
from president.engine.moves import Move
from president.engine.record import read_action
from president.engine.view import View
from president.protocol.text import harmless

_LONGEST_MOVE_TIME = 86400
_LOADING_TIME = 20.0  # Enough to import a large library.
_SHARE_OF_THE_CLOCK = 0.9  # The rest is for the answer to reach the table.
_STALLS_ALLOWED = 3


@contextmanager
def open_bot(
    source: str,
    *,
    move_time: float,
    strict: bool,
    on_fault: Callable[[str], None],
    reproduce: Callable[[Path, View], str] = saved_for_retry,
) -> Iterator[Callable[[Random], Bot]]:
    """Gives a maker of bots, to be called once for each match.

    A bot's `decide` blocks, and returns a legal answer. A fault goes to `on_fault`, or with
    `strict` is raised as `BotFault`; `reproduce` words the way to see it again.
    """
    if not 0 < move_time <= _LONGEST_MOVE_TIME:
        raise Mistake(f"--move-time must be above 0 seconds and at most {_LONGEST_MOVE_TIME}.")
    if source.lower() in LEVELS:
        yield LEVELS[source.lower()]
        return
    path = bot_path(source)

    def report(view: View, fault: Reply) -> None:
        text = describe_fault(path, view, fault.cause, fault.trace, reproduce(path, view))
        if strict:
            raise BotFault(text)
        on_fault(text)

    process = _Process(path)
    try:
        if cause := process.ask(0, _LOADING_TIME).cause:
            raise Mistake(harmless(f"Cannot load {source}: {cause}"))
        yield lambda random: _FileBot(random, process, move_time, report)
    finally:
        process.close()


def bot_path(source: str) -> Path:
    path = Path(source)
    if not names_a_file(path):
        nearest = suggest(source, [*LEVELS, *completions(path, ".py")])
        raise Mistake(f"There is no level or file {quoted(source)}; {nearest}")
    read_at_most(path, 0)
    return path


class _Process:
    """The file's process, which is started anew after it stalls or dies."""

    def __init__(self, path: Path) -> None:
        self.stalls = 0  # Since its last decision.
        self._path = path
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False

    @property
    def running(self) -> bool:
        return self._child is not None

    def ask(self, request: Request, seconds: float) -> Reply:
        if self._closed:
            return Reply()
        child = self._child or self._start()
        assert child.stdin
        with suppress(OSError, ValueError):  # If it has died, the reader says so.
            child.stdin.write(msgspec.json.encode(request) + b"\n")
            child.stdin.flush()
        try:
            return msgspec.json.decode(self._replies.get(timeout=seconds), type=Reply)
        except Empty:
            cause = f"it took more than {seconds:.3g} s; look for an endless loop."
        except msgspec.DecodeError:
            cause = "its process ended without an answer."
        self.stalls += 1
        self._stop()
        return Reply() if self._closed else Reply(cause=cause)

    def close(self) -> None:
        """May be called while another thread waits in `ask`, which then gets an empty reply."""
        self._closed = True
        self._stop()

    def _start(self) -> subprocess.Popen[bytes]:
        # -P keeps the working folder's files from hiding libraries, and -B leaves no caches.
        command = [sys.executable, "-P", "-B", "-m", Reply.__module__, str(self._path)]
        # Sets of strings must come out in the same order each time, or a seed would mean little.
        environment = os.environ | {"PYTHONHASHSEED": "0"}
        child = self._child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Out of Ctrl-C's reach, even while it starts.
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_read_replies, args=(child, self._replies), daemon=True).start()
        return child

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child and child.stdin:
            child.kill()
            child.wait()
            with suppress(OSError):
                child.stdin.close()


def _read_replies(child: subprocess.Popen[bytes], replies: SimpleQueue[bytes]) -> None:
    assert child.stdout
    with child.stdout as pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")


class _FileBot(Bot):
    def __init__(
        self,
        random: Random,
        process: _Process,
        move_time: float,
        report: Callable[[View, Reply], None],
    ) -> None:
        super().__init__(random)
        self._process, self._move_time, self._report = process, move_time, report
        self._seed = random.getrandbits(63)
        self._started = self._sitting_out = False

    def decide(self, view: View) -> Action:
        reply = Reply() if self._sitting_out else self._ask(view)
        if reply.action:
            self._process.stalls = 0
            _, action = read_action(reply.action, len(view.players))
            return view.judge(action)[0] if isinstance(action, Move) and action.cards else action
        if reply.cause:
            if self._process.stalls >= _STALLS_ALLOWED and not self._process.running:
                self._sitting_out = True
                reply.cause += " It is not asked again in this match."
            self._report(view, reply)
        return view.timeout_action()

    def _ask(self, view: View) -> Reply:
        if not (self._started and self._process.running):
            loading = self._process.ask(self._seed, _LOADING_TIME)
            self._started = not loading.cause
            if loading.cause:
                return loading
        seconds = self._move_time
        if view.time_left is not None:
            seconds = max(0, min(seconds, view.time_left * _SHARE_OF_THE_CLOCK))
        return self._process.ask(msgspec.structs.replace(view, time_left=seconds), seconds)
