"""From an ask about a bandit to its answers."""

from collections.abc import Callable, Mapping
from functools import partial

import sympy

from examprep.errors import Unsolvable
from examprep.notation.names import Name
from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving import exploration
from examprep.solving.bandits import bounds, gradient, play, policies, posteriors, regret, thompson, traces, ucb
from examprep.solving.bandits.estimates import estimate, estimate_symbol
from examprep.solving.bandits.facts import check_names
from examprep.solving.bandits.record import Arms, Seen, by_arm, pulls
from examprep.solving.solution import Value
from examprep.solving.work import Work

Names = tuple[str, ...]
CHOICES = {"ucb": ucb.CHOICE, "thompson": thompson.CHOICE, "optimal": Name("a^*")}
UNSUPPORTED = {"lam": "lambda", "n": "n", "repeat": "repeat", "weights": "weights", "features": "features"}
BOUNDS = ("regret-bound", "pulls-bound", "hoeffding")  # their horizon need not have been played
REWARDS_ONLY = (
    "regret",
    "regret-per-round",
    "realised-regret",
    "gap",
    "bonus",
    "ucb",
    "thompson",
    "preference",
    "baseline",
    *BOUNDS,
)


def answer(ask: Ask, work: Work) -> None:
    _check_supported(ask, work.setup)
    arms = work.once(play.played)
    if ask.quantity not in BOUNDS:
        play.check_horizon(work, arms)
    if ask.quantity in OF_THE_BANDIT:
        if ask.of:
            raise Unsolvable(f"`{ask.quantity}` is about the whole bandit, so it takes no name in brackets.")
        OF_THE_BANDIT[ask.quantity](work, arms)
    else:
        OF_NAMES[ask.quantity](work, arms, ask.of)
    work.once(play.carry_on, arms)


def _check_supported(ask: Ask, setup: Setup) -> None:
    methods = policies.implied_methods(setup)
    for field, key in UNSUPPORTED.items():
        if getattr(setup, field) is not None:
            raise Unsolvable(f"`{key}` has no meaning in the bandit methods that can be solved.")
    if setup.gamma not in (None, 1):
        raise Unsolvable("A discounted bandit cannot be solved. Leave out `gamma` if it plays no part.")
    has_gaps = any(arm.gap is not None for arm in (setup.bandit or {}).values())
    if setup.minimise and (ask.quantity in REWARDS_ONLY or has_gaps or {"ucb", "thompson", "gradient"} & {*methods}):
        raise Unsolvable("This is worked out for rewards, not costs. Write each cost as a negative reward.")
    if setup.method == "greedy" and setup.epsilon and ask.quantity in ("probability", "expected-reward"):
        raise Unsolvable("The method is `greedy`, but ε is given. Write `epsilon-greedy`, or leave out ε.")


def _wanted(arms: Arms, names: Names) -> list[Seen]:
    check_names(names, arms.by_name)
    return [arms.by_name[name] for name in names] or arms.all


def _give(work: Work, quantity: str, symbol: str, values: Mapping[str, Value], asked: bool = True) -> None:
    for name, value in values.items():
        work.answer(quantity, Name(symbol, (name,)), value, asked)


def _each(
    quantity: str, symbol: str, value_of: Callable[[Work, Seen], Value], work: Work, arms: Arms, names: Names
) -> None:
    _give(work, quantity, symbol, by_arm(work, _wanted(arms, names), value_of))


def _each_among(
    quantity: str, symbol: str, value_of: Callable[[Work, Arms, Seen], Value], work: Work, arms: Arms, names: Names
) -> None:
    """The same, for a value that depends on the other arms too."""
    _each(quantity, symbol, lambda work, arm: work.once(value_of, arms, arm), work, arms, names)


def _estimate(work: Work, arms: Arms, names: Names) -> None:
    _each("mean", estimate_symbol(work), estimate, work, arms, names)


def _posterior(work: Work, arms: Arms, names: Names) -> None:
    _each("posterior", "θ", posteriors.posterior, work, arms, names)
    work.reason("Each success adds 1 to the arm's first Beta parameter, and each failure 1 to its second.")


def _regret(work: Work, arms: Arms) -> None:
    work.answer("regret", Name("R_T"), work.use(regret.regret_of)(work, arms, policies.expected_counts(work, arms)))


def _regret_per_round(work: Work, arms: Arms) -> None:
    """A fixed policy loses as much in every round, so it needs no horizon."""
    counts = policies.expected_counts(work, arms, sympy.S.One)
    played = sympy.Add(*(counts or by_arm(work, arms.all, pulls)).values())
    if played == 0:
        raise Unsolvable("No round has been played, so there is no regret per round.")
    inputs = {"regret": work.use(regret.regret_of)(work, arms, counts), "rounds": played}
    work.answer("regret", Name("R_T/T"), work.step("per-round", Name("R_T/T"), regret.regret_per_round, **inputs))


