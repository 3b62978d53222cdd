"""Counts such as "three states", which are accounted for where they agree with the model, and units."""

from collections import Counter
from itertools import pairwise, takewhile

from examprep.reading.planning.model import Model
from examprep.reading.sentences.clauses import Tokens, following, preceding, tagged, token_at, word_at
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.tokens import Token

_NOUNS = ("state-noun", "action-noun", "way-noun", "state-like", "step", "prize", "worth")


def check_periods(piece: Piece) -> None:
    """Nothing is converted, so days cannot stand beside weeks."""
    lines = [line.tokens for each in piece.scope for line in each.sentences if any(word.use for word in line.tokens)]
    words = [word for line in lines for word in tagged(line, "period") if word.kind == "word"]
    periods = {word.text[:2].casefold(): word for word in words}  # "day" and "daily" are one
    for first, second in pairwise(periods.values()):
        raise Doubt(f"Both “{first.text}” and “{second.text}” are used. State everything in one unit.")


def take_sizes(piece: Piece, model: Model) -> None:
    states = {*model.states, *model.facts.V, *model.acting}
    actions = {len(model.actions_in(state)) for state in model.acting} | {len({row.action for row in model.outcomes})}
    actions |= set(Counter((row.state, row.action) for row in model.outcomes).values())  # which may be a policy's
    sizes = actions | {len(states), len(states - set(model.terminal)), len(model.acting), len(model.outcomes)}
    lengths = {len(plan.rewards + plan.forever) for plan in model.plans.values()}
    for tokens in (sentence.tokens for passage in piece.scope for sentence in passage.sentences):
        for at, token in enumerate(tokens):
            noun, is_count = token_at(tokens, at + 1), token.kind == "number" and not (token.use or token.subject)
            is_limit = is_count and model.is_whole and _limits(tokens, at)
            if token.kind == "label" and {token.value} == lengths and tagged(preceding(tokens, at, 4), "ending"):
                token.take("the length of the episode")
            elif is_count and not is_limit and token.value in _fitting(tokens, at, sizes, actions, lengths):
                token.take("a count")
            elif is_count and token.value > 1 and (is_limit or (token.has("spelt") and _is_occasion(noun))):
                raise Doubt(f"It is not clear how “{token.text} {noun.text}” changes the question.")


def _limits(tokens: Tokens, at: int) -> bool:
    """As the count of "the game lasts two steps" does."""
    lead = [word.text for word in preceding(tokens, at, 2) if word.text not in ("just", "only", "exactly", "for")]
    return token_at(tokens, at + 1).has("step", "action-noun") and lead[-1:] in (["lasts"], ["makes"], ["make"])


def _is_occasion(noun: Token) -> bool:
    return noun.text == "times" or (noun.has("occasion", "way-noun") and not noun.has("step"))


def _fitting(tokens: Tokens, at: int, sizes: set[int], actions: set[int], lengths: set[int]) -> set[int]:
    """The numbers that a count could rightly be, by its noun. `lengths` are those of the rival plans."""
    words, before = list(takewhile(_is_of_noun_phrase, following(tokens, at, 3))), word_at(tokens, at - 1)
    noun = next((word for word in words if word.has(*_NOUNS) or word.text.endswith("s")), None)
    if tokens[at].has("times"):
        return {1} if lengths else set()  # "she chooses once"
    if before == "other" or (noun is None and before in ("the", "all", "remaining")):
        return {size - less for size in sizes for less in (0, 1)}
    is_span = before in ("after", "within", "next", "last", "first") or (before == "for" and tagged(words, "step"))
    if noun is None or is_span or noun.has("occasion") or not (tokens[at].has("spelt") or noun.text.endswith("s")):
        return set()
    if noun.has("step") and not noun.has("state-like") and (lengths or not noun.has("moves") or "step" in noun.text):
        return set() if len(lengths) > 1 else lengths
    if noun.has("action-noun", "way-noun") and not noun.has("step"):
        return {max(size, 1) for size in actions}
    return sizes | {1} if noun.has("state-noun") else sizes


def _is_of_noun_phrase(word: Token) -> bool:
    return word.kind == "word" and not word.has("boundary", "owner")
