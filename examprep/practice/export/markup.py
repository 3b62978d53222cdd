"""Blocks as HTML for programs that bring no style sheet of ours, and that set maths from LaTeX with MathJax."""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from examprep.rendering.document import (
    Block,
    Equation,
    Figure,
    Heading,
    Maths,
    Panel,
    Paragraph,
    Styled,
    Text,
    Together,
)
from examprep.rendering.formats import blocks_html
from examprep.rendering.maths import mathml

_RULED = '<table border="1" cellpadding="4" style="border-collapse: collapse; margin: 0.5em auto">'
_OPENS_MATHS = re.compile(r"(?<=\\)(?=[(\[]|begin)|(?<=\$)(?=\$)|(?<=\[)(?=\$|/?latex|sound:)")


def foreign_html(blocks: Sequence[Block], templates: Path | None = None) -> str:
    html = str(blocks_html(_simplified(blocks), templates))
    return " ".join(html.replace("<table>", _RULED).split())


def inert(text: str) -> str:
    """Text in which the other program will find no formula or command: an invisible joiner parts their signs."""
    return _OPENS_MATHS.sub("\u2060", text)


def _simplified(piece: Any) -> Any:
    match piece:
        case str():
            return inert(piece)
        case Maths():
            return rf"\({piece.latex}\)" if mathml(piece.latex) else Styled("code", inert(piece.text))
        case Equation():
            label: Text = [Styled("emphasis", _simplified(piece.label)), ": "] if piece.label else []
            return Paragraph([label, _simplified(piece.maths)])
        case Heading():
            return Paragraph(Styled("strong", _simplified(piece.text)))
        case Paragraph():
            return Paragraph(_simplified(piece.text))
        case Figure():
            return Together(_simplified(piece.fallback))
        case Panel():
            title = [Heading(piece.title)] if piece.title else []
            return Together(_simplified([*title, *piece.blocks]))
        case list() | tuple():
            return [_simplified(each) for each in piece]
    if is_dataclass(piece) and not isinstance(piece, type):
        return replace(piece, **{field.name: _simplified(getattr(piece, field.name)) for field in fields(piece)})
    return piece
