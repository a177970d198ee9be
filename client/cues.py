"""What a position gives occasion to explain. web/learning/cues.js is its twin."""

from collections.abc import Iterator

from president.engine import events as ev
from president.engine.cards import Cards
from president.engine.round import RESTING
from president.engine.view import View

_FEW_CARDS = 5


def cues(view: View) -> list[str]:
    """The most pressing first: what has just happened, and then what the player is facing."""
    clears = [at for at, it in enumerate(view.history) if isinstance(it, ev.Cleared)]
    two_tricks = view.history[clears[-2] + 1 if len(clears) > 1 else 0 :]
    happened = (cue for event in reversed(two_tricks) for cue in _of_event(event, view))
    return [*happened, *_of_position(view)]


def own_choices(view: View) -> list[Cards]:
    """What the player has given back, and then played, in this round. A pass is empty."""
    handed = (it for it in view.exchange if isinstance(it, ev.Handed) and it.reason == "give")
    turns = (it for it in view.history if isinstance(it, ev.Played | ev.Passed))
    return [
        *(tuple(sorted(it.cards)) for it in handed if it.giver == view.me),
        *(
            it.move.cards if isinstance(it, ev.Played) else ()
            for it in turns
            if it.player == view.me
        ),
    ]


def _of_event(event: ev.Public, view: View) -> Iterator[str]:
    if cause := getattr(event, "cause", ""):
        yield cause
    if isinstance(event, ev.Passed) and event.player == view.me:
        yield "own-pass"
    if isinstance(event, ev.Played):
        yield from ["run"] * event.move.run
        yield from (f"played.{card.rank.value}" for card in event.move.cards)


def _of_position(view: View) -> Iterator[str]:
    own = [it for it in view.history if isinstance(it, ev.Played | ev.Passed)]
    own = [it for it in own if it.player == view.me]
    if view.phase in RESTING:
        yield "scores"
    elif view.me in view.places:
        yield "out"
    elif view.decision and view.decision.kind == "play":
        yield from _of_turn(view, is_first=not own)
    elif view.decision:
        yield view.decision.kind
    elif own:
        yield "has-played" if isinstance(own[-1], ev.Played) else "has-passed"
    if view.round > 1 and not own:
        yield "later-round"


def _of_turn(view: View, is_first: bool) -> Iterator[str]:
    plays = [it for it in view.legal if it.cards]
    if any(len(it.cards) == len(view.hand) for it in plays):
        yield from ["last-set"] * (len(view.hand) > 1)
        yield from ["last-lead"] * (view.pile is None)
        yield "last-play"
    yield from ["first-turn"] * is_first
    task = "lead" if view.pile is None else "follow" if plays else "cannot"
    yield from [f"{task}-set"] * bool(view.pile and len(view.pile.cards) > 1)
    yield task
    yield from ["few-cards"] * (len(view.hand) <= _FEW_CARDS)
    yield from ["run"] * any(it.run for it in plays)
    yield from (f"playable.{card.rank.value}" for it in plays for card in it.cards)
