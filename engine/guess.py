"""Playing on from a guess at the hidden cards."""

from collections.abc import Iterator, Sequence
from random import Random

from president.engine import events as ev
from president.engine.cards import Card, Cards, without
from president.engine.errors import Mistake
from president.engine.match import Match, RoundLog
from president.engine.round import Round
from president.engine.view import View


def guess_hands(view: View, random: Random) -> list[Cards]:
    """Hands, by player, that fit the counts and what this seat saw of the exchange."""
    unseen = list(view.unseen)
    hands: list[Cards] = [()] * len(view.players)
    for secret in view.exchange:
        if isinstance(secret, ev.Handed) and secret.giver == view.me:
            for card in secret.cards:
                if card in unseen and len(hands[secret.taker]) < view.counts[secret.taker]:
                    unseen.remove(card)
                    hands[secret.taker] += (card,)
    random.shuffle(unseen)
    for payer, ceiling in _tax_ceilings(view):
        unseen.sort(key=ceiling.__ge__)
        hands[payer] += tuple(unseen.pop() for _ in range(view.counts[payer] - len(hands[payer])))
        random.shuffle(unseen)
    for player, count in enumerate(view.counts):
        if player == view.me:
            hands[player] = view.hand
        else:
            hands[player] += tuple(unseen.pop() for _ in range(count - len(hands[player])))
    return hands


def _tax_ceilings(view: View) -> Iterator[tuple[int, Card]]:
    """Whoever paid this seat their highest cards kept none above them."""
    if view.rules.give_back == "ask":
        return
    refilled = {
        it.taker for it in view.history if isinstance(it, ev.Gave) and it.reason == "hand-on"
    }
    for secret in view.exchange:
        match secret:
            case ev.Handed(payer, view.me, cards, "tax") if payer not in refilled:
                yield payer, cards[0]


def imagine(view: View, hands: Sequence[Cards]) -> Match:
    """A match that stands where the view does, with these hands. Only during play."""
    if view.phase != "play" or view.turn is None:
        raise Mistake("A guess can be played on only while a trick is being played.")
    if tuple(map(len, hands)) != view.counts:
        raise Mistake(f"The guessed hands must hold {view.counts} cards, by player.")
    try:
        without(view.unseen + view.hand, sum(hands, ()))
    except ValueError:
        raise Mistake("The guessed hands must come from view.unseen and view.hand.") from None

    match = Match(view.rules, view.players)
    match.seating, match.results = view.seating, view.results
    match.round_number, match.last_round = view.round, view.last_round
    match.log.append(RoundLog(tuple(hands), bytearray(), []))
    president = view.results[-1].finish[0] if view.results else None
    round = match.round = Round(match.round.referee, view.seating, hands, president)
    round.phase, round.conditions, round.demand = "play", view.conditions, view.demand
    round.history = list(view.history)
    if view.me is not None:
        round.known_to[view.me] = view.exchange
    for player, place in view.places.items():
        round.places[place] = player
    round.work_out_order()
    _restore_trick(round, view, view.turn)
    round.offer_turn()
    return match


def _restore_trick(round: Round, view: View, turn: int) -> None:
    for event in view.this_trick:
        if isinstance(event, ev.Played):
            round.trick.append(event.move)
            round.last_player = event.player
        elif isinstance(event, ev.Misplayed):
            round.owed_passes.add(event.player)
        elif isinstance(event, ev.Passed):
            round.owed_passes.discard(event.player)
    round.locked_out = set(view.passed) if view.rules.pass_locks else set()
    line = round.others[round.last_player] if round.trick else [turn]
    round.line = [player for player in line[line.index(turn) :] if player not in round.locked_out]
