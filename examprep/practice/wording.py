"""A question's own words, fit to be set again: without its heading, its pasted solutions or its format's layout."""

import re

from examprep.problem.question import Question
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
    if text and (is_latex or question.source.lower().endswith(".pdf") or _ALIGNED.search(text)):
        return _laid_out(text, "question.tex" if is_latex else "question.txt", question.number) or text
    return without_solutions(Text.of(text)).chars.strip()


def _without_heading(text: str, question: Question) -> str:
    first, _, rest = text.partition("\n")
    numbered = rf"(?:question|exercise|problem|q)? ?{re.escape(question.number)}" if question.number else ""
    is_heading = re.fullmatch(rf"\W*{numbered}\W*(?:{re.escape(question.title)})?\W*", first, re.I)
    return rest.strip() if is_heading and rest.strip() else text


def _laid_out(source: str, name: str, number: str) -> str:
    """Its lists and tables as the reader finds them, while its formulas are held aside and stay as they were."""
    formulas: list[str] = []

    def hold(found: re.Match[str]) -> str:
        formulas.append(f"${' '.join(found[0][1:-1].split())}$".replace("|", r"\mid "))
        return f"heldformula{len(formulas) - 1}z"

    held = _INLINE_MATHS.sub(hold, source.replace("heldformula", "held formula"))
    sections = list(questions(open_document(held, name)))
    own = [each for each in sections if number and each.label == number]  # a table that it cites may lie far above
    text = "\n\n".join(map(_section_text, own or sections))
    return re.sub(r"heldformula(\d+)z", lambda found: formulas[int(found[1])], text)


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
