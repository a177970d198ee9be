"""The process's one reactor, which cannot be restarted and so may outlive several servers."""

import gc
import logging
import sys
from threading import Thread
from typing import Any

from twisted.internet import reactor as default_reactor
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.threads import blockingCallFromThread
from twisted.logger import STDLibLogObserver, globalLogBeginner

from president.server.net.inbox import Inbox
from president.server.runtime.workers import LANES

reactor: Any = default_reactor
inbox = Inbox(reactor)

# Files, listeners, and connections that are being refused.
_OTHER_DESCRIPTORS = 124


def run(in_background: bool = False) -> None:
    """Until `reactor.stop`, and in the foreground also until SIGTERM or Ctrl-C."""
    logging.getLogger("twisted").setLevel(logging.ERROR)
    globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)
    reactor.suggestThreadPoolSize(LANES)
    # What exists by now lasts, so the collector need not keep walking it.
    gc.freeze()
    # Its passes stop every thread, so those over the young are small, and whole ones are rare.
    gc.set_threshold(2_000, 1, 2_000)
    # A worker thread that is thinking gives way to the tables within this time.
    sys.setswitchinterval(0.001)
    reactor.run(installSignalHandlers=not in_background)


class Background:
    """The reactor, on a thread of its own."""

    def __init__(self) -> None:
        self._thread = Thread(target=run, args=(True,), name="server", daemon=True)
        self._thread.start()

    def call(self, function: Any, *arguments: Any, **keywords: Any) -> Any:
        """On the reactor's thread. Waits for the result, or for its `Deferred`."""
        return blockingCallFromThread(reactor, function, *arguments, **keywords)

    def stop(self) -> None:
        reactor.callFromThread(reactor.stop)
        self._thread.join()


def most_connections() -> int:
    """Asks for all the room that there is: many systems start a process with 256 or 1,024."""
    if sys.platform == "win32":
        descriptors = 512  # What Python's `select` takes there.
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 if isinstance(reactor, SelectReactor) else max(soft, 65_536)
        descriptors = wanted if hard == resource.RLIM_INFINITY else min(hard, wanted)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, descriptors), hard))
    return max(1, descriptors - _OTHER_DESCRIPTORS)
