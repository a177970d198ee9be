"""The server's refusals and notices. A refusal's key holds its code."""

SENTENCES: dict[str, str | tuple[str, str]] = {
    # The connection.
    "refused.wrong-version": (
        "This server speaks protocol {ours}, not {theirs}; upgrade the older one."
    ),
    "refused.too-old": "This table's rules need a newer President; upgrade yours, or use the page.",
    "refused.too-old.guest": "These rules need a newer President than the one that {name} has.",
    "refused.not-private": "This server admits only its own network.",
    "refused.server-full": "This server is full; try again later.",
    "refused.too-many-connections": "Your address has too many connections open.",
    "refused.too-many-profiles": "Your address has made too many profiles; wait a moment.",
    "refused.no-hello": "Say hello within {seconds} seconds.",
    "refused.silent": "Nothing was heard from you for too long.",
    "refused.too-fast": "Too many requests; slow down and connect again.",
    "refused.stopping": "The server is stopping. Your seat is kept.",
    "refused.stopping.storage": "The server cannot store moves. Your seat is kept.",
    "refused.unlinked": "This device was unlinked from its profile.",
    "refused.server-fault": "The server hit a fault; nothing is lost.",
    "refused.busy": "Wait for the answer to your last request.",
    # Getting in.
    "refused.needs-password.server": "This server needs a password.",
    "refused.needs-password.table": "This table needs a password.",
    "refused.wrong-password.server": "That is not this server's password.",
    "refused.wrong-password.table": "That is not this table's password.",
    "refused.too-many-guesses": "Too many wrong guesses; wait a minute.",
    "refused.no-such-table": "There is no table “{code}”; check the code.",
    "refused.no-such-table.to-watch": "There is no table to watch.",
    "refused.no-such-table.rung": "The ladder has no such table.",
    "refused.unreadable": (
        "This version of the server cannot open that match. It is kept, and comes back with a "
        "version that can."
    ),
    "refused.locked": "That table is locked; ask its host to unlock it.",
    "refused.removed": "The host removed you from that table.",
    "refused.table-full.seat": "That table has no empty seat.",
    "refused.table-full.people": "No more people can take part here, but you can watch.",
    "refused.table-full.watchers": "That table has no room for more watchers.",
    "refused.at-a-table": "You are at table {code}; leave it first.",
    "refused.at-a-table.link": "Leave the table before you link this device.",
    "refused.too-many-tables": "This server has no room for another table.",
    "refused.too-many-seats": (
        "You have {count} unfinished match; resume it, and finish or leave it.",
        "You have {count} unfinished matches; resume one, and finish or leave it.",
    ),
    # At a table.
    "refused.stale": "Too late: the table has moved on.",
    "refused.paused": "The match is paused.",
    "refused.no-table": "Join a table first.",
    "refused.not-started": "No match is being played.",
    "refused.not-seated": "You are watching this round.",
    "refused.not-host": "Only the table's host can do that.",
    "refused.in-play.match": "That must wait until the match is over.",
    "refused.in-play.rules": "The rules, seats and clock cannot change during a match.",
    "refused.in-play.own-table": "You can watch another table once yours has finished.",
    "refused.in-play.two-hands": "You have seen another hand; join again when this round ends.",
    "refused.solo.change": "A table cannot change between solo and shared; open a new one.",
    "refused.solo.shared-only": "That is for a shared table.",
    "refused.solo.practice": "This table stays as it was set up.",
    "refused.no-such-level": "There is no bot “{level}”; choose {levels:or}.",
    "refused.no-such-level.near": "There is no bot “{level}”; did you mean {near}?",
    "refused.no-such-member": "They are no longer at the table.",
    "refused.not-a-person": "That is only for a person who takes part.",
    "refused.offline": "{name} is offline.",
    "refused.still-online": "{name} is still online.",
    "refused.yourself": "To go yourself, leave the table.",
    "refused.already": "That is so already.",
    "refused.not-now": "That cannot be done just now.",
    "refused.no-last-round": "The last round cannot be called in this match.",
    "refused.filler": "That bot only makes up the numbers, and goes by itself.",
    "refused.no-claim": "Nobody has said that they are that player.",
    "refused.no-arrangement": "Those who are here cannot be shared among so many tables.",
    "refused.benched": "The host has benched you for this match.",
    "refused.no-deck": "A second deck would not seat everyone.",
    "refused.not-president": "Only the President can make a rule, and only if the rules say so.",
    "refused.no-hints": "The host has not allowed hints at this table.",
    "refused.no-hints.daily": "The daily deal has no hints on the try that counts.",
    "refused.no-hints.lost": "No move wins from here; try it again from the start.",
    "refused.daily": "A daily deal is played once through; open it again for another try.",
    "refused.daily.leave": "Finish the daily deal first, since leaving it spends your try.",
    "refused.daily.closed": "That is today's daily deal; play it yourself, and then you can look.",
    "refused.no-such-day": "There is no day “{date}”; give a date like 2027-01-31.",
    "refused.no-such-day.to-come": "That day has not come; on this server it is {today}.",
    "refused.nothing-to-decide": "You have nothing to decide just now.",
    "refused.bad-chat": "A line has 1 to {most} characters.",
    "refused.chat-too-fast": "You are chatting too fast; wait a moment.",
    # Profiles and finished matches.
    "refused.wrong-code": "That code is wrong, used or too old; ask for a new one.",
    "refused.wrong-code.own": "That is this profile's own code; type it on the other device.",
    "refused.too-many-devices": "That profile would have too many devices; unlink one.",
    "refused.no-such-device": "That device is not linked to your profile.",
    "refused.this-device": "Unlink this device from another one.",
    "refused.locked-skin": "You have not unlocked that skin.",
    "refused.too-many-rule-sets": (
        "You have {count} rule set; delete it first.",
        "You have {count} rule sets; delete one first.",
    ),
    "refused.no-such-match": "There is no finished match {match} on this server.",
    "refused.no-such-match.damaged": "The record of match {match} is damaged.",
    "refused.no-such-position": "There is nothing for that player to play from there.",
    # The club.
    "refused.not-owner": "Only an owner of this server can do that.",
    "refused.owner": "{name} is an owner of this server.",
    "refused.owner.host": "At a standing table, an owner is the host.",
    "refused.overheard": (
        "This connection can be overheard, so do that from a terminal or on the server's machine."
    ),
    "refused.banned": "An owner has banned you from this server.",
    "refused.banned.owner": "Lift the ban before you make them an owner.",
    "refused.banned.merge": "Lift the ban before you merge them.",
    "refused.deleted": "Your profile on this server has been deleted.",
    "refused.no-such-person": "Nobody here is called “{name}”; check the spelling.",
    "refused.no-such-night": "There is no night “{night}”; give its date, like 2027-01-31.",
    "refused.no-such-season": "There is no such season.",
    "refused.in-play.night": "A night is still going; end it at its table first.",
    "refused.no-such-season.open": "No night has been played in that season, so it stays open.",
    "refused.ambiguous.person": (
        "Several people are called {name}; give {people:or}, where the brackets count matches."
    ),
    "refused.ambiguous.night": "Several nights began on that date; give {nights:or}.",
    "refused.ambiguous.season": "Several seasons are open; give the table, as {tables:or}.",
    "refused.bad-name.season": "A season's name has 1 to {most} characters.",
    "refused.bad-name.season-taken": "There is a season called {name} already.",
    "admin.ask.merge": (
        "{name} and {other} have sat at one table, so they may be two people. A merge cannot be "
        "undone."
    ),
    "admin.ask.delete": (
        "{name} becomes “Former player” in every match and night, and the profile is gone for "
        "good. The server's logs and backups keep the name."
    ),
    "admin.said": ("Said to {count} connection: {text}", "Said to {count} connections: {text}"),
    "admin.owner": "{name} is now an owner.",
    "admin.unowner": "{name} is no longer an owner.",
    "admin.renamed": "{name} is now called {new}.",
    "admin.merged": "{name} is merged into {other}.",
    "admin.banned": "{name} is banned. Only a password keeps out a new device.",
    "admin.unbanned": "{name} is no longer banned.",
    "admin.exported": "The profile of {name} was downloaded.",
    "admin.deleted": "The profile of {name} is deleted.",
    "admin.season": (
        "{season} is closed, and its champion is {names}. A new season is open.",
        "{season} is closed, and its champions are {names}. A new season is open.",
    ),
    "admin.struck": "The night of {date} is left out of its season.",
    "admin.unstruck": "The night of {date} counts in its season again.",
    # Leaving.
    "left.left": "You left the table.",
    "left.leading": "You left while in the lead, so this match is neither a win nor a loss.",
    "left.stepped-away": "You stepped away from the table.",
    "left.removed": "The host removed you.",
    "left.closed": "The table has closed.",
    "left.replaced": "You joined this table from somewhere else.",
    # Notices.
    "notice.sat-down": "{name} sat down.",
    "notice.next-round": "{name} is dealt in from the next round.",
    "notice.sits-out": "{name} is sitting out.",
    "notice.gives-way": "{name} came last, and gives the seat to {other}.",
    "notice.benched": "The host has benched {name}.",
    "notice.left": "{name} left.",
    "notice.removed": "{name} was removed.",
    "notice.readmitted": "The host has let {name} back in.",
    "notice.new-device": "{name} is back, on another device.",
    "notice.claim": "{name} says: I am {other}, on another device.",
    "notice.handed-back": "The seat of {name} is back with the device that had it before.",
    "notice.owner": "From an owner of this server: {text}",
    "notice.host": "{name} is now the host.",
    "notice.back": "{name} is back.",
    "notice.away-dropped": "{name} has dropped; a bot stands in.",
    "notice.away-idle": "{name} is away; a bot stands in.",
    "notice.away-asked": "{name} handed the seat to a bot.",
    "notice.timed-out": "{name} ran out of time.",
    "notice.moves-up": "{name} moves up to table {table}.",
    "notice.moves-down": "{name} moves down to table {table}.",
    "notice.last-round": "{name} called last round, for every table.",
    "notice.next-rules": "The rules change from the next match on.",
    "notice.next-tables": (
        "The next match has one table, with {sizes} seats.",
        "The next match has {count} tables, of {sizes} people.",
    ),
    "notice.restarted": "{name} restarted the match.",
    "notice.night-ends": "{name} is ending the night.",
    "notice.decree": "{name} makes a rule: {text}",
    "notice.fault": "The server hit a fault at this table. No move is lost; the host can resume.",
    "notice.stalled": (
        "Another program on the host's machine has locked {file}. Play goes on when it lets go."
    ),
    "notice.unstalled": "The lock on {file} is gone, and play goes on.",
    # What would come of an offer.
    "effect.saved": (
        "Once you have made a move, the match is saved, to resume from the home screen."
    ),
    "effect.stand-in": "The match goes on, and a bot plays for you until you come back.",
    "effect.leave": (
        "If you give up your seat, a bot finishes the round, and your points wait for you."
    ),
    "effect.leave-leading": (
        "If you give up your seat, a bot finishes the round. You are in the lead, so unless you "
        "come back, the match is neither a win nor a loss."
    ),
    "effect.loss": "Giving this match up now counts as a loss.",
    "effect.spent": "Leaving spends today's try, and no later one counts.",
    "effect.spent.loss": "Leaving spends today's try, and counts as a loss.",
    "effect.no-loss": "Giving this match up now does not count as a loss.",
    "effect.counts": "This match is given up, and counts as it stands.",
    "effect.too-short": "This match is given up, too early to count for anyone.",
    "effect.afresh": "A new match is dealt, and tonight's standings start again from nothing.",
    "effect.keep": (
        "Table {code} keeps its code, settings, bots and password from night to night, and has a "
        "season of its own."
    ),
    "effect.let-go": "Table {code} closes when everyone has left. Its nights are kept.",
    "effect.hand-back": "A match that has ended meanwhile stays on the record of the new device.",
    "effect.merge": "This device's profile is also merged into that of {name}, for good.",
    "effect.one-table": (
        "From the next match on. If seats run out, whoever comes last in a round gives way to "
        "whoever has waited longest."
    ),
    "effect.ladder": (
        "Tables of {sizes}, from the next match on. After each match, the best moves up and the "
        "worst moves down."
    ),
    # Why a match is neither a win nor a loss.
    "verdict.too-short": "The match stopped too early to count for anyone.",
    "verdict.practice": "Only a first try on the day counts, so this one does not.",
    "verdict.no-own-round": "You played no round yourself, so this match does not count for you.",
    "verdict.left-leading": "You left while in the lead, so your rating does not move.",
    "verdict.few-rounds": "You came for under half of the rounds, so your rating does not move.",
    "verdict.few-own-rounds": (
        "You played under half of the rounds yourself, so your rating does not move."
    ),
}
