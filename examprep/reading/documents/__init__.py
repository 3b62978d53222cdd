"""From a file's bytes or a pasted string to one repaired text, in the same notation whatever the format.

1. `pdf/` recovers a PDF's text, and `characters` drops what cannot be seen.
2. `doubles`, `extraction`, `matrices` and `scripts` mend what copying from a web page or a PDF has done.
3. `latex/` and `markdown` turn markup into plain notation, and its structure into `signs`.
4. `characters`, `scans` and `spelling` settle on one spelling for each symbol and term.

A `Text` keeps each character's place in the source through all of this.
"""

import re
from dataclasses import dataclass

from examprep.errors import InputError
from examprep.files import MAX_TEXT_BYTES, decode
from examprep.reading.documents import characters, extraction, markdown, scans, spelling
from examprep.reading.documents.signs import SHOW
from examprep.reading.documents.text import Text

MAX_PDF_BYTES = 100_000_000

_RETYPE = "Copy the question's text and paste it, or type it into a text file."
_NOT_TEXT = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF"): (
        "this is an image, and text in images is not read. Type the question into a text file, or copy its text "
        "with your phone's text recognition and check every number. A language model can read it too: see "
        "`examprep parse --help` on --prompt and --model."
    ),
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"): (
        "this is an office document or an archive. Save it as PDF or plain text, or unpack it."
    ),
}


@dataclass(frozen=True)
class Document:
    name: str
    source_text: str  # what the user wrote; for a PDF, the text recovered from it
    text: Text  # repaired, with the signs that layout reads


def open_document(content: str | bytes, name: str) -> Document:
    """The suffix of `name` is only a hint, since pasted text mixes LaTeX, Markdown and plain text freely."""
    source = content if isinstance(content, str) else _source_text(content, name)
    if len(source) > MAX_TEXT_BYTES:
        raise InputError(f"{name}: more than the limit of {MAX_TEXT_BYTES / 1e6:g} MB of text. Split it.")
    text = _repair(Text.of(source), name)
    if not re.search(r"[\w\ue002]", text.chars):
        raise InputError(f"{name}: there is no text in it. {_RETYPE}")
    return Document(name, source, text)


def _source_text(data: bytes, name: str) -> str:
    if b"%PDF-" in data[:1024] and (data.lstrip().startswith(b"%PDF-") or name.lower().endswith(".pdf")):
        from examprep.reading.documents.pdf import pdf_text

        return pdf_text(data, name)
    for signatures, message in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise InputError(f"{name}: {message}")
    if b"\0" in data and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError(f"{name}: this is neither UTF-8 text nor a PDF. {_RETYPE}")
    return decode(data, name)


def _repair(text: Text, name: str) -> Text:
    text = characters.clean(text)
    is_latex = "\\" in text.chars and (
        name.lower().endswith(".tex")
        or bool(re.search(r"\\(?:item|question|(?:sub)*section|begin\{(?:document|tabular))\b", text.chars))
    )
    if "\\" in text.chars and not is_latex:
        from examprep.reading.documents.doubles import undouble

        text = undouble(text)
    text = markdown.hide_code(extraction.mend(text), inline=not is_latex)
    if "\\" in text.chars or "$" in text.chars:
        from examprep.reading.documents import latex

        text = latex.repair(text, is_latex=is_latex)
    text = characters.canonical(markdown.repair(text).translate(SHOW))
    return spelling.respell(scans.mend(text))
