"""Where a server is, as people type it."""

from typing import NamedTuple
from urllib.parse import urlsplit

from president.client.preferences import Preferences
from president.engine.errors import Mistake, quoted
from president.protocol import DEFAULT_PORT
from president.protocol.location import ServerLocation, with_port


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    tls: bool = False
    fingerprint: str = ""  # Pins a self-signed certificate.

    def __str__(self) -> str:
        return with_port(self.host, self.port)


def parse_address(typed: str) -> Address:
    """`HOST`, `HOST:PORT` or `[IPV6]:PORT`."""
    text = typed.strip()
    if "://" in text:
        raise Mistake(f"{quoted(typed)} is a page for a browser; here, give HOST or HOST:PORT.")
    try:
        parts = urlsplit(f"//[{text}]" if text.count(":") > 1 and "[" not in text else f"//{text}")
        if parts.hostname and parts.hostname.encode("idna") and not parts.path:
            return Address(parts.hostname, DEFAULT_PORT if parts.port is None else parts.port)
    except ValueError:
        pass
    raise Mistake(f"{quoted(typed)} is not an address; write it like 192.168.1.20:{DEFAULT_PORT}.")


def secured(address: Address, preferences: Preferences) -> Address:
    """With TLS and its pin, if that is how this server was last reached."""
    pin = preferences.tls_servers.get(str(address))
    return address if pin is None else address._replace(tls=True, fingerprint=pin)


def local_address(server: ServerLocation) -> Address:
    return Address(server.local_host, server.port, bool(server.fingerprint), server.fingerprint)
