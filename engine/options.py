"""The table of options. Validation, the rulebook, the editors and the manual all come from it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_type_hints

from msgspec import Struct, structs

from president.engine.cards import Cards, deck

MAX_ROUNDS = 500
ONE_DECK_SEATS = 8
TWO_DECK_SEATS = 10

Value = bool | int | str | tuple[int, ...]
Section = Literal["The deal", "Playing", "Special cards", "Going out", "The exchange", "Scoring"]


@dataclass(frozen=True)
class Option:
    section: Section
    title: str
    # The rulebook's sentence. For a number, {} is its value; `cases` replaces it for some values.
    says: str = ""
    cases: dict[Value, str] = field(default_factory=dict)
    low: int = 0
    high: int = 0
    # Where tables differ or tradition is silent, the choice that this game makes.
    ours: str = ""

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that it may be set to, if it takes a word."""
        return tuple(value for value in self.cases if isinstance(value, str))

    def sentence(self, value: Value) -> str:
        if value in self.cases:
            return self.cases[value]
        shown = ", ".join(map(str, value)) if isinstance(value, tuple) else value
        return "" if value is False else self.says.format(shown)


class Rules(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A rule set. The defaults are the `standard` preset; `rules_from` builds a checked one."""

    preset: str = "standard"

    # fmt: off
    min_players: Annotated[int, Option(
        "The deal", "Fewest players", "The game needs at least {} players.",
        low=3, high=TWO_DECK_SEATS)] = 3
    max_players: Annotated[int, Option(
        "The deal", "Most players", "It seats at most {}.",
        low=3, high=TWO_DECK_SEATS)] = ONE_DECK_SEATS
    decks: Annotated[int, Option(
        "The deal", "Decks", "{} decks are shuffled together.", {1: "One 52-card deck is used."},
        low=1, high=2)] = 1
    jokers: Annotated[int, Option(
        "The deal", "Jokers",
        "Jokers in each deck: {}. A joker joins any set as its rank; alone, jokers beat "
        "every rank.", {0: ""}, high=2,
        ours="A joker counts as the card that it stands for, so 5 and joker are two 5s.")] = 0
    first_lead: Annotated[str, Option("The deal", "First lead", cases={
        "dealer-left": "The player on the dealer's left leads the first round.",
        "holds-3c": "Whoever holds the 3 of clubs leads the first round, with any play.",
        "plays-3c": "Whoever holds the 3 of clubs leads the first round, and must play it.",
        "holds-3d": "Whoever holds the 3 of diamonds leads the first round, with any play.",
        "holds-qh": "Whoever holds the queen of hearts leads the first round, with any play.",
    })] = "plays-3c"
    later_lead: Annotated[str, Option("The deal", "Later leads", cases={
        "president": "The President leads each later round.",
        "scum": "The Scum leads each later round.",
    })] = "president"

    max_set: Annotated[int, Option(
        "Playing", "Largest play", "A play holds at most {} cards.",
        {0: "", 1: "Cards are played one at a time."}, high=13,
        ours="The limit holds for runs and jump-ins too.")] = 0
    beat: Annotated[str, Option("Playing", "To follow", cases={
        "higher": "To follow, play as many cards as the last play, of a higher rank; or pass.",
        "equal": "To follow, play as many cards as the last play, of the same or a higher "
                 "rank; or pass.",
    })] = "higher"
    pass_locks: Annotated[bool, Option(
        "Playing", "Passing locks you out", "Once you pass, you sit out until the pile clears.",
        {False: "After a pass you may still play when your turn comes round again."})] = False
    lead_whole_rank: Annotated[bool, Option(
        "Playing", "Lead whole ranks",
        "When you lead a rank, you must lead all that you hold of it.",
        ours="A run may be led from any cards.")] = False
    runs: Annotated[bool, Option(
        "Playing", "Runs",
        "Three or more cards of one suit in a row are a run. Only a run of the same length "
        "whose weakest card beats it can follow. Runs do not wrap from 2 to 3, clear the pile "
        "or start a revolution.",
        ours="Neither a bigger set nor the power rank follows a run. Two runs of the same ranks "
             "are an equal play.")] = False
    bigger_sets: Annotated[bool, Option(
        "Playing", "Bigger sets win", "A set with more cards beats a smaller one of any rank.",
    )] = False
    suit_lock: Annotated[bool, Option(
        "Playing", "Suit lock",
        "Two plays running in exactly the same suits bind the trick to those suits. A joker "
        "fits a lock but does not start one.",
        ours="A smaller play must keep within the locked suits, and a bigger one must include "
             "them. The 3 of spades on a joker, and a jump-in, ignore a lock.")] = False
    equal_skips: Annotated[bool, Option(
        "Playing", "Equal play skips", "Matching the rank on the pile skips the next player.",
    )] = False
    match_or_pass: Annotated[bool, Option(
        "Playing", "Match or pass",
        "After a play that matches the pile's rank, the next player must match it too, or pass.",
        ours="It binds one player: after that pass, the next may play higher.")] = False
    completion_clears: Annotated[bool, Option(
        "Playing", "Completing four clears",
        "The play that brings the same rank on top of the pile to four cards clears it.",
    )] = False
    jump_in: Annotated[bool, Option(
        "Playing", "Jump in",
        "If you hold the cards that complete four of the pile's rank, you may play them at any "
        "time before the next play, even after passing. The pile clears and you lead.",
        ours="It takes exactly four, with two decks too, and no jokers from your hand. You may "
             "complete your own play.")] = False
    misplay: Annotated[str, Option("Playing", "Illegal plays", cases={
        "refuse": "An illegal play is refused, and you choose again.",
        "pass": "An illegal play on a pile counts as a pass; out of turn, it costs your next "
                "turn in the trick.",
    })] = "refuse"

    two_clears: Annotated[str, Option("Special cards", "2s clear", cases={
        "off": "",
        "same-count": "The power rank (2s, or 3s while ranks are reversed) clears the pile, as "
                      "do jokers alone.",
        "single": "The power rank (2s, or 3s while ranks are reversed) clears the pile, as do "
                  "jokers alone; one card of it may follow a set of any size.",
        "one-fewer": "The power rank (2s, or 3s while ranks are reversed) clears the pile, as do "
                     "jokers alone; it may follow with one card fewer than the pile.",
    }, ours="A single 2 on a larger pile is allowed by `single`. With `single` and `one-fewer`, "
            "the pile's own count is allowed too.")] = "off"
    quad_clears: Annotated[bool, Option(
        "Special cards", "Four clears", "A set of four or more clears the pile.")] = False
    revolution: Annotated[bool, Option(
        "Special cards", "Revolution",
        "A set of four or more reverses the order of ranks for the round, or until the next one.",
    )] = False
    spade_three: Annotated[bool, Option(
        "Special cards", "3 of spades",
        "The 3 of spades beats a lone joker, and clears the pile. A lone joker never clears it.",
    )] = False
    five_skips: Annotated[bool, Option(
        "Special cards", "5s skip", "Each 5 played skips one player.",
        ours="Skips add up, and if they use up the line the pile clears.")] = False
    seven_gives: Annotated[bool, Option(
        "Special cards", "7s give",
        "For each 7 that you play, give a card to the next player. You can go out this way.",
        ours="The cards go before the pile clears, and after a 9 in the same run has turned the "
             "direction.")] = False
    eight_cuts: Annotated[bool, Option(
        "Special cards", "8s cut", "A set of 8s clears the pile.")] = False
    nine_reverses: Annotated[bool, Option(
        "Special cards", "9s reverse", "A play with a 9 reverses the direction of play.",
        ours="It turns once, however many 9s it holds.")] = False
    ten_discards: Annotated[bool, Option(
        "Special cards", "10s discard",
        "For each 10 that you play, discard a card face up. You can go out this way.")] = False
    jack_back: Annotated[bool, Option(
        "Special cards", "Jack back",
        "A play with a jack reverses the order of ranks until the pile clears.",
        ours="Another jack in the trick turns it back. In a revolution, it restores the usual "
             "order.")] = False

    foul_finish: Annotated[bool, Option(
        "Going out", "Foul finish",
        "Going out on the power rank, a joker, or 8s that cut is a foul: you take the lowest "
        "free place.",
        ours="An 8 in a run is no foul, and nor is giving or discarding your last card.")] = False
    downfall: Annotated[bool, Option(
        "Going out", "Downfall",
        "If anyone else takes first place, the President drops out at once, in the lowest free "
        "place.", ours="A foul finish does not bring the President down.")] = False
    vices_from: Annotated[int, Option(
        "Going out", "Vices from",
        "With {} or more players, second is Vice-President and second-last is Vice-Scum.",
        low=4, high=99)] = 4

    tax: Annotated[int, Option(
        "The exchange", "Scum's tax",
        "From round 2, the Scum pays the President {} cards, and gets as many back.",
        {0: "The Scum pays no tax.",
         1: "From round 2, the Scum pays the President one card, and gets one back."},
        high=3)] = 2
    vice_tax: Annotated[int, Option(
        "The exchange", "Vice-Scum's tax", "The Vice-Scum and Vice-President exchange {}.",
        {0: "The Vice-Scum pays no tax."}, high=3)] = 1
    give_back: Annotated[str, Option("The exchange", "Giving back", cases={
        "any": "Tax is paid in the highest cards; the receiver chooses which to give back.",
        "lowest": "Tax is paid in the highest cards; the receiver's lowest go back.",
        "ask": "The receiver names ranks until the tax is found, then chooses what to give back.",
    }, ours="With `ask`, each rank named fetches one card. Others can tell how many are named, "
            "but not which.")] = "any"
    presidential_fall: Annotated[bool, Option(
        "The exchange", "Presidential fall",
        "A President who falls straight to Scum exchanges one card more.")] = False
    seating: Annotated[str, Option("The exchange", "Seating", cases={
        "fixed": "Everyone keeps their seat.",
        "finish-order": "After each round, players sit in the order in which they finished.",
        "president-picks": "After each round, players sit in the order in which they finished, "
                           "and the President picks a seat among them.",
    })] = "fixed"

    scoring: Annotated[str, Option("Scoring", "Scoring", cases={
        "places": "A round gives you a point for each player that you beat.",
        "titles": "A round gives you points for your title.",
        "presidencies": "The President of each round earns a crown.",
    })] = "places"
    title_points: Annotated[tuple[int, ...], Option(
        "Scoring", "Points for titles",
        "President, Vice-President, Citizen, Vice-Scum and Scum score {}.", low=-99, high=99,
        ours="`lockout`'s points for President and Citizen are ours.")] = (3, 2, 1, 0, 0)
    streak_bonus: Annotated[int, Option(
        "Scoring", "Streak bonus", "A President who keeps the title scores {} more.", {0: ""},
        high=99, ours="`parlor`'s bonus of 1 is ours.")] = 0
    rounds: Annotated[int, Option(
        "Scoring", "Rounds", "The match ends after {} rounds.",
        {0: "There is no set number of rounds.", 1: "The match is one round."},
        high=MAX_ROUNDS)] = 5
    last_round_call: Annotated[bool, Option(
        "Scoring", "Last round call",
        'Anyone may call "last round", and the next round dealt is the last.')] = False
    target_points: Annotated[int, Option(
        "Scoring", "Target", "The match ends when a total reaches {}.", {0: ""}, high=9999)] = 0
    winning_streak: Annotated[int, Option(
        "Scoring", "Winning streak", "Being President {} rounds running wins the match outright.",
        {0: ""}, high=MAX_ROUNDS)] = 0
    losing_streak: Annotated[int, Option(
        "Scoring", "Losing streak",
        "Being Scum {} rounds running ends the match: that Perpetual Scum cannot win.",
        {0: ""}, high=MAX_ROUNDS)] = 0
    ties: Annotated[str, Option("Scoring", "Ties", cases={
        "last-round": "The highest total wins; a tie goes to the better place in the last round.",
        "shared": "The highest total wins; a tie is shared.",
    })] = "last-round"
    # fmt: on

    @property
    def deck(self) -> Cards:
        return deck(self.decks, self.jokers)

    @property
    def suits_matter(self) -> bool:
        return self.runs or self.suit_lock or self.spade_three

    @property
    def ends_by_itself(self) -> bool:
        return bool(self.rounds or self.target_points or self.winning_streak or self.losing_streak)

    def written_out(self) -> dict[str, Value]:
        """Every option, so that a change to a preset cannot alter what was saved."""
        return structs.asdict(self)


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Rules, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
