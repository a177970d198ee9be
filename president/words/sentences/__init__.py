"""The English sentence for each phrase's key. A pair is a singular and a plural."""

from president.words.sentences import coach, events, names, prompts, rules, server

SENTENCES = {
    key: sentence
    for topic in (names, events, prompts, rules, server, coach)
    for key, sentence in topic.SENTENCES.items()
}
