"""Solutions as a document. Every format shows these same blocks."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path, PurePath

import sympy

from examprep.errors import InputError
from examprep.notation.printing import decimal
from examprep.problem.question import Question
from examprep.problem.setup import given
from examprep.rendering.answers import answer_blocks, brief_answers
from examprep.rendering.document import (
    Block,
    Bullets,
    Document,
    Heading,
    Panel,
    Paragraph,
    Styled,
    Table,
    Text,
)
from examprep.rendering.formats import check_format, render_document
from examprep.rendering.given import given_blocks
from examprep.rendering.prose import prose_blocks, prose_text, quoted_blocks, remark_text, without_leaders
from examprep.rendering.working import Board
from examprep.solving.solution import ModelAnswer, PartSolution, Solution

LONGEST_QUOTE = 2000  # characters of a question that are printed again
MOST_HINTS = 6
CONTINUES = "This continues from where the part before it ended, with its settings unless new ones are given."
UNCHECKED = "Read so far, unchecked"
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


def part_stages(
    part: PartSolution, board: Board | None = None, assumed: set[str] | None = None, data: bool = True
) -> list[list[Block]]:
    """A part's own data, each step of its working, and last its outcome: for showing whole, or a stage at a time.

    `board` and `assumed` carry what earlier parts have said, so that it is not said again.
    """
    board = board or Board()
    stages = [
        _part_data(part, board.full) if data else [],
        *board.steps(part),
        _outcome(part, board.full, set() if assumed is None else assumed),
    ]
    return [stage for stage in stages if stage]


def model_answer_blocks(model: ModelAnswer) -> list[Block]:
    lead = Paragraph(Styled("strong", "Check that you have:"), lead_in=True)
    return [*prose_blocks(model.answer), lead, Bullets(list(map(prose_text, model.checklist)))]


def marks_label(marks: object) -> str:
    return "" if marks is None else f"{decimal(sympy.S(marks), 2)} mark{'' if marks == 1 else 's'}"


def _part_data(part: PartSolution, full: bool) -> list[Block]:
    fields, own = given(part.part), [given(ask) for ask in part.part.asks]
    distinct = [each for place, each in enumerate(own) if each and each not in own[:place]]
    is_shared = len(distinct) == 1 and (all(own) or (list(distinct[0]) == ["method"] and not _compares(part)))
    if is_shared and not fields.keys() & distinct[0].keys():
        fields, distinct = distinct[0] | fields, []
    account = given_blocks(fields, full)
    for each in distinct:
        if list(each) != ["method"] or len(part.setups) == 1:  # several methods are named beside their answers
            first, *rest = given_blocks(each, full) or [Paragraph("")]
            lead = f"For {part.part.asks[own.index(each)].find}: "
            account += [Paragraph([lead, first.text])] if isinstance(first, Paragraph) else [Paragraph(lead), first]
            account += rest
    blocks: list[Block] = [Paragraph(CONTINUES)] * part.part.continues
    title = UNCHECKED if part.part.doubts else "Given"
    if len(account) == 1 and isinstance(account[0], Paragraph):
        lead = "Method: " if list(fields) == ["method"] else f"{title}: "
        return [*blocks, Paragraph([Styled("emphasis", lead), account[0].text])]
    return [*blocks, Panel("given", title, account)] if account else blocks


def _compares(part: PartSolution) -> bool:
    """Whether one thing is asked for twice, under different data."""
    return len({ask.find for ask in part.part.asks}) < len(part.part.asks)


def _outcome(part: PartSolution, full: bool, assumed: set[str]) -> list[Block]:
    sentences = [convention.options[taken] for convention, taken in part.assumed.items()]
    fresh = " ".join(sentence for sentence in sentences if sentence not in assumed)
    assumed.update(sentences)
    notes: list[Text] = [[Styled("emphasis", "Assumed: "), remark_text(fresh)]] if fresh else []
    for sentence, answers in part.otherwise:
        other = brief_answers([answer for answer in answers if answer.asked] or answers)
        notes.append([Styled("emphasis", "Another convention: "), remark_text(sentence), " Then ", other, "."])
    has_values = any(answer.quantity != "rule" for answer in part.answers)  # a rule's working is its answer
    found = answer_blocks(part, full) if has_values else []
    found += [Paragraph(remark_text(text)) for text in dict.fromkeys(part.divergences)]
    blocks: list[Block] = [Panel("answer", "Answer", found)] if found else []
    blocks += [Bullets(notes)] if notes else []
    if model := part.model_answer:
        asked = Paragraph(Styled("emphasis", f"To the question: {model.question}"))
        blocks.append(Panel("answer", "Model answer", [asked, *model_answer_blocks(model)]))
    elif part.status == "essay":
        blocks += [] if part.working else [Paragraph(Styled("muted", remark_text(part.reason)))]
    elif part.obstacles or not (part.answers or found):
        blocks.append(Panel("problem", "Not all solved" if part.answers or found else "Not solved", _problems(part)))
    return blocks


def _problems(part: PartSolution) -> list[Block]:
    blocks: list[Block] = [Paragraph(remark_text(problem)) for problem in part.obstacles]
    if keys := list(dict.fromkeys(missing.key for missing in part.missing))[:MOST_HINTS]:
        options = " ".join(
            f"--set {key}=VALUE" if re.fullmatch(r"[\w.-]+", key) else f'--set "{key}=VALUE"' for key in keys
        )
        blocks.append(Paragraph([f"To supply {'it' if len(keys) == 1 else 'them'}, add ", Styled("code", options)]))
    if part.part.doubts and part.part.asks:
        blocks.append(
            Paragraph(remark_text("Correct the reading with `--set KEY=VALUE`, and confirm it with `--accept`."))
        )
    return blocks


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
