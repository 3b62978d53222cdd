"""Practice papers: questions with marks in the margin and room to write, and their solutions where they are wanted."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Literal

import sympy

from examprep.notation.names import counted
from examprep.practice.cards import with_model_answers
from examprep.practice.setting_out import Passage, set_out, total_marks
from examprep.problem.question import Question
from examprep.rendering.answers import answer_summary
from examprep.rendering.document import (
    Block,
    Bullets,
    Document,
    Equation,
    Heading,
    PageBreak,
    Panel,
    Paragraph,
    Room,
    Styled,
    Table,
    Together,
)
from examprep.rendering.filters import plain
from examprep.rendering.solutions import marks_label, solution_blocks
from examprep.solving.engine import solve
from examprep.solving.solution import Solution

Solutions = Literal["none", "inline", "back"]

TITLE = "Practice paper"
LINES_A_MARK, MOST_LINES, USUAL_MARKS = 2, 12, 2
LINE_LENGTH = 85
MOST_PART_COLUMNS = 3
HALF_A_PAGE = 26  # lines, up to which a question's opening is kept in one piece


def practice_paper(
    questions: Sequence[Question],
    solutions: Solutions = "none",
    title: str = "",
    handouts: bool = False,
    room: bool = True,
) -> Document:
    """As `handouts`, each question is one student's own page."""
    blocks: list[Block] = []
    for place, question in enumerate(questions, 1):
        opening: list[Block] = [Heading(_heading(question, place, handouts))]
        if handouts:
            blocks += [PageBreak()] * (place > 1)
            opening.append(Paragraph(Styled("muted", f"Name: {'_' * 32}   Student id: {'_' * 14}")))
        blocks += _set(question, opening, room and solutions != "inline")
        if solutions == "inline":
            blocks += [Heading("Solution", 2), *worked_blocks(solve(question))]
    if solutions == "back":
        blocks += [PageBreak(), *_solutions(map(solve, questions), handouts, "Solution to ")]
    return Document(title or TITLE, blocks, "" if handouts else _summary(questions))


def answer_key(questions: Sequence[Question], title: str = "", handouts: bool = False) -> Document:
    """For several questions, it opens with a table of just the answers."""
    solved = list(map(solve, questions))
    front: list[Block] = [_answer_table(solved, handouts), PageBreak()] if len(solved) > 1 else []
    return Document(f"{title or TITLE}: solutions", front + _solutions(solved, handouts))


def _answer_table(solved: Sequence[Solution], handouts: bool) -> Table:
    """A column for each part where all questions have the same few, as variants do, and otherwise a row for each."""
    answers = [
        (
            _name(solution.question, place, handouts),
            [(part.label or str(at), answer_summary(part)) for at, part in enumerate(solution.parts, 1)],
        )
        for place, solution in enumerate(solved, 1)
    ]
    first = "Variant" if handouts else "Question"
    labels, *others = {tuple(label for label, _ in parts) for _, parts in answers}
    if others or len(labels) > MOST_PART_COLUMNS:
        return Table([first, "Part", "Answers"], [[name, *part] for name, parts in answers for part in parts])
    header = [f"Part {label}" for label in labels] if len(labels) != 1 else ["Answers"]
    return Table([first, *header], [[name, *(summary for _, summary in parts)] for name, parts in answers])


def worked_blocks(solution: Solution) -> list[Block]:
    """The solution, for a reader who has the question before them."""
    return solution_blocks(with_model_answers(solution), quote=False, data=False)


def _solutions(solved: Iterable[Solution], handouts: bool, lead: str = "") -> list[Block]:
    return [
        block
        for place, solution in enumerate(solved, 1)
        for block in (Heading(lead + _heading(solution.question, place, handouts)), *worked_blocks(solution))
    ]


def _heading(question: Question, place: int, handouts: bool) -> str:
    name = f"{'Variant' if handouts else 'Question'} {_name(question, place, handouts)}"
    return f"{name}: {question.title}" if question.title else name


def _name(question: Question, place: int, handouts: bool) -> str:
    """A handout bears the name by which `grade` knows its variant."""
    return PurePath(question.source).stem if handouts else str(place)


def _set(question: Question, opening: list[Block], room: bool) -> list[Block]:
    """The heading and the stem stay with the first part, and each part with its room."""
    stem, parts = set_out(question)
    groups = [[*part.blocks, *([_room(part)] if room else [])] for part in parts] or [[]]
    groups[0] = [*opening, *stem, *groups[0]]
    return [
        block for group in groups for block in ([Together(group)] if sum(map(_lines, group)) <= HALF_A_PAGE else group)
    ]


def _room(part: Passage) -> Room:
    marks = part.marks if part.marks is not None and part.marks.is_Rational else USUAL_MARKS
    return Room(min(max(int(LINES_A_MARK * marks), 1) + 1, MOST_LINES))


def _lines(block: Block) -> int:
    """Roughly."""
    match block:
        case Panel() | Together():
            return sum(map(_lines, block.blocks))
        case Table():
            return len(block.rows) + 1
        case Room():
            return block.lines
        case Paragraph() | Heading():
            return sum(1 + len(line) // LINE_LENGTH for line in plain(block.text).splitlines())
        case Bullets():
            return sum(_lines(Paragraph(item)) for item in block.items)
    return 2 if isinstance(block, Equation) else HALF_A_PAGE // 2


def _summary(questions: Sequence[Question]) -> str:
    marks = [total_marks(question) for question in questions]
    count = counted(len(questions), "question")
    return count if None in marks else f"{count}, {marks_label(sympy.Add(*marks))}"
