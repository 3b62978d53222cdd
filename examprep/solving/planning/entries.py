"""The model's own entries: which of them an ask names, and their chances and expected rewards."""

from collections.abc import Callable

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.names import Name
from examprep.problem.naming import listed
from examprep.solving.planning import formulas
from examprep.solving.planning.policies import Chances
from examprep.solving.planning.world import ONLY_ACTION, World, subject
from examprep.solving.work import Work

Names = tuple[str, ...]


def only_state(world: World) -> str:
    """The state meant by an ask that names none."""
    if world.setup.start:
        return world.state_named(world.setup.start)
    choosing = [state for state in world.acting if world.actions(state)[1:]]
    for candidates in (world.acting, choosing):
        if len(candidates) == 1:
            return candidates[0]
    raise Missing("start", "the state that the question is about")


def states_asked(world: World, of: Names) -> list[str]:
    if not of and not world.acting:
        raise Missing("model", "the outcome of any action")
    return [world.state_named(of[0] if len(of) == 1 else f"({','.join(of)})")] if of else world.acting


def pairs_asked(world: World, of: Names) -> list[tuple[str, str]]:
    """The (state, action) pairs meant by no name, a state, an action of the only state, or both."""
    if len(of) > 2:
        raise Unsolvable(f"Name a state and an action, not {listed(of)}.")
    if len(of) == 1 and of[0] not in world.states and any(of[0] in world.actions(s) for s in world.acting):
        of = (only_state(world), *of)
    pairs = []
    for state in states_asked(world, of[:1]):
        if state in world.terminal:
            raise Unsolvable(f"{state} is terminal, so it has no actions.")
        actions = world.actions(state)
        if of[1:] and of[1] not in actions:
            raise Unsolvable(f"{state} has no action `{of[1]}`. Its actions are {listed(actions) or 'unnamed'}.")
        pairs += [(state, action) for action in of[1:] or actions]
    return pairs


def _with_landing(world: World, of: Names) -> tuple[list[tuple[str, str]], str | None]:
    """The pairs that are named, and the next state if the last name is one."""
    if len(of) == 3 or (len(of) == 2 and ONLY_ACTION in world.moves.get(of[0], {})):
        return pairs_asked(world, of[:-1]), world.state_named(of[-1])
    return pairs_asked(world, of), None


def answer_chances(work: Work, world: World, of: Names) -> None:
    pairs, named = _with_landing(world, of)
    work.reason("The chance of a landing adds up every outcome that leads there, whatever its reward.")
    for state, action in pairs:
        landings = world.landings(state, action)
        for landing in [named] if named else dict.fromkeys(each.next for each in landings):
            chances = [each.chance for each in landings if each.next == landing] or [sympy.S.Zero]
            name = Name("P", (*subject(state, action), landing or "end"))
            work.answer("P", name, work.step(str(name), name, formulas.landing_chance, chances=chances))


def answer_rewards(work: Work, world: World, of: Names) -> None:
    pairs, named = _with_landing(world, of)
    for state, action in pairs:
        name = Name("R", subject(state, action) + ((named,) if named else ()))
        work.answer("R", name, _mean_reward(work, world, name, state, action, named))


def answer_mean(work: Work, world: World, of: Names, policy: Callable[[str], Chances]) -> None:
    """The expected reward of each action named or, with a policy and no action named, of one step under it."""
    pairs = pairs_asked(world, of or (only_state(world),))
    state = pairs[0][0]
    if not pairs[1:] or work.setup.policy is None:
        for _, action in pairs:
            name = Name("r̄", (*of, action) if pairs[1:] else of)
            work.answer("mean", name, _mean_reward(work, world, name, state, action))
        return
    chances, name = policy(state), Name("r̄", of)
    rewards = [_mean_reward(work, world, Name("r̄", (*of, action)), state, action) for action in chances]
    mean = work.step(f"{name}/{state}", name, formulas.expected_reward, chances=list(chances.values()), rewards=rewards)
    work.answer("mean", name, mean)


def _mean_reward(work: Work, world: World, name: Name, state: str, action: str, at: str | None = None) -> sympy.Expr:
    landings = [each for each in world.landings(state, action) if at in (None, each.next)]
    if not landings:
        raise Unsolvable(f"{name} is undefined: that move never leads to {at}.")
    id, rewards = f"{name}/{state}", [each.reward for each in landings]
    if len(landings) == 1:
        return work.step(id, name, formulas.sure_reward, reward=rewards[0])
    work.reason("An expected reward weighs each reward by its chance.")
    rule = formulas.landing_reward if at else formulas.expected_reward
    return work.step(id, name, rule, chances=[each.chance for each in landings], rewards=rewards)
