"""What every incremental method shares: moving the estimate a fraction of the way to a target."""

import sympy

from examprep.notation.formula import Operand
from examprep.solving.rules import rule

COUNTERS = N, T, K = sympy.symbols("n t k")  # of a step-size schedule: this entry's updates, steps, episodes
EXACT_UPDATES = 1000
DIGITS = 30  # kept once values are no longer exact


@rule("Update", "new", assigns=True, old="old", alpha="α", target="target")
def move_towards(old: Operand, alpha: Operand, target: Operand) -> Operand:
    return old + alpha * (target - old)
