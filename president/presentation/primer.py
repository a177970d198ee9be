"""A rule set for a guest: a few lines to start with, and each house rule for when it comes up."""

from president.engine.cards import Card, Cards, Rank, parse_cards
from president.engine.option import Section
from president.engine.options import OPTIONS, Rules
from president.engine.pack import FULL_PACK, Pack
from president.presentation.rulebook import label, pack_words, rule_sentence, rule_sentences
from president.protocol.rule_text import Tip
from president.words import _

_PLAIN_TO_SEE = "min_players", "max_players", "second_deck_over", "rounds"
_JOKER = f"played.{Rank.JOKER.value}", f"playable.{Rank.JOKER.value}"

# Besides these, an option is cued by any event that names it as its cause.
_SECTION_CUES: dict[Section, tuple[str, ...]] = {
    "The deal": ("first-turn",),
    "The exchange": ("later-round",),
    "Going out": ("scores",),
    "Scoring": ("scores",),
}
_CUES = {
    "jokers": _JOKER,
    "later_lead": ("later-round",),
    "max_set": ("lead",),
    "beat": ("follow",),
    "pass_locks": ("own-pass", "follow"),
    "play_on_own": ("has-played",),
    "lead_whole_rank": ("lead",),
    "runs": ("run",),
    "run_above": ("run",),
    "run_cuts": ("run",),
    "run_revolution": ("run",),
    "bigger_sets": ("follow",),
    "jump_in": ("jump-in",),
    "misplay": ("follow",),
    "joker_tops_runs": ("run",),
    "unbeatable_clears": ("run", *_JOKER),
    "scum_takes_lead": ("later-round",),
    "spade_three_foul": ("few-cards",),
    "joker_beats_all": _JOKER,
    "spade_three": (f"played.{Rank.JOKER.value}",),
    "foul_finish": ("few-cards",),
    "downfall": ("later-round",),
    "seating": ("sit", "later-round"),
}
# As in the full pack. In another, they are moved to its ranks.
_PICTURES = {
    "tax": "AH 2S, 3C 4D",
    "jokers": "9H *",
    "runs": "5H 6H 7H",
    "run_above": "5H 6H 7H, 8S 9S TS",
    "run_revolution": "4D 5D 6D 7D 8D",
    "bigger_sets": "KS, 4C 4D",
    "suit_lock": "5H, 9H, KH",
    "equal_skips": "9H, 9S",
    "match_or_pass": "9H, 9S, 9D",
    "completion_clears": "6C 6D, 6H 6S",
    "jump_in": "6C, 6D 6H 6S",
    "two_clears": "KH, 2S",
    "quad_clears": "6C 6D 6H 6S",
    "revolution": "6C 6D 6H 6S",
    "joker_beats_all": "KH KS, *",
    "joker_tops_runs": "AH 2H *",
    "unbeatable_clears": "* *",
    "spade_three": "*, 3S",
    "spade_three_foul": "3S",
    "foul_finish": "2S",
}


def primer(rules: Rules) -> list[Tip]:
    """What every table has comes first, and then this one's house rules."""
    house = [name for name in rule_sentences(rules) if name not in _PLAIN_TO_SEE]
    aim = _(
        "Be the first to get rid of your cards. {weakest:capital} are lowest, and {power} highest.",
        **pack_words(rules),
    )
    clearing = _("If nobody beats your play, the pile clears, and you lead.")
    return [
        Tip(aim, _picture("3C, KH, AD, 2S", rules.pack)),
        _tip(rules, "beat", "beat" in house),
        Tip(clearing),
        *(_tip(rules, name, True) for name in house if name != "beat"),
        *[_tip(rules, "tax", False)] * ("tax" not in house and rules.rounds != 1),
    ]


def _tip(rules: Rules, name: str, is_house_rule: bool) -> Tip:
    option, text = OPTIONS[name], rule_sentence(rules, name)
    cues = _CUES.get(name, _SECTION_CUES.get(option.section, ()))
    shown = _PICTURES.get(name, "")
    if option.form == "rank" and (rank := rules.rank_of(name)):
        cues, shown = (f"played.{rank.value}", f"playable.{rank.value}"), f"{rank}S"
    elif name == "two_clears":
        cues = (f"playable.{rules.pack.power_rank().value}",)
    elif name == "beat":
        reply = 7 if rules.beat == "equal" else 9
        shown = f"7C, {reply}H" if rules.max_set == 1 else f"7C 7D, {reply}H {reply}S"
    elif name == "tax" and rules.tax != 2:
        shown = ""
    names_its_card = option.form == "rank" or name.startswith("spade_three")
    picture = _picture(shown, FULL_PACK if names_its_card else rules.pack)
    if not is_house_rule:
        return Tip(text, picture)
    key = f"{name}={getattr(rules, name)}"
    title = "" if name == "beat" else label(rules, name)  # Its sentence starts with its title.
    return Tip(text, picture, title, key, (name, *cues))


def _picture(plays: str, pack: Pack) -> tuple[Cards, ...]:
    """Each card is as far from the nearer end of the pack. Empty if the pack is too small."""

    def moved(card: Card) -> Card:
        if card.suit is None:
            return card
        at = FULL_PACK.step(card.rank)
        return Card(
            4 * pack.ranks[at if card.rank <= Rank.TEN else at - len(FULL_PACK.ranks)] + card.suit
        )

    if len(pack.ranks) <= FULL_PACK.step(Rank.TEN):
        return ()
    return tuple(tuple(map(moved, parse_cards(it))) for it in plays.split(",") if it)
