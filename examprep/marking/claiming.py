"""Sorting the statements in the answer to a part into those that give a number or a Beta, and prose."""

import re
from dataclasses import dataclass, replace

from examprep.marking.comparing import Key, Reading
from examprep.marking.given import Given, given_as
from examprep.marking.labels import Labels, Meaning
from examprep.marking.owners import Owners
from examprep.marking.scheme import PartScheme
from examprep.marking.statements import NUMBER, Statement, choices_apart, cut, labelled, listed
from examprep.marking.typed.values import Value

FIGURE = re.compile(r"(?i)(?<![\w.])(?<!arm )(?<!action )(?<!round )(?<!state )\.?\d|[γ½¼¾]|gamma|frac\d")
_BETA = re.compile(r"(?i)\b(?:beta|be?|β)\s*[(\[]\s*[^()]*[,;]|(?:α|alpha|\ba)\w*\s*=.*(?:β|beta|\bb)\w*\s*=")
_PAIR = re.compile(r"\(\s*[\d.+ ]+[,;][\d.+ ]+\)[^=]*$")
_PRIOR = re.compile(r"(?i)(?!.*posterior)(?=.*\bprior\b)[a-z :=]*beta ?\([\d., ]+\)[a-z .]*")
_CHAIN = re.compile(r"(?:[^\W\d][\w*^']*(?:\([\w, ']+\))? ?= ?){2,}")
_LAST_WORD = re.compile(r"[a-z]{3}\W*$")
_WHICH_IS = re.compile(r",? which (?=is|gives|equals)")


@dataclass(slots=True, eq=False)
class Claim:
    statement: Statement
    meaning: Meaning
    kind: str  # value or beta
    given: Given


