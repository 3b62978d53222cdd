"""Settling which state each step starts and lands in, and which of them s, s' and "the next state" are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import sympy

from examprep.reading.facts.values.entries import BEST, CHANCES, EVERY, HERE, THERE, is_position
from examprep.reading.learning.facts import CUT, ELSEWHERE, END, LOOP, Episode
from examprep.reading.learning.problem.scene import LANDING, Scene, ahead
from examprep.reading.sentences.paper import Doubt

ENDINGS = re.compile(
    r"(?i)(the |episode )?(termin\w*|term|ends?|ended|done|stop|finish(e[ds])?|absorbing|game over|over)"
    r"( state| of episode)?"
)
LIKELY_ENDINGS = re.compile(r"(?i)t|g|x|goal|exit|out|none|s_?(term\w*|end|goal)")


def settle_states(scene: Scene, asked: list[str], may_recur: bool) -> None:
    """`may_recur` tells whether states without a name could be the first one again, and that would matter."""
    steps = scene.steps
    if steps and steps[0].state != ELSEWHERE:
        is_one_state = len(set(scene.names.listed["state"]) - set(scene.terminal)) == 1 or steps[0].next == LOOP
        if may_recur and not is_one_state and any(step.state is None for step in steps[1:]):
            raise Doubt("It is not clear which states the episode visits.")
        _name_steps(scene, asked, is_one_state)
        _resolve_variables(scene, asked)
    else:
        scene.states[HERE] = asked[0] if asked else "s"
    visited = {step.state for step in steps if len(steps) > 1}
    for at, each in enumerate(scene.entries):
        is_general = each.kind in CHANCES and each.state == "s" and "s" not in visited  # π(a|s) for any s
        scene.entries[at] = replace(each, state=EVERY if is_general else scene.states.get(each.state, each.state))
    scene.terminal = [scene.states.get(name, name) for name in scene.terminal]
    _name_positions(scene)


def _name_steps(scene: Scene, asked: list[str], is_one_state: bool) -> None:
    before = next((state for state in scene.valued() if state.endswith("t-1")), None)
    if before and not scene.steps[0].is_named:  # from S_{t-1} to S_t
        scene.steps[0].state, scene.steps[0].next = before, before.removesuffix("-1")
    start = scene.steps[0].state
    start = scene.steps[0].state = _start(scene, asked) if start in (None, LOOP) else start
    for episode in scene.episodes:
        if episode[0].state is None and not scene.is_nameless(scene.episodes[0]):
            raise Doubt("It is not clear where one of the episodes starts.")
        for step in episode:
            if step.state == LOOP or (step.state is None and (is_one_state or step is episode[0])):
                step.state = start
            step.next = step.state if step.next == LOOP else step.next
        for count, (step, after) in enumerate(pairwise(episode), 1):
            is_adrift = after.action and not (after.state or step.next or scene.is_nameless(episode))
            if scene.method.is_one_step and is_adrift:
                raise Doubt(f"It is not clear in which state {after.action} is taken.")
            after.state = after.state or step.next or _later(scene, start or "", count)
            step.next = step.next or after.state
    for episode in scene.episodes:
        if episode[-1].next in (None, THERE) and episode[-1].reward is not None:
            episode[-1].next = _landing(scene, episode)


def _start(scene: Scene, asked: list[str]) -> str:
    """The state that is asked about, or else the only one with values that the step could start from."""
    step = scene.steps[0]
    wanted = [state for state in dict.fromkeys(asked) if not ahead(state, "s")]
    is_landing = wanted == [step.next] and set(scene.valued()) - {step.next, HERE, THERE}
    is_only_best = len(scene.steps) == len(wanted) == 1 and scene.row(wanted[0]) == [BEST]
    if is_landing or is_only_best:
        raise Doubt(f"It is not clear whether the step leaves {wanted[0]} or arrives there.")
    if len(wanted) == 1:
        return wanted[0]
    with_action = {each.state for each in scene.entries if step.action and each.action == step.action}
    others = [s for s in scene.valued() if s != step.next and not ahead(s, "s") and s in (with_action or {s})]
    starts = [state for state in others if ahead(state, "s") == 0 or state.casefold() == "s0"]
    first = _later(scene, "", 0)
    is_indexed = any(state.casefold() in (first, "s1", "s2", "s3") for state in scene.names.all("state"))
    named = [state for state in others if not re.fullmatch(r"[sS]\d+", state)]
    has_landing = scene.steps[-1].next == END or f"s{len(scene.steps)}" in others
    if len(named) == 1 and not starts and scene.wants_values and has_landing:
        return named[0]
    if starts or len(scene.steps) > 1:
        return next((state for state in starts if state != HERE), "s" if starts or not is_indexed else first)
    if len(others) > 1 and not (step.td_error is not None and any(each.kind == "trace" for each in scene.entries)):
        raise Doubt("It is not clear which state the step starts from.")
    only = scene.names.all("state") if step.reward is None and not step.next else []  # whose returns are given
    return (others or (only if len(only) == 1 else ["s"]))[-1]


def _later(scene: Scene, start: str, count: int) -> str:
    """The name of the state so many steps on from the first: S3, S_{t+3}, or a made-up s3."""
    index = re.fullmatch(r"[sS](\d+)", start)
    wanted = f"s{count + (int(index[1]) if index else scene.first_time)}"
    known = (name for name in scene.names.all("state") if name.casefold() == wanted or ahead(name, "s") == count > 0)
    return next(known, wanted)


def _landing(scene: Scene, episode: Episode) -> str:
    visited, is_single = {step.state for step in scene.steps}, len(scene.steps) == 1
    others = [state for state in scene.valued() if state not in visited and ahead(state, "s") != 0]
    indexed = _later(scene, episode[0].state or "", len(episode))
    if len(episode) > 1 and indexed in (*others, *scene.terminal):
        return indexed
    onward = [state for state in others if ahead(state, "s") == LANDING]
    real = [state for state in others if ahead(state, "s") in (None, len(episode))]
    real = [state for state in real if is_single or not re.fullmatch(r"[sS]\d+", state)]  # whose index says otherwise
    if len(real) == 1 and len(others) == 1 + (THERE in others) and (is_single or scene.is_nameless(episode)):
        return real[0]
    if onward:
        return next((state for state in onward if state != THERE), "s'")
    if scene.is_complete and episode[-1].next_action:
        raise Doubt("There are more actions than rewards.")
    if scene.is_complete or episode is not scene.episodes[-1]:
        return END
    has_initial = any((each.state, each.kind) == (EVERY, "value") and each.value != 0 for each in scene.entries)
    if (has_initial and episode[-1].next is None) or (others and is_single):
        raise Doubt("It is not clear which state the step leads to.")
    return "s'"


def _resolve_variables(scene: Scene, asked: list[str]) -> None:
    steps = scene.steps
    path = [*(step.state for step in steps), steps[-1].next]
    is_tour = len({step.state for step in steps}) > 1 and not scene.is_nameless(steps)
    real = [*scene.names.listed["state"], *(["S"] if steps[1:] or re.fullmatch("[A-Z]", path[0] or "") else [])]
    for name in {*(each.state for each in scene.entries), *asked, *scene.terminal} - set(path):
        count = ahead(name, "s")
        if name in (HERE, THERE) and is_tour:  # unless it is the V = 0 that everything starts from
            own = [each for each in scene.entries if each.state == name]
            is_start = all(each.value == 0 or (each.symbol and each.symbol.text in ("V", "Q")) for each in own)
            is_old = not is_start and asked == path[:1] and path[0] not in scene.valued()  # "if the old value is 5"
            if name == THERE or not (is_start or is_old) or any(e.state == EVERY and e.value for e in scene.entries):
                raise Doubt("It is not clear which state one of the values belongs to.")
            scene.states[name] = asked[0] if is_old else EVERY
        elif count is not None and count < len(path) and name not in real:
            scene.states[name] = path[count] or name


def _name_positions(scene: Scene) -> None:
    """The entries of V = [1, 2, 3] go with the states as listed, or numbered from 0 as in code."""
    count = max((int(each.state[1:]) + 1 for each in scene.entries if is_position(each.state)), default=0)
    listed = scene.names.listed["state"]
    known = sorted(name for name in scene.names.all("state") if name not in scene.terminal and ahead(name, "s") is None)
    times = [int(state[1:]) for state in known if re.fullmatch(r"S\d{1,3}", state)]
    choices = [
        listed,
        [state for state in listed if state not in scene.terminal],
        [str(at) for at in range(count) if all(map(str.isdecimal, known))],
        [f"S{at}" for at in range(min(times), max(times) + 1)] if len(times) == len(known) > 1 else [],
        known if len({len(state) for state in known}) == 1 and len(known[0]) < 3 else [],
    ]
    names = next((names for names in choices if len(names) == count), None)
    if count and names is None:
        raise Doubt("It is not clear which state each of the listed values belongs to.")
    scene.entries = [
        replace(e, state=names[int(e.state[1:])]) if names and is_position(e.state) else e for e in scene.entries
    ]


def find_endings(scene: Scene, needs_ends: bool) -> None:
    """A landing that nothing leaves is terminal if its name says so, or if whole episodes are needed."""
    left = {step.state for step in scene.steps if step.reward is not None or step.next}
    values = {each.state: each.value for each in scene.entries if each.kind == "value" and each.value != 0}
    for episode in scene.episodes:
        for step in episode:
            name = step.next or step.state or ""
            is_last = needs_ends and step is episode[-1] and step.next_action is None and name not in (CUT, "s'")
            if name not in (*left, *scene.terminal) and _ends(name, is_last and bool(step.next), values, scene):
                scene.terminal.append(name)
    scene.episodes = [piece for episode in scene.episodes for piece in _cut(episode, scene.terminal)]


def _ends(name: str, is_last: bool, values: dict[str, sympy.Expr], scene: Scene) -> bool:
    """A name such as `stop` or `G` only suggests an end. It is no guide where the state has a value."""
    is_said = name.casefold().startswith("termina") or (name == END and not scene.names.knows("state", END))
    if is_said or (name not in values and (is_last or ENDINGS.fullmatch(name))):
        return True
    is_suggested = LIKELY_ENDINGS.fullmatch(name) and name not in values
    is_visited = any(step.state == name for step in scene.steps[1:])  # as the last in a list of visits is
    if is_suggested and len(scene.steps) > 1 and scene.is_complete and not is_visited:
        return True
    if ENDINGS.fullmatch(name) or (is_suggested and (is_visited or EVERY in values)):
        raise Doubt(f"It is not clear whether {name} is terminal.")
    return False


def _cut(episode: Episode, terminal: list[str]) -> Iterator[Episode]:
    ends = [at + 1 for at, step in enumerate(episode[:-1]) if step.next in terminal and step.reward is not None]
    return (episode[start:end] for start, end in pairwise([0, *ends, len(episode)]))
