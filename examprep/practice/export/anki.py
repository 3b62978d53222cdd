"""An Anki deck, as its text import takes it.

Anki knows a note by its first field. So the front holds the question alone, and a new import updates the back.
"""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from examprep.errors import InputError
from examprep.practice.cards import Card, card_blocks, with_model_answers
from examprep.practice.export.markup import foreign_html
from examprep.practice.setting_out import question_blocks
from examprep.problem.question import Question
from examprep.rendering.document import Paragraph
from examprep.rendering.solutions import solution_blocks
from examprep.solving.engine import solve

Note = tuple[str, str, str]  # front, back, tags


def question_note(question: Question, templates: Path | None = None) -> Note:
    solution = with_model_answers(solve(question))
    if not any(part.answers or part.model_answer for part in solution.parts):
        raise InputError(solution.reason or "Nothing is asked.")
    back = solution_blocks(solution, quote=False, data=False)
    return foreign_html(question_blocks(question), templates), foreign_html(back, templates), "examprep question"


def card_note(card: Card, templates: Path | None = None) -> Note:
    front, back = [Paragraph(card.question)], card_blocks(card)
    return foreign_html(front, templates), foreign_html(back, templates), f"examprep concept {card.topic}"


def deck(notes: Sequence[Note], name: str) -> str:
    settings = {
        "separator": "Tab",
        "html": "true",
        "notetype": "Basic",
        "deck": re.sub(r"[\s\x00-\x1f]+", " ", name),
        "columns": "Front\tBack\tTags",
        "tags column": "3",
    }
    file = io.StringIO()
    file.writelines(f"#{key}:{value}\n" for key, value in settings.items())
    csv.writer(file, delimiter="\t", lineterminator="\n").writerows({note[0]: note for note in notes}.values())
    return file.getvalue()
