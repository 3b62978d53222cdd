"""Which columns answer which question, in the table of a quiz."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice

from examprep.errors import InputError
from examprep.marking.answers import PartAnswer
from examprep.marking.classes.headings import label_of, question_quoted
from examprep.marking.classes.layouts import ROLES, Column, Layout
from examprep.marking.classes.mapping import (
    WHOLE,
    ColumnMap,
    Unmapped,
    chosen_column,
    likely_answers,
    map_columns,
    shares_of,
)
from examprep.marking.classes.tables import Table
from examprep.marking.quiz import Quiz, Unsorted
from examprep.marking.scheme import Scheme
from examprep.marking.sheet import pieces_of

TRIED_ROWS = 30
CLEAR_LEAD = 1.5  # times as many right values as under any other division

Division = dict[str, list[Column]]  # by a question's number


@dataclass
class QuizMap:
    quiz: Quiz
    maps: list[ColumnMap]  # one for each question, or one whose WHOLE is the whole quiz
    is_one_sheet: bool = False

    @property
    def columns(self) -> dict[str, list[Column]]:
        """By what they answer, in words."""
        found: dict[str, list[Column]] = {}
        for each in self.maps:
            is_one_of_several = self.quiz.is_joined and not self.is_one_sheet
            names = {part.id: f"part {self.quiz.id_of(each.scheme, part)}" for part in each.scheme.parts}
            names[WHOLE] = f"question {each.scheme.question.number}" if is_one_of_several else "every part"
            found |= {names[id]: each.columns[id] for id in names if id in each.columns}
        return found

    @cached_property
    def without_a_column(self) -> list[str]:
        """The written parts that carry marks, but whose answers are not in the table."""
        return [
            self.quiz.id_of(each.scheme, part)
            for each in self.maps
            for part in each.scheme.parts
            if part.by_hand and not each.columns.keys() & {part.id, WHOLE}
        ]

    def answers(self, cells: list[str]) -> Mapping[str, PartAnswer]:
        if self.is_one_sheet:
            return self.quiz.answers_by_part(self.maps[0].whole_text(cells))
        if not self.quiz.is_joined:
            return self.quiz.answers_by_part(self.maps[0].answers(cells))
        found: dict[str, PartAnswer] = {}
        for each in self.maps:
            try:
                found |= self.quiz.answers_to(each.scheme, each.answers(cells))
            except InputError:
                found |= self.quiz.answers_to(each.scheme, Unsorted(each.whole_text(cells)))
        return found

    def right_values(self, table: Table) -> int:
        count = 0
        for _, cells in islice(table.rows, TRIED_ROWS):
            with suppress(InputError, IndexError):
                parts = self.quiz.mark(self.answers(cells)).parts
                count += sum(item.verdict == "right" for part in parts for item in part.items if item.out_of)
        return count


def map_quiz(table: Table, layout: Layout, quiz: Quiz, paper: Sequence[Scheme], chosen: Mapping[str, str]) -> QuizMap:
    """`paper` has every question that the table may hold, in order: the quiz's own, and any that were not picked.

    Where the columns can be divided in several ways, the answers in them must show plainly which is meant.
    """
    if sheet := _one_sheet(table, layout, quiz, chosen):
        return sheet
    corrections = _by_question(quiz, chosen)
    found: list[QuizMap] = []
    unmapped = []
    for division in _divisions(table, layout, quiz, paper):
        maps = []
        for scheme in quiz.schemes:
            own = replace(layout, answers=division.get(scheme.question.number, []))
            try:
                maps.append(map_columns(table, own, scheme, corrections[scheme]))
            except Unmapped as error:
                unmapped.append(quiz.id_of(scheme, error.part))
                break
        else:
            each = QuizMap(quiz, maps)
            found += [each] * all(each.columns != other.columns for other in found)
    if len(found) > 1:
        ranked = sorted(((each.right_values(table), each) for each in found), key=lambda pair: -pair[0])
        found = [ranked[0][1]] if ranked[0][0] > CLEAR_LEAD * ranked[1][0] else []
    if not found:
        raise _unclear(table, layout, quiz, [*unmapped, *quiz.parts][0])
    return found[0]


def _one_sheet(table: Table, layout: Layout, quiz: Quiz, chosen: Mapping[str, str]) -> QuizMap | None:
    """The map for a table in which one column holds the answers to several questions."""
    whole = chosen_column(table, chosen[WHOLE]) if WHOLE in chosen else likely_answers(layout)
    if len(whole) != 1 or chosen.keys() - {*ROLES, WHOLE}:
        return None
    texts = (whole[0].text(cells) for _, cells in table.rows if whole[0].place < len(cells))
    computed = sum(any(part.items for part in scheme.parts) for scheme in quiz.schemes)
    may_be_one = quiz.is_joined and computed == 1 and WHOLE not in chosen
    if may_be_one and not any(_numbers_a_question(quiz, text) for text in texts):
        return None  # the written questions may have been answered on paper
    # A question with parts takes its column as a sheet in any case
    if quiz.is_joined or (len(quiz.parts) == 1 and any(quiz.own_share(text) != text for text in texts)):
        return QuizMap(quiz, [ColumnMap(quiz.schemes[0], layout.platform, {WHOLE: whole})], is_one_sheet=True)
    return None


def _numbers_a_question(quiz: Quiz, text: str) -> bool:
    with suppress(InputError):
        return bool(quiz.answers_by_part(text))
    return False


def _divisions(table: Table, layout: Layout, quiz: Quiz, paper: Sequence[Scheme]) -> Iterator[Division]:
    """By the headings; and by counting, wherever that contradicts no heading."""
    if len(paper) < 2:
        yield {quiz.schemes[0].question.number: layout.answers}
        return
    named = {column: _question_named(table, layout, column, paper) for column in layout.answers}
    numbers = [scheme.question.number for scheme in paper]
    if not quiz.is_joined:
        own = quiz.schemes[0].question.number
        yield {own: [column for column, number in named.items() if number in (own, None)]}
    counted = {tuple(pieces_of(number)): number for number in numbers}
    headed = {column: number or counted.get(tuple(_label(layout, column))) for column, number in named.items()}
    yield {number: [column for column in headed if headed[column] == number] for number in numbers}
    for scope in (paper, quiz.schemes) if len(paper) > len(quiz.schemes) > 1 else (paper,):
        for division in _by_count(likely_answers(layout), scope):
            if all(named[column] in (number, None) for number, columns in division.items() for column in columns):
                yield division


def _label(layout: Layout, column: Column) -> list[str]:
    return [] if layout.platform == "Moodle" else label_of(column.heading)


def _question_named(table: Table, layout: Layout, column: Column, paper: Sequence[Scheme]) -> str | None:
    """The question whose words a heading quotes, or whose part it labels. A bare number may only count columns."""
    heading, first = column.heading, table.rows[0][1]
    if (place := layout.questions.get(column.place)) is not None and place < len(first):
        heading = first[place]
    if quoted := question_quoted(heading, paper):
        return quoted.question.number
    label = _label(layout, column)
    for scheme in paper:
        number = pieces_of(scheme.question.number)
        if label[: len(number)] == number and label[len(number) :]:
            return scheme.question.number
    return None


def _by_count(columns: list[Column], paper: Sequence[Scheme]) -> Iterator[Division]:
    """A column for each question, each part or each value. A cloze question counts as one, or as its gaps."""
    cells = [list(gaps) for _, gaps in groupby(columns, key=lambda column: column.place)]
    parts = [part for scheme in paper for part in scheme.parts]
    for units in (cells, [[column] for column in columns]):
        counts = [[1 for _ in paper], [int(any(part.items for part in scheme.parts)) for scheme in paper]]
        counts += [
            [sum(len(shares.get(part, ())) for part in scheme.parts) for scheme in paper]
            for shares in shares_of(parts, len(units))
        ]
        for sizes in (sizes for sizes in counts if sum(sizes) == len(units)):
            rest = iter(units)
            yield {
                scheme.question.number: [column for unit in islice(rest, size) for column in unit]
                for scheme, size in zip(paper, sizes, strict=True)
            }


def _by_question(quiz: Quiz, chosen: Mapping[str, str]) -> dict[Scheme, dict[str, str]]:
    """The user's corrections, by each question's own part ids."""
    found: dict[Scheme, dict[str, str]] = {scheme: {} for scheme in quiz.schemes}
    if quiz.is_joined and WHOLE in chosen:
        raise InputError(
            f"--column {WHOLE}=...: in a quiz, give it one column and no other part, or use 1=, 2= and so on."
        )
    wholes = {tuple(pieces_of(each.question.number if quiz.is_joined else WHOLE)): each for each in quiz.schemes}
    for what, columns in chosen.items():
        if id := quiz.part_called(what) if what not in ROLES else None:
            part = quiz.parts[id]
            found[next(scheme for scheme in quiz.schemes if part in scheme.parts)][part.id] = columns
        elif scheme := wholes.get(tuple(pieces_of(what))):
            found[scheme][WHOLE] = columns
        elif what not in ROLES:
            raise InputError(
                f"--column {what}=...: choose one of {', '.join([*quiz.parts, WHOLE])}, id, name or variant."
            )
    return found


def _unclear(table: Table, layout: Layout, quiz: Quiz, id: str) -> InputError:
    listed = "; ".join(map(str, layout.answers[:40])) or "none"
    others = " If the table has only some of the questions, pick them with --question." * quiz.is_joined
    return InputError(
        f"{table.source}: it is not clear which column answers part {id}. Say so with --column {id}=LETTER (or D+E+F "
        f"for several), or with --column all=LETTER if one holds every part.{others} The columns: {listed}."
    )
