"""One thing that is asked for, from its symbol or from its words."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from examprep.reading.facts.runs import is_time
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import entry, letter_of, sweep_of
from examprep.reading.planning.syntax import ACTION, STATE, governor, is_gerund
from examprep.reading.sentences.clauses import Tokens, following, tagged, token_at, word_at
from examprep.reading.sentences.spots import is_strange, says
from examprep.reading.sentences.tokens import Token, descend, take

QUANTITIES = {"V": "V", "Q": "Q", "π": "policy", "G": "return", "R": "R", "P": "P"}
ASKED = "what is asked"
UNREAD = "?"  # the quantity of a clause that asks for something else, whose words are its `index`


@dataclass
class Want:
    quantity: str
    states: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    index: str | None = None  # a time, a landing, or the symbol to solve for
    step: int | None = None  # "from step 2", which counts the rewards and not the time
    sweep: int | None = None
    is_optimal: bool = False
    is_of_policy: bool = False
    is_of_new_policy: bool = False  # "under the improved policy"
    is_of_each: bool = False  # "each action", "both plans", "every step"
    is_expected: bool = False
    is_symbol: bool = False


def from_symbol(token: Token, names: Names) -> Want:
    letter = letter_of(token) or ""
    if letter == "E":
        take(descend([token]) if len(token.items) == 1 else [], ASKED)
        return Want("return" if token.items[0][0].means("return") else "mean", is_expected=True, is_symbol=True)
    if letter == "G" and ":" in token.sub:
        return Want(UNREAD, index=f"“{token.text}”")  # an n-step return needs a value to end on
    want = Want(QUANTITIES[letter], is_symbol=True)
    want.is_optimal, want.is_of_policy = "*" in token.sup or token.sub.startswith("opt"), "π" in token.sub + token.sup
    if token.kind == "call":
        found = entry(token, names)
        want.states, want.actions = [*filter(None, [found.state])], [*filter(None, [found.action])]
        want.index = found.next
        want.quantity = "probability" if letter == "π" and found.action else want.quantity
    if letter != "G":
        want.sweep = sweep_of(token)
    elif token.sub.isdecimal() or token.sub.removeprefix("t+").isdecimal():
        want.index = token.sub.removeprefix("t+")
    take(descend([token]), ASKED)
    return want


def from_words(words: Tokens, stated: set[Token]) -> str | None:
    if says(words[0], "what") and tagged(words[1:2], "prize") and not tagged(words, "expected", "at-once"):
        return None  # "what reward does the best action give?"
    for at, token in enumerate(words):
        if at and token.has("subordinate") and not tagged(words[-1:], "worth"):
            break
        link = token_at(words, governor(words, at))
        is_pointed = says(link, "that", "this") and (token.text == "worth" or words[at - 1].has("state-noun"))
        is_referred = link.has("referring") and not (is_pointed or says(words[:1], "how much"))
        is_given = token in stated or (token_at(words, at + 1).is_value and not says(token, "which")) or is_referred
        if token.use is None and not is_given and (quantity := quantity_at(words, at)):
            token.take(ASKED)
            return quantity
    return None


def quantity_at(words: Tokens, at: int) -> str | None:
    token, ahead = words[at], following(words, at, 2)
    last = token_at(words, at - 1 - (word_at(words, at - 1) == "-"))
    if token.has("q-value") or (token.has("worth") and last.means("q-value")):
        return "Q"
    if token.has("worth") and not says(token, "estimate"):
        return "V"
    if token.text.casefold() == "how" and says(ahead[:1], "good", "valuable") and tagged(words, STATE, ACTION):
        return "V"
    if token.has("return"):
        return "return"
    is_mean = token.has("expected", "prize") and tagged(words, "expected", "at-once") and not says(words[at:], "worth")
    is_mean = is_mean and not says(last, "new", "updated")  # an average that changes is learned, not known
    if is_mean and not tagged(ahead, "return", "worth"):
        return "return" if says(ahead, "discounted", "total", "cumulative") else "mean"
    if token.has("chance"):
        return "P"
    is_of_all = tagged(ahead[:1], "every") and tagged(ahead[1:], "action-noun", "state-noun")
    if says(token, "evaluate") and (is_of_all or tagged(following(words, at, 3), "policy")):
        return "V"
    return "policy" if _asks_for_choice(words, at) else None


def _asks_for_choice(words: Tokens, at: int) -> bool:
    token, ahead = words[at], following(words, at, 2)
    is_valued = bool(tagged(words[at:], "worth", "return"))
    if says(token, "which"):
        return _picks_one(words[at + 1 :])
    if says(token, "what") and _tells_of_choosing(words[at + 1 :]):
        return not (is_valued or tagged(words, "prize", "chance"))
    is_picking = token.has("best", "prefers", "improved", "wh") or says(token, "name")
    if is_picking and tagged(ahead, "action-noun", "way-noun", "policy") and not says(ahead[:1], "does", "do"):
        return not tagged(ahead, "worth", "return")
    if says(ahead[:1], "that", "which") and tagged(ahead, "attains") and not token.has("state-noun", "gamma"):
        return True
    if token.has("action-noun", "way-noun") and not (token.has("policy") or tagged(following(words, at, 4), "worth")):
        is_taken = says(ahead[:1], "chosen", "selected", "to") and tagged(ahead, "choose")
        return bool(is_taken or tagged(following(words, at, 4), "attains", "best", "improved", "lookahead"))
    if says(token, "optimal", "best") and at < 4 and at == len(words) - 2 and not words[-1].has("term", "data"):
        return True  # "the best call"
    if token.has("policy"):
        return bool(tagged(words[at:], "best", "improved")) and not tagged(words[:at], "worth")
    return token.has("prefers", "improved") and not is_valued and not says(words[-1:], "be", "get")


def _picks_one(words: Tokens) -> bool:
    """After "which", unlike "state has the highest value" and "option is the return"."""
    telling = [word for word in words if not word.has("grammar")]
    if tagged(telling[:1], "worth", "return", "prize", "state-noun") and not says(words[:1], "has", "gives"):
        return False
    is_answer = says(words[1:2], "is") and tagged(telling[1:2], "worth", "return")
    own = [word for word in takewhile(lambda word: not word.has("subordinate"), words) if word in telling]
    is_bare = all(
        word.has("action-noun", "way-noun", "state-noun", STATE) or says(word, "go", "gets", "gives") for word in own
    )
    is_chosen = tagged(words, "prefers", "best", "improved", "choose", "attains", "lookahead")
    return bool(is_chosen or (tagged(own, "action-noun", "way-noun") and is_bare)) and not is_answer


def _tells_of_choosing(words: Tokens) -> bool:
    """After "what": "is played in A", "does she take", "do I do there", but not "do I do"."""
    if not says(words[:1], "is", "do", "does", "would", "will"):
        return False
    is_done = says(words[1:], "do") and (says(words, "there") or tagged(words, STATE))
    return bool(is_done or tagged(words[1:2] if says(words[0], "is") else words[2:5], "choose"))


def with_names(want: Want, words: Tokens, names: Names) -> Want:
    """The names up to where a clause begins to describe a policy or a case."""
    own = words
    if want.quantity != "policy":
        own = [words[0], *takewhile(_is_of_request, words[1:])]
        are_weighed = tagged(own, "chance", "of-the-time") and want.quantity not in ("P", "Q")
        actions = [] if are_weighed else tagged(own, ACTION)
        want.actions = list(dict.fromkeys(want.actions + [names(token) for token in actions]))
    else:
        others = [word for word, noun in pairwise(words[:5]) if word.text == "other" and noun.has("action-noun")]
        unsettled = [word for word, noun in pairwise([*words, words[-1]]) if not noun.has("gamma")]
        for word in tagged(unsettled, "other-choice") + others:
            word.tags |= {"danger"}  # it is not the best action that is asked for
    want.states += [names(token) for token in tagged(own, STATE)]
    times = [token for last, token in pairwise(words) if is_time(token) or (last.text == "times" and token.is_value)]
    if want.quantity != "return":
        want.states = list(dict.fromkeys(want.states))
    elif len(times) == 1 and times[0].text.isdecimal():
        time = int(times[0].take("the time asked about"))
        is_timed = times[0].subject or "time" in word_at(words, words.index(times[0]) - 1) or time == 0
        want.index, want.step = (str(time), None) if is_timed else (None, time)
    want.is_of_each |= _is_of_each(want, words)
    if not (want.states or want.actions or want.quantity == "policy"):
        _mark_unknown_owner(own, want, has_actions=len(names.actions) > (want.quantity == "return"))
    want.is_expected |= bool(tagged(words, "expected"))
    want.is_optimal |= any(token.has("best") or token.text.startswith("optimal") for token in words)
    return want


def _is_of_request(word: Token) -> bool:
    return not (word.has("policy", "sure") or says(word, "if", "given", "who"))


def _is_of_each(want: Want, words: Tokens) -> bool:
    """As in "both actions", "the value of the gamble" and "the return at every step"."""
    is_paid = tagged(words, "pay", "forever")
    for at, (word, noun) in enumerate(pairwise(words)):
        is_choice = noun.has("action-noun", "way-noun") and not noun.has("policy", "step")
        if word.has("every") and (is_choice or (noun.has("step") and want.quantity == "return" and not is_paid)):
            return True
        if word.text == "of" and tagged(following(words, at, 2), "one-move") and not want.states:
            return True
        if word.has("one-move") and noun.text == "worth" and not want.actions:
            return True
    return False


def _mark_unknown_owner(words: Tokens, want: Want, has_actions: bool) -> None:
    """In "the value of lurking", a name that we have not found must stop the answer."""
    for at, word in enumerate(words[1:], 1):
        is_owner = word_at(words, at - 1 - (word_at(words, at - 1) == "the")) == "of" and is_strange(word)
        is_name = is_owner and ((is_gerund(word) and want.quantity == "V") or (has_actions and word is words[-1]))
        if is_name or (word.tags == {"marked"} and want.quantity == "V" and not word.use):
            word.tags |= {"danger"}
