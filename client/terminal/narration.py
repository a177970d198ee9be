"""Events in words, for the log, plain mode and replays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from president.client.terminal.kit.text import Line, joined
from president.client.terminal.table.faces import SUIT_SIGNS, written, written_move
from president.engine import events as ev
from president.engine.cards import counted
from president.engine.options import OPTIONS
from president.engine.view import View

_DUTIES = {
    "give": "must give {cards} back to {other}.",
    "hand-on": "must give {cards} to {other}.",
    "discard": "must discard {cards}.",
    "ask": "may ask {other} for {cards}.",
    "sit": "may pick a seat.",
}
_PASSED = ("dim", " passed.")
_PENALTIES = {"foul_finish": "went out on a foul", "downfall": "fell from power"}


def name_of(view: View, player: int, you: str = "You") -> str:
    return you if player == view.me else view.players[player]


def names_of(view: View, players: Iterable[int]) -> str:
    return " and ".join(name_of(view, player) for player in players)


def ordinal(place: int) -> str:
    """Place 0 is "1st"."""
    return f"{place + 1}{('st', 'nd', 'rd', 'th')[min(place, 3)]}"


def points_text(view: View, points: int) -> str:
    return counted(points, "crown" if view.rules.scoring == "presidencies" else "point")


def cause_title(cause: str) -> str:
    return OPTIONS[cause].title if cause in OPTIONS else ""


def in_force(conditions: ev.Conditions) -> dict[str, str]:
    """What is out of the ordinary, by the option that brings it about."""
    order = "low cards win" if conditions.reversed else "high cards win again"
    said = {
        "revolution": conditions.revolution and f"REVOLUTION: {order}",
        "jack_back": conditions.jack_back and f"JACK BACK: {order}",
        "suit_lock": conditions.lock
        and "Locked to " + "".join(SUIT_SIGNS[suit] for suit in conditions.lock),
        "match_or_pass": conditions.match_only and "Match or pass",
        "nine_reverses": conditions.backwards and "Play runs backwards",
    }
    return {option: words for option, words in said.items() if words}


_LIFTED = {
    "revolution": "Counter-revolution",
    "jack_back": "The jack turns the ranks back",
    "nine_reverses": "Play runs forwards again",
}


def change_text(change: ev.Changed) -> str:
    return in_force(change.conditions).get(change.cause) or _LIFTED.get(change.cause, "")


def verdict(view: View, ending: ev.MatchEnded) -> str:
    return f"{names_of(view, ending.winners)} won the match"


def narrate(events: Sequence[ev.Event], view: View) -> Iterator[Line]:
    """Secrets may come last. Each is told in the place of the public event that it explains."""
    secrets = [event for event in events if isinstance(event, ev.Handed | ev.Missed)]
    for event in events:
        if isinstance(event, ev.Gave):
            told = _take_secrets(event, secrets) or [event]
            yield from (_sentence(it, view) for it in told)
        elif isinstance(event, ev.Public) and (sentence := _sentence(event, view)):
            yield sentence
    yield from (_sentence(secret, view) for secret in secrets)


def story_of_round(view: View) -> list[Line]:
    return list(narrate([*view.history, *view.exchange], view))


def condensed(log: Iterable[Line]) -> Iterator[Line]:
    """Passes in a row share a line, so that a short log still shows the plays."""
    for are_passes, lines in groupby(log, lambda line: line[-1] == _PASSED):
        if are_passes:
            yield [*joined((line[:1] for line in lines), [("dim", ", ")]), _PASSED]
        else:
            yield from lines


def _take_secrets(gave: ev.Gave, secrets: list[ev.Handed | ev.Missed]) -> list[ev.Event]:
    """The cards that were handed over, after any ranks that were asked for in vain."""
    taken: list[ev.Event] = []
    for secret in [it for it in secrets if set(it.audience) == {gave.giver, gave.taker}]:
        secrets.remove(secret)
        taken.append(secret)
        if isinstance(secret, ev.Handed):
            break
    return taken


def _sentence(event: ev.Event, view: View) -> Line:
    def who(player: int, did: str, ink: str = "") -> Line:
        return [("accent" if player == view.me else ink, name_of(view, player)), (ink, f" {did}")]

    def whom(player: int) -> str:
        return name_of(view, player, "you")

    match event:
        case ev.Dealt(round):
            return [("accent", f"Round {round} is dealt.")]
        case ev.Began(leader):
            return who(leader, "got the lead.", "dim")
        case ev.Played(player, move, jumped_in):
            return who(player, "jumped in with " if jumped_in else "played ") + written_move(move)
        case ev.Passed(player):
            return [*who(player, "", "dim")[:1], _PASSED]
        case ev.Cleared(cause):
            return [("good", f"{cause_title(cause)}! " if cause else ""), ("dim", "Pile cleared.")]
        case ev.Skipped(player):
            return who(player, "got skipped.")
        case ev.Misplayed(player):
            return who(player, "misplayed, which costs a pass.", "bad")
        case ev.Changed() if text := change_text(event):
            return [("bad", f"{text}!")]
        case ev.Finished(player, place, cause):
            how = f"{_PENALTIES[cause]}, and came" if cause in _PENALTIES else "finished"
            return who(player, f"{how} {ordinal(place)}.", "good")
        case ev.Owes(player, kind, count, other):
            other_name = "" if other is None else whom(other)
            return who(player, _DUTIES.get(kind, "").format(cards=counted(count), other=other_name))
        case ev.Gave(giver, taker, _, reason) | ev.Handed(giver, taker, _, reason):
            gave = who(giver, f"{'paid' if reason == 'tax' else 'gave'} {whom(taker)} ")
            if isinstance(event, ev.Handed):
                return gave + written(event.cards)
            return [*gave, ("", f"{counted(event.count)}.")]
        case ev.Missed(asker, payer, rank):
            return who(asker, f"asked, but {whom(payer)} had no {rank.spoken}.")
        case ev.Discarded(player, cards):
            return who(player, "discarded ") + written(cards)
        case ev.RoundEnded(finish, titles, _, totals):
            standing = (
                f"{name_of(view, it)}, {titles[it]!s}, {points_text(view, totals[it])}"
                for it in finish
            )
            return [("accent", "Round over. "), *joined(standing, "; "), ("", ".")]
        case ev.Seated(seating):
            return [("dim", f"Seats: {', '.join(map(whom, seating))}.")]
        case ev.LastRoundCalled(player, round):
            return who(player, f"called last round: round {round} ends the match.", "accent")
        case ev.MatchEnded(_, _, scum):
            shame = "" if scum is None else f" Perpetual Scum: {whom(scum)}."
            return [("accent", f"{verdict(view, event)}!{shame}")]
    return []
