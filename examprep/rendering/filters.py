"""The templates' filters: a `Text` in each format, and the terminal's lines and tables."""

import re
import shutil
import unicodedata
from collections.abc import Callable
from typing import Any

from markupsafe import Markup, escape

from examprep.notation.names import printable
from examprep.rendering.document import Maths, Styled, Table, Text, spans
from examprep.rendering.maths import mathml, pieces

WIDEST = 100  # columns of a terminal that are used
NARROWEST_CELL = 12
GLUE = "\u00a0"  # a space at which no line breaks

_HTML_TAGS = {"strong": "<strong>{}</strong>", "emphasis": "<em>{}</em>", "code": "<code>{}</code>"}
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>#|$~&]|^\s*[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )", re.M)
_MARKDOWN_IN_MATHS = {"<": r"\lt ", ">": r"\gt ", "|": r"\vert ", "`": "'", "](": "] (", "\n": " ", "*": r"\ast "}


def plain(text: Text) -> str:
    return "".join(
        span if isinstance(span, str) else span.text if isinstance(span, Maths) else plain(span.content)
        for span in spans(text)
    )


def html(text: Text) -> Markup:
    return Markup().join(map(_html_span, spans(text)))


def html_maths(maths: Maths, display: bool = False) -> Markup:
    """MathML, in pieces between which a browser may break the line. What cannot be converted is shown as typed."""
    cut = pieces(maths.latex) if display or len(maths.text) > 40 else [maths.latex]
    converted = [mathml(piece, display) or "" for piece in cut]
    markup = "<wbr>".join(converted) if all(converted) else mathml(maths.latex, display)
    return Markup(markup) if markup else Markup("<code>{}</code>").format(maths.text)


def markdown(text: Text, in_table: bool = False) -> str:
    written = "".join(map(_markdown_span, spans(text)))
    return written.replace("\n", " " if in_table else "  \n")


def markdown_maths(maths: Maths, fence: str = "$") -> str:
    if mathml(maths.latex) is None or "$" in maths.latex.replace(r"\$", ""):
        return markdown(maths.text)
    latex = re.sub(r"\\\||[<>|`\n*]|\]\(", lambda found: _MARKDOWN_IN_MATHS.get(found[0], r"\Vert "), maths.latex)
    return fence + latex.strip() + fence


def wrapped(text: Text, indent: int = 0, hang: int = 0) -> str:
    """Terminal lines that fit the window. Those after the first hang further in."""
    lines = []
    whole = [s.text.replace(" ", GLUE) if isinstance(s, Maths) and len(s.text) < 40 else s for s in spans(text)]
    for line in plain(whole).split("\n"):
        first, *rest = _broken(line, _window() - indent - hang)
        lines += [" " * indent + first, *(" " * (indent + hang) + more for more in rest)]
    return "\n".join(lines).replace(GLUE, " ")


def aligned(table: Table, indent: int = 0) -> str:
    """A terminal table. Where it would overflow the window, its widest columns wrap."""
    rows = [[" ".join(printable(plain(cell)).split()) for cell in row] for row in [table.header, *table.rows] if row]
    widths = [max(map(width, column)) for column in zip(*rows, strict=False)]
    room = _window() - indent - 3 * (len(widths) - 1)
    while sum(widths) > room and (widest := max(widths)) > NARROWEST_CELL:
        widths[widths.index(widest)] = min(widest - 1, max(room, NARROWEST_CELL))
    lines = [line for row in rows for line in _row_lines(row, widths)]
    if table.header:
        lines.insert(len(_row_lines(rows[0], widths)), "   ".join("─" * each for each in widths))
    return "\n".join((" " * indent + line).rstrip() for line in lines)


def width(text: str) -> int:
    """The columns that text takes in a terminal: none for an accent, and two for a wide character."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _html_span(span: str | Maths | Styled) -> Markup:
    if isinstance(span, str):
        return escape(span).replace("\n", Markup("<br>"))
    if isinstance(span, Maths):
        return html_maths(span)
    return Markup(_HTML_TAGS.get(span.kind, '<span class="muted">{}</span>')).format(html(span.content))


def _markdown_span(span: str | Maths | Styled) -> str:
    if isinstance(span, str):
        return _MARKDOWN_SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", span)
    if isinstance(span, Maths):
        return markdown_maths(span)
    if span.kind == "code" and not re.search(r"[`|\n]", code := plain(span.content)):
        return f"`{code}`"
    inner = "".join(map(_markdown_span, spans(span.content)))
    mark = {"strong": "**", "emphasis": "*"}.get(span.kind, "")
    return mark + inner.strip() + mark + " " * inner.endswith(" ") if inner.strip() else inner


def _window() -> int:
    return max(40, min(WIDEST, shutil.get_terminal_size((WIDEST, 24)).columns))


def _broken(line: str, room: int) -> list[str]:
    """Break at spaces, but never after a sign, so that a line of maths goes on with its operator."""
    if len(line) <= room:
        return [line]
    lines = [""]
    glued = re.sub(r"\([^()]{1,36}\)", lambda bracket: bracket[0].replace(" ", GLUE), line)
    for word in re.split(r"(?<![=≈←+×-]) (?!×)", glued):
        if lines[-1] and width(lines[-1]) + 1 + width(word) > room:
            lines.append("")
        lines[-1] += " " * bool(lines[-1]) + word.replace(GLUE, " ")
    return lines


def _row_lines(row: list[str], widths: list[int]) -> list[str]:
    cells = [_broken(cell, room) for cell, room in zip(row, widths, strict=False)]
    height = max(map(len, cells))
    padded = [
        [line + " " * (room - width(line)) for line in cell + [""] * (height - len(cell))]
        for cell, room in zip(cells, widths, strict=False)
    ]
    return ["   ".join(line) for line in zip(*padded, strict=True)]


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (plain, html, html_maths, markdown, markdown_maths, wrapped, aligned, width)
}
