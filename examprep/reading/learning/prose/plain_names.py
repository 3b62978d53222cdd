"""Names that are everyday words, in a story without symbols: "a hen in the garden picks peck, rated 2".

Such a word must stand where a name would, and mostly do so more than once.
"""

from collections import Counter

from examprep.reading.learning.prose.spotting import SMALL_WORDS
from examprep.reading.paper import Sentence
from examprep.reading.spots import EDGE, Spot, has, is_strange, says, spots
from examprep.reading.tokens import Token, stem
from examprep.reading.values.names import Names, Sort

GRAMMAR = (*SMALL_WORDS, "pronoun", "after", "aside", "present")
OURS = (
    *GRAMMAR,
    "method",
    "value",
    "reward",
    "return",
    "trace",
    "chance",
    "policy",
    "td-error",
    "target",
    "best",
    "terminal",
)
TECHNICAL = ("state", "action", "next-state", "next-action", "step", "update", "gamma", "alpha", "lambda", "epsilon")
PLACES = ("in", "at", "on", "from", "to", "into", "onto", "off", "while", "inside", "leaving", "reaches", "reached")
HELPERS = ("is", "was", "worth", "valued", "rated", "scored", "at", "now", "currently", "there", ",")


def spot_plain_names(lines: list[Sentence], names: Names, on_actions: bool, has_symbols: bool) -> None:
    """With `has_symbols` the names are known already, unless there are too few for a step."""
    known = names.all("state")
    if (has_symbols and len(known) > 1) or sum(not name.isalpha() or not name.islower() for name in known) > 1:
        return
    often = Counter(stem(token.text) for line in lines for token in line.tokens)
    free = [(spot, line) for line in lines for spot in spots(line.tokens) if _is_free(spot, names)]
    for spot, _ in free if on_actions and not has_symbols else ():
        if _is_chosen(spot) and not names.either(spot.token):
            names.add("action", spot.token.name)
    for spot, line in free:
        recurs = often[stem(spot.token.text)] > 1
        is_noun = says(spot.previous, "the") or (recurs and not says(spot.token, "rest")) or is_strange(spot.token)
        is_new = has_symbols and not recurs and spot.previous.text == "the" and spot.near(-2).has("from")
        if _is_place(spot, line, recurs) and is_noun and not is_new and not names.action(spot.token):
            names.add("state", spot.token.name)
    sort: Sort = "action" if on_actions else "state"
    for spot, line in free if not has_symbols else ():
        if not names.either(spot.token) and _is_valued(spot, line):
            names.add(sort, spot.token.name)


def _is_free(spot: Spot, names: Names) -> bool:
    token = spot.token
    is_word = token.kind == "word" and len(token.base) > 2 and " " not in token.text
    is_adjective = is_strange(spot.following) and not spot.following.text.endswith(("s", "ed", "ing"))
    is_ours = token.has(*OURS, *TECHNICAL, "onward") and not says(token, "rest")
    return is_word and token.use is None and not is_ours and (not is_adjective or bool(names.action(spot.following)))


def _is_place(spot: Spot, line: Sentence, recurs: bool) -> bool:
    """As in "on the reef" and "while cool". After "to", "of" and "on" it may well be something else."""
    has_article = says(spot.previous, "the")
    word: Token = spot.near(-1 - has_article)
    is_story = line.has("does", "earns", "reward", "cost", "to") and not line.is_request
    if word.has("copula") and not has_article:  # "when a sample is cloudy,"
        return (
            (recurs or not says(word, "is", "was"))
            and is_strange(spot.token)
            and spot.following.is_mark(",;")
            and not line.is_request
        )
    if spot.token.text.endswith(("ing", "ly")) and not has_article:
        return False
    if word.text.startswith("leave") and says(spot.following, "in", "at", "on"):  # "leaves the sleeper in bed"
        return False
    if says(word, "then"):  # "the yard, then the office"
        return has_article and not line.is_request
    if says(word, "of", "for") or word.has("value", "update"):
        return recurs and line.has("value", "update", "trace") and (has_article or not line.has("on-actions"))
    if not (says(word, *PLACES) or word.has("from", "at", "to")):
        return False
    is_verb = says(word, "to") and not has_article
    recurs &= not (line.is_request and says(word, "from") and has_article and not line.has("return", "value"))
    return not is_verb and (recurs or (is_story and (has_article or not says(word, "on", "through", "via"))))


def _is_valued(spot: Spot, line: Sentence) -> bool:
    """As in "rates eating at 9 and hiding at 4", "lunch is worth 10" and "rates search 8"."""
    helpers = next(at for at in range(1, 6) if at == 5 or not says(spot.near(at), *HELPERS))
    before = spot.near(-1 - says(spot.previous, "the"))
    if spot.following.is_mark(","):  # "on ridge, valued 15"
        return (
            helpers > 2
            and spot.near(helpers).kind == "number"
            and (before.has("at", "to", "from") or says(before, "left"))
        )
    opens = (
        before is EDGE or before.is_mark(",;:") or before.has("value", "and", "wh", "puts") or spot.near(-2).has("at")
    )
    is_told = has(spot.after(helpers), "value") or (
        line.has("value", "puts") and (helpers > 1 or before.has("value", "and"))
    )
    is_verb = spot.token.has("earns", "cost", "finds") or (helpers == 1 and spot.token.text.endswith("s"))
    return spot.near(helpers).kind == "number" and spot.near(helpers).use is None and opens and is_told and not is_verb


def _is_chosen(spot: Spot) -> bool:
    return spot.previous.has("chooses") and not spot.token.text.endswith("s")
