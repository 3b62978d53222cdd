"""What each part wants, where its own requests do not say."""

from dataclasses import replace
from itertools import takewhile

from examprep.reading.planning.names import Names
from examprep.reading.planning.requests import wants_of
from examprep.reading.planning.sweeps import Sweeps
from examprep.reading.planning.symbols import letter_of
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.planning.wants import ASKED, Want
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Paper, Passage, Piece, Sentence
from examprep.reading.sentences.spots import is_strange, says
from examprep.reading.sentences.tokens import take

_POINTERS = ("grammar", "same-again", "computes", "solve", "wh", "opener", "outcome", "gamma")
_CASES = ("undiscounted", "best", "even", "forever")


def wants_by_part(paper: Paper, names: Names, sweeps: dict[Passage, Sweeps | None]) -> dict[Piece, list[Want]]:
    """A part's own; or those above it, as in "Find the return (a) for γ = 1"; or those of the part before it."""
    wants: dict[Piece, list[Want]] = {}
    above: dict[Passage, list[Want]] = {}
    for piece in paper.pieces:
        found = wants_of(piece.requests, names) or _closing_wants(piece.own, names, needs_symbol=True)
        if piece.earlier and found == [Want("V")] and says(piece.own.tokens, "its") and piece.own.has("gamma"):
            found = []  # "its value at γ = 0.9" is that of what was asked before
        if _names_a_case(piece) and not any(want.is_symbol or want.quantity != "policy" for want in found):
            found = []
        if not found and piece.scope[1:] and not _asks_itself(piece.own) and not piece.own.has("explain"):
            outer = piece.scope[-2]
            if outer not in above:
                asked = [each for each in outer.sentences if each.is_request][-1:]
                above[outer] = wants_of(asked, names) or _closing_wants(outer, names, needs_symbol=False)
            found = [_named(want, piece.own, names) for want in above[outer]]
        found = found or _spoken_of(piece, names)
        is_next_sweep = bool(piece.earlier) and sweeps[piece.earlier[-1].own] and not piece.own.has(STATE, ACTION)
        is_ordered = sweeps[piece.own] and (is_next_sweep or piece.own.sheets or not piece.scope[1:])
        if not found and is_ordered and _only_orders(piece):
            found = [Want("V")]
        if not found and piece.earlier:
            renamed = [_named(want, piece.own, names) for want in wants[piece.earlier[-1]]]
            found = [] if renamed == wants[piece.earlier[-1]] else renamed
            take(piece.own.tokens if found else [], ASKED)
        wants[piece] = wants[piece.earlier[-1]] if not found and piece.earlier and _only_changes_data(piece) else found
    return wants


def _asks_itself(part: Passage) -> bool:
    words = [word for word in tagged(part.tokens, "ask", "wh") if not says(word, "when", "where")]
    return any(word.has("wh") or not is_inflected(word) for word in words)


def _names_a_case(piece: Piece) -> bool:
    """As "(b) the greedy policy" does, after "Find V(s) for"."""
    if not piece.scope[1:] or _asks_itself(piece.own):
        return False
    above = [token for line in piece.scope[-2].sentences[-1:] for token in line.tokens if token.kind != "mark"]
    return says(above[-1:], "for", "under", "is", "with") or says(list(piece.own.tokens)[:1], "for", "under")


def _named(want: Want, part: Passage, names: Names) -> Want:
    """The want above, for the names that are all of a part: "Find the value of (a) the hall, (b) the yard"."""
    idle = ("grammar", "state-noun", "action-noun", "way-noun", "computes")
    tokens = [token for token in part.tokens if token.kind != "mark" and not token.has(*idle)]
    if len(tokens) == 1 and is_strange(tokens[0]):
        tokens[0].tags |= {"danger"}  # a name that we have not found
    if not tokens or tokens != tagged(tokens, STATE, ACTION):
        return want
    states, actions = ([names(token) for token in tagged(tokens, kind)] for kind in (STATE, ACTION))
    return replace(want, states=states or want.states, actions=actions or want.actions)


def _spoken_of(piece: Piece, names: Names) -> list[Want]:
    """The V(s) of "My V(s) does not match the book's. What should it be?"."""
    words = [token for request in piece.requests for token in request.tokens]
    if not tagged(words, "wh") or not all(word.has("grammar", "outcome") for word in words):
        return []
    before = piece.requests[0].previous
    found = wants_of([before], names) if before and not before.is_request else []
    if not found or not all(want.is_symbol or want.quantity == "return" for want in found):
        return []
    take(words, ASKED)
    return found


def _closing_wants(passage: Passage, names: Names, needs_symbol: bool) -> list[Want]:
    """A request may be a bare phrase at the end: "G_0:", "Return from the start"."""
    for sentence in passage.sentences[-1:]:
        has_symbol = any(letter_of(token) and len(token.base) == 1 for token in sentence.tokens)
        is_data = any(token.is_value and not token.use and not says(token.subjects, "t") for token in sentence.tokens)
        if not (sentence.is_request or is_data) and (
            has_symbol or sentence.tokens[0].has("return") or not needs_symbol
        ):
            found = wants_of([sentence], names)
            sentence.is_request = bool(found)
            return found
    return []


def _only_orders(piece: Piece) -> bool:
    """As "One sweep, please" does."""
    return not (piece.own.has("wh", "askable", "policy-iteration") or any(map(is_essay, piece.requests)))


def _asks_nothing_new(request: Sentence) -> bool:
    """Whether it only points back before it gives its case: "What is it if ...", "Do the same for ...", "With ..."."""
    words = [token for token in request.tokens if token.kind != "mark"]
    head = list(takewhile(lambda word: not word.has("owner", "subordinate", "supposing", "case"), words))
    is_sought = says(words[len(head) + 1 :][:1], "which", "what")
    is_idle = all(word.has(*_POINTERS) or word.use or word.text == "one" for word in head)
    return is_idle and not (is_sought or is_essay(request))


def _only_changes_data(piece: Piece) -> bool:
    """As "And for γ = 0.5?" and "Do the same for the policy that always waits" do."""
    has_news = any(token.value is not None or token.has(ACTION, *_CASES) for token in piece.own.tokens)
    return has_news and all(map(_asks_nothing_new, piece.requests)) and not piece.own.has(STATE, "comparing")
