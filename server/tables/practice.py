"""A practice table: a position from a record, perhaps with a task that is judged move by move."""

from msgspec import Struct

from president.bots.open_hands import Defence
from president.engine.actions import EndMatch
from president.engine.match import Match
from president.engine.moves import PASS, Move
from president.engine.view import View
from president.server.tables.effects import Work
from president.server.tables.game import Game
from president.server.tables.member import Member, Place
from president.server.tables.room import Room
from president.server.tables.trial import Attempt, Judged, PuzzleTried


class PositionReached(Struct, frozen=True):
    """The table's record, replayed."""

    match: Match


def game_at(room: Room, match: Match) -> Game:
    """Seats the table's one person in a match that is under way."""
    assert room.position
    guests, room.is_replaying = room.guests, False
    (person,) = guests.taking_part()
    if person.can("sits"):
        guests.move(person, "sits")

    def bot(player: int, name: str) -> Member:
        place: Place = "seated" if player in match.seating else "gone"
        return Member(person.id + 1 + player, name, "bot", level=room.settings.level, place=place)

    own = room.position.player
    players = [person if it == own else bot(it, name) for it, name in enumerate(match.players)]
    guests.members, person.away = list(players), ""
    game = Game(room.context, 0, match, players)
    game.notes.ownership.deal()
    if trial := room.trial:
        trial.attempt, game.stops_when = Attempt(), trial.is_decided
        if trial.puzzle:
            game.bots = dict.fromkeys(match.seating, Defence(trial.puzzle.hands))
    return game


def judge_last_move(room: Room, before: View) -> None:
    trial = room.trial
    assert trial
    if trial.kind == "retry" or trial.attempt.has_slipped or len(before.legal) == 1:
        return
    action, attempt = room.games[0].match.log[-1].actions[-1], trial.attempt
    if before.decision and not isinstance(action, EndMatch):
        made = PASS if isinstance(action, Move) and before.is_misplay(action) else action
        attempt.unjudged += 1
        room.context.effects.work += (
            Work(lambda: Judged(attempt, trial.keeps_the_win(before, made))),
        )


def take_judgement(room: Room, judged: Judged) -> None:
    attempt = judged.attempt
    attempt.unjudged -= 1
    attempt.found += judged.keeps_the_win
    attempt.has_slipped |= not judged.keeps_the_win
    room.context.changed(save=False)


def note_hint(room: Room, game: Game, player: int) -> None:
    game.note_assistance(player)
    room.context.changed()
    if room.trial:
        room.trial.attempt.was_helped = True


def rate(room: Room) -> None:
    """A first try at a puzzle, as soon as it is solved, or helped, or the win has slipped."""
    trial = room.trial
    if not (trial and trial.puzzle and trial.is_rated and room.games):
        return
    game = room.games[0]
    solved, profile = trial.outcome(game.match), game.players[trial.player].profile
    if solved is not None and profile:
        trial.rate(solved)
        room.context.effects.save = True
        room.context.effects.puzzle_tried = PuzzleTried(profile, trial.puzzle, solved)
