"""Random moves a CPU-second through the engine's public API, deals included.

With `open_spiel` installed, its C++ Dou Dizhu is driven by the same kind of loop, beside it.
"""

import time
from importlib.util import find_spec
from random import Random

from president import PRESETS, Match, rules_from

SECONDS = 1.0
RUNS = 3


def president_match(rules, players, random):
    match, moves = Match(rules, "ABCDEFGHIJ"[:players]), 0
    while not match.ending:
        if match.needs_deal:
            match.deal(match.shuffled(random))
        while decisions := match.decisions:
            decision = decisions[0]
            if decision.legal:
                match.apply(decision.player, random.choice(decision.legal))
            else:
                match.apply(decision.player, match.view(decision.player).timeout_action())
            moves += 1
    return moves


def dou_dizhu_deal(game, random):
    """Each card dealt is an action there, and counts here as a move."""
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        moves += 1
    return moves


def rate(play, *arguments):
    def once():
        random, moves, start = Random(), 0, time.process_time()
        while (spent := time.process_time() - start) < SECONDS:
            moves += play(*arguments, random)
        return moves / spent

    return sorted(once() for _ in range(RUNS))[RUNS // 2]


def main():
    ours = rate(president_match, PRESETS["standard"], 4)
    print(f"{ours:>9,.0f}  standard, 4 players")
    two_decks = rules_from({"preset": "daifugo", "decks": 2})
    wild = rules_from({"preset": "daifugo", "decks": 2, "wild_rank": "2"})
    for name, rules, players in [
        ("chaos", PRESETS["chaos"], 8),
        ("daifugo", PRESETS["daifugo"], 8),
        ("daifugo", PRESETS["daifugo"], 3),
        ("daifugo with two decks", two_decks, 10),
        ("daifugo with two decks", two_decks, 3),
        ("the same with wild 2s", wild, 3),
    ]:
        print(f"{rate(president_match, rules, players):>9,.0f}  {name}, {players} players")
    if find_spec("pyspiel"):
        import pyspiel

        theirs = rate(dou_dizhu_deal, pyspiel.load_game("dou_dizhu"))
        print(f"{theirs:>9,.0f}  OpenSpiel's Dou Dizhu; the first row is {ours / theirs:.2f} of it")


if __name__ == "__main__":
    main()
