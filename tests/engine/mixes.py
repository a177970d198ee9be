"""Random rule sets, and random play under them."""

from president import PASS, LastRound, Match, Mistake, rules_from
from president.bots import LEVELS
from president.engine.actions import EndMatch
from president.engine.options import OPTIONS

_FIXED = {"min_players", "max_players", "title_points"}
_HIGHEST = {
    "second_deck_over": 8,
    "max_set": 5,
    "vices_from": 7,
    "rounds": 3,
    "target_points": 12,
    "streak_bonus": 2,
}


def random_rules(random):
    """Any accepted mix of the options in the table, so a new option is tested by being there."""
    while True:
        written = {"min_players": random.choice([2, 3, 3]), "max_players": random.choice([2, 8, 8])}
        for name, option in OPTIONS.items():
            if option.form == "switch":
                written[name] = random.random() < 0.35
            elif option.form == "rank":
                ranks = [option.example, random.choice(option.choices)]
                written[name] = random.random() < 0.35 and random.choice(ranks)
            elif option.form == "ranks":
                left_out = random.sample(option.choices, random.choice([1, 3, 5, 8]))
                written[name] = left_out if random.random() < 0.35 else []
            elif option.form == "titles" and random.random() < 0.2:
                written[name] = ["Mum", "Noble", "Citizen", "constructor", "Intern"]
            elif option.choices:
                written[name] = random.choice(option.choices)
            elif name not in _FIXED:
                written[name] = random.randint(option.low, _HIGHEST.get(name, min(option.high, 3)))
        try:
            return rules_from(written | {"rounds": written["rounds"] or 2})
        except Mistake:
            continue


def random_match(random):
    rules = random_rules(random)
    players = random.randint(rules.min_players, rules.max_players)
    return Match(rules, [f"P{n}" for n in range(players)], random.randrange(players))


def deal_to_anyone(match, random):
    """Deals in any of the roster, and benches some of the others."""
    roster, rules = range(len(match.players)), match.rules
    count = random.randint(rules.min_players, min(rules.max_players, len(roster)))
    dealt_in = random.sample(roster, count)
    benched = [player for player in roster if player not in dealt_in and random.random() < 0.5]
    return match.deal(match.shuffled(random, dealt_in), benched)


def play_evening(match, random, level="random"):
    """As `play_out`, while people come and go. A step with no events is someone joining."""
    steps = play_out(match, random, level)
    while not match.ending:
        if match.round_number and random.random() < (0.1 if match.needs_deal else 0.002):
            yield match.apply(match.seating[0], EndMatch())
        elif not match.needs_deal:
            yield next(steps)
        elif random.random() < 0.5:
            match.enrol(f"P{len(match.players)}")
            yield []
        else:
            yield deal_to_anyone(match, random)


def play_out(match, random, level="random"):
    """Yields the events of each step, until the match is over."""
    bot = LEVELS[level](random)
    while not match.ending:
        if match.needs_deal:
            yield match.deal(match.shuffled(random))
        elif match.bots_should_call_last_round:
            yield match.apply(0, LastRound())
        else:
            decision = random.choice(match.decisions)
            action = bot.decide(match.view(decision.player))
            if not (decision.kind == "jump-in" and action == PASS):
                yield match.apply(decision.player, action)
