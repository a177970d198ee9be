"""What the five titles are called. Their twin is `titleOf` in client/web/protocol/view.js."""

from president.engine.options import OPTIONS, Rules
from president.engine.values import TITLES
from president.words import Phrase, phrase
from president.words.names import title_name
from president.words.sentences import SENTENCES

_SETS = OPTIONS["title_names"].words


def _ready_made(set_name: str, title: int) -> Phrase:
    return (
        title_name(title) if set_name == "president" else phrase(f"titles.{set_name}.{title + 1}")
    )


def title_of(rules: Rules, title: int) -> Phrase | str:
    """The table's own text, or a phrase for a ready-made title, even among the table's own."""
    names = rules.title_names
    if isinstance(names, str):
        return _ready_made(names, title)
    key = READY_MADE[title].get(names[title])
    return phrase(key) if key else names[title]


# For each place, the key of each ready-made title, by its English.
READY_MADE = [
    {str(SENTENCES[key]): key for key in (_ready_made(name, title).key for name in _SETS)}
    for title in range(TITLES)
]
