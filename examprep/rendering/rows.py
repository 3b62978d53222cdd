"""Long working, shortened: once its rules have been shown at work, the remaining rows become a table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from examprep.notation.names import Name
from examprep.rendering.document import Block, Text, joined, shortened_table
from examprep.rendering.prose import remark_text
from examprep.rendering.values import brief_statement, cell_text, label_maths
from examprep.solving.solution import Choice, Line, Step

Worked = Step | Choice
Row = list[Worked]
Column = tuple[Name | str, int]  # a kind of value, and which of that kind in its row
Item = Line | list[Row]  # a line to show in full, or rows for a table

ROWS_IN_FULL = 2  # that use a rule, before further ones go into a table
LONG_ROW = 12  # steps; a longer row is taken a step at a time
FEWEST_TABLE_STEPS = 5
MOST_COLUMNS = 7


def tabulated(lines: list[Line]) -> list[Item]:
    """The lines, with each run of rows that shows nothing new gathered for a table."""
    seen: Counter[object] = Counter()
    items: list[Item] = []
    for row in _rows(lines):
        if not isinstance(row, list):
            items.append(row)
            continue
        rules = {line.rule if isinstance(line, Step) else Choice for line in row}
        table = items[-1] if items and isinstance(items[-1], list) else None
        # Once a table has begun, only a rule that was never shown interrupts it
        if any(seen[rule] < (1 if table else ROWS_IN_FULL * (2 if len(row) == 1 else 1)) for rule in rules):
            seen.update(rules)
            items += row
        elif table:
            table.append(row)
        else:
            items.append([row])
    return [each for item in items for each in _unless_tiny(item)]


def rows_table(rows: list[Row]) -> list[Block]:
    """A column for each kind of value; or, where the rows differ too much for that, each row's results in a list."""
    by_subject = all(map(_is_about_one_thing, rows))
    cells = [_by_column(row, by_subject) for row in rows]
    columns = list(dict.fromkeys(column for row in [max(cells, key=len), *cells] for column in row))
    is_ragged = len(columns) > MOST_COLUMNS or 2 * sum(map(len, cells)) <= len(columns) * len(cells)
    headings = {} if is_ragged else {column: _heading(cells, column) for column in columns}
    has_labels = by_subject or any(row[0].row for row in rows)

    def written(row: dict[Column, Worked]) -> list[Text]:
        first = next(iter(row.values()))
        label = remark_text(first.row) or (label_maths(first.name.of[0]) if by_subject else "")
        values = [_cell(row.get(column), heading) for column, heading in headings.items()]
        return [label] * has_labels + (values or [joined(map(stated, row.values()))])

    header = [cell_text(heading) for heading in headings.values()] or ["In the same way"]
    return shortened_table([""] * has_labels + header, cells, False, written)


def stated(line: Worked) -> Text:
    return brief_statement(line.name, line.value)


def _rows(lines: list[Line]) -> Iterator[Line | Row]:
    """Steps grouped by their row, or without one by the arm or state that they are about."""
    for label, group in groupby(lines, lambda x: x.row or x.name.of[:1] if isinstance(x, Worked) else None):
        members = list(group)
        row = [line for line in members if isinstance(line, Worked)]
        if label is None:
            yield from members
        elif label and len(row) <= LONG_ROW:
            yield row
        else:
            yield from ([line] for line in row)


def _unless_tiny(item: Item) -> Sequence[Item]:
    if isinstance(item, list) and sum(map(len, item)) < FEWEST_TABLE_STEPS:
        return [line for row in item for line in row]
    return [item]


def _is_about_one_thing(row: Row) -> bool:
    """Whether the row's label names the arm or state of all its values, so that its cells need not."""
    subject, label = row[0].name.of[:1], row[0].row
    same = bool(subject) and all(line.name.of[:1] == subject for line in row)
    return same and (label in ("", *subject) or label.endswith(f", {subject[0]}"))


def _by_column(row: Row, by_subject: bool) -> dict[Column, Worked]:
    count: Counter[Name | str] = Counter()
    cells = {}
    for line in row:
        key = _column_of(line, by_subject)
        cells[key, count[key]] = line
        count[key] += 1
    return cells


def _column_of(line: Worked, by_subject: bool) -> Name | str:
    """The value's name without what its row's label says already; failing that, its rule's title."""
    symbol, of = line.name.symbol, line.name.of
    if by_subject:
        is_in_a_sweep = line.row not in ("", *of)
        return Name(re.sub(r"_\{?\d+\}?$", "", symbol) if is_in_a_sweep else symbol, ("·", *of[1:]) if of[1:] else ())
    if not of or (len(of) == 1 and of[0].isdigit() and f"t = {of[0]}:" in line.row and symbol not in ("V", "e")):
        return Name(symbol)
    return line.rule.title if isinstance(line, Step) else "Best"


def _heading(rows: list[dict[Column, Worked]], column: Column) -> Name | str:
    names = {row[column].name for row in rows if column in row}
    return names.pop() if len(names) == 1 else column[0]


def _cell(line: Worked | None, heading: Name | str) -> Text:
    """A bare value, where the heading names it."""
    return "" if line is None else cell_text(line.value) if isinstance(heading, Name) else stated(line)
