"""A scene as the fields of a problem: all but the episodes, which depend on when each request looks."""

from collections import defaultdict
from typing import Any

import sympy

from examprep.reading.facts.values.entries import BEST, EVERY, HERE, TAKEN, THERE, Entry, is_for_actions
from examprep.reading.learning.counts import CHECKED, EARLIER, EXPERIENCE, counts_in
from examprep.reading.learning.facts import END, Facts, Step, has_rewards
from examprep.reading.learning.notation.linear import FEATURE
from examprep.reading.learning.parts.choosing import AVERAGES, Method
from examprep.reading.learning.parts.methods import LAMBDA_RETURN, WITH_TRACES
from examprep.reading.learning.parts.repeats import selected
from examprep.reading.learning.problem.policies import set_policies
from examprep.reading.learning.problem.scene import Scene, ahead
from examprep.reading.learning.problem.states import ENDINGS
from examprep.reading.learning.problem.traces import place_traces
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import says, spots
from examprep.reading.sentences.tokens import take

Fields = dict[str, Any]
N, T, K = sympy.symbols("n t k")
COUNTERS = {N, T, K}
MAX_ACTIONS = 100


def fields_of(piece: Piece, scene: Scene, facts: Facts, columns: dict[str, list[Any]], parameters: Fields) -> Fields:
    method, names = scene.method, scene.names
    if any(parameters.get(name, value) != value for name, value in method.numbers.items()):
        raise Doubt("The stated rule and the stated parameters disagree.")
    real = [name for name in names.all("action") if ahead(name, "a") is None or name == "a"]
    actions = names.listed["action"] or real
    fields = method.numbers | parameters | _tables(scene, actions)
    fields |= {
        "method": method.name,
        "n": None if method.lam == LAMBDA_RETURN else method.n,
        "terminal": [name for name in dict.fromkeys(scene.terminal) if name != END] or None,
        "minimise": piece.has("minimise") or None,
        "actions": _all_actions(piece, scene, fields) if scene.on_actions else None,
        "conventions": _conventions(piece, method) or None,
    }
    fields |= {"gamma": sympy.S.One} if facts.are_returns and "gamma" not in fields else {}  # which changes nothing
    _set_schedule(piece, scene, facts, fields)
    _set_lambda(method, fields)
    place_traces(piece, scene.steps, fields)
    _set_weights(facts, fields)
    set_policies(piece, scene, actions, fields)
    _set_returns(piece, scene, columns, fields)
    averages = method.name in AVERAGES or (method.name is None and "returns" in fields)
    if averages and "alpha" not in fields and scene.steps and scene.steps[0].alpha is None:
        _set_visits(piece, scene, facts, fields)
    has_ratios = any(step.behaviour is not None or step.ratio is not None for step in scene.steps)
    if method.name in ("td", "sarsa") and (has_ratios or fields.get("behaviour")):
        fields["method"] = f"off-policy-{method.name}"
    return fields


def _key(state: str | None, action: str | None) -> str:
    return ", ".join(filter(None, (state, action)))


def _tables(scene: Scene, actions: list[str]) -> Fields:
    """A later entry replaces an earlier one."""
    fields: Fields = defaultdict(dict)
    for each in scene.entries:
        _check_owner(each, scene)
        if each.state == EVERY and each.kind in ("value", "trace"):
            fields |= {"initial": each.value} if each.kind == "value" else {}
        elif each.kind == "trace":
            fields["traces"][_key(each.state, each.action)] = each.value
        elif each.kind.startswith(FEATURE):
            vector = fields["features"].setdefault(_key(each.state, each.action), {})
            vector[each.kind.removeprefix(FEATURE)] = each.value
        elif each.action is None:
            fields["V"] |= {} if each.value == 0 and ENDINGS.fullmatch(each.state) else {each.state: each.value}
        else:
            row = fields["Q" if each.kind == "value" else each.kind].setdefault(each.state, {})
            unlisted = [action for action in actions or [BEST] if action not in row]
            row |= dict.fromkeys(unlisted if each.action == EVERY else [each.action], each.value)
    return {name: value for name, value in fields.items() if value != {}}


