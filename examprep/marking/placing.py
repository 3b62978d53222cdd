"""Giving each statement in the answer to a part to the value that it is about.

A label places a statement. Statements without one fill the remaining values in order. Whatever is left over must be
working or a restatement; otherwise the value is unreadable, so that a hedge is never marked and nothing is lost.
"""

import re
from collections import defaultdict
from functools import cached_property
from itertools import cycle

import sympy

from examprep.marking.choosing import place_choices
from examprep.marking.claiming import Claim, Claims
from examprep.marking.comparing import Key
from examprep.marking.given import Given, given_for, without_bound
from examprep.marking.keys import key_of
from examprep.marking.labels import Labels
from examprep.marking.lines import lines_of
from examprep.marking.missing import (
    account_for_the_rest,
)
from examprep.marking.placed import Placed, is_right
from examprep.marking.scheme import Item, PartScheme
from examprep.marking.sheet import MAX_ANSWER
from examprep.marking.statements import Statement
from examprep.marking.typed import words
from examprep.marking.typed.claims import check_remark
from examprep.marking.typed.cleaning import SEVERAL, Unreadable, clean, is_blank, lost_in_a_spreadsheet
from examprep.marking.typed.values import UNSOLVED, agree
from examprep.marking.typed.yes_no import YES_OR_NO
from examprep.notation.names import Name

UNCLEAR = "it does not say which value is which"
_OFFERS = words.ALTERNATIVES | {"answer", "ans", "result", "guess", "got", "get", "think", "says", "about"}
_FOR_ALL = re.compile(r"(?i)\b(?:both|each|all)\b")
_ENTRY = re.compile(r"[\w*']\([\w,|' ]+\)")
_POSSIBLY = re.compile(r"(?i)may|might|could|possib")


