"""Practice papers: questions with marks in the margin and room to write, and their solutions where they are wanted."""

import re
from collections.abc import Sequence
from itertools import pairwise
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
    """As `handouts`, each question, or each variant of a quiz, starts one student's own page."""
    blocks: list[Block] = []
    names = _names(questions, handouts)
    for place, question in enumerate(questions, 1):
        opening: list[Block] = [Heading(_heading(names[place - 1], question, handouts))]
        if handouts and not (place > 1 and _are_one_variant(questions[place - 2], question)):
            blocks += [PageBreak()] * (place > 1)
            opening.append(Paragraph(Styled("muted", f"Name: {'_' * 24}   Student id: {'_' * 12}")))
        blocks += _set(question, opening, room and solutions != "inline")
        if solutions == "inline":
            blocks += [Heading("Solution", 2), *worked_blocks(solve(question))]
    if solutions == "back":
        blocks += [PageBreak(), *_solutions(list(map(solve, questions)), handouts, "Solution to ")]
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
            name,
            [(part.label or str(at), answer_summary(part)) for at, part in enumerate(solution.parts, 1)],
        )
        for name, solution in zip(_names([each.question for each in solved], handouts), solved, strict=True)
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


def _solutions(solved: Sequence[Solution], handouts: bool, lead: str = "") -> list[Block]:
    return [
        block
        for name, solution in zip(_names([each.question for each in solved], handouts), solved, strict=True)
        for block in (Heading(lead + _heading(name, solution.question, handouts)), *worked_blocks(solution))
    ]


def _heading(name: str, question: Question, handouts: bool) -> str:
    name = f"{'Variant' if handouts else 'Question'} {name}"
    return f"{name}: {question.title}" if question.title else name


def _names(questions: Sequence[Question], handouts: bool) -> list[str]:
    """A handout bears the name by which `grade` knows its variant."""
    if not handouts:
        return [str(place) for place, _ in enumerate(questions, 1)]
    in_a_quiz = {one.source for one, other in pairwise(questions) if _are_one_variant(one, other)}
    return [PurePath(each.source).stem + f", question {each.number}" * (each.source in in_a_quiz) for each in questions]


def _are_one_variant(one: Question, other: Question) -> bool:
    is_generated = re.search(r"-\d{3,}$", PurePath(one.source).stem)
    return bool(is_generated) and one.source == other.source and one.number != other.number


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
