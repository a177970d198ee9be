"""Rule sets: the presets, and checked ones built from what users write."""

from collections.abc import Mapping

from msgspec import structs

from president.engine.errors import Mistake, quoted, suggestion
from president.engine.interplay import contradictions
from president.engine.option import Value
from president.engine.options import ONE_DECK_SEATS, TWO_DECK_SEATS, Rules
from president.engine.toml import read_toml
from president.engine.values import checked, is_a_name, plain, tidy
from president.words import N_, phrase

LONGEST_NAME = 30
USUAL_PLAYERS = 4

STANDARD = Rules()

# fmt: off
_PARLOR = Rules(
    "parlor", min_players=4, beat="equal", first_lead="holds-3c", two_clears="single",
    seating="president-picks", scoring="titles", title_points=(5, 3, 1, 0, -2), streak_bonus=1,
    rounds=0, target_points=20, winning_streak=3, losing_streak=3)

_DAIFUGO = Rules(
    "daifugo", jokers=2, first_lead="holds-3d", later_lead="scum", pass_locks=True, revolution=True,
    eight_cuts=True, runs=True, suit_lock=True, spade_three=True, foul_finish=True, downfall=True)

_PRESETS = (
    (STANDARD, N_("The plain game: five rounds, a point for each player beaten.")),
    (Rules("classic", first_lead="dealer-left", misplay="pass", seating="finish-order",
           scoring="presidencies", rounds=0, last_round_call=True, ties="shared"),
     N_("Play for crowns until someone calls last round; a misplay costs your turn.")),
    (Rules("arcade", min_players=4, max_players=4, max_set=3, later_lead="scum"),
     N_("Four players, sets of up to three, and the Scum leads.")),
    (Rules("lockout", max_players=7, beat="equal", pass_locks=True, lead_whole_rank=True,
           first_lead="holds-3c", quad_clears=True, vices_from=5, give_back="lowest",
           scoring="titles", ties="shared"),
     N_("A pass locks you out, and you lead whole ranks.")),
    (_PARLOR, N_("A single 2 clears anything; race to 20 points or three crowns running.")),
    (structs.replace(_PARLOR, preset="chaos", jokers=2, revolution=True, equal_skips=True,
                     completion_clears=True, presidential_fall=True),
     N_("Parlor with jokers, revolutions, skips and completions.")),
    (_DAIFUGO,
     N_("The Japanese game: runs, suit locks, 8s cut, fouls and downfall.")),
    (Rules("tycoon", min_players=4, max_players=4, rounds=3, jokers=2, later_lead="scum",
           revolution=True, eight_cuts=True, spade_three=True, downfall=True),
     N_("Three quick rounds for four, with jokers, revolutions and downfall.")),
    (Rules("french", first_lead="holds-qh", beat="equal", pass_locks=True, match_or_pass=True,
           two_clears="same-count", completion_clears=True, revolution=True, foul_finish=True),
     N_("Match or pass, and never finish on a 2.")),
    (Rules("party", beat="equal", equal_skips=True, two_clears="single", completion_clears=True,
           jump_in=True),
     N_("Skips, and jumping in out of turn.")),
    (Rules("german", max_players=10, second_deck_over=7, left_out=("2", "3", "4", "5", "6"),
           first_lead="holds-7d", later_lead="scum", scum_takes_lead=True),
     N_("The German game: 32 cards, from 7 up to the ace.")),
    (structs.replace(_DAIFUGO, preset="federation", min_players=4, max_players=4, set_aside=2,
                     first_lead="first-seat", joker_tops_runs=True, unbeatable_clears=True,
                     spade_three_foul=True, scoring="titles", title_points=(6, 4, 3, 2, 0),
                     rounds=4, set_rounds=4, set_bonus=2),
     N_("The Japan Daifugō Federation's contest rules: four players, in sets of four rounds.")),
)
# fmt: on
PRESETS = {rules.preset: rules for rules, _ in _PRESETS}
PRESET_BLURBS = {rules.preset: blurb for rules, blurb in _PRESETS}


