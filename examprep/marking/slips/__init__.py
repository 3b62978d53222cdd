"""The catalogue of wrong methods: one module for each family, each with its list `SLIPS`."""

from functools import cache
from importlib import import_module

from examprep.marking.slips.slip import Slip


@cache
def all_slips() -> list[Slip]:
    families = ("bandits", "learning", "episodes", "planning")
    return [slip for family in families for slip in import_module(f"{__name__}.{family}").SLIPS]
