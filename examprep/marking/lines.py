"""The answer to one part as plain lines, whether it was set out as a table, under headings or as a dictionary."""

import re
from collections.abc import Iterator
from itertools import pairwise

from examprep.marking.typed.cleaning import is_blank

_HEADING = re.compile(r"[#* ]*((?:arm|state|action) \w+)[* ]*", re.IGNORECASE)
_FIGURE = re.compile(r"^[-−.≈]?\s*\d|\d[.,]\d|=")


def lines_of(text: str) -> list[str]:
    """The lines that say something, with one that starts with "=" joined to the one before."""
    text = re.sub(r"\n\s*(?=&?\s*(?:[=≈](?!>)|\\approx))", " ", text.replace("\\\\", "\n"))
    text = re.sub(r"(?:\w+ = )?\{(\s*['\"]\w+['\"]:[^{}]*)\}", _entries, text)
    text = re.sub(r"\b[Bb]eta_?(\d)(?=\()", r"θ\1 ~ Beta", text)
    lines = [line.strip() for line in text.split("\n") if not is_blank(line) and not re.fullmatch(r"[-|:+= ]+", line)]
    return _with_headings(list(_without_tables(lines)))


def _entries(dictionary: re.Match[str]) -> str:
    return re.sub("['\"]", "", dictionary[1])


def _without_tables(lines: list[str]) -> Iterator[str]:
    """A table's row as `a1: mean = 0.8, UCB = 1.71`, by the header above it."""
    header: list[str] = []
    for line, (cells, below) in zip(lines, pairwise([*map(_cells, lines), []]), strict=True):
        if len(cells) == len(header) and _has_figures(cells[1:]):
            yield f"{cells[0]}: " + ", ".join(map(" = ".join, zip(header[1:], cells[1:], strict=True)))
        elif len(cells) == len(below) and _has_figures(below[1:]) and not _has_figures(cells):
            header = cells
        else:
            header = []
            yield line


def _cells(line: str) -> list[str]:
    return [cell.strip(" *") for cell in re.split(r"\|" if "|" in line else r"\t| {2,}", line.strip("|"))]


def _has_figures(cells: list[str]) -> bool:
    return any(map(_FIGURE.search, cells))


def _with_headings(lines: list[str]) -> list[str]:
    """ "Arm 1" alone on a line is a choice, unless several such lines each stand over some figures."""
    headings = {
        place: f"{found[1]}:"
        for place, (line, below) in enumerate(pairwise(lines))
        if (found := _HEADING.fullmatch(line)) and re.search(r"\d", below) and not _HEADING.fullmatch(below)
    }
    return [headings.get(place, line) for place, line in enumerate(lines)] if len(headings) > 1 else lines
