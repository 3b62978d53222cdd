"""Which action is best when the values hold a symbol."""

from dataclasses import dataclass, field

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import best_names
from examprep.notation.printing import number_text
from examprep.solving.planning.world import World
from examprep.solving.roots import Span
from examprep.solving.switching import Options, best_at, between, chance_span, describe, stretches


@dataclass
class Judge:
    """An action is best if it is so for every value of the symbol or, when `at` is set, for that value."""

    world: World
    at: dict[sympy.Symbol, sympy.Expr] = field(default_factory=dict)
    choices: list[Options] = field(default_factory=list)  # every one that it has settled

    def best(self, options: Options) -> tuple[str, ...]:
        minimise = bool(self.world.setup.minimise)
        self.choices.append(options)
        for symbol, point in self.at.items():
            return best_at(options, symbol, point, minimise)
        first = next(iter(options.values()))
        symbols = set().union(*((value - first).free_symbols for value in options.values()))
        if len(symbols) != 1:
            return best_names(options, minimise)
        (symbol,) = symbols
        leads = {name: value - first for name, value in options.items()}
        found = stretches(symbol, self.span(symbol), lambda _: [leads], minimise)
        if found[1:]:
            sides = "; ".join(f"{' or '.join(each.best)} for {describe(symbol, each)}" for each in found)
            raise Unsolvable(f"The best action depends on {number_text(symbol)} ({sides}). Give it a value.")
        return found[0].best

    def span(self, symbol: sympy.Symbol) -> Span:
        """The values that the symbol may take."""
        setup = self.world.setup
        shares = [landing.chance for landing in self.world.all_landings()]
        shares += [x for x in (self.world.gamma, setup.epsilon) if x is not None]
        for stated in setup.policy.values() if isinstance(setup.policy, dict) else ():
            shares += stated.values() if isinstance(stated, dict) else ()
        return chance_span(symbol, shares)

    def sample(self, symbols: set[sympy.Symbol]) -> dict[sympy.Symbol, sympy.Expr]:
        """Values at which to look for a good policy, before it is checked in symbols."""
        return {symbol: between(*self.span(symbol)) for symbol in symbols} | self.at
