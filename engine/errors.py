"""The two ways to be wrong: input that makes no sense, and a move that the rules forbid."""

from collections.abc import Iterable
from difflib import get_close_matches

from president.words import Phrase, english, phrase


class Mistake(ValueError):
    """Something a user got wrong. The message is one sentence that names the fix."""

    code = "bad-value"

    def __init__(self, why: str | Phrase) -> None:
        super().__init__(why)
        self.phrase = why if isinstance(why, Phrase) else None
        self._why = why

    @property
    def message(self) -> str:
        """In English. It is put into words only when wanted, as most objections never are."""
        return english(self._why) if isinstance(self._why, Phrase) else self._why

    def __str__(self) -> str:
        return self.message


class Illegal(Mistake):
    """A well-formed action that the rules refuse. It has changed nothing."""

    def __init__(self, code: str, why: str | Phrase) -> None:
        super().__init__(why)
        self.args = code, why
        self.code = code


def suggestion(word: object, known: Iterable[str]) -> Phrase:
    """The clause that ends a sentence about a wrong `word`: the nearest right one, or all."""
    choices = {choice.lower(): choice for choice in known}
    if near := get_close_matches(str(word).lower()[:60], choices, n=1, cutoff=0.5):
        return phrase("did-you-mean", word=choices[near[0]])
    return phrase("choose-from", words=", ".join(choices.values()))


def suggest(word: object, known: Iterable[str]) -> str:
    """The same, for a message that stays in English."""
    return english(suggestion(word, known))


def quoted(value: object) -> str:
    """A user's value, made short and harmless enough to put in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
