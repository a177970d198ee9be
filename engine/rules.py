"""Rule sets: the presets, and checked ones built from what users write."""

import re
from collections.abc import Iterator, Mapping

from msgspec import structs

from president.engine.errors import Mistake, quoted, suggest
from president.engine.moves import SHORTEST_RUN
from president.engine.options import ONE_DECK_SEATS, OPTIONS, TWO_DECK_SEATS, Rules, Value
from president.engine.toml import read_toml

USUAL_PLAYERS = 4

STANDARD = Rules()

# fmt: off
_PARLOR = Rules(
    "parlor", min_players=4, beat="equal", first_lead="holds-3c", two_clears="single",
    seating="president-picks", scoring="titles", title_points=(5, 3, 1, 0, -2), streak_bonus=1,
    rounds=0, target_points=20, winning_streak=3, losing_streak=3)

_PRESETS = (
    (STANDARD, "The plain game: five rounds, a point for each player beaten."),
    (Rules("classic", first_lead="dealer-left", misplay="pass", seating="finish-order",
           scoring="presidencies", rounds=0, last_round_call=True, ties="shared"),
     "Play for crowns until someone calls last round; a misplay costs your turn."),
    (Rules("arcade", min_players=4, max_players=4, max_set=3, later_lead="scum"),
     "Four players, sets of up to three, and the Scum leads."),
    (Rules("lockout", max_players=7, beat="equal", pass_locks=True, lead_whole_rank=True,
           first_lead="holds-3c", quad_clears=True, vices_from=5, give_back="lowest",
           scoring="titles", ties="shared"),
     "A pass locks you out, and you lead whole ranks."),
    (_PARLOR, "A single 2 clears anything; race to 20 points or three crowns running."),
    (structs.replace(_PARLOR, preset="chaos", jokers=2, revolution=True, equal_skips=True,
                     completion_clears=True, presidential_fall=True),
     "Parlor with jokers, revolutions, skips and completions."),
    (Rules("daifugo", jokers=2, first_lead="holds-3d", later_lead="scum", pass_locks=True,
           revolution=True, eight_cuts=True, runs=True, suit_lock=True, spade_three=True,
           foul_finish=True, downfall=True),
     "The Japanese game: runs, suit locks, 8s cut, fouls and downfall."),
    (Rules("tycoon", min_players=4, max_players=4, rounds=3, jokers=2, later_lead="scum",
           revolution=True, eight_cuts=True, spade_three=True, downfall=True),
     "Three quick rounds for four, with jokers, revolutions and downfall."),
    (Rules("french", first_lead="holds-qh", beat="equal", pass_locks=True, match_or_pass=True,
           two_clears="same-count", completion_clears=True, revolution=True, foul_finish=True),
     "Match or pass, and never finish on a 2."),
    (Rules("party", beat="equal", equal_skips=True, two_clears="single", completion_clears=True,
           jump_in=True),
     "Skips, and jumping in out of turn."),
)
# fmt: on
PRESETS = {rules.preset: rules for rules, _ in _PRESETS}
PRESET_BLURBS = {rules.preset: blurb for rules, blurb in _PRESETS}


def rules_from(written: Mapping[str, object]) -> Rules:
    """A preset with some options changed, as in a rule file. Raises `Mistake` with the fix."""
    settings = {_plain(key).replace("-", "_"): value for key, value in written.items()}
    if len(settings) < len(written):
        raise Mistake("An option is set twice under different spellings; keep one.")
    preset = _plain(settings.pop("preset", "standard"))
    if preset not in PRESETS:
        raise Mistake(f"There is no preset {quoted(preset)}; {suggest(preset, PRESETS)}")
    return changed(PRESETS[preset], settings)


