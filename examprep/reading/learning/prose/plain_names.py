"""Names that are everyday words, in a story without symbols: "a hen in the garden picks peck, rated 2".

Such a word must stand where a name would, and mostly do so more than once.
"""

from collections import Counter

from examprep.reading.facts.values.names import Names
from examprep.reading.learning.prose.spotting import SMALL_WORDS
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, is_plural, is_strange, says, spots
from examprep.reading.sentences.statements import PARAMETERS
from examprep.reading.sentences.tokens import stem

GRAMMAR = (*SMALL_WORDS, "pronoun", "after", "aside", "present", "onward", "initial")
QUANTITIES = ("value", "reward", "return", "trace", "chance", "policy", "td-error", "target", "best", "terminal")
TECHNICAL = ("feature", "state", "action", "pair", "next-state", "next-action", "step", "update", *PARAMETERS)
PLACES = ("in", "at", "on", "from", "to", "into", "onto", "off", "while", "inside", "leaving", "reaches", "reached")
LOOSE_TAGS = {"twist", "full", "adjective", "likely-action", "loop"}  # which a word may have and still be a condition
NO_NAMES = ("episode", "itself", "does", "did", "would", "will", "should")
HELPERS = ("is", "was", "worth", "valued", "rated", "scored", "assessed", "at", "now", "currently", "there")


def spot_plain_names(lines: list[Sentence], names: Names, on_actions: bool, has_symbols: bool) -> None:
    """With `has_symbols` the names are known already, unless there are too few for a step."""
    known = names.all("state")
    if has_symbols and len(known) > 1:
        return
    often = Counter(stem(token.text) for line in lines for token in line.tokens)
    words = [(spot, line) for line in lines for spot in spots(line.tokens) if _is_free(spot)]
    for spot, line in words if on_actions and not has_symbols else ():
        if not names.either(spot.token) and (_is_chosen(spot) or _is_rated_deed(spot, line)):
            names.add("action", spot.token.name)
    if sum(not name.isalpha() or not name.islower() for name in known) > 1:
        return
    free = [(spot, line) for spot, line in words if not _is_adjective(spot, names)]
    for spot, line in free:
        recurs = often[stem(spot.token.text)] > 1
        is_noun = says(spot.previous, "the") or (recurs and not says(spot.token, "rest")) or is_strange(spot.token)
        is_scenery = has_symbols and not recurs and says(spot.previous, "the") and spot.near(-2).has("from")
        if is_noun and not is_scenery and not names.action(spot.token) and _is_place(spot, line, recurs):
            names.add("state", spot.token.name)
    for spot, line in free if not has_symbols else ():
        if not names.either(spot.token) and _is_valued(spot, line):
            names.add("action" if on_actions else "state", spot.token.name)


def _is_free(spot: Spot) -> bool:
    token = spot.token
    is_word = token.kind == "word" and len(token.base) > 2 and " " not in token.text and token.use is None
    is_ours = token.has(*GRAMMAR, *QUANTITIES, *TECHNICAL, "method") or says(token, *NO_NAMES)
    return is_word and (not is_ours or token.text in ("rest", "resting", "returning"))


def _is_adjective(spot: Spot, names: Names) -> bool:
    """Before a strange noun, or before a state that has a name of its own: "the lone state s"."""
    if spot.following.has("state", "not-terminal") and names.state(spot.near(2)):
        return True
    return is_strange(spot.following) and not is_inflected(spot.following) and not names.action(spot.following)


def _is_place(spot: Spot, line: Sentence, recurs: bool) -> bool:
    """As in "on the reef" and "while cool". After "to", "of" and "on" it may well be something else."""
    has_article = says(spot.previous, "the")
    word = spot.near(-1 - has_article)
    if (word.has("copula") or says(word, "when")) and not has_article:  # "when jammed,", "the pipe becomes slow"
        is_closed = spot.following is EDGE or spot.following.is_mark(",;") or says(spot.following, "and", "at")
        return is_closed and spot.token.tags <= LOOSE_TAGS and (recurs or not says(word, "is", "was", "when"))
    if spot.token.text.endswith(("ing", "ly")) and not has_article:
        return False
    if says(word, "of", "for") or word.has("value", "update"):
        return recurs and line.has("value", "update", "trace") and (has_article or not line.has("on-actions"))
    if not (says(word, *PLACES) or word.has("from", "at", "to")) or (says(word, "to") and not has_article):
        return False
    if line.is_request:
        return recurs and not (says(word, "from") and has_article and not line.has("return", "value"))
    is_story = line.has("does", "earns", "reward", "cost", "to")
    return recurs or (is_story and (has_article or not says(word, "on", "through", "via")))


def _is_valued(spot: Spot, line: Sentence) -> bool:
    """As in "rates eat at 9 and hide at 4", "lunch is worth 10", "rates search 8" and "on ridge, valued 15"."""
    is_apposed = spot.following.is_mark(",") and spot.near(2).has("value")
    helpers = next(at for at in range(1 + is_apposed, 6) if at == 5 or not says(spot.near(at), *HELPERS))
    before = spot.near(-1 - says(spot.previous, "the", "a"))
    opens = before is EDGE or before.is_mark(",;:") or before.has("value", "and", "wh", "puts")
    opens |= spot.near(-2).has("at") or (is_apposed and before.has("at", "to", "from"))
    is_told = has(spot.after(helpers), "value")
    is_told |= line.has("value", "puts") and (helpers > 1 or before.has("value", "and"))
    is_verb = spot.token.has("earns", "cost", "finds") or says(spot.previous, "what")
    is_verb |= helpers == 1 and spot.token.text.endswith("s")
    return spot.near(helpers).kind == "number" and spot.near(helpers).use is None and opens and is_told and not is_verb


def _is_chosen(spot: Spot) -> bool:
    """As in "picks peck", "decides to idle" and "does a dropoff"."""
    is_verb = spot.previous.has("chooses") or (says(spot.previous, "a") and spot.near(-2).has("chooses"))
    return is_verb and not is_inflected(spot.token) and not is_strange(spot.following)


def _is_rated_deed(spot: Spot, line: Sentence) -> bool:
    """As in "values flying in the hive at 4" and "Jumping from the ledge was rated 10"."""
    word, before = spot.token, spot.previous
    if not word.text.endswith("ing") or word.has("to", "from", "earns", "outcome", "plain", "unit", "offline", "does"):
        return False
    if before.has("copula") or is_plural(spot.following) or spot.following.has("likely-action"):
        return False
    is_object = before.has("value", "puts") or (says(before, "of", "for", "to") and has(spot.before(4), "value"))
    is_rating = line.has("value") and not has(spot.tail, "method", "alpha", "gamma", "earns", "reward", "cost")
    is_subject = is_rating and (before is EDGE or says(before, ",", "and", "where"))
    return is_object or (is_subject and any(token.is_value for token in spot.tail) and not line.is_request)
