"""From a part's facts to the fields of its problem."""

from dataclasses import replace
from typing import Any

import sympy

from examprep.reading.learning.choosing import Method
from examprep.reading.learning.counts import counts_in
from examprep.reading.learning.experience import copied, steps_in
from examprep.reading.learning.facts import ELSEWHERE, END, Facts, Step
from examprep.reading.learning.history import History
from examprep.reading.learning.methods import ON_ACTIONS
from examprep.reading.learning.policies import set_policies
from examprep.reading.learning.requests import Wish
from examprep.reading.learning.settling import Scene, table_of, tables, variable
from examprep.reading.learning.traces import place_traces, visits
from examprep.reading.paper import Doubt, Piece
from examprep.reading.values.entries import EVERY, HERE, THERE, Entry, is_for_actions
from examprep.reading.values.names import Names

AVERAGES = ("mc", "first-visit-mc", "every-visit-mc", "ordinary-is", "weighted-is", "importance")
WHOLE_EPISODES = (*AVERAGES, "lambda-return", "batch-td", "model-based")
ENDINGS = ("terminal", "end", "done", "stop", "terminate", "terminated", "termination", "term", "finish", "terminates", "ends", "terminal state", "the end", "end of episode", "game over", "absorbing", "episode over", "end state")
LIKELY_ENDINGS = ("t", "goal", "exit", "x", "g", "out", "sterm", "s_term", "s_terminal", "s_end", "s_goal", "st", "none")


def scene_of(piece: Piece, scope: list[Facts], earlier: list[Facts], history: History, wishes: list[Wish], method: Method, names: Names, on_actions: bool) -> Scene:
    entries = [each for facts in (*earlier, *scope) for each in facts.entries]
    if method.name == "double-q":
        entries = [replace(each, kind="Q2") if each.kind == "value" and table_of(each.symbol) == 2 else each for each in entries]
    else:
        for facts in scope:
            _check_consistent(facts.entries)
    episodes = copied(history.episodes)
    numbers = {name: value for facts in scope for name, value in facts.numbers.items()}
    is_stated = "return" in history.columns or "n-step" in history.columns or "target" in numbers or "td-error" in numbers
    if all(wish.quantity == "trace" for wish in wishes) and not any(step.reward is not None for step in steps_in(episodes)):
        traced = [each.state for each in entries if each.kind == "trace" and each.state != EVERY]
        named = [*traced, *(state for wish in wishes for state, _ in wish.keys), *(step.state for step in steps_in(episodes))]
        episodes = visits(piece, episodes, next((name for name in named if name and name != HERE), "s"), bool(traced))
    if not episodes and (is_stated or "usual reward" in numbers or "last reward" in numbers):
        episodes = [[Step()]]
    calls = [wish.head for wish in wishes if wish.head and wish.quantity == "value"]
    learns_q = method.name in ON_ACTIONS or (on_actions and method.name not in ("td", "batch-td") and not (calls and all(call.base in ("V", "v") for call in calls)))
    is_complete = method.name in WHOLE_EPISODES[:-3] or any(facts.is_complete for facts in scope) or (history.is_notation and len(steps_in(episodes)) > 1 and episodes[-1][-1].state is not None)
    wants_all = any(wish.quantity in ("return", "lambda-return") and not wish.n for wish in wishes) and not method.n
    scene = Scene(episodes, entries, [name for facts in (*earlier, *scope) for name in facts.terminal], names, method.name, learns_q, is_complete or wants_all, any(passage.has("behaviour") for passage in piece.scope), any(passage.has("elsewhere") for passage in piece.scope))
    _fill_rewards(scene, numbers, [rule for facts in scope for rule in facts.rules])
    if len({step.reward is None for step in scene.steps}) > 1:
        raise Doubt("It is not clear which reward goes with which step.")
    is_one_step = method.name in ("td", *ON_ACTIONS) and not method.n and method.lam in (None, "0") and not wants_all
    if is_one_step and "reward" not in history.columns and any(not (s.state or s.action or s.next) or (s.next == END and not s.state and not s.action) for s in scene.steps[1:]) and not history.is_notation:
        raise Doubt("It is not clear which step one of the rewards belongs to.")
    if "target" in numbers or "td-error" in numbers:
        if len(scene.steps) > 1 or scene.steps[0].reward is not None:
            raise Doubt("A target or a TD error is given beside the rewards, and it is not clear which step has it.")
        scene.steps[0].td_target, scene.steps[0].td_error = numbers.get("target"), numbers.get("td-error")
    first_time = next((facts.first_time for facts in reversed(scope) if facts.first_time is not None), 0)
    scene.settle([key for wish in wishes for key in wish.keys], first_time)
    _find_endings(scene, method.name in WHOLE_EPISODES or wants_all)
    return scene


