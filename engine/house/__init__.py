"""The optional rules of play, each a small class that is named after its option."""

from president.engine.house import clearing, duties, following, going_out, order
from president.engine.house.base import HouseRule
from president.engine.options import Rules

# Rules act in this order, and each sees what those before it have added to a play's outcome.
HOUSE_RULES: tuple[type[HouseRule], ...] = (
    following.TransparentRank,
    clearing.SpadeThree,
    clearing.TwoClears,
    clearing.QuadClears,
    clearing.CompletionClears,
    clearing.EightCuts,
    clearing.UnbeatableClears,
    clearing.JumpIn,
    following.JokerBeatsAll,
    following.BiggerSets,
    following.RunAbove,
    following.JokerTopsRuns,
    following.MatchOrPass,
    following.SuitLock,
    following.LeadWholeRank,
    order.Revolution,
    order.RunRevolution,
    order.JackBack,
    order.NineReverses,
    order.EqualSkips,
    order.FiveSkips,
    order.PlayOnOwn,
    duties.SevenGives,
    duties.TenDiscards,
    going_out.FoulFinish,
    going_out.SpadeThreeFoul,
    going_out.ScumTakesLead,
    going_out.Downfall,
)
WORDING = {rule.option: rule.wording for rule in HOUSE_RULES if hasattr(rule, "wording")}


class InForce:
    """The house rules of one rule set, sorted by hook so that idle hooks are free."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.wild = rules.wild
        self.all = [
            rule(rules) for rule in HOUSE_RULES if getattr(rules, rule.option) not in (False, "off")
        ]
        self.trumping = self._using("trumps")
        self.counting = self._using("allows_count")
        self.outranking = self._using("outranks")
        self.forbidding = self._using("forbids")
        self.interrupting = self._using("interrupts")
        self.after_play = self._using("after_play")
        self.after_pass = self._using("after_pass")
        self.toppling = self._using("topples_president")
        self.bequeathing = self._using("bequeaths_lead")

    def _using(self, hook: str) -> list[HouseRule]:
        idle = getattr(HouseRule, hook)
        return [rule for rule in self.all if getattr(type(rule), hook) is not idle]
