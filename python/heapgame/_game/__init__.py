"""Any heap game from its rules, and the matches game."""

from heapgame._game.analysis import Analysis
from heapgame._game.game import Game
from heapgame._game.parity import ParityGame
from heapgame._game.position import Position
from heapgame._game.strategy import Strategy
from heapgame._game.summary import Summary

__all__ = ["Analysis", "Game", "ParityGame", "Position", "Strategy", "Summary"]