def rules_from(written: Mapping[str, object]) -> Rules:
    """A preset with some options changed, as in a rule file. Raises `Mistake` with the fix."""
    return _consistent(draft_from(written))


def changed(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """`rules` with some options changed, and checked."""
    return _consistent(redrafted(rules, settings))


def draft_from(written: Mapping[str, object]) -> Rules:
    """As `rules_from`, but the options may still contradict each other, as in an editor."""
    settings = {plain(key).replace("-", "_"): value for key, value in written.items()}
    if len(settings) < len(written):
        raise Mistake(phrase("option.twice"))
    preset = plain(settings.pop("preset", "standard"))
    if preset not in PRESETS:
        raise Mistake(phrase("no-preset", name=quoted(preset), fix=suggestion(preset, PRESETS)))
    return redrafted(PRESETS[preset], settings)


def redrafted(rules: Rules, settings: Mapping[str, object]) -> Rules:
    values = {name: checked(name, value) for name, value in settings.items()}
    # A limit that only the number of decks imposed follows the number of decks.
    if values.get("decks") == 2 and rules.decks == 1 and rules.max_players == ONE_DECK_SEATS:
        values.setdefault("max_players", TWO_DECK_SEATS)
    if values.get("decks") == 1 and not values.get("second_deck_over", rules.second_deck_over):
        values.setdefault("max_players", min(rules.max_players, ONE_DECK_SEATS))
    return structs.replace(rules, **values)


def _consistent(rules: Rules) -> Rules:
    for contradiction in contradictions(rules):
        raise Mistake(contradiction.in_a_file)
    return rules


def changes(rules: Rules) -> dict[str, Value]:
    """The options in which a rule set differs from its preset."""
    preset = PRESETS[rules.preset].every_option()
    return {name: value for name, value in rules.every_option().items() if value != preset[name]}


def briefly(rules: Rules) -> dict[str, Value]:
    """The least that `rules_from` needs to build the rule set again."""
    seats = {"max_players": rules.max_players} if rules.decks > 1 else {}  # Or it would follow.
    return {"preset": rules.preset, **changes(rules), **seats}


def check_players(rules: Rules, players: int) -> None:
    if players < rules.min_players:
        key = "players.allow-two" if players == 2 == rules.min_players - 1 else "players.too-few"
        raise Mistake(phrase(key, count=rules.min_players, players=players))
    if players > rules.max_players:
        key = "players.add-deck" if rules.max_players == ONE_DECK_SEATS else "players.too-many"
        raise Mistake(phrase(key, count=rules.max_players, players=players))


def players_for(rules: Rules, wanted: int = USUAL_PLAYERS) -> int:
    """The nearest size of table that the rules allow."""
    return min(max(wanted, rules.min_players), rules.max_players)


def rule_set_name(typed: str) -> str:
    """The name under which a rule set is saved: as typed, but it must also do as a file's name."""
    name = tidy(typed)
    unfit = any(sign in name for sign in '/\\:*?"<>|') or name.startswith(".")
    if unfit or not is_a_name(name, LONGEST_NAME) or name.lower().endswith(".toml"):
        raise Mistake(phrase("rule-set.bad-name", count=LONGEST_NAME))
    if name.lower() in PRESETS:
        raise Mistake(phrase("rule-set.is-preset", name=name))
    return name


def name_key(name: str) -> str:
    """What two spellings of one rule set's name have in common. Phones curl apostrophes."""
    return tidy(name).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def rules_from_toml(data: bytes) -> Rules:
    written = read_toml(data)
    if not written:
        raise Mistake(phrase("file.empty"))
    return rules_from(written)


def rules_name(rules: Rules) -> str:
    """Such as "parlor", or "parlor +2" with two options changed."""
    count = len(changes(rules).keys() - {"rounds"})
    return f"{rules.preset} +{count}" if count else rules.preset
