"""One part of a solution as blocks: its own data, its working and its outcome."""

import re

from examprep.problem.setup import given
from examprep.rendering.answers import answer_blocks, brief_answers
from examprep.rendering.document import (
    Block,
    Bullets,
    Panel,
    Paragraph,
    Styled,
    Text,
)
from examprep.rendering.given import given_blocks
from examprep.rendering.prose import prose_blocks, prose_text, remark_text
from examprep.rendering.working import Board
from examprep.solving.solution import ModelAnswer, PartSolution

MOST_HINTS = 6
CONTINUES = "This continues from where the part before it ended, with its settings unless new ones are given."
UNCHECKED = "Read so far, unchecked"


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
