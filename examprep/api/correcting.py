"""A reading laid open for checking: the text with its values marked, and the data as fields to correct."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from examprep.errors import InputError
from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.file import to_data
from examprep.problem.naming import new_misspelling
from examprep.problem.question import Question
from examprep.problem.setting import set_value
from examprep.problem.setup import Setup, given
from examprep.rendering.columns import AlignedTable, aligned_tables
from examprep.rendering.given import SYMBOLS, words_for
from examprep.rendering.prose import without_leaders

MOST_FIELDS = 300  # more than this is easier to edit as a problem file
Place = tuple[int, ...]  # () is the question, (2,) a part, and (2, 0) that part's first ask

_PIPE_TABLE = re.compile(r"(?:^[ \t]*\|.*\|[ \t\r]*(?:\n|\Z)){2,}\n*", re.M)
_ROW = re.compile(r"\|.*\|")
_RULE = re.compile(r"[\s|:]*--[\s|:-]*")
_CELL = re.compile(r"(?<=\|)[^|]*(?=\|)")


class Stretch(NamedTuple):
    words: str
    read_as: str = ""


class Passage(NamedTuple):
    """Running text, and the rows of the table that follows it."""

    stretches: list[Stretch]
    rows: list[list[list[Stretch]]]

    @property
    def is_spaced(self) -> bool:
        """Whether its spaces line something up, such as a diagram."""
        return bool(re.search(r"\S(?:   | *\t)[ \t]*\S", "".join(each.words for each in self.stretches)))


class Field(NamedTuple):
    name: str  # unique within the question
    key: str  # its path in the problem file
    label: str
    text: str
    is_list: bool


class Grid(NamedTuple):
    title: str
    columns: list[str]
    rows: dict[str, list[Field]]


@dataclass
class Group:
    """The data that holds in the same places."""

    title: str
    places: tuple[Place, ...]
    singles: list[Field] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)

    @property
    def fields(self) -> list[Field]:
        return self.singles + [cell for grid in self.grids for row in grid.rows.values() for cell in row]


def passages(question: Question) -> list[Passage]:
    """The question's text as it was written, cut where each value was read. Its tables become tables."""
    text = question.text
    read_as = [""] * len(text)
    for each in question.evidence:
        read_as[each.start : each.end] = [each.what] * len(text[each.start : each.end])

    def stretches(start: int, end: int) -> list[Stretch]:
        runs = groupby(range(start, end), read_as.__getitem__)
        return [Stretch(without_leaders("".join(text[at] for at in run)), what) for what, run in runs]

    found, end = [], 0
    for table in sorted([*_ruled_tables(text), *aligned_tables(text)]):
        if table.start >= end:
            rows = [[stretches(*cell) for cell in row] for row in table.rows]
            found.append(Passage(stretches(end, len(text[: table.start].rstrip())), rows))
            end = table.end
    return [*found, Passage(stretches(end, len(text)), [])]


def _ruled_tables(text: str) -> Iterator[AlignedTable]:
    for table in _PIPE_TABLE.finditer(text):
        lines = [line.span() for line in _ROW.finditer(text, *table.span()) if not _RULE.fullmatch(line[0])]
        yield AlignedTable(*table.span(), [[cell.span() for cell in _CELL.finditer(text, *line)] for line in lines])


def groups(question: Question) -> list[Group]:
    """Every datum as a field. One that several parts have alike is a single field. Empty if there are too many."""
    holding: dict[tuple[str, str], list[Place]] = {}
    for place, holder in _holders(question):
        data = to_data(Question(**given(holder)))
        for key in [key for key in data if key not in ("examprep", "parts")]:
            holding.setdefault((key, json.dumps(data[key])), []).append(place)
    found: dict[tuple[Place, ...], Group] = {}
    for number, ((key, value), listed) in enumerate(holding.items()):
        places = tuple(listed)
        _add(found.setdefault(places, Group(_title(question, places), places)), number, key, json.loads(value))
    return list(found.values()) if sum(len(group.fields) for group in found.values()) <= MOST_FIELDS else []


