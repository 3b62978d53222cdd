"""From whatever the user has (text, a file, a folder, a bank id) to questions."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from examprep.errors import InputError
from examprep.problem.question import Question
from examprep.reading.sources import PASTED as PASTED
from examprep.reading.sources import PROBLEM_SUFFIXES as PROBLEM_SUFFIXES
from examprep.reading.sources import Reading as Reading
from examprep.reading.sources import is_called, read_file
from examprep.reading.sources import is_problem_file as is_problem_file
from examprep.reading.sources import is_problem_text as is_problem_text
from examprep.reading.sources import question_files as question_files
from examprep.reading.sources import read_content as read_content

Source = str | Path | Question


_FILE_NAME = re.compile(
    r"[^\s=]+|[^\n=?]{0,250}\.(?i:txt|text|md|markdown|tex|pdf|ya?ml|json|docx?|html?|png|jpe?g)|(?:[.~]*/|[A-Za-z]:\\)[^\n=?]*"
)


def parse(
    source: Source, *, question: str | int | None = None, values: Mapping[str, object] | None = None
) -> list[Question]:
    """Read every question in a source, without solving any.

    Args:
        source: the question's own text, a problem file's text or a bank id; or a `Path` to a file or a folder.
            A string is never taken for a file name.
        question: keep only the question with this number.
        values: data to supply or override, by its path in the problem file: `{"gamma": 0.9, "Q.s1.left": 2}`.

    Raises:
        ExamprepError: the source cannot be read. A question that is only unclear comes back with its doubts.
    """
    wanted = None if question is None else str(question)
    found = readings(source, wanted)
    chosen = all_read(found) if wanted is None else numbered(found, wanted)
    return [with_values(each, values or {}) for each in chosen]


def parse_one(
    source: Source, *, question: str | int | None = None, values: Mapping[str, object] | None = None
) -> Question:
    """Like `parse`, for jobs that take a single question. Of several, the only one with a computation is taken."""
    found = parse(source, question=question, values=values)
    computable = [each for each in found if any(part.asks for part in each.parts)]
    if len(found) > 1 and len(computable) != 1:
        raise InputError(
            f"{found[0].source}: there are {len(found)} questions ({', '.join(_numbers(found))}). "
            "Pick one with --question NUMBER (in Python, question=NUMBER)."
        )
    return (computable or found)[0]


def readings(source: Source, wanted: str | None = None, *, all_cores: bool = False) -> list[Reading]:
    """Each question of a source, or the error in its place, so that a bad one does not stop the rest.

    With `wanted`, the others may be left unread: pick it out with `numbered`.
    """
    try:
        if isinstance(source, Question):
            return [source]
        if isinstance(source, Path) and source.is_dir():
            return [reading for path in question_files(source) for reading in readings(path, wanted)]
        if isinstance(source, Path):
            return read_file(source, wanted, all_cores=all_cores)
        if is_text(source):
            return read_content(source, PASTED, wanted)
        return [_from_bank(source.strip())]
    except InputError as error:
        return [error]


def _from_bank(id: str) -> Question:
    from examprep.practice import bank

    try:
        return bank.entry(id).question
    except InputError:
        if as_path(id):
            raise InputError(f"{id}: a string is never taken for a file's name. Give pathlib.Path({id!r}).") from None
        raise


def as_path(name: str) -> Path | None:
    """The file or folder of this name, if there is one."""
    return Path(name) if os.path.exists(name) else None  # noqa: PTH110  Path.exists fails on a long question


def is_text(source: str) -> bool:
    """Whether a string is a question itself, and not a bank id or the name of a file."""
    return not _FILE_NAME.fullmatch(source.strip())


def all_read(found: Sequence[Reading]) -> list[Question]:
    """The questions, unless one of them could not be read."""
    for error in (each for each in found if isinstance(each, InputError)):
        raise error
    return [each for each in found if isinstance(each, Question)]


def numbered(found: Sequence[Reading], wanted: str) -> list[Question]:
    """The questions that carry this number or title. Those with no number count from 1, broken ones included."""
    numbers = _numbers(found)
    called = [x for x, number in zip(found, numbers, strict=True) if is_called(wanted, number, getattr(x, "title", ""))]
    chosen = [each for each in called if isinstance(each, Question)]
    if not chosen:
        all_read(called or found)  # a broken one may be the one that is meant
        raise InputError(f"There is no question {wanted}. The questions are {', '.join(dict.fromkeys(numbers))}.")
    return chosen


def with_values(question: Question, values: Mapping[str, object]) -> Question:
    """The question with each value supplied or overridden."""
    if not values:
        return question
    from examprep.api.supplying import supplied

    return supplied(question, {key: str(value) for key, value in values.items()})


def _numbers(found: Sequence[Reading]) -> list[str]:
    return [getattr(each, "number", "") or str(place) for place, each in enumerate(found, 1)]
