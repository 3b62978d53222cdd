"""LaTeX to plain text, wherever it stands: in a .tex file, or between the dollars of a pasted page."""

from examprep.reading.documents.latex.reader import Reader
from examprep.reading.documents.latex.state import State
from examprep.reading.documents.signs import FRESH, NEXT_ROW
from examprep.reading.documents.text import Text


def repair(text: Text, *, is_latex: bool) -> Text:
    """`is_latex` says that the whole text is LaTeX, so that % opens a comment and ~ is a space."""
    state = State(is_latex)
    if is_latex:
        text = text.sub(r"(?m)^[ \t]*%.*\n?|(?<![\\\d])(?<!\d )%.*", "")
        if (start := text.chars.find("\\begin{document}")) >= 0:
            Reader(text[:start], state).read()  # for its macros
            text = next(text[start:].split("\\end{document}"))
    text = Reader(text, state).read().sub(rf"(?<!\s)\s++(?={FRESH} +•)", "\n")
    return text.sub(rf"{NEXT_ROW}[ \t]*\n?", "\n" + FRESH)
