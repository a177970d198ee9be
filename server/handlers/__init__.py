"""What the server does for each request."""

from president.server.handlers import account, library, tables
from president.server.handlers.account import hello
from president.server.handlers.registry import HANDLERS

__all__ = ["HANDLERS", "account", "hello", "library", "tables"]
