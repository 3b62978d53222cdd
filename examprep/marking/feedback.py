"""Marks as the student sees them."""

import json
from pathlib import Path

from markupsafe import Markup

from examprep.marking.marks import Marks, PartMarks, share_text
from examprep.rendering.document import Block, Bullets, Document, Heading, Panel, Paragraph, Styled, Table, Together
from examprep.rendering.formats import check_format, render_document, render_template


def render_marks(
    marks: Marks, format: str = "text", *, student: str = "", templates: Path | None = None, paper: str = "a4"
) -> str | bytes:
    check_format(format)
    if format == "json":
        return json.dumps(marks.to_data(), indent=1) + "\n"
    if format == "html":
        return render_template("marking/feedback.html", templates, marks=marks, student=student, **_HELPERS)
    blocks = [block for part in marks.parts for block in _part_blocks(part)]
    # A page opens with the total, while a terminal shows its last lines
    blocks.insert(len(blocks) if format == "text" else 0, Panel("answer", "Total", [Paragraph(_total(marks))]))
    blocks += [Paragraph(Styled("muted", marks.caution))] if marks.caution else []
    document = Document(marks.title or "Marks", blocks, subtitle=student)
    return render_document(document, format, templates=templates, paper=paper)


def marks_html(marks: Marks, templates: Path | None = None) -> Markup:
    """The marks as a piece of another page."""
    return Markup(render_template("marking/marks.html", templates, marks=marks, **_HELPERS))


def _total(marks: Marks) -> str:
    standing = share_text(marks.score, marks.out_of)
    return f"{standing} so far: a person has yet to mark the rest" if marks.pending else standing


def _standing(part: PartMarks) -> str:
    standing = share_text(part.score, part.out_of) if part.out_of else ""
    return "pending" if part.pending else standing


def _part_blocks(part: PartMarks) -> list[Block]:
    blocks: list[Block] = [Heading(part.heading, 2, _standing(part))]
    if part.typed:
        blocks.append(Panel("quote", "", [Paragraph(part.typed)]))
    if table := part.table:
        blocks.append(Table(list(table), [list(row) for row in zip(*table.values(), strict=True)]))
    if remarks := part.remarks:
        blocks.append(Bullets([(Styled("strong", f"{subject}: "), remark) for subject, remark in remarks]))
    if part.note:
        blocks.append(Paragraph(part.note))
    if part.hints:
        blocks.append(Panel("given", "Hints", [Paragraph(hint) for hint in part.hints]))
    if part.model_reason:
        blocks.append(Panel("given", "A model reason", [Paragraph(part.model_reason)]))
    return [Together(blocks)] if len(part.items) < 15 and len(part.typed) < 1000 else blocks


_HELPERS = {"total": _total, "standing": _standing}
