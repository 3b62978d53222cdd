"""Experience as the methods see it: episodes of moves, each knowing where it leads."""

from dataclasses import dataclass, field
from itertools import count, pairwise

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.problem.asks import split_at_commas
from examprep.problem.experience import Transition
from examprep.problem.setup import Setup
from examprep.solving.work import Work

MAX_MOVES = 10_000
Entry = tuple[str, ...]  # what a value belongs to: (state,) or (state, action)


@dataclass(eq=False)
class Move:
    given: Transition
    path: str  # in the problem file
    episode: int  # from 1
    time: int  # in its episode
    number: int  # among all moves, from 0
    next: str | None
    ends: bool
    then: Transition | None  # the step listed after it, if that starts in `next`
    following: "Move | None" = field(default=None, repr=False)  # that step, unless the data stops there

    @property
    def id(self) -> str:
        return f"e{self.episode}/t{self.time}"

    @property
    def state(self) -> str:
        return self.given.state

    @property
    def action(self) -> str:
        if self.given.action is None:
            raise Missing(f"{self.path}.action", f"the action taken in {self.state}")
        return self.given.action

    @property
    def reward(self) -> sympy.Expr:
        if self.given.reward is None:
            raise Missing(f"{self.path}.reward", f"the reward of the step from {self.state}")
        return self.given.reward

    @property
    def next_state(self) -> str:
        if self.next is None:
            raise Missing(f"{self.path}.next", f"the state after {self.state}")
        return self.next

    @property
    def next_action(self) -> str:
        action = self.given.next_action or (self.then and self.then.action)
        if not action:
            raise Missing(f"{self.path}.next_action", f"the next action, chosen in {self.next_state},")
        return action

    def entry(self, kind: str) -> Entry:
        return (self.state,) if kind == "V" else (self.state, self.action)

    def onwards(self, most: int = MAX_MOVES) -> list["Move"]:
        """This move and those that it leads to."""
        moves = [self]
        while len(moves) < most and moves[-1].following:
            moves.append(moves[-1].following)
        return moves

    def __str__(self) -> str:
        source = ", ".join(filter(None, (self.state, self.given.action)))
        return f"{source} → {self.next or 'end'}" if self.next or self.ends else source


Episode = list[Move]


def episodes_of(work: Work) -> list[Episode]:
    return unrolled(work.setup, work.setup.episodes or [])


def unrolled(setup: Setup, listed: list[list[Transition]]) -> list[Episode]:
    """Every pass through the listed episodes. A log that runs past a terminal state is cut there."""
    passes = 1 if setup.repeat is None else setup.repeat
    if passes < 1:
        raise Unsolvable(f"`repeat` must be at least 1, not {passes}.")
    if (size := passes * sum(map(len, listed))) > MAX_MOVES:
        raise Unsolvable(f"The experience has {size:,} steps, and the limit is {MAX_MOVES:,}.")
    terminal, numbers = terminal_states(setup), count()
    episodes: list[Episode] = []
    for index, steps in [pair for pair in enumerate(listed) if pair[1]] * (passes if size else 0):
        before: Move | None = None
        for position, step in enumerate(_without_stop(steps, terminal)):
            if before is None or before.ends:
                episodes.append([])
            after = steps[position + 1] if position + 1 < len(steps) else None
            landing = step.next or (after.state if after else None)
            ends = landing in terminal or (landing is None and step.reward is not None)
            then = after if after and after.state == landing and not ends else None
            time = (setup.first_time or 0) + len(episodes[-1])
            move = Move(step, f"episodes.{index}.{position}", len(episodes), time, next(numbers), landing, ends, then)
            _check(move, terminal)
            if before and before.then:
                before.following = move
            episodes[-1].append(before := move)
    return episodes


def _without_stop(steps: list[Transition], terminal: set[str]) -> list[Transition]:
    """A last step with no reward only says where the data stops, unless no step has a reward."""
    last = steps[-1]
    has_rewards = any(step.reward is not None for step in steps)
    stops = last.reward is None and last.next is None and (has_rewards or last.state in terminal)
    return steps[:-1] if stops else steps


def _check(move: Move, terminal: set[str]) -> None:
    if move.state in terminal:
        raise Unsolvable(f"{move.state} is terminal, yet a step starts there. Take it out of `terminal`.")
    stated, taken = move.given.next_action, move.then and move.then.action
    if stated and taken and stated != taken:
        raise Unsolvable(f"After {move}, the next action is {stated}, but the following step takes {taken}.")


def terminal_states(setup: Setup) -> set[str]:
    """Those listed, and a landing called `end` or `terminal` from which nothing is earned."""
    steps = [step for episode in setup.episodes or [] for step in episode]
    left = {step.state for step in steps if step.reward is not None or step.next}
    named = {name for step in steps for name in (step.state, step.next) if name}
    return {*(setup.terminal or ()), *(name for name in named - left if name.casefold() in ("end", "terminal"))}


def require_unbroken(episode: Episode, what: str) -> None:
    for move, after in pairwise(episode):
        if move.following is not after:
            raise Unsolvable(
                f"{what} needs an unbroken episode, but {move} is followed by a step from {after.state}. "
                "List each episode by itself."
            )


def keyed(table: dict[str, sympy.Expr] | None) -> dict[Entry, sympy.Expr]:
    """A table whose keys are written `s` or `s, a`."""
    return {tuple(split_at_commas(key)): value for key, value in (table or {}).items()}
