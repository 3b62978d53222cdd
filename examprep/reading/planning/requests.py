"""What a part asks for."""

from dataclasses import replace
from itertools import pairwise, takewhile

from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import letter_of, sweep_of
from examprep.reading.planning.syntax import ACTION, STATE, governor
from examprep.reading.planning.wants import ASKED, UNREAD, Want, from_symbol, from_words, quantity_at, with_names
from examprep.reading.sentences.clauses import Tokens, following, preceding, quoted, strength, tagged, token_at, word_at
from examprep.reading.sentences.essays import is_essay
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, take


def wants_of(requests: list[Sentence], names: Names) -> list[Want]:
    requests = [each for each in requests if not is_essay(each) and not _is_about_theory(each)]
    direct = [each for each in requests if word_at(each.tokens, 0) not in ("is", "am", "are", "was")] or requests
    found = [want for request in direct for want in _threshold(request.tokens) or _stated(request, names)]
    found = found or [want for request in direct for want in _implied(request, names)]
    is_read = any(want.quantity != UNREAD for want in found)
    return [want for at, want in enumerate(found) if is_read and want not in found[:at]]


def _is_about_theory(request: Sentence) -> bool:
    is_yes_or_no = says(request.tokens[:1], "is", "does", "do", "can", "will") and request.end == "?"
    is_particular = request.has(STATE, ACTION, "pronoun", "wh") or any(token.is_value for token in request.tokens)
    is_general = is_yes_or_no and not is_particular
    return (request.has("theory") or is_general) and not any(token.kind == "call" for token in request.tokens)


def _threshold(tokens: Tokens) -> list[Want]:
    """As in "for what p ...", "the value of γ at which ..." and "above which discount ..."."""
    stated = {subject for token in tokens for subject in token.subjects if token.use or not token.has("spelt")}
    stated |= {token for token in tokens if token.text in {subject.text for subject in stated if subject.base != "γ"}}
    for at, token in enumerate(tokens):
        if _is_unknown(tokens, at) and token not in stated and _is_sought(tokens, at):
            extremes = [each for each in preceding(tokens, at, 6) if each.text.endswith("est") or each.has("minimise")]
            take([token, *extremes, *(each for each in tokens if says(each, "at least", "neither", "swap"))], ASKED)
            return [Want("solution", index="gamma" if token.has("gamma") else token.text)]
    return []


def _is_unknown(tokens: Tokens, at: int) -> bool:
    """Whether it is a letter, or a name of the discount, that could be solved for."""
    token = tokens[at]
    if token.kind != "word" or token.use or token.has("policy", STATE, ACTION) or token.text == "G" or token.hyphenated:
        return False
    if token.has("gamma"):
        return not token.text.endswith("ed") and not token_at(tokens, at + 1).has("return", "worth", "prize")
    return len(token.text) == 1 and token.text.islower() and token.text not in "aiv"


def _is_sought(tokens: Tokens, at: int) -> bool:
    lead, ahead, rest = preceding(tokens, at, 6), following(tokens, at, 2), tokens[at + 2 :]
    if tagged(lead, "in-symbols"):
        return False
    idle = ("worth", "tie", "danger", "best", "gamma", "chance", "succeeds", "fails", "prize", "before-unknown")
    opener = [each for each in lead if not each.has(*idle)]
    if tagged(opener[-1:], "wh", "ask") and not says(opener[-1:], "when", "where", "updating"):
        return True
    is_blank = says(ahead[:1], "=", "is", "equals", "must") and all(each.has("plain", "equals") for each in rest)
    nouns = tagged(lead[-2:] if says(lead[-1:], "in", "for") else lead[-1:], "tie", "relation")
    is_named = nouns and not any(each.is_value for each in ahead)
    is_described = word_at(tokens, at - 1) in ("the", ".", "of") and says(ahead, "which", "that", "where")
    return is_blank or bool(is_named) or is_described


def _implied(request: Sentence, names: Names) -> list[Want]:
    """From an order that names no quantity: "do one sweep", "solve the Bellman equations", "what does it do?"."""
    tokens = request.tokens
    is_act = says(tokens, "do", "go", "says") or (
        request.has("policy") and says(tokens, "say", "choose", "pick", "select")
    )
    if request.has("wh") and is_act and (request.has("best", "improved") or says(tokens, "to")):
        take(request.tagged("wh"), ASKED)
        return [with_names(Want("policy"), tokens, names)]
    is_system = request.has("system") or len(tokens) < 6 or "V" in map(letter_of, tokens)
    states = [] if request.has("in-place") else [names(token) for token in request.tagged(STATE)]  # or only their order
    return [Want("V", states=states)] if _orders_sweep(request) or (request.has("solve") and is_system) else []


