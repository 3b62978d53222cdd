"""A document as a PDF. It reaches Typst as JSON, never as source, so no text in it can run."""

import json
import re
from dataclasses import fields, is_dataclass
from functools import lru_cache
from html.entities import html5
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

import typst

from examprep.errors import InputError
from examprep.notation.names import printable
from examprep.rendering.document import Document, Equation, Maths
from examprep.rendering.maths import mathml, pieces

PAPERS = {"a4": "a4", "letter": "us-letter"}

# The fonts that come with Typst give the same pages everywhere, but only cover European scripts and mathematics
_BEYOND_OUR_FONTS = re.compile(
    "[\u0530-\u1dff\u2600-\u27bf\u2c00-\ud7ff\uf900-\ufaff\ufb13-\ufdff\ufe70-\ufefc\uff00-\uffef\U0001e000-\U0003ffff]"
)

Tree = list[Any]  # a MathML element: its tag, its attributes, and its text or its children


def render_pdf(document: Document, template: Path, paper: str = "a4") -> bytes:
    if paper not in PAPERS:
        raise InputError(f"`{paper}` is not a paper size. Choose {' or '.join(PAPERS)}.")
    data = json.dumps(_data(document) | {"paper": PAPERS[paper]}, ensure_ascii=False)
    with TemporaryDirectory() as empty:
        try:
            return typst.compile(  # type: ignore[type-var]
                template.read_bytes(),
                root=empty,
                sys_inputs={"document": data},
                ignore_system_fonts=not _BEYOND_OUR_FONTS.search(data),
                timestamp=0,
            )
        except typst.TypstError as error:
            line = re.search(r":(\d+):\d+", error.diagnostic)
            place = f"{template}, line {line[1]}" if line else template
            raise InputError(f"{place}: the PDF could not be set. {error.message}") from None


def without_a_glyph(text: str) -> list[str]:
    """The characters that no font on this computer has, which a PDF shows as boxes."""
    characters = "\n".join(sorted(set(_BEYOND_OUR_FONTS.findall(text))))
    try:
        if characters:  # Typst is silent about them, except in an archival PDF, which may not have any
            typst.compile(b"#sys.inputs.text", sys_inputs={"text": characters}, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        return sorted(set(characters.split()) & set(error.diagnostic))
    return []


def _data(piece: Any) -> Any:
    if isinstance(piece, str):
        return printable(piece)
    if isinstance(piece, Maths):
        return _maths_data(piece, [piece.latex] if len(piece.text) < 40 else pieces(piece.latex))
    if isinstance(piece, Equation):
        maths = _maths_data(piece.maths, pieces(piece.maths.latex))
        return {"kind": piece.kind, "maths": maths, "label": _data(piece.label)}
    if is_dataclass(piece):
        return {"kind": getattr(piece, "kind", "")} | {f.name: _data(getattr(piece, f.name)) for f in fields(piece)}
    return list(map(_data, piece)) if isinstance(piece, list | tuple) else piece


def _maths_data(maths: Maths, cut: list[str]) -> dict[str, Any]:
    for attempt in (cut, [maths.latex]):
        if all(trees := [_tree(piece) for piece in attempt]):
            return {"kind": "maths", "pieces": trees}
    return {"kind": "code", "content": printable(maths.text)}


@lru_cache(maxsize=4096)
def _tree(latex: str) -> Tree | None:
    markup = mathml(latex)
    if markup is None:
        return None
    numbered = re.sub(r"&([A-Za-z]+;)", lambda name: "".join(f"&#{ord(char)};" for char in html5[name[1]]), markup)
    try:
        return _element(ElementTree.fromstring(numbered), depth=0)
    except (ElementTree.ParseError, ValueError):
        return None


def _element(element: ElementTree.Element, depth: int) -> Tree:
    if depth > 16:
        raise ValueError("too deeply nested for Typst")
    if element.tag in ("mi", "mn", "mo", "mtext"):
        return [element.tag, element.attrib, "".join(element.itertext())]
    return [element.tag, element.attrib, [_element(child, depth + 1) for child in element]]
