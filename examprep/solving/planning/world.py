"""The dynamics that a question gives, checked and arranged by state and action."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.problem.model import Outcome, Plan
from examprep.problem.naming import listed
from examprep.problem.setup import QTable, Setup
from examprep.solving.checks import check_chances
from examprep.solving.rules import Convention
from examprep.solving.work import Work

ONLY_ACTION = ""  # what a Markov reward process does in each state
TERMINAL_REWARD = Convention(
    "terminal-reward",
    {
        "leaving": "A terminal state's reward is collected on leaving it, and so is its value.",
        "entering": "A terminal state's reward is paid by the move into it, and its value is 0.",
    },
)


@dataclass(frozen=True, slots=True)
class Landing:
    chance: sympy.Expr
    next: str | None
    stated_reward: sympy.Expr | None
    row: int

    @property
    def reward(self) -> sympy.Expr:
        if self.stated_reward is None:
            raise Missing(f"model.{self.row}.reward", f"the reward in row {self.row + 1} of the model")
        return self.stated_reward


@dataclass
class World:
    setup: Setup
    gamma: sympy.Expr | None
    states: dict[str, None] = field(default_factory=dict)  # an ordered set
    moves: dict[str, dict[str, list[Landing]]] = field(default_factory=dict)
    plans: dict[str, dict[str, Plan]] = field(default_factory=dict)
    terminal: dict[str, sympy.Expr] = field(default_factory=dict)  # each with the reward of leaving it
    cells: tuple[tuple[str | None, ...], ...] = ()

    @property
    def discount(self) -> sympy.Expr:
        if self.gamma is None:
            raise Missing("gamma", "the discount factor γ")
        return self.gamma

    @property
    def acting(self) -> list[str]:
        """The states in which the question says what some action does, or is worth."""
        told = (self.moves, self.plans, self.setup.Q or {})
        return [s for s in self.states if s not in self.terminal and any(table.get(s) for table in told)]

    @property
    def is_complete(self) -> bool:
        return bool(self.moves) and all(s in self.moves or s in self.terminal for s in self.states)

    @property
    def table(self) -> QTable:
        """The given action values, with `initial` for those that a state's row leaves out."""
        given, initial = self.setup.Q or {}, self.setup.initial
        if initial is None:
            return given
        return {state: dict.fromkeys(self.actions(state), initial) | row for state, row in given.items() if row}

    def actions(self, state: str) -> list[str]:
        tables = (self.moves, self.plans, self.setup.Q or {})
        found = [action for table in tables for action in table.get(state, {})]
        if not found:
            raise Missing("model", f"the outcome of any action in {state}")
        return found[:1] if found[0] == ONLY_ACTION else list(dict.fromkeys(found + (self.setup.actions or [])))

    def landings(self, state: str, action: str) -> list[Landing]:
        if action not in self.moves.get(state, {}):
            raise Missing(f"Q.{state}.{action}" if self.setup.Q else "model", f"the outcome of {action} in {state}")
        return self.moves[state][action]

    def all_landings(self) -> Iterator[Landing]:
        return (landing for actions in self.moves.values() for group in actions.values() for landing in group)

    def state_named(self, name: str) -> str:
        for state in (name, name.replace(" ", "")):
            if state in self.states:
                return state
        raise Unsolvable(f"There is no state `{name}`. The states are {listed(self.states)}.")


def subject(state: str, action: str) -> tuple[str, ...]:
    return (state,) if action == ONLY_ACTION else (state, action)


def build_world(work: Work) -> World:
    setup = work.setup
    world = World(setup, setup.gamma)
    own_rewards = setup.state_rewards or {}
    world.terminal = {state: own_rewards.get(state, sympy.S.Zero) for state in setup.terminal or []}
    rows = _rows_of_grid(world) if setup.grid else setup.model or []
    prizes: dict[str | None, sympy.Expr] = {}
    is_stated = TERMINAL_REWARD.key in (setup.conventions or {})
    if (is_stated or any(x != 0 for x in world.terminal.values())) and work.convention(TERMINAL_REWARD) == "entering":
        prizes = {s: x for s, x in world.terminal.items() if s in own_rewards or s not in (setup.terminal or [])}
        world.terminal = dict.fromkeys(world.terminal, sympy.S.Zero)

    for number, row in enumerate(rows):
        reward = row.reward
        if row.state in own_rewards and not setup.grid:
            reward = own_rewards[row.state] + (reward or 0)
        if row.next in prizes:
            reward = prizes[row.next] + (0 if setup.grid else reward or 0)
        group = world.moves.setdefault(row.state, {}).setdefault(row.action or ONLY_ACTION, [])
        group.append(Landing(row.chance, row.next, reward, number))
    _add_plans(world)
    _list_states(world, rows)
    for state in list(world.moves):
        _check_moves(world, state)
    return world


