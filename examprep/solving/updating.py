"""The rule that every incremental method shares: move the estimate a fraction of the way to a target."""

from examprep.notation.formula import Operand
from examprep.solving.rules import rule


@rule("Update", "new", assigns=True, old="old", alpha="α", target="target")
def move_towards(old: Operand, alpha: Operand, target: Operand) -> Operand:
    return old + alpha * (target - old)
