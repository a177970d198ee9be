"""Translations that are right alone, and could mislead beside what shares their screen."""

import re

import pytest

from president.words import _, phrase, say, speaking
from president.words.catalogue import ENGLISH, catalogue, codes
from president.words.names import ordinal

YOU = {"fr": "vous|votre", "de": "sie|ihre", "es": "usted", "ja": "あなた"}
PAUSE = {"fr": "pause", "de": "paus", "es": "pausa", "ja": "停止"}
MOVING_TO_ANOTHER = {"fr": "changer de", "de": "wechseln", "es": "cambiar de", "ja": "を変更"}


def said(code, *messages):
    assert set(messages) <= set(catalogue(code).translations), "The English has changed."
    with speaking(code):
        return [_(it, place=ordinal(2), title="X").lower() for it in messages]


@pytest.mark.parametrize("code", YOU)
def test_a_result_under_the_winners_name_says_that_it_is_the_readers(code):
    results = said(
        code,
        "It counts as a win for you.",
        "It counts as a loss for you.",
        "You finished {place}, which makes you {title}.",
    )
    with speaking(code):
        results.append(say(phrase("finished.you", place=ordinal(2))).lower())
    assert [it for it in results if not re.search(YOU[code], it) or it.startswith("elle")] == []


@pytest.mark.parametrize("code", PAUSE)
def test_only_one_item_of_a_menu_says_pause(code):
    sitting_out = "Sit out", "Sit out from the next round", "Sit out from the next deal"
    pause, *others = said(code, "Pause the match", *sitting_out)
    assert PAUSE[code] in pause and not any(PAUSE[code] in it for it in others)


@pytest.mark.parametrize("code", MOVING_TO_ANOTHER)
def test_a_tables_settings_do_not_read_as_leaving_it(code):
    assert MOVING_TO_ANOTHER[code] not in said(code, "Change table")[0]


@pytest.mark.parametrize("code", [it for it in codes() if it != ENGLISH])
def test_the_items_of_one_menu_stay_distinct(code, wanted):
    for menu in ("client/terminal/pages/offers.py", "client/web/table/offers.js"):
        items = [it.id for it in wanted if (menu, 0) in it.locations and not it.context]
        labels = [catalogue(code).sentence(it) for it in items if isinstance(it, str)]
        assert labels and {it for it in labels if labels.count(it) > 1} == set()
