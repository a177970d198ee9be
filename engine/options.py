"""The table of options. Validation, the rulebook, the editors and the manual all come from it."""

from typing import Annotated, get_type_hints

from msgspec import Struct, structs

from president.engine.cards import Cards, Rank
from president.engine.option import Option, Value, Word
from president.engine.pack import Pack, pack_without
from president.words import N_

MAX_ROUNDS = 500
ONE_DECK_SEATS = 8
TWO_DECK_SEATS = 10
_LATER_PRESETS = "german", "federation"


class Rules(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A rule set. The defaults are the `standard` preset; `rules_from` builds a checked one."""

    preset: str = "standard"

    # fmt: off
    min_players: Annotated[int, Option(
        "The deal", "number", N_("Fewest players"), N_("The game needs at least {count} players."),
        {2: N_("Two can play. A third of the cards is then set aside unseen, so that neither knows "
               "the other's hand.")}, low=2, high=TWO_DECK_SEATS,
        ours="Two players get equal hands: 17 cards each from 52.")] = 3
    max_players: Annotated[int, Option(
        "The deal", "number", N_("Most players"), N_("The table seats at most {count} players."),
        low=2, high=TWO_DECK_SEATS)] = ONE_DECK_SEATS
    decks: Annotated[int, Option(
        "The deal", "number", N_("Decks"), N_("Two decks are shuffled together."),
        {1: N_("One {size}-card deck is used.")}, low=1, high=2)] = 1
    second_deck_over: Annotated[int, Option(
        "The deal", "number", N_("Second deck over"),
        N_("With more than {count} players, two decks are shuffled together."),
        high=ONE_DECK_SEATS, example=7, later=True,
        ours="Each round goes by the number dealt in.")] = 0
    left_out: Annotated[tuple[str, ...], Option(
        "The deal", "ranks", N_("Ranks left out"), N_("The deck has no {ranks:or}."),
        example=("8", "9", "10"), later=True,
        ours="A run steps over ranks that the deck lacks. At least two ranks stay.")] = ()
    aces_high: Annotated[bool, Option(
        "The deal", "switch", N_("Aces are highest"), N_("Aces are highest, and 2s lowest."),
        later=True, ours="The power rank, the tax and runs all follow this order.")] = False
    jokers: Annotated[int, Option(
        "The deal", "number", N_("Jokers"),
        N_("Jokers in each deck: {count}. A joker joins any set as its rank; alone, jokers beat "
           "every rank."), high=2, example=2,
        ours="A joker counts as the card that it stands for, so 5 and joker are two 5s.")] = 0
    set_aside: Annotated[int, Option(
        "The deal", "number", N_("Cards set aside"), N_("{count} cards are set aside unseen."),
        {1: N_("One card is set aside unseen.")}, high=26, example=2, later=True,
        ours="Jokers are never set aside.")] = 0
    even_deal: Annotated[bool, Option(
        "The deal", "switch", N_("Even deal"),
        N_("Everyone is dealt as many cards, and any left over are set aside unseen."), later=True,
    )] = False
    first_lead: Annotated[str, Option("The deal", "word", N_("First lead"), words={
        "dealer-left": Word(N_("Dealer's left"), N_(
            "The player on the dealer's left leads the first round.")),
        "holds-3c": Word(N_("Holds 3♣"), N_(
            "Whoever holds the 3 of clubs leads the first round, with any play.")),
        "plays-3c": Word(N_("Plays 3♣"), N_(
            "Whoever holds the 3 of clubs leads the first round, and must play it.")),
        "holds-3d": Word(N_("Holds 3♦"), N_(
            "Whoever holds the 3 of diamonds leads the first round, with any play.")),
        "holds-qh": Word(N_("Holds Q♥"), N_(
            "Whoever holds the queen of hearts leads the first round, with any play.")),
        "holds-7d": Word(N_("Holds 7♦"), N_(
            "Whoever holds the 7 of diamonds leads the first round, with any play."), later=True),
        "holds-lowest": Word(N_("Holds the lowest card"), N_(
            "Whoever holds the lowest card leads the first round, with any play."), later=True),
        "first-seat": Word(N_("First seat"), N_(
            "The player in the first seat leads the first round."), later=True),
    }, ours="If the named card is left out or set aside, whoever holds the lowest card leads, with "
            "any play. Of two with the same card, the nearer to the dealer's left leads.",
    )] = "plays-3c"
    later_lead: Annotated[str, Option("The deal", "word", N_("Later leads"), words={
        "president": Word(N_("First place"), N_("The {president} leads each later round.")),
        "scum": Word(N_("Last place"), N_("The {scum} leads each later round.")),
    })] = "president"

    max_set: Annotated[int, Option(
        "Playing", "number", N_("Largest play"), N_("A play holds at most {count} cards."),
        {1: N_("Cards are played one at a time.")}, high=13, example=3,
        ours="The limit holds for runs and jump-ins too.")] = 0
    beat: Annotated[str, Option("Playing", "word", N_("To follow"), words={
        "higher": Word(N_("Higher"), N_(
            "To follow, play as many cards as the last play, of a higher rank; or pass.")),
        "equal": Word(N_("Same or higher"), N_(
            "To follow, play as many cards as the last play, of the same or a higher rank; or "
            "pass.")),
    })] = "higher"
    pass_locks: Annotated[bool, Option(
        "Playing", "switch", N_("Passing locks you out"),
        N_("Once you pass, you sit out until the pile clears."),
        {False: N_("After a pass you may still play when your turn comes round again.")})] = False
    play_on_own: Annotated[bool, Option(
        "Playing", "switch", N_("Play on your own card"),
        N_("When all the others have passed, you may beat your own play before the pile clears."),
        ours="The others then answer the new play as usual. No skip takes this turn away.")] = False
    lead_whole_rank: Annotated[bool, Option(
        "Playing", "switch", N_("Lead whole ranks"),
        N_("When you lead a rank, you must lead all that you hold of it."),
        ours="A run may be led from any cards.")] = False
    runs: Annotated[bool, Option(
        "Playing", "switch", N_("Runs"),
        N_("Three or more cards of one suit in a row are a run. Only a stronger run of the same "
           "length can follow it. A run is not a set, and does not wrap from {high} to {low}."),
        ours="Runs compare by their weakest cards, and two of the same ranks are an equal play. "
             "Neither a bigger set nor the power rank follows a run.")] = False
    run_above: Annotated[bool, Option(
        "Playing", "switch", N_("Runs do not overlap"),
        N_("Every card of a run must beat every card of the run that it follows."),
        ours='This holds under `beat = "equal"` too.')] = False
    joker_tops_runs: Annotated[bool, Option(
        "Playing", "switch", N_("A joker tops a run"),
        N_("A joker may end a run above the {high}, or while ranks are reversed, start one below "
           "the {low}."), later=True,
        ours="It has one such place, at the strong end, and a wild card cannot take it.")] = False
    run_cuts: Annotated[bool, Option(
        "Playing", "switch", N_("Runs can clear"),
        N_("A run clears the pile if it holds a card of the rank that clears."),
        ours="That is the rank of `eight_cuts`, and going out on such a run is a foul.")] = False
    run_revolution: Annotated[bool, Option(
        "Playing", "switch", N_("Runs start revolutions"),
        N_("A run of five or more starts a revolution, or ends one."),
        ours="It works with or without `revolution`.")] = False
    bigger_sets: Annotated[bool, Option(
        "Playing", "switch", N_("Bigger sets win"),
        N_("A set with more cards beats a smaller one of any rank."))] = False
    suit_lock: Annotated[bool, Option(
        "Playing", "switch", N_("Suit lock"),
        N_("Two plays running in exactly the same suits bind the trick to those suits. A joker "
           "fits a lock but does not start one."),
        ours="A smaller play must keep within the locked suits, and a bigger one must include "
             "them. The 3 of spades on a joker, and a jump-in, ignore a lock.")] = False
    equal_skips: Annotated[bool, Option(
        "Playing", "switch", N_("Equal play skips"),
        N_("Matching the rank on the pile skips the next player."))] = False
    match_or_pass: Annotated[bool, Option(
        "Playing", "switch", N_("Match or pass"),
        N_("After a play that matches the pile's rank, the next player must match it too, or "
           "pass."), ours="It binds one player: after that pass, the next may play higher.",
    )] = False
    completion_clears: Annotated[bool, Option(
        "Playing", "switch", N_("Completing four clears"),
        N_("The play that brings the same rank on top of the pile to four cards clears it."),
    )] = False
    jump_in: Annotated[bool, Option(
        "Playing", "switch", N_("Jump in"),
        N_("If you hold the cards that complete four of the pile's rank, you may play them at any "
           "time before the next play, even after passing. The pile clears and you lead."),
        ours="It takes exactly four, with two decks too, and no jokers or wild cards from your "
             "hand. You may complete your own play.")] = False
    scum_takes_lead: Annotated[bool, Option(
        "Playing", "switch", N_("Last place takes a free lead"),
        N_("If nobody beats a player's last cards, the last round's {scum} leads, if still in."),
        later=True, ours="Also when those cards clear the pile at once.")] = False
    misplay: Annotated[str, Option("Playing", "word", N_("Illegal plays"), words={
        "refuse": Word(N_("Are refused"), N_("An illegal play is refused, and you choose again.")),
        "pass": Word(N_("Cost a turn"), N_(
            "An illegal play on a pile counts as a pass; out of turn, it costs your next turn in "
            "the trick.")),
    })] = "refuse"

    two_clears: Annotated[str, Option("Special cards", "word", N_("{power:capital} clear"), words={
        "off": Word(N_("Off")),
        "same-count": Word(N_("Same number"), N_(
            "The power rank ({power}, or {weakest} while ranks are reversed) clears the pile, as "
            "do jokers alone.")),
        "single": Word(N_("One is enough"), N_(
            "The power rank ({power}, or {weakest} while ranks are reversed) clears the pile, as "
            "do jokers alone; one card of it may follow a set of any size.")),
        "one-fewer": Word(N_("One fewer"), N_(
            "The power rank ({power}, or {weakest} while ranks are reversed) clears the pile, as "
            "do jokers alone; it may follow with one card fewer than the pile.")),
    }, example="same-count",
       ours="A single 2 on a larger pile is allowed by `single`. With `single` and `one-fewer`, "
            "the pile's own count is allowed too.")] = "off"
    quad_clears: Annotated[bool, Option(
        "Special cards", "switch", N_("Four clears"),
        N_("A set of four or more clears the pile."))] = False
    revolution: Annotated[bool, Option(
        "Special cards", "switch", N_("Revolution"),
        N_("A set of four or more reverses the order of ranks for the round, or until the next "
           "one."))] = False
    joker_beats_all: Annotated[bool, Option(
        "Special cards", "switch", N_("A joker beats anything"),
        N_("One joker may follow a set of any size."),
        ours="It follows no run, and beats no other joker. No bigger set beats it.")] = False
    spade_three: Annotated[bool, Option(
        "Special cards", "switch", N_("3 of spades"),
        N_("The 3 of spades beats a lone joker, and clears the pile. A lone joker never clears "
           "it."))] = False
    unbeatable_clears: Annotated[bool, Option(
        "Special cards", "switch", N_("Unbeatable plays clear"),
        N_("The top run, and two jokers together, clear the pile at once."), later=True,
        ours="The top run is one of any length that reaches the strongest place: the joker's "
             "under `joker_tops_runs`, and otherwise the power rank's.")] = False
    wild_rank: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Wild cards"),
        N_("{ranks:capital} are wild: they stand for any card in a set or a run. Alone, they are "
           "their own rank."), example="2",
        ours="Standing in, a wild card is a joker for locks and fouls. It is taxed at its own "
             "rank. A run holds at most four jokers and wild cards.")] = False
    transparent_rank: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Transparent cards"),
        N_("{ranks:capital} are transparent: they follow any play of as many cards, and leave the "
           "rank to beat as it was. Led, they are ordinary cards."), example="3",
        ours="They ignore a lock, and equal plays, completions and locks look through them. Their "
             "own effects still happen.")] = False
    five_skips: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Cards that skip"),
        N_("{ranks:capital} skip: each one played skips one player."), usual_rank=Rank.FIVE,
        ours="Skips add up, and if they use up the line the pile clears.")] = False
    seven_gives: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Cards that give"),
        N_("{ranks:capital} give: for each one that you play, give a card to the next player. You "
           "can go out this way."), usual_rank=Rank.SEVEN,
        ours="The cards go before the pile clears, and after the same play has turned the "
             "direction.")] = False
    eight_cuts: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Cards that clear"),
        N_("{ranks:capital} clear the pile, one alone or several together."),
        usual_rank=Rank.EIGHT,
        ours="They must follow like any other cards, unless they are transparent too.")] = False
    nine_reverses: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Cards that turn play"),
        N_("A play with {card} reverses the direction of play."), usual_rank=Rank.NINE,
        ours="It turns once, however many it holds.")] = False
    ten_discards: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Cards that discard"),
        N_("{ranks:capital} discard: for each one that you play, throw a card away face up. You "
           "can go out this way."), usual_rank=Rank.TEN)] = False
    jack_back: Annotated[bool | str, Option(
        "Special cards", "rank", N_("Cards that turn ranks"),
        N_("A play with {card} reverses the order of ranks until the pile clears."),
        usual_rank=Rank.JACK,
        ours="Another in the trick turns it back. In a revolution, it restores the usual order.",
    )] = False

    foul_finish: Annotated[bool, Option(
        "Going out", "switch", N_("Foul finish"),
        N_("Going out on {power} (or {weakest} while ranks are reversed) is a foul: you take the "
           "lowest free place."),
        ours="So is going out with a joker, with a wild card that stands in, or on a play that "
             "clears by `eight_cuts`. Giving or discarding your last card is no foul.")] = False
    spade_three_foul: Annotated[bool, Option(
        "Going out", "switch", N_("3 of spades fouls"),
        N_("Going out on the 3 of spades alone is a foul too."), later=True)] = False
    downfall: Annotated[bool, Option(
        "Going out", "switch", N_("Downfall"),
        N_("If anyone else takes first place, the {president} drops out at once, in the lowest "
           "free place."), ours="A foul finish does not bring the President down.")] = False
    vices_from: Annotated[int, Option(
        "Going out", "number", N_("Second titles from"),
        N_("With {count} or more players, second is {vice_president} and second-last is "
           "{vice_scum}."), low=4, high=99)] = 4
    title_names: Annotated[str | tuple[str, ...], Option(
        "Going out", "titles", N_("Titles"),
        N_("From first to last, the titles are {president}, {vice_president}, {citizen}, "
           "{vice_scum} and {scum}."), words={
            "president": Word(N_("titles|Traditional")), "office": Word(N_("titles|Office")),
            "royal": Word(N_("titles|Royal")), "tycoon": Word(N_("titles|Tycoon")),
            "ship": Word(N_("titles|Ship")),
        }, ours="Or a list of five names of your own, of up to 16 characters. A ready-made one "
                "among them, in English and in its place, is still translated.")] = "president"
    presidents_rule: Annotated[bool, Option(
        "Going out", "switch", N_("The winner's rule"),
        N_("After winning, the {president} may write one rule for the next round. Everyone sees "
           "it, and it is up to you to keep it."))] = False

    tax: Annotated[int, Option(
        "The exchange", "number", N_("Tax on last place"),
        N_("From round 2, the {scum} pays the {president} {count} cards, and gets as many back."),
        {0: N_("The {scum} pays no tax."),
         1: N_("From round 2, the {scum} pays the {president} one card, and gets one back.")},
        high=3)] = 2
    vice_tax: Annotated[int, Option(
        "The exchange", "number", N_("Tax on second-last"),
        N_("The {vice_scum} and the {vice_president} exchange {count} cards."),
        {0: N_("The {vice_scum} pays no tax."),
         1: N_("The {vice_scum} and the {vice_president} exchange one card.")}, high=3)] = 1
    give_back: Annotated[str, Option("The exchange", "word", N_("Giving back"), words={
        "any": Word(N_("Any cards"), N_(
            "Tax is paid in the highest cards; the receiver chooses which to give back.")),
        "lowest": Word(N_("The lowest"), N_(
            "Tax is paid in the highest cards; the receiver's lowest go back.")),
        "ask": Word(N_("Ask for ranks"), N_(
            "The receiver names ranks until the tax is found, then chooses what to give back.")),
    }, ours="With `ask`, each rank named fetches one card. Others can tell how many are named, "
            "but not which.")] = "any"
    presidential_fall: Annotated[bool, Option(
        "The exchange", "switch", N_("Presidential fall"),
        N_("Whoever falls straight from {president} to {scum} exchanges one card more."))] = False
    seating: Annotated[str, Option("The exchange", "word", N_("Seating"), words={
        "fixed": Word(N_("Fixed"), N_("Everyone keeps their seat.")),
        "finish-order": Word(N_("By place"), N_(
            "After each round, players sit in the order in which they finished.")),
        "president-picks": Word(N_("Winner picks"), N_(
            "After each round, players sit in the order in which they finished, and the "
            "{president} picks a seat among them.")),
    })] = "fixed"

    scoring: Annotated[str, Option("Scoring", "word", N_("Scoring"), words={
        "places": Word(N_("By place"), N_(
            "A round gives you a point for each player that you beat.")),
        "titles": Word(N_("By title"), N_("A round gives you points for your title.")),
        "presidencies": Word(N_("Crowns"), N_("The {president} of each round earns a crown.")),
    })] = "places"
    title_points: Annotated[tuple[int, ...], Option(
        "Scoring", "numbers", N_("Points for titles"),
        N_("{president}, {vice_president}, {citizen}, {vice_scum} and {scum} score {numbers}."),
        low=-99, high=99,
        ours="`lockout`'s points for President and Citizen are ours.")] = (3, 2, 1, 0, 0)
    streak_bonus: Annotated[int, Option(
        "Scoring", "number", N_("Streak bonus"),
        N_("Staying {president} for another round scores {count} more."), high=99, example=1,
        ours="`parlor`'s bonus of 1 is ours.")] = 0
    rounds: Annotated[int, Option(
        "Scoring", "number", N_("Rounds"), N_("The match ends after {count} rounds."),
        {0: N_("There is no set number of rounds."), 1: N_("The match is one round.")},
        high=MAX_ROUNDS)] = 5
    set_rounds: Annotated[int, Option(
        "Scoring", "number", N_("Rounds in a set"),
        N_("Every {count} rounds are a set. Each set starts as the first round does, with no "
           "exchange and no title to lose, and any cards set aside stay out until it ends."),
        {1: N_("Every round starts as the first does, with no exchange and no title to lose.")},
        high=MAX_ROUNDS, example=4, later=True,
        ours="Totals, streaks and seats carry on from set to set. If the number of cards to set "
             "aside changes with the players, they are drawn afresh.")] = 0
    set_bonus: Annotated[int, Option(
        "Scoring", "number", N_("Set bonus"),
        N_("The {president} of a set's last round scores {count} more."), high=99, example=2,
        later=True, ours="A set that is cut short has no bonus.")] = 0
    last_round_call: Annotated[bool, Option(
        "Scoring", "switch", N_("Last round call"),
        N_('Anyone may call "last round", and the next round dealt is the last.'))] = False
    target_points: Annotated[int, Option(
        "Scoring", "number", N_("Target"), N_("The match ends when a total reaches {count}."),
        high=9999, example=20)] = 0
    winning_streak: Annotated[int, Option(
        "Scoring", "number", N_("Winning streak"),
        N_("Being {president} {count} rounds running wins the match outright."),
        {1: N_("The first {president} wins the match outright.")}, high=MAX_ROUNDS, example=3)] = 0
    losing_streak: Annotated[int, Option(
        "Scoring", "number", N_("Losing streak"),
        N_("Being {scum} {count} rounds running ends the match: that Perpetual {scum} cannot win."),
        {1: N_("The first {scum} ends the match, and cannot win.")}, high=MAX_ROUNDS, example=3,
    )] = 0
    ties: Annotated[str, Option("Scoring", "word", N_("Ties"), words={
        "last-round": Word(N_("Last round decides"), N_(
            "The highest total wins; a tie goes to the better place in the last round.")),
        "shared": Word(N_("ties|Shared"), N_("The highest total wins; a tie is shared.")),
    })] = "last-round"
    # fmt: on

    @property
    def pack(self) -> Pack:
        return pack_without(self.left_out, self.aces_high)

    @property
    def deck(self) -> Cards:
        """Every card, unless the number of players calls for a second deck."""
        return self.pack.deck(self.decks, self.jokers)

    def decks_for(self, players: int) -> int:
        return 2 if 0 < self.second_deck_over < players else self.decks

    def deck_for(self, players: int) -> Cards:
        return self.pack.deck(self.decks_for(players), self.jokers)

    def aside_for(self, players: int) -> int:
        """How many cards of the deck are not dealt."""
        if players > 2 and not self.even_deal:
            return self.set_aside
        size = len(self.deck_for(players))
        least = max(self.set_aside, size // 3 if players == 2 else 0)
        return least + (size - least) % players

    @property
    def wild(self) -> Rank | None:
        return self.rank_of("wild_rank")

    @property
    def suits_matter(self) -> bool:
        return self.runs or self.suit_lock or self.spade_three or self.spade_three_foul

    @property
    def ends_by_itself(self) -> bool:
        return bool(self.rounds or self.target_points or self.winning_streak or self.losing_streak)

    def rank_of(self, option: str) -> Rank | None:
        """The rank on which an option such as `eight_cuts` sits, or None if it is off."""
        value = getattr(self, option)
        return OPTIONS[option].rank(value) if value else None

    def every_option(self) -> dict[str, Value]:
        return structs.asdict(self)

    def written_out(self) -> dict[str, Value]:
        """So that a change to a preset cannot alter what was saved, and any client can read it.

        That is every option, but for the later ones in a rule set that has no use for them.
        """
        written = self.every_option()
        if self.suits_protocol_1:
            return {name: it for name, it in written.items() if name not in _LATER}
        return written

    @property
    def suits_protocol_1(self) -> bool:
        """Whether the clients of release 0.2.0 can play it."""
        is_later = self.preset in _LATER_PRESETS or any(getattr(self, name) for name in _LATER)
        return not (
            is_later or self.min_players < 3 or OPTIONS["first_lead"].words[self.first_lead].later
        )


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Rules, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
_LATER = frozenset(name for name, option in OPTIONS.items() if option.later)
