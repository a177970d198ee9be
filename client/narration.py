"""Each event as whole sentences, with its cause. web/narration.js is its twin."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from president.client.labels import effect_ranks, name_of, points_name, title_of, verdict
from president.client.picking import stands_in
from president.engine import events as ev
from president.engine.cards import JOKER, Cards, Rank
from president.engine.house import WORDING
from president.engine.moves import PASS, Move, naturals
from president.engine.view import View
from president.words import Arg, Phrase, phrase
from president.words.names import (
    card_count,
    card_names,
    move_name,
    ordinal,
    rank_name,
    ranks_name,
    set_name,
    suit_name,
)

Tone = Literal["", "quiet", "good", "bad", "grand"]
_Caused = ev.Cleared | ev.Skipped | ev.Changed | ev.Finished

_SETBACKS = {"tax.you", "skipped.matched.you", "skipped.rank.you", "hand-on.to-you"}


class Told(NamedTuple):
    """A line of the log. A screen may draw its `cards`, or its `move`, in place of `{cards}`."""

    phrase: Phrase
    tone: Tone = ""
    cards: Cards = ()
    move: Move | None = None


def story(view: View) -> list[Told]:
    """The round so far."""
    return narrate([*view.history, *view.exchange], view)


def narrate(events: Sequence[ev.Event], view: View) -> list[Told]:
    """The latest events in the view. Each secret is told in the place of what it explains."""
    public = [event for event in events if isinstance(event, ev.Public)]
    secrets = [event for event in events if isinstance(event, ev.Handed | ev.Missed)]
    past = list(view.history[: max(0, len(view.history) - len(public))])
    lines: list[Told] = []
    for event in public:
        told = _take_secrets(event, secrets) if isinstance(event, ev.Gave) else []
        lines += (line for it in told or [event] for line in _lines(it, view, past))
        lines += (Told(cause, "quiet") for cause in _causes(event, view, past))
        past.append(event)
    lines += (line for secret in secrets for line in _lines(secret, view, past))
    return [it._replace(tone="bad") if it.phrase.key in _SETBACKS else it for it in lines]


def headline(event: ev.Event, view: View) -> Phrase | None:
    """A few words for a banner, if the event deserves one. A clearing is the view's latest."""
    match event:
        case ev.Played(jumped_in=True):
            return phrase("banner.jump-in")
        case ev.Misplayed():
            return phrase("banner.misplay")
        case ev.Cleared(""):
            return phrase("banner.unanswered")
        case ev.Cleared():
            ends = [at for at, it in enumerate(view.history) if isinstance(it, ev.Cleared)]
            return _worded("banner", event, view, _last_play(view.history[: max(ends, default=0)]))
        case ev.Changed(cause=cause) | ev.Finished(cause=cause) if cause:
            return _worded("banner", event, view, PASS)
        case ev.Finished(player, 0):
            return _about("banner.title", view, player, title=title_of(view, ev.Title.PRESIDENT))
        case ev.RoundEnded(finish):
            return _about("banner.title", view, finish[-1], title=title_of(view, ev.Title.SCUM))
        case ev.LastRoundCalled():
            return phrase("banner.last-round")
        case ev.MatchEnded():
            return verdict(view, event)
    return None


def causes_of_end(view: View, ending: ev.MatchEnded) -> list[Phrase]:
    """What was out of the ordinary in how the match ended, and in who won it."""
    rules, causes = view.rules, []
    if ending.cause == "host":
        causes.append(phrase("ended.host"))
    if ending.cause == "target_points":
        causes.append(phrase("ended.target", points=points_name(view, rules.target_points)))
    if ending.cause == "winning_streak":
        title = title_of(view, ev.Title.PRESIDENT)
        causes.append(phrase("ended.winning-streak", title=title, count=rules.winning_streak))
    if (scum := ending.perpetual_scum) is not None:
        title, count = title_of(view, ev.Title.SCUM), rules.losing_streak
        causes.append(_about("ended.losing-streak", view, scum, title=title, count=count))
    if ending.tied:
        level = (*ending.winners, *ending.tied)
        causes.append(phrase("ended.tie", names=[view.players[it] for it in level]))
    return causes


def _last_play(events: Sequence[ev.Event]) -> Move:
    return next((it.move for it in reversed(events) if isinstance(it, ev.Played)), PASS)


