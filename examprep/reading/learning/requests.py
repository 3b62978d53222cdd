"""What a request asks for: each quantity, and the names or the time that go with it."""

from dataclasses import dataclass, field
from itertools import pairwise

from examprep.reading import audit
from examprep.reading.paper import Doubt, Sentence, is_inflected
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import EVERY, is_for_actions
from examprep.reading.values.names import WILDCARDS, Names, name_of
from examprep.reading.values.prose import is_pair
from examprep.reading.values.symbols import key_of

UPDATE = "update"  # whichever entries the experience changes
TABLE = "table"
# In the order in which they win, when one word has several
HEADS = {
    "lambda-return": "lambda-return",
    "td-error": "td_error",
    "ratio": "ratio",
    "best-action": "policy",
    "model": "P",
    "reward-model": "R",
    "target": "target",
    "return": "return",
    "trace": "trace",
    "weight": "weight",
    "chance": "probability",
    "value": "value",
}
YES_OR_NO = ("is", "are", "does", "do", "can", "will", "would", "could", "should", "was")
Key = tuple[str | None, str | None]


@dataclass
class Wish:
    quantity: str
    head: Token | None = None
    keys: list[Key] = field(default_factory=list)
    time: int | None = None
    n: int | None = None
    of: tuple[str, ...] = ()  # for P, R and weights
    is_whole: bool = False  # every state, entry or step
    by_state: bool = False  # "from each state", and not "at each time"


def wishes_of(request: Sentence, names: Names) -> list[Wish]:
    tokens = [each for token in request.tokens for each in _opened(token)]
    stated = {subject for token in tokens for subject in token.subjects if token.use}
    found: list[Wish] = []
    loose: list[Token] = []
    remote: list[Token] = []  # names in an aside, which count only if there are no others
    is_aside = False
    start = next((at for at, token in enumerate(tokens) if _is_wh(token) or token.has("wanted") or _is_order(tokens, at)), 0)
    for at, token in enumerate(tokens):
        if token.is_mark(",;:") or _is_wh(token) or _is_order(tokens, at) or (token.text == "and" and at + 1 < len(tokens) and tokens[at + 1].text == "the"):
            is_aside = False
        is_aside |= (token.has("aside") and not _is_order(tokens, at)) or token.has("explain")
        is_free = token.use is None and token not in stated
        wish = _wish(tokens, at, names) if is_free else None
        if wish and (token.kind == "call" or not (is_aside or at < start)):
            _add(found, wish, tokens[max(at - 2, 0) : at])
        elif is_free and at >= start and _is_named(token, names):
            (loose if not is_aside or tokens[at - 1].has("from", "state") or token.text.endswith("ing") else remote).append(token)
    loose = loose or ([] if any(wish.is_whole for wish in found) or any(t.has("every") for t in tokens) else remote)
    looks_back = any(a.text == "before" and (b.has("update") or c.has("update") or d.has("update")) for a, b, c, d in zip(tokens[start:], tokens[start + 1 :], tokens[start + 2 :] + tokens[-1:], tokens[start + 3 :] + tokens[-1:] * 2, strict=False))
    if looks_back and any(wish.quantity == "value" for wish in found) and not any(token.is_value for token in tokens[start:]):
        raise Doubt("Values before an update cannot be worked out, only those after it.")
    _give_names(found, loose, names)
    for wish in found:
        if wish.quantity in ("probability", "P", "R") and not wish.of:
            _name_model_entry(wish)
    for wish in found:
        wish.head.take("what is asked") if wish.head else None
    if not found and loose and any(token.has("outcome", "update") for token in tokens):
        found = [Wish(UPDATE)]
        _give_names(found, loose, names)
    return found


def _is_wh(token: Token) -> bool:
    return token.has("wh") and token.text.casefold() not in ("when", "who") and (token.text != "where")


def _name_model_entry(wish: Wish) -> None:
    """As in "the probability that go takes P to W"."""
    states = list(dict.fromkeys(state for state, _ in wish.keys if state))
    actions = {action for _, action in wish.keys if action}
    if len(actions) == 1 and (len(states) == 2 or (states and wish.quantity != "probability")):
        wish.quantity, wish.of = "R" if wish.quantity == "R" else "P", (states[0], *actions, *states[1:2])


def is_for_numbers(request: Sentence) -> bool:
    """Neither an essay nor a question to be answered by yes or no."""
    is_yes_or_no = request.tokens[0].text.casefold() in YES_OR_NO and request.end == "?" and not request.has("wh", "best-action") and not any(t.has("ask") and t.text not in YES_OR_NO and not t.has("update", "value") for t in request.tokens[1:])
    has_order = any(_is_order(request.tokens, at) and not request.tokens[at + 1].has("explain") for at in range(1, len(request.tokens) - 1))
    return not is_yes_or_no and (not audit.is_essay(request) or (has_order and any(t.kind == "call" for t in request.tokens)))


