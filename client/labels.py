"""What a table calls its players, titles, rounds and conditions. web/labels.js is its twin."""

from president.engine import events as ev
from president.engine import titles
from president.engine.cards import Rank
from president.engine.view import View
from president.protocol.club import PersonInfo
from president.protocol.models import ProfileInfo, PuzzleRecord, Ranking
from president.words import Phrase, phrase
from president.words.names import card_name, ranks_name, suit_name, verbatim


def name_of(view: View, player: int) -> Phrase:
    """For a label or a list. A sentence has a form of its own for "you"."""
    return phrase("you") if player == view.me else verbatim(view.players[player])


def title_of(view: View, title: ev.Title) -> Phrase:
    name = titles.title_of(view.rules, title)
    return verbatim(name) if isinstance(name, str) else name


def effect_ranks(view: View, option: str) -> Phrase:
    """The rank that has an option's effect at this table, such as "8s"."""
    return ranks_name(view.rules.rank_of(option) or Rank.JOKER)


def points_name(view: View, count: int) -> Phrase:
    return phrase("crowns" if view.rules.scoring == "presidencies" else "points", count=count)


def round_name(view: View) -> Phrase:
    if view.round == view.last_round:
        return phrase("round.last")
    rounds = view.rules.rounds
    return phrase("round.of" if rounds else "round", round=view.round, rounds=rounds)


def verdict(view: View, ending: ev.MatchEnded) -> Phrase:
    match ending.winners:
        case ():
            return phrase("won.nobody")
        case (winner,):
            return phrase("won.you" if winner == view.me else "won", name=view.players[winner])
    return phrase("won.shared", names=[view.players[it] for it in ending.winners])


def in_force(view: View) -> dict[str, Phrase]:
    """What is out of the ordinary, by the option that brings it about."""
    now, said = view.conditions, {}
    if now.opening:
        said["first_lead"] = phrase("in-force.opening", card=card_name(now.opening))
    if now.jack_back:
        said["jack_back"] = phrase("in-force.turned" if now.reversed else "in-force.turned-back")
    elif now.revolution:
        said["revolution"] = phrase("in-force.revolution")
    if now.lock:
        said["suit_lock"] = phrase("in-force.lock", suits=[*map(suit_name, now.lock)])
    if now.match_only:
        said["match_or_pass"] = phrase("in-force.match")
    if now.backwards:
        said["nine_reverses"] = phrase("in-force.backwards")
    return said


def rating_text(rated: ProfileInfo | PersonInfo | Ranking | PuzzleRecord) -> str:
    return f"{rated.rating}{'?' * rated.provisional}"
