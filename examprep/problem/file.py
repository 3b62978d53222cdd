"""The problem file: questions as YAML, one document each."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
import sympy

from examprep.errors import InputError
from examprep.notation.expressions import exact_numeral
from examprep.notation.printing import exact_text
from examprep.problem.checking import Checker, question_type
from examprep.problem.fields import changed
from examprep.problem.naming import misspelling
from examprep.problem.question import Question
from examprep.problem.yaml_text import Blank, Flaw, Node, documents, parse_yaml, to_yaml

VERSION = 1
FIRST_KEYS = ("examprep", "title", "number", "label", "text", "find", "ask", "marks")

Written = list[tuple[str, str]]  # each number's key, and the number as it was written
Review = Callable[[Question, Written], Question]


def load(text: str, source: str = "problem file") -> list[Question]:
    """Every question in the file. Raises an InputError at the first fault."""
    questions = []
    for found in load_each(text, source):
        if isinstance(found, InputError):
            raise found
        questions.append(found)
    return questions


def load_each(text: str, source: str = "problem file", review: Review | None = None) -> list[Question | InputError]:
    """Each question, as `review` hands it back, or the error in its place."""
    found: list[Question | InputError] = []
    for document, first_line in documents(text):
        try:
            node = parse_yaml(document, first_line)
            if node.value is not None:
                question, written = _question(node, document, is_first=not found)
                if slip := misspelling(question) or _lost_comma(written):
                    question = _doubted(question, slip, first_line + _line_of(slip, document))
                question = review(question, written) if review else question
                found.append(changed(question, source=question.source or source))
        except Flaw as flaw:
            found.append(InputError(f"{source}, line {flaw.line or first_line}: {flaw}"))
    return found


def _question(node: Node, text: str, is_first: bool) -> tuple[Question, Written]:
    entries = node.value if isinstance(node.value, dict) else {}
    versions = [entries.pop(key) for key in list(entries) if key.lower() == "examprep"]
    if not isinstance(node.value, dict) or (is_first and not versions):
        raise Flaw(node.line, f"a problem file begins with the line `examprep: {VERSION}`, and then has `key: value`s.")
    for version in versions:
        if str(version.value).isdecimal() and version.value not in ("0", str(VERSION)):
            raise Flaw(version.line, f"format {version.value} needs a later examprep. Upgrade it to read this file.")
        if version.value != str(VERSION):
            raise Flaw(version.line, f"the format version is not known. Write `examprep: {VERSION}`.")
    checker = Checker(words={*_let_names(node), *re.findall(r"solution\((\w+)\)", text)})
    question: Question = checker.checked(node, question_type())
    return question, checker.numbers


def _lost_comma(written: Written) -> str:
    found = next((text for _, text in written if re.fullmatch(r"[-+−]?[\d.]+(?:\s+[-+−][\d.]+)+", text)), "")
    return found and f"`{found}` may lack a comma. Put commas between numbers, or spaces round a sum's sign."


def _doubted(question: Question, slip: str, line: int) -> Question:
    """The file still opens, as what it says may be meant."""
    parts = [
        changed(part, doubts=[*(doubt for doubt in part.doubts if slip not in doubt), f"On line {line}, {slip}"])
        for part in question.parts
    ]
    return changed(question, parts=parts)


def _line_of(slip: str, text: str) -> int:
    """Counted from 0, the first line with the name that a message quotes, or with the rarer of its two spellings."""
    quoted = re.findall(r"`(.*?)`", slip)
    spellings = [re.compile(rf"(?<!\w){re.escape(x)}(?!\w)") for x in quoted if x.lower() == quoted[0].lower()]
    found = min((list(spelling.finditer(text)) for spelling in spellings), key=len)
    return text.count("\n", 0, found[0].start()) if found else 0


def _let_names(node: Node) -> Iterable[str]:
    children = enumerate(node.value) if isinstance(node.value, list) else ()
    for key, child in node.value.items() if isinstance(node.value, dict) else children:
        yield from child.value if str(key).lower() == "let" and isinstance(child.value, dict) else _let_names(child)


def to_data(question: Question) -> dict[str, Any]:
    """The question as plain data, with its numbers as exact text."""
    fields = msgspec.to_builtins(changed(question, evidence=[], source=""), enc_hook=_number_text)
    fields["parts"] = [_ordered(part) for part in fields.get("parts", [])]
    return _ordered({"examprep": VERSION, **fields})


def dump(questions: Iterable[Question], lacking: Sequence[Sequence[str]] = ()) -> str:
    """The questions as a problem file. Each key in a question's entry of `lacking` is written as `key: ?`."""
    data = [to_data(question) for question in questions]
    for holder in (holder for each in data for holder in (each, *each["parts"])):
        for key in holder.pop("blanks", ()):
            _leave_blank(holder, key)
    for each, keys in zip(data, lacking, strict=False):
        for key in keys:
            holders = [part for part in each["parts"] if key.partition(".")[0] in part]
            for holder in holders if holders and key.partition(".")[0] not in each else [each]:
                _leave_blank(holder, key)
        each["parts"] = each.pop("parts")
    return to_yaml(data)


def schema() -> dict[str, Any]:
    """The JSON Schema of one question."""
    number = {"type": ["number", "string"], "description": "a number or an expression, such as 0.9, 1/3 or 1 - p"}
    found = msgspec.json.schema(Question, schema_hook=lambda _: dict(number))
    definitions = _with_numeric_names(found["$defs"])
    question = definitions.pop("Question")
    del question["properties"]["evidence"], definitions["Evidence"]
    question["properties"] = {"examprep": {"const": VERSION}, **question["properties"]}
    question |= {"title": "An examprep problem file", "required": ["examprep"]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **question, "$defs": definitions}


def _with_numeric_names(data: Any) -> Any:
    """An arm called 1 is a number to other YAML readers."""
    if isinstance(data, dict):
        return {
            k: ["string", "number"] if (k, v) == ("type", "string") else _with_numeric_names(v) for k, v in data.items()
        }
    return list(map(_with_numeric_names, data)) if isinstance(data, list) else data


def _number_text(value: sympy.Expr) -> str:
    return exact_numeral(value) if value.is_Rational else exact_text(value)


def _ordered(fields: dict[str, Any]) -> dict[str, Any]:
    if isinstance(asks := fields.get("ask"), list):
        asks = [_ordered(ask) if isinstance(ask, dict) else ask for ask in asks]
        shortened = [ask["find"] if isinstance(ask, dict) and len(ask) == 1 else ask for ask in asks]
        fields["ask"] = asks if "blanks" in fields else shortened
    return {key: fields[key] for key in FIRST_KEYS if key in fields} | fields


def _leave_blank(holder: Any, key: str) -> None:
    names = list(holder) if isinstance(holder, dict) else map(str, range(len(holder)))
    known = next((name for name in names if key.startswith(f"{name}.")), None)
    first = re.split(r"\.(?![^()]*\))", key)[0]  # a name may hold a dot between brackets
    if isinstance(holder, dict) and first == key:
        holder.setdefault(key, Blank())
    elif isinstance(holder, dict):
        name = known or first
        if isinstance(inner := holder.setdefault(name, {}), dict | list | tuple):
            _leave_blank(inner, key.removeprefix(f"{name}."))
    elif known and not isinstance(holder[int(known)], str):
        _leave_blank(holder[int(known)], key.removeprefix(f"{known}."))
