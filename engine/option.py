"""What is known about one option of a rule set, beside its name and default."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from president.engine.cards import Rank

Value = bool | int | str | tuple[int | str, ...]
Section = Literal["The deal", "Playing", "Special cards", "Going out", "The exchange", "Scoring"]
# A `rank` is false, a key of `RANK_WORDS`, or true for the usual one. `titles` is a word or five,
# and `ranks` any number of those keys.
Form = Literal["switch", "word", "number", "numbers", "rank", "ranks", "titles"]

RANK_WORDS = {"10" if rank is Rank.TEN else str(rank): rank for rank in Rank if rank < Rank.JOKER}


class Word(NamedTuple):
    """A value that an option may take: its label in an editor, and the rulebook's sentence."""

    label: str
    says: str = ""
    later: bool = False  # See `Option`.


@dataclass(frozen=True)
class Option:
    """Its text is marked for translation, and `rulebook.py` fills in the placeholders.

    A sentence may use `{count}` for a number, `{ranks}` and `{card}` for a rank ("8s", "an 8"),
    and `{president}`, `{vice_president}`, `{citizen}`, `{vice_scum}` and `{scum}` for titles.
    It, or the title, may use `{power}` and `{weakest}` for the pack's ends ("2s", "3s"), `{high}`
    and `{low}` for their bare names, and `{size}` for its number of cards.
    """

    section: Section
    form: Form
    title: str
    says: str = ""
    # Sentences that replace `says` for some values. False and 0 otherwise say nothing.
    cases: dict[Value, str] = field(default_factory=dict)
    words: dict[str, Word] = field(default_factory=dict)
    low: int = 0
    high: int = 0
    usual_rank: Rank | None = None
    example: Value = True  # The value by which it is explained while it is off.
    # For the manual: where tables differ or tradition is silent, the choice that this game makes.
    ours: str = ""
    later: bool = (
        False  # Clients of protocol 1 do not know it. It is off in every preset of theirs.
    )

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that it may be set to, if it takes a word."""
        return tuple(RANK_WORDS if self.form in ("rank", "ranks") else self.words)

    def rank(self, value: Value) -> Rank | None:
        return self.usual_rank if value is True else RANK_WORDS.get(str(value))

    def value_for(self, rank: Rank) -> Value:
        """Each rank is written in one way, so that equal rule sets compare equal."""
        return rank is self.usual_rank or next(w for w, it in RANK_WORDS.items() if it is rank)
