"""The rules and the company that the network practises in."""

from collections.abc import Sequence
from random import Random

import numpy as np

from president.bots.beliefs import Array
from president.bots.network import DAIFUGO_VARIES, Weights, shipped_weights, weigh
from president.bots.position import Position
from president.engine.errors import Mistake
from president.engine.options import OPTIONS, Rules
from president.engine.rules import PRESETS, STANDARD, changed
from president.training.tables import NETWORK, PAST_SELF, Table

_CUSTOM_RULE_SETS = 12
# As near as the options come to the UEC computer Daihinmin contest, which seats five.
CONTEST = changed(
    PRESETS["daifugo"],
    {"jokers": 1, "foul_finish": False, "downfall": False, "rounds": 100}
    | dict.fromkeys(("play_on_own", "run_above", "run_cuts", "run_revolution"), True),
)
# How many tables play by each rule set, relatively. None stands for custom rules.
_RULES: dict[Rules | None, float] = dict.fromkeys(PRESETS.values(), 1)
_RULES |= {STANDARD: 24, CONTEST: 9, None: 3}
_DAIFUGO_RULES: dict[Rules | None, float] = {CONTEST: 16, PRESETS["daifugo"]: 3, None: 1}
# The levels that the other seats are drawn from, and how many tables are of that kind.
_COMPANY = {
    ("casual",): 4,
    ("sharp",): 2,
    (NETWORK,): 88,
    (NETWORK, NETWORK, NETWORK, "casual", "casual", "sharp", "sharp", "random"): 6,
}
_WITH_PAST_SELVES = _COMPANY | {(NETWORK,): 10, (NETWORK, PAST_SELF, PAST_SELF, PAST_SELF): 130}
_RULES_OF_PLAY = [
    name
    for name, option in OPTIONS.items()
    if option.section not in ("The deal", "Scoring") and option.form != "titles"
]


def custom_rules(random: Random) -> Rules:
    """A preset with a few options changed at random."""
    rules = random.choice(list(PRESETS.values()))
    names = random.sample([*_RULES_OF_PLAY, "decks", "jokers"], random.randint(1, 8))
    for name in names:
        option = OPTIONS[name]
        if option.form == "switch":
            value: object = not getattr(rules, name)
        elif option.form == "rank":
            value = not getattr(rules, name) and random.choice(
                [option.example, random.choice(option.choices)]
            )
        elif option.choices:
            value = random.choice(option.choices)
        else:
            value = random.randint(option.low, min(option.high, 6))
        try:
            rules = changed(rules, {name: value})
        except Mistake:
            continue
    return rules


def _practice_rules(random: Random) -> Rules:
    """`bigger_sets` changes the game more than most rules do, and no preset has it."""
    rules = custom_rules(random)
    return changed(rules, {"bigger_sets": True}) if random.random() < 0.4 else rules


def _daifugo_variant(random: Random) -> Rules:
    switches = {name: random.random() < 0.5 for name in DAIFUGO_VARIES}
    return changed(PRESETS["daifugo"], switches | {"jokers": random.randint(0, 2)})


class League:
    """Tables that start a new match as soon as one ends.

    Each keeps to one kind of match, or the kinds that last longest would crowd out the rest.
    """

    def __init__(
        self, size: int, random: Random, past_selves: Sequence[Weights] = (), daifugo: bool = False
    ) -> None:
        self._random, self._past_selves = random, [*map(_in_todays_shape, past_selves)]
        self._draw_rules = _daifugo_variant if daifugo else _practice_rules
        # The engine remembers its rulings for only a few rule sets, so these turn over slowly.
        self._custom = [self._draw_rules(random) for _ in range(_CUSTOM_RULE_SETS)]
        rules = _DAIFUGO_RULES if daifugo else _RULES
        self._rules = random.choices(list(rules), list(rules.values()), k=size)
        company = _WITH_PAST_SELVES if past_selves else _COMPANY
        self._company = random.choices(list(company), list(company.values()), k=size)
        self._tables = [self._new_table(at) for at in range(size)]

    def waiting(self) -> dict[Table, Position]:
        """The next decision at each table. Past selves answer theirs, which are left out."""
        ours: dict[Table, Position] = {}
        theirs: list[dict[Table, Position]] = [{} for _ in self._past_selves]
        for at, table in enumerate(self._tables):
            while not (position := table.next_position()):
                table = self._tables[at] = self._new_table(at)
            asked = ours if table.level_on_turn == NETWORK else theirs[at % len(theirs)]
            asked[table] = position
        for weights, asked in zip(self._past_selves, theirs, strict=True):
            if asked:
                for table, verdict in zip(asked, weigh([*asked.values()], weights), strict=True):
                    table.answer(verdict.ranked[0])
        return ours

    def _new_table(self, at: int) -> Table:
        random = self._random
        if random.random() < 0.003:
            self._custom = [*self._custom[1:], self._draw_rules(random)]
        rules = self._rules[at] or random.choice(self._custom)
        sizes = range(rules.min_players, rules.max_players + 1)
        usual = {5: 40} if rules is CONTEST else {4: 30, 5: 3, 6: 3}
        (players,) = random.choices(sizes, [usual.get(size, 1) for size in sizes])
        company = self._company[at]
        if rules is CONTEST and PAST_SELF not in company:
            company = (NETWORK,)  # Its entrants are all strong.
        return Table(rules, [NETWORK, *random.choices(company, k=players - 1)], random)


def widened(matrix: Array, inputs: int) -> Array:
    """Features that were added since come last, and count for nothing."""
    return np.pad(matrix, ((0, inputs - len(matrix)), (0, 0)))


def _in_todays_shape(older: Weights) -> Weights:
    todays = shipped_weights("daifugo")  # It has every matrix that the others have.
    return {name: widened(it, len(todays[name])) for name, it in older.items()}
