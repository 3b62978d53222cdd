"""Questions that give the rewards or the dynamics."""

from dataclasses import replace
from itertools import product
from typing import Any

import sympy

from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.reading.amounts import Amount, amounts, running, token_at
from examprep.reading.audit import is_essay
from examprep.reading.paper import Doubt, Paper, Passage, Piece
from examprep.reading.parameters import Parameters
from examprep.reading.planning import requests, symbols
from examprep.reading.planning.corridors import add_steps, drawn_row
from examprep.reading.planning.equations import take_equations
from examprep.reading.planning.facts import ANY, END, OTHER, SAME, Facts
from examprep.reading.planning.literals import literal_sheets
from examprep.reading.planning.methods import Sweeps, sweeps_in
from examprep.reading.planning.model import Model
from examprep.reading.planning.names import ACTION, STATE, Names
from examprep.reading.planning.passages import read_passage
from examprep.reading.planning.requests import Want
from examprep.reading.planning.tables import Table
from examprep.reading.tokens import take


class Reader:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.names = names = Names(paper)
        for sentence in (sentence for passage in paper.passages for sentence in passage.sentences):
            take_equations(sentence)
        self.parameters = Parameters(paper)
        self.sweeps = {passage: sweeps_in(passage) for passage in paper.passages}
        tables = {passage: [Table(sheet, names) for sheet in (*passage.sheets, *literal_sheets(passage))] for passage in paper.passages}
        row = drawn_row(paper.stem, names)
        every_call = [call for passage in paper.passages for line in passage.sentences for call in symbols.calls(line) if not call.use]
        for call in filter(symbols.is_certain, every_call):
            symbols.entry(call, names)
        names.find()
        self.wants = {piece: requests.wants(piece, names) for piece in paper.pieces}
        above: dict[Passage, list[Want]] = {}
        for piece in (piece for piece in paper.pieces if not self.wants[piece] and piece.scope[1:]):
            if piece.scope[-2] not in above:
                above[piece.scope[-2]] = requests.stem_wants(piece, names)
            is_case = not any(token.has("ask", "wh", "explain") for token in piece.own.tokens)
            self.wants[piece] = above[piece.scope[-2]] if is_case else []
        self.facts: dict[Passage, Facts | Doubt] = {}
        known = Facts()
        for passage in paper.passages:
            wanted = [want for piece in paper.pieces if passage in piece.scope for want in self.wants[piece]]
            try:
                self.facts[passage] = read_passage(passage, tables[passage], names, known, wanted)
                if passage is paper.stem:
                    add_steps(row or (names.declared if passage.has("in-a-row") else []), names, self._facts(passage))
                known = known.then(replace(self._facts(passage), plans={})) if not known.plans else known
            except Doubt as doubt:
                self.facts[passage] = doubt
        self.swept: dict[Piece, int] = {}

    def _facts(self, passage: Passage) -> Facts:
        facts = self.facts[passage]
        if isinstance(facts, Doubt):
            raise facts
        return facts

    def _facts_for(self, piece: Piece) -> Facts:
        """Those of its scope, with what earlier parts have added. What they changed lasts only if they said "now"."""
        facts = Facts()
        for passage in piece.scope[:-1]:
            facts = facts.then(self._facts(passage))
        for other in piece.earlier:
            added = self.facts[other.own]
            if isinstance(added, Facts) and not (added.plans and facts.rows) and (not added.changes(facts) or other.own.has("from-now")):
                facts = facts.then(added)
        return facts.then(self._facts(piece.own))

    def part(self, piece: Piece) -> Part:
        wants = self.wants[piece] = self.wants[piece] or self._repeated(piece)
        if not wants:
            return Part()
        try:
            part = _Draft(self, piece, self._facts_for(piece), wants).part()
        except Doubt as doubt:
            part = Part(ask=list(dict.fromkeys(want.quantity for want in wants)), doubts=[str(doubt)])
        if self.parameters.values("alpha", piece) and any(want.quantity in ("V", "Q", "policy") for want in wants):
            return Part()  # a step size means learning from experience
        if piece.own.has("in-symbols") and any(p.has("gamma") for p in piece.scope) and not self.parameters.values("gamma", piece):
            part = changed(part, gamma=sympy.Symbol("gamma"))
        if piece.earlier and wants is self.wants[piece.earlier[-1]] and not self.parameters.values("gamma", piece) and part.gamma is None:
            part = changed(part, gamma=next(iter(self.parameters.values("gamma", piece.earlier[-1])), None))
        return self.parameters.applied(part, piece)

    def _repeated(self, piece: Piece) -> list[Want]:
        """A part that only changes a number asks what the part before it did."""
        has_news = any(token.is_value or token.has(ACTION, STATE) for token in piece.own.tokens)
        if any(token.has(STATE) for token in piece.own.tokens) and piece.earlier:
            return []
        is_bare = all(request.has("same-again") or all(t.tags or t.use or t.kind != "word" for t in request.tokens) for request in piece.requests)
        is_bare &= not any(is_essay(request) for request in piece.requests)
        return self.wants[piece.earlier[-1]] if piece.earlier and has_news and is_bare else []


