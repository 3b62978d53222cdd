"""What a probability is the chance of: exploring, a reward, or playing an arm."""

from examprep.reading.bandits.facts import MEANS
from examprep.reading.bandits.forms import is_past, is_whole, tags_of
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token

EXPLOITING = ("exploit", "exploits", "exploiting", "greedily")


def _is_chance(reading: Reading) -> bool:
    is_named = reading.near(1).has("of-the-time", "chance") or reading.near(-1).has("chance", "distribution")
    is_part = reading.first.has("fraction") or (reading.first.has("spelt") and not reading.is_whole)
    is_share = is_part and says(reading.near(1), "of") and has(reading.mention.tail[:3], "round", "them")
    return is_named or is_share or reading.first.has("percent", "odds")


def _is_figure(token: Token) -> bool:
    return token.is_value and not (token.has("spelt") and is_whole(token))


def by_chance(reading: Reading, earlier: list[Reading]) -> str:
    """A chance of what? Of exploring, of a reward, or of playing an arm. Its clause says, or one beside it."""
    if not _is_chance(reading):
        return ""
    beside = [reading.clauses.by_number.get(reading.number + step, []) for step in (1, -1)]
    for clause in [reading.clause, *(each for each in beside if not any(map(_is_figure, each)))]:
        words = [word for word in clause if word.kind == "word" and not word.has("numbered")]
        tags = tags_of(words)
        if "best" in tags and tags & {"estimate", "average"} and "name" not in tags and reading.sentence.has("rest"):
            return "exploit"
        if tags & {"average", "estimate", "rate", "observed"}:
            return ""
        is_random = "explore" in tags or ("even" in tags and reading.sentence.has("greedy", "best"))
        if is_random and tags.isdisjoint({"pay", "success"}):
            is_shared = says(words, "each") and not reading.sentence.has("greedy", "best", "rest", "epsilon")
            eaches = [here for here in spots(reading.here.lead) if says(here.token, "each")]
            is_per_arm = any(has(here.after(4), "arm") for here in eaches)
            return "" if (is_shared and "even" in tags) or is_per_arm else "epsilon"
        if tags & {"failure", "nothing"} and "success" not in tags:
            return "failure-rate"
        if tags & {"success", "pay"}:
            is_seen = "chance" not in tags and any(word.has("success", "pay") and is_past(word) for word in words)
            is_seen |= says(reading.near(1), "of") and reading.near(2).has("them")
            return "average" if is_seen else "mean"
        if "true" in tags:
            return "mean"
        if "greedy" in tags:  # and not just the greedy arm's chance in all
            told = [line for line in reading.passage.sentences if not line.is_request]
            has_rest = any(line.has("rest", "explore", "even") for line in told)
            return "exploit" if has_rest or says(words, *EXPLOITING) else ""
        if "even" in tags:
            return ""
        if "policy" in tags or any(word.has("pull") and word.has("select") for word in words):
            return "chance"
        if twins := [each.role for each in earlier if each.role in ("chance", "failure-rate", *MEANS)]:
            return twins[-1]
    return ""


def find_policy(readings: list[Reading]) -> None:
    """Chances that sum to 1, in a sentence about choosing and not about paying, are a policy's."""
    chances = [each for each in readings if _is_chance(each) or each.near(-2).has("chance")]
    later = [each for each in readings if chances and each not in chances and each.at > chances[0].at]
    chances += [each for each in later if says(each.near(-1), "with")]
    values = [token.value for each in chances for token in each.values]
    are_open = all(each.role in (*MEANS[:2], "chance", "epsilon", "level", "rewards") for each in chances)
    if len(values) < 2 or not are_open or sum(values) != 1:
        return
    words = chances[0].sentence.tokens[: chances[-1].at]
    is_choosing = any(word.has("policy", "distribution") or {"select", "pull"} <= word.tags for word in words)
    if is_choosing and not any(map(_is_of_paying, spots(words))):
        for each in chances:
            each.role = "chance"


def _is_of_paying(here: Spot) -> bool:
    is_won = here.token.has("success") and here.following.has("chance", "owner") and not says(here.previous, "to")
    is_paid = here.token.has("pay", "true", "average", "rate", "greedy", "best") and not here.token.has("select")
    return is_won or is_paid


def find_mix(readings: list[Reading]) -> None:
    """Chances that sum to 1 are a policy's if as many other numbers are the means."""
    levels = [each for each in readings if each.role in ("mean", "average", "level", "gap")]
    shares = [each for each in levels if each.near(-1).has("portion") or each.first.has("fraction")]
    chances = [each for each in levels if each in shares or _is_chance(each)]
    values = [token.value for each in chances for token in each.values]
    means = [token for each in levels if each not in chances and each.role != "level" for token in each.values]
    is_of_rounds = any(says(each.near(1), "of") and each.near(3).has("pull", "round") for each in chances)
    is_paid = any(has(each.clause, "pay", "success", "true") for each in chances) and not is_of_rounds
    for each in chances if sum(values) == 1 and len(values) == len(means) > 1 and not is_paid else []:
        each.role = "chance"
