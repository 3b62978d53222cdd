"""What a part supposes of the agent's conduct must show in the way that it is worked."""

from collections.abc import Iterator

from examprep.reading.planning.methods import Method
from examprep.reading.planning.syntax import ACTION
from examprep.reading.planning.wants import Want
from examprep.reading.sentences.clauses import Tokens, around, clause, quoted, tagged
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import says


def check_suppositions(piece: Piece, method: Method, wants: list[Want]) -> None:
    """A state's value depends on the policy, so no words about the policy may be passed over."""
    is_mixed = any(isinstance(conduct, dict) for conduct in method.model.policy.values())
    if is_mixed and not (piece.scope[1:] or piece.has("policy") or any(want.quantity != "Q" for want in wants)):
        raise Doubt("It is not clear whether the probabilities are those of a policy or of the outcomes.")
    if {want.quantity for want in wants} - {"V", "return", "mean"} or any(want.actions for want in wants):
        return
    own = method.own_facts
    if not method.model.has_choice or own.banned:
        return
    if own.policy:
        is_supposed = piece.scope[1:] or any(each.has("even") for each in piece.requests)
        if is_supposed and all(method.is_best(want) and not (want.is_symbol and want.is_optimal) for want in wants):
            raise Doubt("It is not clear whether the policy that is told is followed, or the best one.")
        return
    for sentence in piece.requests if own.rows or own.plans else piece.own.sentences:
        for words in _unread_clauses(sentence, has_policy=bool(method.model.policy)):
            raise Doubt(f"It is not clear how {quoted(words)} changes the question.")


def _unread_clauses(sentence: Sentence, has_policy: bool) -> Iterator[Tokens]:
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.has("whim") and not (token.use or token.has(ACTION) or has_policy):
            yield around(tokens, at)
        elif token.has("supposing") or says(token, "who", "when", "whenever"):
            words = tokens[at : clause(tokens, at).stop]
            is_best = tagged(words, "best") and not tagged(words, "later", "negation")
            is_named = has_policy and tagged(words, "policy") and not tagged(words, ACTION)
            is_datum = tagged(words, "undiscounted", "gamma") or any(word.use for word in words if word.is_value)
            is_of_conduct = tagged(words, "policy", "choose", "action-noun", "even", ACTION)
            if not (is_best or is_named) and (is_of_conduct or (token.has("supposing") and not is_datum)):
                yield words
