"""The question that a class sat, or its variants."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property

from examprep.marking.marks import total
from examprep.marking.reruns import Reruns
from examprep.marking.scheme import Scheme
from examprep.problem.question import Question


class Papers:
    def __init__(self, questions: Mapping[str, Question], wording: Callable[[Question], str]) -> None:
        """One question goes by the name "". `wording` gives a question's text as an exported quiz shows it."""
        self.questions, self._wording = questions, wording
        self.has_variants = "" not in questions
        self._schemes: dict[str, Scheme] = {}
        self._current = ""
        self._shown: dict[str, str | None] = {}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name in questions:
            number = re.search(r"(?<![^\W_])[a-z]?0*(\d+)$", name)
            for spelling in (_spelling(name), *([number[1]] if number else [])):
                self._spellings[spelling].add(name)

    def find(self, typed: str) -> str | None:
        """The variant of this name, or the only one with this number. A handout's heading does as well."""
        if not self.has_variants:
            return ""
        bare = re.sub(r"(?i)^(?:variant|version|paper)\W*|\s*:.*", "", typed)
        found = self._spellings.get(_spelling(typed)) or self._spellings.get(_spelling(bare), set())
        return typed if typed in self.questions else next(iter(found)) if len(found) == 1 else None

    def shown_in(self, text: str) -> str | None:
        """The variant whose every word and number this text repeats."""
        if text not in self._shown:
            essence = _essence(text)
            found = {name: own for name, own in self._essences.items() if own and own in essence}
            whole = [name for name, own in found.items() if all(other in own for other in found.values())]
            self._shown[text] = whole[0] if len(whole) == 1 else None
        return self._shown[text]

    @cached_property
    def _essences(self) -> dict[str, str]:
        return {name: _essence(self._wording(question)) for name, question in self.questions.items()}

    def scheme(self, variant: str) -> Scheme:
        """The variant's scheme; for a script with no known variant, the first."""
        name = variant or next(iter(self.questions))
        if name not in self._schemes:
            self._schemes[name] = Scheme(self.questions[name])
        return self._schemes[name]

    def turn_to(self, variant: str) -> None:
        """Variants are marked one after another, so that only one's reruns are in memory."""
        if variant != self._current and (finished := self._schemes.get(self._current)):
            finished.reruns = Reruns(finished.solution)
        self._current = variant

    @property
    def used(self) -> Mapping[str, Scheme]:
        return self._schemes

    def out_of(self, variant: str) -> Fraction:
        return total(part.out_of + part.by_hand for part in self.scheme(variant).parts)


def _spelling(name: str) -> str:
    """One for `q-001.yaml`, `Q 1` and `q1`, and one for `01` and a spreadsheet's `1.0`."""
    pieces = re.findall(r"\d+|[^\W\d_]+", re.sub(r"\.ya?ml$|(?<=\d)[.,]0$", "", name.casefold()))
    return " ".join(piece.lstrip("0") or "0" for piece in pieces) or name


def _essence(text: str) -> str:
    """What is left of a text however a platform lays it out: its letters, and its numbers with their signs."""
    return "".join(re.findall(r"[^\W_]|[-−.,/](?=\d)", text.casefold()))
