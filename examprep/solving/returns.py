"""The discounted return, of rewards that end and of rewards that repeat for ever."""

from collections.abc import Sequence

from examprep.notation.formula import Formula, Operand, total
from examprep.solving.rules import rule

MOST_REWARDS = 1000  # listed for one return


def discounted(rewards: Sequence[Operand], gamma: Operand) -> list[Operand]:
    """Each reward times γ to the power of its delay. The first has no delay."""
    if rewards and isinstance(rewards[0], Formula) and rewards[0].is_indexed:
        return [gamma ** Formula("symbol", ("k",)) * rewards[0]]
    return [r if k == 0 else gamma * r if k == 1 else gamma**k * r for k, r in enumerate(rewards)]


@rule("Discounted return", "G_t", rewards=["R_{t+k+1}"], gamma="γ")
def discounted_return(rewards: Sequence[Operand], gamma: Operand) -> Operand:
    return total(discounted(rewards, gamma))


@rule("One reward for ever", "G", reward="R", gamma="γ")
def endless_return(reward: Operand, gamma: Operand) -> Operand:
    return reward / (1 - gamma)


@rule("A cycle of m rewards for ever", "G", cycle="G_{cycle}", gamma="γ", length="m")
def cyclic_return(cycle: Operand, gamma: Operand, length: Operand) -> Operand:
    return cycle / (1 - gamma**length)


@rule("The first n rewards, then the rest", "G", first="G_{first}", gamma="γ", delay="n", rest="G_{rest}")
def joined_return(first: Operand, gamma: Operand, delay: Operand, rest: Operand) -> Operand:
    return first + gamma**delay * rest
