"""What a request asks for: each quantity, and the names that go with it."""

from dataclasses import replace
from itertools import product

from examprep.reading.facts.values.names import Names, is_pair
from examprep.reading.facts.values.symbols import key_of
from examprep.reading.learning.notation.formulas import RULE
from examprep.reading.learning.parts.heads import ASKED, UPDATE, Wish, wish_at
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, is_plural, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, take

YES_OR_NO = ("is", "are", "does", "do", "can", "will", "would", "could", "should", "was")
ONE_THING = ({"return", "lambda-return"}, {"P", "probability"})


def is_question_word(token: Token) -> bool:
    is_phrase = token.has("best-action") and token.text.casefold().startswith("wh")  # "which way"
    return is_phrase or (token.has("wh") and not says(token, "when", "who", "where"))


def _has_object(verb: Spot) -> bool:
    return verb.following.has("determiner") or verb.following.kind == "call"


def is_order(spot: Spot) -> bool:
    token, before = spot.token, spot.previous
    is_first = before is EDGE or before.has("opener")
    is_noun = token.has("noun-or-order") and not is_first and not _has_object(spot)
    opens = is_first or before.is_mark(",:;()-") or says(before, "to")
    return token.has("ask") and token.kind == "word" and opens and not is_inflected(token) and not is_noun


def is_for_numbers(request: Sentence) -> bool:
    """Neither an essay nor a question to be answered by yes or no."""
    tokens = request.tokens
    orders = [spot for spot in spots(tokens) if spot.at and is_order(spot) and not spot.following.has("explain")]
    if request.end == "?" and says(tokens[0], *YES_OR_NO) and not request.has("wh", "best-action"):
        return any(not verb.has("update", "value") and not says(verb, *YES_OR_NO) for verb in request.tagged("ask"))
    is_of_method = says(tokens[0], *YES_OR_NO) and has(tokens[1:2], "method") and not request.has("wh")
    if is_of_method or says(tokens, "in words"):  # "Can Q-learning find the optimal policy?"
        return False
    if request.has("theory") and not any(token.kind == "call" and not token.has("method") for token in tokens):
        return False
    asks_for_symbol = (orders or request.has("wh")) and any(token.kind == "call" for token in tokens)
    is_mixed = first(tokens).has("method") or (asks_for_symbol and not request.has("why"))
    return bool(is_mixed) or not is_essay(request)


def asks_for_outcome(request: Sentence) -> bool:
    """As in "apply the update" and "what do I get?", which name no quantity, nor any strange noun."""
    strange = sum(map(is_strange, request.tokens))
    is_rule = any(token.use == RULE for token in request.tokens)
    return is_rule or (request.has("update") and strange < 4) or (request.has("outcome") and strange < 2)


def _heads_and_names(tokens: list[Token], start: int, names: Names) -> tuple[list[Wish], list[Token], list[Token]]:
    """What is asked for, the names that go with it, and those in an aside, which count only if there are no others."""
    stated = {subject for token in tokens if token.use for subject in token.subjects}
    found: list[Wish] = []
    named: list[Token] = []
    remote: list[Token] = []
    is_aside, is_of_model = False, has(tokens, "chance", "reward-model")
    for spot in spots(tokens):
        token = spot.token
        is_aside = _is_aside(spot, is_aside)
        if token.use is not None or token in stated:
            continue
        wish = None if is_order(spot) and _has_object(spot) else wish_at(spot, names)
        if wish and (token.kind == "call" or not (is_aside or spot.at < start)):
            _add(found, wish, spot)
        elif spot.at >= start and _is_named(token, names):
            is_end = says(spot.near(-3), "from") and [each.quantity for each in found] == ["return"]  # "from A to B"
            is_placed = spot.previous.has("from", "state") or (is_end and says(spot.previous, "to"))
            is_own = not is_aside or is_placed or is_of_model or token.text.endswith("ing")
            (named if is_own else remote).append(token)
    return found, named, remote


