"""The quantity that the words of a request name, from its first noun phrase, or else a choice of arm."""

from examprep.reading.bandits.cues import role_of_symbol
from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import is_past, is_plural, is_story, is_unknown, tags_of
from examprep.reading.bandits.names import Names
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token, take

HEADS = (
    "regret", "gap", "bonus", "index", "ucb", "posterior", "distribution", "mode", "variance", "chance", "likely",
    "estimate", "average", "expected", "rate", "level", "preference", "baseline", "count", "prize", "bound", "score",
)  # fmt: skip
SAID_TWICE = ("estimate", "posterior", "regret", "index", "ucb", "chance")  # as in "the UCB score, or index"
QUALIFIERS = ("true", "observed", "realised", "sum")
OUTRIGHT = {"gap": "gap", "bonus": "bonus", "preference": "preference", "index": "ucb"}
BY_SYMBOL = {"estimate": "estimate", "mean": "expected", "average": "average", "gap": "gap", "preference": "preference"}


def quantity_at(here: Spot) -> str | None:
    """One of a problem file's, or one that the data settle: `average`, `expected`, `score`, `bound`, `distribution`."""
    word = here.token
    if word.kind == "formula" and word.has("index", "bonus"):
        return "ucb" if word.has("index") else "bonus"
    if word.kind == "formula" and word.has("regret"):
        return "regret"
    if word.use or word.kind not in ("word", "call", "group") or says(word, "observe", "observes"):
        return None
    if not word.has(*HEADS):
        return _by_symbol(word)
    phrase = [*(each for each in tagged(here.before(2), *QUALIFIERS) if not each.use), *_phrase(here)]
    free = [each for each in here.tokens if each.use is None]
    quantity = _by_words(tags_of(phrase), free, here, [each for each in free if each.start > phrase[-1].start])
    if quantity:
        take([*tagged(phrase + tagged(free, "wh"), *HEADS), *tagged(free, *SAID_TWICE)], "what is asked")
        take(tagged(phrase, "true"), "which mean is asked for")
    return quantity


def _phrase(here: Spot) -> list[Token]:
    """ "Posterior mean", and also "mean of the posterior"."""
    has_complement = here.token.has("average", "expected", "mode", "variance", "bound", "level")
    phrase = [here.token]
    for word in here.after(8):
        is_link = has_complement and says(word, "of", "the", "its", "on", "each")
        if word.use or not (is_link or word.has(*HEADS, *QUALIFIERS, "success", "pull", "averaging", "weighting")):
            break
        phrase.append(word)
    return phrase


def _by_words(tags: set[str], free: list[Token], here: Spot, following: list[Token]) -> str | None:
    if "regret" in tags:
        return "regret-bound" if has(free, "bound") else "realised-regret" if has(free, "realised") else "regret"
    if outright := next((quantity for tag, quantity in OUTRIGHT.items() if tag in tags), None):
        return outright
    if "ucb" in tags and here.following.has("bonus"):
        return "bonus"
    if "ucb" in tags:  # which may also be who is asked about: "what does UCB1 do?"
        is_agent = has(following, "select", "commit", "arm-only", *HEADS) and not says(following[0], "of", "for")
        is_index = tags & {"level", "prize", "bound", "estimate"} or is_plural(here.token)
        return "ucb" if is_index or not (is_agent or says(following, "choice")) else None
    if tags & {"variance", "mode"}:
        return "posterior-variance" if "variance" in tags else "posterior-mode"
    if "posterior" in tags:
        is_point = tags & {"average", "expected", "estimate"} or says(free, "predictive")
        return "posterior-mean" if is_point else "probability" if "chance" in tags else "posterior"
    is_counted = is_plural(here.following) and here.following.has("pull", "round", "arm-only")
    is_amount = says(here.token, "how many") and not (is_counted or here.following.has("complaint", "failure"))
    if "count" in tags and (here.following.has("pull", "round") or not has(free, "regret")):
        if is_amount and has(free, "expected", "average"):
            return "expected"
        is_pulls = has(free, "pull") or any(noun in here.token.text for noun in ("times", "often"))
        if has(free, "bound"):
            return "pulls-bound"
        return "pulls" if is_pulls and (says(here.token, "how often") or not has(free, *OUTCOMES)) else None
    if "baseline" in tags and not here.token.text.endswith("'s"):
        return "baseline"
    return "bound" if tags & {*HEADS} == {"bound"} and is_plural(here.token) else _level(tags, free)


def _level(tags: set[str], free: list[Token]) -> str | None:
    if tags & {"chance", "likely"} and tags.isdisjoint({"observed", "estimate", "expected", "average"}):
        is_paying = any(word.has("success", "prize") or says(word, "pay", "pays") for word in free)
        is_choosing = has(free, "method", "greedy") or any(map(is_past, tagged(free, "select")))
        is_choosing &= not says(free[-1:], "pays", "wins", "succeeds")
        return "average" if is_paying and not is_choosing else "probability"
    if "distribution" in tags and tags.isdisjoint({"average", "expected", "estimate"}):
        return "distribution"
    if tags & {"estimate", "observed"} and "true" not in tags:
        return "estimate"
    if tags & {"expected", "true"} or (tags & {"prize", "average"} and has(free, "expected", "per-round", "trailing")):
        return "expected"
    if has(free, "score") and "average" not in tags:
        return "score"
    return "average" if tags & {"average", "rate", "level"} else None


