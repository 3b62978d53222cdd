"""Exact values: those that are given, and the rest from the Bellman equations."""

from collections.abc import Mapping

import sympy
from sympy.utilities.iterables import strongly_connected_components

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Formula, total
from examprep.notation.names import Name
from examprep.notation.printing import TEXT, number_text
from examprep.problem.setup import Policy, QTable
from examprep.solving.linear import MOST_UNKNOWNS
from examprep.solving.planning.equations import Endless, Equation, NoWayOut, Options, best_equations, solve
from examprep.solving.planning.formulas import lookahead, solved_value
from examprep.solving.planning.judge import Judge
from examprep.solving.planning.lookahead import Lookahead
from examprep.solving.planning.policies import GREEDY, Chances, conduct
from examprep.solving.work import Work

MOST_EQUATIONS_SHOWN = 12
MOST_OUTCOMES_SHOWN = 3
TOGETHER = "These values depend on one another, so their Bellman equations are solved together."
ALONE = "The state can lead back to itself, so its value stands on both sides of its Bellman equation."


class Exact(Lookahead):
    """A lookahead in which a landing is worth its `given` value or, if it has none, its solved one."""

    def __init__(
        self,
        work: Work,
        judge: Judge,
        policy: Policy | None,
        mark: str,
        given: Mapping[str, sympy.Expr],
        table: QTable,
        may_solve: bool = True,
    ) -> None:
        super().__init__(work, judge, policy, self._worth, mark, table)
        self.given = {**judge.world.terminal, **given}
        self.may_solve = may_solve
        self._begun: set[str] = set()

    def v(self, state: str) -> sympy.Expr:
        if state in self.world.terminal:
            return self.given[state]
        if self._is_unknown(state):
            self._solve_from(state)
        return super().v(state)

    def _worth(self, state: str) -> sympy.Expr:
        if state in self.given:
            return self.given[state]
        if state in self.values or self._is_unknown(state):
            return self.v(state)
        # A state whose Q is given only in part can come to depend on its own value
        if (self.table.get(state) or state in self.world.plans) and state not in self._begun:
            self._begun.add(state)
            try:
                return self.v(state)
            finally:
                self._begun.remove(state)
        raise Missing(f"V.{state}", f"the value of {state}")

    def _is_unknown(self, state: str) -> bool:
        is_known = state in self.given or state in self.values or self.table.get(state)
        return self.may_solve and state in self.world.moves and not is_known

    def _solve_from(self, start: str) -> None:
        """Work back from the end: a state alone by one lookahead, states that lead to one another together."""
        leads_to: dict[str, list[str]] = {}
        pending = [start]
        while pending:
            if (state := pending.pop()) not in leads_to:
                actions = dict.fromkeys(action for chances in self._ways(state).values() for action in chances)
                landed = [each.next for action in actions for each in self.world.landings(state, action)]
                looks_ahead = self.world.gamma != 0
                leads_to[state] = [s for s in dict.fromkeys(landed) if s and looks_ahead and self._is_unknown(s)]
                pending += leads_to[state]
        if len(leads_to) > MOST_UNKNOWNS:
            raise Unsolvable(f"{len(leads_to)} states are too many to solve exactly: the limit is {MOST_UNKNOWNS}.")
        edges = [(state, other) for state, others in leads_to.items() for other in others]
        for group in map(set, strongly_connected_components((list(leads_to), edges))):
            states = [state for state in self.world.states if state in group]
            if not states[1:] and states[0] not in leads_to[states[0]]:
                super().v(states[0])
                continue
            try:
                self._solve_together(states)
            except Endless as endless:
                if isinstance(endless, NoWayOut) and start not in group and any(map(self._has_choice, leads_to)):
                    raise Unsolvable(f"{endless} To find the value of {start}, take γ below 1.") from None
                raise Endless(list(dict.fromkeys([start, *states]))) from None

    def _has_choice(self, state: str) -> bool:
        return len(self._ways(state)) > 1

    def _ways(self, state: str) -> dict[str, Chances]:
        """The ways of acting to choose from: the policy's own or, if it is greedy, each action."""
        stated = conduct(self.world, self.policy, state)
        if isinstance(stated, dict):
            return {"policy": stated}
        if stated != GREEDY:
            raise Missing("Q", f"the table of action values that the {stated} policy follows")
        return {action: {action: sympy.S.One} for action in self.world.actions(state)}

    def _equation(self, state: str, chances: Chances, group: set[str]) -> Equation:
        gamma = self.world.discount
        terms, ends = [], gamma != 1
        weights: dict[str, sympy.Expr] = {}
        for action, chance in chances.items():
            for each in self.world.landings(state, action):
                share = chance * each.chance
                if each.next in group:
                    terms.append(share * each.reward)
                    weights[each.next] = weights.get(each.next, 0) + share * gamma
                else:
                    terms.append(share * (each.reward + (gamma * self._worth(each.next) if each.next else 0)))
                    ends = True
        return Equation(total(terms), weights, ends)

    def _solve_together(self, states: list[str]) -> None:
        work, group = self.work, set(states)
        options = {s: {way: self._equation(s, x, group) for way, x in self._ways(s).items()} for s in states}
        choosing = [state for state in states if len(options[state]) > 1]
        numbers = [x for ways in options.values() for e in ways.values() for x in (e.constant, *e.weights.values())]
        symbols = set().union(*(x.free_symbols for x in numbers)) if choosing else set()
        equations = best_equations(options, -1 if work.setup.minimise else 1, self.judge.sample(symbols))
        values = solve(equations)

        if choosing:
            work.reason(
                "Policy iteration finds the best actions. With them, each max leaves a linear equation.", leads=True
            )
        work.reason(TOGETHER if states[1:] else ALONE, leads=True)
        if len(states) <= MOST_EQUATIONS_SHOWN:
            work.show(lookahead)
            self._show_equations(options, equations)
        row = work.row
        for state in states:
            name = self.name("V", state)
            work.row = row or (state if len(states) > MOST_EQUATIONS_SHOWN else "")
            self.values[state] = work.step(str(name), name, solved_value, value=values[state])
        work.row = row
        if choosing and (symbols or len(states) <= MOST_EQUATIONS_SHOWN):
            work.reason("A check: one more lookahead finds no action that beats these values.", leads=True)
            for state in choosing:
                self.best(state, Name("π^*", (state,)))

    def _show_equations(self, options: Options, equations: Mapping[str, Equation]) -> None:
        rows: list[tuple[str | None, str]] = []
        for state, equation in equations.items():
            ways = [self._ways(state)[way] for way, each in options[state].items() if each is equation]
            actions = list(ways[0]) if ways else []
            full = self._in_full(state, actions[0], equations) if len(actions) == 1 else None
            label = f"{self.name('V', state)}" + (f", by {actions[0]}" if len(options[state]) > 1 and actions else "")
            rows += [(label, full), (None, self._written(equation))] if full else [(label, self._written(equation))]
        self.work.table(["Value", "Its Bellman equation"], rows)

    def _in_full(self, state: str, action: str, unknown: Mapping[str, Equation]) -> str | None:
        """The lookahead as it is first written down, if it is short and collecting its terms changes it."""
        landings = self.world.landings(state, action)
        if not 1 < len(landings) <= MOST_OUTCOMES_SHOWN or self.world.cells:
            return None
        values = [
            Formula("symbol", (str(self.name("V", str(x.next))),))
            if x.next in unknown
            else self._worth(x.next)
            if x.next
            else 0
            for x in landings
        ]
        inputs = {"chances": tuple(x.chance for x in landings), "rewards": tuple(x.reward for x in landings)}
        return "= " + TEXT.write(lookahead.with_numbers({**inputs, "gamma": self.world.gamma, "values": tuple(values)}))

    def _written(self, equation: Equation) -> str:
        terms = [number_text(equation.constant)] * (equation.constant != 0 or not equation.weights)
        for state, weight in equation.weights.items():
            factor = f"({number_text(weight)})" if weight.is_Add else number_text(weight)
            terms.append(f"{factor} × " * (weight != 1) + str(self.name("V", state)))
        return "= " + " + ".join(terms)
