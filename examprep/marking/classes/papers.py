"""The questions that a class sat, or their variants."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from examprep.errors import InputError
from examprep.marking.quiz import Quiz
from examprep.marking.reruns import Reruns
from examprep.marking.scheme import Scheme
from examprep.problem.fields import changed
from examprep.problem.question import Question


class Papers:
    def __init__(
        self,
        questions: Mapping[str, Sequence[Question]],
        wording: Callable[[Question], str],
        whole_paper: Sequence[Question] = (),
    ) -> None:
        """Questions that have no variants go by the name "", and may have been picked from `whole_paper`.

        `wording` gives a question's text as an exported quiz shows it.
        """
        self.questions, self._wording, self._whole_paper = questions, wording, whole_paper
        self.has_variants = "" not in questions
        self._quizzes: dict[str, Quiz] = {}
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
        bare = re.sub(r"(?i)^(?:variant|version|paper)\W*|\s*(?::|, question ).*", "", typed)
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
        return {name: _essence(self._wording(first)) for name, (first, *_) in self.questions.items()}

    def quiz(self, variant: str) -> Quiz:
        """The variant's questions; for a script with no known variant, the first's."""
        name = variant or next(iter(self.questions))
        if name not in self._quizzes:
            self._quizzes[name] = Quiz(self.questions[name], lambda: self._whole_paper)
        return self._quizzes[name]

    def paper(self, variant: str) -> list[Scheme]:
        """Every question whose answers a table may hold, picked or not."""
        picked = {scheme.question.number: scheme for scheme in self.quiz(variant).schemes}
        if picked.keys() <= {question.number for question in self._whole_paper}:
            with suppress(InputError):  # a fault in another question need not stop these
                return [picked.get(each.number) or Scheme(changed(each, marking=None)) for each in self._whole_paper]
        return list(picked.values())

    def turn_to(self, variant: str) -> None:
        """Variants are marked one after another, so that only one's reruns are in memory."""
        if variant != self._current and (finished := self._quizzes.get(self._current)):
            for scheme in finished.schemes:
                scheme.reruns = Reruns(scheme.solution)
        self._current = variant

    @property
    def used(self) -> Mapping[str, Quiz]:
        return self._quizzes


def _spelling(name: str) -> str:
    """One for `q-001.yaml`, `Q 1` and `q1`, and one for `01` and a spreadsheet's `1.0`."""
    pieces = re.findall(r"\d+|[^\W\d_]+", re.sub(r"\.ya?ml$|(?<=\d)[.,]0$", "", name.casefold()))
    return " ".join(piece.lstrip("0") or "0" for piece in pieces) or name


def _essence(text: str) -> str:
    """What is left of a text however a platform lays it out: its letters, and its numbers with their signs."""
    return "".join(re.findall(r"[^\W_]|[-−.,/](?=\d)", text.casefold()))
