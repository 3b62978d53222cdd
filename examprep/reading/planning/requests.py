"""What a part asks for."""

from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile

from examprep.reading.amounts import strength, token_at
from examprep.reading.audit import is_essay
from examprep.reading.paper import Piece, Sentence
from examprep.reading.planning.names import ACTION, STATE, Names, before
from examprep.reading.planning.symbols import calls, entry, letter_of, sweep_of
from examprep.reading.tokens import Token, descend, take

_SUBORDINATE = ("if", "given", "using", "with", "under", "assuming", "where", "whose", "knowing", "taking", "suppose")
_REFERRING = ("using", "under", "following", "follows", "with", "from", "to", "on", "by", "these", "those", "given", "that", "this")
QUANTITIES = {"V": "V", "Q": "Q", "π": "policy", "G": "return", "R": "R", "P": "P"}


@dataclass
class Want:
    quantity: str
    states: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    index: str | None = None  # a time, a landing, or the symbol to solve for
    sweep: int | None = None
    is_optimal: bool = False
    is_of_policy: bool = False
    is_symbol: bool = False
    is_implied: bool = False  # by an order such as "do one sweep", if nothing else is asked
    is_expected: bool = False
    last: int | None = None  # "only the last three rewards"


def wants(piece: Piece, names: Names) -> list[Want]:
    found: list[Want] = []
    direct = [request for request in piece.requests if request.tokens[0].text.casefold() not in ("is", "am", "are", "was")]
    for request in direct or piece.requests:
        if not is_essay(request):
            _take_options(request)
            own = _threshold(request) or _wants(request, names)
            found += [want for want in own if want not in found]
    return [want for want in found if not want.is_implied] or found


def stem_wants(piece: Piece, names: Names) -> list[Want]:
    """What the words above the parts ask, as in "Find the return (a) with γ = 1, (b) with γ = 0.9"."""
    above = [sentence for passage in piece.scope[:-1] for sentence in passage.sentences if sentence.is_request]
    return [want for request in above[-1:] for want in _threshold(request) or _wants(request, names)]


def _take_options(request: Sentence) -> None:
    """The numbers of a closing "7, 9 or 13" are answers to choose from."""
    tail = list(takewhile(lambda token: token.is_value or token.text in (",", "or"), reversed(request.tokens)))
    if len(tail) > 2 and tail[1].text == "or" and not tail[-1].subjects[1:] and not token_at(request.tokens, len(request.tokens) - len(tail) - 1).has("pay", "worth"):
        take((token for token in tail if token.is_value), "an answer to choose from")


def _threshold(request: Sentence) -> list[Want]:
    """ "For what p ...", "the value of γ at which ...", "above which discount ..."."""
    tokens = request.tokens
    stated = {subject for token in tokens for subject in token.subjects if token.use or not token.has("spelt")}
    for at, token in enumerate(tokens):
        is_letter = token.kind == "word" and len(token.text) == 1 and token.text.islower() and token.text not in "ai"
        if not (token.has("gamma") or is_letter or token.has("chance") and token.kind == "word") or token.use or token in stated or token.has(STATE, ACTION):
            continue
        lead = [each for each in tokens[max(at - 5, 0) : at] if each.text not in ("the", "of", "on", "for", "is", "was", "must") and not each.has("worth", "tie", "danger", "best", "gamma", "chance")]
        is_asked = bool(lead) and lead[-1].has("wh", "ask") and not any(each.has("in-symbols") for each in lead)
        if token.has("chance") and (token_at(tokens, at + 1).kind != "word" or len(token_at(tokens, at + 1).text) > 1):
            continue
        if is_asked and not token.has("chance") and not token.text.endswith("ed") and not token_at(tokens, at + 1).has("return", "worth", "prize"):
            take((each for each in tokens[max(at - 5, 0) : at] if each.has("danger") and each.text.endswith("est")), "the threshold")
            take([token, *(each for each in tokens if each.text in ("between", "at least", "neither"))], "what is asked")
            return [Want("solution", index="gamma" if token.has("gamma") else token.text)]
    return []


def _conjuncts(tokens: list[Token]) -> list[list[Token]]:
    """The request's clauses, from its first question word or order on."""
    opening = next((at for at, token in enumerate(tokens) if token.has("ask", "wh", "wanted") and _opens(tokens, at)), 0)
    if token_at(tokens, opening).has("wh") and not (token_at(tokens, opening - 1).kind == "mark" or token_at(tokens, opening - 1).has("opener")):
        opening = 0  # "G is which of these?"
    found: list[list[Token]] = [[]]
    for token in tokens[opening:]:
        if strength(token) or token.is_mark(":"):
            found.append([])
        else:
            found[-1].append(token)
    return [each for each in found if each]


