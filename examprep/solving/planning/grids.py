"""A gridworld's picture, turned into the rows of a model."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import sympy

from examprep.errors import InputError, Missing, Unsolvable
from examprep.notation.grammar import parse_expression
from examprep.problem.model import Grid, Outcome

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
MOST_CELLS = 2500
Place = tuple[int, int]


@dataclass(frozen=True)
class Board:
    cells: tuple[tuple[str | None, ...], ...]  # names; None is a wall
    exits: dict[str, sympy.Expr]

    @property
    def names(self) -> dict[Place, str]:
        return {(i, j): name for i, row in enumerate(self.cells) for j, name in enumerate(row) if name}


def read_picture(rows: list[list[str]]) -> Board:
    if len({len(row) for row in rows}) != 1:
        lengths = ", ".join(str(len(row)) for row in rows) or "none"
        raise Unsolvable(f"The grid needs rows with the same number of cells, but they have {lengths}.")
    if len(rows) * len(rows[0]) > MOST_CELLS:
        raise Unsolvable(f"The grid has {len(rows) * len(rows[0])} cells: the limit is {MOST_CELLS}.")
    marks = {(i, j): mark for i, row in enumerate(rows) for j, mark in enumerate(row) if mark != "#"}
    names = {(i, j): mark if mark[0].isalpha() else f"({i + 1},{j + 1})" for (i, j), mark in marks.items()}
    if len(set(names.values())) < len(names):
        raise Unsolvable("Two cells of the grid have the same name. Write `.` for a cell that needs none.")
    exits = {names[place]: _exit_reward(mark) for place, mark in marks.items() if mark not in (".", names[place])}
    return Board(tuple(tuple(names.get((i, j)) for j in range(len(row))) for i, row in enumerate(rows)), exits)


def _exit_reward(mark: str) -> sympy.Expr:
    try:
        return parse_expression(mark)
    except InputError:
        raise Unsolvable(f"`{mark}` is not a grid cell. Write `.`, `#`, a number or a name, between spaces.") from None


def grid_rows(grid: Grid, board: Board, terminal: set[str], own_rewards: Mapping[str, sympy.Expr]) -> Iterator[Outcome]:
    """A cell in `own_rewards` pays that in place of the step reward."""
    names, jumps = board.names, {jump.state: jump for jump in grid.jumps}
    if len(jumps) < len(grid.jumps) or any(jump.action or jump.chance not in (None, 1) for jump in grid.jumps):
        raise Unsolvable("A cell has at most one jump, which is sure and follows every action.")
    for name in (name for jump in grid.jumps for name in (jump.state, jump.next)):
        if name is not None and name not in names.values():
            raise Unsolvable(f"A jump names `{name}`, which is not a cell of the grid.")
    for (i, j), name in names.items():
        if name in terminal:
            continue
        pays = own_rewards.get(name, grid.step_reward)
        if pays is None:
            raise Missing("grid.step_reward", "the reward of an ordinary move")
        for action, move in MOVES.items():
            if jump := jumps.get(name):
                reward = pays if jump.reward is None else jump.reward
                yield Outcome(state=name, action=action, next=jump.next, reward=reward)
                continue
            for (down, across), chance in _slips(grid, move):
                landing = names.get((i + down, j + across))
                reward = grid.bump_reward if landing is None and grid.bump_reward is not None else pays
                yield Outcome(state=name, action=action, next=landing or name, chance=chance, reward=reward)


def _slips(grid: Grid, move: Place) -> list[tuple[Place, sympy.Expr]]:
    """Where an attempted move goes: ahead, to either side, or nowhere."""
    down, across = move
    astray = [] if grid.slip is None else [((across, down), grid.slip), ((-across, -down), grid.slip)]
    astray += [] if grid.stay is None else [((0, 0), grid.stay)]
    return [(move, sympy.S.One - sum(chance for _, chance in astray)), *astray]
