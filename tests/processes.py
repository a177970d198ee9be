"""Real `president` processes, for tests."""

import re
import subprocess
import sys
from contextlib import contextmanager

from tests import seeded

COMMAND = [sys.executable, seeded.__file__]


def run(*arguments, program=COMMAND, **options):
    command = [*program, *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120} | options
    return subprocess.run(command, **options)


@contextmanager
def running(*arguments, program=COMMAND, **options):
    command = [*program, *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(folder, *arguments, port=0, web=False, **options):
    """`president serve` on loopback. The process gains `port`, `address`, and with `web` a `url`.

    The test fails if the server logs a fault.
    """
    flags = ["--listen", "127.0.0.1", "--port", port, "--data", folder, "--no-announce"]
    seeded.next_seed()
    log = folder.with_name(f"{folder.name}.log")
    with (
        log.open("a") as errors,
        running(
            "serve", *flags, "--web" if web else "--no-web", *arguments, stderr=errors, **options
        ) as server,
    ):
        ready = re.fullmatch(r"listening on (127.0.0.1:(\d+))\n", server.stdout.readline())
        assert ready, log.read_text(encoding="utf-8")
        server.address, server.port, server.log = ready[1], int(ready[2]), log
        if web:
            server.url = server.stdout.readline().split()[-1]
        yield server
    logged = log.read_text(encoding="utf-8")
    assert not re.search("fault|Traceback", logged), logged
