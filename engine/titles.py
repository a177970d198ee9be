"""What the five titles are called. Their twin is `titleOf` in client/web/protocol/view.js."""

from president.engine.options import Rules
from president.words import Phrase, phrase
from president.words.names import title_name


def title_of(rules: Rules, title: int) -> Phrase | str:
    """A phrase for a ready-made set, and otherwise the table's own text."""
    names = rules.title_names
    if isinstance(names, tuple):
        return names[title]
    return title_name(title) if names == "president" else phrase(f"titles.{names}.{title + 1}")
