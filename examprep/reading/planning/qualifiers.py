"""The phrase of a request, every part of which must be understood: "the size of the return", "... when it wins"."""

from collections.abc import Iterator
from itertools import takewhile

from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.planning.wants import ASKED, Want
from examprep.reading.sentences.clauses import Tokens, clause, quoted, strength, tagged, token_at, word_at
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import is_strange, says

_METHODS = ("sweep", "method", "evaluation", "lookahead", "improved", "system", "exact", "in-symbols")
_SETTINGS = (*_METHODS, "gamma", "undiscounted", "policy", "forever", "every", "sure")
_MODIFIERS = ("determiner", "expected", "gamma", "best", "total", "at-once")
_WHOLES = (*_METHODS, "worth", "guess", "every", "whole", "return", "step")


def check_qualifiers(piece: Piece, wants: list[Want], has_policy: bool) -> None:
    is_mean = (quantities := {want.quantity for want in wants}) == {"mean"} and not piece.has("later")
    for tokens in (request.tokens for request in piece.requests if "solution" not in quantities):
        for at in (at for at, token in enumerate(tokens) if token.use == ASKED):
            places = clause(tokens, at)
            head, tail = tokens[places.start : at], tokens[at + 1 : places.stop]
            found = [*_outer_noun(head), *_conditions(tail, has_policy), *_selections(tail, quantities)]
            found += _openings(tokens[: places.start], has_policy, quantities)
            found += _conditions(tokens[places.stop :], has_policy) if is_mean else []
            if found:
                raise Doubt(f"It is not clear how {quoted(found[0])} changes what is asked for.")


def _outer_noun(head: Tokens) -> Iterator[Tokens]:
    """In "the magnitude of the return", and unlike in "the value of the return", something else is asked for."""
    link = max((at for at, word in enumerate(head) if not word.has(*_MODIFIERS)), default=-1)
    noun, adjective = token_at(head, link - 1), token_at(head, link - 2)
    is_whole = (noun.use or noun.kind == "mark" or noun.has(*_WHOLES)) and not is_strange(adjective)
    if word_at(head, link) == "of" and not is_whole:
        yield head


def _conditions(tail: Tokens, has_policy: bool) -> Iterator[Tokens]:
    """What follows "when", "without" and the like must be a datum, a setting or a place that the reading has."""
    for at in (at for at, link in enumerate(tail) if link.has("qualifying") and not link.use):
        words = tail[at + 1 :]
        is_read = any(word.use not in (None, ASKED) for word in words) or tagged(words, *_SETTINGS)
        is_best = tagged(words, "best") and not tagged(words, "prize")
        is_conduct = is_best or (has_policy and tagged(words, "even", "choose", ACTION))
        is_placed = tail[at].has("conditional", "supposing") and tagged(words, STATE, ACTION)
        if any(word.use or word.tags for word in words) and not (is_read or is_conduct or is_placed):
            yield tail[at:]


def _openings(lead: Tokens, has_policy: bool, quantities: set[str]) -> Iterator[Tokens]:
    """A condition may also come first: "Without the largest reward, what is ...?"."""
    words = lead[:-1]
    is_short = tagged(words[:1], "qualifying") and not any(map(strength, words))
    if is_short and (tagged(words, "prize", "lucky", "selective") or (tagged(words, ACTION) and quantities == {"V"})):
        yield from _conditions(words, has_policy)


def _selections(tail: Tokens, quantities: set[str]) -> Iterator[Tokens]:
    """Words that pick out some of the outcomes, add to them, or rank the actions by other than their values."""
    words = list(takewhile(lambda word: not word.has("subordinate") and not word.is_value, tail))
    is_picked = quantities <= {"mean", "R"} and words == list(tail) and tagged(words[1:], "lucky", "succeeds", "fails")
    is_added = quantities == {"return"} and says(tail[-2:-1], "a") and tagged(tail[-1:], "prize")
    is_by_value = tagged(words, "expected", "gamma", "total", "later", "policy")
    is_ranked = quantities == {"policy"} and tagged(words, "prize", "whim", "last") and not is_by_value
    if is_picked or is_added or is_ranked or any(not word.use for word in tagged(words, "selective")):
        yield tail
