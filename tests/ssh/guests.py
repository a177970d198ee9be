"""Guests with the real OpenSSH client, which reads none of the files of whoever runs the tests."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.processes import serving
from tests.terminal.screen import terminal

needs_ssh = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("ssh"),
    reason="needs OpenSSH's client and a pseudo-terminal",
)


class Door:
    """A server's ssh port. A guest's `key` is a name; without one, they have no key."""

    def __init__(self, port, folder, host="127.0.0.1"):
        self.port = port
        self.folder = folder
        self.host = host

    def key(self, name):
        path = self.folder / f"{name}.key"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def command(self, login, *flags, key=None):
        options = {
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "none",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentityFile": self.key(key) if key else "none",
            "SendEnv": "LANG",
        }
        written = [f"-o{name}={value}" for name, value in options.items()]
        return ["ssh", "-F", "none", *flags, *written, "-p", str(self.port), f"{login}@{self.host}"]

    def guest(self, login, *flags, key=None, size=(80, 24), LANG="en_GB.UTF-8", **environment):
        command = self.command(login, *flags, key=key)
        return terminal(command=command, size=size, LANG=LANG, **environment)

    def run(self, login, *flags, key=None, lines="", asking=(), inside=()):
        """With no terminal. `asking` is a command for the server to run."""
        command = [*inside, *self.command(login, "-T", *flags, key=key), *asking]
        english = {"PATH": os.environ["PATH"], "LANG": "C"}
        return subprocess.run(
            command, input=lines, capture_output=True, text=True, timeout=120, env=english
        )


@contextmanager
def serving_ssh(folder, *arguments, config="", **options):
    """The process gains a `door`, and its key's `fingerprint`."""
    settings = folder.with_name("server.toml")
    settings.write_text(config)
    with serving(folder, "--ssh", "--config", settings, *arguments, **options) as server:
        said = ""
        while "ssh at" not in said:
            said += server.stdout.readline() or pytest.fail(server.log.read_text())
        server.fingerprint, port = re.search(
            r"ssh key (\S+)\nssh at 127.0.0.1:(\d+)", said
        ).groups()
        server.door = Door(int(port), folder.parent)
        yield server


def gateway_of(server):
    (gateway,) = psutil.Process(server.pid).children()
    return gateway