def _orders_sweep(request: Sentence) -> bool:
    if request.has("policy-iteration", "askable") or word_at(request.tokens, 1) in ("it", "this", "that"):
        return False
    asks_for_more = request.has("wh") and (not request.has("results") or request.has("choose", "improved", "prefers"))
    is_of_action = tagged(request.tokens[:3], "action-noun")
    return request.has("sweep", "value-iteration", "evaluation") and not (asks_for_more or is_of_action)


def _conjuncts(tokens: Tokens) -> list[list[Token]]:
    """The request's clauses, from the question word or the order that opens one on."""
    opening = next((at for at in range(len(tokens)) if _opens(tokens, at)), 0)
    found: list[list[Token]] = [[]]
    for token in tokens[opening:]:
        if strength(token) or token.is_mark(":+&"):
            found.append([])
        else:
            found[-1].append(token)
    found = [words for words in found if words]
    return [words for words in found if not _is_given(words) or found == [words]]


def _is_given(words: Tokens) -> bool:
    is_question = words[0].has("wh") and says(words[1:2], "do", "does")
    return words[0].has("subordinate") and not is_question


def _opens(tokens: Tokens, at: int) -> bool:
    token, last = tokens[at], token_at(tokens, at - 1)
    is_placed = last.has("opener") or last.subject or (last.kind == "mark" and (token.spaced or last.text != "-"))
    is_purpose = (token.has("wanted") or (last.text == "to" and token.has("computes", "ask"))) and says(
        tokens[:at], "use"
    )
    is_noun = token.has("worth") and word_at(tokens, at + 1) == "of"
    return is_purpose or (bool(is_placed) and token.has("ask", "wh", "wanted") and not is_noun)


def _stated(request: Sentence, names: Names) -> list[Want]:
    tokens = request.tokens
    is_solved_for = says(tokens[:1], "for", "at") and says(tokens[1:2], "which", "what")
    if is_solved_for and not tagged(tokens[2:4], "state-noun", "action-noun"):
        return []  # for a symbol that we have not found
    conjuncts = _conjuncts(tokens)
    found = _by_clause(tokens, conjuncts, names)
    lead = list(takewhile(lambda token: not token.has("ask", "wh"), tokens))
    if len(found) == 1 and not found[0].states and not any(token.is_value for token in lead):
        found[0].states = [names(token) for token in tagged(lead, STATE)][:1]  # "In B, which action is best?"
    is_backed_up = conjuncts[1:] and all(tagged(conjuncts[0], tag) for tag in ("ask", "backup", STATE))
    if is_backed_up and [want.quantity for want in found] == ["policy"]:
        found.insert(0, with_names(Want("V"), conjuncts[0], names))  # "Do one backup of A, and name the best action"
    links = [word_at(tokens, governor(tokens, at)) for at, word in enumerate(tokens) if word.has("new-policy")]
    return [replace(want, is_of_new_policy=bool({"under", "of"} & set(links))) for want in _filled(found)]


def _by_clause(tokens: Tokens, conjuncts: list[list[Token]], names: Names) -> list[Want]:
    """Each clause has symbols or words of its own to ask by, or only adds names to the one before."""
    stated = {subject for token in tokens if token.kind not in ("call", "word") for subject in token.subjects}
    found: list[Want] = []
    is_open = False  # whether a clause of mere names adds them to the last want; after "under the policy" it does not
    pending: list[Token] = []  # "what are quit" of "what are quit and spin worth"
    for words in conjuncts:
        count = len(found)
        symbols = [token for at, token in enumerate(words) if token not in stated and _is_asked_symbol(words, at)]
        is_restated = symbols == words and word_at(tokens, tokens.index(words[0]) - 1) == ","
        if is_open and symbols and (is_restated or says(words[0], "i.e.")):
            found.pop()  # "how much is it worth, Q(s, a)?"
        if _is_derived(words) or symbols or says(words[:1], "…"):
            found += _from_symbols(words, symbols, names)
            is_open = len(symbols) == 1 and symbols[0].kind == "word" and found[-1].quantity in ("V", "Q")
            if is_open:
                with_names(found[-1], words[words.index(symbols[0]) :], names)  # "Q for hunt"
        elif quantity := from_words(words, stated):
            found.append(with_names(Want(quantity), [*pending, *words], names))
            is_open = True
        elif is_open and _only_adds_names(words):
            with_names(found[-1], words, names)
        elif found and words[0].has("wh") and not says(words[:1], "where", "when", "which"):
            found += _follow_up(words)
        if (link := token_at(tokens, tokens.index(words[0]) - 1)).has("along-with") and len(found) == count:
            link.tags |= {"danger"}  # "the return together with a bonus" is not the return
        pending = [] if found or not tagged([*pending, *words][:1], "wh", "ask", STATE) else [*pending, *words]
        is_open = is_open and not (tagged(words, "policy") and found[-1].quantity != "policy")
    return found