def changed(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """`rules` with some options changed, and checked."""
    values = {name: _checked(name, value) for name, value in settings.items()}
    # A limit that only the number of decks imposed follows the number of decks.
    if values.get("decks") == 2 and rules.decks == 1 and rules.max_players == ONE_DECK_SEATS:
        values.setdefault("max_players", TWO_DECK_SEATS)
    if values.get("decks") == 1:
        values.setdefault("max_players", min(rules.max_players, ONE_DECK_SEATS))
    rules = structs.replace(rules, **values)
    for contradiction in _contradictions(rules):
        raise Mistake(contradiction)
    return rules


def changes(rules: Rules) -> dict[str, Value]:
    """The options in which a rule set differs from its preset."""
    preset = PRESETS[rules.preset].written_out()
    return {name: value for name, value in rules.written_out().items() if value != preset[name]}


def briefly(rules: Rules) -> dict[str, Value]:
    """The least that `rules_from` needs to build the rule set again."""
    seats = {"max_players": rules.max_players} if rules.decks > 1 else {}  # Or it would follow.
    return {"preset": rules.preset, **changes(rules), **seats}


def check_players(rules: Rules, players: int) -> None:
    if players < rules.min_players:
        raise Mistake(
            f"These rules need at least {rules.min_players} players (min_players), not {players}."
        )
    if players > rules.max_players:
        more = "; decks = 2 seats up to 10" if rules.max_players == ONE_DECK_SEATS else ""
        raise Mistake(
            f"These rules seat at most {rules.max_players} players (max_players), "
            f"not {players}{more}."
        )


def players_for(rules: Rules, wanted: int = USUAL_PLAYERS) -> int:
    """The nearest size of table that the rules allow."""
    return min(max(wanted, rules.min_players), rules.max_players)


def rule_set_name(typed: str) -> str:
    """The name under which a rule set is saved. It must also do as a file's name."""
    name = _plain(typed)
    if not re.fullmatch(r"\w[\w -]{0,29}", name):
        raise Mistake("Name a rule set with up to 30 letters, digits, spaces and dashes.")
    if name in PRESETS:
        raise Mistake(f"{name} is a preset; choose another name.")
    return name


def rules_from_toml(data: bytes) -> Rules:
    return rules_from(read_toml(data))


def _plain(word: object) -> str:
    return str(word).strip().lower()


def _checked(name: str, value: object) -> Value:
    if name not in OPTIONS:
        raise Mistake(f"There is no option {quoted(name)}; {suggest(name, ['preset', *OPTIONS])}")
    option, default = OPTIONS[name], getattr(STANDARD, name)

    def in_range(number: object) -> bool:
        return type(number) is int and option.low <= number <= option.high

    if isinstance(default, bool):
        if isinstance(value, bool):
            return value
        fix = "write true or false, without quotes."
    elif isinstance(default, str):
        word = _plain(value).replace("_", "-")
        if word in option.choices:
            return word
        fix = suggest(word, option.choices)
    elif isinstance(default, int):
        if isinstance(value, int) and in_range(value):
            return value
        fix = f"write a whole number from {option.low} to {option.high}."
    else:
        listed = tuple(value) if isinstance(value, list | tuple) else ()
        if len(listed) == len(default) and all(map(in_range, listed)):
            return listed
        fix = f"write {len(default)} whole numbers from {option.low} to {option.high}, in brackets."
    raise Mistake(f"{name} cannot be {quoted(value)}; {fix}")


def _contradictions(rules: Rules) -> Iterator[str]:
    if rules.min_players > rules.max_players:
        yield "min_players is above max_players; lower the one or raise the other."
    if rules.max_players > ONE_DECK_SEATS and rules.decks == 1:
        yield f"max_players above {ONE_DECK_SEATS} needs decks = 2."
    for name in ("equal_skips", "completion_clears", "match_or_pass"):
        if getattr(rules, name) and rules.beat != "equal":
            yield f'{name} needs beat = "equal"; set that, or turn {name} off.'
    for name, size in (("revolution", 4), ("quad_clears", 4), ("runs", SHORTEST_RUN)):
        if getattr(rules, name) and 0 < rules.max_set < size:
            yield f"{name} needs plays of {size} cards; set max_set to 0 or at least {size}."
    if rules.match_or_pass and rules.equal_skips:
        yield "match_or_pass and equal_skips cannot both be on; turn one off."
    if not (rules.ends_by_itself or rules.last_round_call):
        yield (
            "rounds = 0 needs another way to end; set last_round_call, target_points, "
            "winning_streak or losing_streak."
        )
