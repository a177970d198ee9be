"""Playing on from a guess at the hidden cards."""

from array import array
from collections.abc import Sequence
from random import Random

from president.engine import events as ev
from president.engine.actions import Action, Decision, Discard, Give
from president.engine.cards import Cards, without
from president.engine.dealing import title_holders
from president.engine.demand import referee_for
from president.engine.errors import Mistake
from president.engine.exchange import Tax, taxes
from president.engine.hand import hand_of
from president.engine.match import Match, RoundLog
from president.engine.moves import PASS, Move
from president.engine.round import RESTING, Round
from president.engine.unseen import unseen_by
from president.engine.view import View


def guess_hands(view: View, random: Random) -> list[Cards]:
    """Hands, by player, that fit the counts and all that this seat knows for certain."""
    unseen = unseen_by(view)
    order = random.sample(unseen.loose, len(unseen.loose))
    drawn = unseen.and_aside().dealt((*view.counts, view.aside), order) or unseen.dealt(
        view.counts, order
    )
    assert drawn
    rest = list(without(unseen.loose, (card for cards in drawn for card in cards)))
    random.shuffle(rest)
    hands = []
    for player, count in enumerate(view.counts):
        held = view.hand if player == view.me else (*unseen.known[player], *drawn[player])[:count]
        hands.append(held + tuple(rest.pop() for _ in range(count - len(held))))
    return hands


def imagine(view: View, hands: Sequence[Cards]) -> Match:
    """A match that stands where the view does, with these hands. Only during a round."""
    if view.phase in RESTING:
        raise Mistake("A guess can be played on only during a round.")
    if tuple(map(len, hands)) != view.counts:
        raise Mistake(f"The guessed hands must hold {view.counts} cards, by player.")
    try:
        without(view.unseen + view.hand, sum(hands, ()))
    except ValueError:
        raise Mistake("The guessed hands must come from view.unseen and view.hand.") from None

    match = Match(view.rules, view.players)
    match.seating, match.results = view.seating, view.results
    match.round_number, match.last_round = view.round, view.last_round
    match.log.append(RoundLog(tuple(hands), array("H"), []))
    round = match.round = round_of(view)
    round.hands = [hand_of(cards) for cards in hands]
    round.secrets, round.known_to = [], [()] * len(hands)
    if view.me is not None:
        round.known_to[view.me] = view.exchange
    if view.phase == "exchange":
        match.open_exchange(_taxes_open(view), collected=True)
    elif view.phase == "play":
        round.offer_turn()
    return match


def round_of(view: View) -> Round:
    """The round as the view has it, with counts but no hands. This trick is played again."""
    holders = title_holders(view.rules, view.results, view.seating)
    round = Round(referee_for(view.rules), view.seating, [()] * len(view.players), *holders)
    history, plays = view.history, view.trick
    start = len(history) - len(view.this_trick)
    start = history.index(plays[0], start) if plays else len(history)
    for event in history[:start]:
        _recall(round, event)
    round.work_out_order()
    if view.phase != "exchange":
        assert view.turn is not None
        round.begin(plays[0].player if plays else view.turn)
    round.history = list(history[:start])
    while len(round.history) < len(history):
        _repeat(round, history[len(round.history)])
    return round


def take_on_trust(round: Round, player: int, action: Action, held: Cards) -> None:
    """Makes a move that is known to be legal, or does a duty, as if the player held these."""
    round.hands[player] = hand_of(held)
    if isinstance(action, Move):
        round.decisions = (Decision(player, (action,)),)
        round.play(player, action)
    else:
        assert isinstance(action, Give | Discard)
        round.do_duty(player, action)


def _recall(round: Round, event: ev.Public) -> None:
    """Keeps what outlasts a trick."""
    if isinstance(event, ev.Played):
        round.counts[event.player] -= len(event.move.cards)
    elif isinstance(event, ev.Discarded):
        round.counts[event.player] -= len(event.cards)
    elif isinstance(event, ev.Changed):
        round.conditions = event.conditions
    elif isinstance(event, ev.Finished):
        round.counts[event.player], round.places[event.place] = 0, event.player
    elif isinstance(event, ev.Gave):
        round.counts[event.giver] -= event.count
        round.counts[event.taker] += event.count
    elif isinstance(event, ev.Dealt):
        round.counts = list(event.counts)


def _repeat(round: Round, event: ev.Public) -> None:
    """Does again what began with this event. The round adds the events that follow from it."""
    match event:
        case ev.Played(player, move):
            take_on_trust(round, player, move, move.cards)
        case ev.Passed(player):
            take_on_trust(round, player, PASS, ())
        case ev.Discarded(player, cards):
            take_on_trust(round, player, Discard(cards), cards)
        case ev.Gave(giver, _, count):
            any_cards = round.rules.deck[:count]
            take_on_trust(round, giver, Give(any_cards), any_cards)
        case ev.Misplayed(player):
            round.history.append(event)
            round.owed_passes.add(player)
            round.offer_turn()
        case _:
            round.history.append(event)


def _taxes_open(view: View) -> list[Tax]:
    due = {tax.payer: tax for tax in taxes(view.rules, view.results, view.seating)}
    for secret in view.exchange:
        if isinstance(secret, ev.Missed):
            due[secret.payer].missed.add(secret.rank)
    for event in view.history:
        if isinstance(event, ev.Gave) and event.reason == "tax":
            due[event.giver].paid += event.count
        elif isinstance(event, ev.Gave):
            del due[event.taker]
    return list(due.values())
