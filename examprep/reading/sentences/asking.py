"""Whether a sentence is a request."""

from examprep.reading.sentences.spots import EDGE, Spot, has, says
from examprep.reading.sentences.tokens import Token

MAX_BLANK = 12  # tokens in a sentence that trails off into a blank
_AIMS = ("find", "get", "compute", "calculate", "obtain", "determine", "work out", "estimate", "evaluate")
_CUES = frozenset({"explain", "wanted", "ask", "wh"})


def asks(tokens: list[Token], end: str) -> bool:
    """A question, a blank to fill, or a clause that opens with a question word or an order."""
    if end == "?" or (tokens[-1].is_mark("=_…") and len(tokens) < MAX_BLANK and not tokens[0].is_value):
        return True
    if says(tokens[0], "answer") and has(tokens[1:2], "in-symbols"):
        return True
    cues = (Spot(tokens, at) for at, token in enumerate(tokens) if not _CUES.isdisjoint(token.tags))
    return any(_opens_clause(cue) and _asks_by(cue) for cue in cues)


def _asks_by(cue: Spot) -> bool:
    is_wanted = cue.token.has("wanted") and not says(cue.token, "wants", "requires", "asks")
    return is_wanted or cue.token.has("explain") or _is_order(cue) or _is_question_word(cue)


def is_inflected(word: Token) -> bool:
    return word.text.endswith(("ed", "ing", "s")) and not word.text.endswith(("eed", "ss", "bring"))


def _opens_clause(cue: Spot) -> bool:
    """Also after a setting ("with γ = 0.5 find") and a first preposition ("at what γ")."""
    before = cue.previous
    if before is EDGE or before.is_mark(",:;()-—") or before.has("opener"):
        return True
    if says(before, "to") and says(cue.tokens[0], "use") and says(cue.token, *_AIMS):
        return True  # "Use SARSA to find"
    if says(cue.token, "whats", "what's"):
        return True
    is_after_setting = before.subject is not None and cue.token.has("ask")
    return is_after_setting or (cue.at == 1 and before.has("owner") and cue.token.has("wh"))


def _is_order(cue: Spot) -> bool:
    word, following = cue.token, cue.following
    if not word.has("ask") or word.kind != "word" or is_inflected(word):
        return False
    if following.kind == "number":  # "do one update", "perform 3 sweeps"
        return following.has("spelt") or cue.near(2).has("unit", "method")
    if following.is_mark("=") or following.kind in ("formula", "label"):
        return False
    return following is EDGE or not word.has("noun-or-order") or _is_object(cue)


def _is_object(cue: Spot) -> bool:
    """Whether what follows makes a verb of "state" or "list": "state the value", "list G_0", but not "state A"."""
    following = cue.following
    if following.kind == "call" or (following.base in ("G", "δ") and following.sub and not cue.token.has("numbered")):
        return True
    return has([following], "determiner", "wh", "all", "method", "askable") and following.text != "A"


def _is_question_word(cue: Spot) -> bool:
    """After a comma, "which" and "where" more often add a fact than ask for one."""
    is_first_which = cue.at == 0 and says(cue.token, "which")
    return cue.token.has("wh") and (cue.token.text.casefold().startswith(("what", "how")) or is_first_which)
