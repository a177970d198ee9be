"""What happens at a table, and why."""

SENTENCES: dict[str, str | tuple[str, str]] = {}
