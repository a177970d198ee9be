"""Everything that is said to people. Logic gives a `Phrase`, and only a screen makes it text."""

from president.words.phrase import Arg, Phrase, phrase
from president.words.speech import N_, _, english, ngettext, say

__all__ = ["N_", "Arg", "Phrase", "_", "english", "ngettext", "phrase", "say"]
