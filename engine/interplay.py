"""How options bear on each other: those that contradict, and those left with nothing to do."""

from collections.abc import Iterator
from typing import NamedTuple

from president.engine.cards import Rank
from president.engine.options import ONE_DECK_SEATS, OPTIONS, Rules
from president.engine.runs import SHORTEST_RUN
from president.words import N_, Phrase, phrase

_OTHER_ENDS = "last_round_call", "target_points", "winning_streak", "losing_streak"
_FROM_ROUND_TWO = (
    *("later_lead", "downfall", "presidents_rule", "tax", "vice_tax", "give_back"),
    *("presidential_fall", "seating", "streak_bonus", "last_round_call", "scum_takes_lead"),
)
_RANK_NEEDED = {"spade_three": Rank.THREE, "spade_three_foul": Rank.THREE, "aces_high": Rank.TWO}


class Contradiction(NamedTuple):
    """Told in a rule file's words, and in an editor's: `{a}`, `{b}`… are the options' labels."""

    options: tuple[str, ...]
    in_a_file: Phrase
    in_an_editor: str
    number: int = 0


class Idle(NamedTuple):
    """Why an option has no effect. `{a}` is the label of the option that it `needs`."""

    why: str
    needs: str


def contradictions(rules: Rules) -> Iterator[Contradiction]:
    if rules.min_players > rules.max_players:
        yield Contradiction(
            ("min_players", "max_players"),
            phrase("clash.players"),
            N_("“{a}” is above “{b}”; lower the one or raise the other."),
        )
    if rules.max_players > ONE_DECK_SEATS and rules.decks_for(ONE_DECK_SEATS + 1) == 1:
        yield Contradiction(
            ("max_players", "decks"),
            phrase("clash.decks", seats=ONE_DECK_SEATS),
            N_("One deck seats {count}; lower “{a}”, or set “{b}” to 2."),
            ONE_DECK_SEATS,
        )
    tax = max(rules.tax + rules.presidential_fall, rules.vice_tax, 1)
    for players in range(rules.min_players, rules.max_players + 1):
        if len(rules.deck_for(players)) - rules.aside_for(players) < players * tax or _lacks_suited(
            rules, players
        ):
            yield Contradiction(
                ("left_out", "set_aside", "max_players"),
                phrase("clash.cards", players=players),
                N_("There are too few cards for {count} players; change “{a}”, “{b}” or “{c}”."),
                players,
            )
    for name in ("equal_skips", "completion_clears", "match_or_pass"):
        if getattr(rules, name) and rules.beat != "equal":
            yield Contradiction(
                (name, "beat"),
                phrase("clash.equal", name=name),
                N_("“{a}” needs “{b}” set to “Same or higher”; set that, or turn it off."),
            )
    sizes = {"revolution": 4, "quad_clears": 4, "runs": SHORTEST_RUN, "run_revolution": 5}
    for name, size in sizes.items():
        if getattr(rules, name) and 0 < rules.max_set < size:
            yield Contradiction(
                (name, "max_set"),
                phrase("clash.size", name=name, size=size),
                N_("“{a}” needs plays of {count} cards; set “{b}” to 0, or to {count} or more."),
                size,
            )
    if rules.match_or_pass and rules.equal_skips:
        yield Contradiction(
            ("match_or_pass", "equal_skips"),
            phrase("clash.match-or-skip"),
            N_("“{a}” and “{b}” cannot both be on; turn one off."),
        )
    if not (rules.ends_by_itself or rules.last_round_call):
        yield Contradiction(
            ("rounds", *_OTHER_ENDS),
            phrase("clash.endless"),
            N_("With “{a}” at 0 the match needs an end; set “{b}”, “{c}”, “{d}” or “{e}”."),
        )


def _lacks_suited(rules: Rules, players: int) -> bool:
    """Jokers are never set aside, so other cards must be."""
    return rules.aside_for(players) >= len(rules.pack.deck(rules.decks_for(players), 0))


def idle(rules: Rules, name: str) -> Idle | None:
    """Whether the option would change nothing in this rule set, whatever its value."""
    without = N_("This has no effect without “{a}”.")
    as_set = N_("This has no effect with “{a}” as it is.")
    if name in ("run_above", "run_cuts", "run_revolution", "joker_tops_runs") and not rules.runs:
        return Idle(without, "runs")
    if name == "run_cuts" and not rules.eight_cuts:
        return Idle(without, "eight_cuts")
    if name in ("spade_three", "joker_beats_all", "joker_tops_runs") and not rules.jokers:
        return Idle(without, "jokers")
    if name == "unbeatable_clears" and not (rules.jokers or rules.runs):
        return Idle(without, "jokers")
    if name == "spade_three_foul" and not rules.foul_finish:
        return Idle(without, "foul_finish")
    if name == "set_bonus" and not rules.set_rounds:
        return Idle(without, "set_rounds")
    if name == "second_deck_over" and rules.decks > 1:
        return Idle(as_set, "decks")
    rank = rules.rank_of(name) if OPTIONS[name].form == "rank" else _RANK_NEEDED.get(name)
    if rank and rank not in rules.pack.ranks:
        return Idle(as_set, "left_out")
    if name in ("bigger_sets", "lead_whole_rank", "wild_rank") and rules.max_set == 1:
        return Idle(as_set, "max_set")
    if name == "title_points" and rules.scoring != "titles":
        return Idle(as_set, "scoring")
    if name in ("vices_from", "vice_tax") and rules.vices_from > rules.max_players:
        return Idle(as_set, "max_players" if name == "vices_from" else "vices_from")
    if name == "give_back" and not (rules.tax or rules.vice_tax or rules.presidential_fall):
        return Idle(without, "tax")
    too_long = name.endswith("_streak") and 0 < rules.rounds < getattr(rules, name)
    if too_long or (name in _FROM_ROUND_TWO and rules.rounds == 1):
        return Idle(as_set, "rounds")
    return None
