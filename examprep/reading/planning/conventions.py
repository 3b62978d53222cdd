"""The conventions that a question fixes by saying so, whether or not they are the default."""

from itertools import pairwise
from typing import Any

from examprep.reading.planning.facts import ANY
from examprep.reading.planning.model import Model
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import STATE
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import take


def conventions(piece: Piece, model: Model, names: Names) -> dict[str, Any]:
    """As fields of a part, with the order of the states for a sweep in place."""
    lines = [line for passage in reversed(piece.scope) for line in passage.sentences]
    found = {"sweep": _sweep(piece, lines), "exploration": _exploration(lines, model)}
    found["sweep-policy"] = "greedy" if piece.own.has("greedy") and piece.has("sweep", "value-iteration") else None
    order = _order(lines, model, names) if found["sweep"] == "in-place" else None
    return {"conventions": {name: value for name, value in found.items() if value}, "states": order}


def _sweep(piece: Piece, lines: list[Sentence]) -> str | None:
    telling = next((each for each in reversed(piece.scope) if each.has("in-place", "synchronous")), None)
    if telling is None:
        pairs = (p for line in lines if line.has("sweep") and line.tagged(STATE)[1:] for p in pairwise(line.tokens))
        if any(says(word, "first", "order") and not after.has("sweep") for word, after in pairs):
            raise Doubt("The states are updated in an order, but it is not clear whether the sweep is in place.")
        return None
    told = [token for sentence in telling.sentences if sentence.has("in-place") for token in sentence.tokens]
    if negations := [word for word in tagged(told, "negation", "synchronous") if word.text != "but"]:
        raise Doubt(f"It is not clear how “{negations[0].text}” bears on the sweeps in place.")
    return "in-place" if told else "synchronous"


def _order(lines: list[Sentence], model: Model, names: Names) -> list[str]:
    for tokens in (line.tokens for line in lines):
        cues = (at for at, token in enumerate(tokens) if token.text.endswith("order") or token.has("in-place"))
        order = list(map(names, named := tagged(tokens[next(cues, len(tokens)) :], STATE)))
        others = [state for state in model.acting if state not in order]
        if order and len(others) == 1 and says(tokens[tokens.index(named[0]) :][:4], "first"):
            order += others  # "..., A first"
        if set(order) >= set(model.acting):
            if says(tokens[tokens.index(named[0]) : tokens.index(named[-1]) + 3], "after", "backwards", "starting"):
                break  # they are not named in their order
            take((token for token in tokens if token.text in ("first", "second")), "the order of the sweep")
            return list(dict.fromkeys(order))
    raise Doubt("The order in which the states are updated is not clear.")


def _exploration(lines: list[Sentence], model: Model) -> str | None:
    """Whether ε is spread over all the actions, or over those that are not greedy."""
    for line in lines if model.policy.get(ANY) == "epsilon-greedy" else ():
        are_others = line.has("non-greedy") or says(line.tokens, "other", "others")
        if line.has("epsilon", "epsilon-greedy", "even") and (are_others or says(line.tokens, "all", "including")):
            return "others" if are_others else "all"
    return None
