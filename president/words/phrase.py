"""Something to be said, in no language yet."""

from msgspec import Struct


class Phrase(Struct, frozen=True):
    """The `key` of a sentence in the catalogue, and the values for its placeholders.

    A list is joined as the language joins lists. The argument `count` picks the plural.
    """

    key: str
    args: "dict[str, int | str | Phrase | list[int | str | Phrase]]"


Arg = int | str | Phrase | list[int | str | Phrase]


def phrase(key: str, /, **args: Arg) -> Phrase:
    return Phrase(key, args)
