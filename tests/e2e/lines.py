"""Someone who plays under `--plain`, through pipes."""

import re


def play_by_lines(game):
    """All that it said, until the match was over."""
    said, hand, owed_from = [], [], None
    for line in game.stdout:
        said.append(line)
        answer = None
        if line.startswith("Your hand: "):
            cards = re.findall(r"(10|\w)\w* of (\w)", line)
            hand = [rank + suit for rank, suit in cards]
        elif moves := re.match("You can type: ([^,\n]+)", line):
            answer = moves[1]
        elif (owed := re.match(r"Choose (\d) cards? to", line)) and owed_from != hand:
            answer, owed_from = " ".join(hand[: int(owed[1])]), hand
        elif line.startswith("Press Enter: Next round"):
            answer = ""
        elif line.startswith("The match is over"):
            break
        if answer is not None:
            print(answer, file=game.stdin, flush=True)
    return "".join(said)