class Placer:
    def __init__(self, part: PartScheme) -> None:
        self.part = part
        self.labels = Labels(part)
        self.claims = Claims(part, self.labels)
        self.numbers = self.claims.numbers
        self.choices = [item for item in part.items if item.key.kind == "choice"]

    @cached_property
    def starting_values(self) -> list[Key]:
        """The old values of updates, which a student may restate under the same name as the new ones."""
        updates = [step for step in self.part.steps[:200] if step.rule.assigns]
        return [key_of(old) for step in updates if isinstance(old := step.inputs.get("old"), sympy.Expr)]

    @cached_property
    def interim_values(self) -> list[Key]:
        return [key_of(step.value) for step in self.part.steps[:200] if isinstance(step.value, sympy.Expr)]

    def place(self, text: str) -> Placed:
        items = self.part.items
        if not items or is_blank(text):
            return Placed()
        if len(items) == 1 and (items[0].key.kind in ("steps", "rule") or items[0].options == YES_OR_NO):
            return Placed({items[0]: given_for(items[0], text)})
        if all(item.key.kind == "steps" for item in items) and len(lists := re.split(r"[\n;]|\. ", text)) == len(items):
            lists.sort(key=lambda each: bool(_POSSIBLY.search(each)))  # "must" is asked first
            return Placed({item: given_for(item, each) for item, each in zip(items, lists, strict=True)})
        try:
            if len(text) > MAX_ANSWER:
                raise Unreadable(f"it is longer than {MAX_ANSWER:,} characters")
            if cause := lost_in_a_spreadsheet(text):
                raise Unreadable(cause)
            return self._place(lines_of(without_bound(text) if all(item.is_a_bound for item in items) else text))
        except Unreadable as error:
            return Placed({item: Given(text.strip(), reason=str(error)) for item in items})

    def _place(self, lines: list[str]) -> Placed:
        claims, prose = self.claims.read(lines)
        for statement in prose if not self.choices else []:
            check_remark(statement.text)
        placed = Placed(lines=lines, has_reason=any(s.is_reason or len(s.text.split()) > 3 for s in prose))
        self._place_labelled(placed, [claim for claim in claims if claim.meaning.is_firm])
        self._place_by_order(placed, [claim for claim in claims if not claim.statement.is_for_the_rest])
        if placed.given and (rest := [claim for claim in claims if claim.statement.is_for_the_rest]):
            placed.given = dict.fromkeys(self.numbers, _the_one(rest)) | placed.given
        placed.given |= place_choices(self.choices, prose, claims, self.labels)
        if len(self.part.items) == 1 and not placed.given:
            self._place_whole(placed, claims)
        elif len(placed.given.keys() & self.part.items) < len(self.part.items):
            account_for_the_rest(self.claims, placed, claims, prose)
        self._withhold_wrong_guesses(placed, claims)
        for item, given in placed.given.items():
            if item.answer.quantity == "solution" and _is_unsolved(given.typed, item.prompt):
                placed.given[item] = Given(given.typed, reason=UNSOLVED)
        unnamed = {claim.given: claim for claim in claims if self._fits_several(claim)}
        placed.by_order = {item for item, given in placed.given.items() if given in unnamed}
        placed.amid_working = any(not (c.meaning.is_firm or c.statement.is_bare) for c in unnamed.values())
        return placed

    def _place_labelled(self, placed: Placed, claims: list[Claim]) -> None:
        for name, group in self._by_name(claims).items():
            items = [x for x in (*self.numbers, *self.part.extras) if x.name == name and x.key.kind == "value"]
            group = _earliest_return(group) if name.symbol == "G" else group
            earlier = [claim for claim in _fill(placed, items, group) if claim.given.reading]
            placed.working += [(name, claim.given) for claim in earlier]
            revisions = [each for each in earlier if not (self._is_starting_value(each) or _agree(each, group[-1]))]
            if items and revisions and len(revisions) > len(self.labels.steps_like(name)) - len(items):
                placed.given[items[-1]] = _unreadable(group, SEVERAL)

    def _by_name(self, claims: list[Claim]) -> dict[Name, list[Claim]]:
        """Labels that fit several values, as a plain V does, go round those that are left, if they come out even."""
        by_name: dict[Name, list[Claim]] = defaultdict(list)
        for (_, candidates), group in _grouped(claims):
            names = [name for name in candidates if name not in by_name] or candidates
            group *= len(names) if len(group) == 1 and _FOR_ALL.search(group[0].statement.text) else 1
            if len(group) % len(names) == 0 or names[0] not in self.labels.marked:
                for name, claim in zip(cycle(names), group):
                    by_name[name].append(claim)
        return {name: sorted(group, key=lambda claim: claim.given.position) for name, group in by_name.items()}

    def _place_by_order(self, placed: Placed, claims: list[Claim]) -> None:
        plain = {claim.given for claim in claims if not claim.meaning.is_strange}
        for (kind, names), group in _grouped([claim for claim in claims if not claim.meaning.is_firm]):
            items = [item for item in self.numbers if item.key.kind == kind and item.name in names]
            free = [item for item in items if item not in placed.given]
            for item, given in placed.given.items():
                if given in plain and any(x.name != item.name and x.name.symbol == item.name.symbol for x in free):
                    group = [claim for claim in group if _carries_on(claim, given.position)]
            group = _without_asides(group, len(free))
            if len(group) < len(free) or (len(group) == len(free) > 1 and _are_named_otherwise(group)):
                _place_without_order(placed, free, group)
                continue
            if len(group) == len(free) and all(c.statement.is_compared and c.given.reading for c in group):
                group.sort(key=lambda claim: claim.given.values[0].number)  # "1.51 < 1.71" has no order of arms
                free.sort(key=lambda item: item.key.values[0].number)
            spare = _fill(placed, free, group)
            if items and spare and _offers_another(spare, [placed.given.get(item) for item in items], claims):
                placed.given |= {item: Given("; ".join(placed.lines), reason=SEVERAL) for item in free or items}

    def _place_whole(self, placed: Placed, claims: list[Claim]) -> None:
        """The part's one value has no statement of its own, so the text as a whole must be it."""
        item, text = self.part.items[0], "\n".join(placed.lines)
        if claims and item.name.of and _is_about_another(claims[-1], item):
            placed.given[item] = Given(text, reason=f"it does not give {item.prompt}")
        elif len(placed.working) == len(claims) == 1 and _is_a_step(claims[0], item):
            placed.given[item] = Given(text, reason=f"it calls its value {claims[0].statement.label}")
        elif len(placed.working) < 2:
            placed.given[item] = given_for(item, text)

    def _withhold_wrong_guesses(self, placed: Placed, claims: list[Claim]) -> None:
        """If a value was missed although the right one is among those left over, the placing may be at fault."""
        steps = [given for name, given in placed.working if placed.given and name not in self.labels.marked]
        used = {*placed.given.values(), *steps}
        spare = [c for c in claims if c.given not in used and not (c.meaning.is_firm and self._is_starting_value(c))]
        if not all(claim.meaning.is_firm for claim in spare):  # one too many shifts the whole order
            spare += [claim for claim in claims if not (claim.meaning.is_firm or claim.meaning.subjects)]
        missed = [item for item in self.numbers if spare and not is_right(item.key, placed.given.get(item))]
        if any(is_right(item.key, claim.given) for item in missed for claim in spare):
            unclear = Given("\n".join(placed.lines), reason=UNCLEAR)
            placed.given |= {item: unclear for item in missed if not placed.given.get(item, Given("")).reason}

    def _fits_several(self, claim: Claim) -> bool:
        is_named = claim.meaning.method or claim.statement.is_for_the_rest or _FOR_ALL.search(claim.statement.text)
        return not is_named and sum(item.name in claim.meaning.candidates for item in self.numbers) > 1

    def _is_starting_value(self, claim: Claim) -> bool:
        return any(is_right(key, claim.given) for key in self.starting_values)


