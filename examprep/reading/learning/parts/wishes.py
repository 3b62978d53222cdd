"""What each part wants: what it asks itself, or what the words that lead into it or the part before it ask."""

from dataclasses import replace

from examprep.reading.facts.values.names import Names
from examprep.reading.learning.facts import Facts
from examprep.reading.learning.parts.heads import ASKED, QUANTITIES, UPDATE, Key, Wish
from examprep.reading.learning.parts.history import is_fragment
from examprep.reading.learning.parts.requests import asks_for_outcome, is_for_numbers, wishes_of, with_other_names
from examprep.reading.sentences.asking import asks
from examprep.reading.sentences.paper import Doubt, Passage, Piece, Sentence
from examprep.reading.sentences.spots import has, is_strange, says
from examprep.reading.sentences.tokens import take

BLANKS = ("these", "below", "following", "blanks", "those", "print", "printed", "prints")


class Wishes:
    def __init__(self, facts: dict[Passage, Facts], names: Names) -> None:
        self._facts, self._names = facts, names
        self._of_passage = {passage: self._read(passage) for passage in facts}
        self._of_piece: dict[Piece, list[Wish]] = {}

    def of(self, piece: Piece, referred: Piece | None) -> list[Wish]:
        earlier = self._of_piece.get(referred or (piece.earlier[-1] if piece.earlier else piece), [])
        own = self._of_passage[piece.own]
        self._of_piece[piece] = own or self._inherited(piece, earlier)
        is_first = len(piece.scope) > 1 and not piece.earlier and self._facts[piece.scope[0]].has_experience
        is_now = says(piece.own.tokens, "currently", "current", "at present") and not piece.own.has("after", "update")
        if is_first and is_now and any(wish.quantity == "policy" and not wish.is_before for wish in own):
            raise Doubt("It is not clear whether the greedy action is wanted before the update or after it.")
        if self._looks_at_given_weights(piece):
            self._of_piece[piece] = [replace(wish, is_before=True) for wish in own]
        is_return = {wish.quantity for wish in self._of_piece[piece]} <= {"return", "lambda-return"}
        if self._of_piece[piece] and is_return and earlier and piece.own.has("alpha"):  # which no return depends on
            self._of_piece[piece] = [Wish(UPDATE)]
        return self._of_piece[piece]

    def _looks_at_given_weights(self, piece: Piece) -> bool:
        """As an opening "evaluate v(S, w)" does, which speaks of no update."""
        own, has_weights = self._of_passage[piece.own], any(self._facts[each].weights for each in piece.scope)
        is_updated = piece.own.has("after", "update", "onward", "method") or says(piece.own.tokens, "now", "become")
        has_learnt = any(wish.quantity in ("weight", UPDATE) for wishes in self._of_piece.values() for wish in wishes)
        return has_weights and {wish.quantity for wish in own} == {"value"} and not (is_updated or has_learnt)

    def keys(self, piece: Piece) -> list[Key]:
        return [key for wish in self._of_piece.get(piece, []) for key in wish.keys]

    def _read(self, passage: Passage) -> list[Wish]:
        asking = _with_open_symbols(passage, [line for line in passage.sentences if line.is_request])
        requests = list(filter(is_for_numbers, asking))
        for essay in (line for line in asking if line not in requests and line.has("theory", "why", "property")):
            essay.tokens[0].tags |= {"explain"}
        try:
            found = {request: wishes_of(request, self._names) for request in requests}
            if not asking and passage.section.children:  # words that lead into the parts: "G_0 for (a) ..."
                leads = [line for line in passage.sentences[-1:] if line.end == "\n" or line.has("wh")]
                found = {line: wishes_of(line, self._names) for line in leads}
        except Doubt as doubt:
            self._facts[passage].doubt = self._facts[passage].doubt or str(doubt)
            return [Wish(UPDATE)]
        return _without_announcements(found) or self._antecedent(passage, asking)

    def _antecedent(self, passage: Passage, asking: list[Sentence]) -> list[Wish]:
        """What the "it" of "what is it now?" stands for, where only a trace or a TD error is spoken of."""
        words = [token for line in asking[-1:] for token in line.tokens if not line.has("askable", "explain", "theory")]
        spoken = [quantity for tag, quantity in QUANTITIES.items() if tag != "value" and passage.has(tag)]
        is_open = spoken in (["trace"], ["td_error"]) and len(self._facts) == 1 and not passage.has("alpha")
        heads = [word for word in words if word.has("wh") and is_open and says(words, "it")][:1]
        return [Wish(spoken[0]) for _ in take(heads, ASKED)]

    def _inherited(self, piece: Piece, earlier: list[Wish]) -> list[Wish]:
        """For a part that names no quantity: "(b) with replacing traces", "and if γ = 0.5?", "apply Q-learning"."""
        requests, own, facts = list(filter(is_for_numbers, piece.requests)), piece.own, self._facts[piece.own]
        tokens = [token for request in requests for token in request.tokens]
        strange = sum(is_strange(token) and not self._names.either(token) for token in tokens)
        varies = any(t.use or t.kind in ("ordinal", "label") or t.subject or t.has("method", "uniform") for t in tokens)
        points_back = says(tokens, "they", "them") or has(tokens, "same") or any(map(self._names.either, tokens))
        varies = varies or (points_back and not strange)
        lead = next(filter(None, (self._of_passage[passage] for passage in reversed(piece.scope[:-1]))), [])
        others = [*piece.scope[:-1], *(other.own for other in piece.earlier)]
        is_new = not own.has("same") or (own.has("alpha") and not any(each.has("alpha") for each in others))
        is_other_update = bool(earlier) and earlier[0].quantity != "value" and own.has("update", "alpha") and is_new
        if (facts.has_experience and not is_fragment(facts)) or is_other_update:
            earlier = []
        is_other_choice = says(tokens, "which") and not any(wish.quantity == "policy" for wish in lead or earlier)
        if has(tokens, "askable"):
            return []
        has_figures = any(token.is_value or token.kind in ("ordinal", "label") for token in tokens)
        if strange > has_figures + has(tokens[:3], "carries-out", "same", "owner") and not own.has("update"):
            return []  # it speaks of something else
        if varies and strange < 3 and not is_other_choice and (lead or earlier):
            return with_other_names(lead or earlier, requests[-1], self._names, facts.terminal)
        outer = [line for passage in piece.scope[:-1] for line in passage.sentences if line.is_request]
        is_led = varies and not strange and any(map(asks_for_outcome, outer))
        is_outcome = any(map(asks_for_outcome, requests)) or (bool(requests) and strange < 2 and own.has("method"))
        return [Wish(UPDATE)] if is_led or is_outcome else []


