"""Policies that are named rather than given by their chances: uniform, ε-greedy, "always right"."""

from collections.abc import Iterator
from typing import Any

import sympy

from examprep.problem.setup import Policy
from examprep.reading.facts.values.entries import BEST, EVERY
from examprep.reading.facts.values.names import Names
from examprep.reading.learning.counts import CHECKED, counts_in
from examprep.reading.learning.problem.actions import STEP_FIELDS
from examprep.reading.learning.problem.scene import Scene
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token

NAMED = ("epsilon-greedy", "uniform", "greedy", "sure")
TARGETS = ("target", "evaluat", "estimation")
NEED_A_POLICY = ("expected-sarsa", "importance", "ordinary-is", "weighted-is", "model-based", None)


def set_policies(piece: Piece, scene: Scene, actions: list[str], fields: dict[str, Any]) -> None:
    method = scene.method.name
    for passage in piece.scope:
        named: dict[str, Policy] = {}
        told = [each for line in passage.sentences for each in _named(line, "epsilon" in fields, scene)]
        for field, policy in told:
            if named.setdefault(field, policy) != policy and method in NEED_A_POLICY:
                raise Doubt("It is not clear which policy is the target and which the behaviour.")
        is_new = passage is not piece.scope[0] and not any("chance" in (token.use or "") for token in passage.tokens)
        fields |= {field: each for field, each in named.items() if is_new or not isinstance(fields.get(field), dict)}
    for field, name in STEP_FIELDS.items():
        if fields.get(field) == "uniform" and method != "expected-sarsa":
            fields[field] = _uniform(piece, scene, actions, name)
        for state, row in fields[field].items() if isinstance(fields.get(field), dict) else ():
            others = [action for action in _offered(state, scene, actions) if action not in row]
            is_implied = len(row) == 1 or any(says(passage.tokens, "otherwise") for passage in piece.scope)
            if len(others) == 1 and is_implied and set(row) < set(_offered(state, scene, actions)):
                row[others[0]] = 1 - sum(row.values())
    is_lone_max = any(list(row) == [BEST] for row in fields.get("Q", {}).values())
    if method == "expected-sarsa" and is_lone_max and fields.get("policy") != "greedy":
        raise Doubt("Expected SARSA needs the value of every next action, and only the best is given.")
    is_on_policy = method in ("sarsa", "expected-sarsa") and not piece.has("importance", "ratio", "evaluates")
    if is_on_policy and fields.get("behaviour") == "epsilon-greedy" and "policy" not in fields:
        fields |= {"policy": "epsilon-greedy", "behaviour": None}
    if method == "expected-sarsa" and fields.get("policy") in ("greedy", "uniform"):
        fields.pop("epsilon", None)  # which is then the behaviour's
    if "epsilon" in fields and (spread := _exploration(piece)):
        fields["conventions"] = (fields["conventions"] or {}) | {"exploration": spread}
    if method in ("q-learning", "double-q"):
        _check_target_is_greedy(piece)
        fields["behaviour"] = None
    if method not in NEED_A_POLICY and not fields.get("behaviour") and isinstance(fields.get("policy"), str):
        fields["policy"] = None


def _exploration(piece: Piece) -> str | None:
    """Whether ε is said to be spread over all the actions, or over the others only."""
    lines = (line for passage in piece.scope for line in passage.sentences if line.has("epsilon", "epsilon-greedy"))
    for spot in (spot for line in lines for spot in spots(line.tokens) if has(spot.after(2), "action")):
        if says(spot.token, "all", "every", "any") and not spot.following.has("other"):
            return "all"
        is_rule = has(spot.lead, "chance") or says(spot.before(2), "among", "over", "between")
        if says(spot.token, "other", "non greedy") and is_rule and not any(t.is_value for t in spot.tail):
            spot.token.take("exploration leaves out the greedy action")
            return "others"
    return None


def _offered(state: str, scene: Scene, actions: list[str]) -> list[str]:
    """The actions of a state: where they are not all listed, those that have a value there."""
    if len(actions) == 2 or scene.names.listed["action"] or scene.method.name != "expected-sarsa":
        return actions
    return scene.row(scene.steps[-1].next if state == EVERY and len(scene.steps) == 1 else state)


