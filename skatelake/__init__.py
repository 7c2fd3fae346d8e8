"""Skate a frozen lake, then watch a Q-learning agent learn it. docs/python.md is the guide to this interface."""

from skatelake.api import compare, load_map, optimum, plot, save, solve, start, train, verdict
from skatelake.errors import InputError
from skatelake.files.map_file import parse_map
from skatelake.lake.lake import Lake
from skatelake.learning.run import Run
from skatelake.learning.settings import Settings
from skatelake.learning.study import Study

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Lake",
    "Run",
    "Settings",
    "Study",
    "compare",
    "load_map",
    "optimum",
    "parse_map",
    "plot",
    "save",
    "solve",
    "start",
    "train",
    "verdict",
]
