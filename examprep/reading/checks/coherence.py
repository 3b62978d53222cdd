"""Doubts that show only when a question's parts are set side by side."""

from collections.abc import Iterator
from itertools import islice

from examprep.problem.fields import changed
from examprep.problem.question import Part
from examprep.problem.setup import given

AFTER_UNREAD = "This part may depend on an earlier one, which could not be read."
READ_ALIKE = "Parts {} and {} were read as the same problem, so something that tells them apart was missed."


def with_doubts(parts: list[Part]) -> list[Part]:
    return [
        changed(part, doubts=list(islice(_doubts(at, parts), 1))) if _is_trusted(part) else part
        for at, part in enumerate(parts)
    ]


def _doubts(at: int, parts: list[Part]) -> Iterator[str]:
    part = parts[at]
    if any(_is_unread(other) and _are_together(other, part) for other in parts[:at]):
        yield AFTER_UNREAD
    for other in parts:
        if other is not part and _is_same_problem(part, other):
            yield READ_ALIKE.format(part.label, other.label)


def _are_together(one: Part, other: Part) -> bool:
    """Unlike 1.a and 2.a, each of which has a section of its own."""
    sections = (part.label.split(".")[:-1] for part in (one, other))
    return all(first == second for first, second in zip(*sections, strict=False))


def _is_trusted(part: Part) -> bool:
    return bool(part.asks) and not part.doubts and not part.kind


def _is_unread(part: Part) -> bool:
    """It may have added to the data, or failed because the data that all parts share was misread."""
    return bool(part.doubts) and not part.kind and (bool(part.asks) or any(map(str.isdigit, part.text)))


def _is_same_problem(one: Part, other: Part) -> bool:
    """Nobody sets the same thing twice."""
    is_afresh = not one.continues and not other.continues
    return is_afresh and _is_trusted(other) and one.asks == other.asks and given(one) == given(other)
