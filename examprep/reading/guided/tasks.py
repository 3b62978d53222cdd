"""The menu for a part whose request was not understood."""

from typing import NamedTuple


class Task(NamedTuple):
    title: str
    ask: str
    method: str | None
    keys: tuple[str, ...]  # what to ask for first; the solver then names whatever else it lacks


TASKS = (
    Task("Regret", "regret", None, ("bandit",)),
    Task("UCB indices and the next arm", "ucb", "ucb", ("bandit",)),
    Task("Beta posteriors", "posterior, posterior-mean", None, ("bandit",)),
    Task("Thompson sampling", "thompson", "thompson", ("bandit",)),
    Task("ε-greedy chances", "probability", "epsilon-greedy", ("bandit",)),
    Task("Softmax chances", "probability", "softmax", ("bandit",)),
    Task("Sample averages and the greedy arm", "estimate, choice", "greedy", ("bandit",)),
    Task("Constant-step estimates", "estimate", None, ("bandit", "alpha")),
    Task("Exploratory steps", "exploratory, possibly-exploratory", None, ("bandit", "history")),
    Task("TD(0)", "td_error, V", "td", ("episodes",)),
    Task("SARSA", "td_error, Q", "sarsa", ("episodes",)),
    Task("Q-learning", "td_error, Q", "q-learning", ("episodes",)),
    Task("Expected SARSA", "td_error, Q", "expected-sarsa", ("episodes", "Q", "policy")),
    Task("First-visit Monte Carlo", "V", "first-visit-mc", ("episodes",)),
    Task("Every-visit Monte Carlo", "V", "every-visit-mc", ("episodes",)),
    Task("Monte Carlo for Q", "Q", "first-visit-mc", ("episodes",)),
    Task("Constant-α Monte Carlo", "V", "mc", ("episodes", "alpha")),
    Task("n-step return", "return", "td", ("episodes", "n")),
    Task("λ-return", "return", "lambda-return", ("episodes", "lambda")),
    Task("TD(λ) with traces", "trace, V", "td", ("episodes", "lambda")),
    Task("SARSA(λ)", "trace, Q", "sarsa", ("episodes", "lambda")),
    Task("Ordinary importance sampling", "V", "ordinary-is", ("returns", "ratios")),
    Task("Weighted importance sampling", "V", "weighted-is", ("returns", "ratios")),
    Task("Return", "return", None, ("rewards",)),
    Task("Expected reward", "R", "backup", ("model",)),
    Task("Q from outcomes", "Q", "backup", ("model",)),
    Task("V from Q and a policy", "V", "backup", ("Q", "policy")),
    Task("V* and the best action from Q", "V, policy", "optimal", ("Q",)),
    Task("Values of a policy or reward process", "V", "evaluation", ("model",)),
    Task("Optimal values and policy", "V, policy", "optimal", ("model",)),
    Task("Value iteration", "V", "value-iteration", ("model", "sweeps")),
    Task("The γ at which the best plan changes", "solution(gamma)", None, ("plans",)),
)
