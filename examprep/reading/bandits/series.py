"""Roles that are known by where a number stands: in a parallel clause, a log, a row, or after a record."""

from itertools import groupby, pairwise
from operator import attrgetter

from examprep.reading.bandits.counts import FEW
from examprep.reading.bandits.facts import BELIEFS, MEANS, OF_THE_BANDIT, OPEN, WORDS
from examprep.reading.bandits.forms import is_unknown
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.spots import EDGE, has, says

STARTS = ("start", "estimate", "average", "rate")
WHOLE_OR_NOT = (*MEANS, "total", "rewards")
NO_MODELS = ("", "things", "exploit", "inverse", *BELIEFS, *OF_THE_BANDIT)


def find_log(readings: list[Reading]) -> None:
    """In "X: 1, Y: 0, X: 1" nothing stands between the numbers but names, and one comes twice."""
    words = [[word for word in each.mention.before if word.kind != "mark"] for each in readings]
    leads = [[word for word in own if not word.has("and", "arm-only")] for own in words]
    are_named = all(has(lead[-1:], "name") for lead in leads) and all(len(lead) == 1 for lead in leads[1:])
    if are_named and len(readings) > max(len({lead[-1].text for lead in leads}), 3) and readings[0].role not in MEANS:
        for each in readings if all(each.is_one for each in readings) else []:
            each.role = "rewards"


def find_rows(readings: list[Reading]) -> None:
    """Lists of several lengths cannot each have a value for every arm."""
    for roles in (("count", "level", "rewards", "average"), ("pulls", "draw")):
        lists = [each for each in readings if each.role in roles and not each.is_one and not each.sentence.is_request]
        is_named = any(has(each.mention.lead, "average", "true", "expected", "estimate", "count") for each in lists)
        if len({len(each.values) for each in lists}) > 1 and not is_named:
            for each in lists:
                each.role = "rewards"


def find_stream(readings: list[Reading], is_part: bool) -> None:
    """Where a step size moves one estimate and no reward is named, the list or the later numbers are the rewards."""
    for each in (each for each in readings[:2] if each.is_one and not any(one.role in MEANS for one in readings)):
        is_stated = says(each.near(-2), "it", "score", "rating") and says(each.near(-1), "stands at", "sits at", "is")
        each.role = "estimate" if is_stated and each.role in (*OPEN, "rewards") else each.role
    if any(each.role in ("arms", "rewards") for each in readings):
        return
    starts = [each for each in readings if each.is_one and each.role in ("start", "estimate", "average")]
    lists = [each for each in readings if not each.is_one]
    if len(lists) == 1:
        is_fed = starts or has(lists[0].mention.lead, "rate", "score")
        is_named = has(lists[0].mention.lead, "true", "expected", "count", "average")
        lists[0].role = "rewards" if lists[0].role in OPEN or (is_fed and not is_named) else lists[0].role
    elif not lists:
        starts = [each for each in starts if each.mention.subjects or has(each.mention.lead, *STARTS)]
        start = next(iter(starts), None)
        for each in readings[readings.index(start) + 1 :] if start else readings:
            is_named = has(each.mention.lead, "average", "estimate", "true", "expected", "count", "restart")
            is_named |= not has(each.here.before(each.at), "afterwards", "pay", "level", "rate", "sequel")
            if _is_amount(each) and not is_named and (each.sentence is not start.sentence if start else is_part):
                each.role = "rewards"


