"""From whatever the user has (text, a file, a folder, a bank id) to questions."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path

from examprep.errors import InputError
from examprep.files import decode, read_bytes, shipped
from examprep.problem.fields import changed
from examprep.problem.question import Question

Source = str | Path | Question
Reading = Question | InputError  # a question, or why one could not be read

PASTED = "pasted text"
PROBLEM_SUFFIXES = (".yaml", ".yml")
QUESTION_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".tex", ".pdf", *PROBLEM_SUFFIXES)

_PROBLEM_FILE_MARK = re.compile(rb"""^(?:\xef\xbb\xbf)?[ \t{]*"?examprep"?[ \t]*:[ \t]*["']?\d""", re.I | re.M)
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
    questions = []
    for reading in readings(source):
        if isinstance(reading, InputError):
            raise reading
        questions.append(reading)
    chosen = questions if question is None else numbered(questions, str(question))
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


def readings(source: Source) -> list[Reading]:
    """Each question of a source, or the error in its place, so that a bad one does not stop the rest."""
    try:
        if isinstance(source, Question):
            return [source]
        if isinstance(source, Path) and source.is_dir():
            return [reading for path in question_files(source) for reading in readings(path)]
        if isinstance(source, Path):
            return read_content(_file_bytes(source), str(source))
        if is_text(source):
            return read_content(source, PASTED)
        return read_content(read_bytes(path := _bank_file(source.strip())), path.name)
    except InputError as error:
        return [error]


def is_text(source: str) -> bool:
    """Whether a string is a question itself, and not a bank id or the name of a file."""
    return not _FILE_NAME.fullmatch(source.strip())


def read_content(content: str | bytes, name: str = PASTED) -> list[Reading]:
    """The questions in pasted text or in a file's bytes. It opens no file, so it is safe for uploads."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not data.strip():
        raise InputError(f"{name}: it is empty. Give a question, or a problem file.")
    found: list[Reading]
    if is_problem_text(data, name):
        from examprep.problem.file import load_each
        from examprep.reading.assisted.reply import is_reply, read_reply

        text = decode(data, name)
        found = (read_reply if is_reply(text, saved=is_problem_file(name)) else load_each)(text, name)
    else:
        from examprep.reading.reader import read

        found = [changed(each, source=each.source or name) for each in read(content, name)]
    if not found:
        raise InputError(f"{name}: no question was found in it. Give a question, or a problem file.")
    return found


def is_problem_text(content: str | bytes, name: str) -> bool:
    """Whether this is a problem file, or a reply that holds one, and not a question in words."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    is_marked = not data.startswith(b"%PDF") and _PROBLEM_FILE_MARK.search(data)
    return name.lower().endswith(PROBLEM_SUFFIXES) or bool(is_marked)


def is_problem_file(name: str) -> bool:
    return name.lower().endswith((*PROBLEM_SUFFIXES, ".json"))


def question_files(folder: Path) -> list[Path]:
    """The files under a folder that can hold questions, hidden ones aside."""
    visible = (path for path in folder.rglob("*") if not any(p.startswith(".") for p in path.relative_to(folder).parts))
    files = sorted(path for path in visible if path.suffix.lower() in QUESTION_SUFFIXES and path.is_file())
    if not files:
        raise InputError(f"{folder}: this folder holds no question files ({', '.join(QUESTION_SUFFIXES)}).")
    return files


def numbered(questions: list[Question], wanted: str) -> list[Question]:
    """The questions that carry this number or title. Where the paper prints no numbers, they count from 1."""
    bare = re.sub(r"^(?:question|exercise|problem|q)\s*(?=\d)", "", wanted.strip(" .").casefold())
    numbers = _numbers(questions)
    chosen = [
        question
        for question, number in zip(questions, numbers, strict=True)
        if bare == number.casefold() or wanted.casefold() == question.title.casefold()
    ]
    if not chosen:
        raise InputError(f"There is no question {wanted}. The questions are {', '.join(dict.fromkeys(numbers))}.")
    return chosen


def with_values(question: Question, values: Mapping[str, object]) -> Question:
    """The question with each value supplied or overridden."""
    for key, value in values.items():
        from examprep.problem.setting import set_value

        question = set_value(question, key, str(value))
    return question


def _file_bytes(path: Path) -> bytes:
    if path.suffix.lower() != ".pdf":
        return read_bytes(path)
    from examprep.reading.documents import MAX_PDF_BYTES

    return read_bytes(path, MAX_PDF_BYTES)


def _numbers(questions: Iterable[Question]) -> list[str]:
    return [question.number or str(place) for place, question in enumerate(questions, 1)]


def _bank_file(name: str) -> Path:
    bank = {path.stem: path for path in shipped("question_bank").rglob("*") if path.suffix in QUESTION_SUFFIXES}
    if name in bank:
        return bank[name]
    if close := get_close_matches(name, bank, 3):
        raise InputError(f"{name}: there is no such file or bank question. Did you mean {' or '.join(close)}?")
    raise InputError(
        f"{name}: there is no such file or bank question. Check the name, or put a whole question in quotes. "
        "(In Python, a file is a pathlib.Path.)"
    )
