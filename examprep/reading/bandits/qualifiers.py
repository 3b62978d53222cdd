"""Words in a request that nothing has read, and that would make it another question: "the average positive reward".

A story is free to use its own nouns and verbs, so most such words count only by where they stand.
"""

from collections.abc import Iterator
from itertools import takewhile

from examprep.problem.asks import Ask
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import is_past, is_plural, is_story, is_unknown
from examprep.reading.bandits.places import STOPS, clause_at, kind_spots, spots_in
from examprep.reading.bandits.quantities import HEADS
from examprep.reading.bandits.requests import Request
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.spots import Spot, first, has, says, spots
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import is_listed, key, opens_listed

ASKED = "what is asked"
NEUTRAL = (
    "name", "ask", "wanted", "wh", "determiner", "equals", "link", "owner", "doer", "learner", "arm", "pull", "select",
    "round", "method", "period", "opener", "yes-or-no", "them", "pronoun", "each", "and", "currency", "times",
    "parameter", "plain", "common", "grammar", "afterwards", "continuing", "averaging", "weighting", "instead", "flat",
    "epsilon", "alpha", "temperature", "rule", "update", "reference", "minutes", "metric", "in-symbols", "of-the-time",
)  # fmt: skip
OF_A_MEAN = ("prize", "pay", "average", "expected", "estimate", "observed", "true", "level", "success", "rate", "score")
OF_A_POLICY = ("greedy", "best", "even", "in-turn", "always", "per-round", "policy", "sum")
OF_A_BELIEF = (*OF_A_MEAN, "prior", "posterior", "distribution", "chance", "likely")
# What else may be said of each quantity without changing it
FITTING = {
    "choice": (*OF_A_BELIEF, "greedy", "best", "index", "draw", "converge", "always", "tie"),
    "probability": (*OF_A_MEAN, *OF_A_POLICY, "leftover", "worse", "particular", "tie", "chance", "distribution"),
    "regret": (*OF_A_MEAN, *OF_A_POLICY, "regret", "hindsight", "count", "phase", "sure", "due-to", "realised"),
    "expected": (*OF_A_MEAN, *OF_A_POLICY, "converge", "chance"),
    "estimate": (*OF_A_MEAN, "start"),
    "ucb": (*OF_A_MEAN, "index", "bonus", "bound", "count"),
    "gap": (*OF_A_MEAN, "best", "worse", "leftover"),
    "pulls": (*OF_A_MEAN, *OF_A_POLICY, "leftover", "particular"),
}
DATA = ("prize", "estimate", "average", "bound", "index", "round", "arm")  # nouns that a word may narrow


def qualified(requests: list[Request], asks: list[Ask], context: Context) -> list[str]:
    asking = [line for line in context.sentences if any(word.use == ASKED for word in line.tokens)]
    words = [*(here.token for here in spots_in(asking) if _asks_otherwise(here)), *_unasked_arms(requests, context)]
    for request in requests:
        words += [here.token for here in spots(request.words) if _is_second_head(here, request)]
        words += [*_qualifiers(request, asks, context), *_strangers(request, context), *_other_units(request, context)]
        words += [here.token for here in spots(request.sentence.tokens) if _is_untold(here, request, context)]
    return [f"It is not clear how “{word.text}” changes what is asked." for word in dict.fromkeys(words)]


def _qualifiers(request: Request, asks: list[Ask], context: Context) -> Iterator[Token]:
    if "exploratory" in request.quantity or request.quantity == "hoeffding":
        return
    kinds = [request.quantity, *(ask.quantity for ask in asks if request.quantity == "average")]
    fitting = (*NEUTRAL, *(tag for kind in kinds for tag in FITTING.get(kind.rpartition("-")[2], OF_A_BELIEF)))
    for here in kind_spots(request.sentence.tokens, "word"):
        word = here.token
        is_fitting = word.has(*fitting) or opens_listed([word, here.following], "manner")
        is_told = is_story(word) and key(word) in context.piece.story_words
        is_foreign = not (is_fitting or is_told) and word.start > request.words[0].start
        if not (word.use or word.symbol) and (_narrows(here, request) or (is_foreign and _qualifies(here, request))):
            yield word


