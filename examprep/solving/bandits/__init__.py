from examprep.errors import Unsolvable
from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving.work import Work


def takes(ask: Ask, setup: Setup) -> bool:
    return False


def answer(ask: Ask, work: Work) -> None:
    raise Unsolvable(f"{ask.find} cannot be worked out from this data.")