def _expected_total(work: Work, arms: Arms) -> None:
    counts = policies.expected_counts(work, arms) or by_arm(work, arms.all, pulls)
    inputs = {"means": list(policies.true_means(work, arms).values()), "pulls": list(counts.values())}
    work.answer("mean", Name("E[S]"), work.step("total-reward", Name("E[S]"), regret.total_reward, **inputs))


def _ucb(work: Work, arms: Arms, names: Names) -> None:
    found = ucb.indices(work, arms, _wanted(arms, names))
    is_bound = len(arms.all) == 1 and work.setup.risk is not None  # with no rival, it is no index to choose by
    _give(work, "bound" if is_bound else "ucb", "UCB", {name: index.value for name, index in found.items()})
    if not names and len(found) > 1 and all(index.value.is_number for index in found.values()):
        _choice_by(work, arms, "ucb")


def _thompson(work: Work, arms: Arms) -> None:
    _posterior(work, arms, ())
    if len(arms.all) > 1:
        _choice_by(work, arms, "thompson")


def _choice(work: Work, arms: Arms) -> None:
    if len(arms.all) == 1:
        raise Unsolvable("Only one arm is given, so there is nothing to choose between. List every arm.")
    _choice_by(work, arms, policies.method(work))


def _choice_by(work: Work, arms: Arms, method: str) -> None:
    """The next or the likeliest arm, with the values that decide it."""
    if method == "ucb":
        chosen, indices = work.once(ucb.choose, arms)
        _give(work, "ucb", "UCB", indices, asked=False)
    elif method == "greedy":
        chosen = policies.decided(work, arms, method)
        if not policies.marked_greedy(arms):
            _give(work, "mean", estimate_symbol(work), policies.estimates(work, arms), asked=False)
    elif method == "posterior-mean":
        chosen = policies.decided(work, arms, method)
        _give(work, "mean", "E[θ]", by_arm(work, arms.all, posteriors.posterior_mean), asked=False)
    elif method == "optimal":
        chosen = policies.decided(work, arms, method)
    elif method == "thompson" and (draws := thompson.given_draws(arms)):
        chosen = thompson.by_draws(work, arms, draws)
    elif method == "thompson":
        chosen = work.once(thompson.likeliest, arms)
        _give(work, "posterior", "θ", work.once(thompson.posteriors, arms), asked=False)
        _give(work, "probability", "P", work.once(thompson.chances, arms), asked=False)
    else:
        chances = work.once(policies.chances, arms, method)
        costs = {name: -chance for name, chance in chances.items()}  # `best` looks for the smallest cost
        chosen = work.best("likeliest", Name("A"), costs if work.setup.minimise else chances)
        work.note("The choice is random: this is the likeliest arm.")
        _give(work, "probability", "π", chances, asked=False)
    work.answer("choice", CHOICES.get(method, Name("A")), chosen)


def _probability(work: Work, arms: Arms, names: Names) -> None:
    if names in (("greedy",), ("other",), ("not-greedy",)) and names[0] not in arms.by_name:
        _probability_by_role(work, arms, names[0])
        return
    wanted, method = _wanted(arms, names), policies.method(work)
    if len(arms.all) == 1:
        raise Unsolvable("An arm's chance depends on the other arms, and only one is given. List every arm.")
    is_forecast = traces.is_forecast(work, arms)
    found = work.once(traces.forecast, arms) if is_forecast else work.once(policies.chances, arms, method)
    _give(work, "probability", "P" if method == "thompson" else "π", {arm.name: found[arm.name] for arm in wanted})


def _probability_by_role(work: Work, arms: Arms, role: str) -> None:
    """The chance of a greedy arm, of another or of any other, which needs the estimates only to count ties."""
    if policies.method(work) != "epsilon-greedy" or len(arms.all) == 1:
        raise Unsolvable(f"probability({role}) needs the method `epsilon-greedy` and every arm listed.")
    is_known = policies.has_estimates(arms) or policies.marked_greedy(arms)
    tied = len(work.once(policies.greedy, arms)) if is_known else 1
    if role != "greedy" and tied == len(arms.all):
        raise Unsolvable("All the arms tie, so none is non-greedy.")
    name = Name(f"π_{{{role}}}")
    one = Name("π_{other}") if role == "not-greedy" else name
    chance = exploration.epsilon_chance(work, role, one, role == "greedy", len(arms.all), tied)
    if role == "not-greedy":
        others = sympy.Integer(len(arms.all) - tied)
        chance = work.step("not-greedy/all", name, policies.any_other_chance, others=others, chance=chance)
    work.answer("probability", name, chance)
    work.reason("With chance 1 − ε the agent takes a greedy arm, and with chance ε it picks at random.")


