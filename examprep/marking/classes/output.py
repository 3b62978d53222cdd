"""The folder that grading writes. Everything is drafted beside the earlier output, and put in place only at the end."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec

from examprep.errors import InputError
from examprep.marking.classes.decisions import OVERRIDES, REVIEW
from examprep.marking.classes.likeness import Likeness, are_alike

FEEDBACK = "feedback"
WRITTEN = ("marks.csv", "moodle.csv", "canvas.csv", "rows.csv", "changes.csv", "report.html")
RECORD = ".examprep-grading.json"  # digests, which tell our files from the user's, and one question from another
VERSION = 1
_DRAFT = ".examprep-draft"
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.digests: dict[str, list[str]] = {}
        self.questions: dict[str, Likeness] = {}
        self._stems: set[str] = set()

    def write(self, name: str, content: str | bytes) -> None:
        # Excel reads a CSV file as UTF-8 only after a byte-order mark, which the gradebooks' importers do not need
        needs_mark = name.endswith(".csv") and name not in ("moodle.csv", "canvas.csv") and not content.isascii()
        data = (
            content.encode("utf-8-sig" if needs_mark else "utf-8", "replace") if isinstance(content, str) else content
        )
        (self.folder / name).write_bytes(data)
        if name in WRITTEN:
            self.digests[name] = [sha256(data).hexdigest()]

    def stem_for(self, id: str) -> str:
        """A file name that is safe everywhere, and that no other student has in any letter case."""
        stem = re.sub(r"[^\w@.-]+|\.{2,}", "_", unicodedata.normalize("NFC", id)).strip("._-")[:50]
        if stem != id or stem.casefold() in self._stems or _RESERVED.match(stem):
            stem = f"{sha256(id.encode(errors='replace')).hexdigest()[:10]}_{stem}".rstrip("._")
        self._stems.add(stem.casefold())
        return f"{FEEDBACK}/{stem}"


def check_folder(folder: Path, inputs: list[Path], force: bool) -> None:
    """Refuse to replace an input, or without `force` a file that grading did not write as it stands."""
    ours = [(folder / name).resolve() for name in (*WRITTEN, REVIEW, OVERRIDES, FEEDBACK)]
    for path in (path.resolve() for path in inputs):
        if folder.resolve().is_relative_to(path) or any(path.is_relative_to(own) for own in ours):
            raise InputError(f"{folder}: the output would overwrite or mix with {path.name}. Choose another folder.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a folder for the output.")
    if force:
        return
    digests = _digests(folder)
    for path in (folder / name for name in WRITTEN):
        if path.is_file() and sha256(path.read_bytes()).hexdigest() not in digests.get(path.name, []):
            raise InputError(
                f"{path}: it was edited, or not written by `grade`, and would be replaced. "
                f"To change a mark for good, put it in {OVERRIDES}. Add --force to replace the file."
            )
    if (folder / FEEDBACK).exists() and not digests:
        raise InputError(
            f"{folder / FEEDBACK}: it exists already. Add --force to replace its pages, or choose another folder."
        )


@contextmanager
def drafting(folder: Path) -> Iterator[Draft]:
    draft = Draft(folder / f"{_DRAFT}-{os.getpid()}")
    try:
        for stale in folder.glob(f"{_DRAFT}-*"):
            shutil.rmtree(stale, ignore_errors=True)
        (draft.folder / FEEDBACK).mkdir(parents=True)
        decisions = _decisions(folder)
        yield draft
        if _decisions(folder) != decisions:
            raise InputError(
                f"{folder}: {REVIEW} or {OVERRIDES} was saved during the run. Nothing is replaced; run again."
            )
        _publish(draft, folder)
    except OSError as error:
        raise InputError(
            f"{error.filename or folder}: cannot be written ({error.strerror}). Close it if another program has it "
            "open, or choose another folder."
        ) from None
    finally:
        shutil.rmtree(draft.folder, ignore_errors=True)


def _decisions(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in (folder / REVIEW, folder / OVERRIDES) if path.exists()]


def _digests(folder: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def is_for_another(folder: Path, questions: dict[str, Likeness], title: str) -> bool:
    """Whether the folder holds the marks of other questions. With no record of them, its pages may bear a number."""
    if (earlier := _earlier_questions(folder)) is None:
        page = next((folder / FEEDBACK).glob("*.html"), None)
        named = page and re.search(r"<h1>(Question \S+)</h1>", page.read_text("utf-8", "replace"))
        return bool(named and named[1] != title and re.fullmatch(r"Question \S+|Quiz", title))
    return not are_alike(earlier, questions)


def has_another_key(folder: Path, questions: dict[str, Likeness]) -> bool:
    earlier = _earlier_questions(folder) or {}
    return any(earlier[name].key not in ("", questions[name].key) for name in earlier.keys() & questions.keys())


def _earlier_questions(folder: Path) -> dict[str, Likeness] | None:
    try:
        return msgspec.convert(json.loads((folder / RECORD).read_bytes())["questions"], dict[str, Likeness])
    except (OSError, ValueError, KeyError, TypeError, msgspec.ValidationError):
        return None


def _publish(draft: Draft, folder: Path) -> None:
    files = sorted(path for path in draft.folder.iterdir() if path.is_file())
    for path in files:
        if (folder / path.name).exists():
            (folder / path.name).open("ab").close()  # fails now, not halfway, if a spreadsheet has locked it
    earlier = _digests(folder)
    digests = {name: [*new, *earlier.get(name, [])[:1]] for name, new in draft.digests.items()}
    draft.write(RECORD, msgspec.json.encode({"version": VERSION, "files": digests, "questions": draft.questions}))
    for path in (draft.folder / RECORD, *files):
        path.replace(folder / path.name)
    pages = folder / FEEDBACK
    if pages.exists():
        for kept in (path for path in pages.iterdir() if path.suffix not in (".html", ".pdf")):  # the user's own
            (shutil.copytree if kept.is_dir() else shutil.copy2)(kept, draft.folder / FEEDBACK / kept.name)
        pages.rename(draft.folder / "earlier")
    (draft.folder / FEEDBACK).rename(pages)
