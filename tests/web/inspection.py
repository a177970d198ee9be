"""Looks at a screen in each language: axe-core finds no serious fault, and longer words fit."""

import os
import re
from pathlib import Path

import pytest

from president.words.catalogue import ENGLISH, PSEUDO, codes
from tests.web.browser import STILL

SHOTS = os.environ.get("SCREENSHOTS")  # A folder, for a picture of each screen.
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(it => ["serious", "critical"].includes(it.impact))
    .flatMap(it => it.nodes.map(node => `${it.id}: ${node.html.slice(0, 150)}`))"""

# Each piece of text, with what is wrong with it. Only a name may be cut short.
TEXTS = """given => {
    const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement, range = new Range();
        if (!parent.checkVisibility() || parent.closest(".unseen, noscript, bdi, .name")) continue;
        range.selectNode(node);
        const box = range.getBoundingClientRect(), faults = [];
        const scrolls = parent.closest(".scrolls, .picker, .heading p");
        if (!scrolls && (box.left < -1 || box.right > innerWidth + 1)) faults.push("off screen");
        const holder = parent.closest("button, .title, .prompt, .panel")?.getBoundingClientRect();
        if (!scrolls && holder && box.right > holder.right + 1) faults.push("overflows");
        if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push("tiny");
        found.push([node.data, faults, !!parent.closest(given)]);
    }
    return found;
}"""

# The words of a drop-down, a placeholder or anything else that hides what does not fit in it.
CUT = """() => {
    const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
    const pen = document.createElement("canvas").getContext("2d");
    const isTooLong = (words, box) => {
        const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(box);
        pen.font = `${fontSize} ${fontFamily}`;
        const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        return pen.measureText(words).width > room + 1;
    };
    const all = selector => [...top.querySelectorAll(selector)].filter(it => it.checkVisibility());
    const folded = all("details:not([open])");
    for (const it of folded) it.open = true;
    const cut = [
        ...all("select").flatMap(it => [...it].map(one => isTooLong(one.text, it) && one.text)),
        ...all("[placeholder]").map(it => isTooLong(it.placeholder, it) && it.placeholder),
        ...all(".picker, .chip, .swatch, .caption, .field-name")
            .map(it => it.scrollWidth > it.clientWidth + 1 && it.textContent),
        ...all("input:not([type=file])").filter(it => !it.value)
            .map(it => !it.closest("label")?.innerText.trim() && `no label: ${it.outerHTML}`),
    ];
    for (const it of folded) it.open = false;
    return cut.filter(Boolean);
}"""

SPEAK = """async code => {
    await (await import("./speech.js")).speak(code);
    (await import("./dom.js")).refresh();
}"""
# What is not translated, or was said before the language changed.
AS_GIVEN = """.big-code, .code, .address, .hero h1, kbd, option,
    dialog > header, .toast, .moments, dialog:has(.blurb)"""
NAMES = re.compile("Ada|Dee|Baron|Duchess|Earl|Countess|Marquis|Standard")


def checker():
    """Yields a function that checks a screen, and fails afterwards with all that was found."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run npm install")
    faults = []

    def check_screen(person, name):
        page = person.page
        for code in (PSEUDO, *sorted(codes(), key=ENGLISH.__eq__)):
            page.evaluate(SPEAK, code)
            person.settle()
            page.wait_for_function(STILL)
            for text, wrong, is_given in page.evaluate(TEXTS, AS_GIVEN):
                if code == PSEUDO and not is_given and re.search("[a-z]{3}", NAMES.sub("", text)):
                    wrong.append("English")
                faults.extend(f"{name} in {code}: {text!r} {it}" for it in wrong)
            for width in (390, 320) if code != PSEUDO else ():
                page.set_viewport_size({"width": width, "height": 568})
                faults.extend(
                    f"{name} in {code} at {width}: cut {it!r}" for it in page.evaluate(CUT)
                )
            if SHOTS:
                page.screenshot(path=f"{SHOTS}/{name}-{code}.png")
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        faults.extend(f"{name}: {it}" for it in page.evaluate(FAULTS))

    yield check_screen
    assert not faults, "\n".join(faults)
