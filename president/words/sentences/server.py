"""The server's refusals and notices."""

SENTENCES: dict[str, str | tuple[str, str]] = {}