def _with_open_symbols(passage: Passage, asking: list[Sentence]) -> list[Sentence]:
    """Where no sentence plainly asks, a symbol that is given no value is what is wanted."""
    if any(asks(line.tokens, line.end) for line in asking):
        return asking
    calls = [(line, token) for line in passage.sentences for token in line.tokens if token.kind == "call"]
    lines = [line for line, call in calls if call.use is None and call.means("value") and asking]
    return list(dict.fromkeys(lines)) or asking


def _without_announcements(found: dict[Sentence, list[Wish]]) -> list[Wish]:
    """ "Which values come out?" only announces the blanks Q(A, up) = ___ that follow it."""
    exact = {wish.quantity for wishes in found.values() for wish in wishes if wish.head.kind == "call"}
    exact |= {"P", "R"} if exact & {"P", "R"} else set()
    kept = []
    for request, wishes in found.items():
        if exact and not any(wish.head.kind == "call" for wish in wishes):
            take(request.tagged("wh") if says(request.tokens, *BLANKS) else [], ASKED)
            alike = [w for w in wishes if w.quantity in (*exact, "value") and (not w.is_whole or "P" in exact)]
            wishes = [w for w in wishes if w not in alike or not (w.is_bare or says(request.tokens, *BLANKS))]
        kept += wishes
    return [wish for wish in kept if wish.quantity != UPDATE] or kept
