"""Settling which action each step takes, and which action an unnamed value or chance belongs to."""

import re
from dataclasses import replace

from examprep.reading.facts.values import entries
from examprep.reading.facts.values.entries import BEST, EVERY, NEXT_TAKEN, TAKEN, THERE, Entry, is_position
from examprep.reading.learning.facts import Step, spread
from examprep.reading.learning.parts.heads import Key
from examprep.reading.learning.problem.scene import Scene, ahead
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import says

STEP_FIELDS = {"policy": "target", "behaviour": "behaviour"}


def spread_chances(scene: Scene) -> None:
    """Where there are two policies, chances that name no action are those of the actions taken."""
    taken = [step.action for step in scene.steps]

    def is_unnamed(action: str | None) -> bool:
        return is_position(action) or action == TAKEN or not any(taken)

    lists = [[e.value for e in scene.entries if e.kind == kind and is_unnamed(e.action)] for kind in STEP_FIELDS]
    if all(sum(chances) == 1 for chances in lists):
        raise Doubt("It is not clear whether the chances are those of the actions on offer or of the steps in turn.")
    for kind, name in STEP_FIELDS.items():
        if own := [each for each in scene.entries if each.kind == kind and is_unnamed(each.action)]:
            if any(each.kind == kind and each not in own for each in scene.entries):
                raise Doubt("It is not clear which action each of the chances belongs to.")
            times = max(map(len, lists)) if [each.action for each in own] == [EVERY] else 1  # "each with chance 1/3"
            scene.episodes = spread(scene.episodes, name, [each.value for each in own] * times)
            scene.entries = [each for each in scene.entries if each not in own]
            taken = [step.action for step in scene.steps]


def settle_actions(scene: Scene, asked: list[Key]) -> None:
    if scene.on_actions and (steps := scene.steps):
        start, last = steps[0], steps[-1]
        start.action = start.action or _first_action(scene, asked)
        for step in (step for step in steps[1:] if not step.action):
            is_only_choice = step.state == start.state and len(scene.row(start.state)) < 2
            is_made_up = step.state != start.state and scene.is_nameless(steps)
            step.action = start.action if is_only_choice else "a" if is_made_up else None
        _resolve_variables(scene, asked)
        scene.entries = [_with_action(scene, each, start, last) for each in scene.entries]
        sure = [e.action for e in scene.entries if (e.kind, e.state, e.value) == ("policy", last.next, 1)]
        last.next_action = last.next_action or next(iter(sure), None)
        if last.next_action == BEST and scene.row(last.next) and BEST not in scene.row(last.next):
            last.next_action = scene.greedy_actions(last.next)[0]
    _name_positions(scene)


def _first_action(scene: Scene, asked: list[Key]) -> str:
    step = scene.steps[0]
    asked = asked if any(action for _, action in asked) else scene.asked_before
    wanted = {action for state, action in asked if action and action != EVERY and state in (None, step.state)}
    row = scene.row(step.state) or scene.row(step.state, "trace")
    row = [action for action in row if not is_position(action) and action != BEST]
    if len(wanted) != 1 and len(row) > 1 and step.td_error is None:
        raise Doubt(f"It is not clear which action is taken in {step.state}.")
    return wanted.pop() if len(wanted) == 1 else (row or ["a"])[0]


def _resolve_variables(scene: Scene, asked: list[Key]) -> None:
    """The a of Q(s, a) is the action taken, and the a' of Q(s', a') the next one."""
    start, last = scene.steps[0], scene.steps[-1]
    here, there = scene.row(start.state), scene.row(last.next)
    real = {*scene.names.listed["action"], *(step.action for step in scene.steps)}
    for name in (*here, *(action for state, action in asked if state == start.state)):
        is_open = name not in here or (start.action not in here and len(here) <= 1)
        if ahead(name, "a") == 0 and start.action and is_open and name not in real:
            scene.actions[start.state, name] = start.action
    is_made_up = len(scene.steps) > 1 and scene.is_nameless(scene.steps)
    is_only_one = len(there) == 1 and last.next != start.state and (is_made_up or ahead(there[0], "a") == 0)
    onward = there if is_only_one else [name for name in there if ahead(name, "a") and name != NEXT_TAKEN]
    if onward and last.next_action and last.next_action not in there:
        scene.actions[last.next, onward[0]] = last.next_action
    last.next_action = last.next_action or next(iter(onward), None)


