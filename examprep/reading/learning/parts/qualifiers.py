"""Words of a request that narrow or change what it asks for. Only those that are known to be idle may go unread."""

from collections.abc import Iterator
from itertools import takewhile

from examprep.reading.learning.parts.heads import ASKED
from examprep.reading.learning.parts.requests import is_for_numbers, opens_request
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import EDGE, MAX_CLAUSE, Spot, first, has, is_plural, says, spots
from examprep.reading.sentences.tokens import Token, descend, stem
from examprep.reading.sentences.vocabulary import holds_listed

IDLE = ("idle", "plain", "method", "unit", "outcome", "all", "per-step", "present", "initial", "link", "datum", "value")
DATA, SEVERAL = ("episode", "return", "state", "action", "visit"), ("states", "actions", "across", "and")
OF_METHODS = ("the method", "a convention", "the n of the n-step method")
OTHER_ERRORS = ("total", "average", "mean", "summed", "cumulative", "accumulated", "net", "new", "remaining")


def check_requests(piece: Piece) -> None:
    """Call it when the part has been read. A word that the question's story uses only points back to that."""
    story = [token for passage in piece.scope for line in passage.lines if not line.is_request for token in line.tokens]
    labels = {token.name.casefold() for token in story if token.use == "a label" and token.kind == "word"}
    asking = [request for request in piece.requests if _is_read(request.tokens, ())] or piece.requests
    for spot in (spot for request in filter(is_for_numbers, asking) for spot in spots(request.tokens)):
        is_label = spot.token.name.casefold() in labels and (spot.token.sub or not spot.token.use)  # "from E1"
        for word in [spot.token] if is_label and len(labels) > 1 else _qualifiers(spot, piece):
            raise Doubt(f"It is not clear how “{word.text}” changes what is asked for.")


def _qualifiers(spot: Spot, piece: Piece) -> Iterator[Token]:
    token = spot.token
    if token.use == ASKED or (token.has(*DATA) and not spot.following.has("method")):
        for word in (word for word in _modifiers(spot) if word.use in (None, ASKED)):
            is_idle = word.use or word.has(*IDLE) or word.symbol or word.text.endswith(("'s", "ed"))
            yield from [word] if _alters(word, spot) or not (is_idle or stem(word.text) in piece.story_words) else []
    if _asks_for_another(spot) or _is_beyond_the_data(spot, piece):
        yield token


def _is_beyond_the_data(word: Spot, piece: Piece) -> bool:
    """As in Q*(A, x), "the expected ratio", "what value makes it 0" and "in the next episode", which is untold."""
    token = word.token
    if token.use == ASKED:
        is_optimal = "*" in token.sup and not (piece.has("model-based", "model", "converges") or says(word.lead, "of"))
        is_solved_for = token.has("value") and says(word.previous, "what") and says(word.after(3), "makes")
        return is_optimal or is_solved_for or (says(token, "expected") and word.following.has("ratio"))
    is_next = says(token, "next") and word.following.has("step", "episode") and says(word.near(-2), "in", "after")
    return is_next and not _is_read(word.after(MAX_CLAUSE)) and stem("next") not in piece.story_words


def _asks_for_another(word: Spot) -> bool:
    """Whether the word makes the request one for another quantity, or for one under other conditions."""
    if word.token.use is None:
        is_vague = word.token.has("some") and word.previous.has("after")  # "after several updates"
        return is_vague or _restricts(word) or _supposes_in_vain(word) or _derives(word) or _operates(word)
    return word.token.use == ASKED and (_is_later_error(word) or _is_other_estimate(word))


def _is_lone_word(token: Token) -> bool:
    return token.kind == "word" and " " not in token.text and (says(token, "last", "other") or not token.has("grammar"))


def _is_read(tokens: list[Token], but: tuple[str, ...] = (ASKED,)) -> bool:
    return any(token.use not in (None, *but) for token in descend(tokens))


def _modifiers(noun: Spot) -> list[Token]:
    """Its adjectives, and for what is asked also the noun that governs it: "the *inverse* of the *largest* ratio"."""
    words = list(takewhile(lambda word: _is_lone_word(word) or word.use in OF_METHODS, reversed(noun.before(6))))
    is_definite = says(noun.near(-1 - len(words)), "the", "its") and not has(words, "does", "carries-out", "earns")
    joint = Spot(noun.tokens, noun.at - len(words) - 1 - is_definite)
    is_noun = says(joint.near(-2), "the") and _is_lone_word(joint.previous) and not has(joint.lead, "aside")
    is_governed = noun.token.use == ASKED and says(joint.token, "of") and is_noun
    return [word for word in words if is_definite or word.has("narrows")] + ([joint.previous] if is_governed else [])


def _alters(word: Token, noun: Spot) -> bool:
    """As in "the longer episode", "the net TD error", "the total value" and "the mean value of the states"."""
    if noun.token.use != ASKED or word.has("narrows"):
        is_last = word.has("last") and says(noun.token, "episode") and says(noun.near(-3), "from", "using", "on")
        return word.has("narrows") or is_last
    if noun.token.has("td-error"):
        return word.has("best") or says(word, *OTHER_ERRORS)
    is_mean = says(word, "mean", "average") and says(noun.tail, *SEVERAL) and not has(noun.tokens, "mc", "return")
    is_old = says(word, "old", "previous") and has(noun.before(5), "wh") and says(noun.near(-3), "is")
    is_input = says(word, "discounted", "bootstrap") and noun.following.kind != "call"
    return noun.token.means("value", "trace") and (word.has("summary") or is_mean or is_old or is_input)