def _grouped(claims: list[Claim]) -> list[tuple[tuple[str, tuple[Name, ...]], list[Claim]]]:
    """The claims by their kind and by what they could name, the most definite first."""
    groups = defaultdict(list)
    for claim in claims:
        groups[claim.kind, claim.meaning.candidates].append(claim)
    return sorted(groups.items(), key=lambda entry: len(entry[0][1]))


def _is_about_another(claim: Claim, item: Item) -> bool:
    is_foreign = bool(_ENTRY.search(claim.statement.label)) and not claim.meaning.candidates
    return is_foreign or not set(claim.meaning.subjects) <= set(item.name.of)


def _is_a_step(claim: Claim, item: Item) -> bool:
    """Whether the right value goes by the name of a step on the way to it, as in `target = 2.7` for V(A)."""
    is_named_so = re.fullmatch(r"(?i)(?:td )?(?:target|error)|δ", claim.statement.label)
    return bool(is_named_so) and item.answer.quantity in ("V", "Q") and is_right(item.key, claim.given)


def _is_unsolved(text: str, unknown: str) -> bool:
    """Whether the unknown stands before an equals sign only inside a sum, as in `1 - q = 0.2`."""
    text, symbol = re.sub(r"\s*([-+*/^=≈])\s*", r"\1", clean(text)), re.escape(unknown)
    is_alone = re.search(rf"(?<![-+*/^\w)]){symbol}(?:\*?[=≈]|$| is\b)", text)
    return not is_alone and bool(re.search(rf"(?<![^\W\d]){symbol}(?![^\W\d])[^=]*=", text))


def _carries_on(claim: Claim, position: int) -> bool:
    """After `w1 = 1.8`, a bare number may be w2. One that came before it, or is called Z, is something else."""
    is_in_turn = bool(claim.meaning.subjects) or claim.statement.is_compared or claim.statement.position > position
    return is_in_turn and not claim.meaning.is_strange


def _offers_another(spare: list[Claim], answers: list[Given | None], claims: list[Claim]) -> bool:
    """Whether a claim that is left over is neither working nor an answer said again."""
    stated, explained = [claim for claim in claims if claim.given in answers], False
    for claim in spare:
        explained = _leads_up_to(claim.statement, stated, carries_on=explained)
        is_working = claim.kind == "value" and (claim.statement.is_calculation or explained)
        if not is_working and not any(_agree(claim, each) for each in stated):
            return True
    return False


def _leads_up_to(statement: Statement, answers: list[Claim], carries_on: bool) -> bool:
    """Whether it names some other number on the way to a stated answer: "the returns are 5 and 4, so V = 4.5"."""
    said = set(re.findall(r"[a-z]{3,}", statement.text.lower()))
    if said & _OFFERS or not (said or carries_on) or not answers:
        return False
    answer = min(answers, key=lambda claim: claim.statement.position)
    first = answer.statement
    is_announced = first.concludes or first.label not in ("", statement.label) or " gives " in first.text
    return first.position > statement.position and (is_announced or bool(first.heading and answer.meaning.is_firm))


