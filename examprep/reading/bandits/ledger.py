"""From the facts that hold for one part to its bandit: what was known at first, and the pulls that came after."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import sympy

from examprep.problem.bandit import Arm, Pull
from examprep.reading.bandits.facts import BEST, EVERY, GREEDY, GROUPS, OF_AN_ARM, REST, WORSE, Fact
from examprep.reading.paper import Doubt

TALLIES = ("pulls", "total", "failures")
SUMMARIES = ("estimate", "total", "failures", "posterior", "average")
MOST_LATER = 2000


@dataclass
class Ledger:
    arms: dict[str, dict[str, Any]]  # by name, then role
    history: list[Pull] = field(default_factory=list)
    totals: list[Fact] = field(default_factory=list)  # counts of all the rounds
    is_ordered: bool = True  # whether `history` is in the order played

    def count(self, name: str) -> sympy.Expr | None:
        """An arm's pulls before `history`, if they are known."""
        arm = self.arms[name]
        if "pulls" in arm or "rewards" in arm:
            return arm["pulls"] if "pulls" in arm else sympy.Integer(len(arm["rewards"]))
        if "total" in arm and "failures" in arm:
            return arm["total"] + arm["failures"]
        return sympy.S.Zero if self.history and not any(self.has(role) for role in (*TALLIES, "rewards", "estimate", "beta", "posterior")) else None

    @property
    def before(self) -> sympy.Expr | None:
        """The rounds played before `history`."""
        counts = [self.count(name) for name in self.arms]
        return None if None in counts else sympy.Add(*counts)

    def has(self, role: str) -> bool:
        return any(role in arm for arm in self.arms.values())

    def spell_out(self) -> None:
        """Move a lone arm's rewards into `history`, where they can be cut short."""
        (name, arm), *others = self.arms.items()
        if not others and "rewards" in arm and arm.get("pulls", len(arm["rewards"])) == len(arm["rewards"]):
            arm.pop("pulls", None)
            self.history[:0] = [Pull(arm=name, reward=reward) for reward in arm.pop("rewards")]

    def bandit(self) -> dict[str, Arm]:
        return {name: Arm(**{k: v for k, v in arm.items() if k in Arm.__struct_fields__}) for name, arm in self.arms.items()}


def ledger(names: list[str], facts: list[Fact], is_binary: bool) -> Ledger:
    book = Ledger({name: {} for name in names})
    facts = _with_owners(book, [fact for fact in facts if fact.role in (*OF_AN_ARM, "pull") and not _is_hint(fact)], names)
    first = _first_statements(facts)
    later: list[Fact] = []
    for fact in facts:
        if fact.role == "pull" or _comes_later(fact, first):
            later.append(fact)
        elif fact.arm not in GROUPS:
            _enter(book, fact.arm or "", fact, first)
    _share_out(book, [fact for fact in facts if fact.arm in GROUPS and fact not in later], facts)
    for name in names:
        _settle(name, book.arms[name], book, is_binary)
    _add_later(book, later)
    for name, arm in book.arms.items():  # a count that only says how many rewards are listed
        if arm.get("pulls") == sum(pull.arm == name for pull in book.history) > 0 and not arm.keys() & {"estimate", "total", "failures", "rewards", "posterior"} and ("average" not in arm or len(names) > 1 and len(book.history) > 2):
            del arm["pulls"]
    lacking = [arm for arm in book.arms.values() if "gap" not in arm]
    if len(lacking) == 1 < len(names) and not lacking[0].keys() & {"mean", "average"} and all(arm.get("gap", 1) != 0 for arm in book.arms.values()):
        lacking[0]["gap"] = sympy.S.Zero  # some arm is the best
    return book


def _is_hint(fact: Fact) -> bool:
    return fact.role == "hint" and isinstance(fact.value, tuple)


def _with_owners(book: Ledger, facts: list[Fact], names: list[str]) -> list[Fact]:
    """A lone arm owns everything. Among several, a count without an owner is that of all the rounds."""
    kept = []
    firm = {fact.arm for fact in facts if fact.role == "pulls" and not fact.is_loose}
    loose = [fact for fact in facts if fact.role == "pulls" and fact.is_loose and fact.arm]
    counted = {fact.arm for fact in facts if fact.role == "pulls"}
    for place, fact in enumerate(facts):
        arm = fact.arm
        if fact.role == "pulls" and fact.is_loose and not fact.is_later:
            rivals = [other for other in loose if other.arm == arm and other is not fact]
            is_lone = len(names) > 1 and len(counted - {None}) == 1 and not any(f.role in SUMMARIES and f.arm == arm for f in facts)
            if (arm in firm or (rivals and fact.value > rivals[0].value) or is_lone) and (len(names) > 1 or fact.value not in [f.value for f in facts if f.role == "pulls" and f is not fact]):
                book.totals.append(fact)
                continue
        if fact.role != "pull" and (arm is None or (len(names) == 1 and arm == EVERY)):
            if len(names) == 1:
                arm = names[0]
            elif fact.role in ("prior", "start", "beta", "preference"):
                arm = EVERY
            elif fact.role in ("pulls", "count") and not _is_followed_by_outcome(fact, facts[place + 1 :]):
                book.totals.append(fact)
                continue
            elif fact.role not in ("rewards", *TALLIES):
                raise Doubt(f"It is not clear which arm “{fact.tokens[0].text}” belongs to.")
        kept.append(fact if arm == fact.arm else Fact(fact.role, fact.value, fact.tokens, fact.passage, arm, fact.is_later))
    return kept


