"""Telling the LAN where the server is."""

from ipaddress import ip_address
from threading import Thread

from president.protocol import SERVICE, VERSION


def lan_addresses(listen: str) -> list[str]:
    """Where others can reach a server that listens here, the likeliest first."""
    import ifaddr

    if not ip_address(listen).is_unspecified:
        return [] if ip_address(listen).is_loopback else [listen]
    found = [it.ip for adapter in ifaddr.get_adapters() for it in adapter.ips]
    usable = [it for it in found if isinstance(it, str) and not ip_address(it).is_loopback]
    # Home routers give out 192.168; containers and VPNs tend to take the other ranges.
    return sorted(usable, key=lambda it: (ip_address(it).is_link_local, it[:8] != "192.168."))


class Announcer:
    """Registers by mDNS on a thread, since that takes over a second."""

    def __init__(self, id: str, name: str, addresses: list[str], port: int, tls: bool) -> None:
        from zeroconf import ServiceInfo, Zeroconf

        properties = {"id": id, "name": name, "version": str(VERSION), "tls": str(int(tls))}
        info = ServiceInfo(
            SERVICE,
            f"{id}.{SERVICE}",
            port=port,
            properties=properties,
            server=f"president-{id}.local.",
            parsed_addresses=addresses,
        )
        self._zeroconf = Zeroconf(interfaces=addresses)
        # The name is this server's own id, so there is no rival to probe for.
        self._thread = Thread(
            target=lambda: self._zeroconf.register_service(info, cooperating_responders=True),
            daemon=True,
        )
        self._thread.start()

    def stop(self) -> None:
        self._thread.join()
        self._zeroconf.close()