def _with_action(scene: Scene, each: Entry, start: Step, last: Step) -> Entry:
    """A value without an action is that of the step's own, or in the next state the one that the method needs."""
    action = scene.actions.get((each.state, each.action), each.action)
    is_own_trace = each.kind == "trace" and each.state == start.state and start.td_error is not None
    if not (each.kind.startswith(("value", "feature")) or is_own_trace) or action not in (None, NEXT_TAKEN):
        return replace(each, action=action)
    is_of_state = each.symbol and each.symbol.kind == "call" and not entries.is_for_actions(each.symbol)
    if each.state == start.state and action is None and (is_own_trace or start.action not in scene.row(each.state)):
        if is_of_state and each.kind == "value":
            raise Doubt(f"The value of {each.state} is given, but the update needs that of an action there.")
        return replace(each, action=start.action)
    if each.state == last.next and scene.method.name == "q-learning" and action is None:
        if each.symbol and says(each.symbol, "mean", "average", "avg"):
            raise Doubt("Q-learning needs the best value in the next state, and not the average.")
        return replace(each, action=BEST)
    if each.state != last.next or is_of_state:
        return each
    if scene.method.name == "q-learning" and not set(scene.row(each.state)) - {NEXT_TAKEN}:
        raise Doubt("Q-learning needs the best value in the next state, and not that of the action taken there.")
    equal = [other for other in scene.entries if (other.state, other.value) == (each.state, each.value)]
    alike = [other.action for other in equal if other.action not in (None, NEXT_TAKEN, BEST)]
    last.next_action = last.next_action or next(iter(alike), "a'")
    return replace(each, action=last.next_action)


def _name_positions(scene: Scene) -> None:
    last = scene.steps[-1] if scene.steps else Step()
    listed = [each for each in scene.entries if is_position(each.action)]
    symbols = [(each.state, each.symbol) for each in listed if each.symbol and each.kind == "value"]
    is_code = len({state for state, sign in symbols if sign.kind == "word" or sign.text.endswith("]")} - {THERE}) > 1
    rows = {row: _listed_actions(scene, *row, is_code) for row in {(each.kind, each.state) for each in listed}}
    for at, each in enumerate(scene.entries):
        if each.action and is_position(each.action):
            scene.entries[at] = replace(each, action=rows[each.kind, each.state][int(each.action[1:])])
            if (each.state, each.action) == (last.next, last.next_action):
                last.next_action = scene.entries[at].action


def _listed_actions(scene: Scene, kind: str, state: str, is_code: bool) -> list[str]:
    """The entries of a bare list go with the names that the question lists, or else with those of another list."""
    count = 1 + max(int(action[1:]) for action in scene.row(state, kind) if is_position(action))
    owner = scene.steps[-1].next if state == EVERY and scene.steps else state
    rows = [scene.row(each, other) for other in ("value", "policy") for each in (owner, EVERY)]
    for names in (scene.names.listed["action"], *rows):
        if len(names) == count and not any(is_position(name) or name == BEST for name in names):
            return names
    pairs = [pair for step in scene.steps for pair in ((step.state, step.action), (step.next, step.next_action))]
    taken = [action for each, action in pairs if each == owner and action and not is_position(action)]
    if any(map(str.isdecimal, taken)) and not is_code:
        raise Doubt("It is not clear whether the listed values count the actions from 0 or from 1.")
    letter = "a" if taken and all(re.fullmatch("a[1-9]", action) for action in scene.names.all("action")) else ""
    return [f"{letter}{at + (bool(letter) or not is_code)}" for at in range(count)]
