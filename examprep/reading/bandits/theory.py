"""Requests that need no data: a method's update rule, and whether a step size meets the Robbins-Monro conditions."""

from examprep.problem.asks import Ask
from examprep.problem.question import Part
from examprep.reading.bandits.requests import METHODS
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.tokens import Token, take

RULES = METHODS | {
    name: name
    for name in ("sarsa", "expected-sarsa", "q-learning", "double-q", "td", "mc", "value-iteration", "evaluation")
}


def theory_part(piece: Piece) -> Part | None:
    sentences = [line for passage in piece.scope for line in passage.sentences]
    if any(line.has("robbins-monro") and line.is_request and not is_essay(line) for line in sentences):
        take([word for line in sentences for word in line.tagged("robbins-monro")], "what is asked")
        return Part(ask=[Ask.to_find("robbins-monro")])
    has_data = any(word.kind == "number" and not word.has("spelt") for line in sentences for word in line.tokens)
    asks = [ask for line in piece.requests if not has_data and not is_essay(line) for ask in _rules(line)]
    return Part(ask=[*asks]) if asks else None


def _rules(request: Sentence) -> list[Ask]:
    opening = next((at for at, token in enumerate(request.tokens) if token.has("ask", "wh")), 0)
    words = request.tokens[opening:]
    if not any(word.has("rule") for word in words[1:]) or not all(map(_is_bare, words)):
        return []
    asks = []
    for at, word in enumerate(words):
        method = next((method for tag, method in RULES.items() if word.has(tag)), None)
        if method and (word.kind != "call" or word.names in (["0"], ["λ"], ["lambda"])):
            is_stepped = any(each.has("n-step") for each in words[max(at - 1, 0) : at])
            traced = method if word.names in ([], ["0"]) else f"{method}-lambda"
            method = f"n-step-{method}" if is_stepped else traced
            asks.append(Ask.to_find("rule", method=method))
            word.take("the method")
    take([word for word in words if word.has("rule")], "what is asked")
    return asks


def _is_bare(word: Token) -> bool:
    """Any other word may ask for another rule than the usual one."""
    known = (
        "rule", "ask", "wh", "plain", "common", "determiner", "and", "n-step", "explain", "level", "estimate", *RULES,
    )  # fmt: skip
    return word.kind == "mark" or word.has(*known)
