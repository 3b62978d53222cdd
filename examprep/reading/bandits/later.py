"""Pulls that come on top of the statistics given before them."""

from collections import Counter, defaultdict
from itertools import pairwise

import sympy

from examprep.problem.bandit import Pull
from examprep.reading.bandits.facts import SUMMARIES, TALLIES, Fact, Firsts
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.names import EVERY, GROUPS
from examprep.reading.sentences.paper import Doubt

MOST_LATER = 2000  # pulls that a later count may stand for


def later_facts(facts: list[Fact], firsts: Firsts) -> set[Fact]:
    """Counts go with what they count: "three more pulls pay 1, 0 and 1", "5 more pulls bring 3 wins"."""
    later = {fact for fact in facts if _comes_later(fact, firsts)}
    for one, other in (pair for pair in pairwise(facts) if pair[0].arm == pair[1].arm):
        if one.role == "pulls" and one.is_later:
            if other.role == "rewards" and other in later and len(other.value) == one.value:
                later.add(one)
            elif other.role in ("total", "failures") and one in later:
                later.add(other)
        elif one in later and one.role == "rewards" and other.role == "pulls" and other.is_later:
            later.add(other)
    return later


def _comes_later(fact: Fact, firsts: Firsts) -> bool:
    """Whether it tells of pulls on top of statistics that were given before it."""
    if fact.role not in ("rewards", *TALLIES):
        return fact.role == "pull"
    is_further = fact.role == "rewards" and (len(fact.value) == 1 or firsts[fact.arm, "rewards"] is not fact)
    if fact.arm is None or is_further:
        return True
    keys = [(None, "pull"), *((fact.arm, role) for role in (*SUMMARIES, "pulls", "rewards", "beta"))]
    keys += [] if fact.arm in GROUPS else [(EVERY, "pulls")]
    earlier = [firsts[key] for key in keys if key in firsts and firsts[key].start < fact.start]
    if fact.role == "rewards":
        if fact.is_later:
            return any(each.role in (*SUMMARIES, "pull", "beta") for each in earlier)
        is_counted = any(each.role == "pulls" and each.value == len(fact.value) for each in earlier)
        is_counted &= not fact.passage.has("alpha")  # a step size moves the estimate, whatever the count
        return not is_counted and any(each.role in (*SUMMARIES, "pull") and each.role != "average" for each in earlier)
    is_only = sum(role in (*TALLIES, "rewards") for _, role in firsts) == 1 and fact.role != "pulls"
    if is_only and fact.tokens[0].has("spelt") and (fact.arm, "prior") in firsts and not fact.passage.has("pull"):
        return fact.is_later  # "and then it fails three times"
    return fact.is_later and any(_is_added_to(each, fact) for each in earlier)


def _is_added_to(record: Fact, count: Fact) -> bool:
    is_apart = record.passage is not count.passage
    if record.role in ("pull", "posterior", "beta") or (record.role == count.role and is_apart):
        return True
    is_alike = record.role in ("rewards", count.role) or (record.role in ("estimate", "total") and is_apart)
    return is_alike and not record.is_later


def add_later(book: Ledger, facts: list[Fact]) -> None:
    tallies: dict[tuple[object, object], dict[str, Fact]] = defaultdict(dict)
    listed: Counter[tuple[object, object]] = Counter()
    for fact in facts:
        listed[fact.arm, fact.passage] += len(fact.value) if fact.role == "rewards" else 0
        if fact.role in TALLIES and tallies[fact.arm, fact.passage].setdefault(fact.role, fact) is not fact:
            raise _unclear_addition(fact)
    facts = _without_glosses(facts)
    lists = [fact for fact in facts if fact.role == "rewards" and len(fact.value) > 1 and not fact.is_later]
    if book.has("rewards") and lists:
        raise _unclear_addition(lists[0])
    for fact in facts:
        arm, key = fact.arm if fact.arm not in GROUPS else None, (fact.arm, fact.passage)
        if fact.arm == EVERY:
            raise _unclear_addition(fact)
        if fact.role == "pull":
            book.add([fact.value], fact)
        elif fact.role == "rewards":
            book.add([Pull(arm=arm, reward=reward) for reward in fact.value], fact)
            book.is_ordered &= len(fact.value) == 1 or len(book.arms) == 1
        elif (tally := tallies.pop(key, None)) and not (tally.keys() == {"pulls"} and _is_listed(fact, listed)):
            if listed[key]:
                raise _unclear_addition(fact)
            book.add([Pull(arm=arm, reward=reward) for reward in _rewards_of(tally)], fact)
            book.is_ordered = False


def _is_listed(count: Fact, listed: Counter[tuple[object, object]]) -> bool:
    """Whether it only counts the rewards that are listed: its arm's, or those of all in "the next four rounds"."""
    in_all = sum(size for (_, passage), size in listed.items() if passage is count.passage)
    return bool(count.value == listed[count.arm, count.passage] or (count.is_loose and count.value == in_all))


def _without_glosses(facts: list[Fact]) -> list[Fact]:
    """A reward told before a log has ended can only be repeating one of its pulls."""
    logged = [fact for fact in facts if fact.role == "pull"]
    ends = {fact.passage: fact.tokens[-1].end for fact in logged}
    glosses = [fact for fact in facts if fact.role == "rewards" and fact.start < ends.get(fact.passage, 0)]
    told = [(each.value.arm, [each.value.reward]) for each in logged]
    for gloss in glosses:
        if gloss.start < logged[0].start or (gloss.arm, gloss.value) not in told:
            raise _unclear_addition(gloss)
    return [fact for fact in facts if fact not in glosses]


def _unclear_addition(fact: Fact) -> Doubt:
    return Doubt(f"It is not clear how {fact.quoted} adds to the record.")


def _rewards_of(tally: dict[str, Fact]) -> list[sympy.Expr | None]:
    """ "Five more pulls, three of them wins" as rewards."""
    pulls, wins, losses = (tally[role].value if role in tally else None for role in TALLIES)
    if pulls is not None and (wins is None) != (losses is None):
        wins, losses = (pulls - losses, losses) if wins is None else (wins, pulls - wins)
    counts = [sympy.S(count or 0) for count in (wins, losses, pulls if wins is losses is None else 0)]
    if pulls not in (None, sum(counts)) or not all(count.is_Integer and 0 <= count <= MOST_LATER for count in counts):
        raise _unclear_addition(next(iter(tally.values())))
    return [sympy.S.One] * int(counts[0]) + [sympy.S.Zero] * int(counts[1]) + [None] * int(counts[2])
