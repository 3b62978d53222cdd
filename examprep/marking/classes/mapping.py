"""Which columns answer which part."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from examprep.errors import InputError
from examprep.marking.answers import Answers, PartAnswer
from examprep.marking.classes.canvas import blanks_apart, blanks_of, canvas_text
from examprep.marking.classes.headings import (
    by_heading,
    is_working,
    value_titles,
    values_named,
)
from examprep.marking.classes.layouts import Column, Layout, find_column, gaps_of
from examprep.marking.classes.tables import Table, heading_key
from examprep.marking.quiz import check_order
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.marking.sheet import split_sheet
from examprep.marking.typed.cleaning import is_blank

WHOLE = "all"  # in place of a part: one column holds the answers to every part
_NUMBERED = re.compile(r"(?i)(?:answer|question|part|q) ?(\d{1,3})")
_NO_ANSWER = re.compile(
    r"(?i)(?:(?:any|your|tutorial|lab|seminar) )*"
    r"(?:group|class|cohort|tutor|course|date|time|comments?|notes?|feedback|total|marks?|grade)\W*"
)


class Unmapped(Exception):
    """No column is known to answer this part."""

    def __init__(self, part: PartScheme) -> None:
        self.part = part


@dataclass
class ColumnMap:
    scheme: Scheme
    platform: str
    columns: dict[str, list[Column]]  # by part id, or WHOLE
    blanks: int = 0  # of a Canvas question, as the fullest answer shows

    def whole_text(self, cells: list[str]) -> str:
        return "\n".join(self._texts(cells)[WHOLE])

    def _texts(self, cells: list[str]) -> dict[str, list[str]]:
        plain = canvas_text if self.platform == "Canvas" else str
        return {id: [plain(column.text(cells)) for column in columns] for id, columns in self.columns.items()}

    def answers(self, cells: list[str]) -> Answers:
        if WHOLE in self.columns:
            return self._whole(self.whole_text(cells))
        texts = self._texts(cells)
        if self.platform == "Canvas":
            texts = {id: list(map(blanks_apart, each)) for id, each in texts.items()}
        return {part.id: self._answer(part, texts[part.id]) for part in self.scheme.parts if part.id in texts}

    @cached_property
    def _named(self) -> dict[str, list[Item | None]]:
        """By part, the value that each column's heading names."""
        parts = (part for part in self.scheme.parts if part.id in self.columns)
        return {part.id: values_named(part, self.columns[part.id]) for part in parts}

    def _answer(self, part: PartScheme, texts: list[str]) -> PartAnswer:
        """A column goes to the value that its heading names, and the others to the remaining values in order."""
        named = self._named[part.id]
        if len(texts) > 1 and any(is_working(column) for column in self.columns[part.id]):
            return "\n".join(map(_labelled, named, texts))
        own: dict[Item | None, list[str]] = {}
        for item, text in zip(named, texts, strict=True):
            own.setdefault(item, []).append(text)
        others = own.pop(None, [])
        if own and len(others) in (0, len(part.items) - len(own)):
            rest = iter(others)
            return [_joined(own[item]) if item in own else next(rest, "") for item in part.items]
        return _part_answer(part, texts)

    def _whole(self, text: str) -> Answers:
        """Canvas joins a question's blanks with commas, and leaves the empty ones out."""
        if is_blank(text):
            return {}
        if self.platform != "Canvas" or "\n" in text or re.match(r"\W*(?:[Pp]art )?\w[.):]\s", text):
            return text
        blanks = blanks_of(text)
        shares = shared_out(self.scheme, len(blanks))
        if shares is None or len(blanks) < self.blanks:
            raise InputError("Canvas leaves empty blanks out, so these answers cannot be matched to the parts.")
        answers = {part.id: _part_answer(part, [blanks[i] for i in share]) for part, share in shares.items()}
        check_order(self.scheme, answers)  # as the commas may be the student's own
        return answers


def map_columns(table: Table, layout: Layout, scheme: Scheme, chosen: Mapping[str, str]) -> ColumnMap:
    """By the headings if they name the parts, else by counting; then the corrections, by part id or WHOLE."""
    corrections = {id: chosen_column(table, listed) for id, listed in chosen.items()}
    if WHOLE in corrections:
        return _column_map(table, layout, scheme, _by_count(table, scheme, corrections[WHOLE]) or corrections)
    needed = [part.id for part in scheme.parts if part.items]
    guessed = by_heading(scheme, layout.answers) if layout.platform != "Moodle" else {}
    if not guessed or (layout.platform != "plain" and not guessed.keys() >= set(needed)):
        guessed = _by_count(table, scheme, likely_answers(layout))
    used = [column for columns in corrections.values() for column in columns]
    guessed = {
        id: [each for each in columns if each not in used] for id, columns in guessed.items() if id != WHOLE or not used
    }
    columns = {id: found for id, found in (guessed | corrections).items() if found}
    missing = [id for id in needed if id not in columns]
    missing += [part.id for part in _short_of_columns(scheme, layout, columns) if part.id not in corrections]
    if WHOLE not in columns and missing:
        raise Unmapped(next(part for part in scheme.parts if part.id == missing[0]))
    return _column_map(table, layout, scheme, columns)


