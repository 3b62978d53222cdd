"""A question's own words, fit to be set again: without its heading, its pasted solutions or its format's layout."""

import re
from dataclasses import replace

from examprep.problem.question import Part, Question
from examprep.reading.documents import open_document
from examprep.reading.documents.text import Text
from examprep.reading.layout import blocks, questions
from examprep.reading.layout.solutions import without_solutions

MARKS = re.compile(r" *[\[(] *[\d.,]+ *(?:marks?|points?|pts?)\.? *[\])]", re.I)

_LATEX_LAYOUT = re.compile(r"\\(?:begin|item|part|question|section|subsection|textbf|emph)\b")
_ALIGNED = re.compile(r"^(?:[^|\n]*?\S(?:\t|  )[ \t]*[^\s|].*\n){2}|^```", re.M)  # a table without rules
_INLINE_MATHS = re.compile(r"(?<![\\$])\$[^$]{1,500}\$(?!\$)")


def own_words(question: Question) -> str:
    text = _without_heading(question.text.strip(), question)
    is_latex = bool(_LATEX_LAYOUT.search(_INLINE_MATHS.sub("", text)))
    is_run_on = len(question.parts) > 1 and bool(question.evidence) and not part_starts(text, question.parts)
    if text and (is_latex or is_run_on or question.source.lower().endswith(".pdf") or _ALIGNED.search(text)):
        return _laid_out(text, "question.tex" if is_latex else "question.txt", question) or text
    return without_solutions(Text.of(text)).chars.strip()


def part_starts(text: str, parts: list[Part]) -> list[int]:
    """Where each part begins, or nothing unless each begins a line with its label."""
    starts = [-1]
    for part in parts:
        label = re.compile(rf"^[ \t*]*\(?{re.escape(part.label)}[.)]\** ", re.M)
        if not part.label or not (found := label.search(text, starts[-1] + 1)):
            return []
        starts.append(found.start())
    return starts[1:]


def _without_heading(text: str, question: Question) -> str:
    first, _, rest = text.partition("\n")
    if any(part.marks is not None for part in question.parts):  # which then stand in the margin
        first = MARKS.sub("", first)
    numbered = rf"(?:question|exercise|problem|q)? ?{re.escape(question.number)}" if question.number else ""
    is_heading = re.fullmatch(rf"\W*{numbered}\W*(?:{re.escape(question.title)})?\W*", first, re.I)
    if is_heading and rest.strip():
        return rest.strip()
    return re.sub(rf"(?i)^(?=[a-z]){numbered}[.:)] +(?=\S)", "", text) if numbered else text


def _laid_out(source: str, name: str, question: Question) -> str:
    """Its lists and tables as the reader finds them, while its formulas are held aside and stay as they were."""
    formulas: list[str] = []

    def hold(found: re.Match[str]) -> str:
        formulas.append(f"${' '.join(found[0][1:-1].split())}$".replace("|", r"\mid "))
        return f"heldformula{len(formulas) - 1}z"

    held = _INLINE_MATHS.sub(hold, source.replace("heldformula", "held formula"))
    sections = list(questions(open_document(held, name)))
    text = "\n\n".join(_section_text(each) for each in _own_sections(sections, question))
    return re.sub(r"heldformula(\d+)z", lambda found: formulas[int(found[1])], text)


def _own_sections(sections: list[blocks.Section], question: Question) -> list[blocks.Section]:
    """Its text reaches back to a table that it cites, and so may hold other questions, which are dropped."""
    number = question.number
    if number and len(sections) == 1 and number not in (part.label for part in question.parts):
        above = sections[0].blocks
        sections = [replace(x, blocks=above + x.blocks) for x in sections[0].children if x.label == number] or sections
    own = [each for each in sections if number and each.label == number] or sections
    return [replace(each, title=Text()) if each.title.chars == question.title else each for each in own]


def _section_text(section: blocks.Section, is_part: bool = False) -> str:
    own = "\n\n".join(filter(None, [section.title.chars, *map(_block_text, section.blocks)]))
    if section.marks is not None and not section.children:
        own += "\n\n" if own.endswith("|") else " "
        own += f"[{float(section.marks):g} mark{'s' * (section.marks != 1)}]"
    options = "\n".join(f"({option.label or ' '}) {option.text.chars}" for option in section.options)
    pieces = [own, options, *(_section_text(child, is_part=True) for child in section.children)]
    return (f"({section.label}) " if is_part else "") + "\n\n".join(filter(None, pieces))


def _block_text(block: blocks.Block) -> str:
    if isinstance(block, blocks.Table):
        header, *rows = (f"| {' | '.join(cell.chars for cell in row)} |" for row in block.rows)
        return "\n".join([header, "|---" * len(block.rows[0]) + "|", *rows])
    return block.text.chars if isinstance(block, blocks.Paragraph) else "[A figure is left out here.]"
