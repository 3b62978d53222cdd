"""From an ask to its answers."""

from collections.abc import Callable

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.names import Name
from examprep.problem.asks import Ask
from examprep.problem.model import Plan
from examprep.problem.naming import listed
from examprep.problem.setup import Setup
from examprep.solving.checks import refuse_strays
from examprep.solving.planning import entries
from examprep.solving.planning.drawings import draw_model, draw_values
from examprep.solving.planning.entries import Names
from examprep.solving.planning.equations import Endless
from examprep.solving.planning.formulas import taken_chance
from examprep.solving.planning.judge import Judge
from examprep.solving.planning.lookahead import Lookahead
from examprep.solving.planning.methods import Result, method_of, run
from examprep.solving.planning.streams import stream_return
from examprep.solving.planning.world import ONLY_ACTION, World, build_world, subject
from examprep.solving.work import Work

FROM_EXPERIENCE = ("target", "td_error", "trace", "ratio", "weight")
MOST_STATES_BACKED = 3  # past this, the deciding values stay in the working


def answer(ask: Ask, work: Work) -> None:
    _check_data(ask, work.setup)
    method_of(work.setup, wants_best=False)
    world = work.once(build_world)
    draw_model(work, world)
    ANSWERS[ask.quantity](work, world, ask.of)


def _check_data(ask: Ask, setup: Setup) -> None:
    if ask.quantity in FROM_EXPERIENCE:
        raise Missing("episodes", "the experience (states, actions and rewards)")
    if ask.quantity not in ANSWERS:
        raise Missing("bandit", "the data of the arms")
    if not (setup.model or setup.grid or setup.plans or setup.rewards or setup.forever or setup.Q):
        if ask.quantity == "return":
            raise Missing("rewards", "the sequence of rewards")
        if ask.quantity in ("mean", "expected-reward", "choice", "probability"):
            raise Missing("bandit", "the data of the arms or actions")
        raise Missing("model", "the model (transitions and rewards), or the experience to learn from,")
    if setup.horizon is not None and ask.quantity in ("return", "V", "Q", "policy", "choice", "solution"):
        raise Unsolvable("`horizon` is for bandits. List the rewards in full, or give a model's horizon as `sweeps`.")
    if ask.quantity in ("V", "Q") and setup.alpha is not None and setup.method is None and setup.model:
        raise Missing("method", "the method (α belongs to learning from `episodes`, but the data is a `model`)")
    if ask.quantity == "return" and (setup.n is not None or setup.lam is not None):
        raise Missing("episodes", "the episode, with its states, that an n-step return or a λ-return needs")
    refuse_strays(setup, "t", "n", "repeat")


def _result(work: Work, wants_best: bool = False) -> Result:
    return work.once(_run, method_of(work.setup, wants_best))


def _run(work: Work, method: str) -> Result:
    return run(work, Judge(work.once(build_world)), method)


def _leave(work: Work, result: Result) -> None:
    """What a part that continues starts from."""
    work.leaves |= result.leaves
    if result.leaves_values:
        work.leaves["V"] = (work.setup.V or {}) | result.leaves.get("V", {}) | result.values.values


def _return(work: Work, world: World, of: Names) -> None:
    setup = work.setup
    if len(of) > 1:
        raise Unsolvable(f"A return belongs to one time, state or plan, not to {listed(of)}.")
    if setup.rewards or setup.forever:
        plans = {of: Plan(rewards=setup.rewards or [], forever=setup.forever or [])}
        time = 0 if not of or of[0] == setup.start else _time(of[0], setup.first_time or 0)
    elif setup.plans:
        plans, time = {(name,): plan for name, plan in setup.plans.items() if of in ((), (name,))}, 0
        if not plans:
            raise Unsolvable(f"There is no plan `{of[0]}`. The plans are {listed(setup.plans)}.")
    else:
        state = world.state_named(of[0]) if of else entries.only_state(world)
        work.reason(f"The expected return from {state} is its value.")
        return _give_value(work, world, _result(work), state, "return")
    for names, plan in plans.items():
        name = Name("G", names)
        work.answer("return", name, stream_return(work, name, plan, setup.gamma, time))
    return None


def _time(text: str, first: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10) or int(text) < first:
        raise Unsolvable(f"`return({text})` needs a time from {first} on, or the state named in `start`.")
    return int(text) - first