class _Draft:
    def __init__(self, reader: Reader, piece: Piece, facts: Facts, wants: list[Want]) -> None:
        self.reader, self.piece, self.facts, self.wants = reader, piece, facts, wants
        self.names = reader.names
        self.facts = self._without_scenery(facts)
        self.home = self._home()

    def says(self, *tags: str) -> bool:
        return any(passage.has(*tags) for passage in self.piece.scope)

    def _without_scenery(self, facts: Facts) -> Facts:
        """The casino of "At the casino, betting pays 2. Find V(s)" is the state asked about."""
        sources = {state for state, _ in [*(row.key for row in facts.rows), *facts.Q, *facts.plans]} - {None, ANY}
        asked = {state for want in self.wants for state in want.states}
        if len(sources) != 1 or not sources <= self.names.weak or not asked or sources & (asked | {row.next for row in facts.rows}):
            return facts
        return replace(
            facts,
            rows=[row if row.state == ANY else replace(row, state=None) for row in facts.rows],
            Q={(None, action): value for (_, action), value in facts.Q.items()},
            plans={(None, action): plan for (_, action), plan in facts.plans.items()},
        )

    def _home(self) -> str:
        """The state meant where none is named: the one asked about, or else the one that nothing leads to."""
        facts = self.facts
        keys = [*(row.key for row in facts.rows), *facts.Q, *facts.plans]
        sources = [state for state, _ in keys if state not in (None, ANY)]
        asked = [state for wants in self.reader.wants.values() for want in wants for state in want.states]
        landed = {row.next for row in facts.rows} | set(facts.V) | set(facts.terminal)
        free = [state for state in self.names.states if state not in landed and state not in sources]
        if sources and all(state is not None for state, _ in keys):
            return str(sources[0])
        return next(iter([*(s for s in asked if s in free), *asked, *sources[:1], *free, *self.names.stayed]), "s")

    def part(self) -> Part:
        facts = self.facts
        data: dict[str, Any] = {"let": facts.let, "V": facts.V, "initial": facts.initial, "threshold": facts.threshold}
        own = self.reader._facts(self.piece.own)
        is_alone = not (facts.rows or facts.V or facts.Q) and len({s for want in self.wants for s in want.states}) < 2
        if (None, None) in facts.plans and not own.rows and (is_alone or (own.plans and self.piece.scope[1:])):
            plan = facts.plans[None, None]
            asks = [ask for want in self.wants for ask in self._stream_asks(want)]
            asks = [ask for at, ask in enumerate(asks) if ask not in asks[:at]]
            return Part(ask=asks, rewards=plan.rewards or None, forever=plan.forever or None, let=facts.let or None, first_time=facts.first_time or None, gamma=self._new_discount())
        needs_landings = any(want.quantity not in ("mean", "R") for want in self.wants) and (
            bool(facts.V) or self.says("gamma", "forever", "undiscounted") or any(row.next not in (None, END) for row in facts.rows)
        )
        has_edges = not self.says("chance", "even")
        facts = self._without_banned(facts)
        asked = {action for wants in self.reader.wants.values() for want in wants for action in want.actions}
        if len(asked) == 1 and len({row.key for row in facts.rows} - {(ANY, None)}) == 1 and not any(row.action for row in facts.rows):
            facts = replace(facts, rows=[replace(row, action=min(asked)) for row in facts.rows])
        self.model = model = Model(facts, self.home, self.names.meanings, needs_landings, has_edges)
        table: dict[str, dict[str, Any]] = {}
        for (state, action), value in facts.Q.items():
            table.setdefault(state or self.home, {})[str(action)] = value
        self.table = table
        self.acting = list(dict.fromkeys([*(row.state for row in model.outcomes), *table])) or [self.home]
        states = {*model.states, *facts.V}
        data |= {"model": model.outcomes, "plans": model.plans, "Q": table, "state_rewards": model.state_rewards}
        data |= {"terminal": [state for state in model.terminal if state in states], "policy": self._policy()}
        data["V"] = {state: value for state, value in facts.V.items() if state in model.states or not model.outcomes}
        data["start"] = self.home if model.plans else None
        if self.piece.own.has("in-place") or (self.says("in-place") and not self.piece.own.has("synchronous")):
            data |= {"conventions": {"sweep": "in-place"}, "states": self._order()}
        self._check_sizes()
        self._as_costs(data)
        asks: list[str | Ask] = [ask for want in self.wants for ask in self._asks(want)]
        return Part(ask=asks, **{key: value for key, value in data.items() if value not in (None, {}, [])})

    def _new_discount(self) -> Any:
        """In "and with 0.5 instead?" after a part with a discount, the discount is all that the number can be."""
        piece = self.piece
        free = [t for t in piece.own.tokens if t.kind == "number" and not t.use and not t.has("signed", "percent") and 0 < t.value < 1]
        if len(free) == 1 and piece.earlier and piece.earlier[-1].own.has("gamma") and piece.own.has("same-again"):
            return free[0].take("discount factor")
        return None

    def _as_costs(self, data: dict[str, Any]) -> None:
        """Costs that are to be minimised keep their own sign."""
        rewards = [row.reward for row in self.model.outcomes]
        if rewards and self.says("minimise") and self.says("cost") and all(x is not None and x.is_nonpositive for x in rewards):
            if all(value.is_nonnegative for value in self.facts.V.values()) and not self.says("prize"):
                take((t for passage in self.piece.scope for t in passage.tokens if t.has("minimise", "cost")), "costs, to be minimised")
                data |= {"minimise": True, "model": [changed(row, reward=-row.reward) for row in self.model.outcomes]}

    def _without_banned(self, facts: Facts) -> Facts:
        if facts.banned and len({state for state, action in [*facts.Q, *(row.key for row in facts.rows)] if action in facts.banned}) > 1:
            raise Doubt(f"It is not clear in which states {facts.banned[0]} is not open.")
        return replace(
            facts,
            rows=[row for row in facts.rows if row.action not in facts.banned],
            plans={key: plan for key, plan in facts.plans.items() if key[1] not in facts.banned},
            Q={key: value for key, value in facts.Q.items() if key[1] not in facts.banned},
        )

    def _path_rewards(self, path: list[str]) -> list[Any]:
        """The rewards along a run of states. Whether the last state's own is one of them must be plain."""
        counts = [token for token in self.piece.own.tokens if token.has("spelt") and token.value == len(path)]
        counts = counts if self.piece.own.has("prize") else []
        if not counts and path[-1] not in self.model.terminal:
            raise Doubt(f"It is not clear whether the reward of the last state, {path[-1]}, is part of the return.")
        take(counts, "the number of rewards")
        rewards = []
        for state, landing in zip(path, [*path[1:], None], strict=True):
            found = {row.reward for row in self.model.outcomes if row.state == state and landing in (None, row.next)}
            if len(found) != 1 and state not in self.model.terminal:
                raise Doubt(f"It is not clear what the move from {state} pays.")
            rewards += found or filter(None, [self.model.state_rewards.get(state)])
        return rewards

    def _order(self) -> list[str]:
        for passage in reversed(self.piece.scope):
            for sentence in passage.sentences:
                start = next((at for at, token in enumerate(sentence.tokens) if token.text.endswith("order") or token.has("in-place")), None)
                named = [self.names(token) for token in sentence.tokens[start:] if token.has(STATE)] if start is not None else []
                if set(named) >= set(self.acting):
                    return list(dict.fromkeys(named))
        raise Doubt("The order in which the states are updated is not clear.")

    def _policy(self) -> Any:
        policy = {ANY if state in self.names.weak and state not in self.acting else state: x for state, x in self.model.policy.items()}
        for state, conduct in policy.items():  # one of two actions has what the other leaves
            unlisted = [a for a in self._actions_in(self.acting[0] if state == ANY else state) if a not in conduct]
            if isinstance(conduct, dict) and len(unlisted) == 1 and sum(conduct.values()) != 1:
                policy[state] = conduct | {unlisted[0]: 1 - sum(conduct.values())}
        if list(policy) == [ANY] and isinstance(policy[ANY], str) and policy[ANY] in ("uniform", "epsilon-greedy"):
            return policy[ANY]
        if len(self.acting) == 1 and len(policy) == 1:
            return {self.acting[0]: next(iter(policy.values()))}
        return policy

    def _stream_asks(self, want: Want) -> list[Ask]:
        if want.quantity == "solution" and self.facts.threshold is not None:
            return [Ask.to_find("solution", str(want.index), threshold=self.facts.threshold)]
        if want.quantity in ("return", "V") and not want.actions:
            if want.quantity == "V" and (want.is_symbol or set(want.states) - self.names.weak or self.says("state-noun")):
                return [Ask.to_find("V", start=(want.states or [self.home])[0])]
            steps = len(self.facts.plans[None, None].rewards)
            if want.last is not None and want.index in (None, str(steps - want.last)) and 0 < want.last <= steps:
                return [Ask.to_find("return", str(steps - want.last))]
            if want.last is not None:
                raise Doubt("It is not clear which rewards are to be counted.")
            return [Ask.to_find("return", *filter(None, [want.index]))]
        raise Doubt("Only one sequence of rewards was found, so only its return can be worked out.")

    def _actions_in(self, state: str) -> list[str]:
        rows = [row.action for row in self.model.outcomes if row.state == state and row.action]
        return list(dict.fromkeys([*rows, *self.table.get(state, {}), *self.model.plans]))

    def _check_sizes(self) -> None:
        """Take counts such as "three states" where they agree with the model."""
        model = self.model
        actions = {len(self._actions_in(state)) for state in self.acting} | {len(self.names.actions)}
        states = {len({*model.states, *self.facts.V, *self.acting} - set(cut)) for cut in ([], model.terminal)} | {len(self.acting)}
        groups = {sum((row.state, row.action) == (each.state, each.action) for row in model.outcomes) for each in model.outcomes[:50]}
        lengths = {len(plan.rewards + plan.forever) for plan in model.plans.values()}
        take((t for p in self.piece.scope for t in p.tokens if t.kind == "formula" and t.text.replace(" ", "") == "k+1"), "the next sweep")
        for amount, size in self.names.sizes:
            if size in actions:
                amount.take()
        for line in (line for passage in self.piece.scope for line in passage.sentences):
            for at, token in enumerate(line.tokens):
                if token.kind != "number" or token.use or (token.subject and not token.has("spelt")) or token.has("signed"):
                    continue
                words = line.tokens[at + 1 : at + 4]
                noun = next((each for each in words if each.has("state-noun", "action-noun", "way-noun", "state-like", "step", "prize", "worth") or each.text.endswith("s")), None)
                if token.text == "once" and model.plans:
                    sizes = {1}
                elif token_at(line.tokens, at - 1).text in ("other", "the", "all") and (not words or words[0].kind == "mark"):
                    sizes = {size - less for size in actions | states for less in (0, 1)}
                elif noun is None or not (token.has("spelt") or noun is words[0] or noun.text.endswith("s") and token.value.is_Integer):
                    continue
                elif noun.has("state-noun"):
                    sizes = states | groups | {1}
                elif noun.has("action-noun", "way-noun") and noun.text != "moves":
                    sizes = actions
                else:
                    sizes = (lengths if len(lengths) == 1 else set() if lengths else actions | groups | {len(model.outcomes)} if noun.text == "moves" else {len(model.outcomes)} if noun.text == "transitions" else set()) if noun.has("step") else groups | actions | states
                if token.value in sizes:
                    token.take(f"the number of {noun.text if noun else 'others'}")

    def _asks(self, want: Want) -> list[Ask]:
        states = [state for state in want.states if state != "s" or state in self.acting]
        quantity, actions = want.quantity, want.actions
        actions = [action for action in actions if action != "a" or any(action in self._actions_in(s) for s in self.acting)]
        if quantity in ("V", "return") and actions:
            quantity = "return" if self.model.plans and quantity == "return" else "Q"
        path = [self.names(token) for token in self.piece.own.tokens if token.has(STATE)] if self.piece.scope[1:] else want.states
        if quantity == "return" and path[1:] and not self.model.plans and not want.is_expected:
            return [Ask.to_find("return", rewards=self._path_rewards(path))]
        if quantity == "solution":
            return [Ask.to_find("solution", str(want.index), **self._method(want))]
        if quantity == "return" and self.model.plans:
            return [Ask.to_find("return", action) for action in actions] or [Ask.to_find("return")]
        if quantity == "mean":
            return [Ask.to_find("mean", action) for action in actions] or [Ask.to_find("mean")] if len(self.acting) == 1 and not (states and actions) else [Ask.to_find("R", *names) for names in product(states or self.acting, *filter(None, [actions]))]
        if quantity == "P" and want.index is None and states:
            states, want = states[:-1], replace(want, index=states[-1])
        if quantity in ("Q", "R", "P", "probability") and (actions or want.index):
            states = states or [state for state in self.acting if not actions or set(actions) & set(self._actions_in(state))]
        named = [each for each in (states, actions if quantity not in ("V", "policy") else [], [want.index] if want.index else []) if each]
        how = {} if quantity in ("R", "P", "probability") else self._method(replace(want, quantity=quantity, states=states))
        quantity = "V" if quantity == "return" and not self.model.plans and want.states else quantity
        told = self.reader.sweeps[self.piece.own]
        earlier = [how | {"sweeps": count} for count in told.also] if told and want.sweep is None and "sweeps" in how else []
        return [Ask.to_find(quantity, *of, **each) for each in (*earlier, how) for of in product(*named)]

    def _count(self, want: Want) -> int | None:
        """How many sweeps lie between the given values and those asked for."""
        reader, piece = self.reader, self.piece
        told = next(filter(None, (reader.sweeps[passage] for passage in reversed(piece.scope))), None)
        before = reader.swept.get(piece.earlier[-1]) if piece.earlier and not reader._facts(piece.own).V else None
        if want.sweep is not None and (want.quantity != "policy" or not want.is_symbol):
            count: int | None = want.sweep - self.facts.sweep or None if want.quantity == "policy" else want.sweep - self.facts.sweep
        elif told and (told is reader.sweeps[piece.own] or not (piece.own.has("exact") or "*" in piece.own.section.title.chars)):
            count = told.count + (before or 0) * told.is_more - self.facts.sweep * told.is_total
        elif any("k+1" in (token.sub, token.text.replace(" ", "")) for token in piece.own.tokens):
            count = 1
        else:
            count = before if want.quantity in ("policy", "Q") and not want.is_optimal or piece.own.has("greedy") else None
        if count is not None:
            reader.swept[piece] = count
        return count

    def _method(self, want: Want) -> dict[str, Any]:
        facts, own = self.facts, self.piece.own
        has_choice = any(self._actions_in(state)[1:] for state in self.acting)
        has_policy = bool(self.model.policy)
        is_best = want.is_optimal or (own.has("best") and not want.is_of_policy and not (has_policy and own.has("policy") and not own.has("greedy")))
        count = self._count(want)
        if self.says("policy-iteration") and count is not None and (self.reader.sweeps[own] or not has_policy) and not own.has("evaluation"):
            return {"method": "policy-iteration", "sweeps": count}
        if self.says("policy-iteration") and not own.has("sweep"):
            count = None
        if count is not None:
            passages = [own, *(other.own for other in reversed(self.piece.earlier) if other in self.reader.swept), *reversed(self.piece.scope)]
            named = next((each for each in passages if each.has("value-iteration", "evaluation")), own)
            by_max = named.has("value-iteration") or (self.says("best") and not named.has("evaluation") and (is_best or not has_policy))
            if has_choice and not by_max and not has_policy:
                raise Doubt("It is not clear whether the sweeps are of value iteration or of a policy's evaluation.")
            return {"method": "value-iteration" if by_max and has_choice else "evaluation", "sweeps": count}
        if own.has("improved") and not (has_policy or facts.V or facts.Q):
            raise Doubt("The policy to be improved is not clear.")
        if want.quantity == "policy" and has_policy and not facts.Q and (own.has("improved", "greedy") or not want.is_optimal):
            if own.has("improved", "greedy") or self.says("improved", "policy-iteration"):
                return {"method": "improvement"}
        is_guess = self.says("sweep", "value-iteration", "guess") and all(state in facts.V for state in self.acting) or facts.initial is not None
        is_whole = {row.next for row in self.model.outcomes} <= {None, *self.acting, *self.model.terminal} and bool(self.model.outcomes)
        wants_exact = is_guess and is_whole and (own.has("exact") or want.is_optimal and not own.has("greedy", "lookahead") and not self.reader._facts(own).V)
        is_best |= want.quantity in ("policy", "solution") or (not has_policy and self.says("value-iteration", "best")) or any("*" in token.sup for passage in self.piece.scope for token in passage.tokens) and not has_policy
        if (facts.Q or any(state in facts.V for state in self.acting)) and not wants_exact:
            return {"method": "backup", "policy": "greedy"} if is_best and want.quantity == "V" else {"method": "backup"}
        if facts.initial is not None and not wants_exact:
            raise Doubt("The number of sweeps is not clear.")
        extra = {"estimated": True} if wants_exact else {}
        return extra | ({"method": "optimal"} if is_best and has_choice else {"method": "evaluation"} if has_policy or wants_exact else {})
