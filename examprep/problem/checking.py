"""From a YAML tree to typed data, led by the records' own declarations. Each fault names its line and its cure."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec
import sympy
from msgspec import inspect

from examprep.errors import InputError
from examprep.notation.formula import LARGEST_EXPONENT, as_float
from examprep.notation.grammar import parse_expression
from examprep.notation.names import GREEK
from examprep.problem.asks import QUANTITIES, split_at_commas
from examprep.problem.question import Part, Question
from examprep.problem.setup import CONVENTIONS, Setup
from examprep.problem.yaml_text import Flaw, Node

OTHER_SPELLINGS = {letter: name for name, letter in GREEK.items()} | {
    "behavior": "behaviour", "minimize": "minimise", "asks": "ask", "lam": "lambda", "τ": "temperature",
}  # fmt: skip
LIKELY_MEANT = {"t": "horizon", "discount": "gamma", "arms": "bandit", "probability": "chance", "prob": "chance"}
MOST_MARKS = 10_000
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_SYMBOL = re.compile(rf"(?:[A-Za-z]|eps|Delta|nu|phi|omega|{'|'.join(GREEK)})(?:_\w+|\d*)'*")
_SHAPES: dict[type, Any] = {dict: (inspect.StructType, inspect.DictType), list: inspect.ListType, str: inspect.StrType}
_QUANTITY_BY_LOWER_CASE = {quantity.lower(): quantity for quantity in QUANTITIES}


@cache
def question_type() -> inspect.StructType:
    found = inspect.type_info(Question)
    assert isinstance(found, inspect.StructType)
    return found


def kinds_of(kind: inspect.Type) -> list[inspect.Type]:
    """What a field may be, other than left out."""
    if isinstance(kind, inspect.Metadata):
        return kinds_of(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [each for member in kind.types for each in kinds_of(member)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def field_named(record: inspect.StructType, key: str, line: int = 1) -> inspect.Field:
    """The field that a key means, in any letter case."""
    fields = {field.encode_name.lower(): field for field in record.fields}
    name = re.sub(r"[\s-]+", "_", key.strip().lower())
    name = OTHER_SPELLINGS.get(name, name)
    if name in fields and key != "T":  # T is the horizon on paper, and t is something else
        return fields[name]
    close = [LIKELY_MEANT[name]] if LIKELY_MEANT.get(name) in fields else get_close_matches(name, fields, 1)
    if record.cls is Question and name in {field.encode_name for field in msgspec.structs.fields(Part)} - set(fields):
        advice = "It belongs in an entry of `parts`."
    elif close:
        advice = f"Did you mean `{fields[close[0]].encode_name}`?"
    else:
        advice = f"The keys are {', '.join(fields)}." if len(fields) < 20 else "`examprep parse --schema` lists them."
    raise Flaw(line, f"`{key[:40]}` is not a key here. {advice}")


def convention_named(key: str, line: int = 1) -> str:
    """An unknown one is refused, since ignoring it would leave the default in force."""
    name = re.sub(r"[\s_]+", "-", key.strip().lower())
    if name not in CONVENTIONS:
        close = get_close_matches(name, CONVENTIONS, 1)
        advice = f"Did you mean `{close[0]}`?" if close else f"They are {', '.join(CONVENTIONS)}."
        raise Flaw(line, f"`{key[:40]}` is not a convention. {advice}")
    return name


class Checker:
    """`words` are the longer names that may stand as symbols; any other word in a number's place is a slip."""

    def __init__(self, words: Collection[str] = ()) -> None:
        self._words = words
        self._blanks: list[tuple[str, ...]] = []  # the paths of those that no question or part has taken yet
        self.numbers: list[tuple[str, str]] = []  # each number's key, and the number as it was written

    def checked(self, node: Node, kind: inspect.Type, path: tuple[str, ...] = ()) -> Any:
        key, value = next((name for name in reversed(path) if not name.startswith("#")), "question"), node.value
        match _fitting(kinds_of(kind), value), value:
            case inspect.StructType() as record, dict() | None:
                return self._record(value or {}, record, path)
            case inspect.DictType(value_type=inner), dict():
                return self._table(value, inner, path)
            case inspect.ListType(item_type=inner), list() | str():
                return [self._item(item, inner, (*path, f"#{at}")) for at, item in enumerate(_items(node, key))]
            case inspect.TupleType(item_types=inners), list() | str() if len(items := _items(node, key)) == len(inners):
                return tuple(self._item(item, inner, path) for item, inner in zip(items, inners, strict=True))
            case inspect.CustomType(), str():
                self.numbers.append((_dotted(path), value))
                return self._number(value, key, node.line)
            case inspect.StrType(), str():
                if path[-2:] == ("grid", "picture"):
                    self.numbers += [(_dotted(path), cell) for cell in value.split() if re.match(r"\W*\d", cell)]
                return _tidied(value, key)
            case inspect.IntType(ge=least, le=most), str() if re.fullmatch(r"[-+]?[0-9]{1,18}(\.0*)?", value):
                whole = int(value.partition(".")[0])
                if least is not None and most is not None and not least <= whole <= most:
                    raise Flaw(node.line, f"`{key}` must be from {least} to {most}, not {whole}.")
                self.numbers.append((_dotted(path), value))
                return whole
            case inspect.BoolType(), str() if value.lower() in TRUTHS:
                return TRUTHS[value.lower()]
            case inspect.LiteralType(values=allowed), str() if value.lower() in allowed:
                return value.lower()
        if isinstance(value, dict) and key == "episodes" and path[-2:-1] == (key,):
            raise Flaw(node.line, "each episode needs brackets of its own. Write one episode as [[{...}, {...}]].")
        found = (
            f"`{value[:40]}`" if isinstance(value, str) else "this list" if isinstance(value, list) else "`key: value`"
        )
        raise Flaw(node.line, f"`{key}` takes {' or '.join(map(_described, kinds_of(kind)))} here, not {found}.")

    def _record(self, entries: dict[str, Node], record: inspect.StructType, path: tuple[str, ...]) -> Any:
        values: dict[str, Any] = {}
        lines: dict[str, int] = {}
        earlier = len(self._blanks)
        for key, node in entries.items():
            field = field_named(record, key, node.line)
            if field.name in lines:
                raise Flaw(node.line, f"`{key}` is also given on line {lines[field.name]}. Remove one.")
            lines[field.name] = node.line
            if node.value is not None:
                values[field.name] = self.checked(node, field.type, (*path, field.encode_name))
            elif not node.is_null:
                self._blanks.append((*path, field.encode_name))
        for field in record.fields:
            if field.required and field.name not in values:
                line = min(lines.values(), default=0)
                raise Flaw(line, f"this entry of `{_dotted(path)}` needs `{field.encode_name}`. Add it.")
        if record.cls in (Question, Part):
            own = [blank[len(path) :] for blank in self._blanks[earlier:]]
            del self._blanks[earlier:]
            keys = [".".join(re.sub(r"^#(?=\d)", "", name) for name in blank) for blank in own if _is_data(blank)]
            values["blanks"] = values.get("blanks", []) + keys
        return record.cls(**values)

    def _table(self, entries: dict[str, Node], inner: inspect.Type, path: tuple[str, ...]) -> dict[str, Any]:
        holds_records = isinstance(kinds_of(inner)[0], inspect.StructType)
        if path[-1:] == ("conventions",):
            entries = {convention_named(name, node.line): node for name, node in entries.items()}
        given = {name: node for name, node in entries.items() if node.value is not None or holds_records}
        self._blanks += [(*path, name) for name in entries if name not in given]
        return {name: self.checked(node, inner, (*path, name)) for name, node in given.items()}

    def _item(self, node: Node, kind: inspect.Type, path: tuple[str, ...]) -> Any:
        if node.value is None:
            raise Flaw(node.line, f"an entry of `{_dotted(path)}` is left open. Fill it in, or remove it.")
        return self.checked(node, kind, path)

    def _number(self, text: str, key: str, line: int) -> sympy.Expr:
        if re.fullmatch(r"[-+−]?\d+,\d+", text):
            raise Flaw(line, f"`{key}` is `{text}`, with a comma. Write decimals with a point, and no thousands mark.")
        try:
            value = parse_expression(text)
        except InputError as error:
            raise Flaw(
                line, f"`{key}` takes a number, and `{text[:40]}` is not one: {getattr(error, 'reason', error)}."
            ) from None
        if any(abs(as_float(power.exp)) > LARGEST_EXPONENT for power in value.atoms(sympy.exp)):
            raise Flaw(line, f"`{key}` is `{text[:40]}`, whose exponent is past the limit of ±{LARGEST_EXPONENT}.")
        if key == "marks" and not (value.is_Rational and 0 <= value <= MOST_MARKS):
            raise Flaw(line, f"`marks` takes a plain number from 0 to {MOST_MARKS:,}, not `{text[:40]}`.")
        for word in sorted(symbol.name for symbol in value.free_symbols):
            if not _SYMBOL.fullmatch(word) and word not in self._words:
                raise Flaw(
                    line,
                    f"`{key}` takes a number, but holds the word `{word}`. Write the number in digits. "
                    "A symbol is one letter or a Greek name, such as p, r_1 or gamma.",
                )
        return value


