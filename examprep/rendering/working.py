"""A part's working as blocks: each rule once in symbols, the first rows in full, and the rest as a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from examprep.rendering.document import (
    Block,
    Equation,
    Heading,
    Paragraph,
    Styled,
    Text,
    joined,
    left_out,
    shortened_table,
)
from examprep.rendering.prose import remark_text
from examprep.rendering.rows import Item, Worked, rows_table, stated, tabulated
from examprep.rendering.values import cell_text, choice_maths, rule_maths, step_maths
from examprep.solving import solution
from examprep.solving.rules import Rule
from examprep.solving.solution import Choice, Line, PartSolution, Remark, Step

ALL_IN_FULL = 24  # working of up to this many steps is never shortened
MOST_RECALLED = 8
MOST_LINES, LAST_LINES = 120, 20


class Board:
    """Writes up one question. It remembers which general formulas it has shown."""

    def __init__(self, full: bool = False) -> None:
        self.full = full
        self._rules: set[Rule] = set()

    def steps(self, part: PartSolution) -> list[list[Block]]:
        """The working in stages, each of which can be revealed alone."""
        lines = _remarks_last(_unrepeated(part.working))
        worked = sum(isinstance(line, Worked) for line in lines)
        items: Sequence[Item] = lines if self.full or worked <= ALL_IN_FULL else tabulated(lines)
        stretches = (
            [items]
            if self.full or len(items) <= MOST_LINES
            else [items[: MOST_LINES - LAST_LINES], items[-LAST_LINES:]]
        )
        stages = [_recalled(part), *self._stages(stretches[0], part)]
        if len(stretches) > 1:
            stages += [[left_out(len(items) - MOST_LINES, "lines and tables")], *self._stages(stretches[1], part)]
        return [stage for stage in stages if stage]

    def line(self, line: Line, minimise: bool = False) -> list[Block]:
        """One line of working, after its general formula if that is new."""
        match line:
            case Step():
                return [*self._general(line.rule), Equation(step_maths(line, self.full))]
            case Choice():
                return [Equation(choice_maths(line, minimise))]
            case Rule():
                return self._general(line, again=True)
            case Remark(kind="heading"):
                return [Heading(remark_text(line.text), 3)]
            case Remark():
                return [
                    Paragraph([Styled("emphasis", "Note. ") if line.kind == "note" else "", remark_text(line.text)])
                ]
            case solution.Table():
                return shortened_table(_cells(line.header), line.rows, self.full, _cells)
        from examprep.rendering.drawings import drawing_blocks

        return drawing_blocks(line)

    def _stages(self, items: Sequence[Item], part: PartSolution) -> Iterator[list[Block]]:
        minimise = any(setup.minimise for setup in part.setups)
        sizes = Counter(item.row for item in items if isinstance(item, Worked) and item.row)
        # A row's name goes without saying where each of its few lines bears it
        firsts = {item.row: item for item in reversed(items) if isinstance(item, Worked) and item.row}
        names_rows = len(sizes) > 1 and any(row not in str(x.name) or sizes[row] > 2 for row, x in firsts.items())
        headings: list[Block] = []
        row = ""
        for item in items:
            if isinstance(item, Worked) and item.row != row:
                row = item.row
                if row and names_rows:
                    title = f"For {_subject(item, part)}" if row in item.name.of else row
                    headings.append(Paragraph(Styled("strong", remark_text(title)), lead_in=True))
            blocks = rows_table(item) if isinstance(item, list) else self.line(item, minimise)
            if _is_heading(item):
                headings, row = blocks, ""
            elif blocks:
                yield headings + blocks
                headings = []

    def _general(self, rule: Rule, again: bool = False) -> list[Block]:
        is_new = rule not in self._rules
        self._rules.add(rule)
        says_something = rule.formula.op not in ("symbol", "number")
        return [Equation(rule_maths(rule), remark_text(rule.title))] if again or (is_new and says_something) else []


def _subject(line: Worked, part: PartSolution) -> str:
    """The arm or state that a row is about. A bare number is told what it is the number of."""
    if not line.row.isdigit():
        return line.row
    if any(setup.bandit or setup.history for setup in part.setups):
        return f"arm {line.row}"
    return f"state {line.row}" if line.name.symbol[0] in "VQ" and line.name.of[0] == line.row else line.row


def _cells(row: Sequence[solution.Cell]) -> list[Text]:
    return list(map(cell_text, row))


def _unrepeated(lines: Iterable[Line]) -> Iterator[Line]:
    """Without recalled steps, but for those of another section: each method of a part is written out whole."""
    in_part: set[str] = set()
    in_section: set[str] = set()
    for line in lines:
        if _is_heading(line):
            in_section.clear()
        elif isinstance(line, Worked):
            if line.recalled and (line.id not in in_part or line.id in in_section):
                continue
            in_part.add(line.id)
            in_section.add(line.id)
        yield line


def _remarks_last(lines: Iterable[Line]) -> list[Line]:
    """Reasons and notes wait for the end of their section, so that they do not break into a calculation."""
    ordered: list[Line] = []
    waiting: list[Line] = []
    for line in lines:
        if _is_heading(line):
            ordered, waiting = [*ordered, *waiting, line], []
        else:
            (waiting if isinstance(line, Remark) and not line.leads else ordered).append(line)
    return ordered + waiting


def _is_heading(item: object) -> bool:
    return isinstance(item, Remark) and item.kind == "heading"


def _recalled(part: PartSolution) -> list[Block]:
    """The values that earlier parts worked out, if they are few enough to name."""
    worked = [line for line in part.working if isinstance(line, Worked)]
    here = {line.id for line in worked if not line.recalled}
    earlier = {line.name: line for line in worked if line.id not in here}  # the latest of each name
    if not earlier:
        return []
    if len(earlier) > MOST_RECALLED:
        return [Paragraph("This builds on the working above.")]
    return [Paragraph(["From above: ", joined(map(stated, earlier.values())), "."])]