def _by_symbol(word: Token) -> str | None:
    inside = [each for item in word.items for each in item] if word.has("expectation") else []
    if has(inside, "regret") or any(each.base == "θ" for each in inside):
        return "regret" if has(inside, "regret") else "posterior-mean"
    if word.base == "π" or (word.kind == "call" and (word.base in ("P", "Pr") or (word.base == "p" and not word.sub))):
        return "probability"
    is_timed = word.sub in ("T", "n", "N") or (word.sub.isdecimal() and int(word.sub) > 9)
    if word.base in ("R", "R̄", "L", "Reg") and word.kind == "word" and is_timed:
        return "regret"
    is_blank = word.base == "β" and {each.kind for item in word.items for each in item} == {"mark"}
    if is_blank or says(word, "beta", "betas"):
        return "posterior"
    return None if word.text in ("p", "m", "h") or len(word.items) > 1 else BY_SYMBOL.get(role_of_symbol(word))


def asks_choice(here: Spot, names: Names) -> bool:
    """ "Which...", "more likely", A_9, or an arm as the thing asked for: "the arm that UCB1 plays"."""
    word, before, after, words = here.token, here.previous, here.following, here.tokens
    is_going = any(each.has("select", "greedy") and not each.has("vague") for each in words)
    if says(word, "which", "who", "whose") or (says(word, "where") and is_going):
        return _is_which_arm(here)
    if says(word, "the") and (before.has("ask") or before.kind == "mark") and _describes_arm(here):
        return True
    if says(word, "what") and (is_unknown(after) or after.has("arm")) and not has(words, *HEADS, "data", "currency"):
        return True
    if word.text.startswith(("argmax", "arg max")):
        return not word.has("index")
    if word.base == "A" and word.sub and "played" in word.symbol:
        return True
    if word.has("likely"):
        return word.has("comparative") or before.has("comparative")
    is_named = here.at + 1 < len(words) and names.at(Spot(here.tokens, here.at + 1))
    is_modifier = after.has(*HEADS) and not after.has("method")
    if word.kind != "word" or not word.has("arm", "pronoun") or is_named or is_modifier:
        return False
    is_object = any(each.has("owner", "each") or says(each, "an", "this", "that") for each in here.before(4))
    is_object |= word.text.endswith("'s") or (is_plural(word) and not before.has("greedy", "best"))
    is_picked = has([before, words[0]], "greedy", "best", "select", "wh") or before.has("method") or says(before, "its")
    is_picked |= has(here.after(12), "select", "likely", "greedy", "best", "method", "round")
    return is_picked and not is_object


def _is_which_arm(here: Spot) -> bool:
    """Unlike "which value" and "which of these is true"."""
    words = here.tokens
    nouns = [each for each in here.after(4) if not each.has("equals", "determiner", "link", "spelt")]
    nouns = [each for each in nouns if not says(each, "new")]
    noun = next(iter(nouns), here.token)
    is_quantity = noun.has(*HEADS, "epsilon", "temperature") or noun.base == "β" or says(noun, "number")
    is_quantity &= not noun.has("arm", "method", "likely", "mode")
    is_picked = has(words, "select", "best", "greedy", "likely", "method", "day", "afterwards", "converge")
    is_of_arms = noun.has("arm", "pronoun") or len(words) < 4 or any(map(is_past, words))
    is_subject = is_story(noun) and noun is here.following and not is_plural(noun)
    is_of_arms |= is_subject and is_plural(here.near(2))  # "which band carries it"
    return (is_picked or is_of_arms) and (not is_quantity or has(here.after(3), "best", "comparative"))


def _describes_arm(here: Spot) -> bool:
    """After "the": "greedy style", "course sailed", "lift that Thompson sampling dispatches"."""
    is_graded = here.following.has("greedy", "optimal")
    noun, after = here.near(1 + is_graded), here.after(8)[1 + is_graded :]
    is_ours = noun.has(*HEADS, "askable", "round", "rule", "method", "update", "sum") or says(noun, "result", "answer")
    if noun.kind != "word" or noun.symbol or is_ours:
        return False
    is_relative = says(after[:1], "that", "which") and has(after, "select", "method", "greedy")
    is_picked = is_relative or says(after[:1], "who")
    is_picked |= noun.has("arm-only") and not after and not is_plural(noun)
    is_picked |= says(after[:1], "with", "having") and has(after[1:3], "best")
    is_picked |= any(map(is_past, after[:3])) and not has(after, *HEADS, "prize", "regret")
    return is_picked or (is_graded and not has(after[:1], *HEADS))
