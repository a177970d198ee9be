"""The names of cards, moves, titles and places."""

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king", "ace", "2", "joker")
SUITS = ("clubs", "diamonds", "hearts", "spades")
TITLES = ("president", "vice-president", "citizen", "vice-scum", "scum")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# Each rank has its own sentence for a set, since articles and plurals differ from rank to rank.
SENTENCES: dict[str, str | tuple[str, str]] = {
    **{f"rank.{rank}": rank for rank in RANKS},
    **{f"ranks.{rank}": f"{rank}s" for rank in RANKS},
    **{
        f"set.{rank}": (f"{'an' if rank in ('8', 'ace') else 'a'} {rank}", f"{{number}} {rank}s")
        for rank in RANKS
    },
    **{f"number.{count}": word for count, word in enumerate(NUMBERS, start=1)},
    **{f"suit.{suit}": suit for suit in SUITS},
    **{f"title.{title}": title.title() for title in TITLES},
    "card": "{rank} of {suit}",
    "the-card": "the {rank} of {suit}",
    "in-suits": "{cards} in {suits}",
    "card-count": ("{count} card", "{count} cards"),
    "move.pass": "a pass",
    "move.run": "a run from {low} to {high}",
    "shape.1": "a card",
    "shape.2": "a pair",
    "shape.set": "{number} of a kind",
    "need.above": "{shape} above {rank}",
    "need.below": "{shape} below {rank}",
    "need.at-or-above": "{shape} at or above {rank}",
    "need.at-or-below": "{shape} at or below {rank}",
    "need.run.above": "a run of {length} starting above {rank}",
    "need.run.below": "a run of {length} starting below {rank}",
    "need.run.at-or-above": "a run of {length} starting at or above {rank}",
    "need.run.at-or-below": "a run of {length} starting at or below {rank}",
    "need.run.at": "a run of {length} starting at {rank}",
    "level.random": "Random",
    "level.casual": "Casual",
    "level.sharp": "Sharp",
    "level.expert": "Expert",
    "place.1": "1st",
    "place.2": "2nd",
    "place.3": "3rd",
    "place.later": "{number}th",
    "verbatim": "{text}",
}
