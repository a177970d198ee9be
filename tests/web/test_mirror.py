"""The page's view and its choosing of cards, against the engine's, under random rules."""

from pathlib import Path
from random import Random

import msgspec

from president.engine.events import seen_by
from president.engine.moves import Move
from president.engine.options import OPTIONS
from president.engine.titles import title_of
from president.protocol import schema
from president.protocol.framing import frame, frame_as_json
from president.protocol.replies import Ask, Snapshot, Update
from tests.engine.mixes import play_out, random_match

# Returns the steps at which the page and the engine disagree.
COMPARE = """async (text) => {
    const { decode } = await import("/protocol/codec.js");
    const { after, awaited, effectRank, sittingOut, titleOf } =
        await import("/protocol/view.js");
    const { Picker } = await import("/table/selection.js");
    const { first, steps, suitsMatter, ranks, titles } = JSON.parse(text);
    const faults = [];
    let view = decode(first).view;
    const differs = (ours, theirs) => JSON.stringify(ours) !== JSON.stringify(theirs);
    if (ranks.some(([name, rank]) => effectRank(view.rules, name) !== rank)) faults.push("rank");
    if (differs(titles.map((_, at) => titleOf(view.rules, at)), titles)) faults.push("titles");
    for (const [at, { update, snapshot, ask, choices, out, waits }] of steps.entries()) {
        const { events, turn } = decode(update);
        view = after(view, events, turn);
        if (snapshot && JSON.stringify(view) !== JSON.stringify(decode(snapshot).view)) {
            faults.push([at, "view"]);
        }
        if (differs([...sittingOut(view)].sort(), out)) faults.push([at, "sitting out"]);
        if (differs(awaited(view), waits)) faults.push([at, "awaited"]);
        if (!ask) continue;
        const picker = new Picker({ ...view, decision: decode(ask).decision }, suitsMatter);
        for (const [cards, isLegal] of choices) {
            if (picker.readings(cards).length > 0 !== isLegal) faults.push([at, "legal", cards]);
            if (isLegal && !cards.every((it) => picker.isBright(it))) faults.push([at, "dim"]);
        }
        for (const card of view.hand.filter((it) => picker.isBright(it))) {
            const chosen = picker.adding([], card);
            const copies = (cards, it) => cards.filter((other) => other === it).length;
            if (chosen.some((it) => copies(chosen, it) > copies(view.hand, it))) {
                faults.push([at, "not held", chosen]);
            }
        }
    }
    return faults;
}"""


def as_json(reply):
    return frame_as_json(frame(reply))


def choices(view, random):
    """Some cards of the hand, each with whether the engine would take them as a play."""
    tried = [move.cards for move in view.legal if move.cards][:10]
    for _ in range(10):
        start = random.randrange(len(view.hand))
        near = view.hand[start : start + 4] + view.hand[max(start + 4, len(view.hand) - 1) :]
        tried.append(tuple(random.sample(near, random.randint(1, min(3, len(near))))))
    for cards in tried:
        faults = [view.judge(Move(cards, run=run))[1] for run in (False, True)]
        yield cards, any(it is None or it.code == "which-run" for it in faults)


def story(random):
    match = random_match(random)
    first, steps = as_json(Snapshot(0, 0, match.view(0))), []
    for events in play_out(match, random):
        view = match.view(0)
        step = {"update": as_json(Update(view.turn, seen_by(0, events)))}
        out = view.sitting_out.items()
        step["out"] = sorted((p, "Skipped" if why == "skipped" else "Passed") for p, why in out)
        step["waits"] = view.awaited
        if len(events) > 1 or random.random() < 0.2:
            step["snapshot"] = as_json(Snapshot(0, 0, msgspec.structs.replace(view, decision=None)))
        if view.legal:
            step |= {"ask": as_json(Ask(0, view.decision)), "choices": [*choices(view, random)]}
        steps.append(step)
    rules = match.rules
    told = {
        "first": first,
        "steps": steps,
        "suitsMatter": rules.suits_matter,
        "ranks": [(name, rules.rank_of(name)) for name in OPTIONS if OPTIONS[name].form == "rank"],
        "titles": [title_of(rules, title) for title in range(5)],
    }
    return msgspec.json.encode(told).decode()


def test_the_page_agrees_with_the_engine(guest):
    ada = guest()
    ada.page.goto(ada.url)
    for seed in range(30):
        assert ada.page.evaluate(COMPARE, story(Random(seed))) == [], f"seed {seed}"


def test_the_declared_types_are_those_of_the_protocol():
    path = Path(__file__).parents[2] / "client/web/protocol/shapes.d.ts"
    remedy = f"Run: python -m president.protocol.schema > {path}"
    assert path.read_text().strip() == schema.declarations(), remedy
