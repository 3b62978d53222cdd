"""From the pieces that were read to one row for each outcome."""

from dataclasses import dataclass, field, replace

import sympy

from examprep.problem.model import Outcome, Plan
from examprep.reading.facts.chances import completed
from examprep.reading.planning.facts import ANY, END, NAMELESS, OTHER, SAME, Conduct, Facts, Row
from examprep.reading.sentences.paper import Doubt

UNNAMED = (None, ANY, END, SAME, OTHER)


@dataclass
class Model:
    """`home` is the state meant by facts that name none."""

    facts: Facts
    home: str
    implied: dict[str, str]  # the landing that an action's own name implies, as for "stay"
    needs_landings: bool
    outcomes: list[Outcome] = field(default_factory=list)
    plans: dict[str, Plan] = field(default_factory=dict)
    state_rewards: dict[str, sympy.Expr] = field(default_factory=dict)

    def __post_init__(self) -> None:
        facts = self.facts
        self.policy: dict[str, Conduct] = dict(facts.policy)
        paying = [row.state for row in facts.rows if row.state in facts.absorbing and row.reward]
        paying += [state for state, _ in facts.plans if state in facts.absorbing]
        self.terminal = [state for state in facts.terminal if state not in paying]
        loops = [row for row in facts.rows if row.state in paying and row.next in (None, END)]
        looped = [replace(row, next=SAME) if row in loops else row for row in facts.rows]
        facts = self.facts = replace(facts, rows=looped)
        self._check_extras()
        self.plans = self._plans()
        self.rows = self._homed([] if self.plans else facts.rows + self._unrolled())
        named = (name for row in self.rows for name in (row.state, row.next) if name not in UNNAMED)
        self.states = list(dict.fromkeys(named))
        self._used: set[Row] = set()
        for state in self._acting():
            self._separate_policy(state)
            for action in self._actions(state):
                self.outcomes += self._outcomes(state, action)
        self._account_for_rest()
        self.table: dict[str, dict[str, sympy.Expr]] = {}
        for (owner, action), value in facts.Q.items():
            self.table.setdefault(owner or self.home, {})[str(action)] = value
        self._check_values()
        self.acting = list(dict.fromkeys([*(row.state for row in self.outcomes), *self.table])) or [self.home]
        self.actions = {action for state in self.acting for action in self.actions_in(state)}

    def actions_in(self, state: str) -> list[str]:
        told = [row.action for row in self.outcomes if row.state == state and row.action]
        return list(dict.fromkeys([*told, *self.table.get(state, {}), *self.plans]))

    @property
    def has_choice(self) -> bool:
        return any(self.actions_in(state)[1:] for state in self.acting)

    @property
    def is_whole(self) -> bool:
        """Whether it says what happens in every state that can be reached."""
        return bool(self.outcomes) and {row.next for row in self.outcomes} <= {None, *self.acting, *self.terminal}

    def _check_values(self) -> None:
        """A value that is given must have a place, and agree with what else is said of its state."""
        for row in self.outcomes:
            if row.action in self.table.get(row.state, {}):
                raise Doubt(f"{row.action} is given both a value and outcomes. Leave one of them out.")
        for state, value in self.facts.V.items():
            if self.facts.plans and value and state not in self.states:
                raise Doubt(f"It is not clear where the value of {state} comes into the sequence of rewards.")
            is_twice = state in self.table and state in self.facts.landings and not self.policy
            is_unlike_best = is_twice and value != sympy.Max(*self.table[state].values())
            is_loop = {row.next for row in self.outcomes if row.state == state} == {state}
            if is_unlike_best or (is_loop and len(self.facts.V) == 1 < len({row.state for row in self.outcomes})):
                raise Doubt(f"The value of {state} may not agree with what else is said of it.")

    def _check_extras(self) -> None:
        """A reward on top of others must be plainly that of one move, or of all."""
        for row in (row for row in self.facts.rows if row.is_added and row.key == (None, None)):
            if self.facts.plans or len({each.key for each in self.facts.rows} - {row.key}) > 1:
                raise Doubt(f"It is not clear to which rewards {row.reward} is added.")

    def _plans(self) -> dict[str, Plan]:
        """Rival streams from one state. An action with one sure reward is the shortest of streams."""
        plans, rows = self.facts.plans, self.facts.rows
        keys = [*plans, *(row.key for row in rows if row.reward is not None)]
        are_simple = all(row.next in (None, END) and not row.is_outcome for row in rows)
        if not plans or not are_simple or len({state for state, _ in keys} - {None}) > 1 or len(set(keys)) < len(keys):
            return {}
        if not all(action for _, action in keys):
            return {}
        found = {row.action: Plan(rewards=[row.reward]) for row in rows if row.reward is not None}
        return {str(action): plan for action, plan in (found | {key[1]: plan for key, plan in plans.items()}).items()}

    def _unrolled(self) -> list[Row]:
        """Streams as moves through states of their own."""
        rows = []
        for (state, action), plan in self.facts.plans.items():
            rewards = plan.rewards + plan.forever
            if not plan.rewards and len(rewards) == 1 and action is None:
                rows.append(Row(state, None, SAME, reward=rewards[0]))
                continue
            rewards, loop = (rewards, len(plan.rewards)) if plan.rewards else (rewards + rewards[:1], 1)
            stops = [state, *(f"{action or state or self.home}+{step}" for step in range(1, len(rewards)))]
            stops.append(stops[loop] if plan.forever else END)
            rows += [Row(stops[at], None if at else action, stops[at + 1], reward=x) for at, x in enumerate(rewards)]
        return rows

    def _homed(self, rows: list[Row]) -> list[Row]:
        """A row without a state is about the home state or, if that has rows of its own, about every state."""
        sources = {row.state for row in rows} - {None, ANY}
        if len(sources) > 1:  # "and then it ends" says nothing of any one state, nor "she keeps it" of any action
            idle = (END, SAME) if any(row.action for row in rows) else (END,)
            remarks = [row for row in rows if row.key == (None, None) and row.next in idle and not row.is_outcome]
            rows = [row for row in rows if row not in remarks or row.reward is not None]
        has_landing = any(row.state is None and row.next not in UNNAMED for row in rows)
        is_general = len(sources) > 1 and (self.home in sources or not has_landing)
        return [replace(row, state=ANY if is_general else self.home) if row.state is None else row for row in rows]

    def _acting(self) -> list[str]:
        moves_all = any(row.state == ANY and row.next and not row.is_prize and row.next != END for row in self.rows)
        moves = [row for row in self.rows if row.next or row.action or row.is_outcome or moves_all]
        told = [row.state for row in moves if row.state != ANY]
        told += [state for state in (*self.states, *self.facts.V) if moves_all and not state.startswith(NAMELESS)]
        if not told and self.rows:
            told = [row.state for row in self.rows if row.state != ANY] or [self.home]
        acting = [state for state in dict.fromkeys(told) if state and state not in self.terminal]
        self.states = list(dict.fromkeys(self.states + acting))
        return acting

    def _actions(self, state: str) -> list[str | None]:
        specific = {row.action for row in self.rows if row.state != ANY}
        own = [row for row in self.rows if row.state == state]
        general = [row for row in self.rows if row.state == ANY and (row.next or row.action not in specific)]
        actions: list[str | None] = list(dict.fromkeys(row.action for row in own + general if row.action))
        loose = [row for row in own if row.action is None]
        is_told = any(row.reward or "′" in (row.next or "") for row in loose)  # it pays, or has a worth of its own
        if is_told and any(row.next for row in loose) and any(row.action and row.next for row in own):
            raise Doubt(f"Some outcomes of {state} belong to an action whose name is not clear.")
        return actions or [None]

    def _separate_policy(self, state: str) -> None:
        """Where each action has one chance, and these sum to 1, they are the chances of choosing it."""
        rows = [row for row in self.rows if row.state == state and row.is_outcome]
        actions = [row.action for row in rows]
        if len(set(actions) - {None}) == len(rows) > 1 and sum(shares := completed([row.chance for row in rows])) == 1:
            self.policy[state] = dict(zip(map(str, actions), shares, strict=True))
            self.rows = [replace(row, chance=None, is_rest=False) if row in rows else row for row in self.rows]

    def _fitting(self, state: str, action: str | None) -> list[list[Row]]:
        """The rows that speak of this action, from the most specific to the most general."""
        keys = dict.fromkeys([(state, action), (ANY, action), (state, None), (ANY, None)])
        return [[row for row in self.rows if row.key == key] for key in keys]

    def _outcomes(self, state: str, action: str | None) -> list[Outcome]:
        levels = self._fitting(state, action)
        told = next(filter(None, ([row for row in level if row.is_outcome] for level in levels)), [])
        rules = [row for level in levels for row in level if not row.is_outcome]
        if told[1:] and told[0].action is None and action in self.implied and not self._actions(state)[1:]:
            raise Doubt(f"It is not clear whether {action} is an action or one of the outcomes.")
        self._used.update(told)
        told = self._with_rest(state, told) or [Row()]
        found = []
        for row, chance in zip(told, completed([row.chance for row in told]), strict=True):
            is_implied = not any(each.next in (SAME, state) for each in told)
            landing = self._named(state, row.next or self._landing(state, action, levels, is_implied))
            reward = self._reward(row, state, landing, rules, " under ".join(filter(None, (state, action))))
            chance = chance if told[0].is_outcome else None
            found.append(Outcome(state=state, action=action, next=landing, chance=chance, reward=reward))
        if told[1:] and len({(row.next, row.reward) for row in found}) == 1:
            raise Doubt(f"It is not clear how the outcomes of {action or state} differ.")
        return found

    def _with_rest(self, state: str, told: list[Row]) -> list[Row]:
        """With the outcome that goes without saying, if the chances fall short of 1."""
        if not told or any(row.is_rest for row in told) or sum(row.chance for row in told) == 1:
            return told
        reached = {self._named(state, row.next) for row in told}
        general = [r for r in self.rows if r.is_rest and (r.next in (SAME, OTHER) or r.next == r.state == state)]
        if len({row.next for row in general}) == 1 and self._named(state, general[0].next) not in reached:
            self._used.update(general[:1] if general[0].reward is None else [])
            return [*told, replace(general[0], reward=None)]  # one "otherwise it stays" closes a list of states
        if told[1:] or told[0].reward is not None or not told[0].next:
            return told
        is_only_state = set(self.states) - set(self.terminal) == {state} and told[0].action is None
        if is_only_state and told[0].next in (END, *self.terminal):
            return [*told, Row(next=SAME, is_rest=True)]  # what does not end, goes on
        is_pair = len(self.states) == 2 and set(self.states) <= {row.state for row in self.rows if row.next}
        if is_pair and not any(row.next == END for row in self.rows):
            return [*told, Row(next=OTHER if state in reached else SAME, is_rest=True)]
        return told

    def _landing(self, state: str, action: str | None, levels: list[list[Row]], is_implied: bool) -> str:
        for level in levels:
            rules = [row for row in level if row.next and not row.is_outcome and not row.is_prize]
            if len({self._named(state, row.next) for row in rules}) > 1:
                raise Doubt(f"{action or state} leads to several places, but their probabilities are not given.")
            if rules:
                remarks = (row for each in levels for row in each if row.reward is None and not row.is_outcome)
                self._used.update(row for row in remarks if row.next == rules[0].next)
                return str(rules[0].next)
        if is_implied and action and action in self.implied:
            return self.implied[action]
        if self.needs_landings:
            raise Doubt(f"It is not clear where {action or state} leads, or whether the episode then ends.")
        return END

    def _named(self, state: str, landing: str | None) -> str | None:
        if landing == OTHER:
            others = [each for each in self.states if each != state]
            if len(others) != 1:
                raise Doubt("It is not clear which state “the other” is.")
            return others[0]
        return state if landing == SAME else None if landing == END else landing

    def _reward(self, row: Row, state: str, landing: str | None, rules: list[Row], what: str) -> sympy.Expr:
        paying = [rule for rule in rules if rule.reward is not None]
        fitting = [rule for rule in paying if rule.next is None or self._named(state, rule.next) == landing]
        added = [rule for rule in fitting if rule.is_added]
        fitting = [rule for rule in fitting if not rule.is_added]
        self._used.update(added)
        stated = [rule for rule in fitting if not rule.is_fallback] + [row] * (row.reward is not None)
        self._used.update(stated or fitting)
        values = list(dict.fromkeys(rule.reward for rule in stated or fitting))
        if len(values) > 1:
            raise Doubt(f"It is not clear whether the reward of {what} is {values[0]}, {values[1]} or their sum.")
        return sum([*values, *(rule.reward for rule in added)]) if values or added else None

    def _account_for_rest(self) -> None:
        """A row that went into no outcome must be harmless, or the reading has gone astray."""
        for row in (row for row in self.rows if row not in self._used and not row.is_fallback):
            is_idle = row.state in self.terminal and row.chance in (None, 1) and not row.is_rest
            if is_idle and row.reward and not row.action and row.next in (None, END):
                self.state_rewards[str(row.state)] = row.reward
                continue
            is_resting = is_idle and not row.reward and row.next in (None, SAME, END, row.state)
            is_remark = row.next in (END, SAME, OTHER) and row.reward is None and not row.is_outcome
            if not (is_resting or is_remark):
                what, owner = "move" if row.reward is None else "reward", row.action or row.state
                raise Doubt(f"It is not clear where the {what} of {'every state' if owner == ANY else owner} fits in.")