def wishes_of(request: Sentence, names: Names) -> list[Wish]:
    tokens = [each for token in request.tokens for each in _opened(token)]
    start = next((spot.at for spot in spots(tokens) if opens_request(spot) or spot.token.has("wanted")), 0)
    start = 0 if start == len(tokens) - 1 else start  # "V(A) becomes what?"
    found, named, remote = _heads_and_names(tokens, start, names)
    for wish in found if any(token.has("lambda-return") and not token.use for token in tokens) else ():
        if wish.quantity == "return" and is_plural(wish.head) and not any(w.quantity == "lambda-return" for w in found):
            wish.quantity, wish.is_whole = "lambda-return", False  # "blend the n-step returns into the λ-return"
    is_supposed = says(tokens[0], "what if", "suppose") and not any(map(opens_request, spots(tokens[1:])))
    if is_supposed and any(wish.head.kind == "call" for wish in found):
        raise Doubt(f"It is not clear what changes in “{request.text}”.")
    _refuse_unknowns(tokens[start:], found, names)
    _mark_before(tokens[start:], found)
    is_of_all = any(wish.is_whole or (is_plural(wish.head) and len(remote) == 1) for wish in found)
    named = named or ([] if is_of_all or has(tokens, "every") else remote)
    advice = request.tagged("greedy") or [word for word in tokens if says(word, "do") and says(tokens, "should")]
    found = found or [Wish("policy", word) for word in advice if says(tokens, "what", "what's")][:1]
    if not any(wish.quantity in ("value", "weight") for wish in found) and says(tokens, "then", "and then"):
        found += [Wish("value", at.token) for at in spots(tokens) if found and at.token.has("update") and is_order(at)]
    found = found or ([Wish(UPDATE)] if named and request.has("outcome", "update") else [])
    _give_names(found, named, names)
    take((wish.head for wish in found if wish.head is not EDGE), ASKED)
    return found


def _opened(token: Token) -> list[Token]:
    """The calls in "the vector (e(u), e(v))"."""
    holds_calls = token.kind == "group" and token.use is None and all(item[0].kind == "call" for item in token.items)
    return [item[0] for item in token.items] if holds_calls else [token]


def opens_request(spot: Spot) -> bool:
    return is_question_word(spot.token) or is_order(spot)


def _is_aside(spot: Spot, was_aside: bool) -> bool:
    """In "V(A) after the TD error is applied", what follows "after" is not asked for."""
    token = spot.token
    if token.has("explain") or opens_request(spot) or (says(token, "worth") and not spot.following.is_value):
        return token.has("explain")
    is_closed = token.is_mark(",;:") or (says(token, "and") and says(spot.following, "the"))
    return token.has("aside") or (was_aside and not is_closed)


def _is_named(token: Token, names: Names) -> bool:
    return bool(names.either(token) or is_pair(token) or (token.text.endswith("ing") and names.inflected_action(token)))


def _refuse_unknowns(tokens: list[Token], found: list[Wish], names: Names) -> None:
    """Requests that no solver answers, such as "what reward would..." and "the return before C"."""
    is_running = any(wish.quantity in ("return", "trace") and not wish.n for wish in found)
    for spot in spots(tokens):
        noun = spot.near(2) if says(spot.following, "is", "was") and not spot.near(2).has("reward") else spot.following
        if is_question_word(spot.token) and noun.has("reward", "alpha", "gamma", "lambda") and noun.use is None:
            raise Doubt(f"“{noun.text}” cannot be solved for: it must be given.")
        if says(spot.token, "returns") and says(spot.following, "in", "over", "with") and spot.near(2).is_value:
            raise Doubt("Ask for one n-step return at a time.")
        is_cut = says(spot.previous, "before") or spot.near(-2).has("bootstrap") or says(spot.near(-2), "arrival")
        if is_running and is_cut and names.state(spot.token) and spot.token.use is None:
            raise Doubt(f"It is not clear at which step to stop for {spot.token.text}. Give the number of steps.")
        is_used = says(spot.token, "use", "uses", "used") and has(spot.after(4), "target")
        is_input = is_used or spot.token.has("bootstrap")
        if is_input and is_question_word(tokens[0]) and found and found[0].quantity in ("value", "policy"):
            raise Doubt("What an update makes can be worked out, but not which entry it uses.")
        is_last = says(spot.token, "last") and spot.previous.has("chooses")
        if (spot.token.has("other-choice", "lower") or is_last) and any(wish.quantity == "policy" for wish in found):
            raise Doubt(f"Only the greedy action can be given, and “{spot.token.text}” asks for another.")


def _mark_before(tokens: list[Token], found: list[Wish]) -> None:
    """As in "before learning", "what was the old value" and "the greedy action to begin with"."""
    learnt = [wish for wish in found if wish.quantity in ("value", "policy")]
    is_policy = all(wish.quantity == "policy" for wish in learnt)
    is_plain = not any(token.is_value for token in tokens)
    for spot in spots(tokens) if learnt else ():
        is_past = says(spot.token, "was", "were") and has(spot.after(6), "formerly")
        is_start = is_policy and spot.token.has("at-first") and not has(tokens, "method")
        if is_past or (is_plain and (is_start or says(spot.token, "before", "beforehand", "prior", "prior to"))):
            is_counted = any(token.kind in ("ordinal", "label") or token.has("last", "terminal") for token in spot.tail)
            if is_counted or says(tokens, "after", "afterwards", "now"):
                raise Doubt("It is not clear at which moment the values are wanted.")
            for wish in learnt:
                wish.is_before = True