def _check_owner(each: Entry, scene: Scene) -> None:
    if each.kind == "trace" and each.state == EVERY and each.value != 0:
        raise Doubt("Traces that do not start at 0 must be given one by one.")
    is_loose = each.kind == "policy" and each.action in (TAKEN, EVERY) and each.value.is_number
    if is_loose and scene.method.name in ("td", "sarsa", "q-learning"):
        raise Doubt(f"It is not clear what has the chance {each.value}.")
    if each.kind != "value" or not scene.episodes:
        return
    if scene.method.name == "model-based" and scene.wants_values and each.value != 0:
        raise Doubt(f"An estimated model is solved outright, which leaves no use for the value {each.value}.")
    is_unplaced = each.state in (HERE, THERE) or (each.state == EVERY and each.action not in (None, EVERY))
    is_listed = (each.action or "").isdecimal() and not scene.names.knows("action", each.action or "")
    is_stray_list = is_listed and (not scene.on_actions or scene.method.name in AVERAGES)
    is_stray_best = each.action == BEST and any(step.state == step.next == each.state for step in scene.steps)
    is_optimal = each.symbol and "*" in each.symbol.sup and any(other.state == EVERY for other in scene.entries)
    if is_unplaced or is_stray_list or is_stray_best or is_optimal:
        raise Doubt(f"It is not clear which state the value {each.value} belongs to.")
    is_of_action = each.symbol is None or is_for_actions(each.symbol)
    if scene.on_actions and is_of_action and each.action is None and each.state not in (EVERY, *scene.terminal):
        raise Doubt(f"It is not clear which action the value {each.value} belongs to.")


def _all_actions(piece: Piece, scene: Scene, fields: Fields) -> list[str] | None:
    """Every action, where the question lists or counts them and an untried one could matter."""
    listed, known = scene.names.listed["action"], scene.names.all("action")
    here, there = (set(scene.row(name)) for step in scene.steps[:1] or [Step()] for name in (step.state, step.next))
    is_short = set() < there < here and not piece.has("unavailable")
    if scene.method.name == "q-learning" and len(scene.steps) == 1 and is_short and "initial" not in fields:
        return sorted(here)  # whose missing value the solver will name
    if listed:
        covers = all(set(row) <= set(listed) for row in fields.get("Q", {}).values())
        return listed if covers or "initial" in fields else None
    for count in counts_in(piece.scope) if "initial" in fields else ():
        if count.unit == "action" and not count.is_place and len(known) <= count.value < MAX_ACTIONS:
            return known + [f"action {number}" for number in range(len(known) + 1, count.token.take(CHECKED) + 1)]
    return None


def _conventions(piece: Piece, method: Method) -> dict[str, str]:
    choices = method.choices
    if "batch" in choices and method.name not in ("batch-td", "model-based", *AVERAGES):
        raise Doubt("Batch updating can be worked out only for TD(0) and Monte Carlo.")
    conventions = {topic: value for topic, value in choices.items() if topic in ("traces", "updates", "ratio-on")}
    if "visits" in choices and method.name in ("ordinary-is", "weighted-is"):
        conventions["visits"] = choices["visits"].removesuffix("-visit")
    if method.name in AVERAGES and ("order" in choices or piece.has("forwards")):
        conventions["visit-order"] = "backward" if "order" in choices else "forward"
    return conventions


def _set_schedule(piece: Piece, scene: Scene, facts: Facts, fields: Fields) -> None:
    """A step size such as 1/N(s) counts from the first step, unless the only one is said to be "the fourth visit"."""
    alpha = fields.get("alpha")
    if alpha is None or not COUNTERS & alpha.free_symbols:
        return
    lines = [line for each in piece.scope for line in each.sentences if line.has("alpha")]
    if K in alpha.free_symbols and not any(line.has("episode") for line in lines):  # which the solver's k counts
        if not any(line.has("update", "visit") for line in lines):
            raise Doubt("It is not clear what the k of the step size counts.")
        alpha = fields["alpha"] = alpha.subs(K, N)
    places = [count for count in counts_in(piece.scope) if count.is_place and count.value > len(scene.steps)]
    is_one_update = len(scene.steps) == len(places) == len(alpha.free_symbols) == 1
    is_one_step = len(scene.steps) == 1 and has_rewards(scene.episodes)
    may_go_on = is_one_step or scene.method.name in AVERAGES  # from estimates that hold earlier visits
    if is_one_update and facts.numbers.get("visits", places[0].value) == places[0].value:
        fields["alpha"] = alpha.subs(alpha.free_symbols.pop(), places[0].token.take(CHECKED))
    elif places or "visits" in facts.numbers or (may_go_on and any(each.value for each in scene.entries)):
        raise Doubt("It is not clear how many updates have gone before, which the step size depends on.")


def _set_lambda(method: Method, fields: Fields) -> None:
    if method.lam == WITH_TRACES and "lam" not in fields and "traces" not in fields:
        raise Doubt("The trace decay λ is not given.")
    if method.lam not in (None, WITH_TRACES, LAMBDA_RETURN):
        fields["lam"] = sympy.Rational(method.lam) or None


def _set_weights(facts: Facts, fields: Fields) -> None:
    weights, features = facts.weights, fields.pop("features", {})
    has_values = "V" in fields or any(list(row) != [BEST] for row in fields.get("Q", {}).values())
    if any(set(vector) != set(weights) for vector in features.values()) or (weights and has_values):
        raise Doubt("It is not clear how the weights, the features and the values go together.")
    if weights:
        fields["weights"] = {f"w{'_' * (len(index) > 1 and index.isalpha())}{index}": w for index, w in weights.items()}
        fields["features"] = {key: [vector[index] for index in weights] for key, vector in features.items()}


