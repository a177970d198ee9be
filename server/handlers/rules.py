"""Requests about rule sets, for a client that has no engine."""

from functools import cache

from president.bots import LEVELS
from president.engine.options import OPTIONS, Rules
from president.engine.rules import (
    PRESET_BLURBS,
    PRESETS,
    STANDARD,
    draft_from,
    rules_from,
    rules_from_toml,
    rules_name,
)
from president.presentation.primer import primer
from president.presentation.rule_form import edited, rule_form
from president.presentation.rulebook import label, option_help, rule_sentences, rulebook
from president.protocol import replies, requests
from president.protocol.models import OptionInfo, PresetInfo
from president.protocol.text import REACTIONS
from president.server.handlers.registry import handles
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.words import speaking


@cache
def catalogue() -> replies.Catalogue:
    presets = [
        PresetInfo(name, PRESET_BLURBS[name], it.every_option()) for name, it in PRESETS.items()
    ]
    options = [
        OptionInfo(
            name, it.section, label(STANDARD, name), option_help(name), it.choices, it.low, it.high
        )
        for name, it in OPTIONS.items()
    ]
    return replies.Catalogue(tuple(presets), tuple(options), tuple(LEVELS), REACTIONS)


@handles(requests.GetCatalogue, cost=2)
async def _catalogue(server: Server, caller: Caller, request: object) -> replies.Catalogue:
    return catalogue()


def _book(rules: Rules) -> replies.Rulebook:
    written, card = rules.every_option(), rule_sentences(rules)
    book, tips = rulebook(rules), primer(rules)
    return replies.Rulebook(rules_name(rules), written, [*card.values()], book, card, tips)


@handles(requests.Explain)
async def _explain(server: Server, caller: Caller, request: requests.Explain) -> replies.Rulebook:
    with speaking(request.language):
        return _book(rules_from(request.rules))


@handles(requests.EditRules, cost=3)
async def _edit(server: Server, caller: Caller, request: requests.EditRules) -> replies.RuleEditing:
    with speaking(request.language):
        return replies.RuleEditing(rule_form(edited(draft_from(request.rules), request.change)))


@handles(requests.ReadRules, cost=10)
async def _read(server: Server, caller: Caller, request: requests.ReadRules) -> replies.Rulebook:
    return _book(rules_from_toml(request.text.encode()))