def _is_followed_by_outcome(fact: Fact, following: list[Fact]) -> bool:
    return fact.is_later and any(other.arm is None and other.role in ("rewards", "total") for other in following[:1])


def _first_statements(facts: list[Fact]) -> dict[tuple[str | None, str], Fact]:
    return {(fact.arm, fact.role): fact for fact in reversed(facts)}


def _comes_later(fact: Fact, first: dict[tuple[str | None, str], Fact]) -> bool:
    """Whether it tells of pulls on top of statistics that were given before it."""
    if fact.role not in ("rewards", *TALLIES):
        return False
    if fact.arm is None or fact.arm in (GREEDY, BEST) and fact.role == "rewards":
        return True
    if fact.role == "rewards" and (len(fact.value) == 1 or first.get((fact.arm, "rewards")) is not fact):
        return True
    earlier = [first[key] for role in (*SUMMARIES, *TALLIES, "rewards", "pull") if (key := (None if role == "pull" else fact.arm, role)) in first and first[key].start < fact.start]
    if fact.role == "rewards":
        return any(each.role in ("estimate", "posterior", "pull") or (each.role in SUMMARIES and (fact.is_later or each.role != "average")) for each in earlier) and (fact.is_later or not any(each.role == "pulls" and each.value == len(fact.value) for each in earlier))
    is_restated = any(each.role == fact.role or each.role in ("rewards", "pull", "posterior") or (each.role in ("estimate", "total") and not each.is_later and fact.role != "pulls" and each.passage is not fact.passage) for each in earlier if not each.is_later or each.role == fact.role)
    is_new_clause = fact.role != "pulls" and any(each.role == "pulls" and each.is_later for each in earlier) and False
    return (fact.is_later and is_restated) or is_new_clause


def _enter(book: Ledger, name: str, fact: Fact, first: dict[tuple[str | None, str], Fact]) -> None:
    arm = book.arms[name]
    if fact.role in ("count", "level", "payoff"):
        arm.setdefault("open", []).append(fact)
        arm.setdefault("seen", []).append(fact)
        return
    old = first[fact.arm, fact.role]
    if fact.role in arm and arm[fact.role] != fact.value and old.passage is fact.passage:
        raise Doubt(f"The {OF_AN_ARM[fact.role]} of {name} is given as both “{old.tokens[0].text}” and “{fact.tokens[0].text}”.")
    arm[fact.role] = fact.value
    if fact.role == "total":
        arm["since"] = fact.start
    tallies = [first[key] for role in ("total", "failures", "rewards") if (key := (name, role)) in first]
    if fact.role == "posterior" and tallies and all(each.start > fact.start for each in tallies):
        arm["beta"] = arm.pop("posterior")  # the outcomes are told after it, so they are still to be taken in


def _share_out(book: Ledger, shared: list[Fact], facts: list[Fact]) -> None:
    """What is said of each arm, of the others or of the best one."""
    for fact in shared:
        role = "pulls" if fact.role == "count" else fact.role
        owners = [name for name, arm in book.arms.items() if role not in arm]
        if fact.arm in (BEST, GREEDY):
            owners = _best(book, fact, owners)
        elif fact.arm == WORSE:
            best = [] if fact.role in ("mean", "average", "gap") else _best(book, fact, owners)
            owners = [name for name in owners if name not in best]
            if len(owners) != 1 and not any(t.has("each") for t in fact.passage.tokens):
                _unclear(fact)
        elif fact.arm == EVERY and not owners and any(arm[role] != fact.value for arm in book.arms.values()):
            if fact.passage is not facts[0].passage:
                owners = list(book.arms)
            elif role != "start":
                raise Doubt(f"“{fact.tokens[0].text}” is given for every arm, but each has its own {OF_AN_ARM[role]}.")
        for name in owners:
            book.arms[name][role] = fact.value


def _best(book: Ledger, fact: Fact, lacking: list[str]) -> list[str]:
    means = {name: arm.get("mean", arm.get("average", arm.get("estimate"))) for name, arm in book.arms.items()}
    known = [mean for mean in means.values() if mean is not None]
    if fact.role in ("mean", "average", "estimate"):
        if fact.value in known and fact.value == max(known):
            return []
        return lacking[:1] if lacking and all(mean < fact.value for mean in known) else _unclear(fact)
    tied = [name for name, mean in means.items() if len(known) == len(means) and mean == max(known)]
    return tied if len(tied) == 1 else _unclear(fact)


