"""The Bellman equations, one piece at a time."""

from examprep.notation.formula import Operand, largest, smallest, total
from examprep.solving.returns import discounted_return, endless_return
from examprep.solving.rules import Rule, rule


@rule("Bellman lookahead", "Q(s, a)", chances=["p(s′, r|s, a)"], rewards=["r"], gamma="γ", values=["V(s′)"])
def lookahead(chances: Operand, rewards: Operand, gamma: Operand, values: Operand) -> Operand:
    return total(p * (r + gamma * v) for p, r, v in zip(chances, rewards, values, strict=True))


@rule("Lookahead over a sure move", "Q(s, a)", reward="r", gamma="γ", value="V(s′)")
def sure_lookahead(reward: Operand, gamma: Operand, value: Operand) -> Operand:
    return reward + gamma * value


@rule("Expected reward", "r(s, a)", chances=["p(r|s, a)"], rewards=["r"])
def expected_reward(chances: Operand, rewards: Operand) -> Operand:
    return total(p * r for p, r in zip(chances, rewards, strict=True))


@rule("Expected reward, given the landing", "r(s, a, s′)", chances=["p(s′, r|s, a)"], rewards=["r"])
def landing_reward(chances: Operand, rewards: Operand) -> Operand:
    return total(p * r for p, r in zip(chances, rewards, strict=True)) / total(chances)


@rule("The reward alone", "Q(s, a)", reward="r")
def sure_reward(reward: Operand) -> Operand:
    return reward


@rule("Transition probability", "p(s′|s, a)", chances=["p(s′, r|s, a)"])
def landing_chance(chances: Operand) -> Operand:
    return total(chances)


@rule("Average over the policy", "V(s)", chances=["π(a|s)"], values=["Q(s, a)"])
def policy_average(chances: Operand, values: Operand) -> Operand:
    return total(p * q for p, q in zip(chances, values, strict=True))


@rule("Value of the best action", "V^*(s)", values=["Q(s, a)"])
def best_value(values: Operand) -> Operand:
    return largest(values)


@rule("Cost of the best action", "V^*(s)", values=["Q(s, a)"])
def least_cost(values: Operand) -> Operand:
    return smallest(values)


@rule("Value of the action taken", "V(s)", value="Q(s, π(s))")
def taken_value(value: Operand) -> Operand:
    return value


@rule("Chance under the policy", "π(a)", chance="π(a|s)")
def taken_chance(chance: Operand) -> Operand:
    return chance


@rule("Solution of the Bellman equations", "V(s)", value="[(I - γP)^{-1} r]_s")
def solved_value(value: Operand) -> Operand:
    return value


RULES: dict[str, tuple[Rule, ...]] = {
    "return": (discounted_return, endless_return),
    "backup": (lookahead, policy_average),
    "evaluation": (lookahead, policy_average),
    "optimal": (lookahead, best_value),
    "value-iteration": (lookahead, best_value),
    "improvement": (lookahead, best_value),
    "policy-iteration": (lookahead, policy_average, best_value),
}
