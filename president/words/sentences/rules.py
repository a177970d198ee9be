"""The rules, and what they refuse."""

TITLE_SETS = {
    "office": ("Boss", "Manager", "Colleague", "Assistant", "Intern"),
    "royal": ("Monarch", "Noble", "Merchant", "Farmer", "Jester"),
    "tycoon": ("Tycoon", "Investor", "Commoner", "Debtor", "Beggar"),
    "ship": ("Captain", "First Mate", "Sailor", "Deckhand", "Stowaway"),
}

SENTENCES: dict[str, str | tuple[str, str]] = {
    **{
        f"titles.{name}.{place}": title
        for name, titles in TITLE_SETS.items()
        for place, title in enumerate(titles, start=1)
    },
    # What follows the pile, as in "you need a pair above 3".
    "need.anything": "any play",
    "need.nothing": "nothing",
    "need.3s": "the 3 of spades",
    "need.3s-or-joker": "the 3 of spades or a joker",
    "need.bigger": "any bigger set",
    "need.either": "{one}, or {other}",
    "need.run.all-above": "a run of {count}, all above {rank}",
    "need.run.all-below": "a run of {count}, all below {rank}",
    # Illegal actions.
    "not-now": "That cannot be done just now.",
    "no-playing": "No cards can be played just now.",
    "not-your-turn": "It is not your turn.",
    "not-your-choice": "It is not your choice to make.",
    "no-such-card": "You hold no {card}.",
    "no-other-card": "You hold no other {card}.",
    "must-lead": "You lead, so you cannot pass.",
    "no-cards": "A play needs at least one card.",
    "no-set": "A play is cards of one rank.",
    "no-run": "A play is cards of one rank, or a run in one suit.",
    "too-many-cards": ("Play at most {count} card.", "Play at most {count} cards."),
    "follow-set": (
        "One card was played, so you need one card too.",
        "{count} cards were played, so you need {shape} too.",
    ),
    "follow-run": "A run of {count} was played, so you need a run of {count} too.",
    "too-low": "Too low: you need {need}.",
    "too-high": "Ranks are reversed, so you need {need}.",
    "unbeatable": "Jokers cannot be beaten.",
    "joker-beats-all": "A joker beats a set of any size.",
    "runs-overlap": "Runs may not overlap: you need {need}.",
    "which-run": "Say which you mean: {runs:or}.",
    "must-play-3c": "The first play must include the 3 of clubs.",
    "must-match": "Match the {ranks}, or pass.",
    "suit-locked": "The trick is locked to {suits}.",
    "whole-rank": "Lead the whole rank together: {set}.",
    "choose-cards": ("Choose {count} card, not {chosen}.", "Choose {count} cards, not {chosen}."),
    "no-asking": "These rules do not let you ask for cards.",
    "ask-then-give": "Ask until the tax is paid, and then give cards back.",
    "not-askable": "There are no {ranks} to be had; name another rank.",
    "not-at-the-table": "Name one of the players at the table.",
    "no-last-round": "The last round cannot be called in this match now.",
    # Rule files. Names with an underscore, and what follows "=", are as the file spells them.
    "file.empty": "The file is empty; is it the right one?",
    "file.too-big": "The file is over {size} KB; is it the right one?",
    "file.not-text": "The file is not UTF-8 text; save it with the encoding UTF-8.",
    "file.too-deep": "The file nests too deeply; write one key = value on each line.",
    "file.not-toml": (
        'The file is not TOML: {error}; write lines like key = "word", key = 2 or key = true.'
    ),
    "file.mistake": "{path}: {why}",
    "file.unchangeable": "Cannot change {path}: {why}.",
    "no-preset": "There is no preset {name}; {fix}",
    "option.unknown": "There is no option {name}; {fix}",
    "option.twice": "An option is set twice under different spellings; keep one.",
    "option.bad-value": "{name} cannot be {value}; {fix}",
    "did-you-mean": "did you mean {word}?",
    "choose-from": "choose from {words}.",
    "write.switch": "write true or false, without quotes.",
    "write.number": "write a whole number from {low} to {high}.",
    "write.numbers": "write {count} whole numbers from {low} to {high}, in brackets.",
    "write.rank": 'write a rank such as "10" or "J", or false.',
    "write.ranks": 'write ranks in brackets, such as ["8", "9", "10"], and keep at least two.',
    "write.titles": "write five different names of up to {count} characters.",
    "clash.players": "min_players is above max_players; lower the one or raise the other.",
    "clash.decks": "max_players above {seats} needs decks = 2.",
    "clash.cards": (
        "There are too few cards for {players} players; change left_out, set_aside or max_players."
    ),
    "clash.equal": '{name} needs beat = "equal"; set that, or turn {name} off.',
    "clash.size": "{name} needs plays of {size} cards; set max_set to 0 or at least {size}.",
    "clash.match-or-skip": "match_or_pass and equal_skips cannot both be on; turn one off.",
    "clash.endless": (
        "rounds = 0 needs another way to end; set last_round_call, target_points, "
        "winning_streak or losing_streak."
    ),
    "players.too-few": "These rules need at least {count} players (min_players), not {players}.",
    "players.allow-two": (
        "These rules need at least {count} players, not {players}; min_players = 2 lets two play."
    ),
    "players.too-many": "These rules seat at most {count} players (max_players), not {players}.",
    "players.add-deck": (
        "These rules seat at most {count} players (max_players), not {players}; "
        "decks = 2 seats up to 10."
    ),
    "rule-set.bad-name": (
        'Name a rule set with up to {count} letters and signs, without / \\ : * ? " < > or |.'
    ),
    "rule-set.unknown": "There is no preset or saved rule set {name}; {fix}",
    "rule-set.is-preset": "{name} is a preset; choose another name.",
    # The editors.
    "type.number": "“{label}” takes a whole number from {low} to {high}.",
    "type.numbers": "“{label}” takes five whole numbers from {low} to {high}.",
    "type.ranks": "Leave out ranks such as 8, 9 and 10, and keep at least two.",
    "type.titles": "The titles are five different names of up to {count} characters.",
}
