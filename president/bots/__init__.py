"""Bots: policies over a seat's view."""

from collections.abc import Callable
from random import Random

from president.bots.base import Bot
from president.bots.expert import ExpertBot
from president.bots.sharp import SharpBot
from president.bots.simple import CasualBot, RandomBot

LEVELS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    "casual": CasualBot,
    "sharp": SharpBot,
    "expert": ExpertBot,
}
