"""Returns seen from one step: the full return, the n-step return and the λ-return."""

from collections.abc import Sequence

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.solving.learning.actions import weighted_values
from examprep.solving.learning.learner import UPDATES, Learner, move_to_target
from examprep.solving.learning.moves import Move, require_unbroken
from examprep.solving.learning.targets import ends_episode, lookahead
from examprep.solving.planning.formulas import policy_average
from examprep.solving.returns import discounted, discounted_return
from examprep.solving.rules import Convention, rule
from examprep.solving.work import Work

MAX_HORIZON = 100  # the steps of an n-step return or a λ-return
FORWARD_UPDATES = Convention(UPDATES.key, dict(reversed(list(UPDATES.options.items()))))


@rule("n-step return", "G_t^{(n)}", rewards=["R_{t+k+1}"], gamma="γ", n="n", value="V(S_{t+n})")
def n_step_return(rewards: Sequence[Operand], gamma: Operand, n: Operand, value: Operand) -> Operand:
    return total(discounted(rewards, gamma)) + gamma**n * value


@rule("n-step return", "G_t^{(n)}", rewards=["R_{t+k+1}"], gamma="γ", n="n", value="Q(S_{t+n}, A_{t+n})")
def n_step_action_return(rewards: Sequence[Operand], gamma: Operand, n: Operand, value: Operand) -> Operand:
    return n_step_return(rewards, gamma, n, value)


@rule("λ-return", "G_t^λ", lam="λ", ns=["n"], returns=["G_t^{(n)}"], last="N", full="G_t")
def lambda_return(
    lam: Operand, ns: Sequence[Operand], returns: Sequence[Operand], last: Operand, full: Operand
) -> Operand:
    return (1 - lam) * total(lam ** (n - 1) * g for n, g in zip(ns, returns, strict=True)) + lam ** (last - 1) * full


@rule("Return of the last step", "G_t", reward="R_{t+1}")
def last_return(reward: Operand) -> Operand:
    return reward


def full_return_of(learner: Learner, move: Move, name: Name) -> sympy.Expr:
    moves = move.onwards()
    require_end(moves[-1])
    if len(moves) == 1 and learner.setup.gamma is None:
        return learner.step(move, "return", name, last_return, reward=move.reward)
    rewards = [each.reward for each in moves]
    return learner.step(move, "return", name, discounted_return, rewards=rewards, gamma=learner.gamma)


def require_end(last: Move) -> None:
    if not last.ends:
        raise Unsolvable(
            f"A full return needs the episode to end, but the data stops at {last}. "
            f"If the episode ends there, list {last.next or last.state} in `terminal`."
        )


def n_step_return_of(learner: Learner, move: Move, n: int, method: str, name: Name) -> sympy.Expr:
    if not 1 <= n <= MAX_HORIZON:
        raise Unsolvable(f"n must lie between 1 and {MAX_HORIZON}, not {n}.")
    moves = move.onwards(n)
    last = moves[-1]
    if learner.work.use(ends_episode)(last):
        return full_return_of(learner, move, name)
    if len(moves) < n:
        raise Unsolvable(f"A {n}-step return from {move.state} needs {n} rewards, but the data has {len(moves)}.")
    if method == "expected-sarsa":
        id = f"{move.id}/expected{n}"
        inputs = weighted_values(learner, id, last.next_state)
        value = learner.work.step(id, Name("V", (last.next_state,)), policy_average, **inputs)
    else:
        value = lookahead(learner, last, method)[1]["value"]
    rule = n_step_action_return if method == "sarsa" else n_step_return
    rewards = [each.reward for each in moves]
    return learner.step(
        move, f"return{n}", name, rule, rewards=rewards, gamma=learner.gamma, n=sympy.Integer(n), value=value
    )


def lambda_return_of(learner: Learner, move: Move, method: str, name: Name) -> sympy.Expr:
    moves = move.onwards(MAX_HORIZON + 1)
    if len(moves) > MAX_HORIZON:
        raise Unsolvable(f"A λ-return takes at most {MAX_HORIZON} steps. Use `method: td` with `lambda` instead.")
    if len(moves) == 1 or learner.lam in (0, 1):  # all the weight is on one return
        return n_step_return_of(learner, move, len(moves) if learner.setup.lam == 1 else 1, method, name)
    if not moves[-1].ends:
        learner.work.note("The data stops before the episode ends, so the longest return takes the remaining weight.")
    returns = [
        n_step_return_of(learner, move, n, method, Name(f"G^{{({n})}}", name.of)) for n in range(1, len(moves) + 1)
    ]
    return learner.step(move, "lambda-return", name, lambda_return, **mixture(learner.work, learner.lam, returns))


def mixture(work: Work, lam: sympy.Expr, returns: list[sympy.Expr]) -> dict[str, Operand]:
    """The inputs of `lambda_return`, given the 1-step, 2-step, ... and full returns."""
    work.reason("The n-step return has weight (1 − λ)λ^(n−1), and the last, N-step one takes all that is left.")
    *ns, last = map(sympy.Integer, range(1, len(returns) + 1))
    return {"lam": lam, "ns": ns, "returns": returns[:-1], "last": last, "full": returns[-1]}


def learn(learner: Learner) -> None:
    learner.allow(sum(len(episode) ** 3 // 6 for episode in learner.episodes))
    for episode in learner.each_episode(FORWARD_UPDATES):
        require_unbroken(episode, "The λ-return")
        for move in episode:
            with learner.updating(move):
                name = learner.named("G^λ", move)
                target = lambda_return_of(learner, move, "td" if learner.kind == "V" else "sarsa", name)
                move_to_target(learner, move, learner.keep("target", move, name, target))
