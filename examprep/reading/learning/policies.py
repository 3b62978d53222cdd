"""Policies that are named rather than given by their chances: uniform, ε-greedy, "always right"."""

from collections.abc import Iterator
from typing import Any

import sympy

from examprep.reading.learning.counts import counts_in
from examprep.reading.learning.facts import Step
from examprep.reading.paper import Doubt, Piece, Sentence
from examprep.reading.tokens import Token
from examprep.reading.values.entries import EVERY
from examprep.reading.values.names import Names

NEED_A_POLICY = ("expected-sarsa", "importance", "ordinary-is", "weighted-is", "model-based", None)
STEP_FIELDS = {"policy": "target", "behaviour": "behaviour"}


def set_policies(piece: Piece, fields: dict[str, Any], actions: list[str], names: Names, steps: list[Step]) -> None:
    for passage in piece.scope:
        named: dict[str, Any] = {}
        for field, policy in (each for sentence in passage.sentences for each in _named(sentence, fields, names)):
            if named.setdefault(field, policy) != policy and fields["method"] in NEED_A_POLICY:
                raise Doubt("It is not clear which policy is the target and which the behaviour.")
        fields |= {field: policy for field, policy in named.items() if not isinstance(fields.get(field), dict)}
    for field in STEP_FIELDS:
        if fields.get(field) == "uniform" and fields["method"] != "expected-sarsa":
            fields[field] = _uniform(piece, STEP_FIELDS[field], actions, steps)
        for row in fields[field].values() if isinstance(fields.get(field), dict) else ():
            if len(actions) == 2 and len(row) == 1 and set(row) < set(actions):
                row |= {action: 1 - sum(row.values()) for action in actions if action not in row}
    if fields["method"] in ("q-learning", "double-q"):
        fields["behaviour"] = None
    if fields["method"] not in NEED_A_POLICY and not fields.get("behaviour") and isinstance(fields.get("policy"), str):
        fields["policy"] = None


def _uniform(piece: Piece, name: str, actions: list[str], steps: list[Step]) -> Any:
    """Where the actions are only counted, each step gets its own chance."""
    counts = [count for passage in piece.scope for count in counts_in(passage) if count.unit == "action"]
    for count in counts:
        if not count.is_place and count.value > len(actions) and (count.sentence.has("uniform") or count.value != len(steps)):
            for step in steps:
                setattr(step, name, 1 / count.token.take("a count"))
            return None
    return {EVERY: dict.fromkeys(actions, sympy.Rational(1, len(actions)))} if len(actions) > 1 else "uniform"


def _owner(token: Token, names: Names) -> str | None:
    if names.action(token) or names.state(token):
        return None
    if token.means("behaviour"):
        return "behaviour"
    return "policy" if token.has("target") or (token.has("policy") and token.text.casefold() != "policy") else None


def _named(sentence: Sentence, fields: dict[str, Any], names: Names) -> Iterator[tuple[str, Any]]:
    """Each belongs to the policy that stands right after it, or else to the last one before it."""
    tokens = sentence.tokens
    owners = [(at, owner) for at, token in enumerate(tokens) if (owner := _owner(token, names))]
    explores = fields.get("epsilon") is not None or sentence.has("epsilon-greedy", "epsilon")
    for at, word in enumerate(tokens):
        after = [owner for place, owner in owners if at < place <= at + 2 and all(t.has("uniform", "plain") and t.text not in ("the", "with") for t in tokens[at + 1 : place])]
        owner = next(iter(after + [owner for place, owner in reversed(owners) if place < at]), None)
        if word.has("epsilon-greedy"):
            yield owner or "policy", "epsilon-greedy"
        elif word.has("uniform") and (not explores or (owner and not sentence.has("epsilon-greedy", "epsilon"))):
            yield owner or "policy", "uniform"
        elif word.has("greedy") and not sentence.is_request and (owner or (sentence.has("policy") and not explores)):
            yield owner or "policy", "greedy"
        elif word.has("sure") and owner and not any(map(names.state, tokens)):
            chosen = [name for token in tokens[at + 1 : at + 5] if (name := names.action(token))]
            yield from [(owner, {EVERY: {chosen[0]: sympy.S.One}})] if len(chosen) == 1 else []
