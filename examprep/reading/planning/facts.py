"""What one passage says of a model, in pieces that may each leave something open."""

from collections import Counter
from dataclasses import dataclass, field, replace

import sympy

from examprep.problem.model import Plan
from examprep.reading.sentences.paper import Doubt

# Landings that have no name of their own
END, SAME, OTHER = "(the end)", "(the same state)", "(the other state)"
RELATIVE = (END, SAME, OTHER)
ANY = "*"  # every state, where the text says so; a state that is None is the one that the question is about
NAMELESS = "s′"  # before the number of a landing that has no name
UNNAMED_RIVALS = ("the first", "the second")
Key = tuple[str | None, str | None]
Conduct = str | dict[str, sympy.Expr]


@dataclass(frozen=True, eq=False)
class Row:
    """An outcome or, without a chance, a rule for the landing or the reward of all the outcomes that it fits."""

    state: str | None = None
    action: str | None = None
    next: str | None = None
    chance: sympy.Expr = None
    reward: sympy.Expr = None
    is_rest: bool = False  # its chance is what the others leave
    is_added: bool = False  # its reward comes on top of any other
    is_fallback: bool = False  # "all other moves": for outcomes that nothing else speaks of

    @property
    def key(self) -> Key:
        return self.state, self.action

    @property
    def is_outcome(self) -> bool:
        return self.chance is not None or self.is_rest

    @property
    def is_state_reward(self) -> bool:
        return self.state not in (None, ANY) and not (self.action or self.next or self.is_outcome)

    @property
    def is_prize(self) -> bool:
        """Whether it only says what arriving somewhere pays."""
        return self.key == (ANY, None) and not self.is_outcome and self.next is not None and self.reward is not None


