"""A table typed on one line: words between spaces, rows between semicolons."""

import re

from examprep.errors import InputError

Rows = list[list[str]]
NONE = "-"
NAME = re.compile(r"[^\W\d][\w'′-]*")
_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?,?")


def rows_of(typed: str) -> Rows:
    typed = re.sub(r"-+>|→", " ", typed)
    typed = re.sub(r"\(((?:[^(),;]+,){2,}[^(),;]+)\),?", r" \1;", typed)  # a tuple is a row, but (2, 3) is a cell
    typed = re.sub(r"(?i)\bbeta ?\(([^(),]+),([^(),]+)\)", r" \1 \2 ", typed)
    spaced = re.sub(r"\([^()]*\)|[^\s;:=()]+", _spaced_list, typed)
    rows = (re.findall(r"\([^()]*\)|(?:[^\s,:=]|(?<=\d),(?=\d))+", row) for row in re.split(r"[;\n]", spaced))
    return [row for row in rows if row]


def words_of(rows: Rows) -> list[str]:
    """For a list, whose members may have semicolons or new lines between them."""
    return [word for row in rows for word in row]


def _spaced_list(found: re.Match[str]) -> str:
    """A comma is no decimal mark in a word with another one, or with a point. But 1,000,000 may be one number."""
    word = found[0]
    is_list = word.strip(",").count(",") > 1 or "." in word
    return word.replace(",", " ") if is_list and word[0] != "(" and not _THOUSANDS.fullmatch(word) else word


def sized(rows: Rows, *names: str) -> Rows:
    for row in rows:
        if len(row) != len(names):
            raise InputError(f"“{' '.join(row)}” has {len(row)} entries. Each row needs: {' '.join(names)}.")
    return rows


def cut(rows: Rows, *names: str) -> Rows:
    """Rows of one entry for each name, which may have been typed with no semicolons between them."""
    size = len(names)
    pieces = [[row] if len(row) % size else [row[at : at + size] for at in range(0, len(row), size)] for row in rows]
    return sized([row for each in pieces for row in each], *names)


def grouped(words: list[str], *names: str) -> list[dict[str, str]]:
    if not words or len(words) % len(names):
        raise InputError(f"“{' '.join(words)}” must repeat: {', '.join(names)}.")
    return [dict(zip(names, words[at:], strict=False)) for at in range(0, len(words), len(names))]
