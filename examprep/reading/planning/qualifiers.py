"""The phrase of a request, every part of which must be understood: "the size of the return", "... when it wins"."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.planning.wants import ASKED, Want
from examprep.reading.sentences.clauses import Tokens, clause, quoted, strength, tagged, token_at, word_at
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import is_plural, is_strange, says
from examprep.reading.sentences.tokens import Token, stem

_METHODS = ("sweep", "method", "evaluation", "lookahead", "improved", "system", "exact", "in-symbols")
_SETTINGS = (*_METHODS, "gamma", "undiscounted", "policy", "forever", "every", "sure")
_MODIFIERS = ("determiner", "expected", "gamma", "best", "total", "at-once")
_WHOLES = (*_METHODS, "worth", "guess", "every", "whole", "return", "step")


def check_qualifiers(piece: Piece, wants: list[Want], has_policy: bool) -> None:
    quantities = {want.quantity for want in wants}
    for tokens in (request.tokens for request in piece.requests if "solution" not in quantities):
        for at in (at for at, token in enumerate(tokens) if token.use == ASKED):
            for words in _unread(piece, tokens, at, quantities, has_policy):
                raise Doubt(f"It is not clear how {quoted(words)} changes what is asked for.")


def _unread(piece: Piece, tokens: Tokens, at: int, quantities: set[str], has_policy: bool) -> Iterator[Tokens]:
    places = clause(tokens, at)
    head, tail = tokens[places.start : at], tokens[at + 1 : places.stop]
    if _has_outer_noun(head) or _has_other_adjective(piece, head, tokens[at]):
        yield tokens[places.start : at + 1]
    if _selects(tail, quantities) or (quantities == {"mean"} and _is_other_mean(piece, tokens[at : places.stop])):
        yield tail
    yield from ([word] for word in head if _is_stranger(word, piece))
    yield from (pair for pair in pairwise(tail) if pair[1].text == "discounting" and pair[0].tags <= {"marked"})
    yield from _conditions(tail, has_policy)
    if _is_condition(lead := tokens[: places.start][:-1], quantities):
        yield from _conditions(lead, has_policy)
    if quantities == {"mean"} and not piece.has("later"):
        yield from _conditions(tokens[places.stop :], has_policy)


def _is_stranger(word: Token, piece: Piece) -> bool:
    """Someone of whom the story has not told, as in "Bob's return"."""
    return word.text.endswith("'s") and word.text[0].isupper() and _is_new(word, piece)


def _has_outer_noun(head: Tokens) -> bool:
    """In "the magnitude of the return", and unlike in "the value of the return", something else is asked for."""
    link = max((at for at, word in enumerate(head) if not word.has(*_MODIFIERS)), default=-1)
    noun, adjective = token_at(head, link - 1), token_at(head, link - 2)
    is_whole = (noun.use or noun.kind == "mark" or noun.has(*_WHOLES)) and not is_strange(adjective)
    return word_at(head, link) == "of" and not is_whole


def _has_other_adjective(piece: Piece, head: Tokens, asked: Token) -> bool:
    """As in "the truncated return" and "the old value"."""
    if says(asked, "worth", "what", "which") or not says(head[-2:-1], "the"):
        return False
    return head[-1].has("former") or (_is_new(head[-1], piece) and not head[-1].text.endswith("'s"))


def _is_other_mean(piece: Piece, words: Tokens) -> bool:
    """A mean is that of one trial's reward, unlike "the expected shortfall", "per passenger" or "for the casino"."""
    words = [word for word in words if not says(word, "the", "a", "an")]
    nouns = [noun for link, noun in pairwise(words) if link.has("expected") or says(link, "per", "for", "of", "in")]
    units = [noun for link, noun in pairwise(words) if link.text == "per"]
    several = {stem(word.text) for line in piece.scope[0].sentences for word in line.tokens if is_plural(word)}
    is_part = any(unit.has("measure") or (is_strange(unit) and stem(unit.text) in several) for unit in units)
    return is_part or any(_is_new(noun, piece) for noun in nouns) or says(words, "tomorrow", "few", "several")


def _is_new(word: Token, piece: Piece) -> bool:
    """Whether it is a thing or a period that the story has not told of."""
    is_period = word.has("period") and word.kind == "word"
    return (is_strange(word) or is_period) and stem(word.text) not in piece.story_words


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


def _is_condition(lead: Tokens, quantities: set[str]) -> bool:
    """A condition may also come first: "Without the largest reward, what is ...?"."""
    if not tagged(lead[:1], "qualifying") or any(map(strength, lead)):
        return False
    return bool(tagged(lead, "prize", "lucky", "selective") or (tagged(lead, ACTION) and quantities == {"V"}))


def _selects(tail: Tokens, quantities: set[str]) -> bool:
    """Whether it picks out some outcomes or a later time, adds a reward, or ranks actions by other than value."""
    words = list(takewhile(lambda word: not word.has("subordinate") and not word.is_value, tail))
    if any(not word.use for word in tagged(words, "selective")):
        return True
    if quantities <= {"mean", "R"}:
        return words == list(tail) and bool(tagged(words[1:], "lucky", "succeeds", "fails"))
    if quantities == {"return"}:
        return says(tail[-2:-1], "a") and bool(tagged(tail[-1:], "prize"))
    if quantities == {"policy"}:
        is_by_value = tagged(words, "expected", "gamma", "total", "later", "policy")
        is_by_landing = tagged(words, "moves-to", "arrives") and tagged(words, "state-noun", "unnamed-state")
        return bool(is_by_landing or tagged(words, "prize", "whim", "last", "short-term")) and not is_by_value
    return quantities == {"V"} and bool(tagged(words, "last", "onward")) and not tagged(tail, *_METHODS, ACTION, "best")
