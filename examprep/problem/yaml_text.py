"""YAML as a tree of strings that know their lines, and plain data as tidy YAML.

Scalars stay strings, so that 0.1 is exact and an action named `no` is a name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import yaml

MAX_NESTING = 20
BLANK = "?"
LINE_WIDTH = 100

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOTHING = ("", "~", "null")
_STAND_IN = "\ue000"  # for a `?` value, which YAML takes for the start of a key
_BLANK_VALUE = re.compile(r"(?<=[:,\[-])( *)\?(?= *(?:[,}\]#]|$))", re.M)
# Without a `|`, YAML would join a grid's rows, and take a wall for a comment
_FOLDED_PICTURE = re.compile(r"""^( *picture:) *(?:>[-+]?)? *$(?=\n +[^\s"'|])""", re.M | re.I)
_OPEN_BRACKET = "a round bracket is not closed. Close it, or put quotes round the text."
_DECIMAL_COMMA = "may be one number with a decimal comma. Write decimals with a point, and a space after each comma."


class Flaw(Exception):
    """What is wrong on a line, counted from 1, and what to do about it."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Node:
    """`value` is None where nothing is given."""

    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    is_null: bool = False  # it says that there is none, where a blank leaves that open


Event: TypeAlias = Any


def documents(text: str) -> Iterator[tuple[str, int]]:
    """Each document's text and first line. They are parsed apart, so that a broken one spoils no other."""
    tidy = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    tidy = re.sub(r"(?m)^[\t\u00a0]+", lambda indent: indent[0].replace("\t", "  ").replace("\u00a0", " "), tidy)
    tidy = re.sub(r"(?m)^([ -]*\w+:)\u00a0", r"\1 ", tidy)
    tidy = re.sub(r"(?m)^```\w* *$", "", tidy)  # as pasted from a page or a chat
    tidy = _FOLDED_PICTURE.sub(r"\1 |", tidy)
    line = 1
    for piece in re.split(r"(?m)^(?=---(?:\s|$))", tidy):
        yield piece, line
        line += piece.count("\n")


def parse_yaml(text: str, first_line: int = 1) -> Node:
    prepared = _BLANK_VALUE.sub(rf"\1{_STAND_IN}", text)
    try:
        return _Tree(yaml.parse(prepared, _Loader), first_line).document()
    except yaml.MarkedYAMLError as error:
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        line = marks[-1 if re.search("flow|quoted|simple key", error.context or "") else 0].line
        raise Flaw(
            first_line + line,
            f"this is not valid YAML ({error.problem}). Check the indentation and the brackets, put a space after "
            "each colon, and put quotes round any text that holds a colon or begins with *.",
        ) from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search(r"[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        line = first_line + text.count("\n", 0, odd.start() if odd else 0)
        raise Flaw(line, "there is a control character here. Remove it, or save the file as plain UTF-8.") from None


class _Tree:
    def __init__(self, events: Iterator[Event], first_line: int) -> None:
        self._events, self._first_line = events, first_line
        self._next = next(events)
        self._last: Event = None  # the latest scalar
        self._is_value = False  # whether the node being read follows a colon

    def document(self) -> Node:
        self._take()
        if isinstance(self._take(), yaml.StreamEndEvent):
            return Node(None, self._first_line)
        node = self._node(depth=0)
        self._take()
        if not isinstance(self._next, yaml.StreamEndEvent):
            raise Flaw(self._line(self._next), "something follows the end of the question. Put `---` before it.")
        return node

    def _take(self) -> Event:
        event, self._next = self._next, next(self._events, self._next)
        return event

    def _line(self, event: Event) -> int:
        return self._first_line + int(event.start_mark.line)

    def _node(self, depth: int, in_flow: bool = False) -> Node:
        event = self._take()
        line = self._line(event)
        if isinstance(event, yaml.CollectionEndEvent):
            raise Flaw(line, _OPEN_BRACKET)
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise Flaw(
                line, "YAML's anchors, aliases and tags (&, *, !) are not taken. Write the value out, or quote it."
            )
        if depth > MAX_NESTING:
            raise Flaw(line, f"this is nested more than {MAX_NESTING} deep. Check the brackets.")
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(self._items(depth + 1, bool(event.flow_style)), line)
        if isinstance(event, yaml.MappingStartEvent):
            return Node(self._entries(depth + 1, bool(event.flow_style)), line)
        self._last = event
        text = self._rejoined(event) if in_flow and not event.style else event.value
        if not event.style and text in (*_NOTHING, _STAND_IN):
            return Node(None, line, text in ("~", "null"))
        return Node(text.replace(_STAND_IN, BLANK), line)

    def _rejoined(self, event: Event) -> str:
        """Within [ ] and { } YAML cuts `Q(s, a)` and `(1,2)` at the comma. Put them together again."""
        text: str = event.value
        while text.count("(") > text.count(")") and isinstance(self._next, yaml.ScalarEvent) and len(text) < 500:
            piece = self._take()
            if piece.value:
                text += ("," if _touches(self._last, piece) else ", ") + piece.value
                self._last = piece
                if text.count("(") == text.count(")") and self._is_value and _is_implied(self._next):
                    self._take()
        if text.count("(") > text.count(")"):
            raise Flaw(self._line(event), _OPEN_BRACKET)
        return text

    def _items(self, depth: int, in_flow: bool) -> list[Node]:
        items: list[Node] = []
        tight, spaced = "", False
        while not isinstance(self._next, yaml.SequenceEndEvent):
            if items and isinstance(self._next, yaml.ScalarEvent) and isinstance(items[-1].value, str):
                spaced |= not _touches(self._last, self._next) or bool(re.fullmatch(r"0\d+", self._next.value))
                tight = tight or self._cut_number()
            self._is_value = False
            items.append(self._node(depth, in_flow))
        if tight and spaced:
            raise Flaw(items[0].line, f"`{tight}` {_DECIMAL_COMMA}")
        self._take()
        return items

    def _entries(self, depth: int, in_flow: bool) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        while not isinstance(self._next, yaml.MappingEndEvent):
            tight = self._cut_number() if entries else ""
            self._is_value = False
            key = self._node(depth, in_flow)
            if tight and _is_implied(self._next):
                raise Flaw(key.line, f"`{tight}` {_DECIMAL_COMMA}")
            if not isinstance(key.value, str):
                raise Flaw(key.line, "a name is expected before the colon. Write a cell as (1,2), not [1,2].")
            if in_flow and _is_implied(self._next) and self._next.start_mark.column <= self._last.end_mark.column:
                raise Flaw(key.line, f"`{key.value}` has no value. Write `key: value`, or quote a text with a comma.")
            if key.value in entries:
                raise Flaw(key.line, f"`{key.value}` is also given on line {entries[key.value].line}. Remove one.")
            self._is_value = True
            entries[key.value] = self._node(depth, in_flow)
            entries[key.value].line = key.line
        self._take()
        return entries

    def _cut_number(self) -> str:
        """`0,9`, if the comma before the next scalar stands between two digits."""
        if not (self._last and isinstance(self._next, yaml.ScalarEvent) and _touches(self._last, self._next)):
            return ""
        both = f"{self._last.value},{self._next.value}"
        return both if re.search(r"\d,\d", both) and not (self._last.style or self._next.style) else ""


def _touches(before: Event, after: Event) -> bool:
    """Whether only a comma parts them."""
    return bool((before.end_mark.line, before.end_mark.column + 1) == (after.start_mark.line, after.start_mark.column))


def _is_implied(event: Event) -> bool:
    return isinstance(event, yaml.ScalarEvent) and event.value == "" and not event.style


class Blank(str):
    """Written as a bare `?`."""


class _Dumper(yaml.SafeDumper):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # every scalar is read as a string, so 0.9 and no need no quotes

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, dict):
            return self.represent_mapping("tag:yaml.org,2002:map", data, _fits_a_line(data) and "examprep" not in data)
        if isinstance(data, list | tuple):
            is_flat = not any(isinstance(item, dict | list | tuple) or " " in str(item) for item in data)
            return self.represent_sequence("tag:yaml.org,2002:seq", data, is_flat or _fits_a_line(data, records=0))
        text = _STAND_IN if isinstance(data, Blank) else str(data).lower() if isinstance(data, bool) else str(data)
        needs_quotes = text in _NOTHING or _BLANK_VALUE.search(text) or text.count("(") != text.count(")")
        style = "|" if "\n" in text else '"' if needs_quotes else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


def _fits_a_line(data: Any, records: int = 2) -> bool:
    """Whether it is short, and holds mappings no more than `records` deep."""

    def size(each: Any, room: int) -> float:
        if isinstance(each, dict):
            return sum(len(key) + 4 + size(value, room - 1) for key, value in each.items()) if room else LINE_WIDTH
        if isinstance(each, list | tuple):
            return sum(2 + size(item, 0) for item in each[:LINE_WIDTH])
        return LINE_WIDTH if "\n" in str(each) else len(str(each))

    return size(data, min(records, 1)) < LINE_WIDTH - 10


def to_yaml(data: list[dict[str, Any]]) -> str:
    text = yaml.dump_all(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=LINE_WIDTH + 20)
    return text.replace(_STAND_IN, BLANK)
