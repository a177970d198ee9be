"""The processes behind `--jobs`."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from threading import Thread
from typing import Any


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # This may start a worker, which inherits the mask, so Ctrl-C cannot catch it starting.
        with _holding_back_ctrl_c():
            future = super().submit(work, *args, **kwargs)
        # Ending the workers drops all work. If any was cancelled first, Python 3.11's pool crashes.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    with ExitStack() as undo:
        if sys.platform != "win32":
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
        yield


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    """A pool whose workers end at once when the block is left, or this process dies."""
    context = get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = _Pool(jobs, context, initializer=_start_worker, initargs=(lifeline.poll,))
    with lifeline, pool, held:
        yield pool


def _start_worker(wait_for_parent: Callable[[None], object]) -> None:
    def end_with_parent() -> None:
        try:
            wait_for_parent(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