def _take_secrets(gave: ev.Gave, secrets: list[ev.Handed | ev.Missed]) -> list[ev.Event]:
    """The cards that were handed over, after any ranks that were asked for in vain."""
    taken: list[ev.Event] = []
    for secret in [it for it in secrets if set(it.audience) == {gave.giver, gave.taker}]:
        secrets.remove(secret)
        taken.append(secret)
        if isinstance(secret, ev.Handed):
            break
    return taken


def _about(key: str, view: View, player: int, to: int | None = None, /, **args: Arg) -> Phrase:
    """The sentence in the form that fits its reader."""
    if to is not None:
        args["other"] = view.players[to]
    form = ".you" if player == view.me else ".to-you" if to is not None and to == view.me else ""
    return phrase(key + form, name=view.players[player], **args)


def _lines(event: ev.Event, view: View, past: list[ev.Public]) -> Iterator[Told]:
    top = _last_play(past)
    match event:
        case ev.Dealt(round, seating):
            is_absent = view.me is not None and view.me not in seating
            yield Told(phrase("dealt.without-you" if is_absent else "dealt", round=round), "grand")
            if event.set > 1:
                yield Told(phrase("dealt.set", number=event.set))
            if event.aside:
                yield Told(phrase("dealt.aside", count=event.aside), "quiet")
        case ev.Began(leader):
            yield Told(_about("began", view, leader), "quiet")
        case ev.Played(player, move, jumped_in):
            key = "jumped-in" if jumped_in else "played"
            yield Told(
                _about(key, view, player, cards=_play_name(view, move)), "", move.cards, move
            )
        case ev.Passed(player, cause="misplay"):
            yield Told(_about("forfeited", view, player), "quiet")
        case ev.Passed(view.me, locked=True):
            yield Told(phrase("passed.locked"), "quiet")
        case ev.Passed(player):
            yield Told(_about("passed", view, player), "quiet")
        case ev.Misplayed(player):
            yield Told(_about("misplayed", view, player), "bad")
        case ev.Skipped() if said := _worded("skipped", event, view, top):
            yield Told(said)
        case ev.Cleared(cause, heir):
            if not cause:
                yield Told(phrase("cleared.unanswered"), "quiet")
            elif said := _worded("cleared", event, view, top):
                yield Told(said, "good")
            if heir is not None:
                yield Told(_about("heir", view, heir, title=title_of(view, ev.Title.SCUM)))
        case ev.Changed(conditions, "first_lead") if opening := conditions.opening:
            yield Told(phrase("changed.opening", cards=card_names([opening])), "quiet", (opening,))
        case ev.Changed() if said := _worded("changed", event, view, top):
            yield Told(said, "bad")
        case ev.Finished(player, place, ""):
            yield Told(_about("finished", view, player, place=ordinal(place)), "good")
        case ev.Finished() if said := _worded("finished", event, view, top):
            yield Told(said, "bad")
        case ev.Owes(player, "ask", count, payer):
            yield Told(_about("asking", view, player, payer, cards=card_count(count)))
        case ev.Owes(player, "sit"):
            yield Told(_about("picking-seat", view, player))
        case ev.Owes(kind=kind):
            for option in (option for option, it in WORDING.items() if it.duty == kind):
                yield Told(phrase(f"owes.{kind}", ranks=effect_ranks(view, option)))
        case ev.Gave() | ev.Handed():
            yield _transfer(event, view)
        case ev.Missed(asker, payer, rank):
            yield Told(_about("missed", view, asker, payer, ranks=ranks_name(rank)))
        case ev.Discarded(player, cards):
            yield Told(_about("discarded", view, player, cards=card_names(cards)), "", cards)
        case ev.RoundEnded():
            yield from _round_ended(event, view)
        case ev.Seated(seating):
            yield Told(phrase("seated", names=[view.players[it] for it in seating]), "quiet")
        case ev.LastRoundCalled(by_host=True):
            yield Told(phrase("last-round.host"), "grand")
        case ev.LastRoundCalled(player, round):
            yield Told(_about("last-round", view, player, round=round), "grand")
        case ev.MatchEnded():
            yield from map(Told, causes_of_end(view, event))
            yield Told(verdict(view, event), "grand")


