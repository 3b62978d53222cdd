"""The role that words or a symbol name: "true success rate", "number of wins", μ̂."""

from collections.abc import Sequence

from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import is_plural, tags_of
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token

LEVELS = ("average", "estimate", "expected", "rate", "level", "chance")
SETTINGS = {"temperature": "temperature", "constant": "c", "horizon": "horizon", "baseline": "baseline"}
SETTINGS |= {"gap": "gap", "preference": "preference", "bonus": "hint"}
CUES = (*LEVELS, *SETTINGS, "count", "sum", "pull", *OUTCOMES, "pay", "prize", "draw", "start")
SYMBOLS = {role: role for role in ("estimate", "average", "mean", "pulls", "total", "failures", "gap", "draw")}
SYMBOLS |= {"preference": "preference", "c": "c", "risk": "risk", "arms": "arms", "share": "chance", "time": "t"}
SYMBOLS |= {"reward": "rewards"}
AT_FIRST = ("at first", "initially", "to start with", "to begin with", "at the outset", "at the start")
NO_MODIFIERS = ("equals", "owner", "boundary", "and", "determiner", "common", "method", "name", "pull", "grammar")
LONGEST_PHRASE = 7


def role_of_words(words: Sequence[Token]) -> str:
    """Beside the roles of a Fact there is `failure-rate`. Empty if the words name none."""
    tags = tags_of(words)
    outcome = "failures" if "failure" in tags else "total" if "success" in tags else ""
    is_reward = not tags.isdisjoint({"prize", "pay"})
    if (setting := next((role for tag, role in SETTINGS.items() if tag in tags), None)) and "count" not in tags:
        return setting
    if "count" in tags:
        is_arms = words[-1].has("arm-only") and "pull" not in tags
        return outcome or ("total" if "prize" in tags else "arms" if is_arms else "pulls")
    if "sum" in tags and "average" not in tags and _is_sum_of_rewards(tags):
        return "total"
    if not tags.isdisjoint(LEVELS):
        return _level(words, tags)
    if "sum" in tags:
        return outcome or ("pulls" if not is_reward and not tags.isdisjoint({"pull", "round"}) else "total")
    if outcome or "draw" in tags:
        return outcome or "draw"
    return "rewards" if is_reward else "pulls" if tags & {"pull", "times"} else "start" if "start" in tags else ""


def _is_sum_of_rewards(tags: set[str]) -> bool:
    """As "the expected total" and "the total value" are, unlike "the expected total of pulls"."""
    is_expected = "expected" in tags and ("pull" not in tags or not tags.isdisjoint({"prize", "pay"}))
    return is_expected or tags.intersection(LEVELS) == {"level"}


def _level(words: Sequence[Token], tags: set[str]) -> str:
    if "failure" in tags:
        return "failure-rate"
    if "draw" in tags and tags.isdisjoint({"average", "estimate", "chance", "rate"}):
        return "draw"
    is_of_pulls = tags & {"pull", "round", "of-the-time"} and tags.isdisjoint({"success", "prize", "average"})
    if "portion" in tags and is_of_pulls:
        return "chance"
    if "start" in tags and "true" not in tags:
        return "start"
    if "true" in tags and "observed" not in tags:
        return "mean"
    if tags & {"observed", "estimate"} or says(words, "averaged", "averaging"):
        return "estimate"
    return "mean" if tags & {"expected", "chance"} else "average"


def role_of_symbol(symbol: Token) -> str:
    inside = [token for item in symbol.items for token in item]
    if symbol.has("expectation") and inside:
        return "pulls" if inside[0].means("pulls") else "mean"
    if symbol.kind == "call" and symbol.base in ("P", "Pr"):
        return next((role for tag, role in (("success", "mean"), ("select", "chance")) if has(inside, tag)), "")
    role = next((role for tag, role in SYMBOLS.items() if tag in symbol.symbol), "")
    is_starred = "*" in symbol.sup or symbol.sub.startswith("*")
    return "mean" if is_starred and role in ("estimate", "average", "draw") else role


def cue_in(before: Sequence[Token], after: Sequence[Token] = ()) -> str:
    """The role named by the noun phrase nearest before a number, with any "true" or "on average" around it."""
    words = [word for word in before if word.kind != "number" and word.use is None]
    trailing = tagged(after[:4], "trailing")
    trailing += [word for word in after[:2] if says(word, *AT_FIRST)]
    last = next((here.at for here in reversed(list(spots(words))) if _is_cue(here)), None)
    if last is None:
        return "" if has(trailing, "sum") else role_of_words(trailing)
    phrase = [*words[_phrase_start(words, last) : last + 1], *tagged(words, "true"), *trailing]
    heads = [here.token for here in tagged_spots(words[:last], "estimate") if says(here.following, "of", "for")]
    phrase += heads if says(words[-1], "is", "was") and not has(words, "afterwards", "wh") else []
    phrase += [word for word in words[:1] if word.has("trailing") and not word.has("sum")]  # "On average it pays"
    if has(phrase, *LEVELS):
        phrase += tagged(words, "observed") if has(words, "prior") else tagged(words, "observed", "start")
    role = role_of_words(phrase)
    return "mean" if role == "rewards" and has(phrase, "true") else role


def _is_cue(here: Spot) -> bool:
    """Unlike a stray "take", the unit of the number before, or the "pulls" of "its mean over those pulls is"."""
    word, words = here.token, here.tokens
    is_last = here.at == len(words) - 1
    if not word.has(*CUES) or (word.has("vague") and not is_last):
        return False
    if word.has(*LEVELS) and here.following.has("regret"):
        return False  # "the expected regret" names no mean
    is_unit = here.at == 0 and word.has("unit") and is_plural(word) and len(words) > 2
    is_unit &= not (here.following.is_mark(":=") or here.following.has("equals", "owner"))
    is_noun = word.has("pull", "pay") and (is_plural(word) or says(here.previous, "a", "each"))
    is_complement = is_noun and not is_last and words[-1].has("equals")
    is_complement &= has(here.before(3), "span") and has(here.before(LONGEST_PHRASE), *LEVELS, "sum", "count")
    return not is_unit and not is_complement


def _is_modifier(word: Token) -> bool:
    """The "daily" of "expected daily profit"."""
    return word.kind == "word" and not word.has(*NO_MODIFIERS)


def _phrase_start(words: list[Token], last: int) -> int:
    first = last
    for at in range(last - 1, max(last - LONGEST_PHRASE, -1), -1):
        word = words[at]
        is_verb = word.has("pull") and word.text.endswith("ed") and not word.has("draw", "observed")
        if word.has(*CUES, "true", "observed", "best") and not is_verb:
            first = at
        elif not (word.has("arm", "filler") or (_is_modifier(word) and first - at == 1)):
            break
    return first