@dataclass
class Facts:
    rows: list[Row] = field(default_factory=list)
    plans: dict[Key, Plan] = field(default_factory=dict)
    V: dict[str, sympy.Expr] = field(default_factory=dict)
    Q: dict[Key, sympy.Expr] = field(default_factory=dict)
    policy: dict[str, Conduct] = field(default_factory=dict)
    terminal: list[str] = field(default_factory=list)
    banned: list[str] = field(default_factory=list)  # actions that are not open after all
    absorbing: list[str] = field(default_factory=list)  # terminal states that go on paying at every step
    let: dict[str, sympy.Expr] = field(default_factory=dict)
    initial: sympy.Expr = None
    gamma: sympy.Expr = None  # where equations imply it
    threshold: sympy.Expr = None  # the value that a symbol is to bring about
    first_time: int = 0  # of the return that the whole of a stream makes
    sweep: int = 0  # the k of the V_k that is given

    @property
    def keys(self) -> list[Key]:
        return [*(row.key for row in self.rows), *self.Q, *self.plans]

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(state for state, _ in self.keys if state and state != ANY))

    @property
    def landings(self) -> set[str]:
        return {row.next for row in self.rows if row.next}

    def set_value(self, state: str, value: sympy.Expr) -> None:
        if self.V.setdefault(state, value) != value:
            raise Doubt(f"The value of {state} is given as both {self.V[state]} and {value}.")

    def set_action_value(self, key: Key, value: sympy.Expr) -> None:
        if self.Q.setdefault(key, value) != value:
            raise Doubt(f"The value of {key[1]} is given as both {self.Q[key]} and {value}.")

    def set_conduct(self, state: str, conduct: Conduct) -> None:
        old = self.policy.setdefault(state, conduct)
        if isinstance(old, dict) and isinstance(conduct, dict) and all(old.get(a, p) == p for a, p in conduct.items()):
            self.policy[state] = old | conduct
        elif old != conduct:
            raise Doubt("More than one policy is described. Ask about one at a time.")

    def changes(self, earlier: "Facts") -> bool:
        """Whether it replaces anything that was said, rather than only adding to it."""
        is_revising = any(_is_about(row, old) for row in self.rows for old in earlier.rows)
        is_revaluing = self.sweep == earlier.sweep and any(earlier.V.get(state, x) != x for state, x in self.V.items())
        return bool(self.banned or is_revising or is_revaluing or set(self.keys) & set(earlier.keys))

    def homeless(self) -> "Facts":
        """The same facts about whichever state the question is about."""
        return replace(
            self,
            rows=[row if row.state == ANY else replace(row, state=None) for row in self.rows],
            Q={(None, action): value for (_, action), value in self.Q.items()},
            plans={(None, action): plan for (_, action), plan in self.plans.items()},
        )

    def with_action(self, asked: set[str]) -> "Facts":
        """Outcomes told without an action are those of the only one that is asked about."""
        keys = {row.key for row in self.rows} - {(ANY, None)}
        loose = {key for key in keys if key[1] is None}
        is_only_paid = not any(row.next or row.is_outcome for row in self.rows if row.action)
        if len(asked) != 1 or len(loose) != 1 or not (is_only_paid and {key[1] for key in keys - loose} <= asked):
            return self
        return replace(self, rows=[replace(row, action=min(asked)) if row.key in loose else row for row in self.rows])

    def with_moves_as_actions(self) -> "Facts":
        """Where nothing is left to chance and no action is named, each move from a state is a choice."""
        moves = Counter(row.state for row in self.rows if row.next)
        if any(row.action or row.is_outcome for row in self.rows) or max(moves.values(), default=0) < 2:
            return self
        return replace(self, rows=[replace(row, action=row.next) if row.state != ANY else row for row in self.rows])

    def paid_on_entry(self) -> "Facts":
        """With each state's own reward as that of the moves into it."""
        rows = [Row(ANY, next=row.state, reward=row.reward) if row.is_state_reward else row for row in self.rows]
        return replace(self, rows=rows)

    def without_banned(self) -> "Facts":
        if self.banned and len({state for state, action in self.keys if action in self.banned}) != 1:
            raise Doubt(f"It is not clear in which states {self.banned[0]} is not open.")
        return replace(
            self,
            rows=[row for row in self.rows if row.action not in self.banned],
            plans={key: plan for key, plan in self.plans.items() if key[1] not in self.banned},
            Q={key: value for key, value in self.Q.items() if key[1] not in self.banned},
        )

    def then(self, later: "Facts") -> "Facts":
        """These facts, with a later passage's in place of any that it restates."""
        is_new_policy = ANY in later.policy or not set(later.policy) <= set(self.policy) - {ANY}
        return Facts(
            rows=_revised(self.rows, later.rows),
            plans=_revised_plans(self, later),
            V=later.V if later.initial is not None else self.V | later.V,
            Q=self.Q | later.Q,
            policy=later.policy if later.policy and is_new_policy else self.policy | later.policy,
            terminal=list(dict.fromkeys(self.terminal + later.terminal)),
            banned=self.banned + later.banned,
            absorbing=self.absorbing + later.absorbing,
            let=self.let | later.let,
            initial=self.initial if later.initial is None else later.initial,
            gamma=self.gamma if later.gamma is None else later.gamma,
            threshold=self.threshold if later.threshold is None else later.threshold,
            first_time=later.first_time if later.plans else self.first_time,
            sweep=later.sweep if later.V or later.initial is not None else self.sweep,
        )


def _revised_plans(old: Facts, new: Facts) -> dict[Key, Plan]:
    restated = {action for _, action in (*new.plans, *(row.key for row in new.rows))}
    are_streams = list(old.plans) == list(new.plans) == [(None, None)]
    if are_streams and (new.plans[None, None].rewards[1:] or _restarts(old.plans[None, None], new.plans[None, None])):
        return new.plans
    if any(action in restated or None in restated for _, action in old.plans):
        raise Doubt("This part changes some of the rewards. State the new sequence in a question of its own.")
    return old.plans | new.plans


def _restarts(old: Plan, new: Plan) -> bool:
    return bool(new.rewards and new.forever) and new.forever == old.forever and not old.rewards[1:]


def _revised(old: list[Row], new: list[Row]) -> list[Row]:
    """A later reward replaces the one that it fits."""
    rows = list(old)
    for row in new:
        fitting = [each for each in old if _is_about(row, each)]
        paid = [each for each in fitting if each.reward is not None and row.next in (None, each.next)]
        if fitting and (row.is_outcome or row.reward is None):
            raise Doubt("This part changes where a move leads. State the new model in a question of its own.")
        if all(each.reward is None for each in fitting):
            rows.append(row)
        elif len({each.reward for each in paid}) == 1:
            rows = [replace(each, reward=row.reward) if each in paid else each for each in rows]
        else:
            raise Doubt(f"It is not clear which reward becomes {row.reward}.")
    return rows


def _is_about(new: Row, old: Row) -> bool:
    same_state = new.state in (None, ANY, old.state) or old.state is None
    return same_state and new.action in (None, old.action)