def likely_answers(layout: Layout) -> list[Column]:
    """A form or a table may also ask for the student's group, which must not be counted as a part."""
    if layout.platform in ("Moodle", "Canvas"):
        return layout.answers
    columns = [column for column in layout.answers if not _NO_ANSWER.fullmatch(column.heading)]
    numbers = {column: int(found[1]) for column in columns if (found := _NUMBERED.match(column.heading))}
    return sorted(numbers, key=numbers.__getitem__) if len(set(numbers.values())) > 1 else columns


def _short_of_columns(scheme: Scheme, layout: Layout, columns: dict[str, list[Column]]) -> Iterator[PartScheme]:
    """The parts that have a column for only some of their values, while a column that is not used may hold more."""
    used = {column for each in columns.values() for column in each}
    if any(column not in used and not _NO_ANSWER.fullmatch(column.heading) for column in layout.answers):
        for part in scheme.parts:
            found = columns.get(part.id, [])
            are_values = all(heading_key(column.heading) in value_titles(part) for column in found)
            if 0 < len(found) < len(part.items) and (are_values or (found[1:] and all(values_named(part, found)))):
                yield part


def _labelled(item: Item | None, text: str) -> str:
    return f"{item.prompt}: {text}" if item and not is_blank(text) else text


def chosen_column(table: Table, listed: str) -> list[Column]:
    return [gap for wanted in listed.split("+") for gap in _chosen(table, wanted.strip())]


def _column_map(table: Table, layout: Layout, scheme: Scheme, columns: dict[str, list[Column]]) -> ColumnMap:
    joined = columns.get(WHOLE, []) if layout.platform == "Canvas" else []
    counts = {
        len(blanks_of(cells[each.place])) for each in joined for _, cells in table.rows if each.place < len(cells)
    }
    return ColumnMap(scheme, layout.platform, columns, max((n for n in counts if shared_out(scheme, n)), default=0))


def shared_out(scheme: Scheme, count: int, are_gaps: bool = False) -> dict[PartScheme, range] | None:
    return next(shares_of(scheme.parts, count, are_gaps), None)


def shares_of(parts: Sequence[PartScheme], count: int, are_gaps: bool = False) -> Iterator[dict[PartScheme, range]]:
    """Each way in which `count` boxes in order divide among the parts: one for each part, value or number."""
    numbers = [_boxes(part) for part in parts]
    for sizes in (
        *[numbers] * are_gaps,  # as `export` writes a cloze, with no gap for an essay
        [1 for _ in parts],
        [int(bool(part.items)) for part in parts],
        [len(part.items) for part in parts],
        [len(part.items) or 1 for part in parts],
        numbers,
    ):
        if sum(sizes) == count:
            starts = [sum(sizes[:place]) for place in range(len(sizes))]
            yield {part: range(at, at + size) for part, at, size in zip(parts, starts, sizes, strict=True) if size}


def _boxes(part: PartScheme) -> int:
    return sum(2 if item.key.kind == "beta" else 1 for item in part.items)


def _part_answer(part: PartScheme, texts: list[str]) -> PartAnswer:
    if len(texts) == 1 or len(texts) not in (len(part.items), _boxes(part)):
        return "\n".join(texts)
    if len(texts) == len(part.items):
        return texts
    boxes = iter(texts)
    groups = [[next(boxes), next(boxes)] if item.key.kind == "beta" else [next(boxes)] for item in part.items]
    return list(map(_joined, groups))


def _joined(boxes: list[str]) -> str:
    return f"Beta({'; '.join(boxes)})" if len(boxes) == 2 and not all(map(is_blank, boxes)) else boxes[0]


def _by_count(table: Table, scheme: Scheme, columns: Sequence[Column]) -> dict[str, list[Column]]:
    if len(columns) == 1 and _holds_several_parts(table, scheme, columns[0]):
        return {WHOLE: list(columns)}
    if shares := shared_out(scheme, len(columns), all(column.gap for column in columns)):
        return {part.id: [columns[i] for i in share] for part, share in shares.items()}
    return {WHOLE: list(columns)} if len(columns) == 1 else {}


def _holds_several_parts(table: Table, scheme: Scheme, column: Column) -> bool:
    """Whether a lone column has the written parts too, and not just the one value that there is to mark."""
    ids = [part.id for part in scheme.parts]
    for _, cells in table.rows if ids[1:] else ():
        with suppress(InputError, IndexError):
            text = canvas_text(column.text(cells))
            answers = split_sheet(text, ids, scheme.question.number)
            if len(answers) > 1 and "".join(answers.values()).split()[:1] != text.split()[:1]:  # under labels
                return True
    return False


def _chosen(table: Table, wanted: str) -> list[Column]:
    """`H` is a column, and `H.2` the second gap in it."""
    if (gap := re.fullmatch(r"([A-Z]{1,2})\.(\d+)", wanted)) and wanted not in table.header:
        return [each for each in gaps_of(table, find_column(table, gap[1])) if each.gap == int(gap[2])]
    return gaps_of(table, find_column(table, wanted))
