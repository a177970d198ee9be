"""Which address an invitation leads with."""

import errno

import pytest
from ifaddr import IP, Adapter

from president.client.address import Address
from president.client.channel import advice
from president.server.net.lan import ranked


def adapter(written):
    name, address, prefix = written.split("/")
    return Adapter(name, name, [IP(address, int(prefix), name), IP(("fe80::1", 0, 1), 64, name)])


@pytest.mark.parametrize(
    ("lan", "other", "routed"),
    [
        ("en0/10.0.0.23/24", "bridge100/192.168.64.1/24", "10.0.0.23"),
        ("en0/10.0.0.23/24", "mystery/192.168.64.1/24", ""),
        ("wlan0/172.20.10.2/28", "docker0/172.17.0.1/16", ""),
        ("en0/10.0.0.23/24", "utun4/192.168.200.6/24", "192.168.200.6"),
        ("wlan0/10.0.0.23/24", "proton0/10.2.0.2/32", "10.2.0.2"),
        ("Intel(R) Wi-Fi 6/10.0.0.23/24", "TAP-Windows Adapter V9/10.8.0.6/24", "10.8.0.6"),
        ("Intel(R) Wi-Fi 6/10.0.0.23/24", "Hyper-V Virtual Ethernet Adapter/192.168.48.1/20", ""),
        ("wlan0/10.0.0.23/24", "eth0/192.168.5.9/24", "10.0.0.23"),
        ("wlan0/10.0.0.23/24", "eth0/169.254.3.4/16", ""),
    ],
)
def test_the_address_that_guests_can_reach_comes_first(lan, other, routed):
    wanted = [it.split("/")[1] for it in (lan, other)]
    for order in ((lan, other), (other, lan)):
        assert ranked(map(adapter, ("lo/127.0.0.1/8", *order)), routed) == wanted


def test_a_mac_that_denies_the_local_network_is_not_blamed_on_the_host():
    address, denied = Address("10.0.0.23"), OSError(errno.EHOSTUNREACH, "No route to host")
    assert "Local Network" in advice(address, denied, "darwin")
    assert "firewall" in advice(address, denied, "linux")
    assert "firewall" in advice(address, ConnectionRefusedError(), "darwin")
