"""The answers at the end of a part: a few as lines, many as tables, and several methods side by side."""

from collections.abc import Sequence

from examprep.notation.names import Name
from examprep.problem.setup import Setup, given
from examprep.rendering.document import Block, Paragraph, Styled, Text, joined, shortened_table
from examprep.rendering.given import fact
from examprep.rendering.prose import remark_text
from examprep.rendering.values import cell_text, label_maths, name_maths, statement
from examprep.solving.solution import Answer, PartSolution

MOST_LINES = 6
MOST_OF_A_KIND = 4
MOST_COLUMNS = 6


def answer_blocks(part: PartSolution, full: bool = False) -> list[Block]:
    asked = _asked(part)
    supporting = [answer for answer in part.answers if not answer.asked] if asked is not part.answers else []
    labels = run_labels(part.setups)
    if len({answer.name for answer in asked}) < len(asked):  # the same thing, found in several ways
        blocks = _side_by_side(asked, labels, full)
    elif len(asked) <= (MOST_LINES if len({answer.name.symbol for answer in asked}) > 1 else MOST_OF_A_KIND):
        blocks = [Paragraph(joined((answer_text(answer, full) for answer in asked), "\n"))]
    else:
        blocks = _tables(asked, full)
    if 0 < len(supporting) <= 2 * MOST_LINES and len({each.name for each in part.answers}) == len(part.answers):
        blocks.append(Paragraph(Styled("muted", ["with ", brief_answers(supporting)])))
    if part.option:
        blocks.append(Paragraph(["This is option ", Styled("strong", part.option), "."]))
    return blocks


def answer_summary(part: PartSolution) -> Text:
    """Every value that was asked for, to fit a table's cell."""
    asked = [answer for answer in _asked(part) if answer.quantity != "rule"]
    if not asked:
        return Styled("muted", "see the solution")
    labels = run_labels(part.setups) if len({answer.name for answer in asked}) < len(asked) else []
    lines: list[Text] = [[[labels[each.run], ": "] if labels else "", answer_text(each)] for each in asked]
    lines += [f"option {part.option}"] * bool(part.option) + ["not all solved"] * bool(part.obstacles)
    return joined(lines, "; ")


def _asked(part: PartSolution) -> list[Answer]:
    return [answer for answer in part.answers if answer.asked] or part.answers


def answer_text(answer: Answer, full: bool = False) -> Text:
    if answer.quantity == "rule":
        return remark_text("; ".join(answer.value))
    line = statement(answer.name, answer.value, final=True, full=full)
    is_tie = isinstance(answer.value, tuple) and len(answer.value) > 1 and isinstance(answer.value[0], str)
    return [line, " (a tie)"] if is_tie else line


def brief_answers(answers: Sequence[Answer]) -> Text:
    shown = [statement(answer.name, answer.value) for answer in answers[: 2 * MOST_LINES]]
    return [joined(shown), f" and {len(answers) - len(shown):,} more" if len(answers) > len(shown) else ""]


def run_labels(setups: Sequence[Setup]) -> list[Text]:
    """What tells each run of a part from the others: usually its method."""
    fields = [given(setup) for setup in setups]
    differing = [key for key in Setup.__struct_fields__ if any(each.get(key) != fields[0].get(key) for each in fields)]
    simple = [key for key in differing if all(_is_brief(key, each.get(key)) for each in fields)]
    labels = [joined(fact(key, each[key]) for key in simple if key in each) for each in fields]
    if any(labels.count(label) > 1 for label in labels):
        return [joined([f"case {number}", *filter(None, [label])]) for number, label in enumerate(labels, 1)]
    return [label or "as given" for label in labels]


def _is_brief(key: str, value: object) -> bool:
    return key in ("let", "conventions") or (not isinstance(value, list | dict) and key != "grid")


def _side_by_side(answers: list[Answer], labels: list[Text], full: bool) -> list[Block]:
    runs = list(dict.fromkeys(answer.run for answer in answers))
    names = list(dict.fromkeys(answer.name for answer in answers))
    if len(names) == 1 or len(answers) < MOST_OF_A_KIND or len(runs) > MOST_COLUMNS:
        return [Paragraph(joined(([labels[each.run], ": ", answer_text(each, full)] for each in answers), "\n"))]
    cells = {(answer.name, answer.run): _cell(answer) for answer in answers}
    rows = [[name_maths(name), *(cells.get((name, run), "") for run in runs)] for name in names]
    return shortened_table(["", *(labels[run] for run in runs)], rows, full)


def _tables(answers: list[Answer], full: bool) -> list[Block]:
    """A table of the values that have one name, one for each symbol with two, and lines for the rest."""
    tables: dict[str, dict[tuple[str, Name | str], Answer]] = {}
    rest = []
    for answer in answers:
        symbol, of = answer.name.symbol, answer.of
        if len(of) in (1, 2):
            cell = (of[0], Name(symbol) if len(of) == 1 else of[1])
            if tables.setdefault("" if len(of) == 1 else symbol, {}).setdefault(cell, answer) is answer:
                continue
        rest.append(answer)
    blocks: list[Block] = []
    for symbol, cells in tables.items():
        rows, columns = (list(dict.fromkeys(side)) for side in zip(*cells, strict=True))
        if len(columns) > MOST_COLUMNS or len(rows) == 1:
            rest += cells.values()
            continue
        header = [name_maths(each) if isinstance(each, Name) else label_maths(each) for each in columns]
        body = [[label_maths(row), *(_cell(cells.get((row, column))) for column in columns)] for row in rows]
        blocks += shortened_table([name_maths(Name(symbol)) if symbol else "", *header], body, full)
    if len(rest) > 2 * MOST_LINES:
        return blocks + shortened_table([], [[answer_text(answer, full)] for answer in rest], full)
    return [*blocks, Paragraph(joined((answer_text(answer, full) for answer in rest), "\n"))] if rest else blocks


def _cell(answer: Answer | None) -> Text:
    return "" if answer is None else cell_text(answer.value, with_decimal=True)
