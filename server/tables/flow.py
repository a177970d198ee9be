"""From one round to the next, and from one match to the next."""

from president.bots import daily
from president.engine.actions import Action
from president.engine.match import Match
from president.engine.record import replay
from president.engine.round import RESTING
from president.server.limits import Refused
from president.server.tables import (
    news,
    nights,
    pacing,
    persons,
    practice,
    seating,
    standing,
    waiting,
)
from president.server.tables.credit import Finish, Reckoning
from president.server.tables.effects import NEVER, Work
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room
from president.server.tables.settling import settle
from president.server.tables.standings import credit_new_rounds, credit_win
from president.words import Phrase, phrase


def start(room: Room, fill: bool = False, shuffle: bool = False) -> None:
    context, guests = room.context, room.guests
    for member in guests:
        member.ready = False
    if position := room.position:  # A long record takes too long to replay here.
        if not room.is_replaying:
            context.effects.work += (
                Work(lambda: practice.PositionReached(replay(position.record, "by-hand"))),
            )
        room.is_replaying = True
        return
    if room.next_settings:
        room.adopt(room.next_settings)
        room.next_settings = None
    if room.games:
        guests.end_benching()
    tables = seating.seat_for_new_match(room)
    while fill and tables == 1 and len(guests.seated(0)) < room.capacity:
        guests.add_bot("bot", room.settings.level)
    if shuffle:
        context.random.shuffle(guests.members)
    games = []
    for table in range(tables):
        players = seating.make_up_numbers(room, table, [])
        names, dealer = [it.name for it in players], context.random.randrange(len(players))
        dealer = daily.dealer_on(room.daily.date) if room.daily else dealer
        match = Match(room.rules, names, dealer, "by-hand")
        games.append(Game(context, table, match, players))
    _begin(room, games)
    for game in games:
        _deal_cards(room, game)


def set_up(room: Room, match: Match) -> None:
    game = practice.game_at(room, match)
    _begin(room, [game])
    game.pose_questions()


def _begin(room: Room, games: list[Game]) -> None:
    room.games, room.held = games, ""
    was_podium = room.night == "podium"
    room.night_undergoes("match-begins")
    if was_podium:
        nights.store(room)
    room.matches_begun += 1
    room.to_show = dict.fromkeys(room.guests)
    room.context.changed()
    settle(room)


def go_on(room: Room) -> None:
    """Takes whichever step the room is ready for, if there is one."""
    for game in room.games_in_play:
        if game.match.needs_deal and not room.context.paused:
            _deal_or_wait(room, game)
    if room.stage != "playing" and waiting.may_start_by_itself(room):
        start(room)


def take_answer(room: Room, member: Member, seq: int, action: Action) -> None:
    if not room.games:
        raise Refused("stale" if room.matches_begun else "not-started")
    game = room.games[member.table]
    before, view = game.seq, room.position and game.match.view(member.player)
    game.answer(member, seq, action)
    if view and room.trial and game.seq != before:
        practice.judge_last_move(room, view)
    if game.match.round.phase in RESTING:
        after_step(room, game, before)


def after_step(room: Room, game: Game, seq_before: int) -> None:
    """Goes on from the end of a round, if the game has just stepped there."""
    if game.match.round.phase not in RESTING or game.seq == seq_before:
        return
    context, match, notes = room.context, game.match, game.notes
    if notes.rounds_tallied < len(match.results) and not room.position:
        credit_new_rounds(game, room.matches_begun)
        persons.reconcile(room)
        seating.take_turns(room, game)
        if notes.decree and notes.decree.round <= match.round_number:
            notes.decree = None
            context.changed()
        if not match.ending:
            news.announce_standings(room)
    if match.ending:
        _end_match(room, game)
    elif context.paced or context.is_unsettled:
        context.changed(save=False)  # Others are now awaited.
    elif match.needs_deal:
        deal(room, game)


def _deal_or_wait(room: Room, game: Game) -> None:
    if room.trial:  # It has only the one round.
        if waiting.all_have_read_the_scores(game):
            start(room)
    elif not room.context.paced or waiting.all_have_read_the_scores(game):
        deal(room, game)
    elif waiting.waits_without_limit(room, game):
        game.questions.deal_at = NEVER
    elif game.questions.deal_at == NEVER:
        picked = room.rules.seating == "president-picks"
        game.questions.schedule_deal(pacing.BETWEEN_ROUNDS / (2 if picked else 1))


