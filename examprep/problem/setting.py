"""Supplying or overriding one value of a question, by its path in the problem file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import sympy
from msgspec import inspect

from examprep.errors import InputError
from examprep.problem.asks import Ask, split_at_commas
from examprep.problem.checking import OTHER_SPELLINGS, Checker, convention_named, field_named, kinds_of, question_type
from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.problem.setup import given
from examprep.problem.yaml_text import Flaw, Node, parse_yaml

SCHEDULES = ("alpha", "bonus")  # whose n, t and k are not unknowns
_DECIMAL_COMMA = re.compile(r"[-−]?(?:0,\d+|\d+,\d\d?)")  # but 1,500 may be either

Holder = TypeVar("Holder", Question, Part)


class _Absent(Flaw):
    """The path leads through an arm or a step that is not there."""


def set_value(question: Question, key: str, value: str) -> Question:
    """The question with `key` set, in every part. `value` is written as in a problem file.

    Keys are `gamma`, `Q.s1.left`, `bandit.a1.mean`, `episodes.0.2.reward` (lists count from 0), a symbol such as `p`,
    or `parts.b.gamma` for the part labelled b alone.
    """
    key = dotted(key)
    try:
        node = parse_yaml(value) if value.startswith(("[", "{", '"')) else Node(value, 1)
        if key.lower().startswith("parts."):
            return _in_one_part(question, key[len("parts.") :], node)
        name = OTHER_SPELLINGS.get(key, key)
        if name in unknowns(question):
            question = _everywhere(question, f"let.{name}", node)
            if not isinstance(getattr(question, "lam" if name == "lambda" else name, None), sympy.Expr):
                return question
        return _everywhere(question, key, node)
    except Flaw as flaw:
        raise InputError(f"{key}={value} cannot be set: {flaw}") from None


def dotted(key: str) -> str:
    """The key of an entry that is written as on paper: Q(s1, left) is Q.s1.left."""
    entry = re.fullmatch(r"((?:parts\..+\.)?(?:V|Q2?))\((.+)\)", key.strip())
    return ".".join([entry[1], *split_at_commas(entry[2])]) if entry else key


def with_number(holder: Holder, key: str, number: str) -> Holder | None:
    """The question or the part with a number at its own `key`, unless something else belongs there."""
    kind = inspect.type_info(type(holder))
    try:
        filled: Holder = _with(holder, kind, key, Node(number, 1), ())
    except Flaw:
        return None
    with suppress(Flaw):
        _with(holder, kind, key, Node("a name", 1), ())
        return None
    return filled


def bare_key(blank: str) -> str:
    """The key that sets a blank, which may stand in one of a part's asks."""
    return re.sub(r"^ask\.\d+\.", "", blank)


def without_blank(holder: Holder, key: str) -> Holder:
    """Once `key` is set, neither it nor what it holds or lies in is blank."""
    if not holder.blanks:
        return holder
    field, dot, rest = key.partition(".")
    with suppress(Flaw):  # a key that only parts have
        field = field_named(question_type(), field).encode_name
    path = f"{field}{dot}{rest}."
    paths = {blank: f"{bare_key(blank)}." for blank in holder.blanks}
    return changed(holder, blanks=[x for x, at in paths.items() if not (at.startswith(path) or path.startswith(at))])


def _everywhere(question: Question, key: str, node: Node) -> Question:
    field = field_named(question_type(), key.partition(".")[0]).name
    holders: list[Any] = [question, *question.parts, *(ask for part in question.parts for ask in _long_asks(part))]
    owners = [holder for holder in holders if getattr(holder, field, None) is not None]
    # Arms and steps are changed where they are, while a number or a table's entry also reaches parts that lack it
    is_in_place = "." in key and any(_holds_records(getattr(owner, field)) for owner in owners)
    updated: dict[int, Any] = {}
    absent = None
    for holder in owners if is_in_place else [question, *owners]:
        try:
            updated[id(holder)] = _with(holder, question_type(), key, node, ())
        except _Absent as error:
            absent = error
    if absent and not updated:
        raise absent

    def part_updated(part: Part) -> Part:
        asks = part.ask if isinstance(part.ask, str) else [updated.get(id(ask), ask) for ask in part.ask]
        new_part: Part = updated.get(id(part), part)
        return without_blank(changed(new_part, ask=asks), key)

    new_question: Question = updated.get(id(question), question)
    return without_blank(changed(new_question, parts=list(map(part_updated, question.parts))), key)


