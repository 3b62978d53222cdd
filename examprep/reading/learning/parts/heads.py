"""The word or symbol that says which quantity is asked for."""

import re
from dataclasses import dataclass, field, replace

from examprep.reading.facts.values.entries import EVERY, is_for_actions
from examprep.reading.facts.values.names import Names, name_of
from examprep.reading.facts.values.symbols import key_of, model_key
from examprep.reading.sentences.spots import EDGE, Spot, has, is_plural, says, spots
from examprep.reading.sentences.tokens import Token

ASKED = "what is asked"
UPDATE = "update"  # whichever entries the experience changes
# By tag, in the order in which they win when one word has several
QUANTITIES = {
    "rule": "rule",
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
LETTERS = {"V": "value", "v": "value", "Q": "value", "q": "value", "e": "trace", "w": "weight", "θ": "weight"}
Key = tuple[str | None, str | None]


@dataclass(eq=False)
class Wish:
    quantity: str
    head: Token = EDGE
    keys: list[Key] = field(default_factory=list)
    time: int | None = None
    n: int | None = None
    of: tuple[str, ...] = ()  # for P, R and weights
    is_whole: bool = False  # every state, entry or step
    is_full: bool = False  # the return to the end, whatever n is spoken of
    landings: list[str] = field(default_factory=list)  # the states that it names after "to"
    is_before: bool = False  # before any update

    @property
    def is_bare(self) -> bool:
        return not (self.keys or self.of or self.n) and self.time is None


def wish_at(spot: Spot, names: Names) -> Wish | None:
    token = spot.token
    if token.kind == "call":
        wish = _of_call(token, names)
        return replace(wish, keys=[], is_whole=True) if wish and _is_for_all(spot) else wish
    if token.kind != "word" or names.either(token):
        return None
    if token.base == "G" or (token.has("td-error", "ratio") and len(token.base) == 1):
        return _of_scripts(token)
    if token.base == "w" and token.sub:
        return Wish("weight", token, of=(token.name,))
    quantity = next((q for tag, q in QUANTITIES.items() if token.has(tag)), LETTERS.get(token.base))
    quantity = quantity or ("policy" if _wants_policy(spot) else None)
    is_given = quantity == "probability" and any(word.is_value and word.use for word in spot.after(2))
    is_trace = says(token, "trace decayed") or (token.has("replacing") and says(spot.previous, "the"))
    quantity = "trace" if is_trace else quantity
    is_written = says(spot.before(8), "write", "write down", "write out", "state", "give", "what")
    is_given |= quantity == "rule" and not is_written
    if quantity is None or is_given or (quantity == "target" and says(spot.near(-2), "to")):
        return None
    return Wish(quantity, token, is_whole=_is_whole(spot, quantity), is_full=spot.previous.has("full"))


def _is_for_all(call: Spot) -> bool:
    """As in "Q(s, a) for every pair" and "each V(s)", whose letters are only variables."""
    is_said = call.previous.has("every") or (says(call.following, "for", "of", "at") and call.near(2).has("every"))
    is_of_entries = call.previous.has("every") or call.near(3).means("state", "pair", "not-terminal", "visit")
    return is_said and call.token.names in (["s"], ["s", "a"]) and (is_of_entries or call.near(4).has("state", "pair"))


def _wants_policy(spot: Spot) -> bool:
    """As in "give the policy" and "what would a greedy agent do", but not "evaluate the policy"."""
    before = spot.before(3)
    if spot.token.has("greedy"):
        return has(spot.lead, "action") or says(spot.lead[:1], "which") or has(spot.tail, "chooses", "takes", "does")
    is_given = says(spot.following, "is", "being") or says(before, "evaluate", "estimate", "a", "this", "that")
    return spot.token.has("policy") and has(before, "wh", "ask", "greedy") and not is_given


def _is_whole(spot: Spot, quantity: str) -> bool:
    token, before = spot.token, spot.before(3)
    words = [word for word in spots([token, *spot.after(3)]) if word.token.has("every", "every-visit")]
    each = any(not word.previous.has("after") and not says(word.token, "any") for word in words)
    if quantity == "return":
        return each or is_plural(token) or has(before, "every")
    if quantity == "ratio":
        return has([spot.previous, *spot.after(2)], "per-step")
    is_all = has(before, "every") or says(before, "complete", "whole", "full", "entire")
    is_table = token.text.endswith(("table", "function", "vector")) and not says(spot.before(2), "in", "into")
    return each or is_all or is_table


def _of_scripts(symbol: Token) -> Wish:
    """G_0, G_{1:3}, G^(2), G^λ, δ_1 or ρ_{0:2}."""
    quantity = "td_error" if symbol.has("td-error") else "ratio" if symbol.has("ratio") else "return"
    wish = Wish("lambda-return" if re.search("λ|lambda", symbol.text) else quantity, symbol)
    start, _, end = (script.removeprefix("t+") for script in symbol.sub.partition(":"))
    wish.time = int(start) if start.isdecimal() else None
    if end.isdecimal():
        wish.n = int(end) - (wish.time or 0) + (quantity == "ratio")
    elif symbol.sup.strip("()").isdecimal():
        wish.n = int(symbol.sup.strip("()"))
    return wish


def _of_call(call: Token, names: Names) -> Wish | None:
    name, count = name_of(call.items[0]), len(call.items)
    is_passive = not names.all("action")
    if is_passive and count == 1 and call.means("reward-model") and names.knows("state", name):
        return Wish("R", call, of=(names.add("state", name),))
    is_chance = call.means("model") and (count == 3 or (count == 2 and is_passive and "|" in call.text))
    if is_chance or (call.means("reward-model") and count > 1):
        return Wish("P" if call.means("model") else "R", call, of=model_key(call, names))
    if call.base == "G" and names.knows("state", name):
        return replace(_of_scripts(call), keys=[(names.add("state", name), None)])
    if call.means("policy") and count == 1 and not names.knows("action", name):
        return Wish("policy", call, [(names.add("state", name), None)])
    tags = (tag for tag in ("value", "trace", "td-error") if call.means(tag))
    quantity = "probability" if call.means("policy") else QUANTITIES.get(next(tags, ""))
    if quantity is None or (key := key_of(call, names)) is None:
        return None
    state, action = (None if each == EVERY else each for each in key)
    return Wish(quantity, call, [(state, action or (EVERY if is_for_actions(call) else None))])
