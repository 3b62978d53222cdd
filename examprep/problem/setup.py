"""Everything that a question can give. The question, each part and each ask may all carry these fields."""

from typing import Annotated, Any

import msgspec

from examprep.problem.bandit import Arm, Pull
from examprep.problem.experience import Transition
from examprep.problem.fields import Number, Record, about
from examprep.problem.model import Grid, Outcome, Plan

Policy = str | dict[str, str | dict[str, Number]]
QTable = dict[str, dict[str, Number]]

# The keys of `conventions`. The solver that each concerns declares its values.
CONVENTIONS = (
    "ucb-time", "hints", "exploration", "baseline", "hoeffding", "ucb-bound", "prior", "updates", "visits",
    "visit-order", "traces", "untried-actions", "exit", "ratio-on", "model-values", "sweep", "terminal-reward",
    "terminal-start", "sweep-policy",
)  # fmt: skip


class Setup(Record):
    method: Annotated[str | None, about("the algorithm to apply")] = None
    conventions: Annotated[dict[str, str] | None, about("the conventions that the question fixes")] = None
    let: Annotated[dict[str, Number] | None, about("values for symbols used elsewhere, such as p or k")] = None

    gamma: Annotated[Number | None, about("the discount factor; write `gamma` to keep it a symbol")] = None
    alpha: Annotated[
        Number | None, about("the step size; may use n (updates of this entry), t (step) or k (episode), all from 1")
    ] = None
    epsilon: Annotated[Number | None, about("the chance of exploring")] = None
    lam: Annotated[Number | None, about("the trace decay λ")] = msgspec.field(default=None, name="lambda")
    temperature: Annotated[Number | None, about("what a softmax divides the values by")] = None
    initial: Annotated[Number | None, about("the starting value of every estimate that is not listed")] = None
    minimise: Annotated[bool | None, about("true when values are costs, so that the smallest is best")] = None

    bandit: Annotated[dict[str, Arm] | None, about("every arm, by name")] = None
    history: Annotated[list[Pull] | None, about("pulls in order, on top of what `bandit` gives")] = None
    prior: Annotated[tuple[Number, Number] | None, about("the Beta prior of every arm without its own")] = None
    horizon: Annotated[Number | None, about("the number of rounds played, or to be played by a fixed policy")] = None
    t: Annotated[Number | None, about("the t of UCB's ln t, where the question states it")] = None
    c: Annotated[Number | None, about("the c of the bonus c*sqrt(ln(t)/n)")] = None
    bonus: Annotated[Number | None, about("a stated UCB bonus, in t and n")] = None
    baseline: Annotated[Number | None, about("a gradient bandit's reward baseline before `history`")] = None
    margin: Annotated[Number | None, about("the deviation u in Hoeffding's bound")] = None
    risk: Annotated[Number | None, about("the failure probability in Hoeffding's bound")] = None

    V: Annotated[dict[str, Number] | None, about("state values, given or current")] = None
    Q: Annotated[QTable | None, about("action values, given or current: state, then action")] = None
    Q2: Annotated[QTable | None, about("double Q-learning's second table")] = None
    states: Annotated[list[str] | None, about("every state, where the question lists them")] = None
    actions: Annotated[list[str] | None, about("the actions open in every state, where the question lists them")] = None
    terminal: Annotated[list[str] | None, about("the states that end an episode")] = None
    policy: Annotated[
        Policy | None,
        about("`uniform`, `greedy`, `epsilon-greedy`, or for each state (`*`: any) its action or its actions' chances"),
    ] = None

    episodes: Annotated[list[list[Transition]] | None, about("experience: each episode's steps, in order")] = None
    repeat: Annotated[int | None, about("how many times `episodes` is gone through")] = None
    n: Annotated[int | None, about("the n of an n-step method")] = None
    first_time: Annotated[int | None, about("the time index of the first state, if not 0")] = None
    behaviour: Annotated[Policy | None, about("the behaviour policy, written like `policy`")] = None
    start: Annotated[str | None, about("the state that `returns`, `rewards` or `plans` start from")] = None
    start_action: Annotated[str | None, about("the action that `returns` start with, for Q")] = None
    returns: Annotated[list[Number] | None, about("returns already worked out, one a visit")] = None
    ratios: Annotated[list[Number] | None, about("the importance ratio of each of `returns`")] = None
    visits: Annotated[dict[str, Number] | None, about("how many returns each state's average already holds")] = None
    n_step_returns: Annotated[list[Number] | None, about("the 1-step, 2-step, ... and last the full return")] = None
    traces: Annotated[dict[str, Number] | None, about("eligibility traces before the first step: `s` or `s, a`")] = None
    weights: Annotated[dict[str, Number] | None, about("a linear model's weights, by name")] = None
    features: Annotated[dict[str, list[Number]] | None, about("the feature vector of each `s` or `s, a`")] = None

    rewards: Annotated[list[Number] | None, about("a bare sequence of rewards, for its return")] = None
    forever: Annotated[list[Number] | None, about("the rewards that repeat without end after `rewards`")] = None
    plans: Annotated[dict[str, Plan] | None, about("rival courses of action from `start`, by name")] = None
    model: Annotated[list[Outcome] | None, about("known dynamics, one row for each outcome")] = None
    state_rewards: Annotated[dict[str, Number] | None, about("R(s), collected in the state before moving on")] = None
    grid: Grid | None = None
    sweeps: Annotated[int | None, about("sweeps or rounds of iteration; left out for the exact answer")] = None
    swept: Annotated[int | None, about("the sweeps already done, so that `V` is V_k for this k")] = None
    estimated: Annotated[bool | None, about("true when `V` is only a guess, which exact methods must not use")] = None
    threshold: Annotated[Number | None, about("for `solution`: the value that V(start) or a return is to reach")] = None


def policy_in(policy: Policy | None, state: str) -> str | dict[str, Number] | None:
    """A table's row for the state, or else its row for every state. A named policy has no rows."""
    return policy.get(state, policy.get("*")) if isinstance(policy, dict) else None


def given(setup: Setup) -> dict[str, Any]:
    """The fields of `Setup` that are filled in."""
    return {name: value for name in Setup.__struct_fields__ if (value := getattr(setup, name)) is not None}


def overlaid(base: Setup, changes: dict[str, Any]) -> Setup:
    """`base` with the changes laid over it: tables and arms merge entry by entry, and anything else is replaced."""
    return Setup(**_merged(given(base), changes))


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Arm) and isinstance(new, Arm):
        return Arm(**{name: _merged(getattr(old, name), getattr(new, name)) for name in Arm.__struct_fields__})
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return old if new is None else new
