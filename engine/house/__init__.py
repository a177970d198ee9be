"""The optional rules of play, each a small class that is named after its option."""

from president.engine.house import clearing, duties, following, going_out, order
from president.engine.house.base import HouseRule

# Rules act in this order: a 9 turns the direction before a 7 picks the next player.
HOUSE_RULES: tuple[type[HouseRule], ...] = (
    clearing.SpadeThree,
    clearing.JumpIn,
    clearing.TwoClears,
    clearing.QuadClears,
    clearing.CompletionClears,
    clearing.EightCuts,
    following.BiggerSets,
    following.MatchOrPass,
    following.SuitLock,
    following.LeadWholeRank,
    order.Revolution,
    order.JackBack,
    order.NineReverses,
    order.EqualSkips,
    order.FiveSkips,
    duties.SevenGives,
    duties.TenDiscards,
    going_out.FoulFinish,
    going_out.Downfall,
)
