"""Settling the stand-ins: which state "s'" or "the next state" is, and which action an unnamed entry belongs to."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import sympy

from examprep.reading.learning.experience import spread, steps_in
from examprep.reading.learning.facts import ELSEWHERE, END, Episode, Step
from examprep.reading.learning.requests import Key
from examprep.reading.learning.story import LOOP
from examprep.reading.paper import Doubt
from examprep.reading.tokens import Token
from examprep.reading.values.entries import BEST, EVERY, HERE, NEXT_TAKEN, TAKEN, THERE, Entry, is_for_actions
from examprep.reading.values.names import Names

_VARIABLE = re.compile(r"(?i)(?P<next>next.?|new.?)?(?P<letter>s|a|x|state|action)_?(?P<script>t|t\+\d+|t\+n|'|next|new|prime|old|cur\w*|prev)?")


def variable(name: str | None, letters: str) -> int | None:
    """How many steps ahead a name such as s, s', S_{t+2} or `next_state` points; -1 is wherever the steps end."""
    if name in (HERE, TAKEN, THERE, NEXT_TAKEN):
        return 0 if name in (HERE, TAKEN) else -1
    found = _VARIABLE.fullmatch(name or "")
    if not found or found["letter"][0].casefold() != letters:
        return None
    script = found["script"] or ""
    if script[:2] == "t+" and script[2:].isdecimal():
        return int(script[2:])
    return -1 if found["next"] or script in ("'", "next", "new", "prime", "t+n") else 0


