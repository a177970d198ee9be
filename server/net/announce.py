"""Telling the LAN where the server is, as the machine moves from one network to another."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

from msgspec import structs

from president.protocol import SERVICE, VERSION
from president.protocol.location import ServerLocation
from president.server.net.lan import lan_addresses

log = logging.getLogger(__name__)

_LOOK_SECONDS = 2


class Announcer:
    """Works on a thread, since registering by mDNS takes over a second.

    Without a `local_name`, it only follows the addresses.
    """

    def __init__(
        self, id: str, name: str, here: ServerLocation, on_move: Callable[[ServerLocation], None]
    ) -> None:
        self._id = id
        self._name = name
        self._on_move = on_move
        self._stopping = Event()
        self._thread = Thread(target=self._follow, args=(here,), name="announcer", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _follow(self, here: ServerLocation) -> None:
        while True:
            with ExitStack() as stack:
                try:
                    if here.local_name and here.lan:
                        stack.enter_context(self._registered(here))
                except OSError as error:
                    log.warning("cannot announce on the LAN (%s); guests need the address", error)
                while (lan := lan_addresses(here.listen)) == here.lan:
                    if self._stopping.wait(_LOOK_SECONDS):
                        return
                here = structs.replace(here, lan=lan)
                self._on_move(here)

    @contextmanager
    def _registered(self, here: ServerLocation) -> Iterator[None]:
        from zeroconf import ServiceInfo, Zeroconf

        properties = {"id": self._id, "name": self._name, "version": str(VERSION)}
        properties |= {"tls": str(int(here.tls)), "fingerprint": here.fingerprint}
        info = ServiceInfo(
            SERVICE,
            f"{self._id}.{SERVICE}",
            port=here.port,
            properties=properties,
            server=f"{here.local_name}.",
            parsed_addresses=here.lan,
        )
        with Zeroconf(interfaces=here.lan) as zeroconf:
            # The name is this server's own id, so there is no rival to probe for.
            zeroconf.register_service(info, cooperating_responders=True)
            yield