def _unasked_arms(requests: list[Request], context: Context) -> Iterator[Token]:
    """The B of "that of A for ε = 0.1, and that of B for ε = 0.2", where it was not read."""
    read = {word for request in requests for word in request.words}
    for request in (each for each in requests if each.arms and each.quantity != "choice"):
        later = [here for here in spots(request.sentence.tokens) if here.token.start > request.words[0].start]
        for here in (here for here in later if here.token.name in context.book.arms and here.token not in read):
            yield from [here.token] if says(here.previous, "of") and says(here.near(-2), "that") else []


def _other_units(request: Request, context: Context) -> list[Token]:
    """The X of a "per X" that is not the question's own trial: "per minute", or "per passenger" of a trip."""
    told = spots_in(line for line in context.sentences if not line.is_request)
    trials = {key(here.token) for here in told if _is_trial(here) or says(here.token, "per day")}
    nouns = [here.following for here in spots(request.words) if says(here.token, "per")]
    nouns = [noun for noun in nouns if not noun.has("arm") and key(noun) not in trials]
    return nouns if trials else tagged(nouns, "minutes", "metric", "currency", "complaint")


def _is_untold(here: Spot, request: Request, context: Context) -> bool:
    """Whether it asks for either of two arms, or about a unit or a later pull of which the text has told nothing."""
    word = here.token
    if word.kind == "call":  # "P(A or B)"
        return says(descend([word]), "or")
    if word.has("currency", "metric") and says(here.previous, "in") and here.following.is_mark(STOPS):
        told = [each for line in context.sentences for each in line.tokens if each.start < request.words[0].start]
        return has(told, "currency", "metric") and not has(told, "money") and key(word) not in map(key, told)
    if not says(word, "after") or word.start < request.words[0].start or _has_data(here.tail):
        return False
    is_coming = has(here.tail, *OUTCOMES) or says(here.tail, "next", "another", "rewarded", "once more")
    return is_coming and not context.book.has_rewards and not context.book.has("total", "failures")


def _is_trial(noun: Spot) -> bool:
    """A word of the story for one pull: "on three days", "a trip pays", "2 per visit"."""
    is_counted = is_plural(noun.token) and (noun.previous.is_value or noun.near(-2).has("percent"))
    is_own = noun.token.has("pull", "round", "step") and not noun.token.has("select", "times", "arm")
    is_paying = noun.following.has("pay") and is_plural(noun.following)
    return is_own and (is_counted or is_paying or says(noun.previous, "per"))


def _strangers(request: Request, context: Context) -> Iterator[Token]:
    """The "west" of "the average of west" and "how likely is west?", where no arm is called so."""
    is_of_arms = len(context.book.arms) > 1 and request.quantity != "choice" and not request.has("each")
    for here in spots(request.stretch if is_of_arms else []):
        is_placed = says(here.previous, "of", "for") or (says(here.previous, "is") and here.near(-2).has("likely"))
        is_new = is_unknown(here.token) and key(here.token) not in context.piece.story_words
        if is_placed and is_new and here.following.is_mark(STOPS) and not is_plural(here.token):
            yield here.token


def _is_second_head(here: Spot, request: Request) -> bool:
    """Whether it makes a quantity of quantities."""
    word, after = here.token, here.following
    inner = here.after(4) if says(after, "of", "between") else [after]
    if says(word, "average", "mean"):  # "the average index", "the average of the two means"
        is_of_means = says(after, "of") and says(inner, "means", "estimates", "averages")
        return is_of_means or (after.kind == "word" and after.has("index", "ucb"))
    if word.has("gap") or says(word, "bias"):  # "the gap between the indices"
        return has(inner, "index", "ucb", "posterior", "estimate", "bonus")
    if word.is_mark("-"):  # "Q_new - Q_old"
        return here.previous.use == ASKED and after.means("estimate")
    if word.has("regret"):
        return says(after, "rate", "per arm") or says(here.after(2), "percent")
    if says(word, "how many"):
        return request.quantity in ("expected", "average") and is_listed(after.text, "no-rewards")
    is_distance = says(word, "between") and has(here.after(3), *HEADS) and request.quantity != "choice"
    return is_distance or (says(word, "far") and has(here.tail, "relative") and "regret" not in request.quantity)


