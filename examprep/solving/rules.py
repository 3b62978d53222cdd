"""The three replaceable pieces that a method is made of: rules, choices and conventions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from examprep.notation.formula import Formula, Operand, leaf
from examprep.notation.names import symbol_text
from examprep.notation.printing import TEXT


@dataclass(frozen=True, eq=False)
class Rule:
    """One formula of the textbook. Calling it computes, on sympy numbers, floats or arrays alike."""

    compute: Callable[..., Operand]
    title: str
    result: str
    symbols: Mapping[str, str | list[str]]
    assigns: bool

    def __call__(self, *args: Operand, **inputs: Operand) -> Operand:
        return self.compute(*args, **inputs)

    @property
    def formula(self) -> Formula:
        """The rule in symbols."""
        leaves = {
            name: Formula("symbol", (symbol,)) if isinstance(symbol, str) else (Formula("each", (symbol[0],)),)
            for name, symbol in self.symbols.items()
        }
        return leaf(self.compute(**leaves))

    @property
    def text(self) -> str:
        """The whole rule as one line of plain text."""
        return f"{symbol_text(self.result)} {'←' if self.assigns else '='} {TEXT.write(self.formula)}"

    def with_numbers(self, inputs: Mapping[str, Any]) -> Formula:
        leaves = {name: tuple(map(leaf, x)) if isinstance(x, tuple) else leaf(x) for name, x in inputs.items()}
        return leaf(self.compute(**leaves))


def rule(
    title: str, result: str, /, assigns: bool = False, **symbols: str | list[str]
) -> Callable[[Callable[..., Operand]], Rule]:
    """Declare a rule: its title, the symbol of its result, and each input's symbol (in a list if it is a sequence).

    @rule("Pseudo-regret", "R_T", gaps=["Δ_i"], pulls=["n_i"])
    def pseudo_regret(gaps, pulls):
        return total(gap * n for gap, n in zip(gaps, pulls))

    A rule that `assigns` is written with ← in place of =.
    """
    return lambda compute: Rule(compute, title, result, symbols, assigns)


@dataclass(frozen=True, eq=False)
class Convention:
    """Something on which courses differ. `options` maps each value to its sentence; the first is the default."""

    key: str
    options: Mapping[str, str]
