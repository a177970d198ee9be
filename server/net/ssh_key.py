"""The key by which `ssh` knows a server."""

import hashlib
import re
from base64 import b64decode, b64encode
from pathlib import Path
from typing import NamedTuple

from president.engine.errors import Mistake
from president.server.folder import SSH_KEY_FILE, write_key

# The public half follows the private one, so that a start need not load a library to show it.
_BOTH_HALVES = re.compile(rb"(-----BEGIN .+ KEY-----\s)\s*ssh-ed25519 ([\w+/]{68})\s*", re.DOTALL)


class HostKey(NamedTuple):
    private: bytes
    fingerprint: str


def host_key(folder: Path) -> HostKey:
    """Made when it is first needed."""
    path = folder / SSH_KEY_FILE
    if not path.exists():
        write_key(path, _new_key())
    if not (halves := _BOTH_HALVES.fullmatch(path.read_bytes())):
        raise Mistake(f"{path} is damaged; restore a backup, or delete it to get a new key.")
    digest = b64encode(hashlib.sha256(b64decode(halves[2])).digest())
    return HostKey(halves[1], f"SHA256:{digest.decode().rstrip('=')}")


def _new_key() -> bytes:
    from cryptography.hazmat.primitives import serialization as forms
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    key = Ed25519PrivateKey.generate()
    public = key.public_key().public_bytes(forms.Encoding.OpenSSH, forms.PublicFormat.OpenSSH)
    private = key.private_bytes(
        forms.Encoding.PEM, forms.PrivateFormat.OpenSSH, forms.NoEncryption()
    )
    return private + public + b"\n"