@dataclass
class Scene:
    """One part's experience and numbers. `settle` leaves only real names in them."""

    episodes: list[Episode]
    entries: list[Entry]
    terminal: list[str]
    names: Names
    method: str | None
    on_actions: bool
    is_complete: bool = False
    has_behaviour: bool = False  # whether a second policy is spoken of
    never_returns: bool = False  # to the state that it starts from

    def __post_init__(self) -> None:
        self._states: dict[str, str] = {}
        self._actions: dict[tuple[str, str], str] = {}

    @property
    def steps(self) -> list[Step]:
        return steps_in(self.episodes)

    def key(self, key: Key) -> Key:
        state, action = key
        state = self._states.get(state or "", state)
        return state, self._actions.get((state or "", action or ""), action)

    def settle(self, asked: list[Key], first_time: int) -> None:
        self._spread_chances()
        self._name_states(asked, first_time)
        visited = {step.state for step in self.steps if len(self.steps) > 1}
        self.entries = [replace(e, state=EVERY) if e.kind in ("policy", "behaviour") and e.state == "s" and "s" not in visited else e for e in self.entries]
        self._rename_states([state for state, _ in asked if state])
        if self.on_actions:
            self._name_actions([self.key(key) for key in asked])
        self._name_positions()

    def _spread_chances(self) -> None:
        """Chances that name no action are those of the actions taken, if there are two policies."""
        if not any(each.kind == "behaviour" for each in self.entries) and not self.has_behaviour:
            return
        for kind, name in (("policy", "target"), ("behaviour", "behaviour")):
            own = [e for e in self.entries if e.kind == kind and e.action and (e.action[0] == "#" or e.action == TAKEN or (variable(e.action, "a") is not None and not any(s.action == e.action for s in self.steps) and not any(s.action for s in self.steps[1:])) or (not any(s.action for s in self.steps)))]
            if own and self.method != "expected-sarsa":
                self.episodes = spread(self.episodes, name, [each.value for each in own])
                self.entries = [each for each in self.entries if each not in own]

    def _valued(self) -> list[str]:
        return list(dict.fromkeys(each.state for each in self.entries if each.kind.startswith(("value", "feature")) and each.state != EVERY and each.state[0] != "#"))

    def _name_states(self, asked: list[Key], first_time: int) -> None:
        steps, valued = self.steps, self._valued()
        if not steps:
            return
        if self.method == "every-visit-mc" and any(step.state is None for step in steps[1:]) and len(self.names.listed["state"]) != 1 and steps[0].next != LOOP and not self.never_returns:
            raise Doubt("It is not clear which states the episode visits.")
        first = steps[0]
        if first.state is None:
            first.state = self._start([state for state, _ in asked if state], valued, first)
        for episode in self.episodes:
            if episode[0].state is None and not self._is_nameless(self.episodes[0]):
                raise Doubt("It is not clear where one of the episodes starts.")
            episode[0].state = episode[0].state or first.state
            for at, (step, after) in enumerate(pairwise(episode), 1):
                is_loop = step.next == LOOP or self.names.listed["state"] == [first.state]
                after.state = after.state or (step.state if is_loop else step.next) or self._later(first.state, at, first_time)
                step.next = step.next or after.state
        for step in steps:
            step.state = first.state if step.state == LOOP else step.state
            step.next = step.state if step.next == LOOP else step.next
        for episode in self.episodes:
            if episode[-1].next in (None, THERE) and episode[-1].reward is not None:
                episode[-1].next = self._landing(episode, valued, first_time)

    def _start(self, asked: list[str], valued: list[str], first: Step) -> str:
        others = [state for state in dict.fromkeys(asked) if variable(state, "s") in (None, 0)]
        if len(others) == 1:
            return others[0]
        with_action = {each.state for each in self.entries if first.action and each.action == first.action}
        others = [s for s in valued if s != first.next and variable(s, "s") in (None, 0) and (s in with_action or not with_action)]
        starts = [state for state in others if variable(state, "s") == 0 or state.casefold() == "s0"]
        if len(self.steps) > 1 or starts:
            return next((state for state in starts if state != HERE), "s" if len(self.steps) == 1 or HERE in starts else self._later("", 0, 0))
        traced = [each.state for each in self.entries if each.kind == "trace"]
        others = others[-1:] if first.td_error is not None and traced else others
        if len(others) > 1:
            raise Doubt("It is not clear which state the step starts from.")
        return others[0] if others else "s"

    def _later(self, first: str, count: int, first_time: int) -> str:
        """The name of the state so many steps on from the first."""
        index = re.fullmatch(r"[sS](\d+)", first)
        wanted = f"s{count + (int(index[1]) if index else first_time)}"
        known = [state for state in self.names.all("state") if state.casefold() == wanted or variable(state, "s") == count > 0]
        return known[0] if known else wanted

    def _landing(self, episode: Episode, valued: list[str], first_time: int) -> str:
        visited = {step.state for step in self.steps}
        others = [state for state in valued if state not in visited and variable(state, "s") != 0]
        indexed = self._later(episode[0].state or "", len(episode), first_time)
        if len(episode) > 1 and indexed in others:
            return indexed
        onward = [state for state in others if variable(state, "s") == -1]
        if onward or (len(others) == 1 and variable(others[0], "s") in (None, len(episode)) and (len(self.steps) == 1 or self._is_nameless(episode))):
            name = next((state for state in onward or others if state != THERE), "s'")
            return next((s for s in others if variable(s, "s") is None), name) if len(others) == 2 and THERE in others else name
        if self.is_complete or (len(self.steps) > 1 and episode[-1].next is None and not self._is_nameless(episode)):
            return END
        if others and len(self.steps) == 1:
            raise Doubt("It is not clear which state the step leads to.")
        return "s'"

    def _is_nameless(self, episode: Episode) -> bool:
        return not any(self.names.knows("state", step.state or "") for step in episode[1:])

    def _rename_states(self, asked: list[str]) -> None:
        steps = self.steps
        real = {name for step in steps for name in (step.state, step.next)}
        if steps and steps[0].state == ELSEWHERE:
            self.entries = [replace(each, state=asked[0] if asked else "s") if each.state == HERE else each for each in self.entries]
            return
        for name in [*(each.state for each in self.entries), *asked, *self.terminal]:
            ahead = variable(name, "s")
            if ahead is None or name in real or not steps or (len(name) == 1 and name != "s" and len(steps) > 1):
                continue
            if name == HERE and len(steps) > 1 and all(each.value == 0 or each.symbol and each.symbol.text in ("V", "Q") for each in self.entries if each.state == HERE) and not self._is_nameless(steps):
                self._states[name] = EVERY
                continue
            if name in (HERE, THERE) and len(steps) > 1 and not self._is_nameless(steps) and len({s.state for s in steps}) > 1:
                raise Doubt("It is not clear which state one of the values belongs to.")
            path = [step.state for step in steps] + [steps[-1].next]
            if ahead < len(path) and path[ahead]:
                self._states[name] = path[ahead] or name
        self.entries = [replace(each, state=self._states.get(each.state, each.state)) for each in self.entries]
        self.terminal = [self._states.get(name, name) for name in self.terminal]

    def _row(self, state: str | None, kind: str = "value") -> list[str]:
        return [e.action for e in self.entries if e.kind == kind and e.state == state and e.action and e.action != EVERY]

    def _name_actions(self, asked: list[Key]) -> None:
        steps = self.steps
        if not steps:
            return
        first, last = steps[0], steps[-1]
        if first.action is None:
            wanted = list(dict.fromkeys(action for state, action in asked if action and action != EVERY and state in (None, first.state)))
            row = [action for action in self._row(first.state) if action[0] != "#" and action != BEST]
            if len(wanted) != 1 and len(row) > 1 and first.td_error is None:
                raise Doubt(f"It is not clear which action is taken in {first.state}.")
            first.action = (wanted if len(wanted) == 1 else row or ["a"])[0]
        for step in steps[1:]:
            step.action = step.action or (first.action if step.state == first.state else "a" if self._is_nameless(steps) else None)
        for name in [*self._row(first.state), *(action for state, action in asked if state == first.state)]:
            if name and variable(name, "a") == 0 and first.action not in self._row(first.state) and len(self._row(first.state)) <= 1:
                self._actions[first.state or "", name] = first.action
        onward = [action for action in self._row(last.next) if variable(action, "a") not in (None, 0) and action != NEXT_TAKEN]
        if len(self._row(last.next)) == 1 and (variable(self._row(last.next)[0], "a") == 0 or (len(steps) > 1 and self._is_nameless(steps))) and last.next != first.state:
            onward = self._row(last.next)
        if onward and last.next_action and last.next_action not in self._row(last.next):
            self._actions[last.next or "", onward[0]] = last.next_action
        last.next_action = last.next_action or next(iter(onward), None)
        self.entries = [self._with_action(each, first, last) for each in self.entries]
        if last.next_action == BEST and (row := {e.action: e.value for e in self.entries if e.state == last.next and e.kind == "value"}):
            last.next_action = BEST if BEST in row else max(row, key=lambda action: row[action])

    def _with_action(self, each: Entry, first: Step, last: Step) -> Entry:
        action = self._actions.get((each.state, each.action or ""), each.action)
        if each.kind != "value" or each.state == EVERY or each.state[0] == "#" or action not in (None, NEXT_TAKEN):
            return replace(each, action=action)
        if each.state == first.state and action is None and first.action not in self._row(each.state):
            return replace(each, action=first.action)
        if each.state != last.next or (each.symbol and each.symbol.kind == "call" and not is_for_actions(each.symbol) and self.method != "q-learning"):
            return each
        if self.method == "q-learning" and action is None:
            return replace(each, action=BEST)
        listed = [e.action for e in self.entries if e.state == each.state and e.value == each.value and e.action not in (None, NEXT_TAKEN, BEST)]
        last.next_action = last.next_action or next(iter(listed), "a'")
        return replace(each, action=last.next_action)

    def _name_positions(self) -> None:
        """The entries of a bare list go with the names that the question lists, or else with those of another list."""
        is_code = any(each.symbol and each.symbol.kind == "word" and each.action and each.action[0] == "#" and each.state != THERE and len(self._valued()) + sum(e.state[0] == "#" for e in self.entries) > 1 for each in self.entries)
        states = {each.state for each in self.entries if each.state[0] == "#"}
        listed = self.names.listed["state"]
        if states and len(listed) != len(states) and not (listed and len([s for s in listed if s not in self.terminal]) == len(states)):
            known = [state for state in self.names.all("state") if state not in self.terminal and variable(state, "s") is None]
            is_indexed = all(state.isdecimal() for state in known) and (is_code or "0" in known or any("[" in e.symbol.text or e.symbol.kind == "word" for e in self.entries if e.symbol))
            listed = [str(at) for at in range(len(states))] if is_indexed else sorted(known) if len(known) == len(states) and len({len(s) for s in known}) == 1 and len(known[0]) < 3 else []
            if not listed:
                raise Doubt("It is not clear which state each of the listed values belongs to.")
        self.entries = [replace(e, state=listed[int(e.state[1:])]) if e.state[0] == "#" else e for e in self.entries]
        last = self.steps[-1] if self.steps else Step()
        renamed = []
        for each in self.entries:
            if each.action and each.action[0] == "#":
                name = self._actions_of(each, last, is_code)[int(each.action[1:])]
                last.next_action = name if last.next_action == each.action and each.state == last.next else last.next_action
                each = replace(each, action=name)
            renamed.append(each)
        self.entries = renamed

    def _actions_of(self, each: Entry, last: Step, is_code: bool) -> list[str]:
        count = sum(action[0] == "#" for action in self._row(each.state, each.kind))
        state = last.next if each.state == EVERY else each.state
        others = [self._row(s, kind) for kind in ("value", "policy") for s in (state, EVERY)]
        for named in (self.names.listed["action"], *others):
            if len(named) == count and not any(action[0] == "#" or action == BEST for action in named):
                return named
        taken = [action for step in self.steps for s, action in ((step.state, step.action), (step.next, step.next_action)) if s == state and action and action[0] != "#"]
        if any(action.isdecimal() for action in taken) and not is_code:
            raise Doubt("It is not clear whether the listed values count the actions from 0 or from 1.")
        if taken and all(re.fullmatch(r"a[1-9]", action) for action in self.names.all("action")):
            return [f"a{at + 1}" for at in range(count)]
        return [str(at + (not is_code)) for at in range(count)]