def _are_named_otherwise(claims: list[Claim]) -> bool:
    """Whether each has a short name of its own that means nothing here, so that their order is no guide."""
    names = [f"{claim.statement.heading} {claim.statement.label}".strip().lower() for claim in claims]
    counts = (rf"(?<![\d.]){at}$|{word}" for at, word in enumerate(words.ORDINALS) if at)
    if all(map(re.search, counts, names)):
        return False  # "step 1" and "step 2" do no more than count them
    is_known = any(claim.meaning.method or claim.meaning.subjects for claim in claims)
    return not is_known and len(set(names)) == len(claims) and all(0 < len(name.split()) < 3 for name in names)


def _earliest_return(claims: list[Claim]) -> list[Claim]:
    """A return is worked out backwards, through G_2 and G_1, to the one from the start."""
    times = {claim: int(found[1]) for claim in claims if (found := re.fullmatch(r"G_?(\d+)", claim.statement.label))}
    return [claim for claim in claims if claim not in times or times[claim] == min(times.values())]


def _fill(placed: Placed, items: list[Item], claims: list[Claim]) -> list[Claim]:
    """Give the last claims to the items, by method where they name one and else in order. Returns the others."""
    formulas = [item for item in items if item.key.symbols]
    if formulas and len(formulas) < len(items) and len({item.name for item in items}) == 1:
        written = [claim for claim in claims if any(value.symbols for value in claim.given.values)]
        numbers = [item for item in items if item not in formulas], [claim for claim in claims if claim not in written]
        return _fill(placed, formulas, written) + _fill(placed, *numbers)
    methods = [item.method for item in items]
    for item in items if len(set(methods)) > 1 else []:
        named = [claim for claim in claims if claim.meaning.method == item.method != ""]
        if named and methods.count(item.method) == 1:
            rivals = [each for each in named[:-1] if each.given.reading and each.statement.body[0] in "-.0123456789"]
            placed.given[item] = _the_one(named[-1:] if named[-1].statement.concludes else [*rivals, named[-1]])
            items = [other for other in items if other is not item]
            claims = [claim for claim in claims if claim.meaning.method != item.method]
    surplus = max(len(claims) - len(items), 0)
    placed.given.update(zip(items, (claim.given for claim in claims[surplus:]), strict=False))
    return claims[:surplus]


def _without_asides(claims: list[Claim], needed: int) -> list[Claim]:
    """Drop reasons, then formulas in symbols, then comparisons, as long as enough claims remain."""
    for asides in (
        {claim for claim in claims if claim.statement.is_reason},
        {claim for claim in claims[:-1] if claim.statement.label and claim.given.reason},
        {claim for claim in claims if claim.statement.is_compared},
    ):
        if asides and len(kept := [claim for claim in claims if claim not in asides]) >= needed:
            claims = kept
    return claims


def _place_without_order(placed: Placed, items: list[Item], claims: list[Claim]) -> None:
    """With too few values, or unknown names, order says nothing: only a method's name or "all" places one."""
    for claim in claims:
        free = [item for item in items if item not in placed.given]
        named = [item for item in free if item.method == claim.meaning.method != ""]
        if len(named) == 1 or (len(claims) == 1 and not named and _FOR_ALL.search(claim.statement.text)):
            placed.given |= dict.fromkeys(named or free, claim.given)
        elif not claim.statement.is_reason:
            placed.given |= dict.fromkeys(free, _unreadable(claims, claim.given.reason or UNCLEAR))


def _agree(a: Claim, b: Claim) -> bool:
    return len(a.given.values) == len(b.given.values) > 0 and all(map(agree, a.given.values, b.given.values))


def _the_one(claims: list[Claim]) -> Given:
    return claims[-1].given if all(_agree(each, claims[-1]) for each in claims[:-1]) else _unreadable(claims, SEVERAL)


def _unreadable(claims: list[Claim], reason: str) -> Given:
    return Given(", ".join(claim.statement.text for claim in claims), reason=reason)
