"""Playing rounds, and working out how much better than expected each choice turned out."""

from collections import defaultdict
from collections.abc import Callable
from math import exp, nan, sqrt
from typing import NamedTuple

import numpy as np

from president.bots import suits
from president.bots.arrays import by_strength, card_counts
from president.bots.beliefs import Array
from president.bots.features import Features
from president.bots.layout import ROWS, layout_of
from president.bots.position import RIVAL_SLOTS, Position
from president.engine.hand import cards_in
from president.engine.match import Match
from president.engine.scoring import score
from president.training.league import CONTEST, League
from president.training.tables import Table

# Moves made at random, from which the coach learns what a blunder costs.
_EXPLORING = 0.015
# How far a choice is judged by what followed, rather than by the critic's next estimate.
_TRACE = 0.8
_OPEN_ENDED_ROUNDS_LEFT = 3
_MATCH = 2.0  # What winning it is worth, where a round's best place is 1.7 above its worst.
# By place: the points above par that it brings, with those of later rounds through the exchange.
_IN_THE_CONTEST = (5.0, 2.7, -0.8, -2.9, -4.0)


class Hidden(NamedTuple):
    """The rivals' cards, which only training sees."""

    held: Array  # By position, rival and rank.
    features: Array  # For the critic.


# Gives the features, each candidate's preference, and each position's outlook.
Judge = Callable[[list[Position], Hidden], tuple[Features, Array, Array]]


class Experience(NamedTuple):
    """By position. An outlook or an outcome is the reward, and places above the middle.

    A seat's latest choice in an unfinished round has no outcome, which is shown as NaN.
    """

    features: Features
    hidden: Array
    choices: Array  # Counted among the position's own candidates.
    log_chances: Array
    explored: Array
    outlooks: Array
    outcomes: Array


class _Seat(NamedTuple):
    match: Match
    round: int
    player: int


def gather(league: League, count: int, judge: Judge, random: np.random.Generator) -> Experience:
    """Makes at least that many decisions, at all the tables in turn."""
    steps: list[Experience] = []
    seats: list[_Seat] = []
    while len(seats) < count:
        if not (waiting := league.waiting()):
            continue
        tables, positions = [*waiting], [*waiting.values()]
        hidden = _hidden_hands(tables, positions)
        features, preferences, outlooks = judge(positions, hidden)
        drawn = _sample(preferences, features.owners, random)
        features = features._replace(owners=features.owners + len(seats))
        steps.append(Experience(features, hidden.features, *drawn, outlooks, outlooks))
        for table, position, choice in zip(tables, positions, drawn[0], strict=True):
            seats.append(_Seat(table.match, table.match.round_number, table.decision.player))
            table.answer(position.candidates[choice])

    all_features, *columns = zip(*steps, strict=True)
    joined = Features(*map(np.concatenate, zip(*all_features, strict=True)))
    experience = Experience(joined, *map(np.concatenate, columns))
    return experience._replace(outcomes=_outcomes(seats, experience))


def _sample(
    preferences: Array, owners: Array, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    explored = random.random(len(starts)) < _EXPLORING
    # The largest of the logits plus Gumbel noise is a draw from their softmax.
    noisy = preferences * ~explored[owners] + random.gumbel(size=len(owners))
    best = noisy == np.maximum.reduceat(noisy, starts)[owners]
    chosen = np.maximum.reduceat(best * np.arange(len(owners)), starts)
    log_chances = preferences[chosen] - np.logaddexp.reduceat(preferences, starts)
    return chosen - starts, log_chances, explored


def _hidden_hands(tables: list[Table], positions: list[Position]) -> Hidden:
    hands, orders = [], []
    for table, position in zip(tables, positions, strict=True):
        layout = layout_of(position.rules.pack)
        hands += [layout.cells(cards_in(table.match.round.hands[it])) for it in position.rivals]
        hands += [b""] * (RIVAL_SLOTS - len(position.rivals))
        orders.append(layout.order[position.reversed])
    order = np.repeat(orders, RIVAL_SLOTS)
    cards = card_counts(hands)
    counts = by_strength(cards.sum(2), order)
    held = counts > 0
    strength = np.linspace(-1, 1, ROWS)
    totals = [held.sum(1) / 5, held @ strength / 2, counts @ strength / (counts.sum(1) + 0.01)]
    columns = [held, np.maximum(counts - 1, 0), np.stack(totals, axis=1)]
    runs = np.bitwise_count(suits.in_runs(suits.suits_of(cards, order))).sum(1) / 4
    runs = runs.reshape(len(tables), -1) * [[it.rules.runs] for it in positions]
    by_table = np.concatenate(columns, axis=1).reshape(len(tables), -1)
    features = np.concatenate([by_table, runs], axis=1, dtype=np.float32)
    return Hidden(counts.reshape(len(tables), RIVAL_SLOTS, ROWS), features)


def _outcomes(seats: list[_Seat], experience: Experience) -> Array:
    """Lambda returns, worked backwards through each seat's round."""
    turns: defaultdict[_Seat, list[int]] = defaultdict(list)
    for at, seat in enumerate(seats):
        turns[seat].append(at)
    outlooks, explored = experience.outlooks.tolist(), experience.explored.tolist()
    outcomes = [(nan, nan)] * len(seats)
    for seat, indexes in turns.items():
        finished = len(seat.match.results) >= seat.round
        reward, places = _result(*seat) if finished else outlooks[indexes.pop()]
        for at in reversed(indexes):
            outcomes[at] = reward, places
            trace = 0 if explored[at] else _TRACE
            reward = trace * reward + (1 - trace) * outlooks[at][0]
            places = trace * places + (1 - trace) * outlooks[at][1]
    return np.array(outcomes, np.float32)


def _result(match: Match, round: int, player: int) -> tuple[float, float]:
    """A round pays for its points, for the next exchange, and for the chance of the match."""
    result, players = match.results[round - 1], len(match.players)
    place = result.finish.index(player)
    places = (players - 1) / 2 - place
    if match.rules is CONTEST and players == len(_IN_THE_CONTEST):
        return 0.19 * _IN_THE_CONTEST[place], places
    usual = score(match.rules, result.finish, None).points
    spread = max(usual) - min(usual) or 1
    points = (usual[player] - sum(usual) / players) / spread
    reward = 0.7 * places / (players - 1) + 0.7 * points + 0.3 * (place == 0)

    before = match.results[round - 2].totals if round > 1 else (0,) * players
    rounds = match.rules.rounds
    left = rounds - round if rounds else _OPEN_ENDED_ROUNDS_LEFT
    if match.ending and round == len(match.results):
        chance = (player in match.ending.winners) / len(match.ending.winners)
    else:
        chance = _winning_chance(result.totals, player, spread * sqrt(left))
    chance -= _winning_chance(before, player, spread * sqrt(left + 1))
    return reward + _MATCH * chance, places


def _winning_chance(totals: tuple[int, ...], player: int, still_to_play_for: float) -> float:
    odds = [exp(2.5 * (total - max(totals)) / still_to_play_for) for total in totals]
    return odds[player] / sum(odds)
