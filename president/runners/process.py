"""Inside the process that a Python bot runs in."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import IO, NoReturn

import msgspec

from president.engine.moves import Move
from president.engine.view import View
from president.runners.file import BotFile, fault_from
from president.runners.messages import Reply, Response, Step

_decode_step = msgspec.json.Decoder(Step).decode
_decode_other = msgspec.json.Decoder(int | View).decode
_encode = msgspec.json.Encoder().encode


def serve(path: Path) -> NoReturn:
    # The pipes move aside, so that the bot's `print` goes to standard error and `input` fails.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.breakpointhook = _Console(requests, replies).stop_here
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    bot: BotFile | None = None
    view: View | None = None
    response: Response
    for line in requests:
        request = (
            _decode_step(line).after(view) if view and line[:1] == b"[" else _decode_other(line)
        )
        try:
            if isinstance(request, int):
                first = bot is None
                bot = bot or BotFile(path)
                bot.start(request)
                response = Reply(warnings=list(bot.misnamed()) if first else [])
            else:
                assert bot
                view = request
                response = _response(bot, view)
        except BaseException as error:  # Even `sys.exit()` is only the bot's fault.
            response = Reply(fault=fault_from(error))
        _send(replies, response)
    sys.stderr.flush()
    os._exit(0)  # Whatever threads the bot has started.


def _response(bot: BotFile, view: View) -> Response:
    action = bot.answer(view)
    if not isinstance(action, Move):
        return Reply(choice=action)
    try:
        return view.legal.index(action)
    except ValueError:  # In other suits.
        return Reply(action)


def _send(replies: int, response: Response) -> None:
    try:
        os.write(replies, _encode(response) + b"\n")
    except OSError:  # The parent is gone.
        os._exit(0)


class _Console(io.StringIO):
    """The debugger's terminal, which is really the parent's."""

    def __init__(self, requests: IO[bytes], replies: int) -> None:
        super().__init__()
        self._requests, self._replies = requests, replies

    def stop_here(self) -> None:
        """`breakpoint()`. The parent says first whether anyone is there."""
        if self.readline():
            from pdb import Pdb

            Pdb(stdin=self, stdout=self, nosigint=True).set_trace(sys._getframe(1))
        else:
            sys.breakpointhook = lambda *_, **__: None

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]  # As in typeshed.
        _send(self._replies, Reply(prompt=self.getvalue()))
        self.seek(0)
        self.truncate()
        return self._requests.readline().decode().removesuffix("\n")


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
