"""Successes and failures as a share of the pulls: "of 24 seeds, 17 sprout", "sent 30, of which 4 broke"."""

from itertools import pairwise

from examprep.reading.bandits.facts import OPEN, OUTCOMES
from examprep.reading.bandits.forms import is_past, is_plural
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.spots import has, says
from examprep.reading.sentences.tokens import Token

COUNTS = ("pulls", "count", "things")
REACH = 5  # words between a count and its verdict


def find_shares(readings: list[Reading]) -> None:
    """A count with a verdict is that outcome's, and the count without one that it is taken from is the pulls."""
    counts = [each for each in readings if each.is_one and each.is_whole and each.role]
    counts = [each for each in counts if not any(subject.kind == "call" for subject in each.mention.subjects)]
    for whole, part in zip([None, *counts], counts, strict=False):
        is_within = whole is not None and _is_within(part, whole)
        is_open = part.role in COUNTS or (is_within and part.role == "rewards" and part.first.value > 1)
        is_open |= is_within and part.role in ("total", "failures") and _is_excepted(part)
        if is_open and (role := _verdict(part, is_within)):
            part.role = role
        if whole and whole.sentence is part.sentence and _is_bare_denial(part) and _verdict(whole, True) == "total":
            whole.role, part.role = "total", "failures"  # "13 patients are cured and 7 are not"
        elif whole and _is_object(whole, part):
            whole.role = "pulls" if _is_partitive(part) or part.role == "total" else ""
        if whole and is_within and (part.role == "total" or (part.role == "failures" and _is_partitive(part))):
            whole.role = "pulls"


def _is_within(part: Reading, whole: Reading) -> bool:
    is_near = whole.sentence in (part.sentence, part.sentence.previous)
    is_other_arm = has(part.mention.lead, "name") and has(whole.sentence.tokens, "name")
    is_smaller = bool(part.first.value <= whole.first.value) and not _is_whole_of(part)
    return whole.role in COUNTS and is_near and is_smaller and not is_other_arm and not whole.near(1).has("arm-only")


def _is_whole_of(count: Reading) -> bool:
    """The 20 of "18 of 20", and of "after 20 trials"."""
    return count.near(-1).has("out-of") and (count.near(-2).is_value or not says(count.near(-1), "on", "in"))


def _is_bare_denial(count: Reading) -> bool:
    words = [word for word in count.mention.tail if not word.has("auxiliary", "equals")]
    return has(words[:1], "denial") and all(word.kind == "mark" for word in words[1:2])


def _is_object(whole: Reading, part: Reading) -> bool:
    """In "she sinks 12 wells, and 3 of them fail" the first verb is no verdict, since the second is told otherwise."""
    is_before_noun = whole.role == "total" and has(whole.mention.lead[-2:], *OUTCOMES) and is_plural(whole.near(1))
    is_unlike = part.role in ("total", "failures") and not has(part.mention.lead, *OUTCOMES, "name")
    is_unlike &= has(part.mention.tail, *OUTCOMES) and not has(whole.mention.tail, *OUTCOMES)
    is_unlike &= not (part.near(1).has(*OUTCOMES) and is_plural(part.near(1)))
    if whole.role == part.role == "total" and has(part.mention.before[-1:], "them"):
        return True
    is_near = whole.sentence in (part.sentence, part.sentence.previous) and not has(part.mention.before, "name")
    return is_before_noun and is_unlike and is_near


def _is_partitive(part: Reading) -> bool:
    words = [*part.mention.before[-3:], *part.mention.tail[:2]]
    return any(one.has("out-of") and other.has("them") for one, other in pairwise(words)) or _is_excepted(part)


def _is_excepted(part: Reading) -> bool:
    joint = part.near(-1)
    is_all = says(joint, "all but") or (joint.has("except") and has(part.here.before(3), "each"))
    return is_all or joint.has("exception")


def _verdict(count: Reading, is_within: bool) -> str:
    """`total` or `failures`, by the one outcome that its clause names. "All but" and a denial turn it round."""
    lead, tail = count.mention.lead, count.mention.tail
    lead = lead[-(REACH if is_within else 2) :]
    tail = tail[: REACH if is_within else 3]
    if _is_whole_of(count) or (not is_within and (has(lead[-1:], "span") or any(map(_is_trial, lead[-1:])))):
        return ""
    tail = tail[: next((at for at, word in enumerate(tail) if _ends_verdict(word)), None)]
    verdicts = [word for word in [*lead, *tail] if word.has(*OUTCOMES)]
    if len({word.has("failure") for word in verdicts}) != 1 or any(map(_asks_about, [*lead, *tail])):
        return ""
    if not (is_within or has(verdicts, "verdict") or says(count.near(1), "good", "bad")):
        return ""
    turns = [word for word in [*lead, *tail] if word not in verdicts and (word.has("denial") or says(word, "without"))]
    if _is_excepted(count):
        count.near(-1).tags = frozenset({"exception"})
    return "failures" if verdicts[0].has("failure") != (bool(turns) != _is_excepted(count)) else "total"


def _asks_about(word: Token) -> bool:
    return word.has("rate", "chance", "wh") and not word.has("them")


def _is_trial(word: Token) -> bool:
    return word.has("pull") and is_past(word) and not word.has(*OUTCOMES)


def _ends_verdict(word: Token) -> bool:
    return says(word, "to", "for", "whether", "that", "until") or word.is_mark("(")


def find_allocations(readings: list[Reading]) -> None:
    """Where only the regret is wanted, "12 of 30 days" and "30% of 200 pulls" tell how the rounds were shared out."""
    for part, whole in pairwise(each for each in readings if each.is_one):
        is_share = says(part.near(1), "of", "out of") and whole.sentence is part.sentence and whole.at - part.at < 5
        is_open = part.role in ("total", "estimate", *OPEN) and not has(part.clause, *OUTCOMES, "rate", "prize")
        if is_share and is_open and whole.role == "pulls":
            part.role, whole.role = "pulls" if part.is_whole else "chance", "horizon"
