"""Entering the facts that hold for a part in its ledger, and settling what their words left open."""

from collections import Counter
from dataclasses import replace
from typing import Any

import sympy

from examprep.reading.bandits.facts import BELIEFS, MEANS, OF_AN_ARM, OPEN, SUMMARIES, TALLIES, Fact, Firsts
from examprep.reading.bandits.later import MOST_LATER, add_later, later_facts
from examprep.reading.bandits.ledger import Ledger, expectation
from examprep.reading.bandits.names import BEST, EVERY, GROUPS, REST, WORSE, WORST
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import has, says


def entered(names: list[str], facts: list[Fact], is_binary: bool) -> Ledger:
    book = Ledger({name: {} for name in names}, totals=[fact for fact in facts if fact.role == "horizon"])
    facts = _with_constant_reward(facts) if len(names) == 1 else facts
    facts = _with_owners(book, [fact for fact in facts if fact.role in (*OF_AN_ARM, "pull")])
    facts = _without_false_events(facts)
    firsts = {(fact.arm, fact.role): fact for fact in reversed(facts)}
    later = later_facts(facts, firsts)
    known = [fact for fact in facts if fact not in later]
    for fact in known:
        if fact.arm not in GROUPS and fact.role not in OPEN:
            _enter(book.arms[fact.arm or ""], fact, firsts, later)
    for fact in sorted(known, key=lambda fact: fact.role not in MEANS):  # which tell the best arm
        if fact.arm in GROUPS:
            _share_out(book, fact)
    listed = sum(len(fact.value) for fact in later if fact.role == "rewards")
    lengths = [fact for fact in known if len(names) == 1 and fact.role == "count" and fact.value == listed > 1]
    unsettled = [fact for fact in known if fact.arm not in GROUPS and fact.role in OPEN and fact not in lengths]
    _settle_open(book, unsettled, firsts, is_binary)
    add_later(book, [fact for fact in facts if fact in later])
    _tidy(book)
    return book


def as_one_run(facts: list[Fact]) -> list[Fact]:
    """Where only the reward of the whole run is told, its regret needs no arm but the best. Otherwise, none."""
    means = [fact for fact in facts if fact.role in ("mean", "average", "level") and fact.arm is not None]
    counts = [fact for fact in facts if fact.role in ("pulls", "horizon") and not (fact.arm or fact.is_later)]
    others = [fact for fact in facts if fact not in means + counts and fact.role != "arms"]
    if not means or len(counts) != 1 or len(others) != 1 or others[0].arm or len(others[0].tokens) > 1:
        return []
    best, earned, amount = max(means, key=lambda fact: fact.value), others[0], others[0].tokens[0].value
    is_known = best.arm == BEST or (len(means) > 1 and all(fact.arm not in GROUPS for fact in means))
    words = next((line.tokens for line in earned.passage.sentences if earned.tokens[0] in line.tokens), [])
    is_average = earned.role in MEANS and has(words, "learner") and has(words, "per-round")
    is_average &= not (has(words, "estimate"))
    is_total = earned.role in ("total", "rewards") or (earned.role == "count" and has(words, "pay"))
    if not is_known or not (is_average or (is_total and amount > 2 * abs(best.value))):
        return []
    total = replace(earned, role="total", value=amount * counts[0].value if is_average else amount, is_later=False)
    return [replace(best, role="mean", arm=BEST), replace(counts[0], role="pulls"), total]


def _with_constant_reward(facts: list[Fact]) -> list[Fact]:
    """ "Every reward is 3. What is the estimate after five?" """
    told = [fact for fact in facts if fact.role in ("rewards", "pull", *TALLIES)]
    if [fact.role for fact in told] != ["rewards", "pulls"] or told[0].arm != EVERY or len(told[0].value) > 1:
        return facts
    repeated = replace(told[0], value=told[0].value * int(min(told[1].value, MOST_LATER)), arm=None)
    return [repeated if fact is told[0] else fact for fact in facts]


