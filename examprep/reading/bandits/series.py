"""Rewards that are known by where they stand: in a log, in rows, after a record, or as all that a step size lacks."""

from itertools import groupby
from operator import attrgetter

from examprep.reading.bandits.counts import FEW
from examprep.reading.bandits.facts import MEANS, OPEN, WORDS
from examprep.reading.bandits.readings import Reading
from examprep.reading.sentences.spots import has, says

STARTS = ("start", "estimate", "average", "rate")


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
