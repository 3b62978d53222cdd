"""The answer to one part as plain lines, whether it was set out as a table, under headings or as a dictionary."""

import re
from collections.abc import Iterator
from itertools import pairwise

from examprep.marking.typed.cleaning import is_blank

_HEADING = re.compile(r"[#* ]*((?:arm|state|action) \w+)[* ]*", re.IGNORECASE)
_FIGURE = re.compile(r"^[-−.≈]?\s*\d|\d[.,]\d|=")
_BREAK_BEFORE_A_SIGN = re.compile(r"\n\s*(?=&?\s*(?:[=≈](?!>)|\\approx))")
_DICTIONARY = re.compile(r"(?:[\w'*]{1,30} = )?(?<!\w)\{(\s*['\"]?\w+['\"]?:[^{}]*)\}")
_NUMBERED_BETA = re.compile(r"\b[Bb]eta_?(\d)(?=\()")
_LINE_NUMBER = re.compile(r"(?m)^\d+\.\s+(?=[^\W\d][^\n]*=)")
_PART_LABEL = re.compile(r"(?<!\S)\(?[a-h1-9]\) +(?=[^\W\d])")
_RULE = re.compile(r"[-|:+= ]+")


def lines_of(text: str) -> list[str]:
    """The lines that say something, with one that starts with "=" joined to the one before."""
    text = _BREAK_BEFORE_A_SIGN.sub(" ", text.replace("\\\\", "\n"))
    text = _DICTIONARY.sub(lambda found: re.sub("['\"]", "", found[1]), _NUMBERED_BETA.sub(r"θ\1 ~ Beta", text))
    text = _LINE_NUMBER.sub("", text) if len(_LINE_NUMBER.findall(text)) > 1 else text
    if (label := _PART_LABEL.match(text)) and not _PART_LABEL.search(text, label.end()):  # several number its values
        text = text[label.end() :]
    lines = [line.strip() for line in text.split("\n") if not is_blank(line) and not _RULE.fullmatch(line)]
    return _with_headings(list(_without_tables(lines))) if len(lines) > 1 else lines


def _without_tables(lines: list[str]) -> Iterator[str]:
    """A table's row as `a1: mean = 0.8, UCB = 1.71`, by the header above it. The header's corner may be empty."""
    header: list[str] = []
    for line, (cells, below) in zip(lines, pairwise([*map(_cells, lines), []]), strict=True):
        if len(cells) == len(header) and _has_figures(cells[1:]):
            yield _row(header, cells)
        elif 1 < len(cells) in (len(below), len(below) - 1) and _has_figures(below[1:]) and not _has_figures(cells):
            header = [""] * (len(below) - len(cells)) + cells
        else:
            header = []
            yield line


def _row(header: list[str], cells: list[str]) -> str:
    """The first cell names the row, unless it is a figure under a heading just like the next: s1, s2."""
    entries = list(map(" = ".join, zip(header, cells, strict=True)))
    shapes = {re.sub(r"\b[A-Z]\b(?!\()|\d+", "#", each) for each in header[:2]}
    is_a_value = _FIGURE.search(cells[0]) and (len(shapes) == 1 or not cells[0].isdigit())
    return ", ".join(entries) if is_a_value else f"{cells[0]}: {', '.join(entries[1:])}"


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