class Claims:
    def __init__(self, part: PartScheme, labels: Labels) -> None:
        self.labels = labels
        self.several = len(part.items) > 1
        self.choices = {item.name for item in part.items if item.key.kind == "choice"}
        self.numbers = [item for item in part.items if item.key.kind != "choice"]
        self.options = {option for item in part.items for option in item.options}
        self.has_betas = any(item.key.kind == "beta" for item in (*part.items, *part.extras))
        self.has_betas |= any(isinstance(step.value, tuple) for step in part.steps)
        mention = labels.subjects.mention()
        self.named = Owners(mention, bool(self.choices), self.has_betas).named if mention else list[Statement]
        asked = {(item.name, bool(item.key.symbols)) for item in self.numbers}
        self.both_ways = {name for name, in_symbols in asked if (name, not in_symbols) in asked}  # formula and number
        self.has_whole_numbers = any(item.key.kind == "value" and item.key.rough % 1 == 0 for item in self.numbers)
        symbols = frozenset().union(*(item.key.symbols for item in part.items))
        self.keys = {"beta": Key("beta"), "value": Key("value", (Value((0.0,), symbols),))}

    def read(self, lines: list[str]) -> tuple[list[Claim], list[Statement]]:
        lines = [_WHICH_IS.sub("; it ", line) for line in lines] if self.both_ways else lines
        if self.several and self.options:
            states = {state for name in self.choices for state in name.of}
            lines = [choices_apart(line, sorted(self.options), sorted(states)) for line in lines]
        if len(lines) == len(self.numbers) == 1 and self.options.isdisjoint(self.numbers[0].name.of):
            lines = [_one_of_each(lines[0], self.options)]
        found = labelled(self.named(cut(lines, self.several, self.has_betas)))
        if len(self.numbers) > 1 and not self.has_betas:
            found = [entry for statement in found for entry in listed(statement)]
            found = [link for statement in found for link in self._unchained(statement)]
        claims, prose = [], []
        for statement in found:
            if claim := self._claim(statement, at_an_end=statement is found[0] or statement is found[-1]):
                claims += self._formula_and_number(claim)
            if not claim or self._also_chooses(claim):
                prose.append(statement)
        return claims, prose

    def may_choose(self, claim: Claim) -> bool:
        """Whether there is more to it than its number: `right (6.5)`, `a1 with 1.71`, `B: 1.53 (chosen)`."""
        named = self.options.intersection(re.findall(r"\w+", claim.statement.body)) - set(claim.meaning.subjects)
        is_put_forward = claim.statement.owner in self.options and re.search(" (?:with|by) ", claim.statement.text)
        return bool(named or is_put_forward or _LAST_WORD.search(claim.statement.body))

    def _unchained(self, statement: Statement) -> list[Statement]:
        """`V(A) = V(B) = 1 + 2` as one statement for each of the values that it gives."""
        chain = _CHAIN.match(statement.body)
        labels = [label.strip() for label in chain[0].split("=")[:-1]] if chain else []
        meanings = [self.labels.meaning(label, statement.heading) for label in labels]
        if not chain or not all(each.subjects and each.candidates for each in meanings):
            return [statement]
        return [replace(statement, label=x, body=f"{x} = {statement.body[chain.end() :]}", owner="") for x in labels]

    def _claim(self, statement: Statement, at_an_end: bool) -> Claim | None:
        body = statement.body
        is_bare = body == statement.text.rstrip(".") and (at_an_end or not self.has_whole_numbers)
        if not FIGURE.search(body) or (body in self.options and (is_bare or statement.concludes)):
            return None
        kind = "beta" if self.has_betas and (_BETA.search(body) or _PAIR.search(body)) else "value"
        if kind == "beta" and _PRIOR.fullmatch(statement.text):
            return None
        if kind == "beta":  # the arms' own names are no strange words
            body = re.sub(self.labels.subjects.pattern, _as_letter, body, flags=re.IGNORECASE)
        given = given_as(self.keys[kind], body)
        given.typed, given.position = statement.text, statement.position
        if given.reason and len(self.numbers) > 1 and re.search(r"\d,\d+,\d", body):
            given.reason = "its commas may be decimal commas; put a space or a semicolon between two values"
        meaning = self._meaning(statement)
        if kind == "beta":  # whatever its symbol, it is a posterior
            meaning = Meaning(self.labels.meaning(" ".join(meaning.subjects)).candidates, method=meaning.method)
        is_a_choice = meaning.is_firm and meaning.candidates[0] in self.choices
        is_prose = is_a_choice or (kind == "value" and given.reason and self._is_prose(statement))
        return None if is_prose else Claim(statement, meaning, kind, given)

    def _meaning(self, statement: Statement) -> Meaning:
        """A name beside the value says what its label leaves open, and no more."""
        alone = self.labels.meaning(statement.label, statement.heading)
        is_settled = self.labels.meaning(statement.label).subjects and len(alone.candidates) < 2
        if not statement.owner or (is_settled and not self.labels.meaning(statement.owner).method):
            return alone
        owned = self.labels.meaning(f"{statement.label} {statement.owner}".strip(), statement.heading)
        is_a_remark = len(statement.owner.split()) > 2 and len(self.numbers) == 1  # 2.85 (SARSA uses left)
        return owned if owned.candidates or not (alone.subjects or is_a_remark) else alone

    def _also_chooses(self, claim: Claim) -> bool:
        names_an_option = not claim.meaning.is_firm and self.options & set(claim.meaning.subjects)
        is_awaited = any(item.key.kind == claim.kind for item in self.numbers)
        return bool(names_an_option) and (claim.statement.concludes or not is_awaited)

    def _is_prose(self, statement: Statement) -> bool:
        length = len(re.findall(r"[A-Za-z]{2,}", statement.body))
        return length > (0 if self.choices or statement.is_reason else 3) and not statement.is_calculation

    def _formula_and_number(self, claim: Claim) -> list[Claim]:
        """Where a value is asked for both ways, `V = 1 + 2γ = 2` gives both."""
        forms = claim.given.reading.values[0] if claim.given.reading and claim.kind == "value" else []
        halves = [[form for form in forms if bool(form.symbols) == in_symbols] for in_symbols in (True, False)]
        if not all(halves) or self.both_ways.isdisjoint(claim.meaning.candidates):
            return [claim]
        return [replace(claim, given=replace(claim.given, reading=Reading([half]))) for half in halves]


def _one_of_each(line: str, options: set[str]) -> str:
    """A value and a choice with only a space between them, as in `6.5 right`."""
    pair = line.split()
    is_plain = len(pair) == 2 and sum(word in options and word.isalpha() for word in pair) == 1
    return "; ".join(pair) if is_plain and any(re.fullmatch(NUMBER, word) for word in pair) else line


def _as_letter(name: re.Match[str]) -> str:
    return "x" if re.search(r"[^\W\d]{2}", name[0]) and name[0].lower() not in ("alpha", "beta") else name[0]
