"""Counts such as "three states" and "two actions", which are accounted for where they agree with the model."""

from collections import Counter
from itertools import takewhile

from examprep.reading.planning.model import Model
from examprep.reading.sentences.clauses import Tokens, following, preceding, tagged, token_at, word_at
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.tokens import Token


def take_sizes(piece: Piece, model: Model) -> None:
    actions = {len(model.actions_in(state)) for state in model.acting} | {len({row.action for row in model.outcomes})}
    everywhere = {*model.states, *model.facts.V, *model.acting}
    sizes = {
        "actions": actions,
        "states": {len(everywhere), len(everywhere - set(model.terminal)), len(model.acting)},
        "outcomes": set(Counter((row.state, row.action) for row in model.outcomes).values()),
        "moves": {len(model.outcomes)},
        "steps": lengths if len(lengths := {len(p.rewards + p.forever) for p in model.plans.values()}) == 1 else set(),
    }
    for tokens in (sentence.tokens for passage in piece.scope for sentence in passage.sentences):
        for at, token in enumerate(tokens):
            is_count = token.has("spelt") or (token.text.isdecimal() and not token.subject)
            is_count &= token.kind == "number" and not token.use
            if is_count and token.value in _fitting(tokens, at, sizes, model):
                token.take("a count")
            elif token.kind == "label" and token.value in sizes["steps"] and tagged(preceding(tokens, at, 4), "ending"):
                token.take("the length of the episode")
            elif token.kind == "number" and not token.use and _is_occasion(token_at(tokens, at + 1)):
                _check_single(token, tokens[at + 1])


def _is_occasion(noun: Token) -> bool:
    return noun.text == "times" or (noun.has("occasion", "way-noun") and not noun.has("step"))


def _check_single(count: Token, noun: Token) -> None:
    """However plain its sentence, "she buys two tickets" is more than story."""
    if count.has("spelt") and count.value > 1:
        raise Doubt(f"It is not clear how “{count.text} {noun.text}” changes the question.")


def _fitting(tokens: Tokens, at: int, sizes: dict[str, set[int]], model: Model) -> set[int]:
    """The numbers that a count could rightly be, by its noun."""
    words = list(takewhile(_is_of_noun_phrase, following(tokens, at, 3)))
    nouns = ("state-noun", "action-noun", "way-noun", "state-like", "step", "prize", "worth")
    noun = next((word for word in words if word.has(*nouns) or word.text.endswith("s")), None)
    if tokens[at].text == "once":
        return {1} if model.plans else set()
    stands_alone = noun is None or token_at(tokens, at + 1).kind == "mark"
    if stands_alone and word_at(tokens, at - 1) in ("other", "the", "all", "remaining"):
        return {size - less for size in sizes["actions"] | sizes["states"] for less in (0, 1)}
    is_span = word_at(tokens, at - 1) in ("after", "within", "next", "last", "first")
    if noun is None or is_span or noun.has("occasion") or (word_at(tokens, at - 1) == "for" and noun.has("step")):
        return set()
    if not (tokens[at].has("spelt") or noun is words[0] or noun.text.endswith("s")):
        return set()
    if noun.has("state-noun"):
        return sizes["states"] | sizes["outcomes"] | {1}
    if noun.text in ("moves", "transitions", "hops", "legs") and not model.plans:
        is_rest = word_at(tokens, at - 1) == "other"
        return {size - is_rest for size in sizes["actions"] | sizes["outcomes"] | sizes["moves"]}
    if noun.has("step") and not noun.has("state-like"):
        return sizes["steps"]
    is_choice = noun.has("action-noun", "way-noun")
    return sizes["actions"] if is_choice else sizes["outcomes"] | sizes["actions"] | sizes["states"]


def _is_of_noun_phrase(word: Token) -> bool:
    return word.kind == "word" and not word.has("boundary", "owner")