def deal(room: Room, game: Game) -> None:
    context, match = room.context, game.match
    players = seating.make_up_numbers(room, game.audience.table, game.players)
    if len(room.games) > 1 and all(member.is_house_bot for member in players):
        cut_short(room, game)  # Its people have gone, and the other tables would wait for it.
        return
    for member in room.guests:
        if member.table == game.audience.table:
            member.ready = member.has_lost_seat = False
    for member in game.players:
        if member.kind == "program" and member.away == "idle":  # It cannot be expected to ask.
            game.set_away(member, "")
    for member in players:
        member.visiting = None
    if game.line_up(players):
        news.take_attendance(room)
        room.to_show |= dict.fromkeys(game.audience.members)
        context.changed()
    if context.is_unsettled:
        settle(room)
    _deal_cards(room, game)
    if game.notes.called_last_round == match.round_number:
        game.end_after_round()
    elif match.bots_should_call_last_round and not any(it.is_person for it in players):
        game.call_last_round(match.seating[0])


def _deal_cards(room: Room, game: Game) -> None:
    game.deal(daily.hands_on(room.daily.date, game.match.round_number) if room.daily else None)
    if room.context.paced:
        room.context.changed(save=False)  # Nobody is awaited any more.


def call_last_round(room: Room, caller: Member) -> None:
    """It is called for all the tables of a ladder."""
    assert caller.player is not None
    room.games[caller.table].call_last_round(caller.player)
    others = [game for game in room.games_in_play if game.can_be_shortened]
    for game in others:
        game.notes.called_last_round = game.match.round_number + 1
    if others:
        room.context.notice("last-round", name=caller.name)
    room.context.changed()


def cut_all_short(room: Room) -> None:
    for game in room.games_in_play:
        if not game.notes.is_cut_short:
            cut_short(room, game)


def cut_short(room: Room, game: Game) -> None:
    """Ends a match after the round in play."""
    game.notes.is_cut_short = True
    room.context.changed()
    game.end_after_round()
    if game.match.ending:
        _end_match(room, game)


def give_up(room: Room) -> None:
    """Credits the matches in play as they stand. The caller then replaces or closes them."""
    persons.reconcile(room, cards_are_void=True)
    for game in room.games_in_play:
        _credit(room, game, _given_up(room))


def cost_of_giving_up(room: Room) -> Phrase:
    """From the reckoning that would follow."""
    played = [
        _reckoning(room, it, _given_up(room)) for it in room.games_in_play if it.match.results
    ]
    if room.settings.solo:
        is_loss = any(verdict.outcome == "loss" for it in played for verdict in it.verdicts())
        if room.is_first_try:
            return phrase("effect.spent.loss" if is_loss else "effect.spent")
        return phrase("effect.loss" if is_loss else "effect.no-loss")
    return phrase("effect.counts" if any(it.counts for it in played) else "effect.too-short")


def _given_up(room: Room) -> Finish:
    return "abandoned" if room.settings.solo else "cut-short"


def close(room: Room) -> None:
    """A standing table waits for the next night."""
    give_up(room)
    nights.end(room)
    if room.kept:
        standing.reset(room)
        return
    for member in room.guests:
        news.dismiss(room, member, "closed")
    room.closed = room.context.effects.save = True


def _end_match(room: Room, game: Game) -> None:
    assert game.match.ending
    game.questions.deal_at = NEVER
    # The match may have reached its own end in the round after which the host would have ended it.
    is_early = game.notes.is_cut_short and game.match.round_number != room.rules.rounds
    _credit(
        room, game, "cut-short" if is_early and game.match.ending.cause == "host" else "played-out"
    )
    for member in game.players:
        member.ready = False
    if room.stage == "over":
        reach_podium_if_due(room)
        room.guests.end_benching()
        for member in room.guests.queue():
            if member.is_house_bot:
                room.guests.move(member, "leaves")
    room.context.changed()


def reach_podium_if_due(room: Room) -> None:
    room.night_undergoes("match-ends")
    if room.night == "podium":
        nights.store(room)


def _reckoning(room: Room, game: Game, finish: Finish) -> Reckoning:
    notes, match = game.notes, game.match
    day = daily.try_in(match, room.daily.date, room.daily.counts) if room.daily else None
    return Reckoning(match, game.players, notes.ownership, notes.left_leading, finish, day)


def _credit(room: Room, game: Game, finish: Finish) -> None:
    if room.position or not game.match.results:
        return
    context, table, reckoning = room.context, game.audience.table, _reckoning(room, game, finish)
    began = room.last_night_began if room.night_began is None else room.night_began
    night = None if began is None else (room.code, began)
    finished = reckoning.finished(table, room.rules_name, context.now, night)
    context.effects.finished += (finished,)
    game.notes.verdicts = tuple(it.verdict for it in finished.credits if it.is_person)
    for verdict in (it.verdict for it in finished.credits if it.verdict.outcome == "win"):
        credit_win(game.players[verdict.player], room.matches_begun, table)
    nights.store(room)
    news.announce_standings(room)
