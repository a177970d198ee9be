"""Typed messages and their framing. No I/O."""

VERSION = 2
OLDEST_VERSION = 1  # A server still takes clients that speak this.
DEFAULT_PORT = 7452
# The mDNS service type under which servers announce themselves.
SERVICE = "_president._tcp.local."