def _asks_otherwise(here: Spot) -> bool:
    """As in "without the bonus", "the chance of a failure" and "above 0.5"."""
    word, after = here.token, here.following
    if word.use or word.kind != "word" or (here.at == 0 and word.has("ask")):
        is_coded = word.kind == "call" and "[" in word.text and word.names[0].isdecimal()  # code counts from 0
        return is_coded or (word.base == "R" and len(word.items) > 1)  # R(s, a) is a model's
    if _is_beside_data(here):
        return False
    if word.has("recent") and after.has("round", "pull") and not is_plural(after):  # "the regret of the last round"
        return says(here.near(-2), "of", "in", "into", "at", "on") and not has(here.before(4), "up-to", "last")
    if says(word, "old") and after.has("estimate", "average"):
        return says(here.before(3), "what")
    is_number = after.is_value and not after.has("drawn") and not here.near(2).has("unit")
    return word.has("other-ask", "failure") or (word.has("compared") and is_number)


def _is_beside_data(here: Spot) -> bool:
    """Whether such a word only goes with what was read: "20 times in a row", "for April alone"."""
    word, before, after = here.token, here.previous, here.following
    match word.text.casefold():
        case "alone":
            return before.has("bonus", "phase", "period")
        case "in a row":
            return here.near(-2).is_value and bool(here.near(-2).use)
        case "without":
            return is_listed(after.text, "unneeded")
        case "by how much" | "by how many":
            return has(here.tokens, "regret")
    if word.has("earlier"):
        return bool(before.use or after.use) or says(here.lead, "without")
    return word.has("failure") and bool(before.use)


def _narrows(here: Spot, request: Request) -> bool:
    """Whether a word that is harmless elsewhere picks out a case, or the opposite one."""
    word, before, after = here.token, here.previous, here.following
    if word.has("name") or (_has_data(here.clause) and all(each.use != ASKED for each in here.clause)):
        return False
    if _looks_back(here, request) or opens_listed([word, *here.after(2)], "narrowing") or _picks_from_record(here):
        return True
    is_avoided, is_owned = opens_listed([word, after], "passing-over"), before.text.endswith("'s") and _is_head(before)
    is_case = _is_kind(here) or (word.has("explore", "greedy", "success", "pay") and _is_in_condition(here))
    is_relative = word.has("hindsight") and after.has("name", "arm")
    match request.quantity:
        case "choice":
            is_abstract = is_listed(word.text, "no-arms") and here.at < 4
            return is_avoided or is_abstract or (word.has("leftover") and after.has("arm"))
        case "probability":
            return is_avoided or is_case or is_relative or opens_listed([word, after], "other-chance")
        case "regret" if says(word, "next") and after.has("pull", "round") and not is_plural(after):
            return True
        case "regret":  # "against the best arm that was tried"
            return before.has("best") and says(after, "that", "of", "among") and has(here.after(4), "pull")
        case "expected" | "average":
            return is_owned or is_case
        case "estimate" if word.has("converge"):
            return True
    return is_owned or is_relative or _is_kind(here)


def _looks_back(here: Spot, request: Request) -> bool:
    """As in "What was its mean before?" and "Which Beta did it start from?"."""
    is_past_tense = says(request.words[:5], "was", "were", "did") or says(here.token, "started")
    if here.token.has("start"):
        return here.token in request.words and is_past_tense and not has(here.tail, "prior", "flat")
    is_of_record = is_past_tense or has(here.tail, "pull", "prize", *OUTCOMES)
    return here.token in request.words and says(here.token, "before") and is_of_record


def _is_kind(here: Spot) -> bool:
    """As in "a greedy step" and "the average positive reward"."""
    word, noun = here.token, here.following
    is_step = noun.has("round") and word.has("greedy", "best", "explore") and not noun.has("arm")
    is_winning = word.has("success") and word.text.endswith("ing") and is_story(noun)
    is_kind = is_step or is_winning or (noun.has("prize") and word.has("success", "even"))
    return is_kind and here.previous.has("determiner", "average", "expected") and not says(word, "random")


