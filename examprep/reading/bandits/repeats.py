"""A reward that is told once but came several times, written out as often as it came."""

from dataclasses import replace

from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import as_word, is_whole
from examprep.reading.bandits.places import kind_spots
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, first, has, says
from examprep.reading.sentences.tokens import Token

MOST_REPEATS = 50
REACH = 12  # words between a count and its reward


def spell_out_repeats(line: Sentence, is_stepped: bool) -> None:
    """Rewards of 0 and 1 are left as counts of outcomes, unless a step size takes them in turn."""
    if line.has("chance", "true"):
        return
    rewards = [here for here in kind_spots(line.tokens, "number") if _may_be_reward(here.token)]
    repeats = [(here, *found) for here in rewards if (found := _counted_after(here) or _counted_before(here))]
    is_in_turn = line.has("alpha") or (is_stepped and len(repeats) == 1 and not line.has(*OUTCOMES))
    if is_in_turn or any(here.token.value not in (0, 1) or not size for here, _, size in repeats):
        tokens = list(line.tokens)
        for here, count, size in reversed(repeats):
            tokens[here.at : here.at + 1 + size] = [replace(here.token) for _ in range(count.value)]
        line.tokens = tokens


def _may_be_reward(token: Token) -> bool:
    return token.kind == "number" and not token.has("spelt", "times", "percent")


def _is_count(token: Token) -> bool:
    return token.kind == "number" and is_whole(token) and bool(0 < token.value <= MOST_REPEATS)


def _is_paid(here: Spot) -> bool:
    """After "pays", or "a reward of"."""
    if says(here.previous, "of"):
        return here.near(-2).has("prize") and not has(here.before(4), "average", "sum", "expected")
    verb = here.near(-2) if says(here.previous, "exactly", "only", "just") else here.previous
    return verb.has("pay") or says(verb, "returns", "returned", "scores", "scored")


def _counted_after(here: Spot) -> tuple[Token, int] | None:
    """The count of "2 twice", "2 three times" or "2 on each of four pulls", and how many words tell it."""
    is_each = says(here.following, "on", "in") and says(here.near(2), "each") and says(here.near(3), "of")
    at = 4 + here.near(4).has("determiner") + says(here.near(5), "first", "next") if is_each else 1
    count, unit = here.near(at), here.near(at + 1)
    has_unit = unit.has("pull", "round") if is_each else says(unit, "times")
    if not (has_unit or count.has("times")):
        return None
    size = at if count.has("times") else at + 1
    is_listed = (here.previous.has("and") or here.previous.is_mark(",")) and here.near(-2).has("times", "pull")
    is_paid = _is_paid(here) or (is_listed and has(here.before(REACH), "pay"))
    is_share = says(here.near(size + 1), "out of", "in", "as")
    return (count, size) if is_paid and _is_count(count) and not is_share else None


def _counted_before(here: Spot) -> tuple[Token, int] | None:
    """Likewise for "pulled three times, and it pays 2 each time"."""
    before = [Spot(here.tokens, at) for at in range(max(here.at - REACH, 0), here.at)]
    count = next((each for each in reversed(before) if each.token.is_value), None)
    if count is None or not _is_count(count.token) or has(here.tokens, *OUTCOMES):
        return None
    if count.following.has("prize-only") and count.at == here.at - 4 and says(here.previous, "all"):
        as_word(here.previous, "common")
        return count.token, 0  # "the next five rewards are all 2"
    if not _is_paid(here):
        return None
    noun = first(word for word in count.after(2) if not word.has("afterwards"))
    is_last = says(here.following, "each") and here.near(2).kind == "mark"
    is_both = says(here.following, "both") and says(here.near(2), "times")
    if says(here.near(-2), "both", "each", "all") and here.near(-3) is noun and noun.has("pull"):
        as_word(here.near(-2), "common")
        return count.token, 0  # "two more pulls both gave 2"
    size = 2 if is_both else int(is_last or says(here.following, "each time", "every time"))
    return (count.token, size) if size and (count.token.has("times") or noun.has("times", "pull")) else None
