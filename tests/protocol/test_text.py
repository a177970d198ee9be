import pytest

from president.protocol.text import BadName, checked_name, harmless, skeleton

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "text",
    [
        "مهدی\u200cرضا",
        SCOTLAND,
        "👩\u200d🚀 ❤\ufe0f",
        "ශ්\u200dරී",
        "สวัสดี\u200bครับ",
        "ᠬᠠᠷ\u180eᠠ",
        "\u0600١٢",
        "שלום!\u200f",
    ],
)
def test_real_text_arrives_whole(text):
    assert harmless(text) == checked_name(text) == text


@pytest.mark.parametrize(
    "char", "\x00\x1b\x7f\x9b\u202e\u2067\ud83d\U000e0067\U000e007f", ids=ascii
)
def test_what_controls_reorders_or_hides_is_replaced(char):
    assert harmless(f"a{char}b") == "a\ufffdb"


@pytest.mark.parametrize(
    "name", ["", " ", "\u200c", "\u200d \u200b", "\u3164", "\u2800", "\ufe0f", "\u0301"], ids=ascii
)
def test_a_name_is_visible(name):
    with pytest.raises(BadName):
        checked_name(name)


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", "ANN", "ann", "A\u200cnn", "Аnn", "Αnn", "Ａｎｎ", "Ann\u3164", "Ann \u2800"],
        ["Bill", "BiII", "BILL", "Bi11"],
        ["Zoë", "Zoe\u0308", "Z0Ë"],
        ["Анна", "анна", "АННА"],
        ["Νίκος", "νίκος", "ΝΊΚΟΣ"],
    ],
    ids=ascii,
)
def test_names_that_look_alike_have_one_skeleton(names):
    assert len(set(map(skeleton, names))) == 1


def test_names_that_look_different_do_not():
    names = ["Ann", "Ann 2", "Anna", "Zoe", "Zoë", "Bo", "Во́ва", "太郎", "次郎", "علي", "عمر", "🐱"]
    assert len(set(map(skeleton, names))) == len(names)
