"""What the coming match is played under, where that is not what is on the table."""

from president.client.terminal.kit.dialogs import read
from president.client.terminal.kit.text import Text
from president.client.terminal.table_session import TableSession
from president.engine.options import OPTIONS
from president.engine.rules import rules_from, rules_name
from president.presentation.rulebook import rule_card, rule_sentence
from president.words import _


def coming_rules(session: TableSession) -> str:
    settings = session.next_settings
    name = settings.rules_title or rules_name(rules_from(settings.rules))
    return _("The next match is played under {rules}.", rules=name)


def rule_changes(session: TableSession) -> list[str]:
    view, coming = session.mirror.view, rules_from(session.next_settings.rules)
    if not view:
        return []
    said = (
        rule_sentence(coming, name) or (was and _("No longer: {rule}", rule=was))
        for name in session.table.rule_changes
        if name in OPTIONS
        for was in [rule_sentence(view.rules, name)]
    )
    return [it for it in said if it]


async def show_coming_rules(session: TableSession) -> None:
    changes = rule_changes(session)
    card = [it for it in rule_card(rules_from(session.next_settings.rules)) if it not in changes]
    lines: list[Text] = [coming_rules(session), "", [("accent", _("What changes"))], *changes]
    lines += ["", [("accent", _("What stays"))], *card] if card else []
    await read(session.app.ui, _("The next match"), lines)
