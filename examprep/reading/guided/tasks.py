"""The menu for a part whose request was not understood."""

import re
from typing import NamedTuple

from examprep.errors import InputError
from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.routing import family_chances

AVERAGING = (None, "greedy", "first-visit-mc", "every-visit-mc")  # methods that a step size turns into others


class Task(NamedTuple):
    title: str
    ask: str
    method: str | None
    keys: tuple[str, ...]  # what to ask for first; the solver then names whatever else it lacks
    conventions: dict[str, str] | None = None

    @property
    def excludes(self) -> list[str]:
        """The parameters that would make it another task, if they were kept from the reading."""
        names = {"n": "n", "lam": "lambda", "sweeps": "sweeps"}
        names |= {"alpha": "alpha"} if self.method in AVERAGING else {}
        names |= {"gamma": "gamma"} if "gamma" in self.ask else {}
        return [name for name, key in names.items() if key not in self.keys]


class Group(NamedTuple):
    title: str
    word: str  # that shows it
    family: str
    tasks: tuple[Task, ...]


BANDITS = (
    Task("Regret", "regret", None, ("means",)),
    Task("Regret from rewards received", "realised-regret", None, ("received",)),
    Task("Regret of a fixed policy", "expected-reward, regret", None, ("mixture", "horizon")),
    Task("Arms' means and the best arm", "mean, choice", "optimal", ("payouts",)),
    Task("One arm's expected reward", "mean", None, ("payouts",)),
    Task("UCB indices and the next arm", "ucb", "ucb", ("counts",)),
    Task("UCB with c √(ln t / n)", "ucb", "ucb", ("counts", "c")),
    Task("Beta posteriors", "posterior, posterior-mean", None, ("betas",)),
    Task("Thompson sampling", "thompson", "thompson", ("betas",)),
    Task("Thompson's arm from its samples", "choice", "thompson", ("draws",)),
    Task("ε-greedy chances", "probability", "epsilon-greedy", ("estimates",)),
    Task(
        "ε-greedy chances from k alone",
        "probability(greedy), probability(other), probability(not-greedy)",
        None,
        ("arm count", "epsilon"),
    ),
    Task("ε-greedy expected reward", "expected-reward", "epsilon-greedy", ("estimates",)),
    Task("Softmax chances", "probability", "softmax", ("estimates",)),
    Task("Gradient bandit", "preference, probability", "gradient", ("preferences", "history")),
    Task("Sample averages and the greedy arm", "estimate, choice", "greedy", ("averages",)),
    Task("An average after more rewards", "estimate", None, ("running", "history")),
    Task("Constant-step estimates", "estimate", None, ("averages", "alpha")),
    Task("Constant steps from given estimates", "estimate, choice", "greedy", ("starts", "history", "alpha")),
    Task("Exploratory steps", "exploratory, possibly-exploratory", None, ("starts", "history")),
)
LEARNING = (
    Task("TD(0)", "td_error, V", "td", ("episodes",)),
    Task("TD error alone", "td_error", "td", ("episodes",)),
    Task("SARSA", "td_error, Q", "sarsa", ("episodes",)),
    Task("Q-learning", "td_error, Q", "q-learning", ("episodes",)),
    Task("SARSA's TD error alone", "td_error", "sarsa", ("episodes",)),
    Task("Q-learning's TD error alone", "td_error", "q-learning", ("episodes",)),
    Task("Expected SARSA", "td_error, Q", "expected-sarsa", ("episodes", "Q", "policy")),
    Task("Double Q-learning", "Q", "double-q", ("episodes",)),
    Task("Batch TD(0)", "V", "batch-td", ("episodes",)),
    Task("Linear TD weights", "td_error, weight", "td", ("episodes", "weights")),
    Task("First-visit Monte Carlo", "V", "first-visit-mc", ("episodes",)),
    Task("Every-visit Monte Carlo", "V", "every-visit-mc", ("episodes",)),
    Task("Monte Carlo for Q", "Q, policy", "first-visit-mc", ("episodes",)),
    Task("Q from each action's returns", "Q, policy", "first-visit-mc", ("action returns",)),
    Task("Constant-α Monte Carlo", "V", "mc", ("episodes", "alpha")),
    Task("Constant-α update from returns", "V", "mc", ("returns", "alpha")),
    Task("n-step return", "return", "td", ("episodes", "n")),
    Task("n-step TD update", "V", "td", ("episodes", "n")),
    Task("n-step SARSA", "Q", "sarsa", ("episodes", "n")),
    Task("λ-return", "return", "lambda-return", ("episodes", "lambda")),
    Task("λ-return update", "V", "lambda-return", ("episodes", "lambda")),
    Task("λ-return from n-step returns", "return", None, ("n_step_returns", "lambda")),
    Task("Traces alone", "trace", None, ("visited", "traces", "lambda")),
    Task("Replacing traces alone", "trace", None, ("visited", "traces", "lambda"), {"traces": "replacing"}),
    Task("One TD(λ) step with given traces", "td_error, V", "td", ("episodes", "step traces")),
    Task("TD(λ) with traces", "trace, V", "td", ("episodes", "lambda")),
    Task("SARSA(λ)", "trace, Q", "sarsa", ("episodes", "lambda")),
    Task("Importance ratio", "ratio", None, ("chances",)),
    Task("Ordinary importance sampling", "V", "ordinary-is", ("returns", "ratios")),
    Task("Weighted importance sampling", "V", "weighted-is", ("returns", "ratios")),
    Task("Off-policy TD(0)", "ratio, V", "off-policy-td", ("episodes", "policy", "behaviour")),
    Task("A model from samples", "P, R", "model-based", ("samples", "find")),
    Task("Transition chances from counts", "P", "backup", ("tallies",)),
)
PLANNING = (
    Task("Return", "return", None, ("rewards",)),
    Task("The x that gives a known return", "solution(x)", None, ("rewards", "threshold")),
    Task("Expected reward", "R", "backup", ("model",)),
    Task("One backup: Q, V*, the best action", "R, Q, V(s), policy(s)", "optimal", ("outcomes",)),
    Task("Q from outcomes", "Q", "backup", ("model",)),
    Task("V from Q and a policy", "V", "backup", ("Q", "policy")),
    Task("The x in Q that gives a known V", "solution(x)", None, ("Q", "policy", "threshold")),
    Task("V* and the best action from Q", "V, policy", "optimal", ("Q",)),
    Task("Values from a transition matrix", "V", "evaluation", ("chain",)),
    Task("Sweeps on a transition matrix", "V", "evaluation", ("chain", "sweeps", "V")),
    Task("Values of a policy or reward process", "V", "evaluation", ("model",)),
    Task("Sweeps of policy evaluation", "V", "evaluation", ("model", "sweeps")),
    Task("Policy improvement", "Q, policy", "improvement", ("model",)),
    Task("Optimal values and policy", "V, Q, policy", "optimal", ("model",)),
    Task("Optimal values in a grid or a row", "V, policy", "optimal", ("grid",), {"terminal-reward": "entering"}),
    Task("Value iteration", "V", "value-iteration", ("model", "sweeps")),
    Task("The best of several plans", "Q, policy", "optimal", ("plans",)),
    Task("The γ at which the best plan changes", "solution(gamma)", None, ("plans",)),
    Task("The γ at which a model's policy flips", "solution(gamma)", None, ("model",)),
    Task("The p at which two actions tie", "solution(p)", None, ("outcomes",)),
)
# A task's number is its place in TASKS, which students remember, so new ones go last
MORE_BANDITS = (
    Task("Gaps", "gap", None, ("true means",)),
    Task("Expected total reward of the pulls", "expected-total", None, ("means",)),
    Task("A posterior's mode and variance", "posterior-mode, posterior-variance", None, ("betas",)),
)
MORE_LEARNING = (
    Task("TD target alone", "target", "td", ("episodes",)),
    Task("SARSA's target alone", "target", "sarsa", ("episodes",)),
    Task("Q-learning's target alone", "target", "q-learning", ("episodes",)),
)
MORE_PLANNING = (
    Task("One backup: Q, and V under a policy", "Q, V(s)", "backup", ("outcomes", "policy")),
    Task("Policy iteration", "V, policy", "policy-iteration", ("model", "policy")),
)
GROUPS = (
    Group("Bandits", "bandits", "bandits", BANDITS + MORE_BANDITS),
    Group("Learning from experience", "learning", "learning", LEARNING + MORE_LEARNING),
    Group("Returns and known models", "models", "planning", PLANNING + MORE_PLANNING),
)
TASKS = BANDITS + LEARNING + PLANNING + MORE_BANDITS + MORE_LEARNING + MORE_PLANNING


def groups_for(text: str) -> list[Group]:
    """The likeliest first."""
    try:
        sections = questions(open_document(text, "question"))
    except InputError:
        sections = []
    chances = family_chances(sections[0]) if sections else {}
    return sorted(GROUPS, key=lambda group: -chances.get(group.family, 0))


def matching(words: str) -> list[Task]:
    """The tasks whose titles have all these words, or the one that has no others."""
    wanted = _plain(words)
    found = [task for task in TASKS if all(_has(task, word) for word in wanted)]
    return [task for task in found if _plain(task.title) == wanted] or found


def _has(task: Task, start: str) -> bool:
    return any(word.startswith(start) for word in _plain(task.title))


def _plain(words: str) -> list[str]:
    spelt = {"ε": "epsilon", "λ": "lambda", "α": "alpha", "γ": "gamma"}
    return re.findall(r"\w+", words.casefold().translate(str.maketrans(spelt)))
