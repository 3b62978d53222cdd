"""What one passage says about an agent's experience and its estimates, before the stand-ins are settled."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import sympy

from examprep.reading.facts.values.entries import THERE, Entry
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.tokens import Token

END = "end"  # a terminal state without a name
LOOP = "the same state"
ELSEWHERE = "elsewhere"  # any state but the one whose trace is followed
CUT = "…"  # where data that trail off lead


@dataclass
class Step:
    """As `Transition`, but anything may still be unknown."""

    state: str | None = None
    action: str | None = None
    reward: sympy.Expr | None = None
    next: str | None = None
    next_action: str | None = None
    alpha: sympy.Expr | None = None
    target: sympy.Expr | None = None
    behaviour: sympy.Expr | None = None
    ratio: sympy.Expr | None = None
    table: int | None = None
    td_target: sympy.Expr | None = None
    td_error: sympy.Expr | None = None
    traces: dict[str, sympy.Expr] | None = None

    @property
    def is_named(self) -> bool:
        return bool(self.state or self.action or self.next)

    def told(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def fits(self, other: "Step") -> bool:
        """Whether the other agrees with all that is known of where this one goes."""
        return all(getattr(self, name) in (None, getattr(other, name)) for name in ("state", "action", "next"))


Episode = list[Step]


@dataclass
class Facts:
    entries: list[Entry] = field(default_factory=list)
    weights: dict[str, sympy.Expr] = field(default_factory=dict)  # by the index of their feature
    episodes: list[Episode] = field(default_factory=list)  # written out in a notation
    story: list[Episode] = field(default_factory=list)  # told in words
    terminal: list[str] = field(default_factory=list)
    # Lists that run beside the steps, by a field of `Step`; or `return` and `n-step`, for returns already worked out
    columns: dict[str, list[Any]] = field(default_factory=dict)
    lengths: list[int] = field(default_factory=list)  # of each list of rewards, where each is an episode
    # `usual reward`, `last reward`, `visits`, `td_target` and `td_error`
    numbers: dict[str, sympy.Expr] = field(default_factory=dict)
    first_time: int | None = None
    are_returns: bool = False  # whether each step stands for a whole episode, and its reward for the return
    is_tally: bool = False  # whether the steps come from counts, and so have no order
    is_complete: bool = False  # whether the experience is said to run to its end
    doubt: str | None = None  # why the passage could not be read

    @property
    def has_experience(self) -> bool:
        return bool(self.episodes or self.story or self.columns)

    @property
    def is_scenery(self) -> bool:
        """Whether it at most names states and actions, and tells of no reward."""
        return not (self.episodes or self.columns or has_rewards(self.story))


def check_order(labels: list[Token]) -> None:
    """Steps and episodes are read in the order of telling, so none may come after one with a higher number."""
    numbers = list(dict.fromkeys(label.value for label in labels if label.value is not None and label.value.is_Integer))
    if numbers[1:] and numbers[1] < numbers[0]:
        raise Doubt(f"Number {numbers[1]} is told after number {numbers[0]}. List the experience in its order.")


def steps_in(episodes: list[Episode]) -> list[Step]:
    return [step for episode in episodes for step in episode]


def has_rewards(episodes: list[Episode]) -> bool:
    return any(step.reward is not None for step in steps_in(episodes))


def copied(episodes: list[Episode]) -> list[Episode]:
    return [[replace(step) for step in episode] for episode in episodes]


def chained(steps: Episode) -> Episode:
    """Each step leads to the state of the one after it, and a last one without a reward is only where they stop."""
    for step, after in pairwise(steps):
        step.next = step.next or after.state
    if can_stop(steps) and (has_rewards([steps]) or (steps[0].action and not steps[-1].action)):
        stop(steps)
    return steps


def can_stop(episode: Episode) -> bool:
    return len(episode) > 1 and episode[-1].reward is None and episode[-1].next is None


def stop(episode: Episode) -> None:
    """Make the last step the place where the data stop."""
    last = episode.pop()
    if last.action and last.state and episode[-1].next not in (None, LOOP, THERE, last.state):
        raise Doubt(f"It is not clear when the action {last.action} is taken in {last.state}.")
    episode[-1].next, episode[-1].next_action = episode[-1].next or last.state, last.action


def until(episodes: list[Episode], count: int) -> list[Episode]:
    """The first so many steps, the last of which still knows the action that follows it."""
    episodes = copied(episodes)
    steps, kept = steps_in(episodes), []
    if count < len(steps) and steps[count].state == steps[count - 1].next:
        steps[count - 1].next_action = steps[count - 1].next_action or steps[count].action
    for episode in episodes:
        kept += [episode[:count]] if count > 0 else []
        count -= len(episode)
    return kept


def spread(episodes: list[Episode], name: str, values: list[Any], overwrite: bool = False) -> list[Episode]:
    """One value for each step. Where at most a start and an end are told, the list makes the steps between."""
    steps = steps_in(episodes)
    if not steps or (len(steps) == 1 < len(values) and steps[0].reward is None):
        episodes = [_stretched(steps[0] if steps else Step(), len(values))]
    elif len(episodes) == 1 and len(values) == len(steps) - 1 and can_stop(steps) and steps[-1].state:
        stop(episodes[0])
    elif name == "action" and len(values) == len(steps) + 1:
        *values, steps[-1].next_action = values
    steps = steps_in(episodes)
    if len(values) != len(steps):
        raise Doubt(f"There are {len(values)} {name}s for {len(steps)} steps.")
    for step, value in zip(steps, values, strict=True):
        if not overwrite and getattr(step, name) not in (None, value):
            raise Doubt(f"A step's {name} is given as both {getattr(step, name)} and {value}.")
        setattr(step, name, value)
    return episodes


def _stretched(told: Step, length: int) -> Episode:
    if told.next and told.next in (LOOP, told.state):
        return [replace(told, state=told.state or LOOP) for _ in range(length)]
    steps = [replace(told, next=None, next_action=None), *(Step() for _ in range(length - 1))]
    steps[-1].next, steps[-1].next_action = told.next, told.next_action
    return steps