def find_news(readings: list[Reading], stem: list[Reading]) -> None:
    """After a record, the one amount that is told of a further pull is its reward: "The next table leaves 11"."""
    seen = {each.role for each in stem}
    for _, group in groupby(readings, key=attrgetter("sentence")):
        own = list(group)
        has_record = "rewards" in seen or (not seen.isdisjoint({"average", "estimate"}) and seen & {"pulls", "count"})
        amounts = [each for each in own if _is_amount(each) or (each.role == "total" and "total" not in seen)]
        for each in amounts:
            words = each.here.before(each.at)
            is_dated = any(word.use == WORDS["round"] for word in words[-6:]) and not has(words[-6:], "up-to")
            is_dated &= len(own) == 1
            is_next = has_record and has(words, "afterwards") and bool(stem or each.sentence.previous)
            is_only = sum(other.number == each.number and not other.first.has("spelt") for other in own) == 1
            is_named = has(each.mention.lead, "average", "estimate", "true", "expected", "sum", "count", "level")
            if (is_dated or is_next) and is_only and _is_told(each) and not is_named:
                each.role = "rewards"
        seen |= {each.role for each in own}


def _is_amount(reading: Reading) -> bool:
    is_open = reading.role in (*OPEN, "average") or (reading.role == "pulls" and not reading.near(1).has("unit"))
    is_count = reading.first.has("times") or (reading.first.has("spelt") and bool(reading.first.value <= FEW))
    return is_open and reading.is_one and not is_count and not reading.mention.subjects


def _is_told(reading: Reading) -> bool:
    """Unlike the new value of "falls to 2" and the counts of "9 times" and "after 4"."""
    is_count = reading.near(1).has("unit", "afterwards", "out-of", "minutes")
    is_count |= reading.near(-1).has("span", "afterwards", "towards") and not reading.near(-2).has("prize")
    return not (is_count or reading.mention.subjects)


def by_echo(reading: Reading, earlier: list[Reading]) -> str:
    """A clause that leaves out what the one before has said: "2 for X and 6 for Y", "X had 30 pulls and Y only 9"."""
    if not earlier or not reading.is_one or earlier[-1].role in NO_MODELS:
        return ""
    model, after = earlier[-1], reading.near(1)
    is_next = reading.near(-1).has("and") and model.near(1).text == after.text and says(after, "for", "(")
    is_less = says(reading.near(-1), "only") and len(reading.mention.lead) < 4 and after.kind == "mark"
    return model.role if (is_next and model.role in MEANS and not reading.near(2).is_value) or is_less else ""


def by_likeness(reading: Reading, earlier: list[Reading], is_above: bool = False) -> str:
    """The role of the earlier number that stands most like it: "north 0.55 from 40 visits and south 0.5 from 10"."""
    models = [each for each in earlier if each.role not in NO_MODELS]
    models = [each for each in models if reading.is_whole or each.role not in ("pulls", "failures", "count")]
    if not models:
        return ""
    previous, before = None if is_above else earlier[-1], reading.near(-1)
    is_next = previous is models[-1] and models[-1].near(3) is reading.first
    if previous and is_next and previous.near(-1).has("name") and before.has("name"):
        return previous.role  # "north 0.6, south 0.35"
    roles_before = {one: other.role for other, one in pairwise(earlier)}
    scores = {model: _likeness(model, reading) for model in reversed(models)}
    for model in models if previous else []:
        scores[model] += (roles_before.get(model) == earlier[-1].role) + 0.5 * (model is models[0])
    if previous in scores:
        scores[earlier[-1]] += -2 if len({each.role for each in models}) > 1 else 1  # roles take turns
    best = max(scores, key=scores.__getitem__)
    is_apart = best is not previous or best.number != reading.number or is_unknown(before) or before.has("name")
    return best.role if (is_apart or before.kind == "label") and scores[best] >= (3.5 if is_above else 1) else ""


def _likeness(model: Reading, reading: Reading) -> float:
    is_followed_alike = model.near(1).text == reading.near(1).text and model.near(1).kind == "word"
    signs = [
        (2, model.near(-1).text == reading.near(-1).text != EDGE.text),
        (3 if model.near(1).has("out-of") else 1.5, is_followed_alike),
        (1.5, model.is_whole == reading.is_whole),
        (0.9, model.is_whole != reading.is_whole and model.role in WHOLE_OR_NOT),
        (1, not model.is_one and not reading.is_one),
    ]
    return sum(weight for weight, holds in signs if holds)
