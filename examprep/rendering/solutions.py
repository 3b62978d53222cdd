"""Solutions as a document. Every format shows these same blocks."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path, PurePath

import sympy

from examprep.errors import InputError
from examprep.notation.printing import decimal
from examprep.problem.question import Question
from examprep.problem.setup import given
from examprep.rendering.document import (
    Block,
    Document,
    Heading,
    Panel,
    Paragraph,
    Styled,
    Table,
)
from examprep.rendering.formats import check_format, render_document
from examprep.rendering.given import given_blocks
from examprep.rendering.parts import UNCHECKED, part_stages
from examprep.rendering.prose import quoted_blocks, remark_text, without_leaders
from examprep.rendering.working import Board
from examprep.solving.solution import Solution

LONGEST_QUOTE = 2000  # characters of a question that are printed again
SHORT_PAPER = 3  # questions; in a longer paper, those without an answer are only listed


def render_solutions(
    solutions: Sequence[Solution],
    format: str,
    *,
    errors: Sequence[tuple[str, InputError]] = (),
    full: bool = False,
    templates: Path | None = None,
    paper: str = "a4",
) -> str | bytes:
    check_format(format)
    if format == "json":
        from examprep.rendering.data import solutions_json

        return solutions_json(solutions, errors, full)
    return render_document(solutions_document(solutions, errors, full), format, templates=templates, paper=paper)


def solutions_document(
    solutions: Sequence[Solution], errors: Sequence[tuple[str, InputError]] = (), full: bool = False
) -> Document:
    """One solution alone, or a table of a paper's questions and then each that has something to show."""
    sources = list(dict.fromkeys(solution.question.source for solution in solutions))
    if len(solutions) == 1 and not errors:
        title = solutions[0].question.heading or "Worked solution"
        return Document(title, solution_blocks(solutions[0], full), subtitle=_file_name(sources[0]))
    blocks: list[Block] = []
    rows, unexplained = [], False
    for source, group in groupby(solutions, lambda solution: solution.question.source):
        paper, file = list(group), _file_name(source)
        for place, solution in enumerate(paper, 1):
            number = solution.question.number or str(place)
            title = solution.question.title or f"Question {number}"
            rows.append([file, number, title, standing(solution)])
            if any(part.answers for part in solution.parts) or len(paper) <= SHORT_PAPER:
                heading = Heading(f"{title} ({file})" if len(sources) > 1 and file else title)
                blocks += [heading, *solution_blocks(solution, full)]
            else:
                unexplained = True
    rows += [[_file_name(source) or source, "", "", "could not be read"] for source, _ in errors]
    first = 0 if len(sources) + len(errors) > 1 else 1
    contents: list[Block] = [Table(["File", "No.", "Question", "Result"][first:], [row[first:] for row in rows])]
    if unexplained:
        contents.append(Paragraph(remark_text("`--question NUMBER` shows what an unsolved question lacks.")))
    return Document("Worked solutions", contents + blocks, _file_name(sources[0]) if len(sources) == 1 else "")


def standing(solution: Solution) -> str:
    """How far a question could be solved, in a few words."""
    if any(part.answers for part in solution.parts):
        return "solved" if solution.settled else "partly solved"
    if solution.settled and any(part.divergences for part in solution.parts):
        return "diverges"
    kinds = {part.part.kind for part in solution.parts}
    if "figure" in kinds:
        return "needs a figure"
    if not kinds or None in kinds:
        return "needs a value" if any(part.missing for part in solution.parts) else "not solved"
    return "another subject" if "other" in kinds else "essay"


def solution_blocks(solution: Solution, full: bool = False, quote: bool = True, data: bool = True) -> list[Block]:
    """A whole solution without its title. `quote` prints the question's words again, and `data` what was read."""
    question, board = solution.question, Board(full)
    stem, parts_apart = _stem(question)
    blocks = _quoted(stem) if quote else []
    blocks += reading_blocks(question, full) if data or question.read_by else []
    assumed: set[str] = set()
    for number, part in enumerate(solution.parts, 1):
        if part.label or len(solution.parts) > 1:
            blocks.append(Heading(f"Part {part.label or number}", 2, marks_label(part.part.marks)))
        blocks += _quoted(part.part.text) if quote and parts_apart else []
        blocks += [block for stage in part_stages(part, board, assumed, data) for block in stage]
        blocks += _unverified(question) if part.answers else []
    return blocks if solution.parts else [*blocks, Panel("problem", "Not solved", [Paragraph("Nothing is asked.")])]


def reading_blocks(question: Question, full: bool = False) -> list[Block]:
    """The data that all parts share, and who read it."""
    account = given_blocks(given(question), full)
    is_doubted = all(part.doubts for part in question.parts if not part.kind)
    blocks: list[Block] = [Panel("given", UNCHECKED if is_doubted else "Given", account)] if account else []
    if question.read_by:
        warning = Paragraph(f"{question.read_by} read this question. Check the data against the paper.")
        blocks.append(Panel("problem", "Read by a language model", [warning, *_unverified(question)]))
    return blocks


def _unverified(question: Question) -> list[Block]:
    lead = Styled("emphasis", "Unverified against the question's text: ")
    return [Paragraph([lead, "; ".join(question.unverified), "."])] if question.unverified else []


def marks_label(marks: object) -> str:
    return "" if marks is None else f"{decimal(sympy.S(marks), 2)} mark{'' if marks == 1 else 's'}"


def _stem(question: Question) -> tuple[str, bool]:
    """The words before the parts, and whether the parts' own words still need printing."""
    texts = [part.text.strip() for part in question.parts]
    start = question.text.find(texts[0][:30]) if texts and all(texts) else -1
    before, _, label = question.text[:start].rpartition("\n")
    stem, apart = (before, True) if start > 0 and len(label) < 8 else (question.text, not question.text)
    first, _, rest = stem.strip().partition("\n")
    stem = rest if question.title and first.strip("#* .:") == question.title else stem
    return (stem, apart) if len(stem) <= LONGEST_QUOTE else ("", True)


def _quoted(text: str) -> list[Block]:
    text = without_leaders(text)
    shown = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + " …"
    return [Panel("quote", "", quoted_blocks(shown))] if text.strip() else []


def _file_name(source: str) -> str:
    return PurePath(source).name if PurePath(source).suffix else ""