def _check_consistent(entries: list[Entry]) -> None:
    seen: dict[tuple[str, str, str | None], sympy.Expr] = {}
    for each in entries:
        if seen.setdefault((each.kind, each.state, each.action), each.value) != each.value and (each.kind == "value" or each.action != "this action"):
            raise Doubt(f"It is not clear what {seen[each.kind, each.state, each.action]} and {each.value} each belong to.")


def _fill_rewards(scene: Scene, numbers: dict[str, sympy.Expr], rules: list[Step]) -> None:
    for episode in scene.episodes:
        if "last reward" in numbers or "usual reward" in numbers:
            is_stop = len(episode) > 1 and episode[-1].next is None and episode[-1].reward is None and (episode[-1].action is None or not scene.is_complete)
            if is_stop:
                _stop(episode)
        if "last reward" in numbers:
            if episode[-1].reward not in (None, numbers["last reward"]):
                raise Doubt("It is not clear what the last reward is.")
            episode[-1].reward = numbers["last reward"]
        for step in episode:
            if step.reward is None:
                fitting = {rule.reward for rule in rules if rule.fits(step) or (rule.next == END and step.next in (*scene.terminal, "terminal") and replace(rule, next=None).fits(step))}
                if len(fitting) > 1 or (not fitting and any((rule.action and not step.action) or (rule.next and not step.next) or (rule.state and not step.state) for rule in rules)):
                    raise Doubt("It is not clear which steps earn which reward.")
                step.reward = fitting.pop() if fitting else numbers.get("usual reward")
        if len(episode) > 1 and episode[-1].next is None and episode[-1].reward is None and episode[-2].reward is not None:
            _stop(episode)


def _stop(episode: list[Step]) -> None:
    """The last step is only where the data stops."""
    last = episode.pop()
    episode[-1].next, episode[-1].next_action = episode[-1].next or last.state, last.action






def _find_endings(scene: Scene, is_whole: bool) -> None:
    """A landing is terminal if its name says so, or if whole episodes are needed and nothing ever leaves it."""
    left = {step.state for step in scene.steps if step.reward is not None or step.next}
    valued = {each.state for each in scene.entries if each.kind == "value" and each.value != 0}
    for episode in scene.episodes:
        for step in episode:
            name = step.next or step.state or ""
            is_dead_end = name not in valued and (name.casefold() in LIKELY_ENDINGS or (is_whole and step is episode[-1] and step.next_action is None and name not in ("…", "s'")))
            if name not in left and (name.casefold() in ENDINGS or (is_dead_end and step.next)):
                scene.terminal.append(name)
    scene.terminal = [name for name in dict.fromkeys(scene.terminal)]


def fields_of(piece: Piece, scene: Scene, scope: list[Facts], history: History, method: Method, parameters: dict[str, Any]) -> dict[str, Any]:
    """All but the episodes, which depend on when each request looks."""
    names = scene.names
    actions = names.listed["action"] or [action for action in names.all("action") if variable(action, "a") is None or action == "a"]
    stated = [each for each in scene.entries if not (each.state.casefold() in ENDINGS and each.value == 0)]
    if any(each.state in (HERE, THERE) or (each.state == EVERY and each.kind == "value" and each.action not in (None, EVERY)) for each in stated) and scene.episodes:
        raise Doubt("It is not clear which state one of the values belongs to.")
    fields = method.numbers | parameters | tables(stated, actions)
    if any(parameters.get(name, value) != value for name, value in method.numbers.items()):
        raise Doubt("The stated rule and the stated parameters disagree.")
    fields |= {"method": method.name, "n": method.n, "terminal": [name for name in scene.terminal if name != END] or None}
    fields["first_time"] = next((facts.first_time for facts in reversed(scope) if facts.first_time is not None), None)
    fields["minimise"] = any(passage.has("minimise") for passage in piece.scope) or None
    if scene.on_actions:
        _spread_state_values(fields, scene, actions)
        fields["actions"] = _actions(piece, names, fields)
    _set_lambda(fields, method)
    place_traces(piece, scene.steps, fields)
    _set_weights(fields, scope)
    set_policies(piece, fields, actions, names, scene.steps)
    _set_returns(piece, fields, scene, scope, history)
    fields["conventions"] = _conventions(method) or None
    if method.name in ("importance", "td", "sarsa") and (fields.get("behaviour") or fields.get("ratios") or any(s.behaviour is not None or s.ratio is not None for s in scene.steps)):
        fields["method"] = {"importance": "ordinary-is" if fields.get("alpha") is not None and scene.is_complete and not fields.get("V") else "importance"}.get(method.name, f"off-policy-{method.name}")
    return fields


