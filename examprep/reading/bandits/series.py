"""Rewards that are known by where they stand: in a log, after a round, or as all that a step size lacks."""

from examprep.reading.bandits.facts import MEANS, WORDS
from examprep.reading.bandits.readings import Reading
from examprep.reading.spots import has


def find_log(readings: list[Reading]) -> None:
    """In "X: 1, Y: 0, X: 1" nothing stands between the numbers but names, and one comes twice."""
    names = {
        each: [word for word in each.mention.before if word.kind != "mark" and not word.has("and", "arm-only")]
        for each in readings
    }
    entries = [
        each
        for each in readings
        if each.is_one and has(names[each][-1:], "name") and (len(names[each]) == 1 or each is readings[0])
    ]
    if (
        len(entries) == len(readings) > max(len({names[each][-1].text for each in entries}), 3)
        and readings[0].role not in MEANS
    ):
        for each in entries:
            each.role = "rewards"


def find_stream(readings: list[Reading]) -> None:
    """Where one estimate is moved by a step size, the only list can be nothing but its rewards."""
    lists = [each for each in readings if not each.is_one]
    if len(lists) != 1 or any(each.role in ("arms", "rewards") for each in readings):
        return
    has_start = any(each.is_one and each.role in ("start", "estimate") for each in readings)
    is_named = has(lists[0].mention.lead, "true", "expected", "count", "average")
    if lists[0].role in ("count", "level") or (has_start and not is_named):
        lists[0].role = "rewards"


def find_dated(readings: list[Reading]) -> None:
    """In "Review 25 is an 84" the only number that follows a round is its reward."""
    for reading in readings if len(readings) == 1 else []:
        is_dated = any(word.use == WORDS["round"] for word in reading.here.before(5)) and not reading.mention.subjects
        is_bare = (
            reading.is_one and not reading.near(1).has("unit") and not reading.sentence.has("count", "sum", "true")
        )
        if (
            is_dated
            and is_bare
            and reading.role in ("pulls", "count", "level", "average")
            and not has(reading.mention.lead, "average", "up-to")
        ):
            reading.role = "rewards"
