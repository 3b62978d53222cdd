"""Giving each statement in the answer to a part to the value that it is about.

A label places a statement. Statements without one fill the remaining values in order. Whatever is left over must be
working or a restatement; otherwise the value is unreadable, so that a hedge is never marked and nothing is lost.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import sympy

from examprep.marking.choosing import place_choices
from examprep.marking.comparing import Key, Reading, judge
from examprep.marking.given import Given, given_as, given_for
from examprep.marking.keys import key_of
from examprep.marking.labels import Labels, Meaning
from examprep.marking.lines import lines_of
from examprep.marking.owners import Owners
from examprep.marking.scheme import Item, PartScheme
from examprep.marking.sheet import MAX_ANSWER
from examprep.marking.statements import Statement, listed, statements
from examprep.marking.typed import words
from examprep.marking.typed.claims import check_remark
from examprep.marking.typed.cleaning import SEVERAL, Unreadable, is_blank
from examprep.marking.typed.values import Value, agree
from examprep.notation.names import Name

_BETA = re.compile(r"(?i)\b(?:beta|be?|β)\s*[(\[]\s*[^()]*[,;]|(?:α|alpha|\ba)\w*\s*=.*(?:β|beta|\bb)\w*\s*=")
_OFFERS = words.ALTERNATIVES | {"answer", "ans", "result", "guess", "got", "get", "think", "says", "about"}
_PAIR = re.compile(r"\(\s*[\d.+ ]+[,;][\d.+ ]+\)[^=]*$")
_PRIOR = re.compile(r"(?i)(?!.*posterior)(?=.*\bprior\b)[a-z :=]*beta ?\([\d., ]+\)[a-z .]*")
_FIGURE = re.compile(r"(?<![\w.])(?<!arm )(?<!action )(?<!round )(?<!state )\.?\d|[γ½¼¾]|gamma", re.IGNORECASE)


@dataclass(slots=True)
class Placed:
    given: dict[Item, Given] = field(default_factory=dict)
    working: list[tuple[Name, Given]] = field(default_factory=list)  # intermediate values
    lines: list[str] = field(default_factory=list)
    has_reason: bool = False


@dataclass(slots=True, eq=False)
class _Claim:
    """A statement that gives a number or a Beta."""

    statement: Statement
    meaning: Meaning
    kind: str
    given: Given


class Placer:
    def __init__(self, part: PartScheme) -> None:
        self.part = part
        self.labels = Labels(part)
        self.choices = [item for item in part.items if item.key.kind == "choice"]
        self.numbers = [item for item in part.items if item.key.kind != "choice"]
        self.options = {option for item in self.choices for option in item.options}
        self.has_betas = any(item.key.kind == "beta" for item in (*part.items, *part.extras))
        self.has_betas |= any(isinstance(step.value, tuple) for step in part.steps)
        mention = self.labels.mention()
        self.named = Owners(mention, bool(self.choices), self.has_betas).named if mention else list[Statement]
        asked = {(item.name, bool(item.key.symbols)) for item in self.numbers}
        self.both_ways = {name for name, in_symbols in asked if (name, not in_symbols) in asked}  # formula and number
        self.has_whole_numbers = any(item.key.kind == "value" and item.key.rough % 1 == 0 for item in self.numbers)
        symbols = frozenset().union(*(item.key.symbols for item in part.items))
        self.keys = {"beta": Key("beta"), "value": Key("value", (Value((0.0,), symbols),))}

    @cached_property
    def starting_values(self) -> list[Key]:
        """The old values of updates, which a student may restate under the same name as the new ones."""
        updates = [step for step in self.part.steps[:200] if step.rule.assigns]
        return [key_of(old) for step in updates if isinstance(old := step.inputs.get("old"), sympy.Expr)]

    def place(self, text: str) -> Placed:
        items = self.part.items
        if not items or is_blank(text):
            return Placed()
        if len(items) == 1 and items[0].key.kind in ("set", "rule"):
            return Placed({items[0]: given_for(items[0], text)})
        if all(item.key.kind == "set" for item in items) and len(lists := re.split(r"[\n;]|\. ", text)) == len(items):
            lists.sort(key=lambda each: bool(re.search(r"(?i)may|might|could|possib", each)))  # "must" is asked first
            return Placed({item: given_for(item, each) for item, each in zip(items, lists, strict=True)})
        try:
            if len(text) > MAX_ANSWER:
                raise Unreadable(f"it is longer than {MAX_ANSWER:,} characters")
            return self._place(
                lines_of(re.sub(r",? which (?=is|gives|equals)", "; it ", text) if self.both_ways else text)
            )
        except Unreadable as error:
            return Placed({item: Given(text.strip(), reason=str(error)) for item in items})

    def _place(self, lines: list[str]) -> Placed:
        found = list(statements(lines, len(self.part.items) > 1, self.has_betas, self.named))
        if len(self.numbers) > 1 and not self.has_betas:
            found = [entry for statement in found for entry in listed(statement)]
        claims, prose = [], []
        for statement in found:
            if claim := self._claim(statement, at_an_end=statement is found[0] or statement is found[-1]):
                claims += self._formula_and_number(claim)
            names_an_arm = claim and not claim.meaning.is_firm and self.options & set(claim.meaning.subjects)
            if not claim or (names_an_arm and (statement.concludes or not self._awaits_number(claim))):
                prose.append(statement)
        for statement in prose if not self.choices else []:
            check_remark(statement.text)
        placed = Placed(lines=lines, has_reason=any(s.is_reason or len(s.text.split()) > 3 for s in prose))
        self._prefer_new_values(claims)
        self._place_labelled(placed, [claim for claim in claims if claim.meaning.is_firm])
        self._place_by_order(placed, claims)
        placed.given |= place_choices(self.choices, prose, self.labels)
        if len(self.part.items) == 1 and not placed.given:
            self._place_whole(placed, claims)
        elif any(item not in placed.given for item in self.part.items):
            self._account_for_the_rest(placed, claims, prose)
        return placed

    def _claim(self, statement: Statement, at_an_end: bool) -> _Claim | None:
        body = statement.body
        is_bare = body == statement.text.rstrip(".") and (at_an_end or not self.has_whole_numbers)
        if not _FIGURE.search(body) or (body in self.options and (is_bare or statement.concludes)):
            return None
        kind = "beta" if self.has_betas and (_BETA.search(body) or _PAIR.search(body)) else "value"
        if kind == "beta" and _PRIOR.fullmatch(statement.text):
            return None
        if kind == "beta":  # the arms' own names are no strange words
            body = re.sub(self.labels.pattern, _as_letter, body, flags=re.IGNORECASE)
        given = given_as(self.keys[kind], body)
        given.typed, given.position = statement.text, statement.position
        if given.reason and len(self.numbers) > 1 and re.search(r"\d,\d+,\d", body):
            given.reason = "its commas may be decimal commas; put a space or a semicolon between two values"
        meaning = self._meaning(statement)
        if kind == "beta":  # whatever its symbol, it is a posterior
            meaning = Meaning(self.labels.meaning(" ".join(meaning.subjects)).candidates, method=meaning.method)
        elif (meaning.is_firm and any(item.name == meaning.candidates[0] for item in self.choices)) or (
            given.reason and self._is_prose(statement)
        ):
            return None
        return _Claim(statement, meaning, kind, given)

    def _meaning(self, statement: Statement) -> Meaning:
        """A name beside the value says what its label leaves open."""
        meaning = self.labels.meaning(statement.label, statement.heading)
        owner = self.labels.meaning(statement.owner)
        if (owner.subjects and not meaning.subjects) or (owner.method and not meaning.method) or not statement.label:
            return self.labels.meaning(f"{statement.label} {statement.owner}".strip(), statement.heading)
        return meaning

    def _is_prose(self, statement: Statement) -> bool:
        length = len(re.findall(r"[A-Za-z]{2,}", statement.body))
        if statement.is_calculation or not length:
            return False
        return bool(self.choices) or statement.is_reason or length > 3

    def _formula_and_number(self, claim: _Claim) -> list[_Claim]:
        """Where a value is asked for both ways, `V = 1 + 2γ = 2` gives both."""
        forms = claim.given.reading.values[0] if claim.given.reading and claim.kind == "value" else []
        halves = [[form for form in forms if bool(form.symbols) == in_symbols] for in_symbols in (True, False)]
        if not all(halves) or self.both_ways.isdisjoint(claim.meaning.candidates):
            return [claim]
        return [replace(claim, given=replace(claim.given, reading=Reading([half]))) for half in halves]

    def _awaits_number(self, claim: _Claim) -> bool:
        return any(item.key.kind == claim.kind for item in self.numbers)

    def _prefer_new_values(self, claims: list[_Claim]) -> None:
        """After the starting value `V(A) = 1`, a plain `A: 1.72` is as good as a label."""
        restated = set()
        for claim in claims:
            if claim.meaning.is_firm and self._is_starting_value(claim):
                restated.add(claim.meaning.candidates)
            elif claim.meaning.candidates in restated:
                claim.meaning = replace(claim.meaning, is_firm=True)

    def _place_labelled(self, placed: Placed, claims: list[_Claim]) -> None:
        by_name: dict[Name, list[_Claim]] = defaultdict(list)
        for claim in claims:
            names = claim.meaning.candidates
            by_name[next((name for name in names if name not in by_name), names[-1])].append(claim)
        for name, group in by_name.items():
            items = [item for item in (*self.numbers, *self.part.extras) if item.name == name]
            items = [item for item in items if item.key.kind == "value"]
            group = _earliest_return(group) if name.symbol == "G" else group
            earlier = [claim for claim in _fill(placed, items, group) if claim.given.reading]
            placed.working += [(name, claim.given) for claim in earlier]
            revisions = [claim for claim in earlier if not self._is_restatement(claim, group[-1])]
            if items and revisions and len(revisions) > len(self.labels.steps_like(name)) - len(items):
                placed.given[items[-1]] = _unreadable(group, SEVERAL)

    def _place_by_order(self, placed: Placed, claims: list[_Claim]) -> None:
        groups: dict[tuple[str, tuple[Name, ...]], list[_Claim]] = defaultdict(list)
        for claim in (claim for claim in claims if not claim.meaning.is_firm):
            groups[claim.kind, claim.meaning.candidates].append(claim)
        for (kind, names), group in sorted(groups.items(), key=lambda entry: len(entry[0][1])):
            items = [item for item in self.numbers if item.key.kind == kind and item.name in names]
            free = [item for item in items if item not in placed.given]
            group = _without_asides(group, len(free))
            if len(group) < len(free):
                _place_too_few(placed, free, group)
                continue
            if len(group) == len(free) > 1 and _are_named_otherwise(group):
                placed.given |= {
                    item: _unreadable(group, "it is not clear which value each name stands for") for item in free
                }
                continue
            if len(group) == len(free) and all(c.statement.is_compared and c.given.reading for c in group):
                group.sort(key=lambda claim: claim.given.values[0].number)  # "1.51 < 1.71" has no order of arms
                free.sort(key=lambda item: item.key.values[0].number)
            spare = _fill(placed, free, group)
            given = {placed.given[item] for item in items if item in placed.given} if spare else set()
            answers, explained = [claim.statement for claim in claims if claim.given in given], False
            for claim in spare:
                explained = _leads_up_to(claim.statement, answers, carries_on=explained)
                is_working = kind == "value" and (claim.statement.is_calculation or explained)
                if items and not is_working and not any(_agree(claim.given, each) for each in given):
                    placed.given |= {item: Given("; ".join(placed.lines), reason=SEVERAL) for item in free or items}

    def _place_whole(self, placed: Placed, claims: list[_Claim]) -> None:
        """The part's one value has no statement of its own, so the text as a whole must be it."""
        item, text = self.part.items[0], "\n".join(placed.lines)
        last = claims[-1] if claims and item.name.of else None
        if last and (
            not set(last.meaning.subjects) <= set(item.name.of)
            or ("(" in last.statement.label and not last.meaning.candidates)
        ):
            placed.given[item] = Given(text, reason=f"it does not give {item.prompt}")
        elif len(placed.working) < 2:
            placed.given[item] = given_for(item, text)
        elif (reading := placed.working[-1][1].reading) and judge(item.key, reading) == "right":
            placed.given[item] = Given(text, reason=f"it does not say which of its values is {item.prompt}")

    def _account_for_the_rest(self, placed: Placed, claims: list[_Claim], prose: list[Statement]) -> None:
        """Text that found no place may hold a missing value, so that value is unreadable, not blank."""
        used = {*placed.given.values(), *(given for _, given in placed.working)}
        strays = [c for c in claims if c.given not in used and (c.meaning.candidates or c.given.reason)]
        has_number = any(not claim.statement.is_reason for claim in strays) or any(
            _FIGURE.search(statement.body) and statement.body not in self.options for statement in prose
        )
        has_words = any(not statement.is_reason for statement in prose) or any(g.reason for g in used)
        for item in self.part.items:
            if item not in placed.given and (not used or (has_words if item.key.kind == "choice" else has_number)):
                placed.given[item] = Given("\n".join(placed.lines), reason=f"{item.prompt} cannot be found in it")

    def _is_restatement(self, claim: _Claim, last: _Claim) -> bool:
        return self._is_starting_value(claim) or _agree(claim.given, last.given)

    def _is_starting_value(self, claim: _Claim) -> bool:
        reading = claim.given.reading
        return reading is not None and any(judge(key, reading) == "right" for key in self.starting_values)


