"""Numbers that have been read as data, although the words beside them say that they are something else."""

from examprep.reading.sentences.paper import Doubt, Passage
from examprep.reading.sentences.spots import Spot, has, is_plural, is_strange, says, spots

PAID = ("reward", "cost")
STRETCHES = ("step", "episode", "action", "state", "visit", "time", "update")


def refuse_hedges(passage: Passage) -> None:
    """Call it when the passage has been read."""
    is_after_step = False
    for spot in (spot for line in passage.sentences for spot in spots(line.tokens) if spot.token.kind == "number"):
        use = spot.token.use or ""
        is_paid, is_value = use in PAID, use.startswith(("value of", "every value"))
        if (is_paid or is_value or use == "return") and _is_inexact(spot):
            raise Doubt(f"“{spot.previous.text} {spot.token.text}” is not one exact number.")
        if is_paid and (_is_rate(spot) or _is_no_reward(spot)):
            raise Doubt(f"It is not clear that {spot.token.text} is the reward of the step.")
        is_datum = is_paid or is_value or use in ("return", "ratio")
        is_alien = (is_datum or use.endswith("chance")) and _is_of_something_else(spot, passage)
        if is_alien or (is_datum and _is_made_from_datum(spot)) or (is_value and is_after_step and _is_result(spot)):
            raise Doubt(f"It is not clear that {spot.token.text} can be used as it stands.")
        is_after_step = is_after_step or is_paid


def _is_of_something_else(number: Spot, passage: Passage) -> bool:
    """Whether its sentence gives it to another time, owner or measure than that of the step."""
    use, lead, line = number.token.use or "", number.lead, number.tokens
    before = [token for token in passage.tokens if token.start < line[0].start]
    if use.startswith("value of"):  # "all start at 0", and yet the first step finds another value
        is_first = any(says(word.token, "first") and word.following.has("step") for word in spots(line))
        is_blanket = any(token.use == "every value" for token in before) and not has(before, "other")
        return has(lead, "foreign") or (is_first and is_blanket and number.token.value != 0)
    if use == "return":
        return says(number.after(2), "long") or has(number.after(9), "distant")
    if use not in PAID:
        return says(number.near(-2), "other") and says(number.previous, "action") and passage.has("ratio")
    if any(token.use in ("state", "action") for token in line) or not any(token.use == "state" for token in before):
        return says(number.following, "thousand", "million")  # a reward that is told with its step
    is_new = says(number.previous, "pays") and is_strange(payer := number.near(-2)) and not says(before, payer.text)
    return is_new or has(lead, "earlier", "foreign") or (has(lead, "episode") and has(number.clause, "summary"))


def _is_inexact(number: Spot) -> bool:
    """As in "up to 7", "V(B) > 6", "between 4 and 8" and "4 or 8"."""
    word = number.previous
    is_bound = word.is_mark("<>≤≥±") and number.near(-2).means("value", "reward", "return")
    is_either = says(word, "or") and number.near(-2).is_value
    trails_off = number.token.use not in PAID and says(number.after(3), "so on", "…") and number.near(-2).is_value
    return (word.has("inexact") and word.use is None) or is_bound or is_either or trails_off


def _is_rate(number: Spot) -> bool:
    """As in "1 per passenger" and "2 points for each coin", unlike "1 per move"."""
    words = [word for word in number.after(4) if not (word.has("currency") or says(word, "for"))]
    is_each = says(words[:1], "per") or (says(words[:1], "each", "every") and says(number.after(2), "for"))
    return is_each and not has(words[1:], *STRETCHES)


def _is_no_reward(number: Spot) -> bool:
    """As in "misses a reward of 3", "its opponent gets 3", "gets there at 3", "gets 3 minutes" and "sees 3 doors"."""
    words = [word for word in number.lead if word.use is None]
    is_unreal = has(words, "unreal", "habit") or says(words[-5:], "expected", "expects", "hopes", "hoped", "hoping")
    is_sight = says(number.previous, "sees", "saw", "observes") and is_plural(number.following)
    is_measure = says(number.previous, "at") or number.following.has("measure", "duration")
    return is_unreal or ((is_sight or is_measure) and not any(word.means(*PAID) for word in number.lead))


def _is_made_from_datum(number: Spot) -> bool:
    """As in "the change in V(B) is 6", "the inverse ratios are 2 and 4" and "the Q-values total 6"."""
    nouns = [word for word in spots(number.lead) if word.token.means("value", "reward", "return", "ratio")][-1:]
    is_error = any(noun.near(-2).has("td-error") and says(noun.previous, "in", "of") for noun in nouns)
    is_other = says(number.previous, "total") or has(number.lead[-3:], "alpha")
    return is_error or is_other or any(noun.previous.has("made-from") for noun in nouns)


def _is_result(number: Spot) -> bool:
    """As in "the updated value is 2" and "after the update V(A) = 2"."""
    lead = [word for word in number.lead if word.use != "the method"]
    afters = [word for word in spots(lead) if says(word.token, "after") and says(word.following, "the", "this", "that")]
    return says(lead, "updated") or any(word.near(2).has("update") for word in afters)