def _with_owners(book: Ledger, facts: list[Fact]) -> list[Fact]:
    """A lone arm owns everything. Among several, a count without a firm owner is that of all the rounds."""
    names, kept = list(book.arms), []
    counts = [fact for fact in facts if fact.role == "pulls"]
    planned = {fact.arm for fact in facts if fact.role in ("chance", "remainder")}
    summarised = {fact.arm for fact in facts if fact.role in SUMMARIES} - planned
    for fact, following in zip(facts, [*facts[1:], None], strict=False):
        is_loose = fact.role == "pulls" and fact.is_loose
        is_paid = following is not None and following.arm is None and following.role in ("rewards", "total")
        is_stage = len(names) == 1 and fact.role == "pulls" and any(_lists_more(each, fact) for each in facts)
        is_of_run = is_loose and not fact.is_later and _is_total(fact, counts, summarised, names)
        if is_stage or is_of_run or (is_loose and fact.arm in planned):
            book.totals.append(fact)
        elif fact.role == "pull" or (fact.arm is not None and not (len(names) == 1 and fact.arm == EVERY)):
            kept.append(fact)
        elif fact.arm == EVERY and fact in counts[1:] and not says(fact.passage.tokens, "each", "every"):
            book.totals.append(fact)  # "all arms together were played 45 times"
        elif fact.arm == EVERY and fact.role in TALLIES and fact.value != 1:
            raise Doubt(f"{fact.quoted} is given for each arm, but only one arm was found.")
        elif len(names) == 1 or fact.role in ("prior", "beta", "start", "preference"):
            kept.append(replace(fact, arm=names[0] if len(names) == 1 else EVERY))
        elif fact.role in ("pulls", "count") and not (fact.is_later and is_paid):
            book.totals.append(fact)
        elif fact.role in MEANS and [each.arm for each in facts if each.role == fact.role] == [None, REST]:
            kept.append(replace(fact, arm=names[0]))  # "one has mean 0.8 and the others 0.5"
        elif fact.role == "gap" and len(names) == 2 and all(each.arm in (None, *GROUPS) for each in facts):
            kept += [replace(fact, arm=names[0], value=sympy.S.Zero), replace(fact, arm=names[1])]  # of nameless arms
        elif (fact.role == "rewards" and fact is not facts[0]) or (fact.role in TALLIES and fact.is_later):
            kept.append(fact)  # of the arm that the method chooses
        else:
            raise fact.without_owner()
    return kept


def _lists_more(listed: Fact, count: Fact) -> bool:
    """Whether a part's "after three rewards" stops short of the stem's list."""
    is_earlier = listed.role == "rewards" and listed.passage is not count.passage and listed.start < count.start
    return is_earlier and not count.is_later and bool(count.value < len(listed.value))


def _without_false_events(facts: list[Fact]) -> list[Fact]:
    """The 7 of "pulled 10 times, with reward 7" is no eleventh pull."""
    records = ("rewards", "pull", "average", "estimate", "total", "failures", "posterior", "beta")
    told = Counter((fact.arm, fact.passage) for fact in facts if fact.role in records)
    counted = {(fact.arm, fact.passage) for fact in facts if fact.role == "pulls" and fact.value not in (0, 1)}
    lone = {key for key in counted if told[key] == 1}
    single = {fact for fact in facts if fact.role == "rewards" and len(fact.value) == 1 and not fact.is_later}
    false = {fact for fact in single if (fact.arm, fact.passage) in lone}
    return [replace(fact, role="payoff", value=fact.value[0]) if fact in false else fact for fact in facts]


def _is_total(fact: Fact, counts: list[Fact], summarised: set[str | None], names: list[str]) -> bool:
    """A loose count is the whole run's if its arm has another, or if it is the only count and nothing goes with it."""
    rivals = [other for other in counts if other is not fact and not other.is_later]
    rivals = [other for other in rivals if other.arm in (fact.arm, EVERY) or (len(names) == 1 and fact.arm is None)]
    if len(names) == 1:
        return any(other.value < fact.value for other in rivals)
    is_only = {other.arm for other in counts} <= {fact.arm, None} and fact.arm not in summarised
    is_only &= not any(other.value > fact.value for other in rivals)
    return is_only or any(not other.is_loose or other.value < fact.value for other in rivals)


