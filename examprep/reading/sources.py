"""The questions in a file or in pasted text, whether they are in words or a problem file."""

import re
from pathlib import Path

from examprep.errors import InputError
from examprep.files import decode, read_bytes
from examprep.problem.fields import changed
from examprep.problem.question import Question

Reading = Question | InputError  # a question, or why one could not be read

PASTED = "pasted text"
PROBLEM_SUFFIXES = (".yaml", ".yml")
QUESTION_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".tex", ".pdf", *PROBLEM_SUFFIXES)
_STAMP_MARK = re.compile(rb"^[ \t]*stamp: x[0-9a-f]{6}\b", re.M)
_PROBLEM_FILE_MARK = re.compile(
    rb"""(?:^|\r)(?:\xef\xbb\xbf)?[ \t{]*"?examprep"?[ \t]*:[ \t\xc2\xa0]*["']?\d""", re.I | re.M
)


def read_file(path: Path, wanted: str | None = None, *, all_cores: bool = False) -> list[Reading]:
    return read_content(_file_bytes(path), str(path), wanted, all_cores=all_cores)


def read_content(
    content: str | bytes, name: str = PASTED, wanted: str | None = None, *, all_cores: bool = False
) -> list[Reading]:
    """The questions in pasted text or in a file's bytes. It opens no file, so it is safe for uploads.

    With `wanted`, questions that carry another number are only listed, which spares the time of reading them.
    `all_cores` shares a long text among processes, which only the program that owns this one may ask for.
    """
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

        def skips(number: str, title: str) -> bool:
            return bool(wanted and number and not is_called(wanted, number, title))

        found = [changed(each, source=each.source or name) for each in read(content, name, skips, all_cores=all_cores)]
    if not found:
        raise InputError(f"{name}: no question was found in it. Give a question, or a problem file.")
    return found


def is_called(wanted: str, number: str, title: str) -> bool:
    """Whether `8`, `Q8` or a title means the question with this number and title."""
    bare = re.sub(r"^(?:question|exercise|problem|q)\s*(?=\d)", "", wanted.strip(" .").casefold())
    return bare == number.casefold() or wanted.casefold() == title.casefold()


def is_problem_text(content: str | bytes, name: str) -> bool:
    """Whether this is a problem file, or a reply that holds one, and not a question in words."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    is_marked = not data.startswith(b"%PDF") and (_PROBLEM_FILE_MARK.search(data) or _STAMP_MARK.search(data))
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


def _file_bytes(path: Path) -> bytes:
    if path.suffix.lower() != ".pdf":
        return read_bytes(path)
    from examprep.reading.documents import MAX_PDF_BYTES

    return read_bytes(path, MAX_PDF_BYTES)
