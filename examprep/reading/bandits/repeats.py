"""A reward that is told once but came several times, written out as often as it came."""

from dataclasses import replace

from examprep.reading.bandits.places import Line, Place, is_plural, is_whole
from examprep.reading.paper import Sentence
from examprep.reading.spots import first, has, says
from examprep.reading.tokens import Token

MOST_REPEATS = 50
REACH = 12  # words between a count and its reward


def spell_out_repeats(line: Sentence, is_stepped: bool) -> None:
    """Rewards of 0 and 1 are left as counts of outcomes, unless a step size takes them in turn."""
    if line.has("chance", "true"):
        return
    rewards = [here for here in Line(line.tokens) if _may_be_reward(here[0])]
    repeats = [(here, *found) for here in rewards if (found := _counted_after(here) or _counted_before(here))]
    is_in_turn = line.has("alpha") or (is_stepped and len(repeats) == 1 and says(line.tokens, "in a row"))
    if is_in_turn or any(here[0].value not in (0, 1) for here, *_ in repeats):
        tokens = list(line.tokens)
        for here, count, size in reversed(repeats):
            tokens[here.at : here.at + 1 + size] = [replace(here[0]) for _ in range(count.value)]
        line.tokens = tokens


def _may_be_reward(token: Token) -> bool:
    return token.kind == "number" and not token.has("spelt", "times", "percent")


def _is_count(token: Token) -> bool:
    return token.kind == "number" and is_whole(token) and bool(0 < token.value <= MOST_REPEATS)


def _is_paid(here: Place) -> bool:
    """After "pays", or "a reward of"."""
    if says(here[-1], "of"):
        return here[-2].has("prize") and not has(here.before(4), "average", "sum", "expected")
    return here[-1].has("pay") or says(here[-1], "returns", "returned")


def _counted_after(here: Place) -> tuple[Token, int] | None:
    """The count of "2 twice", "2 three times" or "2 on each of four pulls", and how many words tell it."""
    is_each = says(here[1], "on", "in") and says(here[2], "each") and says(here[3], "of")
    at = 4 + here[4].has("determiner") if is_each else 1
    count, unit = here[at], here[at + 1]
    size = at if count.has("times") else (at + 1) * (unit.has("pull", "round") if is_each else says(unit, "times"))
    is_listed = (here[-1].has("and") or here[-1].is_mark(",")) and here[-2].has("times", "pull")
    is_paid = _is_paid(here) or (is_listed and has(here.before(REACH), "pay"))
    is_share = says(here[size + 1], "out of", "in", "as")
    return (count, size) if size and is_paid and _is_count(count) and not is_share else None


def _counted_before(here: Place) -> tuple[Token, int] | None:
    """Likewise for "pulled three times, and it pays 2 each time", "two pulls each pay 2" and "three rewards of 2"."""
    before = [Place(here.line, at) for at in range(max(here.at - REACH, 0), here.at)]
    count = next((each for each in reversed(before) if each[0].is_value), None)
    if count is None or not _is_count(count[0]) or not _is_paid(here) or has(here.line.tokens, "success", "failure"):
        return None
    noun = first(word for word in count.after(2) if not word.has("afterwards"))
    if noun is here[-2] and is_plural(noun) and says(here[-1], "of"):
        is_list = any(word.is_value for word in here.after(3)) or has(here.after(2), "trailing")
        return None if is_list else (count[0], 0)
    is_occasion = [word.text for word in here.after(3)] == ["on", "each", "occasion"]
    is_last = says(here[1], "each") and here[2].kind == "mark"
    size = 3 if is_occasion else int(is_last or says(here[1], "each time", "every time"))
    is_each = size or (says(here[-2], "each") and here[1].kind == "mark" and not here[2].is_value)
    return (count[0], size) if is_each and (count[0].has("times") or noun.has("times", "pull")) else None