def _leads_up_to(statement: Statement, answers: list[Statement], carries_on: bool) -> bool:
    """Whether it names some other number on the way to a stated answer: "the returns are 5 and 4, so V = 4.5"."""
    said = set(re.findall(r"[a-z]{3,}", statement.text.lower()))
    if said & _OFFERS or not (said or carries_on):
        return False
    first = min(answers, key=lambda answer: answer.position, default=statement)
    is_announced = first.concludes or first.label not in ("", statement.label) or " gives " in first.text
    return first.position > statement.position and is_announced


def _as_letter(name: re.Match[str]) -> str:
    return "x" if re.search(r"[^\W\d]{2}", name[0]) and name[0].lower() not in ("alpha", "beta") else name[0]


def _are_named_otherwise(claims: list[_Claim]) -> bool:
    """Whether each has a short name of its own that means nothing here, so that their order is no guide."""
    names = [f"{claim.statement.heading} {claim.statement.label}".strip().lower() for claim in claims]
    counts = (rf"(?<![\d.]){at}$|{word}" for at, word in enumerate(words.ORDINALS) if at)
    if all(map(re.search, counts, names)):
        return False  # "step 1" and "step 2" do no more than count them
    is_known = any(claim.meaning.method or claim.meaning.subjects for claim in claims)
    return not is_known and len(set(names)) == len(claims) and all(0 < len(name.split()) < 3 for name in names)


