"""Where a server is, as people type it."""

from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import msgspec

from president.engine.errors import Mistake, quoted
from president.protocol import DEFAULT_PORT
from president.protocol.location import ADDRESS_FILE, ServerLocation, with_port
from president.words import _


class Unreachable(Mistake):
    code = "unreachable"


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    tls: bool | None = None  # Whether TLS is likely to come before the greeting, or after it.
    fingerprint: str = ""  # Of the certificate that the server must show.
    voucher: Literal["nobody", "user", "authority"] = "nobody"  # Who answers for its key.
    own: ServerLocation | None = None  # If it is this machine's own server.

    def __str__(self) -> str:
        return with_port(self.host, self.port)

    @property
    def is_on_this_machine(self) -> bool:
        return bool(self.own) or self.host in ("localhost", "::1") or self.host.startswith("127.")


def parse_address(typed: str) -> Address:
    """`HOST`, `HOST:PORT` or `[IPV6]:PORT`."""
    text = typed.strip()
    if "://" in text:
        raise Mistake(
            _("{typed} is a page for a browser; here, give HOST or HOST:PORT.", typed=quoted(typed))
        )
    try:
        parts = urlsplit(f"//[{text}]" if text.count(":") > 1 and "[" not in text else f"//{text}")
        if parts.hostname and parts.hostname.encode("idna") and not parts.path:
            return Address(parts.hostname, DEFAULT_PORT if parts.port is None else parts.port)
    except ValueError:
        pass
    raise Mistake(
        _("{typed} is not an address; write it like 192.168.1.20:7452.", typed=quoted(typed))
    )


def published(folder: Path) -> ServerLocation:
    """Where the folder's server said that it is."""
    try:
        return msgspec.json.decode((folder / ADDRESS_FILE).read_bytes(), type=ServerLocation)
    except (OSError, msgspec.DecodeError):
        raise Unreachable(
            _("No server is ready on {folder}; start one, or try again.", folder=str(folder))
        ) from None


def local_address(server: ServerLocation) -> Address:
    return Address(server.local_host, server.port, server.tls, server.fingerprint, own=server)
