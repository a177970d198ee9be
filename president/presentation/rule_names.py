"""What a rule set is called."""

from collections.abc import Mapping

from president.engine.options import Rules
from president.engine.rules import changes


def name_among(saved: Mapping[str, Rules], rules: Rules) -> str:
    """The name under which these rules are saved, if they are. Its twin is in rule-editor.js.

    A family's rules keep their name over a different number of rounds, but a preset does too.
    """
    own = changes(rules).keys() - {"rounds"}
    lengths = {"rounds": rules.rounds}
    exact = [name for name, it in saved.items() if it == rules]
    near = [name for name, it in saved.items() if it.written_out() | lengths == rules.written_out()]
    return next(iter(exact + near if own else exact), "")