def _in_one_part(question: Question, key: str, node: Node) -> Question:
    labels = [part.label or str(number) for number, part in enumerate(question.parts, 1)]
    label = max((label for label in labels if key.startswith(f"{label}.")), key=len, default=None)
    if label is None:
        raise Flaw(1, f"write parts.LABEL.KEY, where the labels are {', '.join(labels)}.")
    parts = list(question.parts)
    place = labels.index(label)
    key = key[len(label) + 1 :]
    parts[place] = without_blank(_with(parts[place], inspect.type_info(Part), key, node, ()), key)
    return changed(question, parts=parts)


def _with(old: Any, kind: inspect.Type, key: str, node: Node, path: tuple[str, ...]) -> Any:
    """`old` with the value at `key` replaced."""
    if not key:
        takes_one_number = isinstance(kinds_of(kind)[-1], inspect.CustomType)
        if takes_one_number and isinstance(node.value, str) and _DECIMAL_COMMA.fullmatch(node.value):
            node = Node(node.value.replace(",", "."), 1)
        return Checker().checked(node, kind, path)
    name, _, rest = key.partition(".")
    match kinds_of(kind)[-1]:
        case inspect.StructType() as record:
            field = field_named(record, name)
            if old is None and any(each.required for each in record.fields):
                raise _Absent(1, f"the question has no `{path[-1]}` to change. Give it whole.")
            holder = record.cls() if old is None else old
            inner = _with(getattr(holder, field.name), field.type, rest, node, (*path, field.encode_name))
            return msgspec.structs.replace(holder, **{field.name: inner})
        case inspect.DictType(value_type=inner_kind):
            table = old if isinstance(old, dict) else {}
            key = convention_named(key) if path[-1] == "conventions" else key
            is_last = isinstance(kinds_of(inner_kind)[-1], inspect.CustomType | inspect.StrType)
            known = [each for each in table if key == each or key.startswith(f"{each}.")]  # a name may hold a dot
            name = key if is_last else max(known, key=len, default=name)
            if name not in table and name != key and _holds_records(table):
                raise _Absent(1, f"`{path[-1]}` has no `{name}`. It has {', '.join(list(table)[:20])}.")
            return table | {name: _with(table.get(name), inner_kind, key[len(name) + 1 :], node, (*path, name))}
        case inspect.ListType(item_type=inner_kind):
            items = old if isinstance(old, list) else []
            if name not in map(str, range(len(items))):
                raise _Absent(1, f"`{'.'.join(path)}` has {len(items)} entries, counted from 0, and no `{name}`.")
            place = int(name)
            return [*items[:place], _with(items[place], inner_kind, rest, node, (*path, name)), *items[place + 1 :]]
    raise Flaw(1, f"`{'.'.join(path)}` is one value, and has no `{key}` in it.")


def _long_asks(part: Part) -> list[Ask]:
    return [] if isinstance(part.ask, str) else [ask for ask in part.ask if isinstance(ask, Ask)]


def _holds_records(value: Any) -> bool:
    members = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(member, list | msgspec.Struct) for member in members)


def unknowns(question: Question) -> set[str]:
    """The symbols in the question's data."""
    holders = [question, *question.parts, *(ask for part in question.parts for ask in _long_asks(part))]
    fields = [(key, value) for holder in holders for key, value in given(holder).items()]
    counters = {"n", "t", "k"}
    return {name for key, value in fields for name in _symbols(value) if key not in SCHEDULES or name not in counters}


def _symbols(value: Any) -> Iterator[str]:
    if isinstance(value, sympy.Expr):
        yield from (symbol.name for symbol in value.free_symbols)
    elif isinstance(value, msgspec.Struct):
        yield from _symbols(msgspec.structs.astuple(value))
    elif isinstance(value, dict | list | tuple):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _symbols(member)