def _unclear(fact: Fact) -> list[str]:
    raise Doubt(f"It is not clear which arm “{fact.tokens[0].text}” belongs to.")


def _settle(name: str, arm: dict[str, Any], book: Ledger, is_binary: bool) -> None:
    """Give each number whose words left it open the one role that the arm still lacks."""
    for fact in sorted(arm.pop("open", []), key=lambda fact: (fact.role != "count", -fact.value if fact.value.is_number else 0)):
        has_level = any(role in arm for role in ("average", "estimate", "mean"))
        has_pulls = "pulls" in arm or "rewards" in arm or ("total" in arm and "failures" in arm)
        is_lone_number = not (has_level or "total" in arm or "failures" in arm or "rewards" in arm)
        if fact.role == "count" and not has_pulls and "total" in arm and arm["since"] < fact.start and not has_level:
            opened = [(other["total"], each.value) for other in book.arms.values() if "total" in other for each in other.get("seen", [])]
            rounds = [each.value for each in book.totals]
            role = "pulls" if sum(count for _, count in opened) in rounds else "failures" if any(count < wins for wins, count in opened) or sum(map(sum, opened)) in rounds else ""
            if not role:
                fact.tokens[0].use = None
                continue
        elif fact.role == "count" and not has_pulls and (has_level or "total" in arm and arm["total"] <= fact.value):
            role = "pulls"
        elif fact.role == "count" and "pulls" in arm and is_lone_number and fact.value <= arm["pulls"] and is_binary:
            role = "total"
        elif fact.role == "payoff" and has_pulls and fact.value.is_Integer and "total" not in arm and not has_level and fact.value > 1:
            role = "total"
        elif fact.role == "count" and not has_pulls and "total" not in arm and "failures" in arm and is_binary and any(each.value < other["failures"] for other in book.arms.values() if "failures" in other for each in other.get("seen", []) if each.role == "count"):
            role = "total"
        elif fact.role == "count" and fact.value == len(arm.get("rewards", ())):
            role = "pulls"
        elif is_lone_number and (fact.role == "level" or not has_pulls) and (len(book.arms) > 1 or has_pulls):
            role = "average"
        else:
            fact.tokens[0].use = None  # the audit knows whether it can be passed over
            continue
        arm[role] = fact.value
        Fact(role, fact.value, fact.tokens, fact.passage, name)
    if "beta" in arm:
        has_outcomes = any(role in arm for role in ("total", "failures", "rewards", "estimate"))
        role = "prior" if has_outcomes else "posterior"
        if role in arm and arm[role] != arm["beta"]:
            raise Doubt(f"It is not clear whether Beta{arm['beta']} is the prior or the posterior of {name}.")
        arm[role] = arm.pop("beta")
    for role in ("prior", "posterior"):
        if role in arm:
            arm[role] = tuple(arm[role])


def _add_later(book: Ledger, facts: list[Fact]) -> None:
    counts: dict[tuple[str | None, object], dict[str, Fact]] = defaultdict(dict)
    for fact in facts:
        if fact.role in TALLIES and counts[fact.arm, fact.passage].setdefault(fact.role, fact) is not fact:
            raise Doubt(f"It is not clear how “{fact.tokens[0].text}” adds to the record.")
    for fact in facts:
        arm = None if fact.arm in GROUPS else fact.arm
        if fact.role == "pull":
            book.history.append(fact.value)
        elif fact.role == "rewards":
            book.history += [Pull(arm=arm, reward=reward) for reward in fact.value]
            book.is_ordered &= len(fact.value) == 1
        elif tally := counts.pop((fact.arm, fact.passage), None):
            listed = [r for other in facts if other.role == "rewards" and (other.arm, other.passage) == (fact.arm, fact.passage) for r in other.value]
            book.history += _pulls_of(tally, listed, arm)
            book.is_ordered &= len(tally) == 1 and bool(listed)


def _pulls_of(tally: dict[str, Fact], listed: list[sympy.Expr], arm: str | None) -> list[Pull]:
    """ "Five more pulls, three of them wins" as pulls, unless it only counts rewards that are listed."""
    pulls, wins, losses = (tally[role].value if role in tally else None for role in TALLIES)
    if pulls == len(listed) and len(tally) == 1:
        return []
    if pulls is not None and (wins is None) != (losses is None):
        wins, losses = (pulls - losses, losses) if wins is None else (wins, pulls - wins)
    counts = [sympy.S(count or 0) for count in (wins, losses, pulls if wins is None and losses is None else 0)]
    if listed or pulls not in (None, sum(counts)) or not all(count.is_Integer and 0 <= count <= MOST_LATER for count in counts):
        raise Doubt(f"It is not clear how “{next(iter(tally.values())).tokens[0].text}” adds to the record.")
    return [Pull(arm=arm, reward=reward) for reward, count in zip((sympy.S.One, sympy.S.Zero, None), counts, strict=True) for _ in range(count)]
