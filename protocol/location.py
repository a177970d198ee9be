"""Where a running server can be reached. It leaves this in its folder for local clients."""

from ipaddress import ip_address

from msgspec import Struct

ADDRESS_FILE = "address.json"


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class ServerLocation(Struct, frozen=True):
    listen: str
    port: int
    web_port: int | None
    lan: list[str]  # Its addresses for other machines, the likeliest first.
    fingerprint: str = ""  # Of its certificate, if it uses TLS.

    @property
    def local_host(self) -> str:
        address = ip_address(self.listen)
        loopback = "127.0.0.1" if address.version == 4 else "::1"
        return loopback if address.is_unspecified else self.listen

    @property
    def best_host(self) -> str:
        return self.lan[0] if self.lan else self.local_host

    def page(self, table: str = "") -> str:
        """The web page's URL, leading straight to a table if one is given. Empty with no page."""
        if self.web_port is None:
            return ""
        scheme = "https" if self.fingerprint else "http"
        return f"{scheme}://{with_port(self.best_host, self.web_port)}/" + (table and f"#{table}")