def _spread_state_values(fields: dict[str, Any], scene: Scene, actions: list[str]) -> None:
    if fields.get("V") and any(each.action is None and each.state != EVERY and (each.symbol is None or is_for_actions(each.symbol)) for each in scene.entries if each.kind == "value") and scene.episodes:
        raise Doubt("It is not clear which action one of the values belongs to.")


def _actions(piece: Piece, names: Names, fields: dict[str, Any]) -> list[str] | None:
    """Every action, where the question lists or counts them and an untried one could matter."""
    if names.listed["action"] or fields.get("initial") is None:
        listed = names.listed["action"]
        return listed if listed and (fields.get("initial") is not None or all(set(row) <= set(listed) for row in fields.get("Q", {}).values())) else None
    known = names.all("action")
    for count in (count for passage in piece.scope for count in counts_in(passage)):
        if count.unit == "action" and not count.is_place and len(known) <= count.value < 100:
            count.token.take("a count")
            return known + [f"action {at + 1}" for at in range(len(known), count.value)]
    return None


def _set_weights(fields: dict[str, Any], scope: list[Facts]) -> None:
    weights = {index: value for facts in scope for index, value in facts.weights.items()}
    features = fields.pop("features", {})
    if any(set(vector) != set(weights) for vector in features.values()) or (weights and (fields.get("V") or fields.get("Q"))):
        raise Doubt("It is not clear how the weights, the features and the values go together.")
    fields["weights"] = {f"w{index}" if index.isdecimal() else f"w_{index}" if len(index) > 1 else f"w{index}": value for index, value in weights.items()} or None
    fields["features"] = {key: [vector[index] for index in weights] for key, vector in features.items()} or None


def _set_lambda(fields: dict[str, Any], method: Method) -> None:
    if method.lam and method.lam[0].isdigit():
        fields["lam"] = sympy.Rational(method.lam) or None
    if method.lam == "λ" and fields.get("lam") is None and not fields.get("traces"):
        raise Doubt("The trace decay λ is not given.")
    if method.lam == "return":
        fields["n"] = None




def _set_returns(piece: Piece, fields: dict[str, Any], scene: Scene, scope: list[Facts], history: History) -> None:
    """Returns that are already worked out stand in for the episodes."""
    columns, steps = history.columns, scene.steps
    numbers = {name: value for facts in scope for name, value in facts.numbers.items()}
    if "n-step" in columns:
        fields["n_step_returns"], scene.episodes = columns["n-step"] + columns.get("return", []), []
    elif "return" in columns:
        if any(step.reward is not None for step in steps):
            raise Doubt("Both rewards and returns are given, and it is not clear how they go together.")
        fields |= {"returns": columns["return"], "ratios": columns.get("ratio"), "start": steps[0].state, "start_action": steps[0].action}
        if steps[0].target is not None:
            if len(fields["returns"]) > 1 or not all(step.behaviour for step in steps):
                raise Doubt("It is not clear how the returns and the chances go together.")
            fields["ratios"] = [sympy.prod(step.target / step.behaviour for step in steps)]
            return
        scene.episodes = []
    if fields["method"] in AVERAGES and fields.get("alpha") is None and steps and (fields.get("V") or fields.get("Q")):
        visits = numbers.get("visits") or _visits(piece, len(fields.get("returns") or scene.episodes))
        if visits is not None:
            fields["visits"] = {", ".join(filter(None, (steps[0].state, steps[0].action if scene.on_actions else None))): visits}


def _visits(piece: Piece, new: int) -> sympy.Expr | None:
    """How many returns an average already holds: "7 episodes so far"."""
    for count in (count for passage in piece.scope for count in counts_in(passage)):
        if not count.is_place and count.unit in ("episode", "visit", "return", "pass", "step") and count.sentence.has("value", "present", "visit") and not count.sentence.is_request and (count.value != new or count.sentence.has("present")):
            for other in (c for passage in piece.scope for c in counts_in(passage) if c.is_place and c.value == count.value + 1):
                other.token.take("the new episode")
            return count.token.take("returns so far")
    return None


def _conventions(method: Method) -> dict[str, str]:
    conventions = {topic: method.choices[topic] for topic in ("traces", "updates") if topic in method.choices}
    if "visits" in method.choices and method.name in ("ordinary-is", "weighted-is"):
        conventions["visits"] = method.choices["visits"].removesuffix("-visit")
    if "order" in method.choices:
        if method.name not in AVERAGES:
            raise Doubt("Updates in reverse order can be worked out only for Monte Carlo.")
        conventions["visit-order"] = "backward"
    if "batch" in method.choices and method.name not in ("batch-td", *AVERAGES, "model-based"):
        raise Doubt("Batch updating can be worked out only for TD(0) and Monte Carlo.")
    return conventions