def _derives(word: Spot) -> bool:
    """As in "the gap to V(B)", "by how much", "how much higher" and "the value of the next state"."""
    if not (word.token.has("derived", "update", "next-state") or says(word.token, "how much", "far")):
        return False
    token, head = word.token, first(token for token in word.tokens if token.use == ASKED)
    is_by = says(token, "how much") and (says(word.previous, "by") or holds_listed(word.tail[2:4], "changing"))
    is_ahead = token.start < head.start and not has(word.lead, "aside")
    is_made = token.has("derived") and (is_ahead or (head in word.lead and not says(token, "added")))
    is_step = token.has("update") and says(word.following, "to") and says(word.near(-2), "is") and is_ahead
    is_landing = token.has("next-state") and head in word.before(3) and word.following is EDGE
    is_compared = says(token, "how much") and word.following.has("relative")
    return is_compared or (head.means("value") and (is_by or is_made or is_step or is_landing or says(token, "far")))


def _operates(word: Spot) -> bool:
    """As in "V(A) plus V(B)", "max_a Q(s, a)", "the return per passenger" and "the number of steps"."""
    token = word.token
    if says(token, "per") and not says(word.previous, "as"):
        return not word.following.has("state", "pair", "episode", "update", "visit")
    if says(token, "per step", "count"):
        return word.previous.has("return", "reward", "reward-model", "value", "mc")
    if says(token, "over") or token.base == "max":
        return word.following.use == ASKED and word.following.kind == "call"
    return token.has("other-quantity") or (token.has("operator") and ASKED in (word.previous.use, word.following.use))


def _is_other_estimate(word: Spot) -> bool:
    """As in "the estimate of the reward", "the value of the behaviour policy" and "the average of V(A) and V(B)"."""
    if not word.token.has("value") or has(word.tokens, "model-based", "model"):
        return False
    noun = first(token for token in word.after(3)[1:] if not says(token, "the"))
    is_mean = says(word.token, "average", "mean") and noun.kind == word.near(4).kind == "call"
    is_of_other = says(word.following, "of") and (says(noun, "reward") or noun.has("behaviour", "greedy-policy"))
    return is_mean or is_of_other or (word.previous.has("behaviour") and word.previous.text.endswith("'s"))


def _is_later_error(error: Spot) -> bool:
    """As in "the TD error after the update", "recompute the TD error" and "the TD error using the new value"."""
    if not error.token.has("td-error") or any(token.use == ASKED and token.means("value") for token in error.after(9)):
        return False
    afters = [word for word in spots(error.tail) if says(word.token, "after", "after that")]
    is_after = says(error.following, "now", "next time") or any(has(word.after(3), "update") for word in afters)
    is_again = has(error.after(9), "once-more") and says(error.following, "if", "when")
    bases = (word for word in spots(error.tokens) if word.token.has("value") and has(word.before(3), "aside"))
    is_new = any(says(base.previous, "new", "updated", "revised") for base in bases)
    is_redone = has(error.before(2) + error.after(4), "same") and has(error.before(12), "update")
    return is_after or is_again or is_new or is_redone


def _restricts(word: Spot) -> bool:
    """As in "without the reward", "among left and up", "episodes that start in A" and "which state has the most"."""
    if says(word.token, "only"):  # "the second step only"
        return word.near(-2).kind == "ordinal" and bool(word.near(-2).value > 1)
    if word.token.has("restricts") or (word.token.has("nothing") and "reward" in word.token.text):
        is_adverb = says(word.token, "up to") and all(token.has("wh") for token in word.tail)
        return not (is_adverb or has(word.after(3), "aid") or _is_read(word.tail))
    if says(word.token, "which") and word.following.has("state", "episode") and not word.previous.has("owner"):
        return has(word.tail, "narrows", "best")
    is_of_data = word.previous.has("episode", "return", "step") and is_plural(word.previous)
    is_relative = is_of_data and says(word.token, "that", "which", "whose", "in which")
    return is_relative and not has(word.tail, "idle", "earns") and not _is_read(word.after(12))


def _supposes_in_vain(word: Spot) -> bool:
    """A condition of which nothing was read: "if the order is switched"."""
    is_inverted = says(word.token, "had") and says(word.following, "it", "he", "she", "we", "the")
    if not (says(word.token, "if", "suppose", "supposing") or (is_inverted and not word.previous.has("pronoun"))):
        return False
    condition = [at.token for at in takewhile(lambda at: not opens_request(at), spots(word.after(MAX_CLAUSE)))]
    is_greedy_choice = has(condition, "greedy") and has(word.before(12), "best-action", "does", "chooses")
    is_idle = all(word.has(*IDLE, "grammar", "pronoun", "only") or word.kind == "mark" for word in condition)
    return not (_is_read(condition) or is_greedy_choice or is_idle or has(condition, "aid", "model", "forwards"))
