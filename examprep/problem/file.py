"""The problem file: questions as YAML, one document each."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
import sympy
import yaml

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.notation.printing import decimal, exact_text, is_short_decimal
from examprep.problem.fields import changed
from examprep.problem.question import Question

VERSION = 1


def load(text: str, source: str = "problem file") -> list[Question]:
    try:
        # Scalars stay strings, so that 0.1 is exact and an action named `no` is a name
        documents = list(yaml.load_all(text, yaml.CBaseLoader))
    except yaml.YAMLError as error:
        raise InputError(f"{source}: this is not valid YAML. {error}") from None
    return [from_data(document, source) for document in documents if document]


def from_data(data: Any, source: str) -> Question:
    if not isinstance(data, dict) or data.get("examprep") != str(VERSION):
        raise InputError(f"{source}: a problem file begins with the line `examprep: {VERSION}`.")
    try:
        fields = {"source": source} | {key: value for key, value in data.items() if key != "examprep"}
        return msgspec.convert(fields, Question, strict=False, dec_hook=lambda _, value: parse_expression(value))
    except msgspec.ValidationError as error:
        raise InputError(f"{source}: {error}") from None


def to_data(question: Question) -> dict[str, Any]:
    fields = msgspec.to_builtins(changed(question, evidence=[], source=""), enc_hook=_number_text)
    return {"examprep": VERSION, **fields}


def _number_text(value: sympy.Expr) -> str:
    return decimal(value, 6) if is_short_decimal(value) else exact_text(value)


def dump(questions: Iterable[Question]) -> str:
    text: str = yaml.safe_dump_all(
        map(to_data, questions), sort_keys=False, allow_unicode=True, default_flow_style=None
    )
    return re.sub(r"'(-?[\d.]+)'", r"\1", text)


def load_each(text: str, source: str) -> list[Question | InputError]:
    return list(load(text, source))
