"""What a part can ask for, written as on an exam paper: `regret`, `ucb(a1)`, `Q(s1, left)`."""

from typing import Annotated, Any

from examprep.problem.fields import about
from examprep.problem.setup import Setup

# Without a name in brackets, an ask means every arm, state or entry that there is.
QUANTITIES = {
    "regret": "the pseudo-regret, or expected regret",
    "regret-per-round": "the pseudo-regret over the number of rounds",
    "expected-total": "the expected sum of rewards, of the pulls made or of a policy over `horizon` rounds",
    "realised-regret": "the best mean's total less the rewards actually received",
    "gap": "gap(arm): the best true mean less the arm's",
    "mean": "mean(arm): an arm's true expected reward; every arm's without a name",
    "expected-reward": "the expected reward of one round under the policy, or of the only arm or action",
    "estimate": "estimate(arm): the sample average, or with `alpha` the constant-step estimate",
    "pulls": "pulls(arm): how often it was pulled",
    "bonus": "bonus(arm): the UCB exploration bonus",
    "ucb": "ucb(arm): the UCB index, and without a name also the arm played next",
    "posterior": "posterior(arm): the Beta posterior",
    "posterior-mean": "posterior-mean(arm)",
    "posterior-mode": "posterior-mode(arm)",
    "posterior-variance": "posterior-variance(arm)",
    "thompson": "the posteriors, each arm's chance under Thompson sampling, and the likeliest arm",
    "choice": "the arm that `method` plays next (likeliest, if random); `optimal` gives the truly best arm",
    "probability": "probability(arm) or probability(state, action): the chance that `method` or `policy` chooses it",
    "preference": "preference(arm): a gradient bandit's H",
    "baseline": "a gradient bandit's reward baseline",
    "exploratory": "the steps of `history` that must have been exploratory",
    "possibly-exploratory": "the steps that may have been",
    "regret-bound": "UCB1's bound on the regret",
    "pulls-bound": "pulls-bound(arm): UCB1's bound on a worse arm's pulls",
    "hoeffding": "Hoeffding's bound from `margin`, or the margin from `risk`",
    "return": "return, return(time) or return(state): discounted; n-step with `n`; the λ-return with `lambda`",
    "V": "V(state)",
    "Q": "Q(state, action)",
    "policy": "policy(state): every best action",
    "target": "target(time): what an update moves towards",
    "td_error": "td_error(time)",
    "trace": "trace(state) or trace(state, action): the eligibility trace",
    "ratio": "the importance-sampling ratio",
    "P": "P(state, action, next): a transition probability, given or estimated",
    "R": "R(state, action) or R(state, action, next): an expected reward, given or estimated",
    "weight": "weight(name): a linear model's weight",
    "solution": "solution(symbol): the value of the symbol at which the best action or arm changes",
    "robbins-monro": "whether the schedule `alpha` meets the Robbins-Monro conditions",
    "rule": "the update rule of `method`, in symbols",
}


class Ask(Setup, kw_only=True):
    """One thing to find, with any data that holds for it alone."""

    find: Annotated[str, about("a quantity, with names in brackets if only one is wanted")]

    @classmethod
    def to_find(cls, quantity: str, *of: str, **setup: Any) -> "Ask":
        return cls(find=f"{quantity}({', '.join(of)})" if of else quantity, **setup)

    @property
    def quantity(self) -> str:
        return self.find.partition("(")[0].strip()

    @property
    def of(self) -> tuple[str, ...]:
        return tuple(split_at_commas(self.find.partition("(")[2].strip().removesuffix(")")))


def split_at_commas(text: str) -> list[str]:
    """Split at the commas that stand outside brackets, so that `(2,3), north` is two names."""
    pieces, depth = [""], 0
    for char in text:
        depth += (char == "(") - (char == ")")
        if char == "," and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += char
    return [piece.strip() for piece in pieces if piece.strip()]
