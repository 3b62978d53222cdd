"""Each method, as the place from which V, Q and the policy are then read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.problem.naming import listed
from examprep.problem.setup import Policy, QTable, Setup
from examprep.solving.checks import is_rounding_of
from examprep.solving.planning import METHODS
from examprep.solving.planning.exact import Exact
from examprep.solving.planning.judge import Judge
from examprep.solving.planning.lookahead import Lookahead
from examprep.solving.planning.policies import FROM_VALUES, GREEDY, check_policy, conduct
from examprep.solving.planning.sweeps import MOST_LOOKAHEADS, MOST_LOOKAHEADS_IN_SYMBOLS, MOST_SWEEPS, Sweeps
from examprep.solving.planning.world import World
from examprep.solving.work import Work

MOST_ROUNDS = 100


@dataclass
class Result:
    values: Lookahead  # gives V and Q
    v: Callable[[str], sympy.Expr]
    greedy: Callable[[], Lookahead]  # gives the best actions
    policy_symbol: str
    leaves: dict[str, Any] = field(default_factory=dict)  # for a part that continues, beside the values
    leaves_values: bool = True


def method_of(setup: Setup, wants_best: bool) -> str:
    """The method that is named, or else the one that the data leaves no doubt about."""
    if setup.method in METHODS:
        return setup.method
    if setup.method not in (None, *FROM_VALUES):
        raise Unsolvable(f"The method `{setup.method}` does not apply to this data. Try one of: {listed(METHODS)}.")
    if setup.sweeps is not None:
        has_actions = setup.grid or any(row.action for row in setup.model or [])
        return "value-iteration" if has_actions and setup.policy is None else "evaluation"
    if setup.Q or any(state not in (setup.terminal or []) for state in setup.V or {}):
        return "given"
    if wants_best and setup.policy not in (None, GREEDY) and not setup.plans:
        raise Missing("method", "the method (`improvement` of the given policy, or `optimal`)")
    return "optimal" if wants_best else "evaluation"


def run(work: Work, judge: Judge, method: str) -> Result:
    setup, world = work.setup, judge.world
    policy = setup.method if setup.method in FROM_VALUES else setup.policy
    check_policy(world, policy)
    if setup.sweeps is not None:
        if method in ("value-iteration", "evaluation"):
            return _sweeps(work, judge, GREEDY if method == "value-iteration" else policy, setup.sweeps)
        if setup.sweeps < 1 or not (method == "policy-iteration" or (setup.sweeps == 1 and method != "optimal")):
            raise Unsolvable(f"`sweeps: {setup.sweeps}` does not go with `{method}`. Did you mean `value-iteration`?")
    if method == "policy-iteration" and (policy or setup.sweeps):
        return _policy_iteration(work, judge, policy, setup.sweeps)
    if method == "improvement" and world.is_complete and not setup.Q and not set(setup.V or {}) & set(world.moves):
        return _policy_iteration(work, judge, policy, 1)
    if method in ("backup", "given", "improvement"):
        return _backup(work, judge, policy, method)
    if method == "evaluation":
        return _exact(work, judge, policy, method, _true_values(world))
    if method == "value-iteration":
        work.note("No number of sweeps is given, so these are the values to which value iteration converges.")
    # An iteration only starts from V, so its limit does not depend on it
    return _exact(work, judge, GREEDY, "optimal", _true_values(world) if method == "optimal" else _outer_values(world))


def _outer_values(world: World) -> dict[str, sympy.Expr]:
    """The given values that the model has no way to work out."""
    given = world.setup.V or {}
    return {s: value for s, value in given.items() if s not in world.moves and world.terminal.get(s, 0) == 0}


def _true_values(world: World) -> dict[str, sympy.Expr]:
    given = world.setup.V or {}
    is_blank = world.is_complete and all(given.get(state) == 0 for state in world.moves)
    return _outer_values(world) if world.setup.estimated or is_blank else given


def _backup(work: Work, judge: Judge, policy: Policy | None, method: str) -> Result:
    setup, world = work.setup, judge.world
    given = setup.V or {}
    if setup.initial is not None and (given or method == "backup"):
        unlisted = [state for state in world.states if state not in world.terminal and state not in (setup.Q or {})]
        given = dict.fromkeys(unlisted, setup.initial) | given
    values = Exact(work, judge, policy, "", given, world.table, may_solve=method != "backup")
    return Result(values, values.v, lambda: values, "π′" if method == "improvement" else "π")


def _exact(work: Work, judge: Judge, policy: Policy | None, method: str, given: dict[str, sympy.Expr]) -> Result:
    setup, world = work.setup, judge.world
    is_optimal = method == "optimal"
    table = {} if world.is_complete and (setup.estimated or setup.method != method) else setup.Q or {}
    values = Exact(work, judge, policy, "^*" if is_optimal else "^π" if policy else "", given, table)
    inner = {state: value for state, value in given.items() if state in world.moves}
    if world.is_complete and (inner or table):
        _check_fit(
            Exact(work.aside(), Judge(world, judge.at), policy, values.mark, _outer_values(world), {}), inner, table
        )
    if inner:
        work.note(f"The given values are taken to be {values.name('V')}.")
    leaves = {} if inner else {"method": method, "swept": None, "estimated": True}
    return Result(values, values.v, lambda: values, "π^*" if is_optimal else "π′", leaves)


def _check_fit(truth: Exact, given: dict[str, sympy.Expr], table: QTable) -> None:
    """A whole model fixes every value, so those that are given must be its own, perhaps rounded."""
    claims: list[tuple[tuple[str, ...], sympy.Expr]] = [((state,), value) for state, value in given.items()]
    claims += [((s, a), q) for s, row in table.items() for a, q in row.items() if a in truth.world.moves.get(s, {})]
    for of, value in claims:
        try:
            exact = truth.q(*of) if of[1:] else truth.v(*of)
        except Missing:  # such as the policy in a state that the question passes over
            continue
        if not is_rounding_of(value, exact):
            letter = "Q" if of[1:] else "V"
            raise Unsolvable(
                f"{Name(letter, of)} is given as {number_text(value)}, but the model gives {truth.name(letter, *of)} = "
                f"{number_text(exact)}. Say `estimated: true` for the model's exact values, or `method: backup` "
                "for one step of lookahead on the given ones."
            )


def _sweeps(work: Work, judge: Judge, policy: Policy | None, count: int) -> Result:
    if count < 0:
        raise Unsolvable(f"`sweeps` cannot be {count}.")
    sweeps = Sweeps(work, judge, policy)
    if not sweeps.has_room(count):
        raise Unsolvable(
            f"{count} sweeps are too many: the limits are {MOST_SWEEPS} sweeps and {MOST_LOOKAHEADS} lookaheads "
            f"({MOST_LOOKAHEADS_IN_SYMBOLS} in symbols). Leave out `sweeps` for the exact values."
        )
    # A partial model may hold just enough for one sweep of the state asked about
    is_whole = count > 1 or (judge.world.is_complete and len(sweeps.states) > 1 and _starts_everywhere(judge.world))
    for _ in range(count):
        sweeps.sweep(is_whole)
    if count and is_whole:
        sweeps.show_table()
    value = sweeps.values_after(count)
    ended = {state: value(state) for state in judge.world.terminal} if count else {}
    leaves = {"V": ended, "Q": None, "initial": None, "sweeps": None, "swept": sweeps.number(count), "estimated": True}
    return Result(sweeps.done[count], value, sweeps.ahead, "π" + sweeps.mark(count), leaves)


def _starts_everywhere(world: World) -> bool:
    setup = world.setup
    return setup.initial is not None or all(s in (setup.V or {}) or s in (setup.Q or {}) for s in world.moves)


def _policy_iteration(work: Work, judge: Judge, policy: Policy | None, rounds: int | None) -> Result:
    world = judge.world
    if rounds and rounds > MOST_ROUNDS:
        raise Unsolvable(f"{rounds} rounds of policy iteration are too many: the limit is {MOST_ROUNDS}.")
    if world.setup.Q and not world.moves:
        raise Missing("model", "the model that policy iteration needs")
    for k in range(rounds or MOST_ROUNDS):
        mark, symbol = ("^π", "π′") if rounds == 1 else (f"^{{π_{{{k}}}}}", f"π_{{{k + 1}}}")
        values = Exact(work, judge, policy, mark, _outer_values(world), {})
        work.heading("Evaluation" if rounds == 1 else f"Round {k + 1}: evaluation")
        for state in world.acting:
            values.v(state)
        work.heading("Improvement" if rounds == 1 else f"Round {k + 1}: improvement")
        work.reason("The new policy is greedy on these values, and so is at least as good in every state.", leads=True)
        improved = {state: _improved(values, state, symbol) for state in world.acting}
        is_stable = all(conduct(world, improved, state) == conduct(world, policy, state) for state in improved)
        policy = improved
        if is_stable:
            # Undiscounted, a policy can tie with a loop that earns nothing and yet is better
            verdict = "policy iteration stops" if world.gamma == 1 else "it is optimal"
            work.reason(f"The policy has not changed, so {verdict}.")
            break
    else:
        if not rounds:
            raise Unsolvable(f"The policy is still changing after {MOST_ROUNDS} rounds. Use `method: optimal`.")
    leaves = {"policy": policy, "V": _outer_values(world) or None, "sweeps": None, "estimated": None}
    return Result(values, values.v, lambda: values, symbol, leaves, leaves_values=False)


def _improved(values: Lookahead, state: str, symbol: str) -> Any:
    """The first of the best actions, unless what the policy does already is as good."""
    best, current = values.best(state, Name(symbol, (state,))), values.chances(state)
    return current if set(current) <= set(best) else best[0]
