"""All that a rule editor shows, in the language being spoken. The two editors only draw it."""

from collections.abc import Mapping

from president.engine.errors import Mistake
from president.engine.interplay import contradictions, idle
from president.engine.option import RANK_WORDS, Option, Value
from president.engine.options import OPTIONS, Rules
from president.engine.rules import PRESET_BLURBS, PRESETS, briefly, redrafted
from president.engine.titles import title_of
from president.engine.values import LONGEST_TITLE, TITLES, read_value
from president.presentation.first_questions import QUESTIONS, Settings
from president.presentation.rulebook import HEADINGS, rule_sentence, sentence
from president.protocol.rule_text import RuleAnswer, RuleField, RuleForm, RuleQuestion
from president.words import Phrase, _, capitalised, phrase, say
from president.words.names import ranks_name

_TYPED = "number", "numbers", "titles"


def edited(rules: Rules, change: Mapping[str, object]) -> Rules:
    """The rules with a change, contradictory or not. A bad value is refused by its label."""
    for name, value in change.items():
        option = OPTIONS.get(name)
        if option and option.form in _TYPED and isinstance(read_value(option, value), Phrase):
            raise Mistake(what_to_type(option))
    return redrafted(rules, change)


def what_to_type(option: Option) -> Phrase:
    label, low, high = _(option.title), option.low, option.high
    if option.form == "titles":
        return phrase("type.titles", count=LONGEST_TITLE)
    return phrase(f"type.{option.form}", label=label, low=low, high=high)


def rule_form(rules: Rules) -> RuleForm:
    problem, marked = "", tuple[str, ...]()
    if clash := next(contradictions(rules), None):
        marked = clash.options
        labels = {key: _(OPTIONS[name].title) for key, name in zip("abcde", marked, strict=False)}
        problem = _(clash.in_an_editor, count=clash.number, **labels)
    titles = [title_of(rules, title) for title in range(TITLES)]
    return RuleForm(
        rules.written_out(),
        briefly(rules),
        _(PRESET_BLURBS[rules.preset]),
        [say(it) if isinstance(it, Phrase) else it for it in titles],
        [_question(rules, text, answers) for text, answers in QUESTIONS.items()],
        [_field(rules, name, name in marked) for name in OPTIONS],
        problem,
    )


def _answer(rules: Rules, label: str, change: Settings) -> RuleAnswer:
    return RuleAnswer(label, change, all(getattr(rules, name) == change[name] for name in change))


def _question(rules: Rules, text: str, answers: dict[str, Settings]) -> RuleQuestion:
    about = dict.fromkeys(name for change in answers.values() for name in change)
    help = " ".join(filter(None, (rule_sentence(rules, name) for name in about)))
    offered = [_answer(rules, _(label), change) for label, change in answers.items()]
    return RuleQuestion(_(text), offered, help)


def _field(rules: Rules, name: str, marked: bool) -> RuleField:
    option, value = OPTIONS[name], getattr(rules, name)
    moot = idle(rules, name)
    return RuleField(
        name,
        option.form,
        _(HEADINGS[option.section]),
        _(option.title),
        _help(rules, name),
        [_answer(rules, label, {name: it}) for it, label in _values(option).items()],
        option.low,
        option.high,
        value != getattr(PRESETS[rules.preset], name),
        marked,
        _(moot.why, a=_(OPTIONS[moot.needs].title)) if moot else "",
    )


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
