"""The coach's reasons."""

SENTENCES: dict[str, str | tuple[str, str]] = {
    "coach.play": "playing {cards}",
    "coach.pass": "passing",
    "coach.give": "giving {cards}",
    "coach.discard": "discarding {cards}",
    "coach.close": "It is close: {other} is about as good.",
    "coach.nearly-out": (
        "Watch out: {name} has only {count} card left.",
        "Watch out: {name} has only {count} cards left.",
    ),
    "why.only-move": "It is your only legal move.",
    "why.highest-rank": "It is the highest rank that you can still ask for.",
    "why.dealt-late": "That seat is dealt late, so it is unlikely to get an extra card.",
    "why.goes-out": "It leaves you with no cards.",
    "why.wins-straight": (
        "This makes sure of {place} place: nobody can stop you from going on with {plays}."
    ),
    "why.wins-known": (
        "This makes sure of {place} place: {name} holds {cards}, and cannot stop you."
    ),
    "why.wins": "This makes sure of {place} place, however the unseen cards lie.",
    "why.no-foul": "It keeps a card that you can go out on without a foul.",
    "why.clears": "It clears the pile, so you lead next.",
    "why.unbeatable": "No card left can beat it.",
    "why.too-few": (
        "{name} has only {count} card, and cannot follow it.",
        "{name} has only {count} cards, and cannot follow it.",
    ),
    "why.keeps-pair": "It keeps your pair of {ranks}.",
    "why.keeps-set": "It keeps {set} together.",
    "why.keeps-run": "It keeps {run} in your hand.",
    "why.whole-rank": "It gets rid of all your {ranks} at once.",
    "why.reverses": "It turns the order of ranks round, which makes most of your cards stronger.",
    "why.locks": "It locks the trick to {suits}.",
    "why.keeps": "It keeps {cards} for later.",
    "why.weakest": ("It gets rid of your weakest card.", "It gets rid of your weakest cards."),
    "why.hard-to-beat": (
        "Only {count} of the unseen cards could be played on it.",
        "Only {count} of the unseen cards could be played on it.",
    ),
    "why.odd-card": "It gets rid of {card} that is not part of a pair.",
}
