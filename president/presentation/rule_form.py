"""All that a rule editor shows, in the language being spoken. The two editors only draw it."""

from collections.abc import Mapping

from president.engine.errors import Mistake
from president.engine.interplay import contradictions, idle
from president.engine.option import RANK_WORDS, Option, Value
from president.engine.options import OPTIONS, Rules
from president.engine.rules import PRESET_BLURBS, PRESETS, briefly, redrafted
from president.engine.titles import title_of
from president.engine.values import LONGEST_TITLE, TITLES, read_value
from president.presentation.first_questions import Settings, first_questions
from president.presentation.rule_names import presets_in_order
from president.presentation.rulebook import HEADINGS, label, pack_words, rule_sentence, sentence
from president.protocol.rule_text import RuleAnswer, RuleField, RuleForm, RuleQuestion
from president.words import Phrase, _, capitalised, english, in_a_row, phrase, say
from president.words.names import ranks_name

_TYPED = "number", "numbers", "ranks", "titles"


def edited(rules: Rules, change: Mapping[str, object]) -> Rules:
    """The rules with a change, contradictory or not. A bad value is refused by its label."""
    for name, value in change.items():
        option = OPTIONS.get(name)
        if option and option.form in _TYPED and isinstance(read_value(option, value), Phrase):
            raise Mistake(what_to_type(option))
    draft = redrafted(rules, change)
    if "title_names" in change and isinstance(names := draft.title_names, tuple):
        # A title that was left as it was shown stays ready-made, and so follows each language.
        kept = [title_of(rules, at) for at in range(TITLES)]
        pairs = zip(kept, names, strict=True)
        own = [
            english(it) if isinstance(it, Phrase) and say(it) == name else name
            for it, name in pairs
        ]
        return redrafted(draft, {"title_names": own})
    return draft


def what_to_type(option: Option) -> Phrase:
    if option.form == "titles":
        return phrase("type.titles", count=LONGEST_TITLE)
    return phrase(f"type.{option.form}", label=_(option.title), low=option.low, high=option.high)


def rule_form(rules: Rules) -> RuleForm:
    problem, marked = "", tuple[str, ...]()
    if clash := next(contradictions(rules), None):
        marked = clash.options
        labels = {key: label(rules, name) for key, name in zip("abcde", marked, strict=False)}
        problem = _(clash.in_an_editor, count=clash.number, **labels)
    titles = [title_of(rules, title) for title in range(TITLES)]
    return RuleForm(
        rules.every_option(),
        briefly(rules),
        _(PRESET_BLURBS[rules.preset]),
        [say(it) if isinstance(it, Phrase) else it for it in titles],
        [_question(rules, text, answers) for text, answers in first_questions(rules).items()],
        [_field(rules, name, name in marked) for name in OPTIONS],
        problem,
        *presets_in_order(),
    )


def _answer(rules: Rules, text: str, change: Settings) -> RuleAnswer:
    return RuleAnswer(text, change, all(getattr(rules, name) == change[name] for name in change))


def _question(rules: Rules, text: str, answers: dict[str, Settings]) -> RuleQuestion:
    about = dict.fromkeys(name for change in answers.values() for name in change)
    help = in_a_row(*(rule_sentence(rules, name) for name in about))
    pack = pack_words(rules)
    offered = [_answer(rules, _(it, **pack), change) for it, change in answers.items()]
    return RuleQuestion(_(text, **pack), offered, help)


def _field(rules: Rules, name: str, marked: bool) -> RuleField:
    option, value = OPTIONS[name], getattr(rules, name)
    moot = idle(rules, name)
    return RuleField(
        name,
        option.form,
        _(HEADINGS[option.section]),
        label(rules, name),
        _help(rules, name),
        _ranks_to_toggle(rules, name)
        if option.form == "ranks"
        else [_answer(rules, text, {name: it}) for it, text in _values(option).items()],
        option.low,
        option.high,
        value != getattr(PRESETS[rules.preset], name),
        marked,
        _(moot.why, a=label(rules, moot.needs)) if moot else "",
    )


def _ranks_to_toggle(rules: Rules, name: str) -> list[RuleAnswer]:
    """Any number are `chosen`, and each one's change puts it in or takes it out."""
    now = getattr(rules, name)
    words = sorted(RANK_WORDS, key=lambda word: word != "2")
    return [
        RuleAnswer(
            word, {name: tuple(it for it in words if (it in now) != (it == word))}, word in now
        )
        for word in words
    ]


def _help(rules: Rules, name: str) -> str:
    """What the option does, or while it does nothing, what it could do."""
    option, value = OPTIONS[name], getattr(rules, name)
    if option.form == "switch":
        return sentence(rules, name, True)
    if said := sentence(rules, name, value):
        return said
    return _("Not in use. For example: {rule}", rule=sentence(rules, name, option.example))


def _values(option: Option) -> dict[Value, str]:
    """The values that can be picked, with their labels."""
    if option.form == "switch":
        return {False: _("switch|off"), True: _("switch|on")}
    if option.form == "rank":
        ranks = RANK_WORDS.values()
        named = {option.value_for(rank): capitalised(say(ranks_name(rank))) for rank in ranks}
        return {False: _("ranks|None"), **named}
    return {value: _(word.label) for value, word in option.words.items()}