def _earliest_return(claims: list[_Claim]) -> list[_Claim]:
    """A return is worked out backwards, through G_2 and G_1, to the one from the start."""
    times = {claim: int(found[1]) for claim in claims if (found := re.fullmatch(r"G_?(\d+)", claim.statement.label))}
    return [claim for claim in claims if claim not in times or times[claim] == min(times.values())]


def _fill(placed: Placed, items: list[Item], claims: list[_Claim]) -> list[_Claim]:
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
            is_hedged = not named[-1].statement.concludes and not all(_agree(x.given, named[-1].given) for x in rivals)
            placed.given[item] = _unreadable(named, SEVERAL) if is_hedged else named[-1].given
            items = [other for other in items if other is not item]
            claims = [claim for claim in claims if claim.meaning.method != item.method]
    surplus = max(len(claims) - len(items), 0)
    placed.given.update(zip(items, (claim.given for claim in claims[surplus:]), strict=False))
    return claims[:surplus]


def _without_asides(claims: list[_Claim], needed: int) -> list[_Claim]:
    """Drop reasons, then formulas in symbols, then comparisons, as long as enough claims remain."""
    for asides in (
        {claim for claim in claims if claim.statement.is_reason},
        {claim for claim in claims[:-1] if claim.statement.label and claim.given.reason},
        {claim for claim in claims if claim.statement.is_compared},
    ):
        if asides and len(kept := [claim for claim in claims if claim not in asides]) >= needed:
            claims = kept
    return claims


def _place_too_few(placed: Placed, items: list[Item], claims: list[_Claim]) -> None:
    """With fewer values than were asked for, order says nothing: only a method's name or a right value places one."""
    for claim in claims:
        free, reading = [item for item in items if item not in placed.given], claim.given.reading
        named = [item for item in free if item.method == claim.meaning.method != ""]
        fitting = (
            named if len(named) == 1 else [item for item in free if reading and judge(item.key, reading) == "right"]
        )
        if len(claims) == 1 and not named and re.search(r"(?i)\b(?:both|each|all)\b", claim.statement.text):
            placed.given |= dict.fromkeys(free, claim.given)
        elif fitting:
            placed.given[fitting[0]] = claim.given
        elif not claim.statement.is_reason:
            reason = claim.given.reason or "it does not say which value is which"
            placed.given |= {item: _unreadable(claims, reason) for item in free}
            return


def _agree(a: Given, b: Given) -> bool:
    return len(a.values) == len(b.values) > 0 and all(map(agree, a.values, b.values))


def _unreadable(claims: list[_Claim], reason: str) -> Given:
    return Given(", ".join(claim.statement.text for claim in claims), reason=reason)