def _enter(arm: dict[str, Any], fact: Fact, firsts: Firsts, later: set[Fact]) -> None:
    role, first = fact.role, firsts[fact.arm, fact.role]
    if arm.get(role, fact.value) != fact.value and first.passage is fact.passage:
        raise Doubt(f"The {OF_AN_ARM[role]} of {fact.arm} is given as both {first.quoted} and {fact.quoted}.")
    is_again = role in TALLIES and first is not fact and first.passage is fact.passage and not fact.is_loose
    if is_again and any(fact.tokens[0] in line.tokens for line in fact.passage.sentences if not line.is_request):
        raise Doubt(f"It is not clear whether the second {fact.quoted} repeats the first or adds to it.")
    outcomes = [firsts[key] for kind in ("total", "failures", "rewards") if (key := (fact.arm, kind)) in firsts]
    is_overtaken = role == "posterior" and any(each.start > fact.start and each not in later for each in outcomes)
    is_overtaken &= not fact.passage.has("included")
    told = {each.role: each.value for each in [*outcomes, firsts.get((fact.arm, "pulls"), fact)]}
    if is_overtaken and (told.get("total"), told.get("pulls")) == (fact.value[0] - 1, sum(fact.value) - 2):
        raise Doubt(f"It is not clear whether {fact.quoted} already holds the pulls that follow it.")
    arm["beta" if is_overtaken else role] = fact.value


def _share_out(book: Ledger, fact: Fact) -> None:
    """What is said of each arm, of the others, or of the best or the worse one."""
    role = "pulls" if fact.role == "count" else "average" if fact.role in OPEN else fact.role
    fact = replace(fact, role=role)
    lacking = [name for name, arm in book.arms.items() if role not in arm]
    if fact.arm in (BEST, WORST):
        lacking = _best(book, fact, lacking)
    elif fact.arm == WORSE:
        lacking = [name for name in lacking if role in (*MEANS, "gap") or name not in _best(book, fact, lacking)]
        if len(lacking) != 1 and not fact.passage.has("each"):
            raise fact.without_owner()
    elif fact.arm == REST and (not lacking or len(lacking) == len(book.arms)):
        raise fact.without_owner()
    elif fact.arm == EVERY and not lacking and (role, fact.value) == ("pulls", 1):
        return  # "UCB1 first plays each arm once"
    elif fact.arm == EVERY and not lacking and any(arm[role] != fact.value for arm in book.arms.values()):
        raise Doubt(f"{fact.quoted} is given for every arm, but each has its own {OF_AN_ARM[role]}.")
    for name in lacking:
        book.arms[name][role] = fact.value


def _best(book: Ledger, fact: Fact, lacking: list[str]) -> list[str]:
    means = {name: arm[role] for name, arm in book.arms.items() for role in reversed(MEANS) if role in arm}
    means |= {name: expectation(arm["pays"]) for name, arm in book.arms.items() if "pays" in arm}
    means = means or {name: -arm["gap"] for name, arm in book.arms.items() if "gap" in arm and fact.role not in MEANS}
    top = (min if fact.arm == WORST else max)(means.values(), default=-sympy.oo)
    if fact.role in MEANS and (fact.value == top or (fact.value > top and lacking)):
        return lacking[:1] if fact.value > top else []
    tied = [name for name, mean in means.items() if mean == top]
    if fact.role in MEANS or len(tied) != 1 or len(means) < len(book.arms):
        raise fact.without_owner()
    return tied