def asks_for_outcome(request: Sentence) -> bool:
    """As in "apply the update" and "what do I get?", which name no quantity and have no strange noun that might be one."""
    strange = [t for t in request.tokens if t.kind == "word" and not t.tags and not t.use and len(t.base) > 2]
    return any(token.use == "the usual rule" for token in request.tokens) or (request.has("update") and len(strange) < 4) or (request.has("outcome") and len(strange) < 2)


def _opened(token: Token) -> list[Token]:
    holds_calls = token.kind == "group" and token.use is None and all(len(item) == 1 and item[0].kind == "call" for item in token.items)
    return [item[0] for item in token.items] if holds_calls else [token]


def _is_order(tokens: list[Token], at: int) -> bool:
    token, before = tokens[at], tokens[at - 1] if at else None
    opens = before is None or before.is_mark(",:;()-") or before.has("opener") or before.text == "to"
    return token.has("ask") and opens and token.kind == "word" and not is_inflected(token) and not (token.has("noun-or-order") and before is not None and not before.has("opener") and at + 1 < len(tokens) and not tokens[at + 1].has("determiner") and tokens[at + 1].kind != "call")


def _is_named(token: Token, names: Names) -> bool:
    return bool(names.state(token) or names.action(token) or is_pair(token) or (token.text.endswith("ing") and names.inflected_action(token)))


def _wish(tokens: list[Token], at: int, names: Names) -> Wish | None:
    token = tokens[at]
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if token.kind == "call":
        return _call(token, names)
    if token.kind != "word" or names.state(token) or names.action(token):
        return None
    if token.base == "G" or (token.has("td-error", "ratio") and len(token.base) == 1):
        return _indexed(token)
    quantity = next((quantity for tag, quantity in HEADS.items() if token.has(tag)), None)
    if token.base in ("V", "Q", "v", "q") or (token.text in ("e", "w", "θ") and not names.state(token)):
        quantity = {"e": "trace", "w": "weight", "θ": "weight"}.get(token.text, "value")
    if token.has("policy") and not quantity and not (following and following.has("equals") and following.text in ("is", "being")) and (any(t.has("wh", "ask", "greedy") for t in tokens[max(at - 3, 0) : at])) and not any(t.text.casefold() in ("evaluate", "estimate", "a", "this", "that") for t in tokens[max(at - 3, 0) : at]):
        quantity = "policy"
    if token.has("greedy") and not quantity and any(t.text in ("do", "choose", "pick", "take", "select", "go", "play") for t in tokens[at:]):
        quantity = "policy"
    if token.base == "w" and token.sub:
        return Wish("weight", token, of=(token.name,))
    if quantity is None or (token.has("ask") and _is_order(tokens, at) and following is not None and (following.kind == "call" or following.has("determiner"))):
        return None
    if quantity == "return" and ((token.text == "returns" and at and tokens[at - 1].has("method")) or any(t.has("mc") and "average" in t.text.casefold() for t in tokens[:at])):
        return None
    is_whole = token.text.endswith(("table", "function", "vector")) or any(t.has("every") or t.text in ("complete", "whole", "full", "entire") for t in tokens[max(at - 3, 0) : at] if quantity != "return" or t.has("every"))
    is_whole |= any(t.has("every") and not before.has("after") and not t.text.startswith("any") for before, t in pairwise(tokens[at : at + 4]))
    return Wish(quantity, token, by_state=any(t.has("state") for t in tokens[at:]), is_whole=is_whole or (token.text.endswith("s") and quantity == "return"))


def _indexed(symbol: Token) -> Wish:
    """G_0, G_{1:3}, G^(2), G^λ, δ_1 or ρ_{0:2}."""
    quantity = "return" if symbol.base == "G" else "td_error" if symbol.has("td-error") else "ratio"
    wish = Wish("lambda-return" if "λ" in symbol.text or "lambda" in symbol.text else quantity, symbol)
    first, _, last = symbol.sub.partition(":")
    wish.time = int(first) if first.isdecimal() else int(first[2:]) if first[:2] == "t+" and first[2:].isdecimal() else None
    last = last.removeprefix("t+")
    if last.isdecimal():
        wish.n = int(last) - (wish.time or 0) + (quantity == "ratio")
    elif symbol.sup.strip("()").isdecimal():
        wish.n = int(symbol.sup.strip("()"))
    return wish


