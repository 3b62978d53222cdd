"""Marking one's own answers."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from examprep.api.inputs import Source, parse, parse_one, readings, with_values
from examprep.errors import InputError
from examprep.files import read_text
from examprep.marking.answers import Answers, PartAnswer
from examprep.marking.marks import Marks
from examprep.marking.quiz import Quiz
from examprep.marking.scheme import Scheme
from examprep.problem.fields import changed
from examprep.problem.question import Question


def check(
    source: Source,
    answers: str | Path | Mapping[str, object],
    *,
    reveal: bool = False,
    hints: int = 0,
    question: str | int | None = None,
    values: Mapping[str, object] | None = None,
) -> Marks:
    """Mark answers to a question or a whole quiz, naming each slip.

    Args:
        source: the questions, as `parse` takes them, with its `question` and `values`.
        answers: an answer sheet as text or as a `Path`; or by part label, the answer as written or a list of values.
        reveal: include the right answers.
        hints: how many hints to give for each part that is not right.
    """
    return quiz_of(source, question, values).mark(_as_answers(answers), reveal=reveal, hints=hints)


def quiz_of(source: Source, question: str | int | None, values: Mapping[str, object] | None) -> Quiz:
    return markable_quiz(Quiz(quiz_questions(source, question, values), lambda: whole_paper(source)))


def quiz_questions(
    source: Source, question: str | int | None, values: Mapping[str, object] | None, with_written: bool = False
) -> list[Question]:
    """The questions to mark: those picked, as in `2` or `1,3`; or the only one with a computation; or else all.

    `with_written` is for a teacher, whose total must also hold the marks of the written questions.
    """
    if isinstance(question, str) and re.fullmatch(r"[\w.]{1,5}(?:, ?[\w.]{1,5})+", question):
        picked = dict.fromkeys(each.strip() for each in question.split(","))
        found = [_with_number(parse_one(source, question=number), number) for number in picked]
    elif question is not None:
        one = parse_one(source, question=question, values=values)
        return [_with_number(one, str(question)) if str(question).isdecimal() else one]
    else:
        found = parse(source)
        computable = [each for each in found if any(part.asks for part in each.parts)]
        if len(found) == 1 or len(computable) == 1:
            only = (computable or found)[0]
            if not (with_written and any(_has_marks(each) for each in found if each is not only)):
                return [with_values(only, values or {})]
            found, values = [with_values(each, values or {}) if each is only else each for each in found], None
        found = [_with_number(each, str(place)) for place, each in enumerate(found, 1)]
    if values or not _are_one_paper(found):
        cause = "A value can be set in only one" if values else "They are not the numbered questions of one paper"
        raise InputError(
            f"{found[0].source}: there are {len(found)} questions ({', '.join(each.number for each in found)}). "
            f"{cause}. Pick one with --question NUMBER (in Python, question=NUMBER)."
        )
    return found


def whole_paper(source: Source) -> list[Question]:
    """Every question of a source, if all can be read and are one paper's."""
    read = readings(source)
    found = [_with_number(each, str(place)) for place, each in enumerate(read, 1) if isinstance(each, Question)]
    return found if len(found) == len(read) and _are_one_paper(found) else []


def _has_marks(question: Question) -> bool:
    return any(part.marks for part in question.parts) or bool(question.marking and question.marking.reasons)


def _with_number(question: Question, number: str) -> Question:
    return changed(question, number=question.number or number)


def _are_one_paper(questions: Sequence[Question]) -> bool:
    return len({each.number for each in questions}) == len(questions) and len({each.source for each in questions}) == 1


def markable_quiz(quiz: Quiz) -> Quiz:
    if not any(part.items for part in quiz.parts.values()):
        markable(quiz.schemes[0])
    return quiz


def markable(scheme: Scheme) -> Scheme:
    if not any(part.items for part in scheme.parts):
        reasons = scheme.solution.reason
        raise InputError(f"{scheme.question.source}: there is nothing here that can be marked. {reasons}".strip())
    return scheme


def _as_answers(answers: str | Path | Mapping[str, object]) -> Answers:
    if isinstance(answers, Path):
        return read_text(answers)
    if isinstance(answers, Mapping):
        return {str(label): _as_part_answer(answer) for label, answer in answers.items()}
    return str(answers)


def _as_part_answer(answer: object) -> PartAnswer:
    return [str(each) for each in answer] if isinstance(answer, list | tuple) else "" if answer is None else str(answer)
