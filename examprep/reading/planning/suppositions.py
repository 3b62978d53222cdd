"""What a part supposes of the agent's conduct must show in the way that it is worked."""

from collections.abc import Iterator
from itertools import takewhile

from examprep.reading.planning.methods import Method
from examprep.reading.planning.model import Model
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import USES
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.planning.wants import Want
from examprep.reading.sentences.clauses import Tokens, around, clause, quoted, tagged
from examprep.reading.sentences.paper import Doubt, Piece, Sentence
from examprep.reading.sentences.spots import says


def check_suppositions(piece: Piece, method: Method, wants: list[Want], names: Names) -> None:
    """A state's value depends on the policy, so no words about the policy may be passed over."""
    is_mixed = any(isinstance(conduct, dict) for conduct in method.model.policy.values())
    if is_mixed and not (piece.scope[1:] or piece.has("policy") or any(want.quantity != "Q" for want in wants)):
        raise Doubt("It is not clear whether the probabilities are those of a policy or of the outcomes.")
    if all(want.is_optimal and want.quantity in ("V", "Q") for want in wants) and _has_only_values_of_policy(
        piece, method.model
    ):
        raise Doubt("The values that are given are those of a policy, and so may not be the optimal ones.")
    if any(want.quantity == "policy" or (want.quantity == "V" and piece.own.has("best")) for want in wants):
        _check_rivals(piece, method.model, names)
    if all(want.quantity in ("V", "Q", "return", "mean", "R") for want in wants):
        _check_conditions(piece, method.model, wants)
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


def _has_only_values_of_policy(piece: Piece, model: Model) -> bool:
    """As with V^π(A) = 4 and "Under the policy, left is worth 4", where no optimal value is given."""
    lines = [line.tokens for passage in piece.scope for line in passage.sentences if not line.is_request]
    lines = [tokens for tokens in lines if any(word.use in (USES["V"], USES["Q"]) for word in tokens)]
    words = [word for tokens in lines for word in tokens]
    if model.is_whole or any("optimal" in word.text or "*" in word.sup for word in words):
        return False
    is_marked = any(word.means("worth") and {"π", "pi"} & {word.sub, word.sup} for word in words)
    return is_marked or (says(words, "under") and piece.has("policy"))


def _check_rivals(piece: Piece, model: Model, names: Names) -> None:
    """The best of all the actions is no answer to "which is better, left or up?"."""
    for sentence in piece.own.sentences:
        words = list(takewhile(lambda word: not word.has("policy", "sure") and not word.is_value, sentence.tokens))
        is_compared = tagged(words, "best", "prefers", "wh") and (sentence.is_request or says(words, "among"))
        named = {names(word) for word in tagged(words, ACTION) if is_compared}
        offers = (set(model.actions_in(state)) for state in model.acting)
        is_valued = any(word.use and word.means("q-value") for word in words)
        if named and not is_valued and any(named < actions and len(actions) > 2 for actions in offers):
            raise Doubt("Only some of the actions are compared. Ask for the value of each.")


def _check_conditions(piece: Piece, model: Model, wants: list[Want]) -> None:
    """An average is over all that may happen, so the part may not say what does: "given that it lands in x"."""
    asked = {name for want in wants for name in (*want.states, *want.actions, want.index)}
    unsure = {row.next for row in model.outcomes if row.chance not in (None, 1)}
    is_mean = all(want.quantity in ("mean", "R") and not want.index for want in wants)
    starts = model.facts.sources if any(each.has("arrives") for each in piece.requests) else model.acting
    if is_mean and (landings := asked & unsure - {None, *starts}):
        raise Doubt(f"It is not clear whether only the outcome {landings.pop()} is to be counted.")
    is_mixed = any(isinstance(conduct, dict) or conduct == "uniform" for conduct in model.policy.values())
    if is_mixed or (model.table and not model.policy):
        unsure |= model.actions
    for words in (words for sentence in piece.own.sentences for words in _events(sentence)):
        names = {word.text for word in tagged(words, STATE, ACTION)}
        is_unnamed = is_mean and not names and says(words[1:3], "it", "that") and not tagged(words, "choose")
        if (is_unnamed or names & (unsure - asked)) and not any(word.use for word in words):
            raise Doubt(f"It is not clear how {quoted(words)} changes the question.")


def _events(sentence: Sentence) -> Iterator[Tokens]:
    """The conditions of a request, or a bare "The agent has chosen left"."""
    tokens = sentence.tokens
    if sentence.is_request:
        for at, token in enumerate(takewhile(lambda word: not word.has("policy"), tokens)):
            if token.has("supposing", "conditional") and not tagged(tokens[at : at + 4], "policy"):
                yield tokens[at : clause(tokens, at).stop]
    elif len(sentence.tagged(ACTION, STATE)) == 1 and tokens[-1].has(ACTION) and tagged(tokens[-2:], "choose", "moves"):
        yield tokens


def _unread_clauses(sentence: Sentence, has_policy: bool) -> Iterator[Tokens]:
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.has("whim") and not (token.use or token.has(ACTION) or has_policy):
            yield around(tokens, at)
        elif (
            token.has("supposing")
            or says(token, "when", "whenever")
            or (says(token, "who") and not sentence.has("may"))
        ):
            words = tokens[at : clause(tokens, at).stop]
            is_best = any(word.has("best") or "optimal" in word.text for word in words)
            is_named = has_policy and tagged(words, "policy") and not tagged(words, ACTION)
            is_datum = tagged(words, "undiscounted", "gamma") or any(word.use for word in words if word.is_value)
            is_of_conduct = tagged(words, "policy", "choose", "action-noun", "even", ACTION)
            is_plain = is_named or (is_best and not tagged(words, "later", "negation"))
            if not is_plain and (is_of_conduct or (token.has("supposing") and not is_datum)):
                yield words
