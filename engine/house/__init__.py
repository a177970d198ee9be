"""The optional rules of play, each a small class that is named after its option."""

from president.engine.house import clearing, duties, following, going_out, order
from president.engine.house.base import HouseRule

# Rules act in this order, and each sees what those before it have added to a play's outcome.
HOUSE_RULES: tuple[type[HouseRule], ...] = (
    following.TransparentRank,
    clearing.SpadeThree,
    clearing.TwoClears,
    clearing.QuadClears,
    clearing.CompletionClears,
    clearing.EightCuts,
    clearing.JumpIn,
    following.JokerBeatsAll,
    following.BiggerSets,
    following.RunAbove,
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
    going_out.Downfall,
)
