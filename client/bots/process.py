"""The process that a user's bot runs in: a line of JSON in, and a line of JSON out."""

import os
import signal
import sys
import traceback
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO

import msgspec

from president.client.bots.file import BotFile
from president.engine.errors import Mistake
from president.engine.record import WrittenAction, write_action
from president.engine.view import View

# A seed starts a match, and a view asks for a decision.
Request = int | View

_DEEPEST_TRACE = 8
_LONGEST_CAUSE = 300


class Reply(msgspec.Struct):
    action: WrittenAction = ()  # As a record has it.
    cause: str = ""  # Of a fault, in one line.
    trace: str = ""


def serve(path: Path) -> None:
    # The pipes move aside, so that the bot's `print` goes to standard error and `input` fails.
    pipe_in, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(pipe_in, requests), daemon=True).start()

    decoder: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
    bot = None
    while True:
        request, reply = decoder.decode(requests.get()), Reply()
        try:
            bot = bot or BotFile(path)
            if isinstance(request, View):
                reply = Reply(write_action(0, bot.answer(request)))
            else:
                bot.start(request)
        except BaseException as error:  # Even `sys.exit()` is only the bot's fault.
            reply = fault_from(error)
        try:
            replies.write(msgspec.json.encode(reply) + b"\n")
            replies.flush()
        except OSError:  # The parent is gone.
            os._exit(0)


def _listen(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    for line in pipe:
        requests.put(line)
    # The parent is gone, so end now, even if the bot is in an endless loop.
    os._exit(0)


def fault_from(error: BaseException) -> Reply:
    """Leaves out the frames that are not the bot's: the one that caught it, and `BotFile`'s."""
    ours = sys.modules[BotFile.__module__].__file__
    frames = [it for it in traceback.extract_tb(error.__traceback__)[1:] if it.filename != ours]
    if isinstance(error, Mistake) and not frames:
        return Reply(cause=_sendable(str(error)))
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_CAUSE]
    if frames:
        cause += f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"
    trace = "\n".join(
        f'File "{it.filename}", line {it.lineno}, in {it.name}: {it.line}'
        for it in frames[-_DEEPEST_TRACE:]
    )
    return Reply(cause=_sendable(" ".join(cause.split()) + "."), trace=_sendable(trace))


def _sendable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
