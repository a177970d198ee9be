"""Small positions, written as a person would describe them."""

import pytest

from president import Illegal, Match, rules_from
from president.engine.cards import parse_cards, spell
from president.engine.record import read_action


class Position:
    """A match on set hands. Player 0 leads unless `first_lead` says otherwise."""

    def __init__(self, *hands, **options):
        rules = rules_from({"first_lead": "dealer-left", **options})
        self.match = Match(rules, [f"P{n}" for n in range(len(hands))], dealer=len(hands) - 1)
        self.deal(*hands)

    def deal(self, *hands):
        self.events = self.match.deal([parse_cards(hand) for hand in hands])
        return self

    def do(self, *steps):
        """Each step is like "0 7C 7D", "1 pass", "2 give 3C" or "0 sit 2"."""
        for step in steps:
            player, verb, *rest = step.split()
            if not verb.islower():
                verb, rest = "play", [verb, *rest]
            argument = [int(rest[0])] if verb == "sit" else [" ".join(rest)]
            written = int(player), verb, *([] if verb in ("pass", "last-round") else argument)
            self.events = self.match.apply(*read_action(written, len(self.match.players)))
        return self

    def refusal(self, step):
        before = [self.match.view(player) for player in range(len(self.match.players))]
        with pytest.raises(Illegal) as caught:
            self.do(step)
        assert [self.match.view(view.me) for view in before] == before
        return caught.value.code

    @property
    def turn(self):
        return self.match.round.turn

    @property
    def legal(self):
        return " ".join(map(str, self.match.decisions[0].legal))

    @property
    def leads(self):
        """Who is on turn with the pile clear, if anyone."""
        return None if self.match.view(None).pile else self.turn

    @property
    def finish(self):
        return list(self.match.results[-1].finish)

    def hand(self, player):
        return spell(self.match.view(player).hand)


def after_rounds(*orders, **options):
    """A match in which the rounds so far finished in these orders."""
    players = len(orders[0])
    match = Match(rules_from(options), [f"P{n}" for n in range(players)])
    position = Position.__new__(Position)
    position.match = match
    for order in orders:
        match.deal([parse_cards(" ".join(r + s for s in "CDHS")) for r in "3456789T"[:players]])
        for player in order[:-1]:
            match.round.finish(player)
        match._end_round()
    return position
