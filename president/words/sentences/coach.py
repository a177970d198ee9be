"""The coach's reasons."""

SENTENCES: dict[str, str | tuple[str, str]] = {}
