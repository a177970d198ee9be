"""A rule set in plain words."""

from collections.abc import Iterator
from typing import get_args

from president.engine.options import OPTIONS, Rules, Section
from president.engine.rules import STANDARD, changes

Chapter = tuple[str, list[str]]

# What holds under every rule set, before and after each section's options.
_OPENING: dict[Section, list[str]] = {
    "Playing": [
        "Ranks run, low to high, 3 4 5 6 7 8 9 10 J Q K A 2. Suits have no strength.",
        "The leader starts a pile with one card, or a set of cards of one rank, and may not pass. "
        "Play goes clockwise.",
    ],
    "Going out": [
        "The first to run out of cards is President and the last is Scum. Anyone with no other "
        "title is a Citizen.",
    ],
}
_CLOSING: dict[Section, list[str]] = {
    "The deal": ["All the cards are dealt, so hands may differ by one."],
    "Playing": [
        "When everyone else has passed, the pile clears. Whoever played last then leads, or the "
        "next player if they are out.",
    ],
}


def rulebook(rules: Rules) -> list[Chapter]:
    """All that a newcomer needs to play exactly this rule set."""
    chapters: list[Chapter] = [("The aim", ["Get rid of your cards before the others do."])]
    for section in get_args(Section):
        said = [_sentence(rules, name) for name in OPTIONS if OPTIONS[name].section == section]
        lines = [*_OPENING.get(section, []), *filter(None, said), *_CLOSING.get(section, [])]
        if lines:
            chapters.append((section, lines))
    return [*chapters, ("Tactics", list(_tactics(rules)))]


def rule_card(rules: Rules) -> list[str]:
    """Only what differs from the plain game, for someone who knows that."""
    different = (name for name in OPTIONS if getattr(rules, name) != getattr(STANDARD, name))
    return [sentence for name in different if (sentence := _sentence(rules, name))]


def rules_name(rules: Rules) -> str:
    """Such as "parlor", or "parlor +2" with two options changed."""
    count = len(changes(rules).keys() - {"rounds"})
    return f"{rules.preset} +{count}" if count else rules.preset


def option_help(name: str) -> str:
    """What an option does, whatever its value."""
    option = OPTIONS[name]
    default = getattr(STANDARD, name)
    if isinstance(default, str):
        return " ".join(f"{value}: {says or 'No effect.'}" for value, says in option.cases.items())
    text = option.says.format("N, N, N, N, N" if isinstance(default, tuple) else "N")
    if type(default) is int and 0 in option.cases:
        text += f" 0: {option.cases[0] or 'none.'}"
    return text


def _sentence(rules: Rules, name: str) -> str:
    moot = (
        (name == "title_points" and rules.scoring != "titles")
        or (name in ("vices_from", "vice_tax") and rules.vices_from > rules.max_players)
        or (name == "give_back" and not (rules.tax or rules.vice_tax or rules.presidential_fall))
    )
    return "" if moot else OPTIONS[name].sentence(getattr(rules, name))


def _tactics(rules: Rules) -> Iterator[str]:
    control = "Keep your 2s for control: each buys a lead, and a lead sheds a card nobody wants."
    yield control + (" But spend them before your last play." if rules.foul_finish else "")
    if rules.max_set == 1:
        yield "Lead low: your weakest cards can only leave your hand on your own lead."
    else:
        yield "Lead your low sets early, and avoid breaking a set just to follow."
    bait = "Pass to bait: let others spend high cards on each other"
    if rules.pass_locks:
        yield f"{bait}, but only in a trick that you can do without, since a pass locks you out."
    else:
        yield f"{bait}, then come back into the same trick."
    yield (
        "As Scum, aim to climb one place: shed middle cards whenever you can follow, and save "
        "your best play for the lead that empties your hand."
    )
    if rules.revolution:
        yield "With a weak hand, four of a kind is a way out: a revolution makes your 3s the best."
