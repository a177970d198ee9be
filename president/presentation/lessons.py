"""The guided first game, as data. The terminal imports it, and the page fetches it."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from president.engine.cards import Cards, parse_cards
from president.engine.record import Record, RecordedRound, WrittenAction
from president.protocol.requests import Practise
from president.words import N_, _

_PLAYERS = ["You", "Otto", "Mina"]  # No tip names a bot: one with the learner's name is renamed.
_PACE = 1.2  # Slow enough to see each play land.


class Step(Struct, frozen=True):
    """What the guide says to play or give, and the `advice` for one who chose other cards.

    It has none where no other cards could cost the lesson's aim.
    """

    cards: Cards
    advice: str


class GuidedRound(Struct, frozen=True):
    """A set deal, which a client opens with `request`, and knows again by the `hand` dealt.

    Of a position's cues (see `client/cues.py`), the first that is in `tips` says what to show.
    Following them is the `plan`, which takes the place `aim`. The `moral` ends the round then,
    and otherwise advice on the first step that was not taken.
    """

    title: str
    request: Practise
    hand: Cards
    aim: int
    tips: dict[str, str]
    plan: list[Step]
    moral: str

    def tip(self, cues: Iterable[str]) -> str:
        return next((_(self.tips[cue]) for cue in cues if cue in self.tips), "")

    def ending(self, place: int, choices: list[Cards]) -> tuple[str, str]:
        """Why the learner came where they did, and what to take from it."""
        taken = zip(self.plan, choices, strict=False)
        slips = (step.advice if cards else PASSED for step, cards in taken if cards != step.cards)
        advice = next(slips, self.moral) if place > self.aim else self.moral
        return _(OUTCOMES[place]), _(advice)


PASSED = N_("You passed when you could have played, and a pass gets rid of no cards.")

# Why the learner came where they did, by place.
OUTCOMES = (
    N_("You ran out of cards first, so you are the President."),
    N_("You ran out of cards second, so you are a Citizen: neither first nor last."),
    N_("You were the last with cards in your hand, so you are the Scum."),
)

_USUAL_TIPS = {
    "follow": N_("Play a higher card, the lowest that will do. You may also pass."),
    "cannot": N_("Nothing in your hand beats the pile, so pass. You keep your cards."),
    "lead": N_("The pile has cleared, and you lead: start a new one with any card."),
    "last-set": N_("Your last two cards are a pair: play both together, and you go out."),
    "last-play": N_("This play empties your hand, and that is how you go out."),
    "has-played": N_("Now the others must beat that, or pass."),
    "has-passed": N_("When nobody beats a play, the pile clears, and its player leads."),
    "out": N_("You are out! The others play on for the places that are left."),
}


def _guided(
    title: str,
    hands: list[str | None],
    opening: list[WrittenAction],
    tips: dict[str, str],
    plan: list[tuple[str, str]],
    moral: str,
    aim: int = 0,
    after: RecordedRound | None = None,
) -> GuidedRound:
    rounds = [*filter(None, [after]), RecordedRound(hands, opening)]
    record = Record(players=_PLAYERS, dealer=0, rounds=rounds)
    request = Practise(record.to_json(), 0, "casual", _PACE)
    hand = tuple(sorted(parse_cards(hands[0] or "")))
    steps = [Step(parse_cards(cards), advice) for cards, advice in plan]
    return GuidedRound(title, request, hand, aim, _USUAL_TIPS | tips, steps, moral)


LESSONS = (
    _guided(
        N_("Follow or pass"),
        hands=["4D 8H 2S", "3C 6C 7D 2H", "4S 5D KC"],
        opening=[(1, "play", "3C"), (2, "play", "5D")],
        tips={
            "first-turn": N_(
                "Be the first to get rid of your cards. Each play must beat the last: play your 8 "
                "on the 5."
            ),
            "follow": N_("Ranks run from 3 up to king and ace, and then 2, which beats them all."),
            "cannot": N_("When you cannot play a higher card, you pass. An equal one will not do."),
            "last-lead": N_("Nobody beat you, so you lead any card. Play your last, and go out."),
        },
        plan=[
            ("8H", N_("Keep your 2 until you need it: it wins you the lead for your 4.")),
            ("", ""),
            ("2S", ""),
            ("4D", ""),
        ],
        moral=N_("Low cards are hard to get rid of. A high card wins you the lead to play one."),
    ),
    _guided(
        N_("Pairs"),
        hands=["3C 3D TH TS AD", "4H 6C 6D 7S QC QD", "5H 8S JD"],
        opening=[],
        tips={
            "first-turn": N_(
                "Cards of one rank can go together. The 3 of clubs starts a game, so lead both "
                "your 3s."
            ),
            "follow-set": N_("Only a higher pair beats a pair. Play two cards of one rank."),
            "cannot-set": N_("Only a higher pair beats a pair: not even an ace can alone. Pass."),
        },
        plan=[
            ("3C 3D", N_("Keep your pairs together: each gets rid of two cards in one turn.")),
            ("TH TS", ""),
            ("", ""),
            ("AD", ""),
        ],
        moral=N_("Three or four of a kind work in the same way. Suits never matter."),
    ),
    _guided(
        N_("The President's reward"),
        after=RecordedRound(["3C", "4C", "5C"], [(0, "play", "3C"), (1, "play", "4C")]),
        hands=["4D 6C JH", "7C TD QS", "5S 9D AH 2D"],
        opening=[],
        tips={
            "give": N_(
                "You won the last round, so its loser pays you a tax: their two best cards. Give "
                "back your two worst."
            ),
            "first-turn": N_("The President also leads first. Start low, and keep your best."),
        },
        plan=[
            ("4D 6C", N_("Give back your 4 and your 6, and keep the ace and the 2.")),
            ("JH", N_("Lead your jack first: the ace and the 2 can be played on what beats it.")),
            ("AH", ""),
            ("2D", ""),
        ],
        moral=N_("With four or more players, second and second-last also swap a card."),
    ),
    _guided(
        N_("Climbing from last place"),
        after=RecordedRound(["5C", "3C", "4C"], [(1, "play", "3C"), (2, "play", "4C")]),
        hands=["9H KS AS 2S", "4C 4D 5H", "6S 7D TC"],
        opening=[(1, "give", "4C 4D"), (1, "play", "5H"), (2, "play", "6S")],
        tips={
            "first-turn": N_(
                "You came last, so you paid your ace and 2 as tax, and got two 4s. Aim for second: "
                "play your 9, and save your king."
            ),
        },
        aim=1,
        plan=[
            ("9H", N_("Save your king: it wins you the lead for your two 4s.")),
            ("", ""),
            ("", ""),
            ("KS", ""),
            ("4C 4D", N_("Play both 4s together: one alone lets the others beat it, and go out.")),
        ],
        moral=N_("You climbed a place, and a Citizen pays no tax. That is the whole game!"),
    ),
)


def as_json() -> bytes:
    """For the page, whose requests are objects with a `type`."""
    lessons = [
        msgspec.structs.asdict(it)
        | {"request": {"type": "Practise", **msgspec.structs.asdict(it.request)}}
        for it in LESSONS
    ]
    return msgspec.json.encode({"lessons": lessons, "outcomes": OUTCOMES, "passed": PASSED})