def _follow_up(words: Tokens) -> list[Want]:
    """A second question that names no quantity: "... and how long does it take?"."""
    is_echo = all(word.has("grammar") for word in words)  # "... and what is it?"
    is_known = is_echo or tagged(words, "explain") or any(token.use for token in words)
    return [] if is_known else [Want(UNREAD, index=quoted(words))]


def _is_derived(words: Tokens) -> bool:
    """Whether it asks for something made from the values: "by how much ...", "the value of the last reward"."""
    if any(word.text == "of" and _is_described(words[at + 1 :]) for at, word in enumerate(words)):
        return True
    for word, noun in pairwise(words):
        is_summed = says(word, "average", "mean", "total") and (says(words, "states") or tagged(words, STATE))
        is_picked = says(word, "highest", "largest") and not (tagged(words, STATE, ACTION) or says(words, "which"))
        is_other = (word.text.endswith("'s") and noun.has("state-like")) or (word.text == "after" and noun.has(STATE))
        if is_other or ((is_summed or is_picked) and noun.text == "value"):
            return True
    if says(words[:1], "which") and tagged(words[1:2], "state-noun"):
        return True
    return bool(tagged(words[words[0].has("ask") :], "comparing")) and not says(words[:1], "which", "should", "is")


def _is_described(words: Tokens) -> bool:
    """An owner that has no name: "the other action", "the better state", "the successor of A"."""
    phrase = list(takewhile(lambda word: not word.has(STATE, ACTION, "owner", "subordinate"), words[:5]))
    is_best_action = tagged(phrase, "best", "prefers") and tagged(phrase, "action-noun")
    is_picked = tagged(phrase, "relative", "other-choice") and tagged(phrase, "action-noun", "state-noun", "state-like")
    pick, noun = token_at(words, 1), token_at(words, 2)
    is_nth = (says(pick, "last", "final", "next") or (pick.kind == "ordinal" and not pick.use)) and noun.text[-1] != "s"
    is_one = pick.has("unnamed-state") or (is_nth and noun.has("prize", "state-noun"))
    return says(phrase[:1], "the", "its") and bool(is_picked or is_one) and not is_best_action


def _only_adds_names(words: Tokens) -> bool:
    rest = [word for word in words if not word.has("owner", "state-noun", "action-noun", "choose", "filler")]
    has_data = any(token.is_value and not (token.use or token.has("spelt")) for token in words)
    return bool(tagged(rest[:1], STATE, ACTION)) and not has_data


def _filled(found: list[Want]) -> list[Want]:
    """G_0, G_1, …, G_5."""
    filled: list[Want] = []
    for at, want in enumerate(found):
        first, last = (each.index or "" for each in (found[at - 1], *(found[at + 1 : at + 2] or [want])))
        if want.quantity != "…":
            filled.append(want)
        elif first.isdecimal() and last.isdecimal():
            filled += [Want("return", index=str(time)) for time in range(int(first) + 1, min(int(last), 1000))]
    return filled


def _is_asked_symbol(words: Tokens, at: int) -> bool:
    token, letter = words[at], letter_of(words[at])
    is_defined = word_at(words, at + 1) == "=" and token_at(words, at + 2).kind != "mark" and words[-1].text != "="
    if token.use or letter is None or is_defined:
        return False
    if token.kind == "call":
        return word_at(words, at - 1) not in ("using", "given", "under", "from")
    is_symbol = len(token.base) == 1 and (letter in "VQG" or (letter == "π" and bool(token.sup)))
    is_adjective = token_at(words, at + 1).has("worth", "policy") or token.text in ("q", "u")
    word = token_at(words, governor(words, at))
    is_basis = (
        word.has("referring") or word.text == "of" or (word.text == "for" and not tagged(words, "solve", "in-symbols"))
    )
    return is_symbol and not is_adjective and not is_basis


def _from_symbols(words: Tokens, symbols: list[Token], names: Names) -> list[Want]:
    if _is_derived(words):
        return [Want(UNREAD, index=quoted(words))]
    if not symbols:
        return [Want("…")]
    lead = words[: words.index(symbols[0])]
    is_of_action = tagged(lead, "policy", "action-noun", "way-noun", "improved") and not tagged(lead, "worth")
    is_choice = is_of_action and any(quantity_at(words, at) == "policy" for at in range(len(lead)))
    if is_choice and letter_of(symbols[0]) in ("V", "Q"):
        take(symbols, "the values to act on")  # "the policy that is greedy for V_2"
        return [with_names(Want("policy", sweep=sweep_of(symbols[0])), words, names)]
    return [from_symbol(token, names) for token in symbols]