def _set_returns(piece: Piece, scene: Scene, columns: dict[str, list[Any]], fields: Fields) -> None:
    """Returns that are already worked out stand in for the episodes."""
    if "n-step" in columns:
        if not piece.has("full", "terminal", "last"):
            raise Doubt("It is not clear whether the last of the n-step returns is the full one.")
        fields["n_step_returns"] = columns["n-step"] + columns.get("return", [])
    elif "return" in columns:
        steps, returns, ratios = scene.steps, columns["return"], columns.get("ratio")
        _check_visits(piece, scene.method.name, len(returns))
        _look_up_chances(steps, fields)
        has_chances = steps[0].target is not None
        is_one_episode = len(returns) == 1 and all(step.behaviour for step in steps)
        lacks_ratios = piece.has("behaviour") and scene.method.name == "mc" and not (has_chances or ratios)
        if has_rewards(scene.episodes) or lacks_ratios or (has_chances and not is_one_episode):
            raise Doubt("It is not clear how the returns and the steps go together.")
        if has_chances:
            ratios = [sympy.prod((step.target or sympy.S.Zero) / step.behaviour for step in steps)]
        elif len(ratios or returns) == len(returns):
            kept = selected(piece.scope, [[Step(reward=each, table=at)] for at, each in enumerate(returns)])
            returns, ratios = [step.reward for [step] in kept], ratios and [ratios[step.table or 0] for [step] in kept]
        fields |= {"returns": returns, "ratios": ratios, "start": steps[0].state, "start_action": steps[0].action}


def _check_visits(piece: Piece, method: str | None, count: int) -> None:
    """The returns must follow the visits that the method counts."""
    other = {"every-visit-mc": "first-visit", "first-visit-mc": "every-visit"}.get(method or "", "")
    for line in (line for passage in piece.scope for line in passage.sentences if not line.is_request):
        episodes = (word for word in spots(line.tokens) if says(word.token, "episode"))
        is_one_run = line.has("times") or any(says(word.before(3), "one", "single", "an") for word in episodes)
        if (line.has(other) and line.has("return")) or (method == "first-visit-mc" and count > 1 and is_one_run):
            raise Doubt("It is not clear which of the returns follow first visits, and which later ones.")


def _look_up_chances(steps: list[Step], fields: Fields) -> None:
    """Each step's chances, where both policies are given for its action."""
    tables = [fields[name] for name in ("policy", "behaviour") if isinstance(fields.get(name), dict)]
    chances = [[each.get(step.state, each.get(EVERY, {})).get(step.action) for each in tables] for step in steps]
    if all(len(pair) == 2 and None not in pair for pair in chances):
        for step, pair in zip(steps, chances, strict=True):
            step.target, step.behaviour = pair


def _set_visits(piece: Piece, scene: Scene, facts: Facts, fields: Fields) -> None:
    """How many returns an average already holds: "7 episodes so far"."""
    step, visits, new = scene.steps[0], facts.numbers.get("visits"), len(fields.get("returns") or scene.episodes)
    passages = [piece.own] if piece.earlier else piece.scope
    if scene.wants_values and any(passage.has("constant-step") for passage in passages):
        raise Doubt("The step size α is not given.")
    take((t for passage in piece.scope for t in passage.tokens if t.text in ("1/N", "1/n")), "a plain average")
    counts = list(counts_in(piece.scope))
    if not (fields.get("V") or fields.get("Q")):
        if not piece.earlier and any(count.value == new and count.spot.following.text == "more" for count in counts):
            raise Doubt("The average of the earlier returns is not given.")
        return
    for count in counts:
        sentence = count.sentence
        is_of_value = any(token.means("value", "visit") for token in sentence.tokens) and count.value != new
        is_about_average = is_of_value or sentence.has("present")
        fits = count.unit in (*EXPERIENCE, "pass") and not count.is_place and not sentence.is_request
        if visits is None and fits and is_about_average:
            visits = count.token.take(EARLIER)
    is_old_value = any(each.kind == "value" and each.state == step.state and each.value != 0 for each in scene.entries)
    is_revised = len(piece.scope) == 1 or piece.own.has("update")
    if visits is None and is_old_value and is_revised and scene.wants_values:
        raise Doubt(f"To update the value of {step.state}, give the step size α or how many returns it already holds.")
    if visits is not None:
        take((count.token for count in counts if count.is_place and count.value == visits + 1), "the new episode")
        fields["visits"] = {_key(step.state, step.action if scene.on_actions else None): visits}
