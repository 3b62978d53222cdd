"""Questions that are answered in symbols or words: a method's rules, and the Robbins-Monro conditions."""

from importlib import import_module

from examprep.errors import Unsolvable
from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving.work import Work

MODULES = {"rule": "statements", "robbins-monro": "schedules"}


def takes(ask: Ask, setup: Setup) -> bool:
    return ask.quantity in MODULES


def answer(ask: Ask, work: Work) -> None:
    if ask.of:
        raise Unsolvable(f"`{ask.quantity}` takes no name in brackets. It reads `method` or `alpha`.")
    import_module(f"{__name__}.{MODULES[ask.quantity]}").answer(work)