def _settle_open(book: Ledger, facts: list[Fact], firsts: Firsts, is_binary: bool) -> None:
    """Give each number whose words left it open the one role that its arm still lacks."""
    uncounted = {name for name in book.arms if book.count(name) is None} - {fact.arm for fact in facts}
    are_counted = len(uncounted) < max(len(book.arms) - 1, 1) or len(book.arms) == 2
    for fact in sorted(facts, key=lambda fact: (fact.role != "count", -fact.value)):
        name = fact.arm or ""
        arm, pulls, wins = book.arms[name], book.count(name), firsts.get((name, "total"))
        has_level, has_outcomes = bool(arm.keys() & {*MEANS}), bool(arm.keys() & {"total", "failures", "rewards"})
        role = ""
        if fact.role == "level" and has_level and _are_shares(facts, book):
            role = "chance"
        elif fact.role == "count" and pulls is None and not wins and fact.value < arm.get("failures", 0):
            role = "total"  # fewer than the failures, so not the pulls
        elif fact.role == "count" and pulls is None and (has_level or wins) and are_counted:
            role = "pulls" if has_level or (wins and wins.start > fact.start and wins.value <= fact.value) else ""
        elif not has_level and not has_outcomes and pulls is not None and fact.role != "level":
            is_sum = fact.value > 1 or fact.value == 0 if fact.role == "payoff" else is_binary and fact.value <= pulls
            role = "total" if is_sum and fact.value.is_Integer else ""
        elif not has_level and not has_outcomes and (len(book.arms) > 1 or pulls is not None):
            is_one_each = sorted(each.arm or "" for each in facts) == sorted(book.arms)
            may_be_total = pulls is not None and fact.value > 1 and len(book.arms) > 1
            role = "average" if (fact.role != "count" or is_one_each) and not may_be_total else ""
        if role:
            arm[role] = replace(fact, role=role).value
        else:
            fact.release()


def _are_shares(facts: list[Fact], book: Ledger) -> bool:
    """Whether they give each arm its share of the rounds, or all but one that has "the rest"."""
    total, lacking = sum(fact.value for fact in facts), len(book.arms) - len({fact.arm for fact in facts})
    is_whole = (lacking == 0 and total == 1) or (lacking == 1 and total < 1 and facts[0].passage.has("rest"))
    is_whole = is_whole and not facts[0].passage.has("even", "explore")
    return bool(is_whole and len(facts) + lacking == len(book.arms) > 1 and all(fact.value > 0 for fact in facts))


def _tidy(book: Ledger) -> None:
    listed = Counter(pull.arm for pull in book.history)
    was_counted = book.has("total") and all("pulls" in arm for arm in book.arms.values())
    for name, arm in book.arms.items():
        _settle_belief(name, arm)
        has_summary = bool(arm.keys() & {"estimate", "total", "failures", "rewards", "posterior"})
        has_summary |= "average" in arm and (len(book.arms) == 1 or len(book.history) < 3)
        if arm.get("pulls") == listed[name] > 0 and not has_summary:
            del arm["pulls"]  # it only says how many pulls are listed
    for name, arm in book.arms.items() if book.has("rewards") or was_counted else []:
        if listed[name] and not arm.keys() & {*TALLIES, "rewards", "estimate", "posterior"}:
            arm["pulls"] = sympy.S.Zero  # its record is a list of one
    if len(book.arms) > 1 and all(arm.get("gap") and not arm.keys() & {*MEANS} for arm in book.arms.values()):
        book.arms["best"] = {}  # only the worse arms are listed
    lacking = [arm for arm in book.arms.values() if "gap" not in arm]
    are_worse = all(arm.get("gap", 1) for arm in book.arms.values())
    if len(lacking) == 1 < len(book.arms) and are_worse and not lacking[0].keys() & {*MEANS}:
        lacking[0]["gap"] = sympy.S.Zero  # some arm is the best


def _settle_belief(name: str, arm: dict[str, Any]) -> None:
    """A Beta that is called neither is the prior of any outcomes given, and else the posterior."""
    if "beta" in arm:
        role = "prior" if arm.keys() & {"total", "failures", "rewards", "estimate", "pulls"} else "posterior"
        if arm.setdefault(role, arm["beta"]) != arm.pop("beta"):
            raise Doubt(f"It is not clear which Beta distribution is the {role} of {name}.")
    if not all(isinstance(arm[role], tuple | sympy.Tuple) and None not in arm[role] for role in BELIEFS if role in arm):
        raise Doubt(f"A Beta distribution of {name} does not have two parameters.")
    arm |= {role: tuple(arm[role]) for role in BELIEFS if role in arm}
