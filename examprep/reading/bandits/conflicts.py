"""Facts that were each read well enough, but that do not make one bandit together."""

import re
from collections import Counter
from collections.abc import Iterator

from sympy import oo

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import MEANS
from examprep.reading.bandits.outcomes import SCALE
from examprep.reading.bandits.places import numbers_in, spots_in, tagged_spots
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token


def conflicts(context: Context) -> Iterator[str]:
    for check in (_among_arms, _among_rewards, _in_policy):
        yield from check(context)


def _among_arms(context: Context) -> Iterator[str]:
    book, arms, roles = context.book, context.book.arms.values(), {fact.role for fact in context.facts}
    if len({*Counter(fact.arm for fact in context.facts if fact.role == "draw").values()}) > 1:
        yield "It is not clear which draws belong together."
    means = [arm["mean"] for arm in arms if "mean" in arm]
    are_outcomes = sum(means) == 1 and len(means) == len(book.history) == len(arms) > 1
    is_lottery = len(arms) == 1 and {"count", "mean", "failures"} <= roles and "pulls" not in roles
    if is_lottery or (are_outcomes and not context.has("pull", "select")):
        yield "It is not clear whether these are arms, or the outcomes of one arm."
    unnamed = [name for name, arm in book.arms.items() if name.startswith("unnamed") and arm]
    if 0 < len(unnamed) < len(arms) and ("count" in roles or not book.arms.keys().isdisjoint("aijk")):
        yield "It is not clear what the arms are."
    if not any(arms) and any(_may_leave_out_greedy(here, len(arms)) for here in numbers_in(context.sentences)):
        yield "It is not clear whether the greedy arm is among those counted."
    truths = {name: arm["mean"] for name, arm in book.arms.items() if "mean" in arm}
    for name in (here.token.name for here in spots_in(context.sentences) if _is_called_optimal(here)):
        if any(mean > truths.get(name, oo) for mean in truths.values()):
            yield f"Arm {name} is called optimal, but another has a higher mean."
    levels = [fact.tokens[0] for fact in context.facts if fact.role in MEANS]
    if has(levels, "percent") and says(levels, "1"):
        yield "It is not clear which numbers are percentages."


def _among_rewards(context: Context) -> Iterator[str]:
    book = context.book
    paid = [token for fact in context.facts if fact.role == "rewards" for token in fact.tokens]
    codes = [here for here in spots_in(context.sentences) if _is_scale(here.token)]
    is_coded = has(paid, "outcome") or any(says(here.following, "means") for here in codes)
    if is_coded and any(each.value not in (0, 1) for each in paid):
        yield "It is not clear what a success or a failure pays."
    tops = [(arm.get("estimate", 0), arm.get("total", 0) - arm.get("pulls", oo)) for arm in book.arms.values()]
    if codes and any(mean > 1 or excess > 0 for mean, excess in tops):
        yield "Rewards are said to be at most 1, but an arm has a higher mean."
    if book.has("total") and any(map(_is_swapped, spots_in(context.sentences))):
        yield "It is not clear which outcome is the success."
    if book.has("prior", "posterior") and any("+=" in line.text for line in context.sentences):
        yield "A loop in code cannot be followed."
    if any(re.search(r"\d \d", fact.tokens[0].text) for fact in context.facts if fact.role in ("prior", "beta")):
        yield "It is not clear where one parameter of a Beta distribution ends."
    if book.history and book.has("estimate", "prior") and any(map(_says_included, spots_in(context.sentences))):
        yield "It is not clear which pulls the record holds already."


def _in_policy(context: Context) -> Iterator[str]:
    lines = context.sentences
    is_mixed = any(line.has("best", "greedy") and says(line.tokens, "otherwise") for line in lines)
    if is_mixed and context.method == "uniform":
        yield "It is not clear how often the choice is a random one."
    if context.method == "epsilon-greedy" and any(line.has("onward") and line.has("even") for line in lines):
        yield "It is not clear which policy is followed at the step that is asked about."
    if any(map(_stops_exploring, lines)) and context.method not in (None, "greedy"):
        yield "It is not clear whether the agent still explores."
    if any(map(_is_of_exploiting, spots_in(lines, "epsilon"))):
        yield "It is not clear whether ε is the chance of exploring."
    is_quickest = any(says(here.before(4), "shortest", "quickest", "fastest") for here in spots_in(lines, "best"))
    if is_quickest and not context.has("minimise"):
        yield "It is not clear whether more or less is better."


def _is_scale(token: Token) -> bool:
    return (token.use == SCALE and token.is_value) or token.text == "[0, 1]"


def _is_called_optimal(name: Spot) -> bool:
    return says(name.following, "is") and has(name.after(4), "optimal") and not has(name.clause, "believed", "denial")


def _may_leave_out_greedy(count: Spot, arms: int) -> bool:
    """As in "besides the greedy arm there are 4 arms" and "the greedy arm has three alternatives"."""
    is_owned = says(count.previous, "has") and count.near(-2).has("arm")
    is_apart = is_owned or has(count.tokens, "beside") or says(count.before(3), "or") or has(count.tail, "worse")
    is_apart |= has([count.previous, count.following], "other-arms")
    is_only = count.token.use is not None and count.token.value == arms
    return is_only and is_apart and has(count.tokens, "greedy", "best", "explore")


def _is_of_exploiting(here: Spot) -> bool:
    """As in "ε = 0.8 is the probability of exploiting"."""
    events = [each.after(3) for each in tagged_spots(here.after(9), "chance") if says(each.following, "of")]
    is_defined = says(here.after(3), "is", "denotes", "means") and not here.previous.is_mark("-")
    return is_defined and any(says(event, "exploiting", "greedily", "exploitation") for event in events)


def _is_swapped(outcome: Spot) -> bool:
    """As in "A cast that does not fizzle is a success", "counting a miss as the success" and "heads = failure"."""
    if not (says(outcome.token, "success", "failure") and says(outcome.before(2), "is", "as", "counts as", "=")):
        return False
    if outcome.token.has("failure"):
        return any(word.has("success") and not word.use for word in outcome.lead[-3:])
    return any(word.has("denial") or word.text.endswith((" not", "n't")) for word in outcome.lead)


def _stops_exploring(line: Sentence) -> bool:
    """As in "from now on it only exploits"."""
    is_lasting = says(line.tokens, "never explores", "from now on", "only")
    is_greedy = says(line.tokens, "never explores", "exploits", "greedily")
    return is_lasting and is_greedy and not (line.is_request or line.has("chance", "rest", "of-the-time"))


def _says_included(here: Spot) -> bool:
    """As in "today's trip included"."""
    is_said = here.token.has("included") or says(here.token, "included")
    return is_said and not has(here.clause, "denial", "greedy", "best", "each")
