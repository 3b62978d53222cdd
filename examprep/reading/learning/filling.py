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
from examprep.reading.learning.requests import Wish
from examprep.reading.learning.settling import Scene, tables, variable
from examprep.reading.paper import Doubt, Piece
from examprep.reading.values.entries import EVERY, HERE, THERE, Entry, is_for_actions
from examprep.reading.values.names import Names

AVERAGES = ("mc", "first-visit-mc", "every-visit-mc", "ordinary-is", "weighted-is", "importance")
WHOLE_EPISODES = (*AVERAGES, "lambda-return", "batch-td", "model-based")
ENDINGS = ("terminal", "end", "done", "stop", "terminate", "terminated", "termination", "term", "finish", "terminates", "ends", "terminal state", "the end", "end of episode", "game over", "absorbing", "episode over", "end state")
LIKELY_ENDINGS = ("t", "goal", "exit", "x", "g", "out", "sterm", "s_term", "s_terminal", "s_end", "s_goal", "st", "none")


def scene_of(piece: Piece, scope: list[Facts], earlier: list[Facts], history: History, wishes: list[Wish], method: Method, names: Names, on_actions: bool) -> Scene:
    for facts in scope:
        _check_consistent(facts.entries)
    entries = [each for facts in (*earlier, *scope) for each in facts.entries]
    episodes = copied(history.episodes)
    numbers = {name: value for facts in scope for name, value in facts.numbers.items()}
    is_stated = "return" in history.columns or "n-step" in history.columns or "target" in numbers or "td-error" in numbers
    if all(wish.quantity == "trace" for wish in wishes) and (away := _steps_elsewhere(piece)):
        has_trace = any(each.kind == "trace" and each.state != EVERY for each in entries)
        episodes = [([] if has_trace else [replace(step, next=None) for step in steps_in(episodes)[:1]] or [Step()]) + away[0]] if len(steps_in(episodes)) < 2 else [steps_in(episodes) + away[0]]
    if not episodes and (is_stated or "usual reward" in numbers or "last reward" in numbers):
        episodes = [[Step()]]
    calls = [wish.head for wish in wishes if wish.head and wish.quantity == "value"]
    learns_q = method.name in ON_ACTIONS or (on_actions and method.name not in ("td", "batch-td") and not (calls and all(call.base in ("V", "v") for call in calls)))
    is_complete = method.name in WHOLE_EPISODES[:-3] or any(facts.is_complete for facts in scope) or (history.is_notation and len(steps_in(episodes)) > 1 and episodes[-1][-1].state is not None)
    wants_all = any(wish.quantity in ("return", "lambda-return") and not wish.n for wish in wishes) and not method.n
    scene = Scene(episodes, entries, [name for facts in (*earlier, *scope) for name in facts.terminal], names, method.name, learns_q, is_complete or wants_all)
    _fill_rewards(scene, numbers)
    if not history.is_notation and len({step.reward is None for step in scene.steps}) > 1:
        raise Doubt("It is not clear which reward goes with which step.")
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


def _fill_rewards(scene: Scene, numbers: dict[str, sympy.Expr]) -> None:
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
            step.reward = numbers.get("usual reward") if step.reward is None else step.reward
        if len(episode) > 1 and episode[-1].next is None and episode[-1].reward is None and episode[-2].reward is not None:
            _stop(episode)


def _stop(episode: list[Step]) -> None:
    """The last step is only where the data stops."""
    last = episode.pop()
    episode[-1].next, episode[-1].next_action = episode[-1].next or last.state, last.action


