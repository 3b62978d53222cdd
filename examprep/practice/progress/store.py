"""The student's record, in SQLite. Each change is one transaction, so a crash or a second window loses nothing."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from examprep.errors import InputError
from examprep.files import data_folder

VERSION = 1
PATIENCE = 30  # seconds to wait for another window's write
TABLES = (
    "exams (id INTEGER PRIMARY KEY, started REAL NOT NULL, minutes REAL NOT NULL, finished REAL)",
    "exercises (id INTEGER PRIMARY KEY, subject TEXT NOT NULL, topic TEXT NOT NULL, problem TEXT NOT NULL,"
    " exam INTEGER REFERENCES exams, is_closed INTEGER NOT NULL DEFAULT 0)",
    "drafts (exercise INTEGER REFERENCES exercises, place INTEGER, typed TEXT NOT NULL, PRIMARY KEY (exercise, place))",
    "hints (exercise INTEGER REFERENCES exercises, part INTEGER, count INTEGER NOT NULL, PRIMARY KEY (exercise, part))",
    "attempts (id INTEGER PRIMARY KEY, exercise INTEGER NOT NULL REFERENCES exercises, at REAL NOT NULL,"
    " typed TEXT NOT NULL, score REAL NOT NULL, out_of REAL NOT NULL, hints INTEGER NOT NULL, slips TEXT NOT NULL)",
)


@dataclass(frozen=True)
class Exercise:
    """A question as it was set. It keeps its whole problem file, so that it can be marked after an upgrade."""

    subject: str  # a kind of variant, or a concept card's id
    topic: str
    problem: str = ""  # empty for a card
    id: int = 0
    exam: int | None = None


@dataclass(frozen=True)
class Attempt:
    exercise: int
    subject: str
    topic: str
    score: float
    out_of: float
    hints: int = 0
    slips: tuple[str, ...] = ()

    @property
    def share(self) -> float:
        return self.score / self.out_of if self.out_of else 0

    @property
    def is_clean(self) -> bool:
        """Full marks, unaided."""
        return self.score >= self.out_of and not self.hints


@dataclass(frozen=True)
class Exam:
    id: int
    started: float
    minutes: float
    finished: float | None

    @property
    def seconds_left(self) -> float:
        return self.started + 60 * self.minutes - time.time()


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / "progress.sqlite"

    def add(self, exercise: Exercise) -> Exercise:
        with self._transaction() as db:
            id = _insert(db, exercise, None)
        return self.exercise(id)

    def exercise(self, id: int) -> Exercise:
        if not (found := self._exercises("id = ?", id)):
            raise InputError(f"There is no exercise {id} in your record. Start a new one.")
        return found[0]

    def unfinished(self) -> list[Exercise]:
        """Those that were begun and then left, and the last that was set if it is open. The latest comes first."""
        begun = "SELECT exercise FROM drafts UNION SELECT exercise FROM hints UNION SELECT max(id) FROM exercises"
        return self._exercises(f"exam IS NULL AND NOT is_closed AND id IN ({begun})")[::-1]

    def take_over(self, exercise: Exercise) -> Exercise:
        """A copy to go on with, so that an attempt still counts in any window that has the original open."""
        with self._transaction() as db:
            ids = (_insert(db, exercise, None), exercise.id)
            db.execute("INSERT INTO drafts SELECT ?, place, typed FROM drafts WHERE exercise = ?", ids)
            db.execute("INSERT INTO hints SELECT ?, part, count FROM hints WHERE exercise = ?", ids)
            _close(db, exercise.id)
        return self.exercise(ids[0])

    def close(self, exercise: int) -> None:
        with self._transaction() as db:
            _close(db, exercise)

    def save_draft(self, exercise: int, typed: Mapping[int, str]) -> None:
        with self._transaction() as db:
            db.executemany("REPLACE INTO drafts VALUES (?, ?, ?)", [(exercise, *entry) for entry in typed.items()])

    def draft(self, exercise: int) -> dict[int, str]:
        with self._transaction() as db:
            return dict(db.execute("SELECT place, typed FROM drafts WHERE exercise = ?", (exercise,)))

    def take_hint(self, exercise: int, part: int) -> None:
        with self._transaction() as db:
            db.execute(
                "INSERT INTO hints VALUES (?, ?, 1) ON CONFLICT (exercise, part) DO UPDATE SET count = count + 1",
                (exercise, part),
            )

    def hints(self, exercise: int) -> dict[int, int]:
        with self._transaction() as db:
            return dict(db.execute("SELECT part, count FROM hints WHERE exercise = ?", (exercise,)))

    def record(self, attempt: Attempt, typed: Mapping[int, str]) -> None:
        with self._transaction() as db:
            _record(db, attempt, typed)

    def attempts(self) -> list[Attempt]:
        """The first attempt at each exercise, oldest first. Later ones are kept, but came after the feedback."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT exercise, subject, topic, score, out_of, hints, slips FROM attempts"
                " JOIN exercises ON exercises.id = exercise"
                " WHERE attempts.id IN (SELECT min(id) FROM attempts GROUP BY exercise) ORDER BY attempts.id"
            )
            return [Attempt(*row[:-1], slips=tuple(row[-1].split())) for row in rows]  # type: ignore[misc]

    def start_exam(self, exercises: Iterable[Exercise], minutes: float) -> Exam:
        with self._transaction() as db:
            id = db.execute("INSERT INTO exams VALUES (NULL, ?, ?, NULL)", (time.time(), minutes)).lastrowid or 0
            for exercise in exercises:
                _insert(db, exercise, id)
        return self.exam(id)

    def exams(self) -> list[Exam]:
        with self._transaction() as db:
            return [Exam(*row) for row in db.execute("SELECT * FROM exams ORDER BY id")]

    def exam(self, id: int) -> Exam:
        if not (found := [exam for exam in self.exams() if exam.id == id]):
            raise InputError(f"There is no mock exam {id} in your record. Start a new one.")
        return found[0]

    def exercises_of(self, exam: int) -> list[Exercise]:
        return self._exercises("exam = ?", exam)

    def finish_exam(self, exam: int, attempts: Iterable[tuple[Attempt, Mapping[int, str]]]) -> None:
        """All of its attempts are recorded, or none. Of two windows that hand it in, the first counts."""
        with self._transaction() as db:
            if db.execute(
                "UPDATE exams SET finished = ? WHERE id = ? AND finished IS NULL", (time.time(), exam)
            ).rowcount:
                for attempt, typed in attempts:
                    _record(db, attempt, typed)

    def _exercises(self, condition: str, *values: int) -> list[Exercise]:
        with self._transaction() as db:
            query = f"SELECT subject, topic, problem, id, exam FROM exercises WHERE {condition} ORDER BY id"
            return [Exercise(*row) for row in db.execute(query, values)]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, PATIENCE, isolation_level=None)) as db, db:
                db.execute("BEGIN IMMEDIATE")
                self._prepare(db)
                yield db
        except (sqlite3.Error, OSError) as error:
            raise InputError(
                f"{self.path}: your progress cannot be read or saved ({error}). If the file is damaged, move it away "
                "to start afresh. The variable EXAMPREP_DATA names another folder."
            ) from None

    def _prepare(self, db: sqlite3.Connection) -> None:
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise InputError(f"{self.path}: format {version} needs a later examprep. Upgrade it to go on practising.")
        if version == 0:
            for table in TABLES:
                db.execute(f"CREATE TABLE {table}")
            db.execute(f"PRAGMA user_version = {VERSION}")


def _insert(db: sqlite3.Connection, exercise: Exercise, exam: int | None) -> int:
    row = (exercise.subject, exercise.topic, exercise.problem, exam)
    return db.execute("INSERT INTO exercises VALUES (NULL, ?, ?, ?, ?, 0)", row).lastrowid or 0


def _record(db: sqlite3.Connection, attempt: Attempt, typed: Mapping[int, str]) -> None:
    marks = (attempt.score, attempt.out_of, attempt.hints, " ".join(attempt.slips))
    db.execute(
        "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (attempt.exercise, time.time(), json.dumps(typed), *marks),
    )
    _close(db, attempt.exercise)


def _close(db: sqlite3.Connection, exercise: int) -> None:
    db.execute("UPDATE exercises SET is_closed = 1 WHERE id = ?", (exercise,))
