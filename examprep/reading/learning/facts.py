"""What one passage says about an agent's experience and its estimates, before the stand-ins are settled."""

from dataclasses import dataclass, field

import sympy

from examprep.reading.values.entries import Entry

END = "end"  # a terminal state without a name
ELSEWHERE = "elsewhere"  # any state but the one whose trace is followed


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

    def told(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def fits(self, other: "Step") -> bool:
        """Whether the other agrees with all that is known of where this one goes."""
        return all(getattr(self, name) in (None, getattr(other, name)) for name in ("state", "action", "next"))


Episode = list[Step]


@dataclass
class Facts:
    entries: list[Entry] = field(default_factory=list)
    episodes: list[Episode] = field(default_factory=list)  # written out in a notation
    story: list[Episode] = field(default_factory=list)  # told in words
    rules: list[Step] = field(default_factory=list)  # the reward of every step that fits: "entering G pays 10"
    terminal: list[str] = field(default_factory=list)
    # Lists that run beside the steps, by a field of `Step`, and `return` and `n-step` for returns already worked out
    columns: dict[str, list[sympy.Expr]] = field(default_factory=dict)
    names: dict[str, list[str]] = field(default_factory=dict)  # the same for `state` and `action`
    numbers: dict[str, sympy.Expr] = field(default_factory=dict)  # `usual reward`, `last reward`, `visits`, `target`
    weights: dict[str, sympy.Expr] = field(default_factory=dict)  # by the index of their feature
    lengths: list[int] = field(default_factory=list)  # of each list of rewards, where each is an episode
    first_time: int | None = None
    is_tally: bool = False  # whether the steps come from counts, and so have no order
    is_complete: bool = False  # whether the experience is said to run to its end

    @property
    def has_experience(self) -> bool:
        return bool(self.episodes or self.story or self.columns or self.names)

    @property
    def is_scenery(self) -> bool:
        """Whether it names states and actions, but tells of no reward."""
        has_reward = any(step.reward is not None for episode in self.story for step in episode)
        return not (has_reward or self.episodes or self.columns or self.names)
