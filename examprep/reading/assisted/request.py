"""The problem file described for a model, from its schema."""

from typing import Any

from examprep.problem.file import schema
from examprep.problem.setup import Setup

Schema = dict[str, Any]

NOT_FOR_A_MODEL = ("examprep", "source", "text", "marking", "read_by", "unverified")
_INNER_RECORDS = ("Arm", "Payout", "Pull", "Transition", "Outcome", "Plan", "Grid")
_WORDS = {"integer": "whole number", "boolean": "true|false"}


def records() -> dict[str, list[str]]:
    """A line for each key, under the name of the record that has it."""
    question = schema()
    defined = question["$defs"]
    data = dict(zip(Setup.__struct_encode_fields__, Setup.__struct_fields__, strict=True))

    def lines(record: Schema, *left_out: str) -> list[str]:
        return [_line(key, field) for key, field in record["properties"].items() if key not in left_out]

    return {
        "Top level": lines(question, *data, *NOT_FOR_A_MODEL),
        "Part": lines(defined["Part"], *data, *NOT_FOR_A_MODEL),
        "Ask": lines(defined["Ask"], *data),
        "Data keys": [_line(key, question["properties"][key]) for key in data],
        **{name: lines(defined[name]) for name in _INNER_RECORDS},
    }


def _line(key: str, field: Schema) -> str:
    return f"{key}: {_shape(field)}" + (f"  # {field['description']}" if _is_described(field) else "")


def _is_described(field: Schema) -> bool:
    return "description" in field and not field["description"].startswith("a number or an expression")


def _shape(field: Schema) -> str:
    match field:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"anyOf": members}:
            return " | ".join(_shape(member) for member in members if member.get("type") != "null")
        case {"enum": values}:
            return "|".join(values)
        case {"prefixItems": members}:
            return f"[{', '.join(map(_shape, members))}]"
        case {"items": item}:
            return f"[{_shape(item)}, ...]"
        case {"additionalProperties": value}:
            return f"{{name: {_shape(value)}}}"
        case {"type": [first, *_]}:
            return "text" if first == "string" else "number"
    return _WORDS[field["type"]]