def _state_values(work: Work, world: World, of: Names) -> None:
    states = entries.states_asked(world, of)
    result = _result(work)
    endless: set[str] = set()
    for state in (state for state in states if state not in endless):
        try:
            _give_value(work, world, result, state, "V")
        except Endless as error:
            endless.update(error.states)
    if endless:
        raise Endless([state for state in states if state in endless])
    for state in () if of else world.terminal:
        _give_value(work, world, result, state, "V", asked=world.terminal[state] != 0)
    draw_values(work, world, result, {})
    _leave(work, result)


def _give_value(work: Work, world: World, result: Result, state: str, quantity: str, asked: bool = True) -> None:
    if state in world.terminal and asked:
        work.reason(f"{state} is terminal, so nothing follows it.")
    work.answer(quantity, result.values.name("V", state), result.v(state), asked)


def _action_values(work: Work, world: World, of: Names) -> None:
    result = _result(work)
    for state, action in entries.pairs_asked(world, of):
        if state in result.values.table and action not in world.moves.get(state, {}):
            raise Missing("model", f"the model or the experience from which to work out a new Q({state}, {action})")
        work.answer("Q", result.values.name("Q", *subject(state, action)), result.values.backed_up(state, action))
    _leave(work, result)


def _policy(work: Work, world: World, of: Names, quantity: str = "policy") -> None:
    states = [state for state in entries.states_asked(world, of) if world.actions(state) != [ONLY_ACTION]]
    if not states:
        raise Missing("model", "the choice of actions")
    result = _result(work, wants_best=True)
    greedy = work.once(_greedy, method_of(work.setup, wants_best=True))
    if not set(states) <= set(greedy.choices):
        work.reason(f"The best action is the one with the {'lowest' if work.setup.minimise else 'highest'} Q.")
    for state in states:
        name = Name(result.policy_symbol, (state,))
        work.row = state if len(states) > 1 else ""
        work.answer(quantity, name, greedy.best(state, name))
        work.row = ""
        for action, value in greedy.worked_out(state).items() if len(states) <= MOST_STATES_BACKED else ():
            work.answer("Q", greedy.name("Q", state, action), value, asked=False)
    if world.gamma == 1 and any(greedy.choices[state][1:] for state in states):
        work.note("With γ = 1, an optimal policy must pick among tied actions so that it does not circle for ever.")
    draw_values(work, world, result, greedy.choices)
    _leave(work, result)
    if "policy" not in result.leaves:
        before = work.leaves.get("policy", work.setup.policy)
        kept = before if isinstance(before, dict) else {"*": before} if before else {}
        work.leaves["policy"] = kept | {state: greedy.choices[state][0] for state in states}


def _greedy(work: Work, method: str) -> Lookahead:
    return work.once(_run, method).greedy()


def _choice(work: Work, world: World, of: Names) -> None:
    _policy(work, world, of or (entries.only_state(world),), "choice")


def _probability(work: Work, world: World, of: Names) -> None:
    pairs = entries.pairs_asked(world, of or (entries.only_state(world),))
    if pairs[0][1] == ONLY_ACTION:
        raise Missing("model", "the choice of actions")
    state = pairs[0][0]
    chances = _result(work).values.chances(state)
    # A chance is named by its action alone, until a second state is asked about
    prefix = () if work.once(_first_asked).setdefault("state", state) == state else (state,)
    for _, action in pairs:
        name = Name("π", (*prefix, action))
        chance = work.step(f"chance/{name}", name, taken_chance, chance=chances.get(action, sympy.S.Zero))
        work.answer("probability", name, chance)


def _first_asked(work: Work) -> dict[str, str]:
    return {}


def _expected_reward(work: Work, world: World, of: Names) -> None:
    entries.answer_mean(work, world, of, lambda state: _result(work).values.chances(state))


def _solution(work: Work, world: World, of: Names) -> None:
    from examprep.solving.planning.symbols import answer_solution

    answer_solution(work, world, of)


ANSWERS: dict[str, Callable[[Work, World, Names], None]] = {
    "return": _return,
    "V": _state_values,
    "Q": _action_values,
    "policy": _policy,
    "choice": _choice,
    "probability": _probability,
    "P": entries.answer_chances,
    "R": entries.answer_rewards,
    "mean": _expected_reward,
    "expected-reward": _expected_reward,
    "solution": _solution,
}