def _expected_reward(work: Work, arms: Arms, names: Names) -> None:
    if names or len(arms.all) == 1:
        OF_NAMES["mean"](work, arms, names)
    else:
        work.answer("mean", Name("E[R]"), policies.expected_reward(work, arms))


def _preference(work: Work, arms: Arms, names: Names) -> None:
    wanted, found = _wanted(arms, names), work.once(gradient.learned, arms).preferences
    _give(work, "preference", "H", {arm.name: found[arm.name] for arm in wanted})


def _pulls_bound(work: Work, arms: Arms, names: Names) -> None:
    worse = names or tuple(name for name, gap in regret.gaps(work, arms).items() if gap != 0)
    _each_among("bound", "E[n]", bounds.pulls_bound, work, arms, worse)


def _hoeffding(work: Work, arms: Arms, names: Names) -> None:
    for arm in _wanted(arms, names):
        work.answer("bound", *bounds.hoeffding(work, arm))


def _solution(work: Work, arms: Arms, names: Names) -> None:
    from examprep.solving.switching import answer_switch, chance_span

    if len(names) != 1:
        raise Unsolvable("Name the one symbol to solve for, as in `solution(p)`.")
    symbol, method = sympy.Symbol(names[0]), (policies.implied_methods(work.setup) or ["optimal"])[0]
    if method == "ucb":
        values = {name: index.value for name, index in ucb.indices(work, arms, arms.all).items()}
        if sympy.oo in values.values():
            raise Unsolvable("An arm that has never been pulled is played first, whatever the symbol's value.")
    elif method in ("greedy", "epsilon-greedy", "softmax"):
        values = policies.estimates(work, arms)
    elif method in ("optimal", "uniform", policies.FIXED):
        values = policies.true_means(work, arms)
    else:
        raise Unsolvable(f"Where the choice changes cannot be worked out for `{method}`.")
    if not any(value.has(symbol) for value in values.values()):
        raise Unsolvable(f"No arm's value depends on {symbol}.")
    span = chance_span(symbol, (payout.chance for arm in arms.all for payout in arm.given.pays or []))
    is_positive = symbol in (work.setup.c, work.setup.alpha, *(arm.given.pulls for arm in arms.all))
    answer_switch(work, symbol, values, (sympy.S.Zero, span[1]) if is_positive else span)


def _whole(quantity: str, symbol: str, value_of: Callable[[Work, Arms], Value], work: Work, arms: Arms) -> None:
    work.answer(quantity, Name(symbol), work.once(value_of, arms))


OF_NAMES: dict[str, Callable[[Work, Arms, Names], None]] = {
    "mean": partial(_each_among, "mean", "μ", regret.true_mean),
    "gap": partial(_each_among, "gap", "Δ", regret.gap),
    "pulls": partial(_each, "pulls", "n", pulls),
    "estimate": _estimate,
    "bonus": partial(_each_among, "bound", "b", ucb.bonus),
    "ucb": _ucb,
    "posterior": _posterior,
    "posterior-mean": partial(_each, "mean", "E[θ]", posteriors.posterior_mean),
    "posterior-mode": partial(_each, "posterior-mode", "mode", posteriors.posterior_mode),
    "posterior-variance": partial(_each, "posterior-variance", "Var[θ]", posteriors.posterior_variance),
    "probability": _probability,
    "expected-reward": _expected_reward,
    "preference": _preference,
    "pulls-bound": _pulls_bound,
    "hoeffding": _hoeffding,
    "solution": _solution,
}
OF_THE_BANDIT: dict[str, Callable[[Work, Arms], None]] = {
    "regret": _regret,
    "regret-per-round": _regret_per_round,
    "expected-total": _expected_total,
    "realised-regret": partial(_whole, "regret", "R_{realised}", regret.realised),
    "thompson": _thompson,
    "choice": _choice,
    "baseline": partial(_whole, "mean", "R̄", gradient.baseline),
    "exploratory": partial(_whole, "steps", "steps_{must}", traces.exploratory),
    "possibly-exploratory": partial(_whole, "steps", "steps_{may}", traces.possibly_exploratory),
    "regret-bound": partial(_whole, "bound", "E[R_T]", bounds.regret_bound),
}
