"""One step of lookahead: Q from the landings' values, V from Q, and the best action."""

from collections.abc import Callable
from dataclasses import dataclass, field

import sympy

from examprep.notation.formula import total
from examprep.notation.names import Name
from examprep.problem.setup import Policy, QTable
from examprep.solving import exploration
from examprep.solving.planning import formulas
from examprep.solving.planning.judge import Judge
from examprep.solving.planning.policies import GREEDY, Chances, conduct
from examprep.solving.planning.streams import stream_return
from examprep.solving.planning.world import World, subject
from examprep.solving.work import Work


def as_they_stand(values: list[sympy.Expr], gamma: sympy.Expr | None) -> list[sympy.Expr]:
    """Action values go into V with no further discount."""
    return values


@dataclass
class Lookahead:
    """Each value is worked out when it is first needed, from `worth`, the value of landing in a state."""

    work: Work
    judge: Judge
    policy: Policy | None
    worth: Callable[[str], sympy.Expr]
    mark: str = ""  # what follows V and Q on the page: ^π, ^*, _{2}
    table: QTable = field(default_factory=dict)  # action values that are given
    values: dict[str, sympy.Expr] = field(default_factory=dict)
    choices: dict[str, tuple[str, ...]] = field(default_factory=dict)
    _worked: dict[Name, sympy.Expr] = field(default_factory=dict)

    @property
    def world(self) -> World:
        return self.judge.world

    def name(self, letter: str, *of: str) -> Name:
        return Name(letter + self.mark, of)

    def q(self, state: str, action: str) -> sympy.Expr:
        given = self.table.get(state, {})
        return given[action] if action in given else self.backed_up(state, action)

    def action_values(self, state: str) -> dict[str, sympy.Expr]:
        return {action: self.q(state, action) for action in self.world.actions(state)}

    def worked_out(self, state: str) -> dict[str, sympy.Expr]:
        """The state's action values that are on the board."""
        names = {action: self.name("Q", state, action) for action in self.world.actions(state)}
        return {action: self._worked[name] for action, name in names.items() if name in self._worked}

    def backed_up(self, state: str, action: str, name: Name | None = None) -> sympy.Expr:
        name = name or self.name("Q", *subject(state, action))
        if name not in self._worked:
            self._worked[name] = self._back_up(state, action, name)
        return self._worked[name]

    def v(self, state: str) -> sympy.Expr:
        if state not in self.values:
            self.values[state] = self._state_value(state, self.name("V", state))
        return self.values[state]

    def best(self, state: str, name: Name) -> tuple[str, ...]:
        if state not in self.choices:
            actions = self.world.actions(state)
            options = self.action_values(state) if actions[1:] else {}
            if not options:
                self.choices[state] = tuple(actions)
            elif any(value.free_symbols for value in options.values()):
                self.choices[state] = self.judge.best(options)
                self.work.reason(f"In {state}, no action is worth more than {' or '.join(self.choices[state])}.")
            else:
                self.choices[state] = self.work.best(f"{name}{self.mark}", name, options)
        return self.choices[state]

    def chances(self, state: str) -> Chances:
        """π(a | state), where tied greedy actions share equally."""
        stated = conduct(self.world, self.policy, state)
        if isinstance(stated, dict):
            return stated
        if stated == GREEDY:
            best = self.best(state, Name("greedy", (state,)))
            return dict.fromkeys(best, sympy.Rational(1, len(best)))
        spread = exploration.softmax if stated == "softmax" else exploration.epsilon_greedy
        return spread(self.work, str(self.name("π", state)), self.action_values(state), state)

    def _back_up(self, state: str, action: str, name: Name) -> sympy.Expr:
        work, world = self.work, self.world
        if action in world.plans.get(state, {}):
            return stream_return(work, name, world.plans[state][action], world.gamma)
        landings = world.landings(state, action)
        chances, rewards = [each.chance for each in landings], [each.reward for each in landings]
        ends = [each.next is None or world.gamma == 0 for each in landings]
        values = [sympy.S.Zero if end else self.worth(str(x.next)) for x, end in zip(landings, ends, strict=True)]
        if landings[1:]:
            work.reason("The landing is left to chance, so the outcomes are averaged by their probabilities.")
        if all(ends) or (world.gamma is None and all(value == 0 for value in values)):
            if landings[1:]:
                return work.step(str(name), name, formulas.expected_reward, chances=chances, rewards=rewards)
            return work.step(str(name), name, formulas.sure_reward, reward=total(rewards))
        gamma = world.discount
        if landings[1:]:
            inputs = {"chances": chances, "rewards": rewards, "gamma": gamma, "values": values}
            return work.step(str(name), name, formulas.lookahead, **inputs)
        return work.step(str(name), name, formulas.sure_lookahead, reward=rewards[0], gamma=gamma, value=values[0])

    def _state_value(self, state: str, name: Name) -> sympy.Expr:
        work, entering = self.work, self.work.use(as_they_stand)
        if conduct(self.world, self.policy, state) == GREEDY:
            options = self.action_values(state)
            work.reason("The action is the agent's to choose, so a state is worth its best action.")
            if any(value.free_symbols for value in options.values()):
                return work.step(str(name), name, formulas.taken_value, value=options[self.judge.best(options)[0]])
            rule = formulas.least_cost if work.setup.minimise else formulas.best_value
            return work.step(str(name), name, rule, values=entering(list(options.values()), self.world.gamma))
        chances = self.chances(state)
        if len(chances) > 1:
            values = entering([self.q(state, action) for action in chances], self.world.gamma)
            work.reason("V averages Q by the policy's chances. Q already holds the discount, so γ is not used again.")
            return work.step(str(name), name, formulas.policy_average, chances=list(chances.values()), values=values)
        (action,) = chances
        if action in self.table.get(state, {}) or self.name("Q", state, action) in self._worked:
            return work.step(str(name), name, formulas.taken_value, value=self.q(state, action))
        return self.backed_up(state, action, name)
