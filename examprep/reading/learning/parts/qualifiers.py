"""Words of a request that narrow or change what it asks for. Only those that are known to be idle may go unread."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from examprep.reading.learning.parts.heads import ASKED
from examprep.reading.learning.parts.requests import is_for_numbers, opens_request
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import Spot, has, is_plural, says, spots
from examprep.reading.sentences.tokens import Token, descend, stem

DATA = ("episode", "return", "state", "visit")
IDLE = ("idle", "plain", "method", "unit", "outcome", "all", "per-step", "present", "initial", "link", "datum")
PAID = ("reward", "cost", "return")
MAX_MODIFIERS = 3


def check_requests(piece: Piece) -> None:
    """Call it when the part has been read. A word that the question's story uses only points back to that."""
    story = (line for passage in piece.scope for line in passage.lines if not line.is_request)
    told = {stem(token.text) for line in story for token in line.tokens}
    asking = [request for request in piece.requests if any(token.use for token in request.tokens)] or piece.requests
    for request in filter(is_for_numbers, asking):
        for word in (word for spot in spots(request.tokens) for word in _qualifiers(spot, told)):
            raise Doubt(f"It is not clear how “{word.text}” changes what is asked for.")
    for request, later in pairwise(piece.requests):
        if request.end == "?" and says(later.tokens[0], "and") and any(t.use in PAID for t in later.tokens):
            raise Doubt(f"“{later.text}” adds experience after the first question. Make it a part of its own.")


def _qualifiers(spot: Spot, told: set[str]) -> Iterator[Token]:
    token = spot.token
    if token.use == ASKED or (token.kind == "word" and token.has(*DATA) and not spot.following.has("method")):
        yield from (word for word in _modifiers(spot) if not _is_idle(word, told))
    if token.use is None and (_restricts(spot) or _supposes_in_vain(spot) or _picks_one(spot)):
        yield token


def _is_idle(word: Token, told: set[str]) -> bool:
    if word.use or word.has("narrows"):
        return word.use is not None
    return word.has(*IDLE, "value") or stem(word.text) in told or word.text.endswith("'s") or len(word.base) == 1


def _is_lone_word(token: Token) -> bool:
    return token.kind == "word" and " " not in token.text and not token.has("grammar", "pronoun")


def _modifiers(noun: Spot) -> list[Token]:
    """Its adjectives, and for what is asked also the noun that governs it: "the *inverse* of the *largest* ratio"."""
    words = list(takewhile(_is_lone_word, reversed(noun.before(MAX_MODIFIERS))))
    if not says(noun.near(-1 - len(words)), "the") or has(words, "does", "carries-out"):
        return [word for word in words if word.has("narrows")]
    joint = Spot(noun.tokens, noun.at - len(words) - 2)
    is_governed = noun.token.use == ASKED and says(joint.token, "of") and not has(joint.lead, "aside")
    return [*words, joint.previous] if is_governed and _is_lone_word(joint.previous) else words


def _is_read(tokens: list[Token]) -> bool:
    return any(token.use not in (None, ASKED) for token in descend(tokens))


def _restricts(word: Spot) -> bool:
    """As in "without the reward", "among left and up" and "from the episodes that start in A"."""
    if word.token.has("restricts"):
        is_adverb = says(word.token, "up to") and not word.tail
        return not (is_adverb or has(word.after(2), "aid") or _is_read(word.tail))
    is_of_data = word.previous.has("episode", "return", "step") and is_plural(word.previous)
    is_relative = is_of_data and says(word.token, "that", "which", "whose", "in which")
    return is_relative and not has(word.tail, "idle", "earns") and not _is_read(word.after(12))


def _supposes_in_vain(word: Spot) -> bool:
    """A condition of which nothing was read: "if the order is switched"."""
    is_inverted = says(word.token, "had") and says(word.following, "it", "he", "she", "we", "the")
    if not (says(word.token, "if", "suppose", "supposing") or (is_inverted and not word.previous.has("pronoun"))):
        return False
    later = (Spot(word.tokens, at) for at in range(word.at + 1, len(word.tokens)))
    condition = [spot.token for spot in takewhile(lambda spot: not opens_request(spot), later)]
    is_greedy_choice = has(condition, "greedy") and has(word.before(12), "best-action", "does", "chooses")
    return not (_is_read(condition) or is_greedy_choice or has(condition, "aid", "model"))


def _picks_one(word: Spot) -> bool:
    """As in "which state has the largest trace", to which all the traces are no answer."""
    is_one = word.following.has("state", "episode") and not is_plural(word.following)
    return says(word.token, "which") and is_one and not word.previous.has("owner") and has(word.tail, "narrows", "best")
