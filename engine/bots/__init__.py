"""Bots: policies over a seat's view."""

from collections.abc import Callable
from random import Random

from president.engine.bots.base import Bot
from president.engine.bots.expert import ExpertBot
from president.engine.bots.sharp import SharpBot
from president.engine.bots.simple import CasualBot, RandomBot

LEVELS: dict[str, Callable[[Random], Bot]] = {
    "random": RandomBot,
    "casual": CasualBot,
    "sharp": SharpBot,
    "expert": ExpertBot,
}
