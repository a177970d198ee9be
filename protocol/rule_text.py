"""A rule set as a client is shown it: tips for a guest, and the form of an editor."""

from president.engine.cards import Cards
from president.engine.house import WORDING
from president.engine.option import Form
from president.engine.options import OPTIONS
from president.engine.titles import READY_MADE
from president.protocol.models import Model, WrittenRules

# The engine's tables that the page reads, each with its type there.
_KEY = "string | [string, string, string]"
RULE_CONSTANTS: dict[str, tuple[str, object]] = {
    "WORDING": (
        f'Record<string, Record<"cleared" | "skipped" | "changed" | "finished" | "banner", {_KEY}>'
        " & { duty: string | null; suited: number[] }>",
        WORDING,
    ),
    "USUAL_RANKS": (
        "Record<string, number>",
        {name: it.usual_rank for name, it in OPTIONS.items() if it.usual_rank},
    ),
    "READY_TITLES": ("Array<Record<string, string>>", READY_MADE),
}


class Tip(Model, frozen=True):
    """A rule in words, and a `picture` of plays that follow one another.

    A house rule has a `title`, a `key` by which a device can remember having explained it, and
    the `cues` on which to do so.
    """

    text: str
    picture: tuple[Cards, ...] = ()
    title: str = ""
    key: str = ""
    cues: tuple[str, ...] = ()


class RuleAnswer(Model, frozen=True):
    """One thing that can be picked, and the `change` of options that it stands for."""

    label: str
    change: WrittenRules
    chosen: bool = False


class RuleQuestion(Model, frozen=True):
    """A leading question. Where the options were set one by one, no answer may be `chosen`."""

    text: str
    answers: list[RuleAnswer]
    help: str


class RuleField(Model, frozen=True):
    """One option. `idle` says why it has no effect, and one that is `marked` is in the problem."""

    name: str
    form: Form
    section: str
    label: str
    help: str
    answers: list[RuleAnswer]
    low: int = 0
    high: int = 0
    changed: bool = False
    marked: bool = False
    idle: str = ""


class RuleForm(Model, frozen=True):
    """A rule set being edited: written out, and in `brief`. With a `problem` it is unplayable.

    `presets` is a newcomer's first list, in the language asked for.
    """

    rules: WrittenRules
    brief: WrittenRules
    blurb: str
    titles: list[str]
    questions: list[RuleQuestion]
    fields: list[RuleField]
    problem: str = ""
    presets: tuple[str, ...] = ()
    more_presets: tuple[str, ...] = ()