def _causes(event: ev.Public, view: View, past: list[ev.Public]) -> Iterator[Phrase]:
    """The rule behind a tax, or behind a play that would otherwise look wrong."""
    if isinstance(event, ev.Gave) and event.reason == "tax":
        paid = [it.cause for it in past if isinstance(it, ev.Gave)]
        if not paid and view.rules.give_back != "ask":
            yield phrase("tax.highest")
        if event.cause == "presidential_fall" and event.cause not in paid:
            first, last = title_of(view, ev.Title.PRESIDENT), title_of(view, ev.Title.SCUM)
            yield phrase("tax.fall", president=first, scum=last)
    if isinstance(event, ev.Played) and not event.jumped_in:
        move = event.move
        under = next((it for it in reversed(past) if isinstance(it, ev.Played | ev.Cleared)), None)
        extra = len(move.cards) - len(under.move.cards) if isinstance(under, ev.Played) else 0
        ranks = ranks_name(move.rank or Rank.JOKER)
        if any(card is not JOKER and stands_in(view, card, move) for card in move.cards):
            yield phrase("odd.wild", ranks=effect_ranks(view, "wild_rank"))
        if event.transparent:
            yield phrase("odd.transparent", ranks=ranks)
        elif extra:
            yield phrase("odd.more" if extra > 0 else "odd.fewer", ranks=ranks)


def _transfer(event: ev.Gave | ev.Handed, view: View) -> Told:
    seen = event.cards if isinstance(event, ev.Handed) else ()
    args = {"cards": card_count(event.count) if isinstance(event, ev.Gave) else card_names(seen)}
    if event.reason == "tax":
        args["place"] = ordinal(view.results[view.round - 2].finish.index(event.giver))
    return Told(_about(event.reason, view, event.giver, event.taker, **args), "", seen)


def _worded(part: str, event: _Caused, view: View, top: Move) -> Phrase | None:
    """The event in the words of the house rule that caused it. `top` is the last play."""
    key = getattr(WORDING.get(event.cause), part, "")
    now = event.conditions if isinstance(event, ev.Changed) else view.conditions
    if isinstance(key, tuple):
        fact, if_so, if_not = key
        holds = top.rank is now.pack.ranks[0] if fact == "lowest" else getattr(now, fact)
        key = if_so if holds else if_not
    if not key:
        return None
    args: dict[str, Arg] = {
        "ranks": ranks_name(view.rules.rank_of(event.cause) or top.rank or Rank.JOKER),
        "move": _play_name(view, top),
        "suits": [*map(suit_name, dict.fromkeys(now.lock))],
    }
    if part == "banner" or isinstance(event, ev.Cleared | ev.Changed):
        return phrase(key, **args)
    if isinstance(event, ev.Finished):
        args |= {"place": ordinal(event.place), "title": title_of(view, ev.Title.PRESIDENT)}
        if helpers := [card for card in top.cards if stands_in(view, card, top)]:
            args["move"] = set_name(helpers[0].rank, 1)
    return _about(key, view, event.player, **args)


def _play_name(view: View, move: Move) -> Phrase:
    """With its suits, where a rule of this table turns on them."""
    real = naturals(move, view.rules.wild)
    suited = (it.suited for option, it in WORDING.items() if getattr(view.rules, option))
    if not real or not any(set(real) <= set(cards) for cards in suited):
        return move_name(move)
    suits: Arg = [suit_name(it) for it in dict.fromkeys(card % 4 for card in real)]
    if len(move.cards) == 1:
        return phrase("the-card", rank=rank_name(real[0].rank), suit=suits)
    return phrase("in-suits", cards=move_name(move), suits=suits)


def _round_ended(event: ev.RoundEnded, view: View) -> Iterator[Told]:
    def standing(player: int) -> Phrase:
        title, total = title_of(view, event.titles[player]), points_name(view, event.totals[player])
        return phrase("standing", name=name_of(view, player), title=title, points=total)

    first, title = event.finish[0], title_of(view, ev.Title.PRESIDENT)
    streak_bonus = view.rules.streak_bonus if event.streaks[first] > 1 else 0
    for key, bonus in (("streak", streak_bonus), ("set-bonus", event.set_bonus)):
        if bonus:
            yield Told(
                _about(key, view, first, title=title, points=points_name(view, bonus)), "good"
            )
    yield Told(phrase("round-over", standings=[*map(standing, event.finish)]), "grand")
