"""One question, or several that are marked together. Each is marked by its own scheme, with nothing carried over."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from examprep.errors import InputError
from examprep.marking.answers import Answers, PartAnswer, answers_by_part, as_text, place_answer
from examprep.marking.marker import mark
from examprep.marking.marks import Marks, PartMarks, total
from examprep.marking.placed import is_right
from examprep.marking.quiz_sheet import by_question, own_share
from examprep.marking.scheme import PartScheme, Scheme
from examprep.marking.sheet import MAX_ANSWER, pieces_of
from examprep.marking.typed.cleaning import is_blank
from examprep.problem.question import Question


class Unsorted(str):
    """A question's answers that cannot be divided among its parts, which holds up no other question."""

    __slots__ = ()


class Quiz:
    def __init__(self, questions: Sequence[Question], paper: Callable[[], Sequence[Question]] = list) -> None:
        """Several questions must each have a number of their own. `paper` reads all that they were picked from."""
        self._paper = paper
        self.schemes = [Scheme(question) for question in questions]
        self.is_joined = len(questions) > 1
        self.title = "Quiz" if self.is_joined else questions[0].heading
        self.parts = {self.id_of(scheme, part): part for scheme in self.schemes for part in scheme.parts}

    @property
    def out_of(self) -> Fraction:
        return total(part.out_of + part.by_hand for part in self.parts.values())

    def id_of(self, scheme: Scheme, part: PartScheme) -> str:
        """Among several questions it is 2.a, or 2 for one that has no parts."""
        number, own = pieces_of(scheme.question.number), pieces_of(part.id)
        if not self.is_joined or (own[: len(number)] == number and own != number):
            return part.id
        return f"{scheme.question.number}.{part.id}" if scheme.parts[1:] else scheme.question.number

    def part_called(self, label: str) -> str | None:
        """The id that this spells, with or without the question's number where there is only one."""
        for scheme in self.schemes:
            for part in scheme.parts:
                id = self.id_of(scheme, part)
                spellings = [id, f"{scheme.question.number} {part.id}"]
                if pieces_of(label) in map(pieces_of, spellings):
                    return id
        return None

    def answers_by_part(self, answers: Answers) -> Mapping[str, PartAnswer]:
        if isinstance(answers, str):
            return self._from_sheet(answers)
        if answers.keys() <= self.parts.keys():
            return answers
        found: dict[str, PartAnswer] = {}
        whole = {scheme.question.number: scheme for scheme in self.schemes if self.is_joined}
        for label, answer in answers.items():
            if id := self.part_called(label):
                found[id] = answer
            elif label in whole and isinstance(answer, str):
                found |= self.answers_to(whole[label], answer)
            elif self.is_joined:
                raise InputError(f"There is no part {label}. The parts are {', '.join(self.parts)}.")
            else:
                found |= answers_by_part(self.schemes[0], {label: answer})
        return found

    def _from_sheet(self, text: str) -> dict[str, PartAnswer]:
        if len(text) > MAX_ANSWER * len(self.parts):
            raise InputError(f"The answers are longer than {MAX_ANSWER:,} characters a part. Shorten them.")
        outline = {scheme.question.number: [part.id for part in scheme.parts] for scheme in self.schemes}
        texts = by_question(text, outline) if self.is_joined else dict.fromkeys(outline, self.own_share(text))
        found: dict[str, PartAnswer] = {}
        for scheme in self.schemes:
            found |= self.answers_to(scheme, texts.get(scheme.question.number, ""))
        return found

    def own_share(self, text: str) -> str:
        """Of a sheet, what answers the only question."""
        number, ids = self.schemes[0].question.number, list(self.parts)
        return own_share(text, number, ids, lambda: [each.number for each in self._paper()]) if number else text

    def answers_to(self, scheme: Scheme, answers: Answers) -> dict[str, PartAnswer]:
        """One question's answers, by the quiz's ids."""
        if not isinstance(answers, Unsorted):
            with suppress(*[InputError] * self.is_joined):
                own = _split(scheme, answers) if isinstance(answers, str) else answers_by_part(scheme, answers)
                return {self.id_of(scheme, part): own[part.id] for part in scheme.parts if part.id in own}
        return {self.id_of(scheme, part): Unsorted(answers) for part in scheme.parts}

    def mark(self, answers: Answers, *, reveal: bool = False, hints: int = 0) -> Marks:
        by_part = self.answers_by_part(answers)
        if not self.is_joined:
            return mark(self.schemes[0], by_part, reveal=reveal, hints=hints)
        read_by = next((scheme.question.read_by for scheme in self.schemes if scheme.question.read_by), "")
        joined = Marks(self.title, [], self.schemes[0].precision, read_by)
        for scheme in self.schemes:
            given = {part.id: by_part.get(self.id_of(scheme, part), "") for part in scheme.parts}
            placed = {id: answer for id, answer in given.items() if not isinstance(answer, Unsorted)}
            for part, marks in zip(scheme.parts, mark(scheme, placed, reveal=reveal, hints=hints).parts, strict=True):
                marks.id = marks.label = self.id_of(scheme, part)
                if part.id not in placed:
                    _leave_unread(marks, str(given[part.id]))
                elif scheme.precision != joined.precision and not marks.right:
                    marks.note = f"{marks.note} Here a value is right if it is {scheme.precision}.".strip()
                joined.parts.append(marks)
        return joined


def _split(scheme: Scheme, text: str) -> Mapping[str, PartAnswer]:
    if is_blank(text):
        return {}
    answers, first = answers_by_part(scheme, text), scheme.parts[0]
    if " ".join(map(as_text, answers.values())).split() == text.split():
        check_order(scheme, answers)
    elif first.id not in answers:  # what stands above the labels is a name or a title, or else the first answer
        above = as_text(answers_by_part(scheme, f"Part {first.id}\n{text}").get(first.id, ""))
        return {**answers, first.id: above} if _is_right(first, above) else answers
    return answers


def check_order(scheme: Scheme, answers: Mapping[str, PartAnswer]) -> None:
    """Answers without labels go to the parts in order, unless one that names its value plainly answers another."""
    for part in scheme.parts:
        text = as_text(answers.get(part.id, ""))
        is_named = re.search(r"[^\W\d]", text) and re.search(r"[:=\s]", text)
        if is_named and not _is_right(part, text) and any(_is_right(other, text) for other in scheme.parts):
            raise InputError("The answers may not be in the order of the parts. Start each with its part's label.")


def _is_right(part: PartScheme, text: str) -> bool:
    given = place_answer(part, text).given
    return any(item in given and is_right(item.key, given[item]) for item in part.items)


def _leave_unread(marks: PartMarks, text: str) -> None:
    note = "Not read: it is not clear which answer belongs to which part."
    marks.typed, marks.items = text, [replace(item, verdict="unreadable", note=note) for item in marks.items]
