"""Which of this machine's addresses guests can reach."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

# Adapters of containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|lx[cd]br|cni|podman|vmnet|vmenet|vnic|vboxnet|u?tun|tap|wg"
    r"|zt|ppp|ipsec|nordlynx)|virtual|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)
_ELSEWHERE = "192.0.2.1", 9  # Reserved for examples, so it stands for any other network.


def lan_addresses(listen: str) -> list[str]:
    """Where others can reach a server that listens here, the likeliest first."""
    if not ip_address(listen).is_unspecified:
        return [] if ip_address(listen).is_loopback else [listen]
    return ranked(ifaddr.get_adapters(), _routed_address())


def ranked(adapters: Iterable[ifaddr.Adapter], routed: str) -> list[str]:
    """`routed` leads to other networks. That is the LAN's address, unless a VPN has taken over."""
    doubts = {}
    for adapter in adapters:
        for found in adapter.ips:
            if isinstance(found.ip, str) and not (address := ip_address(found.ip)).is_loopback:
                doubts[found.ip] = (
                    bool(_VIRTUAL.search(adapter.nice_name)) or found.network_prefix > 30,
                    address.is_link_local,
                    found.ip != routed,
                    found.ip.endswith(".1"),  # A host is the gateway of its own virtual networks.
                    not found.ip.startswith("192.168."),
                )
    return sorted(doubts, key=doubts.__getitem__)


def _routed_address() -> str:
    """Connecting a datagram socket only looks up the route, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    return ""
