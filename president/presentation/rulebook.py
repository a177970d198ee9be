"""A rule set in plain words, in the language that is being spoken."""

import json
from collections.abc import Iterator

from president.engine.dealing import OPENING_CARDS
from president.engine.interplay import idle
from president.engine.option import RANK_WORDS, Section, Value
from president.engine.options import OPTIONS, Rules
from president.engine.rules import STANDARD, redrafted
from president.engine.titles import title_of
from president.words import N_, Arg, _, in_a_row
from president.words.names import rank_name, ranks_name, set_name

Chapter = tuple[str, list[str]]

HEADINGS: dict[Section, str] = {
    "The deal": N_("The deal"),
    "Playing": N_("rulebook|Playing"),
    "Special cards": N_("Special cards"),
    "Going out": N_("Going out"),
    "The exchange": N_("The exchange"),
    "Scoring": N_("Scoring"),
}
_TITLES = "president", "vice_president", "citizen", "vice_scum", "scum"

# What holds under every rule set, before and after each section's options.
_OPENING: dict[Section, list[str]] = {
    "Playing": [
        N_("Ranks run, low to high, {order}. Suits have no strength."),
        N_(
            "The leader starts a pile with one card, or a set of cards of one rank, and may not "
            "pass. Play goes clockwise."
        ),
    ],
    "Going out": [
        N_(
            "The first to run out of cards is {president} and the last is {scum}. Anyone with no "
            "other title is {citizen}."
        )
    ],
}


def rulebook(rules: Rules) -> list[Chapter]:
    """All that a newcomer needs to play exactly this rule set."""
    titles = _titles(rules) | pack_words(rules)
    chapters = [(_("The aim"), [_("Get rid of your cards before the others do.")])]
    for section, heading in HEADINGS.items():
        lines = [
            *(_(line, **titles) for line in _OPENING.get(section, [])),
            *(rule_sentence(rules, name) for name in OPTIONS if OPTIONS[name].section == section),
            _clearing(rules) if section == "Playing" else "",
            *(_dealing(rules) if section == "The deal" else ()),
        ]
        if any(lines):
            chapters.append((_(heading), list(filter(None, lines))))
    return [*chapters, (_("Tactics"), list(_tactics(rules)))]


def _clearing(rules: Rules) -> str:
    if rules.scum_takes_lead:
        return _("When everyone else has passed, the pile clears, and whoever played last leads.")
    return _(
        "When everyone else has passed, the pile clears. Whoever played last then leads, or "
        "the next player if they are out."
    )


def rule_sentences(rules: Rules) -> dict[str, str]:
    """By option, only what differs from the plain game."""
    different = (name for name in OPTIONS if getattr(rules, name) != getattr(STANDARD, name))
    return {name: sentence for name in different if (sentence := rule_sentence(rules, name))}


def rule_card(rules: Rules) -> list[str]:
    """For someone who knows the plain game."""
    return list(rule_sentences(rules).values())


def rule_sentence(rules: Rules, name: str) -> str:
    """What one option does in this rule set. Empty if it does nothing."""
    return "" if idle(rules, name) else sentence(rules, name, getattr(rules, name))


def label(rules: Rules, name: str) -> str:
    """What an editor calls an option."""
    return _(OPTIONS[name].title, **pack_words(rules))


def pack_words(rules: Rules) -> dict[str, Arg]:
    """For the placeholders that depend on the pack."""
    low, *_middle, high = ranks = rules.pack.ranks
    signs = {rank: word for word, rank in RANK_WORDS.items()}
    return {
        "power": ranks_name(high),
        "weakest": ranks_name(low),
        "high": rank_name(high),
        "low": rank_name(low),
        "order": " ".join(signs[rank] for rank in ranks),
        "size": len(rules.pack.deck(1, 0)),
    }


def sentence(rules: Rules, name: str, value: Value) -> str:
    """What an option would do at this value, under the rule set's titles."""
    option = OPTIONS[name]
    says = option.cases.get(value, option.says if value else "")
    if option.form == "word":
        says = option.words[str(value)].says
    args = _titles(redrafted(rules, {name: value}) if option.form == "titles" else rules)
    args |= pack_words(rules)
    if option.form == "ranks" and isinstance(value, tuple):
        args["ranks"] = [ranks_name(RANK_WORDS[str(it)]) for it in value]
    elif option.form == "rank" and (rank := option.rank(value)):
        args |= {"ranks": ranks_name(rank), "card": set_name(rank, 1)}
    elif isinstance(value, tuple):
        args["numbers"] = list(value)
    else:
        args["count"] = value
    if not says:
        return ""
    return in_a_row(_(says, **args), *_more_about(rules, name, value))


def option_help(name: str) -> str:
    """What an option does, whatever its value, for the manual and for programs."""
    option, default = OPTIONS[name], getattr(STANDARD, name)
    if option.words:
        said = {word: sentence(STANDARD, name, word) for word in option.words}
        return " ".join(f"`{word}`: {says or 'No effect.'}" for word, says in said.items())
    value = default or option.example
    is_shown = option.form in ("number", "rank", "ranks") and value is not True
    shown = f"`{json.dumps(value) if isinstance(value, tuple) else value}`: " if is_shown else ""
    return shown + sentence(STANDARD, name, value)


def _titles(rules: Rules) -> dict[str, Arg]:
    return {name: title_of(rules, title) for title, name in enumerate(_TITLES)}


def _dealing(rules: Rules) -> Iterator[str]:
    if rules.set_aside and not rules.even_deal:
        yield _("All the other cards are dealt, as evenly as they go.")
    elif not rules.even_deal and rules.max_players > 2:
        yield _("All the cards are dealt, so hands may differ by one.")


def _more_about(rules: Rules, name: str, value: Value) -> Iterator[str]:
    if name == "foul_finish":
        yield from _other_fouls(rules)
    if name == "first_lead" and (card := OPENING_CARDS.get(str(value))):
        sizes = range(rules.min_players, rules.max_players + 1)
        if card not in rules.deck or any(map(rules.aside_for, sizes)):
            yield _("If that card was not dealt, whoever holds the lowest card leads.")


def _other_fouls(rules: Rules) -> Iterator[str]:
    if rules.jokers:
        yield _("Going out with a joker is a foul too.")
    if rules.wild:
        yield _("Going out with a wild card that stands for another is a foul too.")
    if rank := rules.rank_of("eight_cuts"):
        yield _("Going out on {ranks} is a foul too.", ranks=ranks_name(rank))


def _tactics(rules: Rules) -> Iterator[str]:
    pack = pack_words(rules)
    yield _(
        "Keep your {power} for control: each buys a lead, and a lead sheds a card nobody wants.",
        **pack,
    )
    if rules.foul_finish:
        yield _("Spend your best cards before your last play, which must not be a foul.")
    if rules.max_set == 1:
        yield _("Lead low: your weakest cards can only leave your hand on your own lead.")
    else:
        yield _("Lead your low sets early, and avoid breaking a set just to follow.")
    if rules.pass_locks:
        yield _(
            "Pass to bait: let others spend high cards on each other, but only in a trick that "
            "you can do without, since a pass locks you out."
        )
    else:
        yield _(
            "Pass to bait: let others spend high cards on each other, then come back into the "
            "same trick."
        )
    yield _(
        "From last place, aim to climb one place: shed middle cards whenever you can follow, and "
        "save your best play for the lead that empties your hand."
    )
    if rules.revolution:
        yield _(
            "With a weak hand, four of a kind is a way out: a revolution makes your {weakest} the "
            "best.",
            **pack,
        )
