"""Match records, as `docs/records.md` defines them."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType, field

from president.engine.actions import Action, AskFor, Discard, EndMatch, Give, LastRound, Sit
from president.engine.cards import Cards, parse_cards, spell
from president.engine.dealing import Hands
from president.engine.errors import Illegal, Mistake, quoted, suggest
from president.engine.events import Event
from president.engine.match import Listing, Match
from president.engine.moves import EMPTY_PLAY, PASS, Move, as_set
from president.engine.pooling import SamePerson, check_same
from president.engine.rules import check_players, rules_from
from president.engine.typed import typed_rank

FIXED_TABLE, CHANGING_TABLE = FORMATS = 1, 2
MAX_RECORD_BYTES = 16 * 1024 * 1024

_VERBS = ("play", "run", "pass", "give", "discard", "ask", "sit", "last-round", "end")

WrittenAction = tuple[int | str, ...]


class RecordedRound(Struct, omit_defaults=True):
    hands: list[str | None]
    actions: list[WrittenAction] = field(default_factory=lambda: [])  # Written even if empty.
    benched: list[int] = []
    aside: str = ""


class Record(Struct, kw_only=True):
    format: int = FIXED_TABLE
    rules: dict[str, Any] = {}
    players: list[str]
    dealer: int
    rounds: list[RecordedRound] = []
    same: tuple[SamePerson, ...] | UnsetType = UNSET

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()


def record_of(match: Match) -> Record:
    roster = len(match.players)
    rounds = [
        RecordedRound(
            write_deal(log.hands + (None,) * (roster - len(log.hands))),
            list(map(write_action, log.actors, log.actions)),
            list(log.benched),
            spell(log.aside),
        )
        for log in match.log
    ]
    # An order to end allows no further deal.
    is_cut_short = any(EndMatch() in log.actions for log in match.log[-1:])
    has_absentees = any(None in round.hands for round in rounds)
    changing = is_cut_short or has_absentees or roster > match.rules.max_players
    return Record(
        format=CHANGING_TABLE if changing else FIXED_TABLE,
        rules=match.rules.written_out(),
        players=list(match.players),
        dealer=match.first_dealer,
        rounds=rounds,
        same=match.same or UNSET,
    )


def read_record(data: bytes | str) -> Record:
    if len(data) > MAX_RECORD_BYTES:
        raise Mistake(f"A match record is at most {MAX_RECORD_BYTES // 2**20} MB.")
    try:
        # The standard library's reader takes a BOM and UTF-16, as Windows tools write them.
        record = msgspec.convert(json.loads(data), Record)
    except RecursionError:
        raise Mistake("This is not a match record: it nests too deeply.") from None
    except ValueError as error:
        raise Mistake(f"This is not a match record: {error}.") from None
    if record.format not in FORMATS:
        raise Mistake(f"This record has format {record.format}, but only 1 and 2 are known here.")
    return record


def write_deal(hands: Hands) -> list[str | None]:
    return [None if hand is None else spell(hand) for hand in hands]


@lru_cache(maxsize=4096)
def write_action(player: int, action: Action | EndMatch) -> WrittenAction:
    match action:
        case Move(()):
            return player, "pass"
        case Move(cards, _, run):
            return player, "run" if run else "play", spell(cards)
        case Give(cards):
            return player, "give", spell(cards)
        case Discard(cards):
            return player, "discard", spell(cards)
        case AskFor(rank):
            return player, "ask", str(rank)
        case Sit(before):
            return player, "sit", before
        case EndMatch():
            return player, "end"
        case _:
            return player, "last-round"


@lru_cache(maxsize=4096)
def read_action(written: WrittenAction, players: int) -> tuple[int, Action | EndMatch]:
    player = _player(written[0] if written else None, players)
    match [part.strip().lower() if isinstance(part, str) else part for part in written[1:]]:
        case ["pass"]:
            return player, PASS
        case ["play" | "run" as verb, str(text)]:
            cards = parse_cards(text)
            move = as_set(cards)
            if verb == "run" or move.rank is None:
                move = Move(cards, run=verb == "run")  # The order places a run's jokers.
            return player, move if cards else EMPTY_PLAY
        case ["give", str(text)]:
            return player, Give(parse_cards(text))
        case ["discard", str(text)]:
            return player, Discard(parse_cards(text))
        case ["ask", str(text)]:
            return player, AskFor(typed_rank(text))
        case ["sit", before]:
            return player, Sit(_player(before, players))
        case ["last-round"]:
            return player, LastRound()
        case ["end"]:
            return player, EndMatch()
        case [verb, *_] if verb not in _VERBS:
            raise Mistake(f"{quoted(verb)} is not an action; {suggest(verb, _VERBS)}")
    raise Mistake(f'{quoted(list(written))} is not an action; write one like [0, "play", "3C 3D"].')


def _player(index: object, players: int) -> int:
    if not isinstance(index, int) or not 0 <= index < players:
        raise Mistake(f"There is no player {quoted(index)}; use a number from 0 to {players - 1}.")
    return index


class Step(Struct):
    """A deal or an action of a record. Indexes count from 0, and a deal has no `index`."""

    round: int
    index: int | None = None
    hands: tuple[Cards | None, ...] = ()
    player: int = 0
    action: Action | EndMatch = PASS
    benched: tuple[int, ...] = ()
    aside: Cards = ()

    def take(self, match: Match) -> list[Event]:
        if self.index is not None:
            return match.apply(self.player, self.action)
        try:
            return match.deal(self.hands, self.benched, self.aside)
        except Mistake as mistake:
            raise Mistake(f"Round {self.round + 1}: {mistake}") from None


def start_of(record: Record) -> Match:
    """The match before its first deal. It lists a costly hand only if asked for its moves."""
    match = Match(rules_from(record.rules), record.players, record.dealer, "on-demand")
    if record.format == FIXED_TABLE:
        check_players(match.rules, len(record.players))
    _player(record.dealer, len(record.players))
    if record.same:
        check_same(record.same, len(record.players))
        match.unite(record.same)
    return match


def steps_of(record: Record) -> Iterator[Step]:
    for number, round in enumerate(record.rounds):
        try:
            hands = tuple(None if hand is None else parse_cards(hand) for hand in round.hands)
            yield Step(
                number, hands=hands, benched=tuple(round.benched), aside=parse_cards(round.aside)
            )
            for index, written in enumerate(round.actions):
                yield Step(number, index, (), *read_action(written, len(record.players)))
        except Mistake as mistake:
            raise Mistake(f"Round {number + 1}: {mistake}") from None


def replay(record: Record, listing: Listing = "at-once") -> Match:
    """The match as the record leaves it. Raises `Illegal` at an illegal action."""
    match = start_of(record)
    for step in steps_of(record):
        step.take(match)
    match.list_costly_hands(listing)
    return match


def report(record: Record) -> dict[str, Any]:
    """Referees a record: each turn's legal moves, the results, and any illegal action."""
    match = start_of(record)
    rounds: list[dict[str, Any]] = []
    error = None
    for step in list(steps_of(record)):
        on_turn = match.round.turn == step.player and isinstance(step.action, Move)
        legal = match.decisions[0].legal if on_turn else ()
        try:
            step.take(match)
        except Illegal as illegal:
            error = {"round": step.round, "action": step.index, "code": illegal.code}
            break
        if step.index is None:
            rounds.append({"turns": [], "finish": [], "points": None})
        elif legal:
            names = (move.name(match.rules.suits_matter) for move in legal)
            rounds[-1]["turns"].append([step.player, " ".join(n.replace(" ", "") for n in names)])
        rounds[-1]["finish"] = [player for player in match.round.places if player is not None]
    for entry, result in zip(rounds, match.results, strict=False):
        entry["points"] = list(result.points)
    return {
        "rounds": rounds,
        "totals": list(match.view(None).scores),
        "winners": list(match.ending.winners) if match.ending else None,
        "error": error,
    }
