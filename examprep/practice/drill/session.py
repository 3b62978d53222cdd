"""Setting exercises and mock exams, and recording how they went."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from examprep.errors import InputError
from examprep.marking.marks import Marks
from examprep.marking.scheme import Scheme
from examprep.practice.cards import Card, card, cards
from examprep.practice.drill.script import Script
from examprep.practice.progress.standing import CARD, next_subject, standings
from examprep.practice.progress.store import Attempt, Exam, Exercise, Store
from examprep.practice.topics import TOPICS, one_of
from examprep.practice.variants import KINDS, variant, variants
from examprep.problem.file import dump, load
from examprep.problem.question import Question

EXAM_QUESTIONS, MOST_EXAM_QUESTIONS = 4, 20
MINUTES_A_QUESTION, MOST_MINUTES = 7.5, 300
GRACE = 3  # seconds after the bell, for an answer that is on its way


@dataclass(frozen=True)
class Focus:
    """What to practise. Left empty, it is everything."""

    topic: str = ""
    kind: str = ""
    cards: bool | None = None  # true for concept cards alone, and false for none

    def subjects(self) -> dict[str, str]:
        """Each with its topic."""
        topic = self.topic and one_of(self.topic, TOPICS, "topic")
        names = [one_of(self.kind, KINDS, "kind")] if self.kind else list(KINDS)
        found = {} if self.cards else {name: KINDS[name].topic for name in names}
        if not self.kind and self.cards is not False:
            found |= {CARD + each.id: each.topic for each in cards()}
        if not (found := {subject: its for subject, its in found.items() if topic in ("", its)}):
            raise InputError("Nothing fits that choice. Choose another topic or kind, or allow concept cards.")
        return found


class Drill:
    """It holds nothing of its own: all is in the store as soon as it is known."""

    def __init__(self, folder: Path | None = None, seed: int | None = None) -> None:
        self.store = Store(folder)
        self.rng = Random(seed)

    def unfinished(self, focus: Focus) -> Exercise | None:
        subjects = focus.subjects()
        return next((each for each in self.store.unfinished() if each.subject in subjects), None)

    def next(self, focus: Focus, after: Exercise | None = None) -> Exercise:
        """A fresh exercise. The one that it comes `after` is done with, whether it was answered or skipped."""
        subjects, known = focus.subjects(), standings(self.store.attempts())
        others = [subject for subject in subjects if not after or subject != after.subject]
        subject = next_subject(others or list(subjects), known, self.rng)
        if after:
            self.store.close(after.id)
        return self.store.add(
            self._exercise(subject, subjects[subject], known[subject].slips if subject in known else [])
        )

    def is_a_return(self, exercise: Exercise) -> bool:
        """Whether it was set because its subject went wrong before."""
        earlier = standings([each for each in self.store.attempts() if each.exercise < exercise.id])
        return exercise.subject in earlier and earlier[exercise.subject].owed > 0

    def script(self, exercise: Exercise) -> Script:
        return Script(_scheme(exercise.problem), self.store.draft(exercise.id), self.store.hints(exercise.id))

    def save(self, exercise: Exercise, typed: Mapping[int, str]) -> None:
        if exercise.exam and not is_running(self.store.exam(exercise.exam), GRACE):
            raise InputError("The exam is over, so this answer does not count.")
        self.store.save_draft(exercise.id, typed)

    def submit(self, exercise: Exercise, typed: Mapping[int, str], giving_up: bool = False) -> Marks:
        """Mark and record an attempt. What cannot be read is not wrong, so it is sent back to be typed again."""
        self.save(exercise, typed)
        script = replace(self.script(exercise), typed=typed)
        if not giving_up and script.is_blank:
            raise InputError("Type an answer first, or ask for a hint.")
        if not giving_up and not script.is_readable:
            raise InputError("An answer could not be read, so nothing is marked yet. Type it another way.")
        marks = script.marks(reveal=giving_up)
        self.store.record(_attempt(exercise, script, marks), typed)
        return marks

    def mark_card(self, exercise: Exercise, ticked: Collection[int]) -> Attempt:
        """Record which points of the checklist, counted from 0, the student says that they made."""
        points = range(len(card_of(exercise).checklist))
        attempt = Attempt(
            exercise.id, exercise.subject, exercise.topic, sum(at in ticked for at in points), len(points)
        )
        self.store.record(attempt, self.store.draft(exercise.id))
        return attempt

    def open_exam(self) -> Exam | None:
        """One that was begun and not handed in. Its time may have run out."""
        return next((exam for exam in self.store.exams() if not exam.finished), None)

    def paper(self, focus: Focus, questions: int) -> list[tuple[str, Question]]:
        """Fresh questions, each after its kind, from as many topics as there is room for."""
        if not 1 <= questions <= MOST_EXAM_QUESTIONS:
            raise InputError(f"A paper has from 1 to {MOST_EXAM_QUESTIONS} questions.")
        kinds = replace(focus, cards=False).subjects()
        by_topic: dict[str, list[str]] = {}
        for kind in self.rng.sample(list(kinds), len(kinds)):
            by_topic.setdefault(kinds[kind], []).append(kind)
        spread = [kind for kind in chain(*zip_longest(*by_topic.values())) if kind]
        chosen = Counter((spread * questions)[:questions])
        seed = self.rng.randrange(10**9)
        return [(kind, each) for kind in kinds if kind in chosen for each in variants(kind, chosen[kind], seed)]

    def start_exam(self, focus: Focus, questions: int = EXAM_QUESTIONS, minutes: float | None = None) -> Exam:
        if minutes is not None and not 0 < minutes <= MOST_MINUTES:
            raise InputError(f"A mock exam takes more than 0 minutes, and at most {MOST_MINUTES}.")
        exercises = [Exercise(kind, KINDS[kind].topic, dump([each])) for kind, each in self.paper(focus, questions)]
        return self.store.start_exam(exercises, minutes or questions * MINUTES_A_QUESTION)

    def hand_in(self, exam: Exam, last: Mapping[Exercise, Mapping[int, str]] | None = None) -> list[Marks]:
        """Each question's marks, with the right answers. They are recorded the first time only.

        `last` answers count if they are in time. A blank among them does not erase what another window saved.
        """
        for exercise, typed in last.items() if last and is_running(exam, GRACE) else ():
            self.store.save_draft(exercise.id, {place: text for place, text in typed.items() if text.strip()})
        scripts = {exercise: self.script(exercise) for exercise in self.store.exercises_of(exam.id)}
        marks = {exercise: script.marks(reveal=True) for exercise, script in scripts.items()}
        self.store.finish_exam(
            exam.id, [(_attempt(x, script, marks[x]), script.typed) for x, script in scripts.items()]
        )
        return list(marks.values())

    def _exercise(self, subject: str, topic: str, slips: list[str]) -> Exercise:
        if subject.startswith(CARD):
            return Exercise(subject, topic)
        return Exercise(subject, topic, dump([self._variant(subject, slips)]))

    def _variant(self, kind: str, slips: list[str]) -> Question:
        """If it can be, one on which the student's latest slip would show again."""
        seed = self.rng.randrange(10**9)
        if slips:
            with suppress(InputError):
                return variant(kind, seed, slips[-1])
        return variant(kind, seed)


def card_of(exercise: Exercise) -> Card:
    return card(exercise.subject.removeprefix(CARD))


def is_running(exam: Exam, grace: float = 0) -> bool:
    return not exam.finished and exam.seconds_left + grace > 0


@lru_cache(maxsize=64)
def _scheme(problem: str) -> Scheme:
    if not problem:
        raise InputError("This exercise is a concept card, which you mark yourself.")
    return Scheme(load(problem, "practice")[0])


def _attempt(exercise: Exercise, script: Script, marks: Marks) -> Attempt:
    slips = tuple(dict.fromkeys(slip.id for part in marks.parts for slip in part.slips))
    hints = sum(script.hints_taken.values())
    return Attempt(exercise.id, exercise.subject, exercise.topic, float(marks.score), float(marks.out_of), hints, slips)
