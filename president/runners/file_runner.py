"""Asking a Python file, which runs in a process of its own."""

from functools import partial

import msgspec
from msgspec.structs import replace

from president.engine.actions import Action
from president.engine.errors import Mistake
from president.engine.view import View
from president.runners.answers import legal_action
from president.runners.faults import ILLEGAL, Fault, Faulted
from president.runners.messages import Reply, Request, Response, shortened
from president.runners.nursery import start_python
from president.runners.runner import LOADING_TIME, Runner
from president.runners.source import Source

_decode = msgspec.json.Decoder(Response).decode
_encode = msgspec.json.Encoder().encode
_GARBLED = Fault(ILLEGAL, "its process wrote something that is no answer.")
_UNATTENDED = b"breakpoint() is passed over; it stops under arena --only and retry.\n"


class FileRunner(Runner):
    """The process lasts from match to match, and runs the file again for each."""

    _last: View | None = None
    _warnings: list[str]

    def check(self) -> tuple[Source, list[str]]:
        self.load(0)
        return self.source, self._warnings

    def load(self, seed: int) -> None:
        if not self.running:
            assert self.source.file
            self.start(partial(start_python, self.source.file))
            self._last = None
        reply = self._ask(seed, LOADING_TIME)
        self._warnings = reply.warnings if isinstance(reply, Reply) else []

    def answer(self, view: View, seconds: float) -> Action:
        view = replace(view, time_left=seconds)
        request = shortened(view, self._last)
        self._last = view
        reply = self._ask(request, seconds)
        try:
            if isinstance(reply, int):
                return view.legal[reply]
            return legal_action(reply.answer or reply.choice, view)
        except (IndexError, Mistake):
            raise self._garbled() from None

    def _ask(self, request: Request, seconds: float) -> Response:
        line = _encode(request)
        assert self.child
        while True:
            try:
                reply: Response = _decode(self.child.ask(line + b"\n", seconds))
            except (msgspec.DecodeError, UnicodeDecodeError):
                raise self._garbled() from None
            if isinstance(reply, int):
                return reply
            if reply.fault:
                raise Faulted(reply.fault)
            if reply.prompt is None:
                return reply
            line = self._typed_at(reply.prompt)

    def _typed_at(self, prompt: str) -> bytes:
        if not self.terms.debugger:
            self.terms.output(_UNATTENDED)
            return b""
        # An empty line would be the end of the debugger's input.
        return (self.terms.debugger(prompt) if prompt else "").encode(errors="replace") + b" "

    def _garbled(self) -> Faulted:
        self.rest()
        return Faulted(_GARBLED)
