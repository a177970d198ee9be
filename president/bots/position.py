"""One decision as plain numbers, so that many can be weighed at once."""

from array import array
from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from president.bots.effects import Effects, effects_of
from president.bots.layout import JOKER_BIT, ROWS, Layout, layout_of
from president.bots.notes import Notes
from president.bots.shortlist import shortlist
from president.engine import events as ev
from president.engine.actions import Action, Decision
from president.engine.cards import JOKER, Card, Cards, Rank
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.pack import Pack
from president.engine.round import starting_with
from president.engine.rules import USUAL_PLAYERS
from president.engine.view import View

# The rivals nearest in turn have a slot each, and one more slot holds all other unseen cards.
RIVAL_SLOTS = 5
# fmt: off
TABLE_FIELDS = (
    "order", "revolution", "jack_back", "lock", "match_only", "jumping", "giving",
    "handing_on", "discarding", "pile_rank", "pile_size", "pile_run", "pile_suits", "matching",
    "owns_pile", "players", "rivals", "tax", "was_president", "first_taken", "rounds_left",
    "score", "streak", "reversed_order", "row_of_threes", "aside", "decks",
)
RANK_MASKS = (
    "no_single", "no_pair", "no_triple", "overshot_single", "overshot_pair", "played", "singles",
    "led", "declined", "lacks", "holds_one", "holds_two",
)
RIVAL_FIELDS = (
    "cards", "passed", "owns_pile", "tax", "score", "was_president", "plays", "surprises",
    *RANK_MASKS,
)
# fmt: on
# A candidate's row goes on with its count of each rank, then its ranks in each suit.
CANDIDATE_FIELDS = ("rank", "size", "run", "suits", *Effects._fields)

_EMPTY_SLOT = [0] * len(RIVAL_FIELDS)
_SET_ASIDE = [JOKER_BIT * (name == "lacks") for name in RIVAL_FIELDS]
_NOTHING_KNOWN = (0, 0, 0)
_MANY_ROUNDS = 6
# How many of the weakest cards are considered, by the number to be parted with.
_POOL = {1: 99, 2: 9, 3: 7}


class Position(NamedTuple):
    rules: Rules
    reversed: bool
    candidates: tuple[Action, ...]
    rivals: list[int]  # The player in each slot.
    hand: bytes  # Its cells.
    unplayed: bytes  # By cell.
    numbers: list[int]  # The table's fields, then each slot's.
    rows: bytes  # One for each candidate, in 16-bit integers.


def worth_weighing(decision: Decision) -> bool:
    """False if the answer is forced, or is a rank or a seat, for which a rule of thumb will do."""
    return len(decision.legal) != 1 and not decision.options


def table_size(view: View) -> int:
    """As the network sees it. It knows a game for two as the last two players of four."""
    return len(view.seating) if len(view.seating) > 2 else USUAL_PLAYERS


def position_of(view: View, notes: Notes, also: Action | None = None) -> Position:
    """The view's decision. `also` is one more answer to be weighed, and comes last."""
    decision, me, conditions = view.decision, view.me, view.conditions
    assert decision and me is not None
    candidates: tuple[Action, ...] = shortlist(view) or _partings(view, decision)
    candidates += (also,) if also else ()
    rules, reversed = view.rules, conditions.reversed
    rows = b"".join([_fields(candidate, rules, reversed) for candidate in candidates])

    seating = view.seating[::-1] if conditions.backwards else view.seating
    rivals = [player for player in starting_with(me, seating)[1:] if view.counts[player]]
    numbers = _table(view, notes, decision, len(rivals))
    del rivals[RIVAL_SLOTS - 1 : -1]
    numbers += _slots(view, notes, rivals)
    hand = layout_of(conditions.pack).cells(view.hand)
    return Position(rules, reversed, candidates, rivals, hand, bytes(notes.unplayed), numbers, rows)


def _table(view: View, notes: Notes, decision: Decision, rivals: int) -> list[int]:
    conditions, pile, kind, me = view.conditions, view.pile or PASS, decision.kind, decision.player
    streak = view.results[-1].streaks[me] if view.results else 0
    last_round, scores = view.last_round or view.rules.rounds, view.scores
    layout, players = layout_of(conditions.pack), table_size(view)
    return [
        layout.order[conditions.reversed],
        conditions.revolution,
        conditions.jack_back,
        sum({1 << suit for suit in conditions.lock}),
        conditions.match_only,
        kind == "jump-in",
        kind == "give",
        kind == "hand-on",
        kind == "discard",
        _row_of(pile.rank, layout),
        len(pile.cards),
        pile.run,
        _suits(pile.cards) if view.rules.suit_lock else 0,
        notes.matching,
        bool(pile.cards) and notes.last_player == me,
        players,
        rivals,
        notes.tells[me].tax,
        streak > 0,
        rivals + 1 < players,
        min(last_round - view.round, _MANY_ROUNDS) if last_round else _MANY_ROUNDS,
        scores[me] - max([scores[player] for player in view.seating if player != me]),
        streak,
        layout.order[True],
        layout.row.get(Rank.THREE, 0),  # A pack without them has nothing in that row.
        view.aside,
        view.rules.decks_for(len(view.seating)),
    ]