def corrected(question: Question, typed: Mapping[str, str]) -> Question:
    """The question with each field, by its name, set to what was typed in it."""
    before = question
    for group in groups(question):
        for each in group.fields:
            text = typed.get(each.name, each.text).strip()
            if text == each.text.strip():
                continue
            if not text:
                raise InputError(f"{each.label} is empty. Type its value, or remove it in the problem file.")
            value = f"[{text}]" if each.is_list and not text.startswith("[") else text
            for place in group.places:
                question = _set_at(question, place, each.key, value)
    if slip := new_misspelling(before, question):
        raise InputError(f"That cannot be changed: {slip}")
    return question


def _holders(question: Question) -> Iterator[tuple[Place, Setup]]:
    yield (), question
    for index, part in enumerate(question.parts):
        yield (index,), part
        yield from (((index, at), ask) for at, ask in enumerate(part.ask) if isinstance(ask, Ask))


def _set_at(holder: Any, place: Place, key: str, value: str) -> Any:
    if not place:
        return changed(holder, **given(set_value(Question(**given(holder)), key, value)))
    name = "parts" if isinstance(holder, Question) else "ask"
    members = list(getattr(holder, name))
    members[place[0]] = _set_at(members[place[0]], place[1:], key, value)
    return changed(holder, **{name: members})


def _title(question: Question, places: tuple[Place, ...]) -> str:
    if () in places or places == tuple((index,) for index in range(len(question.parts))):
        return ""
    names = []
    for index, *at in places:
        part = question.parts[index]
        ask = part.ask[at[0]] if at else None
        names.append((part.label or str(index + 1)) + (f" (for {ask.find})" if isinstance(ask, Ask) else ""))
    return f"Part{'s' * (len(names) > 1)} {', '.join(names)}"


def _add(group: Group, number: int, key: str, value: Any) -> None:
    def field_at(path: str, label: str, datum: Any, is_list: bool = False) -> Field:
        return Field(f"{number}:{path}", path, label, _text(datum), is_list or isinstance(datum, list))

    def add_grid(path: str, title: str, records: dict[str, tuple[str, dict[str, Any]]]) -> None:
        columns = list(dict.fromkeys(column for _, record in records.values() for column in record))
        lists = {name for _, record in records.values() for name, each in record.items() if isinstance(each, list)}
        headings = columns if key in SYMBOLS else list(map(words_for, columns))
        rows = {
            row: [
                field_at(f"{path}.{at}.{column}", f"{title}, {row}, {heading}", record.get(column), column in lists)
                for column, heading in zip(columns, headings, strict=True)
            ]
            for row, (at, record) in records.items()
        }
        group.grids.append(Grid(title, headings, rows))

    def numbered(records: list[Any]) -> dict[str, tuple[str, dict[str, Any]]]:
        return {str(at + 1): (str(at), record) for at, record in enumerate(records)}

    label = SYMBOLS.get("lam" if key == "lambda" else key) or words_for(key)
    if key == "episodes":
        for at, episode in enumerate(value):
            add_grid(f"{key}.{at}", f"episode {at + 1}" if len(value) > 1 else "steps", numbered(episode))
    elif isinstance(value, list) and _are_records(value):
        add_grid(key, label, numbered(value))
    elif isinstance(value, dict) and _are_records(list(value.values())):
        add_grid(key, label, {name: (name, record) for name, record in value.items()})
    elif isinstance(value, dict):
        for name, each in value.items():
            group.singles.append(
                field_at(f"{key}.{name}", f"{label}({name})" if key in SYMBOLS else words_for(name), each)
            )
    else:
        group.singles.append(field_at(key, label, value))


def _are_records(members: list[Any]) -> bool:
    return all(isinstance(member, dict) for member in members) and any(members)


def _text(datum: Any) -> str:
    """A datum as it is typed: a list goes without its outer brackets."""
    if isinstance(datum, list):
        return ", ".join(map(_flow, datum))
    return "" if datum is None else datum if isinstance(datum, str) else _flow(datum)


def _flow(datum: Any) -> str:
    if isinstance(datum, dict):
        return "{" + ", ".join(f"{_flow(name)}: {_flow(each)}" for name, each in datum.items()) + "}"
    if isinstance(datum, list):
        return f"[{_text(datum)}]"
    is_plain = isinstance(datum, str) and not set(datum) & set(",:[]{}#\"'&!|>%@`?") and not datum.startswith("*")
    return datum if is_plain else json.dumps(datum, ensure_ascii=False)