def _opens(tokens: list[Token], at: int) -> bool:
    last = token_at(tokens, at - 1)
    return tokens[at].has("wh") or last.kind == "mark" or last.has("opener")


def _wants(request: Sentence, names: Names) -> list[Want]:
    stated = {subject for token in request.tokens for subject in token.subjects}
    found: list[Want] = []
    conjuncts = _conjuncts(request.tokens)
    for words in conjuncts:
        if words[0].text.casefold() in _SUBORDINATE and (words[0] is not request.tokens[0] or words is not conjuncts[-1]):
            continue
        symbols = [token for at, token in enumerate(words) if token not in stated and _is_asked_symbol(words, at)]
        lead = words[: words.index(symbols[0])] if symbols else []
        is_basis = all(letter_of(token) in ("V", "Q") for token in symbols) and any(_quantity(words, at) == "policy" for at in range(len(lead))) and any(t.has("policy", "action-noun", "way-noun", "improved") for t in lead)
        if symbols and is_basis and not any(token.has("worth") for token in lead):
            take(symbols, "the values to act on")
            found.append(want := Want("policy", sweep=sweep_of(symbols[0])))
            _add_names(want, words, names)
        elif symbols:
            found += [_from_symbol(token, names) for token in symbols]
        elif any(token.is_mark("…") for token in words) and found:
            found.append(Want("…"))
        elif want := _from_words(words, stated):
            found.append(want)
            _add_names(want, words, names)
        elif found and not found[-1].is_symbol and _goes_on(words) and not any(t.has("policy") and t.start < words[0].start and not t.use for t in request.tokens if found[-1].quantity != "policy"):
            _add_names(found[-1], words, names)
    if not found and request.has("best") and request.has("wh") and any(token.text in ("do", "go") for token in request.tokens):
        found.append(Want("policy"))
        take(request.tagged("wh"), "what is asked")
        _add_names(found[0], request.tokens, names)
    if not found and request.has("sweep", "value-iteration", "evaluation") and not request.has("wh", "policy-iteration"):
        found.append(Want("V", is_implied=True))
        _add_names(found[0], [token for token in request.tokens if not token.has(ACTION, "policy")], names)
    if not found and any(token.has("solve") for token in request.tokens) and (request.has("system") or any(letter_of(t) == "V" for t in request.tokens)):
        found.append(Want("V"))
    if len(found) == 1 and not found[0].states:
        opening = next((at for at, token in enumerate(request.tokens) if token.has("ask", "wh")), 0)
        leading = request.tokens[:opening]
        found[0].states = [names(t) for t in leading if t.has(STATE)][:1] if not any(t.is_value for t in leading) else []
    for last, count, noun in zip(request.tokens, request.tokens[1:], request.tokens[2:], strict=False):
        if last.text == "last" and count.kind == "number" and count.value.is_Integer and noun.has("prize") and request.has("return"):
            found = [replace(want, last=int(count.take("the rewards that count"))) for want in found]
    return _filled(found)


def _goes_on(words: list[Token]) -> bool:
    """Whether a clause only adds names to the list before it."""
    rest = dropwhile(lambda token: token.has("owner", "state-noun", "action-noun", "choose") or token.text == "the", words)
    return any(token.has(STATE, ACTION) for token in list(rest)[:1]) and not any(t.is_value and not (t.use or t.has("spelt")) for t in words)


def _filled(found: list[Want]) -> list[Want]:
    """G_0, G_1, …, G_5."""
    filled: list[Want] = []
    for at, want in enumerate(found):
        if want.quantity != "…":
            filled.append(want)
        elif (first := found[at - 1].index or "").isdecimal() and (last := (found[at + 1 :] or [want])[0].index or "").isdecimal():
            filled += [Want("return", index=str(time)) for time in range(int(first) + 1, min(int(last), 1000))]
    return filled


