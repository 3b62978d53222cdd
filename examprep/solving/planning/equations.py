"""The Bellman equations of states that lead to one another, and the choice of actions that solves them best."""

from collections.abc import Mapping
from dataclasses import dataclass

import sympy

from examprep.errors import Diverges
from examprep.notation.formula import compare, total
from examprep.problem.naming import listed
from examprep.solving.linear import fixed_point

WARM_START = 12  # states, past which floats find a good first policy
WARM_SWEEPS = 150


@dataclass(frozen=True, slots=True)
class Equation:
    """V(s) = constant + Σ weights[s′] V(s′). It `ends` if it is discounted, or may lead away from these states."""

    constant: sympy.Expr
    weights: Mapping[str, sympy.Expr]
    ends: bool

    def value(self, values: Mapping[str, sympy.Expr]) -> sympy.Expr:
        return self.constant + total(weight * values[state] for state, weight in self.weights.items())

    def at(self, point: Mapping[sympy.Symbol, sympy.Expr]) -> "Equation":
        weights = {state: weight.xreplace(point) for state, weight in self.weights.items()}
        return Equation(self.constant.xreplace(point), weights, self.ends)


Options = Mapping[str, Mapping[str, Equation]]  # by state, then action
IDLE = Equation(sympy.S.Zero, {}, ends=True)  # circling for ever without reward


class Endless(Diverges):
    """Undiscounted states from which the rewards go on for ever."""

    def __init__(self, states: list[str]) -> None:
        subject = f"The values of {listed(states)} diverge" if states[1:] else f"The value of {states[0]} diverges"
        super().__init__(f"{subject}: γ = 1, and the rewards from there never end.")
        self.states = states


class NoWayOut(Endless):
    """The rewards are forced on the agent, who might do better never to come here."""


def solve(equations: Mapping[str, Equation]) -> dict[str, sympy.Expr]:
    constants = {state: each.constant for state, each in equations.items()}
    return fixed_point(constants, {state: each.weights for state, each in equations.items()})


def best_equations(options: Options, sign: int, point: Mapping[sympy.Symbol, sympy.Expr]) -> dict[str, Equation]:
    """Policy iteration, with symbols set to `point`. A state keeps its action on a tie, so that it cannot cycle."""
    idle = _can_idle(options)
    exact = {state: [*each.values(), *[IDLE] * (state in idle)] for state, each in options.items()}
    sampled = {state: [equation.at(point) for equation in each] for state, each in exact.items()} if point else exact
    policy = _ending_policy(sampled)
    if len(policy) < len(options):
        raise NoWayOut(list(options))
    is_stable = all(len(each) == 1 for each in exact.values())
    if not is_stable and len(options) > WARM_START:
        policy = _warm_start(sampled, sign) or policy
    while not is_stable:
        values, is_stable = solve({state: sampled[state][i] for state, i in policy.items()}), True
        for state, rivals in sampled.items():
            top = values[state]
            for i, equation in enumerate(rivals):
                if compare(value := equation.value(values), top) == sign:
                    policy[state], top, is_stable = i, value, False
        if len(_ending_policy({state: [sampled[state][i]] for state, i in policy.items()})) < len(options):
            raise Endless(list(options))
    return {state: exact[state][policy[state]] for state in options}


def _can_idle(options: Options) -> set[str]:
    """The states from which an undiscounted agent can go on for ever, earning nothing."""
    idle = set(options)
    while True:
        still = {
            state
            for state in idle
            if any(
                not each.ends and each.constant == 0 and set(each.weights) <= idle for each in options[state].values()
            )
        }
        if still == idle:
            return idle
        idle = still


def _ending_policy(options: Mapping[str, list[Equation]]) -> dict[str, int]:
    """For each state that can, an action that ends or that leads towards one that does."""
    policy: dict[str, int] = {}
    while True:
        found = {
            state: i
            for state, rivals in options.items()
            if state not in policy
            for i, each in enumerate(rivals)
            if each.ends or any(other in policy for other in each.weights)
        }
        if not found:
            return policy
        policy |= found


def _warm_start(options: Mapping[str, list[Equation]], sign: int) -> dict[str, int] | None:
    """A nearly optimal policy from value iteration in floats, which saves most of the exact rounds."""
    rough = {
        state: [(sign * float(x.constant), [(other, float(w)) for other, w in x.weights.items()]) for x in rivals]
        for state, rivals in options.items()
    }
    values, policy = dict.fromkeys(options, 0.0), {}
    for _ in range(WARM_SWEEPS):
        for state, rivals in rough.items():
            worths = [constant + sum([w * values[other] for other, w in weights]) for constant, weights in rivals]
            values[state] = max(worths)
            policy[state] = worths.index(values[state])
    chosen = {state: [options[state][i]] for state, i in policy.items()}
    return policy if len(_ending_policy(chosen)) == len(options) else None