def _picks_from_record(here: Spot) -> bool:
    """As in "the wins only" and "one of the wins", or adds a pull to it without a reward: "after one more pull"."""
    word, before = here.token, here.previous
    is_some = says(word, "only") and here.following.kind == "mark" and before.has(*OUTCOMES, "pull", "prize", "round")
    is_some |= says(word, "only") and any(is_plural(noun) and noun.has("round", "pull") for noun in here.after(3))
    is_some |= word.has(*OUTCOMES) and says(here.near(-2), "one of")
    is_more = says(word, "one", "another") and says(before, "after") and has(here.after(2), "pull")
    is_more |= word.has("pull") and says(here.following, "again", "once more") and has(here.lead, "aside")
    return is_some or (is_more and not has(here.tail, "pay", *OUTCOMES) and not _has_data(here.after(12)))


def _is_in_condition(here: Spot) -> bool:
    """One without a number: "given that it explores", "when it wins"."""
    is_rule = any(word.is_value or word.has("even", "each", "leftover", "policy", "always") for word in clause_at(here))
    before = here.lead if here.token.has("explore") else here.before(4)
    is_verb = says(here.near(-3), "a") and says(here.near(-2), "given")  # "a given visitor sees"
    return has(before, "supposition") and not (is_rule or is_verb or has(before, "chance"))


def _has_data(words: list[Token]) -> bool:
    return any(word.use and word.kind != "word" for word in descend(words) if not word.has("arm"))


def _qualifies(here: Spot, request: Request) -> bool:
    """Whether a word that has no part in this quantity stands where it would change it."""
    if here.token.text.endswith("'s") or here.following.has("name") or _is_subject(here):
        return False
    return _is_in_head(here, request) or _narrows_data(here, request) or _is_compared(here) or _is_in_relation(here)


def _is_subject(here: Spot) -> bool:
    """The "grower" of "what regret has the grower run up?" and "the chance that a grower picks it"."""
    opener = first(word for word in reversed(here.lead) if word.use or word.has("yes-or-no", "owner", "equals"))
    is_inverted = opener.has("yes-or-no") and not opener.has("equals")
    is_that = says(here.before(3), "that") and here.following.has("select", "pull")
    return is_that or (is_inverted and not _is_compared(here))


def _is_head(word: Token) -> bool:
    return word.use == ASKED and word.kind == "word" and not word.has("wh", "arm", "determiner", "pronoun", "greedy")


def _is_in_head(here: Spot, request: Request) -> bool:
    """As in "trimmed mean", "mean absolute deviation" and "the estimate's change"."""
    word, before = here.token, here.previous
    if _is_head(here.following) and not here.following.has("method"):
        return not is_plural(word) and not says(before, "each", "which")
    is_verb = (is_past(word) and here.following.kind == "mark") or is_plural(before) or word.text.endswith(("ly", "s"))
    is_paid = here.following.has("per-round") and before.has("average", "expected")  # "her mean haul per morning"
    is_other = before.has("method", "likely", "greedy") or request.quantity == "choice" or says(word, "alone", "anew")
    return _is_head(before) and not (is_verb or is_paid or is_other)


def _narrows_data(here: Spot, request: Request) -> bool:
    """As in "its nonzero rewards", "on a bad day" and "a pair of pulls"."""
    noun = here.near(2) if says(here.following, "of") else here.following
    is_noun = noun.has(*DATA) or (noun.has("pull") and (is_plural(noun) or says(here.previous, "per")))
    opens = here.previous.has("determiner", "owner") and not says(here.previous, "each", "which", "to", "this")
    is_name = is_plural(here.token) or (noun.has("arm") and is_story(here.token))
    is_narrowed = request.quantity != "choice" and not is_name
    return is_noun and opens and is_narrowed and not noun.has("method", "name")


def _is_compared(here: Spot) -> bool:
    """As in "more volatile" and "the tighter bound"."""
    is_graded = here.token.text.endswith(("er", "est")) and says(here.near(-2), "has", "is", "with", "have")
    is_graded &= says(here.previous, "the") and (here.following.has(*DATA, "askable") or here.following.kind == "mark")
    return is_graded or says(here.previous, "more", "most", "better")


def _is_in_relation(here: Spot) -> bool:
    """Whether it is in a phrase without data that sets a condition or a yardstick: "by accident", "once C is gone"."""
    back = list(takewhile(lambda word: not _is_head(word), reversed(here.lead)))
    opener = first(word for word in back if is_listed(word.text, "relating"))
    phrase = [word for word in here.clause if word.start > opener.start]
    return opener.kind == "word" and not _has_data(phrase) and not any(word.use == ASKED for word in phrase)
