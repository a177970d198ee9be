"""Finding servers on the LAN by mDNS."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from zeroconf import DNSQuestionType, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from president.client.address import Address
from president.protocol import SERVICE
from president.protocol.text import harmless

_LOOKUP_MILLISECONDS = 3000
_PROBE_SECONDS = 2
_MOST_SERVERS = 50


class Found(NamedTuple):
    name: str
    address: Address


class Discovery:
    """An async context manager that keeps `servers` up to date, and calls `on_change`."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.servers: dict[str, Found] = {}
        self._on_change = on_change
        self._lookups: dict[str, asyncio.Task[None]] = {}

    async def __aenter__(self) -> "Discovery":
        """Raises OSError on a machine where multicast cannot be used."""
        self._zeroconf = AsyncZeroconf(ip_version=IPVersion.V4Only)
        # Multicast answers reach every listener here; a unicast one reaches only one of them.
        self._browser = AsyncServiceBrowser(
            self._zeroconf.zeroconf, SERVICE, [self._heard], question_type=DNSQuestionType.QM
        )
        return self

    async def __aexit__(self, *exception: object) -> None:
        for lookup in self._lookups.values():
            lookup.cancel()
        await self._browser.async_cancel()
        await self._zeroconf.async_close()

    def _heard(self, name: str, state_change: ServiceStateChange, **_: Any) -> None:
        if lookup := self._lookups.pop(name, None):
            lookup.cancel()
        if state_change is ServiceStateChange.Removed:
            if self.servers.pop(name, None):
                self._on_change()
        elif len(self._lookups) < _MOST_SERVERS:
            self._lookups[name] = asyncio.create_task(self._look_up(name))

    async def _look_up(self, name: str) -> None:
        info = AsyncServiceInfo(SERVICE, name)
        await info.async_request(self._zeroconf.zeroconf, _LOOKUP_MILLISECONDS, DNSQuestionType.QM)
        if info.port and (host := await _reachable(info.parsed_addresses(), info.port)):
            said = {
                key: (it or b"").decode(errors="replace") for key, it in info.properties.items()
            }
            address = Address(
                host, info.port, said.get(b"tls") == "1", said.get(b"fingerprint", "")
            )
            self.servers[name] = Found(harmless(said.get(b"name") or host), address)
            self._on_change()


async def search_for(fingerprint: str) -> Address | None:
    """Where the server with this certificate says that it is now."""
    changed = asyncio.Event()
    with suppress(OSError):
        async with Discovery(changed.set) as discovery, asyncio.timeout(_PROBE_SECONDS + 1):
            while await changed.wait():
                changed.clear()
                for found in discovery.servers.values():
                    if found.address.fingerprint == fingerprint:
                        return found.address
    return None


async def _reachable(hosts: list[str], port: int) -> str | None:
    """The first address to answer, since a host also announces those of its VPNs and containers.

    If none does, the first of all: trying it then gives the advice about firewalls.
    """

    async def probe(host: str) -> str:
        _, writer = await asyncio.open_connection(host, port)
        writer.close()
        return host

    if len(hosts) > 1:
        probes = [asyncio.create_task(probe(host)) for host in hosts]
        try:
            for answered in asyncio.as_completed(probes, timeout=_PROBE_SECONDS):
                with suppress(OSError):
                    return await answered
        finally:
            for task in probes:
                task.cancel()
    return hosts[0] if hosts else None