def _slots(view: View, notes: Notes, rivals: list[int]) -> list[int]:
    assert view.me is not None
    known = _known(view.exchange[1:], view.me, view.rules.give_back == "ask", view.conditions.pack)
    scores, president = view.scores, view.results[-1].finish[0] if view.results else None
    passed = view.passed if view.pile else ()
    numbers: list[int] = []
    for player in rivals:
        tells = notes.tells[player]
        lacks, holds_one, holds_two = known.get(player, _NOTHING_KNOWN)
        numbers += (
            view.counts[player],
            player in passed,
            player == notes.last_player and view.pile is not None,
            tells.tax,
            scores[player] - scores[view.me],
            player == president,
            tells.plays,
            tells.surprises,
            tells.no_single,
            tells.no_pair,
            tells.no_triple,
            tells.overshot_single,
            tells.overshot_pair,
            tells.played,
            tells.singles,
            tells.led,
            tells.declined,
            lacks,
            holds_one & ~tells.played | holds_two,
            holds_two & ~tells.played,
        )
    elsewhere = sum(notes.unplayed) - sum(view.counts[player] for player in (view.me, *rivals))
    last = _SET_ASIDE if elsewhere == view.aside > 0 else _EMPTY_SLOT
    return numbers + _EMPTY_SLOT * (RIVAL_SLOTS - len(rivals)) + last


@lru_cache(maxsize=256)
def _known(
    exchange: tuple[ev.Secret, ...], me: int, asked: bool, pack: Pack
) -> dict[int, tuple[int, int, int]]:
    """By rival, the ranks that the exchange showed them to lack, hold once, and hold twice."""
    layout = layout_of(pack)
    lacks: Counter[int] = Counter()
    holds: dict[int, Counter[Rank]] = {}
    for secret in exchange:
        if isinstance(secret, ev.Missed) and secret.asker == me:
            lacks[secret.payer] |= layout.bit[secret.rank]
        elif isinstance(secret, ev.Handed) and secret.giver == me:
            holds.setdefault(secret.taker, Counter()).update(it.rank for it in secret.cards)
        elif isinstance(secret, ev.Handed):
            holds.setdefault(secret.giver, Counter()).subtract(it.rank for it in secret.cards)
            holds[secret.giver] = +holds[secret.giver]
            if secret.reason == "tax" and not asked:
                lacks[secret.giver] |= layout.stronger[False][
                    pack.weakest_first(secret.cards)[0].rank
                ]
    known = {}
    for player, held in holds.items():
        once, twice = (sum(layout.bit[it] for it in held if held[it] >= least) for least in (1, 2))
        known[player] = lacks[player] & ~once, once, twice
    return known


def _partings(view: View, decision: Decision) -> tuple[Action, ...]:
    """The choices of cards to give or discard that are worth a look."""
    count = decision.count
    pool = view.conditions.weakest_first(view.hand)[: _POOL.get(count, count + 2)]
    distinct: dict[tuple[int, ...], Cards] = {}
    for cards in combinations(pool, count):
        distinct.setdefault(cards if view.rules.runs else tuple(it.rank for it in cards), cards)
    return tuple(map(decision.with_cards, distinct.values()))


@lru_cache(maxsize=8192)
def _fields(candidate: Action, rules: Rules, reversed: bool) -> bytes:
    cards: Cards = getattr(candidate, "cards", ())
    move = candidate if isinstance(candidate, Move) else PASS
    weakest = move.ranks[-1] if move.run and reversed else move.rank
    layout, by_rank, by_suit = layout_of(rules.pack), [0] * ROWS, [0] * 4
    for card in cards:
        by_rank[layout.row[card.rank]] += 1
        if card.suit is not None:
            by_suit[card.suit] |= layout.bit[card.rank]
    effects = effects_of(move, rules, reversed)
    fields = _row_of(weakest, layout), len(move.cards), move.run, _suits(move.cards), *effects
    return array("h", [*fields, *by_rank, *by_suit]).tobytes()


def _row_of(rank: Rank | None, layout: Layout) -> int:
    return -1 if rank is None else layout.row[rank]


def _suits(cards: tuple[Card, ...]) -> int:
    """A mask of the suits, or 0 if a joker leaves them open."""
    return 0 if JOKER in cards else sum({1 << card.suit for card in cards if card.suit is not None})