def _add(found: list[Wish], wish: Wish, spot: Spot) -> None:
    """Words that stand together are one request: "the value of Q(s, a)", "the TD error δ", "the target for V(A)"."""
    while spot.previous.use == "a convention" or (spot.previous.use and spot.previous.has("method")):
        spot = Spot(spot.tokens, spot.at - 1)  # "and give the every-visit estimate"
    last, before = found[-1] if found else Wish(""), spot.before(2)
    is_listed = spot.previous.is_mark(",;") or has(before if says(spot.previous, "the") else before[-1:], "and")
    is_same = last.quantity == wish.quantity or {last.quantity, wish.quantity} in ONE_THING
    is_new = says(before, "new", "updated", "then", "resulting") or has(before, "ask", "wh")
    is_listed |= not is_same and has(before, "ask") and says(spot.before(4), "then", "and", "and then")
    is_its_object = wish.quantity == "value" != last.quantity or (last.quantity, wish.quantity) == ("ratio", "return")
    if (is_same or last.quantity == "value") and last.is_bare and last.head.kind == "word" and not is_listed:
        last.head.take(ASKED)
        wish.quantity = last.quantity if last.quantity in ("lambda-return", "P") else wish.quantity
        wish.is_whole |= last.is_whole and not wish.keys
        found[-1] = wish
    elif is_same and last.n and wish.is_bare and not has(before, "and"):  # "G_{0:2}, the 2-step return"
        wish.head.take(ASKED)
    elif found and is_its_object and not is_listed and not is_new:
        last.keys = last.keys or (wish.keys if last.quantity != "policy" else [])
        wish.head.take(ASKED)
    else:
        found.append(wish)


def with_other_names(wishes: list[Wish], request: Sentence, names: Names, terminal: list[str]) -> list[Wish]:
    """As in "and in B?" and "(b) the Reef", which ask the same as before of the names that they give."""
    named = [token for token in request.tokens if token.use is None and _is_named(token, names)]
    if all(names.state(token) in terminal for token in named):
        return wishes
    is_supposed = says(request.tokens, "what if", "and if", "if", "suppose") or request.has("danger")
    is_move = len(named) > 1 and any(token in names.arrivals for token in named)
    if is_supposed or is_move or (request.has("aside") and not request.has("same")):
        raise Doubt(f"It is not clear whether {named[0].text} is asked about.")
    wishes = [replace(wish, keys=[], is_whole=False) for wish in wishes[:1]]
    _give_names(wishes, named, names)
    return wishes


def _give_names(found: list[Wish], named: list[Token], names: Names) -> None:
    """Each name goes to the request in words before it, and to any other that has none."""
    bare = [wish for wish in found if not wish.keys and not wish.of]
    for wish in bare:
        start = 0 if wish is found[0] else wish.head.start
        end = min((other.head.start for other in found if other.head.start > wish.head.start), default=None)
        own = [token for token in named if start <= token.start and (end is None or token.start < end)]
        own = own or (named if len(bare) == len(found) else [])
        _set_keys(wish, own, names)
        take(own, ASKED)
    asked = {name for wish in found for key in wish.keys for name in key}
    take((token for token in named if names.either(token) in asked), ASKED)


def _set_keys(wish: Wish, tokens: list[Token], names: Names) -> None:
    pairs = [key for token in tokens if is_pair(token) and (key := key_of(token, names))]
    states = list(dict.fromkeys(filter(None, map(names.state, tokens))))
    others = [token for token in tokens if not names.state(token)]
    actions = list(dict.fromkeys(filter(None, (names.action(t) or names.inflected_action(t) for t in others))))
    wish.landings = [state for token in tokens if token in names.arrivals and (state := names.state(token))]
    is_model_entry = (wish.quantity in ("P", "R") and states) or (wish.quantity, len(states)) == ("probability", 2)
    is_passive = len(states) == 2 and not names.all("action")
    if is_model_entry and (len(actions) == 1 or is_passive):  # "the probability that go takes A to B"
        starts = [names.state(token) for token in tokens if names.is_placed(token) and token not in names.arrivals]
        if len(states) > 2 or (len(states) == 2 and 1 not in (len(set(wish.landings)), len(set(starts) - {None}))):
            raise Doubt("It is not clear from which state to which the step is meant.")
        states.sort(key=lambda state: (state in wish.landings, state not in starts))
        wish.quantity, wish.of = "R" if wish.quantity == "R" else "P", (states[0], *actions, *states[1:2])
    elif len(states) == len(actions) > 1:
        wish.keys = list(zip(states, actions, strict=True))
    elif pairs or states or actions:
        wish.keys = [*pairs] or [(s or None, a or None) for s, a in product(states or [""], actions or [""])]