def _dotted(path: tuple[str, ...]) -> str:
    return ".".join(name for name in path if not re.fullmatch(r"#\d+", name))


def _is_data(path: tuple[str, ...]) -> bool:
    """Whether an answer may depend on it, as none does on a title or on marks."""
    field = path[2] if path[0] == "ask" and path[2:] else path[0]
    return field in (*Setup.__struct_encode_fields__, "continue")


def _fitting(kinds: list[inspect.Type], value: object) -> inspect.Type:
    """Of the forms that a field may take, the one that this value has."""
    return next((kind for kind in kinds if isinstance(kind, _SHAPES.get(type(value), ()))), kinds[0])


def _items(node: Node, key: str) -> list[Node]:
    """A list's entries. Its square brackets may be left off."""
    if isinstance(node.value, list):
        return node.value
    text = str(node.value)
    pieces = split_at_commas(text)
    if any(f"{a},{b}" in text and a[-1].isdigit() and b[0].isdigit() for a, b in pairwise(pieces)):
        raise Flaw(node.line, f"`{key}` is `{text[:40]}`. Write a list as [1, 2], and decimals with a point.")
    return [Node(piece, node.line) for piece in pieces]


def _tidied(text: str, key: str) -> str:
    """Our own words in any letter case. The question's names stay as they are."""
    if key == "method" or (key in ("policy", "behaviour") and "." not in text):
        return re.sub(r"[\s_]+", "-", text.strip().lower()).replace("ε", "epsilon")
    if key in ("ask", "find"):
        return ", ".join(
            re.sub(r"^[\w-]+", lambda word: _QUANTITY_BY_LOWER_CASE.get(word[0].lower(), word[0]), ask)
            for ask in split_at_commas(text)
        )
    return text


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType(fields=fields):
            return f"entries such as {{{fields[0].encode_name}: ...}}"
        case inspect.DictType():
            return "entries by name, as in {A: ..., B: ...}"
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)}"
        case inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
    words = {inspect.ListType: "a list in [ ]", inspect.IntType: "a whole number", inspect.BoolType: "true or false"}
    return words.get(type(kind), "a number" if isinstance(kind, inspect.CustomType) else "a name or a text")