def table_of(symbol: Token | None) -> int | None:
    """1 or 2 for double Q-learning's Q_1 and Q_2, or Q^A and Q^B."""
    return {"1": 1, "A": 1, "2": 2, "B": 2}.get(symbol.sub or symbol.sup) if symbol else None


def tables(entries: list[Entry], actions: list[str]) -> dict[str, object]:
    """The entries as a problem's fields. A later entry replaces an earlier one."""
    fields: dict[str, dict[str, object]] = {}
    initial: sympy.Expr = None
    for each in entries:
        if each.kind == "value" and each.state == EVERY and each.action in (None, EVERY):
            initial = each.value
        elif each.kind == "trace":
            if each.state != EVERY:
                fields.setdefault("traces", {})[", ".join(filter(None, (each.state, each.action)))] = each.value
            elif each.value != 0:
                raise Doubt("Traces that do not start at 0 must be given one by one.")
        elif each.kind.startswith("feature"):
            features = fields.setdefault("features", {}).setdefault(", ".join(filter(None, (each.state, each.action))), {})
            assert isinstance(features, dict)
            features[each.kind.removeprefix("feature ")] = each.value
        elif each.action is None:
            fields.setdefault("V", {})[each.state] = each.value
        else:
            row = fields.setdefault("Q" if each.kind == "value" else each.kind, {}).setdefault(each.state, {})
            assert isinstance(row, dict)
            if each.action != EVERY:
                row[each.action] = each.value
            else:
                row |= {action: row.get(action, each.value) for action in actions or [BEST]}
    return {"initial": initial, **fields}
