"""Every message is in every language, and is called with the values that it needs."""

import ast
import re

import pytest
from babel.messages import Message

from president.words import update
from president.words.catalogue import ENGLISH, FOLDER, PLACEHOLDER, codes
from president.words.extraction import sources
from president.words.sentences import SENTENCES

REMEDY = "Run python -m president.words.update, and translate what it lists."


@pytest.mark.parametrize("code", [it for it in codes() if it != ENGLISH])
def test_a_language_is_complete(code, wanted):
    messages = update.updated(FOLDER / f"{code}.po", wanted)
    assert [(message.id, fault) for message, fault in update.faults(messages)] == [], REMEDY


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{name} won.", "{name:capital} a gagné.", ""),
        ("{name} won.", "", "is not translated"),
        ("{name} won.", "Gagné.", "lacks {name}"),
        ("{name} won.", "{name} a {gagné}.", "has no use for {gagné}"),
        ("{name} won.", "{name} a { gagné }.", "has a stray brace"),
        ("Play {ranks:or}.", "Jouez {ranks}.", "has no use for {ranks}"),
        (("{count} card", "{count} cards"), ("une carte", "{count} cartes"), ""),
        (("{count} card", "{count} cards"), ("une carte", "des cartes"), "lacks {count}"),
        (("Play one.", "Play {shape}."), ("Jouez-en une.", "Jouez {shape}."), ""),
        (("{count} card", "{count} cards"), ("une carte", ""), "is not translated"),
        (("{count} card", "{count} cards"), ("{count} cartes",), "needs 2 forms"),
    ],
)
def test_what_is_wrong_with_a_translation(english, translation, fault):
    assert update.fault_in(Message(english, translation), 2) == fault


def test_an_update_keeps_what_was_translated(translate, tmp_path, wanted):
    translate("nl", {"you|You": "U"})
    path = tmp_path / "nl.po"
    before = path.read_text("utf-8")
    update.save(update.updated(path, wanted), path)
    assert path.read_text("utf-8") == before and 'msgstr "U"' in before


@pytest.mark.parametrize("code", ["pt_BR", "zh_TW", "es_419", "it"])
def test_a_language_is_started_by_its_code(code, tmp_path, monkeypatch, wanted):
    monkeypatch.setattr(update, "FOLDER", tmp_path)
    monkeypatch.setattr(update, "template", lambda: wanted)
    for wrong in (code.swapcase(), f"{code}-x", f"../{code}", f"{code}.UTF-8", "xx"):
        with pytest.raises(SystemExit, match="is not a language's code"):
            update.main([code, wrong])
    assert not any(tmp_path.glob("*.po"))
    update.main([code])
    assert [it.name for it in tmp_path.glob("*.po")] == [f"{code}.po"]


def faults_of_call(call, at_import):
    name, first = call.func.id, call.args[0]
    if at_import and name in ("_", "ngettext", "pieces", "say"):
        yield "is said before the language is known"
    if name != "phrase" and isinstance(first, ast.JoinedStr | ast.BinOp):
        yield "is not a whole sentence"
    if name in ("say", "N_") or not isinstance(first, ast.Constant):
        return
    sentence, given = first.value, {it.arg for it in call.keywords}
    if name == "phrase" and (sentence := SENTENCES.get(first.value)) is None:
        yield "has no sentence"
    if name == "ngettext":
        sentence, given = (sentence, call.args[1].value), given | {"count"}
    needed = {found for found, _style in PLACEHOLDER.findall(str(sentence))}
    needed |= {"count"} if isinstance(sentence, tuple) else set()
    if None not in given and needed - given:
        yield f"lacks {needed - given}"


def calls(node, at_import=True):
    at_import = at_import and not isinstance(
        node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    )
    speakers = ("_", "N_", "ngettext", "pieces", "phrase", "say")
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in speakers and node.args:
        yield node, at_import
    for child in ast.iter_child_nodes(node):
        yield from calls(child, at_import)


def test_every_call_fits_its_sentence():
    faults = []
    for name, path in sources():
        source = path.read_text("utf-8")
        if path.suffix == ".js":
            keys = re.findall(r'\bphrase\(\s*"(.*?)"', source)
            faults += [f"{name}: {key} has no sentence" for key in keys if key not in SENTENCES]
            glued = re.findall(r"\b(?:_|N_|ngettext|pieces)\(\s*`.*", source)
            faults += [f"{name}: {call} is not a whole sentence" for call in glued]
        elif "president.words" in source:
            for call, at_import in calls(ast.parse(source)):
                faults += [f"{name}:{call.lineno} {it}" for it in faults_of_call(call, at_import)]
    assert faults == []