def _check_target_is_greedy(piece: Piece) -> None:
    """Q-learning has no other target. One that is told beside another method is that method's."""
    if any(passage.has("expected-sarsa", "importance", "sarsa") for passage in piece.scope[:-1]):
        return
    for line in (line for passage in piece.scope for line in passage.sentences):
        is_target = any(token.has("policy") and token.text.casefold().startswith(TARGETS) for token in line.tokens)
        has_v = any((token.base, token.use) == ("V", "given") for token in line.tokens)  # "V(s') = 5 under π"
        is_target |= has_v and line.has("policy", "behaviour", "uniform", "epsilon-greedy")
        is_shared = line.has("expected-sarsa") or (piece.own.has("q-learning") and line not in piece.own.sentences)
        if is_target and not is_shared and not line.has("greedy", "best-action", "best"):
            raise Doubt(f"Q-learning's target policy is greedy, which does not fit “{line.text}”.")


def _uniform(piece: Piece, scene: Scene, actions: list[str], name: str) -> Policy | None:
    """Where the actions are only counted, each step gets its own chance."""
    for count in counts_in(piece.scope):
        is_about_policy = count.sentence.has("uniform") or count.value != len(scene.steps)
        is_action = count.unit == "action" or (count.noun.has("action") and count.sentence.has("uniform"))
        if is_action and not count.is_place and count.value > len(actions) and is_about_policy:
            for step in scene.steps:
                setattr(step, name, 1 / count.token.take(CHECKED))
            return None
    return {EVERY: dict.fromkeys(actions, sympy.Rational(1, len(actions)))} if len(actions) > 1 else "uniform"


def _field_of(token: Token, names: Names) -> str | None:
    if names.either(token) or says(token, "policy"):
        return None
    return "behaviour" if token.means("behaviour") else "policy" if token.has("target", "policy") else None


def _owner(word: Spot, names: Names) -> str | None:
    """The policy that stands right after the word, or else the last one before it."""
    after = word.after(1 + says(word.following, "random", "at random"))
    return next(filter(None, (_field_of(token, names) for token in (*after, *reversed(word.before(40))))), None)


def _is_of_something_else(uniform: Spot, scene: Scene) -> bool:
    """As in "ties are broken at random", and "uniform in A" where the step lands in B."""
    place = scene.names.state(uniform.near(2)) if says(uniform.following, "in") else None
    is_elsewhere = scene.method.name == "expected-sarsa" and place not in (None, *(step.next for step in scene.steps))
    return uniform.token.has("uniform") and (is_elsewhere or has(uniform.before(5), "drawn-by-chance"))


def _named(sentence: Sentence, has_epsilon: bool, scene: Scene) -> Iterator[tuple[str, Policy]]:
    names = scene.names
    explains_epsilon = sentence.has("epsilon-greedy", "epsilon")
    is_told = not (sentence.is_request or sentence.has("sure"))
    for spot in (at for at in spots(sentence.tokens) if at.token.has(*NAMED) and not _is_of_something_else(at, scene)):
        word, owner = spot.token, _owner(spot, names)
        is_plain = not (has_epsilon or explains_epsilon or (has(spot.lead, "initial") or says(spot.lead, "table")))
        is_of_target = any(t.text.casefold().startswith(TARGETS) for t in spot.lead) and not has(spot.lead, "epsilon")
        chosen = list(filter(None, map(names.action, spot.after(4))))
        if word.has("epsilon-greedy"):
            yield owner or "policy", "epsilon-greedy"
        elif word.has("uniform") and (is_plain or (owner and (is_of_target or not explains_epsilon))):
            word.take("a uniform policy")
            yield owner or "policy", "uniform"
        elif word.has("greedy") and is_told and (owner or (is_plain and sentence.has("policy", "uniform"))):
            yield owner or "policy", "greedy"
        elif word.has("sure") and owner and len(chosen) == 1 and not any(map(names.state, sentence.tokens)):
            yield owner, {EVERY: {chosen[0]: sympy.S.One}}
