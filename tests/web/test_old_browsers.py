"""The page in the browser of a television, and the linter that holds it to that."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ESLINT = ROOT / "node_modules/eslint/bin/eslint.js"
TOO_NEW = {
    "js": [
        "await fetch('a');",
        "a.findLast(b);",
        "a.toSorted();",
        "Object.hasOwn(a, b);",
        "structuredClone(a);",
        "class A { static {} }",
    ],
    "css": [
        "a { width: 1cqw }",
        "a { --width: min(1px, 2cqh) }",
        "a { height: 1dvh }",
        "a { --height: 1dvh }",
        "a { width: calc(1px * sqrt(4)) }",
        "a { --width: calc(1px * sqrt(4)) }",
        "a { translate: 1px }",
        "a { aspect-ratio: 1 }",
        "a:has(b) { top: 0 }",
        "a { b { top: 0 } }",
    ],
}
FINE = {"js": "a?.b ?? c.replaceAll(d, e);", "css": "a { --b: min(1vh, var(--c)); inset: 0 }"}


@pytest.mark.skipif(not (ESLINT.exists() and shutil.which("node")), reason="needs `npm install`")
@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_linter_refuses_what_chromium_87_lacks(kind):
    name = f"--stdin-filename=client/web/sample.{kind}"
    linted = subprocess.run(
        ["node", ESLINT, "--stdin", name, "--format=json"],
        input="\n".join([*TOO_NEW[kind], FINE[kind]]),
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    (report,) = json.loads(linted.stdout)
    assert {it["line"] for it in report["messages"]} == set(range(1, len(TOO_NEW[kind]) + 1))


@pytest.mark.parametrize(("locale", "fragment"), [("en-GB", "#screen=BCDF"), ("it-IT", "")])
def test_an_older_browser_is_told_what_to_do(guest, locale, fragment):
    old = guest(locale=locale)
    old.context.add_init_script("CSS.supports = () => false")
    with old.page.expect_response("**/languages/*.json"):
        old.page.goto(old.url + fragment)
    old.sees("open this address on a laptop", ".too-old")
    assert not old.page.locator("main").count()
    old.errors[:] = [it for it in old.errors if "404" not in it]