def _is_asked_symbol(words: list[Token], at: int) -> bool:
    token = words[at]
    letter = letter_of(token)
    if token.use is not None or token.has(STATE, ACTION) or letter is None or token_at(words, at + 1).is_mark("=") and words[at + 2 :] and words[at + 2].kind != "mark":
        return False
    if token.kind == "call":
        return token_at(words, at - 1).text not in ("using", "given", "under", "from")
    is_symbol = token.kind == "word" and len(token.base) == 1 and (letter in "VQG" or (letter == "π" and bool(token.sup)))
    is_named = token_at(words, at + 1).has("worth", "policy") or token.text == "q" or token.text == "u"
    return is_symbol and not is_named and token_at(words, before(words, at)).text not in (*_REFERRING, "of", "for")


def _from_symbol(token: Token, names: Names) -> Want:
    letter = letter_of(token) or ""
    if letter == "E":
        inner = token.items[0][0]
        take(descend([token]) if len(token.items) == 1 else [], "what is asked")
        return Want("return" if inner.means("return") else "mean", is_expected=True, is_symbol=True)
    want = Want(QUANTITIES[letter], is_optimal="*" in token.sup or token.sub.startswith("opt"), is_of_policy="π" in token.sub + token.sup, is_symbol=True)
    if token.kind == "call":
        found = entry(token, names)
        want.states, want.actions = [found.state] if found.state else [], [found.action] if found.action else []
        want.index = found.next
        want.quantity = "probability" if letter == "π" and found.action else want.quantity
    if letter == "G":
        want.index = token.sub if token.sub.isdecimal() else None
    else:
        want.sweep = sweep_of(token)
    take(descend([token]), "what is asked")
    return want


def _from_words(words: list[Token], stated: set[Token]) -> Want | None:
    for at, token in enumerate(words):
        if token.text.casefold() in _SUBORDINATE and at > 0 and not any(each.has("worth") for each in words[-1:]):
            break
        following = token_at(words, at + 1)
        if token.use is not None or token in stated or following.is_value or token_at(words, before(words, at)).text in _REFERRING:
            continue
        if quantity := _quantity(words, at):
            token.take("what is asked")
            return Want(quantity)
    return None


def _quantity(words: list[Token], at: int) -> str | None:
    token, ahead = words[at], words[at + 1 : at + 4]
    nouns = ("action-noun", "way-noun", "policy")
    if token.has("q-value"):
        return "Q"
    if token.has("worth") and token.text.casefold() != "estimate":
        return "V"
    if token.has("return"):
        return "return"
    if token.has("expected") and not any(each.has("return", "worth") for each in ahead[:2]):
        return "mean"
    if token.has("prize") and any(each.has("expected", "at-once") for each in [*words, token]) and not token.has("return"):
        return "mean"
    if token.has("chance"):
        return "P"
    is_which = token.text.casefold() == "which" and not (ahead and ahead[0].text in ("of", "state") and not any(t.has("prefers", "best") for t in words))
    is_choice = token.has("best", "improved", "wh") and any(each.has(*nouns) for each in ahead[:2]) and not any(each.has("worth", "q-value", "return") for each in ahead[:2])
    is_advice = token.has("prefers") and not any(each.has("worth", "return") for each in words[at:])
    if is_choice or is_advice or (is_which and not any(each.has("worth", "return") for each in ahead[:1])) or (token.has("improved") and not any(each.has("worth") for each in words[at:])):
        return "policy"
    if token.has("policy") and any(each.has("best", "improved") for each in words[at:]) and not any(each.has("worth") for each in words[:at]):
        return "policy"
    if token.text.casefold() == "evaluate" and any(each.has("policy") for each in ahead):
        return "V"
    if token.text.casefold() == "name" and any(each.has("action-noun") for each in ahead):
        return "policy"
    return None


def _add_names(want: Want, words: list[Token], names: Names) -> None:
    own = words[: next((at for at, t in enumerate(words) if at and (t.has("policy", "sure") or t.text in ("if", "given")) and want.quantity != "policy" or t.text == "who"), None)]
    want.states += [names(token) for token in own if token.has(STATE) and (names(token) not in want.states or want.quantity == "return")]
    if want.quantity != "policy":
        want.actions += [names(token) for token in own if token.has(ACTION) and names(token) not in want.actions]
    if want.quantity == "return":
        times = [token for token in words if token.kind == "label" and token.has("step") or token.subject and token.subject.text == "t"]
        want.index = str(times[0].take("the time asked about")) if len(times) == 1 else want.index
    want.is_expected |= any(token.has("expected") for token in words)
    want.is_optimal |= any(token.has("best") or token.text.startswith("optimal") for token in words)


def request_calls(piece: Piece) -> list[Token]:
    return [call for request in piece.requests for call in calls(request)]
