"""The English sentence for each phrase's key. A pair is a singular and a plural."""

from president.words.sentences import coach, events, rules, server

SENTENCES = coach.SENTENCES | events.SENTENCES | rules.SENTENCES | server.SENTENCES
