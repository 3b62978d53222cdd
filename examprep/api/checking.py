"""Marking one's own answers."""

from collections.abc import Mapping
from pathlib import Path

from examprep.api.inputs import Source, parse_one
from examprep.errors import InputError
from examprep.files import read_text
from examprep.marking.answers import Answers, PartAnswer
from examprep.marking.marker import mark
from examprep.marking.marks import Marks
from examprep.marking.scheme import Scheme


def check(
    source: Source,
    answers: str | Path | Mapping[str, object],
    *,
    reveal: bool = False,
    hints: int = 0,
    question: str | int | None = None,
    values: Mapping[str, object] | None = None,
) -> Marks:
    """Mark answers to one question, naming each slip.

    Args:
        source: the question, as `parse` takes it, with its `question` and `values`.
        answers: an answer sheet as text or as a `Path`; or by part label, the answer as written or a list of values.
        reveal: include the right answers.
        hints: how many hints to give for each part that is not right.
    """
    scheme = markable(Scheme(parse_one(source, question=question, values=values)))
    return mark(scheme, _as_answers(answers), reveal=reveal, hints=hints)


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
