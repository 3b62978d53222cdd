"""The rounds of a part, checked against its pulls: the horizon, the t of ln t, and a stretch asked about."""

from typing import Any

import sympy

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.places import spots_in
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import has


def rounds(context: Context, uses_ucb: bool, is_bound: bool) -> dict[str, Any]:
    if any(line.has("phase") for line in context.piece.requests):  # the first of explore-then-commit
        counts = {context.book.count(name) for name in context.book.arms}
        if len(counts) > 1 or context.book.history:
            raise Doubt("It is not clear which pulls belong to the exploration phase.")
        return {}
    _give_remainder(context)
    _count_from_date(context)
    _count_from_index(context)
    _cut(context)
    return {"horizon": _horizon(context, is_bound), "t": _time(context, uses_ucb)}


def _give_remainder(context: Context) -> None:
    book = context.book
    if context.stated("left") and not book.has("remainder"):
        raise Doubt("It is not clear which arm gets the remaining rounds.")
    is_counted = book.has_counts or (book.totals and context.given.epsilon is None)
    for name in (name for name, arm in book.arms.items() if "remainder" in arm and is_counted):
        others = [book.count(other) for other in book.arms if other != name]
        if (more := context.one("left")) is not None and (own := book.count(name)) is not None:
            book.arms[name]["pulls"] = own + more
            continue
        if None in others or not book.totals:
            raise Doubt(f"It is not clear how many rounds go to {name}.")
        book.totals = [max(book.totals, key=lambda fact: fact.value)]
        book.arms[name]["pulls"] = book.totals[0].value - sympy.Add(*others)


def _count_from_date(context: Context) -> None:
    """An average to which the 10th reward, or R_10, is added rests on nine."""
    book, (arm, *others) = context.book, context.book.arms.values()
    if others or arm.keys() != {"estimate"} or book.totals or not book.history or context.given.alpha is not None:
        return
    rewards = next((fact for fact in context.facts if fact.role == "rewards"), None)
    subject = rewards.tokens[0].subject if rewards else None
    before = [fact for fact in context.facts if rewards and fact.start < rewards.start][-1:]
    closing = [here.token for here in spots_in(context.sentences) if has(here.before(2), "up-to")]
    dates = [fact.value for fact in before if fact.role == "round" and fact.tokens[0] not in closing]
    dates += [sympy.Integer(subject.sub)] if subject and subject.sub.isdecimal() else []
    if len({*dates}) == 1 and dates[0] > 1 and not context.has("alpha", "weighting"):
        arm["pulls"] = dates[0] - 1


def _count_from_index(context: Context) -> None:
    """The average Q_n to which R_n is added rests on n - 1 rewards."""
    symbols = {fact.role: fact.tokens[0].subject.name for fact in context.facts if fact.tokens[0].subject}
    if [symbols.get(role) for role in ("estimate", "rewards", "pulls")] == ["Qn", "Rn", "n"]:
        if any("n+1)" in line.text.replace(" ", "") for line in context.sentences):
            raise Doubt("It is not clear whether n counts the new reward.")
        for arm in context.book.arms.values():
            arm["pulls"] -= 1


def _is_asked(fact: Fact, context: Context) -> bool:
    """Whether it stands in a request, and does not only date a reward that the request gives."""
    later = [each for each in context.facts if each.passage is fact.passage and each.start > fact.start]
    is_dating = any(each.role == "rewards" for each in later)
    return any(fact.tokens[0] in line.tokens for line in context.piece.requests) and not is_dating


def _is_so_far(count: Fact, context: Context) -> bool:
    """The 3 of a request's "after 3 rounds" or "at the end of round 3"."""
    places = spots_in(context.piece.requests)
    return any(here.token is count.tokens[0] and has(here.before(3), "up-to", "last") for here in places)


def _cut(context: Context) -> None:
    """Keep only the rounds that are asked about."""
    book, stated = context.book, [fact for fact in context.facts if fact.role == "window"]
    if any(_is_so_far(fact, context) for fact in book.totals):
        book.spell_out()
    early = [fact for fact in book.totals if book.before == 0 and fact.value < len(book.history)]
    early = [fact for fact in early if _is_so_far(fact, context)]
    stated += [Fact("window", (sympy.S.One, fact.value), fact.tokens, fact.passage) for fact in early]
    asked = [fact for fact in stated if _is_asked(fact, context) or fact.value[1] == -1]
    for fact in (fact for fact in stated if fact not in asked):
        is_other_half = fact.value == (1, sympy.S.Half) and any(each.value[0] == sympy.S.Half for each in asked)
        if fact.value not in ((1, book.played), (1, book.before)) and not is_other_half:
            raise Doubt(f"It is not clear what is meant for the rounds of {fact.quoted}.")
    if not asked:
        return
    book.spell_out()
    (first, last), size = asked[0].value, len(book.history)
    if first == 1 and (last == book.played or (last == size and book.played is None)):
        return
    if first == 1 and last.is_Integer and book.played is None and not size:
        book.totals.append(Fact("horizon", last, asked[0].tokens, asked[0].passage))
        return
    if first == 1 and last.is_Integer and last > 0 and book.before:  # counted from the start, or among the new ones
        last = last - book.before if last > book.before else last if book.before > size else sympy.S.Zero
    first = size + 1 + first if first < 0 else first if first.is_Integer else first * size + 1
    last = sympy.Integer(size) if last < 0 else last if last.is_Integer else last * size
    is_listed = book.is_ordered and (book.before == 0 or first == 1)
    if len(asked) > 1 or not is_listed or not (first.is_Integer and last.is_Integer and 1 <= first <= last <= size):
        raise Doubt("It is not clear which pulls fall in the rounds that are asked about.")
    book.history, book.places, book.totals = book.history[first - 1 : last], book.places[first - 1 : last], []


