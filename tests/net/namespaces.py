"""Network namespaces, which nothing else can reach."""

import subprocess
from contextlib import ExitStack, contextmanager

import pytest

_HOLD = ["sh", "-c", "echo ready; exec sleep 600"]


def inside(holder):
    return ["nsenter", "--target", str(holder.pid), "--user", "--net", "--preserve-credentials"]


def ip(holder, words):
    subprocess.run([*inside(holder), "ip", *words.split()], check=True)


@contextmanager
def namespace(*settings, beside=None):
    """A process that holds one open. `settings` are for `ip`. The test skips if it cannot be."""
    make = [*inside(beside), "unshare"] if beside else ["unshare", "--user", "--map-root-user"]
    with ExitStack() as stack:
        try:
            command = [*make, "--net", *_HOLD]
            holder = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(holder.kill)
            if not holder.stdout.readline():
                raise OSError("unshare failed")
            for words in ("link set lo up", *settings):
                ip(holder, words)
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")
        yield holder
