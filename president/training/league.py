"""The rules and the company that the network practises in."""

from random import Random

from president.bots.position import Position
from president.engine.errors import Mistake
from president.engine.options import OPTIONS, Rules
from president.engine.rules import PRESETS, STANDARD, changed
from president.training.tables import NETWORK, Table

_CUSTOM_RULE_SETS = 12
# How many tables play each preset, relatively: more where an edge is hard to find.
_EMPHASIS = {"arcade": 3, "lockout": 6, "parlor": 2, "party": 1.5, "classic": 1.5}
_RULES = {rules: _EMPHASIS.get(name, 1) for name, rules in PRESETS.items()} | {None: 5}  # Custom.
# The levels that the other seats are drawn from, and how many tables are of that kind.
_COMPANY = {
    ("casual",): 50,
    ("sharp",): 14,
    (NETWORK,): 22,
    (NETWORK, NETWORK, NETWORK, "casual", "casual", "sharp", "sharp", "random"): 14,
}
_RULES_OF_PLAY = [
    name for name, option in OPTIONS.items() if option.section not in ("The deal", "Scoring")
]


def custom_rules(random: Random) -> Rules:
    """A preset with a few options changed at random."""
    rules = random.choice(list(PRESETS.values()))
    names = random.sample([*_RULES_OF_PLAY, "decks", "jokers"], random.randint(1, 8))
    for name in names:
        option, default = OPTIONS[name], getattr(STANDARD, name)
        if isinstance(default, bool):
            value: object = not getattr(rules, name)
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


class League:
    """Tables that start a new match as soon as one ends.

    Each keeps to one kind of match, or the kinds that last longest would crowd out the rest.
    """

    def __init__(self, size: int, random: Random) -> None:
        self._random = random
        # The engine remembers its rulings for only a few rule sets, so these turn over slowly.
        self._custom = [_practice_rules(random) for _ in range(_CUSTOM_RULE_SETS)]
        self._rules = random.choices(list(_RULES), list(_RULES.values()), k=size)
        self._company = random.choices(list(_COMPANY), list(_COMPANY.values()), k=size)
        self.tables = [self._new_table(at) for at in range(size)]

    def positions(self) -> list[Position]:
        """The next decision at each of `tables`."""
        positions = []
        for at in range(len(self.tables)):
            while not (position := self.tables[at].next_position()):
                self.tables[at] = self._new_table(at)
            positions.append(position)
        return positions

    def _new_table(self, at: int) -> Table:
        random = self._random
        if random.random() < 0.003:
            self._custom = [*self._custom[1:], _practice_rules(random)]
        rules = self._rules[at] or random.choice(self._custom)
        sizes = range(rules.min_players, rules.max_players + 1)
        (players,) = random.choices(sizes, [{4: 7, 5: 2, 6: 8}.get(size, 1) for size in sizes])
        return Table(rules, [NETWORK, *random.choices(self._company[at], k=players - 1)], random)
