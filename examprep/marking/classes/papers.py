"""The question that a class sat, or its variants."""

import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from examprep.marking.marks import total
from examprep.marking.reruns import Reruns
from examprep.marking.scheme import Scheme
from examprep.problem.question import Question


class Papers:
    def __init__(self, questions: Mapping[str, Question]) -> None:
        """One question goes by the name ""."""
        self.questions = questions
        self.has_variants = "" not in questions
        self._schemes: dict[str, Scheme] = {}
        self._current = ""
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for name in questions:
            number = re.search(r"(?<![^\W_])[a-z]?0*(\d+)$", name)
            for spelling in (name.casefold(), *([number[1]] if number else [])):
                self._spellings[spelling].add(name)

    def find(self, typed: str) -> str | None:
        """The variant of this name, or the only one with this number."""
        if not self.has_variants:
            return ""
        spelling = re.sub(r"\.ya?ml$|^0+(?=\d+$)", "", typed.casefold())
        found = {typed} if typed in self.questions else self._spellings.get(spelling, set())
        return next(iter(found)) if len(found) == 1 else None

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