def _horizon(context: Context, is_bound: bool) -> sympy.Expr | None:
    """The number of rounds where the solver needs it. Where the pulls give it, it is checked and left out."""
    book = context.book
    nearest, before, played = context.nearest(book.totals), book.before, book.played
    if before is None or played is None or is_bound or (len(book.arms) == 1 and nearest and nearest[0].value > played):
        if len(values := list(dict.fromkeys(fact.value for fact in nearest))) > 1:
            raise Doubt(f"The number of rounds is given as both {values[0]} and {values[1]}.")
        if nearest and nearest[0].is_later and book.has("pulls") and not is_bound and len(book.arms) > 1:
            raise Doubt(f"It is not clear which arms the further {nearest[0].quoted} rounds go to.")
        return values[0] if values else None
    for fact in book.totals:
        is_earlier = fact.passage is not context.piece.own and before <= fact.value <= played
        is_new = fact.value == len(book.history) and (not _is_asked(fact, context) or _is_so_far(fact, context))
        is_of_arms = fact.role == "count" and fact.value == len(book.arms) > 1
        if not (is_earlier or is_new or is_of_arms or fact.value in (before, played)):
            raise Doubt(f"The pulls add up to {played}, but “{fact.tokens[-1].text}” rounds are spoken of.")
    return None


def _time(context: Context, uses_ucb: bool) -> sympy.Expr | None:
    """The t of ln t, where it is stated outright. Hints that take the logarithm of the pulls overrule "t = 9"."""
    book = context.book
    played = None if uses_ucb and len(book.arms) == 1 else book.played
    if played is None and book.history and all("start" in arm for arm in book.arms.values()) and not uses_ucb:
        played = sympy.Integer(len(book.history))
    times = [fact for fact in context.stated("t") if fact.value != 0]
    times = [fact for fact in times if fact.passage in context.piece.scope or not book.history]
    named = [fact for fact in context.facts if fact.role == "round"]
    dates = [each for each in named if each.passage is context.piece.own]
    if len(book.arms) == 1 and played is not None and any(each.value > played + 1 for each in named):
        dates = named
    dates = [each for each in dates if book.is_ordered or _is_asked(each, context) or each.value > 3]  # or a batch
    for fact in dates + ([] if uses_ucb else times):
        slack = 0 if _is_asked(fact, context) else len(book.history)
        is_listed = fact.value == played and (book.history or book.has("rewards"))
        if is_listed and _is_asked(fact, context) and not _is_so_far(fact, context):
            raise Doubt(f"It is not clear whether the pull of round {fact.value} has been counted yet.")
        if played is not None and not played - slack <= fact.value <= played + 1:
            raise Doubt(f"The record has {played} pulls, which does not fit {fact.quoted}.")
    if not uses_ucb:
        return None
    if len({fact.value for fact in times}) > 1:
        raise Doubt(f"t is given as both {times[0].value} and {times[1].value}.")
    if times and book.totals and abs(times[0].value - book.totals[-1].value) > 1 + len(book.history) and played is None:
        raise Doubt(f"It is not clear whether t is {times[0].value} or {book.totals[-1].value}.")
    t = next((fact.value for fact in times + (named if played is None and not book.totals else [])), None)
    if times and _is_asked(times[0], context):
        t = times[0].value - _chosen_before(times[0], book)
    logs = {fact.value for fact in context.facts if fact.role == "log-time"}
    if played is not None and logs in ({played}, {played + 1}) and t in (None, played, played + 1):
        return None if logs == {played} else played + 1
    return t


def _chosen_before(time: Fact, book: Ledger) -> int:
    """The solver counts t up from the first pull that the method chooses, but a t told after them holds them."""
    first = next((at for at, pull in enumerate(book.history) if pull.arm is None), len(book.history))
    return sum(place < time.start for place in book.places[first:])
