"""The question bank: the questions that ship, and those in the user's own folders.

A question is a file. Its id is the file's stem, its topic is the folder that it is in, and `difficulty.toml` grades it.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

from examprep.errors import InputError
from examprep.files import read_text, shipped
from examprep.practice.folders import own_folders
from examprep.practice.topics import TOPICS, one_of
from examprep.problem.fields import changed
from examprep.problem.question import Question
from examprep.reading.sources import question_files, read_file

VERSION = 1
DIFFICULTIES = ("easy", "medium", "hard")
OWN_TOPIC = "own"

Complain = Callable[[InputError], None]


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    topic: str
    difficulty: str  # empty where the user has not graded it
    marks: float
    text: str
    read: Callable[[], Question]

    @cached_property
    def question(self) -> Question:
        return changed(self.read(), title=self.title)


def entries(
    topic: str | None = None, difficulty: str | None = None, search: str = "", complain: Complain = lambda _: None
) -> list[Entry]:
    """The questions that pass every filter. `complain` hears of each file of the user's that cannot be used."""
    found = [*_shipped(), *_own(complain)]
    if topic:
        topic = one_of(topic, dict.fromkeys([*TOPICS, *(each.topic for each in found)]), "topic")
    if difficulty:
        difficulty = one_of(difficulty, DIFFICULTIES, "difficulty")
    return [
        each
        for each in found
        if topic in (None, "", each.topic)
        and difficulty in (None, "", each.difficulty)
        and mentions(f"{each.id} {each.title} {each.text}", search)
    ]


def entry(id: str) -> Entry:
    by_id = {each.id: each for each in _shipped()}
    if id not in by_id:
        by_id |= {each.id: each for each in _own(lambda _: None)}
    if id in by_id:
        return by_id[id]
    if close := get_close_matches(id.casefold(), by_id, 3):
        raise InputError(f"{id}: there is no such file or bank question. Did you mean {' or '.join(close)}?")
    raise InputError(f"{id}: there is no such file or bank question. Check the name, or put a question in quotes.")


def mentions(text: str, search: str) -> bool:
    return all(word in text.casefold() for word in search.casefold().split())


@cache
def _shipped() -> list[Entry]:
    """Their titles and marks are written plainly, so that listing them needs no reader."""
    root = shipped("question_bank")
    grades = _difficulties(root)

    def listed(path: Path) -> Entry:
        heading, _, text = read_text(path).partition("\n")
        marks = sum(map(int, re.findall(r"\[(\d+) marks?\]", text)))
        title, topic = heading.removeprefix("# ").strip(), path.parent.name
        return Entry(path.stem, title, topic, grades[path.stem], marks, text.strip(), lambda: _read(path, text.strip()))

    found = [listed(path) for topic in TOPICS for path in sorted((root / topic).glob("*.md"))]
    return sorted(found, key=lambda each: (list(TOPICS).index(each.topic), DIFFICULTIES.index(each.difficulty)))


def _read(path: Path, text: str) -> Question:
    from examprep.reading.reader import read

    return read(text, path.name)[0]


def _own(complain: Complain) -> Iterator[Entry]:
    taken = {each.id.casefold() for each in _shipped()}
    for found in _or_error(_in_folders):
        if isinstance(found, InputError):
            complain(found)
        elif found.id.casefold() in taken:
            complain(InputError(f"{found.question.source}: the bank has a `{found.id}` already. Rename this file."))
        else:
            taken.add(found.id.casefold())
            yield found


def _in_folders() -> Iterator[Entry | InputError]:
    for folder in own_folders():
        yield from _or_error(_in_folder, folder)


def _in_folder(folder: Path) -> Iterator[Entry | InputError]:
    if not folder.is_dir():
        raise InputError(f"{folder}: this folder of your bank is gone. `examprep bank --remove FOLDER` forgets it.")
    try:
        grades = _difficulties(folder)
    except InputError as error:
        grades = {}
        yield error
    for path in question_files(folder):
        topic = OWN_TOPIC if path.parent == folder else path.relative_to(folder).parts[0].casefold()
        yield from _or_error(_in_file, path, topic, grades)


def _in_file(path: Path, topic: str, grades: dict[str, str]) -> Iterator[Entry | InputError]:
    readings = read_file(path)
    for place, found in enumerate(readings, 1):
        id = "-".join(path.stem.split()) + (f"-{place}" if len(readings) > 1 else "")
        grade = grades.get(id) or grades.get(path.stem, "")
        yield found if isinstance(found, InputError) else _own_entry(id, found, topic, grade)


def _own_entry(id: str, question: Question, topic: str, difficulty: str) -> Entry:
    marks = sum(float(part.marks) for part in question.parts if part.marks is not None and part.marks.is_Rational)
    return Entry(id, question.title or id, topic, difficulty, marks, question.text, lambda: question)


def _or_error(source: Callable[..., Iterator[Entry | InputError]], *args: object) -> Iterator[Entry | InputError]:
    """One bad folder or file does not hide the rest."""
    try:
        yield from source(*args)
    except InputError as error:
        yield error


def _difficulties(folder: Path) -> dict[str, str]:
    path = folder / "difficulty.toml"
    try:
        lists = {key.casefold(): ids for key, ids in tomllib.loads(read_text(path) if path.exists() else "").items()}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f'{path}: {error}. Write lines such as easy = ["first-id", "second-id"].') from None
    if str(lists.pop("version", VERSION)) != str(VERSION):
        raise InputError(f"{path}: this format needs a later examprep. Upgrade it, or write version = {VERSION}.")
    if any(key not in DIFFICULTIES or not isinstance(ids, list) for key, ids in lists.items()):
        raise InputError(f'{path}: it may hold only lists named easy, medium and hard, such as easy = ["first-id"].')
    return {str(id): difficulty for difficulty, ids in lists.items() for id in ids}
