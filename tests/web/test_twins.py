"""Where the page repeats Python, both answer one set of cases, from evenings under random rules."""

import json
from random import Random
from urllib.parse import urljoin

import pytest
from msgspec import structs

from president.client import labels, narration, prompting
from president.client.picking import Picker, arranged
from president.engine.cards import without
from president.engine.events import seen_by
from president.engine.prompt import prompted
from president.protocol.framing import frame, frame_as_json
from president.protocol.replies import Snapshot, Update
from president.words import in_a_row, say, speaking
from president.words.catalogue import PSEUDO, codes
from tests.engine.mixes import play_evening, random_match

# The twin of `answers`, which is given the taps that it made.
ANSWERS = """async ([code, text]) => {
    const { say, speak } = await import("/speech.js");
    const { decode } = await import("/protocol/codec.js");
    const labels = await import("/labels.js");
    const narration = await import("/narration.js");
    const prompting = await import("/prompting.js");
    const { Picker } = await import("/table/selection.js");
    const { arranged } = await import("/cards.js");
    await speak(code);
    const line = (told) => [say(told.phrase), told.tone, told.cards];
    return JSON.stringify(JSON.parse(text).map(({ snapshot, update, suitsMatter, taps }) => {
        const [{ view }, { events }] = [decode(snapshot), decode(update)];
        const { decision } = view;
        const picker = new Picker(view, suitsMatter);
        let chosen = [];
        return {
            news: narration.narrate(events, view).map(line),
            inWords: narration.inWords(narration.narrate(events, view)),
            story: view.phase === "play" ? [] : narration.story(view).map(line),
            headlines: events.map((it) => say(narration.headline(it, view))),
            labels: [labels.roundName(view), ...Object.values(labels.inForce(view))].map(
                (it) => say(it)),
            question: decision && line(prompting.question(view, decision)),
            buttons: [say(prompting.verb(decision)), say(prompting.cannotPass(view))],
            moves: (decision?.legal ?? []).slice(-4).map(
                (it) => [line(prompting.advice(it, view)), say(prompting.warning(view, it))]),
            arranged: [false, true].map((it) => arranged(view.hand, view.conditions.pack, it)),
            bright: view.hand.map((it) => picker.isBright(it)),
            choices: taps.map(([tap, card]) => {
                chosen = picker[tap](chosen, card);
                const readings = picker.readings(chosen).map((it) => it.cards);
                return [chosen, readings, say(prompting.cannotCommit(picker, chosen))];
            }),
        };
    }));
}"""


def line(told):
    return [say(told.phrase), told.tone, told.cards]


def tapping(view, random):
    """Taps on cards that are near each other, or at the top of the hand, where jokers are."""
    picker, chosen, start = Picker(view), (), random.randrange(len(view.hand) or 1)
    for _ in range(5 if view.hand else 0):
        card = random.choice(view.hand[start : start + 6] + view.hand[-1:])
        tap = "adding" if card in without(view.hand, chosen) else "removing"
        chosen = getattr(picker, tap)(chosen, card)
        readings = [it.cards for it in picker.readings(chosen)]
        yield [tap, card], [chosen, readings, say(prompting.cannot_commit(view, chosen))]


def answers(view, events, choices):
    decision, picker = view.decision, Picker(view)
    return {
        "news": [*map(line, narration.narrate(events, view))],
        "inWords": in_a_row(*(say(it.phrase) for it in narration.narrate(events, view))),
        "story": [] if view.phase == "play" else [*map(line, narration.story(view))],
        "headlines": [say(narration.headline(it, view)) for it in events],
        "labels": [*map(say, [labels.round_name(view), *labels.in_force(view).values()])],
        "question": decision and line(prompting.question(view, decision)),
        "buttons": [say(prompting.verb(decision)), say(prompting.cannot_pass(view))],
        "moves": [
            [line(prompting.advice(it, view)), say(prompting.warning(view, it))]
            for it in view.legal[-4:]
        ],
        "arranged": [arranged(view.hand, view.conditions.pack, it) for it in (False, True)],
        "bright": [*map(picker.is_bright, view.hand)],
        "choices": choices,
    }


def cases(random):
    """Most steps are a bare play or pass, so only some of those are kept."""
    match = random_match(random)
    for happened in play_evening(match, random):
        if not match.round_number or (len(happened) < 3 and random.random() < 0.85):
            continue
        asked = [it.player for it in match.decisions]
        me = random.choice([*asked, *asked, *asked, None, random.randrange(len(match.players))])
        view, events = match.view(me), seen_by(me, happened)
        view = structs.replace(view, decision=view.decision and prompted(view, view.decision))
        tapped = list(tapping(view, random))
        case = {
            "snapshot": frame_as_json(frame(Snapshot(0, 0, view))),
            "update": frame_as_json(frame(Update(view.turn, events))),
            "suitsMatter": view.rules.suits_matter,
            "taps": [tap for tap, _ in tapped],
        }
        yield case, answers(view, events, [choice for _, choice in tapped])


@pytest.fixture(scope="module")
def page(browser, parlor):
    """Without the game, which would choose a language too."""
    with browser.new_page() as page:
        page.goto(urljoin(parlor.url, "health"))
        yield page


@pytest.mark.parametrize("code", [*codes(), PSEUDO])
def test_both_clients_say_the_same_and_pick_the_same(page, code):
    for seed in range(25 if code == "en" else 2):
        with speaking(code):
            asked, expected = zip(*cases(Random(f"{code} {seed}")), strict=True)
        given = json.loads(page.evaluate(ANSWERS, [code, json.dumps(asked)]))
        for ours, theirs in zip(json.loads(json.dumps(expected)), given, strict=True):
            assert ours == theirs, f"seed {seed}"