def _rows_of_grid(world: World) -> list[Outcome]:
    from examprep.solving.planning.grids import MOVES, grid_rows, read_picture

    setup = world.setup
    assert setup.grid
    if setup.model:
        raise Unsolvable("Both `grid` and `model` give the dynamics. Keep one of them.")
    if not set(setup.actions or []) <= set(MOVES):
        raise Unsolvable(f"A grid's actions are {listed(MOVES)}, not {listed(setup.actions or [])}.")
    board = read_picture(setup.grid.marks)
    world.cells, world.states = board.cells, dict.fromkeys(board.names.values())
    for name in [*world.terminal, *(setup.state_rewards or {}), *(setup.V or {}), *(setup.states or [])]:
        if name not in world.states:
            raise Unsolvable(f"`{name}` is not a cell of the grid. The cells are {listed(world.states)}.")
    world.terminal |= board.exits
    rows = grid_rows(setup.grid, board, set(world.terminal), setup.state_rewards or {})
    return [row for row in rows if row.action in (setup.actions or MOVES)]


def _add_plans(world: World) -> None:
    setup = world.setup
    plans = setup.plans or {}
    if not (plans or world.moves) and (setup.rewards or setup.forever):
        plans = {ONLY_ACTION: Plan(rewards=setup.rewards or [], forever=setup.forever or [])}
    for name, plan in plans.items():
        if not (plan.rewards or plan.forever):
            raise Missing(f"plans.{name}.rewards", f"the reward of {name}")
    if plans:
        world.plans[setup.start or "start"] = plans
    if set(world.plans) & set(world.moves):
        raise Unsolvable(f"Both `plans` and `model` say what happens in {listed(world.plans)}. Keep one of them.")


def _list_states(world: World, rows: list[Outcome]) -> None:
    setup = world.setup
    landed = [row.next for row in rows if row.next is not None]
    tables = (setup.states, world.states, world.moves, world.plans, setup.Q, landed, setup.V, world.terminal)
    world.states = dict.fromkeys(state for table in tables for state in table or ())
    for name in setup.state_rewards or {}:
        if name not in world.states:
            raise Unsolvable(f"`state_rewards` names `{name}`, but the states are {listed(world.states)}.")


def _check_moves(world: World, state: str) -> None:
    actions = world.moves[state]
    if ONLY_ACTION in actions and len(actions) > 1:
        raise Unsolvable(f"Some rows of {state} name an action and some do not.")
    for action, group in actions.items():
        what = " under ".join(subject(state, action))
        merged: dict[tuple[str | None, sympy.Expr | None], Landing] = {}
        if group[1:] and (blank := next((each for each in group if each.chance is None), None)):
            raise Missing(f"model.{blank.row}.chance", f"the chance in row {blank.row + 1} of the model ({what})")
        chances = [sympy.S.One if each.chance is None else each.chance for each in group]
        check_chances(chances, f"the outcomes of {what}")
        for each, chance in zip(group, chances, strict=True):
            key = (each.next, each.stated_reward)
            merged[key] = Landing(merged[key].chance + chance if key in merged else chance, *key, each.row)
        actions[action] = [each for each in merged.values() if each.chance != 0]
    if state in world.terminal:
        idle = (None, 0, world.terminal[state])
        for each in (each for group in world.moves.pop(state).values() for each in group):
            if each.next not in (None, state) or each.stated_reward not in idle:
                raise Unsolvable(f"{state} is terminal, yet row {each.row + 1} of the model moves on from it or pays.")
