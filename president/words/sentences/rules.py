"""The rules, and what they refuse."""

SENTENCES: dict[str, str | tuple[str, str]] = {}