def model_key(call: Token, names: Names) -> tuple[str, ...]:
    """The names in T(s, a, t), P(t | s, a) or R(s, a); none where they are only the letters of a definition."""
    words = [name_of(item) for item in call.items]
    state, action, *landing = [*words[1:], words[0]] if "|" in call.text else words
    if (state, action) in (("s", "a"), ("st", "at")) and all(name[0] == "s" and not name[1:].isdecimal() or name == "s0" for name in landing) and not names.listed["state"][:1] == ["s"]:
        return ()
    return names.add("state", state), names.add("action", action), *(names.add("state", name) for name in landing if name not in WILDCARDS)


def _call(call: Token, names: Names) -> Wish | None:
    arguments = [name_of(item) for item in call.items]
    if (call.means("model") and len(arguments) == 3) or (call.means("reward-model") and len(arguments) > 1):
        return Wish("P" if call.means("model") else "R", call, of=model_key(call, names))
    if call.base == "G":
        wish = _indexed(call)
        wish.keys = [(names.add("state", arguments[0]), None)] if names.knows("state", arguments[0]) else []
        wish.n = int(arguments[0]) if not wish.keys and arguments[0].isdecimal() else wish.n
        return wish
    quantity = next((q for tag, q in (("value", "value"), ("trace", "trace"), ("policy", "policy"), ("td-error", "td_error")) if call.means(tag)), None)
    if quantity == "policy" and len(arguments) == 1 and not names.knows("action", arguments[0]):
        return Wish("policy", call, [(names.add("state", arguments[0]), None)])
    if quantity is None or (key := key_of(call, names)) is None:
        return None
    state, action = (None if name == EVERY else name for name in key)
    is_row = is_for_actions(call) and action is None
    return Wish("probability" if quantity == "policy" else quantity, call, [(state, EVERY if is_row else action)])


def _add(found: list[Wish], wish: Wish, before: list[Token]) -> None:
    """Words that stand together are one request: "the value of Q(s, a)", "the TD error δ", "the target for V(A)"."""
    last = found[-1] if found else None
    if last is None or last.head is None or wish.head is None:
        found.append(wish)
        return
    is_joined = any(token.is_mark(",;") or token.has("and") for token in before[-1:]) or (any(t.has("and") for t in before) and before[-1].text == "the")
    is_worded = last.head.kind == "word" and not last.keys and last.time is None and last.n is None and not last.of
    if is_worded and not is_joined and (last.quantity in (wish.quantity, "value") or {last.quantity, wish.quantity} in ({"return", "lambda-return"}, {"P", "probability"})):
        last.head.take("what is asked")
        wish.quantity = "lambda-return" if last.quantity == "lambda-return" else "P" if last.quantity == "P" else wish.quantity
        wish.is_whole |= last.is_whole and not wish.keys
        found[-1] = wish
    elif wish.quantity == last.quantity == "return" and wish.head.kind == "word" and last.n and not wish.n and not any(t.has("and") for t in before):
        wish.head.take("what is asked")  # G_{0:2}, the 2-step return
    elif wish.quantity == "value" and last.quantity != "value" and not is_joined and not any(t.text in ("new", "updated", "then", "resulting") or t.has("ask", "wh") for t in before):
        last.keys = last.keys or (wish.keys if last.quantity != "policy" else [])
        wish.head.take("what is asked")
    else:
        found.append(wish)


def _give_names(found: list[Wish], loose: list[Token], names: Names) -> None:
    """Each name goes to the nearest request in words before it, or else to the first one."""
    worded = [wish for wish in found if not wish.keys and not wish.of]
    for wish in worded:
        later = [other.head.start for other in found if other.head and wish.head and other.head.start > wish.head.start]
        start = wish.head.start if wish.head and wish is not found[0] else 0
        own = [token for token in loose if start <= token.start < min(later, default=token.start + 1)]
        own = own or (loose if len(worded) == len(found) else [])
        pairs = [key for token in own if is_pair(token) and (key := key_of(token, names))]
        states = list(dict.fromkeys(name for token in own if (name := names.state(token))))
        actions = list(dict.fromkeys(name for token in own if not names.state(token) and not is_pair(token) and (name := names.action(token) or names.inflected_action(token))))
        if len(states) == len(actions) > 1:
            wish.keys = list(zip(states, actions, strict=True))
        elif pairs or states or actions:
            wish.keys = [*pairs] or [(state, action) for state in states or [None] for action in actions or [None]]  # type: ignore[list-item]
        take(own, "what is asked")
    take((token for token in loose if token.kind in ("label", "number") and any(names.state(token) in key or names.action(token) in key for wish in found for key in wish.keys if None not in key[:1])), "a name")
