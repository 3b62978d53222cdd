"""A paste from a web page, in which each formula stands twice: as it was shown, and straight after that in LaTeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from examprep.reading.documents.latex.words import FUNCTIONS, SYMBOLS
from examprep.reading.documents.signs import HOLE
from examprep.reading.documents.text import Text, join

LONGEST = 200  # characters that one formula shows
_UNSHOWN = "\\{}_^ˉ \t"


@dataclass(frozen=True)
class _Double:
    start: int
    latex: slice
    end: int  # past a third copy, which some pages add


def undouble(text: Text) -> Text:
    """Keep the LaTeX alone, between dollars. What cannot be put right becomes a blank, which stops an answer."""
    chars = text.chars
    if not re.search(r"=|\)\\text", chars) or re.search(r"\$|\\[(\[]", chars):
        return text
    doubles = list(_doubles(chars))
    if not any(re.search(r"[=(]", chars[each.latex]) and re.search(r"[\\_]", chars[each.latex]) for each in doubles):
        return text
    starts, ends = [0, *(each.end for each in doubles)], [*(each.start for each in doubles), len(chars)]
    prose = [text[start:end].sub(r"\\(?:[a-zA-Z]+|_)", f" {HOLE} ") for start, end in zip(starts, ends, strict=True)]
    formulas = [*(_formula(text, each) for each in doubles), ""]
    return join(piece for pair in zip(prose, formulas, strict=True) for piece in pair)


def _formula(text: Text, double: _Double) -> Text | str:
    """A bare 22 may be twenty-two or 2 twice, unless it numbers a question."""
    if not text.chars[double.latex].isdecimal():
        return join(("$", text[double.latex].sub(r"\\(?=[_*])", ""), "$"))
    is_numbering = re.search(r"(?:Question|Exercise|Problem) \Z", text.chars[max(double.start - 9, 0) : double.start])
    return text[double.start : double.end] if is_numbering else HOLE


def _shown(chars: str) -> tuple[str, list[tuple[int, int]]]:
    """The characters that a browser would show, without spaces, and where each is written."""
    shown, spans = [], []
    for match in re.finditer(r"\\([a-zA-Z]+)|\\[,;!]|(?s:.)", chars):
        name = match[1]
        signs = SYMBOLS.get(name, name * (name in FUNCTIONS)) if name else match[0] * (match[0][0] not in _UNSHOWN)
        shown.append(signs)
        spans += [match.span()] * len(signs)
    return "".join(shown), spans


def _doubles(chars: str) -> Iterator[_Double]:
    shown, spans = _shown(chars)
    done = 0
    for at, (start, _) in enumerate(spans):
        is_opening = re.match(r"[-+(\[|√.]{0,2}\w", shown[at : at + 3])
        if start >= done and is_opening and not re.search(r"(?:\w|\d\.)\Z", chars[max(start - 2, 0) : start]):
            found = (_double(chars, shown, spans, at, size) for size in _repeats(shown, at))
            if double := next(filter(None, found), None):
                done = double.end
                yield double


def _repeats(shown: str, at: int) -> Iterator[int]:
    """The lengths of the stretches that start here and come twice running, longest first."""
    again = at + LONGEST
    while (again := shown.rfind(shown[at], at + 1, again)) > 0:
        if shown.startswith(shown[at:again], again):
            yield again - at


def _double(chars: str, shown: str, spans: list[tuple[int, int]], at: int, size: int) -> _Double | None:
    start, middle, last = spans[at][0], spans[at + size - 1][1], spans[at + 2 * size - 1][1]
    if chars[middle].isspace():
        return None
    while chars.startswith("}", last):
        last += 1
    is_thrice = shown.startswith(shown[at : at + size], at + 2 * size) and spans[at + 2 * size][0] == last
    end = spans[at + 3 * size - 1][1] if is_thrice else last
    first, latex = chars[start:middle], chars[middle:last]
    is_formula = re.search(r"[\d=\\_^]|\A[^\W\diI]\Z|\w\(", latex) and latex.count("{") == latex.count("}")
    runs_on = re.match(r"\w|\.\d", chars[end : end + 2])
    if not is_formula or runs_on or re.search(r"[\\_\n]", first):
        return None
    return _Double(start, slice(middle, last), end)
