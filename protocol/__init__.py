"""Typed messages and their framing. No I/O."""

VERSION = 1
DEFAULT_PORT = 7452
# The mDNS service type under which servers announce themselves.
SERVICE = "_president._tcp.local."
