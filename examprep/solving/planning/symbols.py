"""Solving for a symbol: where the best action changes, or where a value reaches a threshold."""

from dataclasses import replace
from functools import cache
from itertools import count

import sympy

from examprep.errors import InputError, Missing, Unsolvable
from examprep.notation.formula import compare
from examprep.notation.grammar import parse_expression
from examprep.notation.printing import number_text
from examprep.solving.planning.entries import only_state
from examprep.solving.planning.judge import Judge
from examprep.solving.planning.methods import method_of, run
from examprep.solving.planning.policies import GREEDY
from examprep.solving.planning.sweeps import Sweeps
from examprep.solving.planning.world import World
from examprep.solving.switching import Options, answer_stretches, answer_switch, between, give_solutions, stretches
from examprep.solving.work import Work

GAMMA = sympy.Symbol("gamma")
SWEEP_COUNTERS = ("t", "k")


def answer_solution(work: Work, world: World, names: tuple[str, ...]) -> None:
    symbol = _symbol(world, names)
    if symbol == GAMMA and (world.gamma is None or world.gamma.is_number):
        world = replace(world, gamma=GAMMA)
    state = only_state(world)
    if symbol not in _symbols_in(world):
        if symbol.name in SWEEP_COUNTERS and work.setup.threshold is not None:
            return _first_sweep_above(work, world, symbol, state, work.setup.threshold)
        raise Unsolvable(f"{number_text(symbol)} stands nowhere in the data as a symbol, so it cannot be solved for.")
    span, letter = Judge(world).span(symbol), number_text(symbol)
    if _symbols_in(world) != {symbol}:
        return answer_switch(work, symbol, _rivals(work, Judge(world), state), span)

    @cache
    def choices_near(point: sympy.Expr) -> list[Options]:
        judge = Judge(world, {symbol: point})
        try:
            return [_rivals(work.aside(), judge, state), *judge.choices]
        except Missing:
            raise
        except Unsolvable as error:
            raise Unsolvable(f"{error} (This was found on trying {letter} = {number_text(point)}.)") from None

    first = stretches(symbol, span, choices_near, bool(work.setup.minimise))[0]
    point = between(first.low, first.high)
    if choices_near(point)[1:]:
        work.note(f"The values shown use the actions that are best at {letter} = {number_text(point)}.")
    _rivals(work, Judge(world, {symbol: point}), state)
    return answer_stretches(work, symbol, span, choices_near)


def _rivals(work: Work, judge: Judge, state: str) -> Options:
    """The actions of the state, or else its value and the threshold."""
    threshold = work.setup.threshold
    result = run(work, judge, method_of(work.setup, wants_best=threshold is None))
    if threshold is not None:
        return {f"V({state})": result.v(state), "the threshold": threshold}
    if len(options := result.values.action_values(state)) < 2:
        raise Missing("threshold", f"a second action in {state}, or the threshold that its value is to reach,")
    return options


def _symbol(world: World, names: tuple[str, ...]) -> sympy.Symbol:
    try:
        found = [parse_expression(name) for name in names] or list(_symbols_in(world))
    except InputError:
        found = []
    if len(found) != 1 or not found[0].is_Symbol:
        raise Unsolvable("Say which one symbol to solve for, as in `solution(gamma)`.")
    return found[0]


def _symbols_in(world: World) -> set[sympy.Symbol]:
    setup = world.setup
    numbers = [world.gamma, setup.initial, setup.threshold, setup.epsilon, *world.terminal.values()]
    numbers += [x for each in world.all_landings() for x in (each.chance, each.stated_reward)]
    numbers += [x for plans in world.plans.values() for plan in plans.values() for x in plan.rewards + plan.forever]
    tables = [setup.V, *(setup.Q or {}).values(), *(setup.policy.values() if isinstance(setup.policy, dict) else ())]
    numbers += [x for table in tables if isinstance(table, dict) for x in table.values()]
    return {symbol for x in numbers if x is not None for symbol in x.free_symbols}


def _first_sweep_above(work: Work, world: World, symbol: sympy.Symbol, state: str, threshold: sympy.Expr) -> None:
    method = work.setup.method or ("evaluation" if work.setup.policy else "value-iteration")
    if method not in ("evaluation", "value-iteration"):
        raise Unsolvable(f"Sweeps are counted for `value-iteration` and `evaluation`, not for `{method}`.")

    def sweeps_on(sheet: Work) -> Sweeps:
        return Sweeps(sheet, Judge(world), GREEDY if method == "value-iteration" else work.setup.policy)

    trial = sweeps_on(work.aside())
    for needed in count():
        if compare(trial.values_after(needed)(state), threshold) > 0:
            break
        if not trial.has_room(1) or (needed > 1 and trial.done[-1].values == trial.done[-2].values):
            raise Unsolvable(f"V({state}) is still not above {number_text(threshold)} after {needed} sweeps.")
        trial.sweep()
    sweeps = sweeps_on(work)
    for _ in range(needed):
        sweeps.sweep()
    sweeps.show_table()
    work.reason(f"V({state}) is first above {number_text(threshold)} after sweep {sweeps.number(needed)}.")
    give_solutions(work, symbol, [sympy.Integer(sweeps.number(needed))])
