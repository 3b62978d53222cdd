"""How values become chances of acting: ε-greedy and softmax. `state` is empty for a bandit."""

from collections.abc import Iterable, Mapping

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import LARGEST_EXPONENT, Operand, exp, total
from examprep.notation.names import Name
from examprep.solving.rules import Convention, rule
from examprep.solving.work import Work

EXPLORATION = Convention(
    "exploration",
    {
        "all": "ε is spread over all actions, the greedy one included.",
        "others": "ε is spread over the non-greedy actions only.",
    },
)


@rule("Chance of the greedy action", "π(a^*)", epsilon="ε", actions="K")
def greedy_chance(epsilon: Operand, actions: Operand) -> Operand:
    return 1 - epsilon + epsilon / actions


@rule("Chance of each of m tied greedy actions", "π(a^*)", epsilon="ε", actions="K", tied="m")
def tied_greedy_chance(epsilon: Operand, actions: Operand, tied: Operand) -> Operand:
    return (1 - epsilon) / tied + epsilon / actions


@rule("Chance of a non-greedy action", "π(a)", epsilon="ε", actions="K")
def exploring_chance(epsilon: Operand, actions: Operand) -> Operand:
    return epsilon / actions


@rule("Chance of each of m greedy actions, never explored", "π(a^*)", epsilon="ε", tied="m")
def exploiting_chance(epsilon: Operand, tied: Operand) -> Operand:
    return (1 - epsilon) / tied


@rule("Chance of a non-greedy action, sharing ε", "π(a)", epsilon="ε", actions="K", tied="m")
def others_chance(epsilon: Operand, actions: Operand, tied: Operand) -> Operand:
    return epsilon / (actions - tied)


@rule("Softmax", "π(a)", value="Q(a)", values=["Q(b)"], temperature="τ")
def softmax_chance(value: Operand, values: Operand, temperature: Operand) -> Operand:
    return exp(value / temperature) / total(exp(other / temperature) for other in values)


def epsilon_chance(work: Work, id: str, name: Name, is_greedy: bool, actions: int, tied: int = 1) -> sympy.Expr:
    """One action's chance, when `tied` of the `actions` are greedy."""
    epsilon, k, m = work.setup.epsilon, sympy.Integer(actions), sympy.Integer(tied)
    if epsilon is None:
        raise Missing("epsilon", "the exploration rate ε")
    if tied < actions and work.convention(EXPLORATION) == "others":
        if is_greedy:
            return work.step(id, name, exploiting_chance, epsilon=epsilon, tied=m)
        return work.step(id, name, others_chance, epsilon=epsilon, actions=k, tied=m)
    if is_greedy and tied > 1:
        return work.step(id, name, tied_greedy_chance, epsilon=epsilon, actions=k, tied=m)
    return work.step(id, name, greedy_chance if is_greedy else exploring_chance, epsilon=epsilon, actions=k)


def epsilon_greedy(work: Work, id: str, values: Mapping[str, sympy.Expr], *state: str) -> dict[str, sympy.Expr]:
    """Each action's chance, recorded as π(state, action). Tied greedy actions share equally."""
    greedy = work.best(f"{id}/greedy", Name("greedy", state), values)
    chances = {
        action: epsilon_chance(
            work, f"{id}/{action}", Name("π", (*state, action)), action in greedy, len(values), len(greedy)
        )
        for action in sorted(values, key=lambda action: action not in greedy)  # each under its own rule
    }
    return {action: chances[action] for action in values}


def softmax(work: Work, id: str, values: Mapping[str, sympy.Expr], *state: str) -> dict[str, sympy.Expr]:
    """Each action's chance, recorded as π(state, action)."""
    temperature = work.setup.temperature
    if temperature is None:
        raise Missing("temperature", "the softmax temperature")
    if temperature.is_positive is False:
        raise Unsolvable(f"The temperature must be above 0, not {temperature}.")
    if work.setup.minimise:
        raise Unsolvable("A softmax over costs is not supported. Write the costs as negative rewards.")
    check_exponents(value / temperature for value in values.values())
    inputs = {"values": list(values.values()), "temperature": temperature}
    return {
        action: work.step(f"{id}/{action}", Name("π", (*state, action)), softmax_chance, value=value, **inputs)
        for action, value in values.items()
    }


def check_exponents(exponents: Iterable[sympy.Expr]) -> None:
    sizes = (x for exponent in exponents for x in ([exponent] if exponent.is_number else exponent.atoms(sympy.Number)))
    if any(abs(size) > LARGEST_EXPONENT for size in sizes):
        raise Unsolvable(f"The softmax has an exponent past ±{LARGEST_EXPONENT}, which is the limit.")
