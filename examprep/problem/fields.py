"""What the records of a problem have in common."""

from typing import Any, TypeVar

import msgspec
import sympy

Number = sympy.Expr  # exact, and possibly in symbols


class Record(msgspec.Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, repr_omit_defaults=True):
    """Treat records as read-only: `changed` makes a copy."""


AnyRecord = TypeVar("AnyRecord", bound=Record)


def changed(record: AnyRecord, /, **changes: Any) -> AnyRecord:
    return msgspec.structs.replace(record, **changes)


def about(description: str) -> msgspec.Meta:
    """A field's line in the JSON Schema, and so in every description made from it."""
    return msgspec.Meta(description=description)
