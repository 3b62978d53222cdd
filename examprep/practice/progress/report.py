"""Progress by topic, and a student's weak points."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from examprep.errors import InputError
from examprep.marking.marks import share_text
from examprep.marking.slips import all_slips
from examprep.marking.slips.slip import Slip
from examprep.practice.cards import Card, cards
from examprep.practice.progress.standing import CARD, standings, weakest
from examprep.practice.progress.store import Attempt, Exam, Store
from examprep.practice.topics import TOPICS
from examprep.practice.variants import KINDS, Kind
from examprep.rendering.document import Block, Bullets, Document, Heading, Paragraph, Styled, Table
from examprep.rendering.prose import prose_text, remark_text

RECENT = 10  # attempts that make a topic's score
MOST_ON_A_SHEET = 8


class TopicProgress(NamedTuple):
    id: str
    title: str
    attempts: int
    percent: int | None  # of the marks, over its recent attempts
    to_revisit: int


class ExamResult(NamedTuple):
    id: int
    date: str
    score: float
    out_of: float

    @property
    def standing(self) -> str:
        return share_text(Fraction(self.score), Fraction(self.out_of))


@dataclass(frozen=True)
class Progress:
    """The weak `kinds`, `cards` and `slips` are those still to be cleared, the weakest first."""

    attempts: int
    clean: int
    topics: list[TopicProgress]
    kinds: list[Kind]
    cards: list[Card]
    slips: list[tuple[Slip, int]]
    exams: list[ExamResult]

    def to_data(self) -> dict[str, Any]:
        return {
            "attempts": self.attempts,
            "clean": self.clean,
            "topics": [topic._asdict() for topic in self.topics],
            "weak_kinds": [kind.name for kind in self.kinds],
            "weak_cards": [card.id for card in self.cards],
            "slips": {slip.id: count for slip, count in self.slips},
            "exams": [exam._asdict() for exam in self.exams],
        }

    def document(self) -> Document:
        if not self.attempts:
            return Document(
                "Your progress", [Paragraph(remark_text("Nothing yet. `examprep practice` starts a drill."))]
            )
        rows = [
            [
                each.title,
                str(each.attempts),
                "" if each.percent is None else f"{each.percent}%",
                str(each.to_revisit or ""),
            ]
            for each in self.topics
        ]
        blocks: list[Block] = [Table(["Topic", "Attempts", "Recent marks", "To revisit"], rows)]
        if weak := [*(kind.title for kind in self.kinds), *(prose_text(card.question) for card in self.cards)]:
            blocks += [Heading("To revisit"), Bullets(weak)]
        if self.slips:
            slips = [[Styled("strong", f"{n}× {slip.name}. "), remark_text(slip.why)] for slip, n in self.slips]
            blocks += [Heading("Your slips"), Bullets(slips)]
        if self.exams:
            blocks += [Heading("Mock exams"), Table(["Date", "Marks"], [[x.date, x.standing] for x in self.exams])]
        return Document("Your progress", blocks, f"{self.clean} of {self.attempts} right first time, without hints")


def progress(folder: Path | None = None) -> Progress:
    """How practice has gone so far. `folder` holds the record, and is by default the user's data folder."""
    store = Store(folder)
    attempts = store.attempts()
    weak = weakest(standings(attempts))
    known_cards = {CARD + card.id: card for card in cards()}
    known_slips = {slip.id: slip for slip in all_slips()}
    made = Counter(id for each in weak for id in each.slips if id in known_slips)
    return Progress(
        attempts=len(attempts),
        clean=sum(attempt.is_clean for attempt in attempts),
        topics=[_topic(id, attempts, sum(each.topic == id for each in weak)) for id in TOPICS],
        kinds=[KINDS[each.subject] for each in weak if each.subject in KINDS],
        cards=[known_cards[each.subject] for each in weak if each.subject in known_cards],
        slips=[(known_slips[id], count) for id, count in made.most_common()],
        exams=[_result(store, exam, attempts) for exam in store.exams() if exam.finished],
    )


def weak_points_sheet(folder: Path | None = None) -> Document:
    """A revision sheet of what the student gets wrong."""
    from examprep.practice.revision import revision_sheet

    found = progress(folder)
    if not (found.kinds or found.cards):
        raise InputError("You have no weak points on record. They come from what you get wrong in practice.")
    return revision_sheet(
        kinds=[kind.name for kind in found.kinds[:MOST_ON_A_SHEET]],
        slips=[slip for slip, _ in found.slips],
        cards=[card.id for card in found.cards[:MOST_ON_A_SHEET]],
    )


def _topic(id: str, attempts: list[Attempt], to_revisit: int) -> TopicProgress:
    shares = [attempt.share for attempt in attempts if attempt.topic == id]
    return TopicProgress(
        id, TOPICS[id], len(shares), round(100 * fmean(shares[-RECENT:])) if shares else None, to_revisit
    )


def _result(store: Store, exam: Exam, attempts: list[Attempt]) -> ExamResult:
    exercises = {exercise.id for exercise in store.exercises_of(exam.id)}
    own = [attempt for attempt in attempts if attempt.exercise in exercises]
    date = f"{datetime.fromtimestamp(exam.started):%Y-%m-%d %H:%M}"
    return ExamResult(exam.id, date, sum(each.score for each in own), sum(each.out_of for each in own))