def _place_traces(piece: Piece, scene: Scene, fields: dict[str, Any]) -> None:
    """Given traces are either those before the step, or those with which its error is applied."""
    traces, steps = fields.get("traces"), scene.steps
    if not traces or not steps or steps[0].state == ELSEWHERE:
        return
    own = traces.get(", ".join(filter(None, (steps[0].state, steps[0].action if scene.on_actions else None))), 0)
    sentences = [line for passage in piece.scope for line in passage.sentences if not line.is_request and (line.has("trace") or any(t.means("trace") and t.kind == "call" for t in line.tokens))]
    is_before = any(t.text.casefold() in ("before", "previous", "old", "prior", "yet", "beforehand") or "-1" in t.sub for line in sentences for t in line.tokens)
    is_after = any(line.has("bumped") for line in sentences) or steps[0].td_error is not None and fields.get("gamma") is None
    if is_after and not is_before or (not is_before and own == 1 and steps[0].td_error is not None):
        steps[0].traces = fields.pop("traces")
    elif (is_after or (not is_before and (own >= 1 or steps[0].td_error is not None))):
        raise Doubt("It is not clear whether the traces have already been decayed and bumped for this step.")


def _steps_elsewhere(piece: Piece) -> list[list[Step]]:
    """As in "three steps in other states"."""
    for count in (count for passage in piece.scope for count in counts_in(passage)):
        if count.unit == "step" and not count.is_place and count.value < 1000 and any(p.has("elsewhere") for p in piece.scope):
            count.token.take("steps elsewhere")
            return [[Step(ELSEWHERE) for _ in range(count.value)]]
    return []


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
    _place_traces(piece, scene, fields)
    _set_policies(piece, fields, actions)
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


def _set_lambda(fields: dict[str, Any], method: Method) -> None:
    if method.lam and method.lam[0].isdigit():
        fields["lam"] = sympy.Rational(method.lam) or None
    if method.lam == "λ" and fields.get("lam") is None and not fields.get("traces"):
        raise Doubt("The trace decay λ is not given.")
    if method.lam is None and (method.n or method.name in AVERAGES):
        fields["lam"] = None
    if method.lam == "return":
        fields["n"] = None


def _set_policies(piece: Piece, fields: dict[str, Any], actions: list[str]) -> None:
    """A policy that is named rather than given by its chances belongs to the nearest word for a policy."""
    for sentence in (sentence for passage in piece.scope for sentence in passage.sentences):
        owners = [token for token in sentence.tokens if (token.means("behaviour") and not token.text == "b") or (token.has("policy") and token.text != "policy") or token.has("target") or (token.text == "b" and "b" not in actions)]
        for word in sentence.tagged("uniform", "epsilon-greedy", "greedy"):
            before = [token for token in owners if token.start < word.start]
            after = [token for token in owners if 0 <= token.start - word.end <= 8]
            owner = next(iter(after or before[-1:] or owners), None)
            field = "behaviour" if owner and owner.means("behaviour") else "policy"
            kind = "epsilon-greedy" if word.has("epsilon-greedy") else "uniform" if word.has("uniform") else "greedy"
            is_explained = kind != "epsilon-greedy" and (fields.get("epsilon") is not None or sentence.has("epsilon-greedy", "epsilon")) and not owner
            if not is_explained and not isinstance(fields.get(field), dict) and (kind != "greedy" or owner or sentence.has("policy")):
                fields[field] = {EVERY: dict.fromkeys(actions, sympy.Rational(1, len(actions)))} if kind == "uniform" and field == "behaviour" and len(actions) > 1 else kind
    for field in ("policy", "behaviour"):
        for row in fields[field].values() if isinstance(fields.get(field), dict) else ():
            rest = [action for action in actions if action not in row]
            if len(rest) == 1 and len(actions) == 2 and len(row) == 1:
                row[rest[0]] = 1 - sum(row.values())
    if fields["method"] not in ("expected-sarsa", "importance", "ordinary-is", "weighted-is", None, "model-based") and not fields.get("behaviour"):
        fields["policy"] = fields.get("policy") if isinstance(fields.get("policy"), dict) else None
    if fields["method"] in ("q-learning", "double-q"):
        fields["behaviour"] = None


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
            fields["ratios"] = None
            scene.episodes = [[replace(step) for step in steps]]
            raise Doubt("It is not clear how the return and the chances go together.")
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
