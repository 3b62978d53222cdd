"""A student's answers to one question, a value at a time: how each is read, the hints taken, and the marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple

from examprep.marking.answers import at_a_prompt
from examprep.marking.comparing import describe
from examprep.marking.hints import hints_for
from examprep.marking.marker import mark
from examprep.marking.marks import Marks
from examprep.marking.scheme import Item, Scheme
from examprep.rendering.document import Block
from examprep.rendering.solutions import solution_blocks
from examprep.solving.engine import solve


class Slot(NamedTuple):
    """Where one value is typed. Places count through the whole question."""

    place: int
    item: Item


class Echo(NamedTuple):
    """How a typed value was read, or why it was not. It does not say whether the value is right."""

    read_as: str = ""
    fault: str = ""


@dataclass
class Script:
    scheme: Scheme
    typed: Mapping[int, str] = field(default_factory=dict)  # by place
    hints_taken: Mapping[int, int] = field(default_factory=dict)  # by the index of the part

    def working(self) -> list[Block]:
        return solution_blocks(solve(self.scheme.question), quote=False)

    @cached_property
    def slots(self) -> list[list[Slot]]:
        """Those of each part."""
        places = count()
        return [[Slot(next(places), item) for item in part.items] for part in self.scheme.parts]

    @cached_property
    def items(self) -> dict[int, Item]:
        return dict(slot for slots in self.slots for slot in slots)

    @property
    def is_blank(self) -> bool:
        return not any(any(self.echo(place)) for place in self.items)

    @property
    def is_complete(self) -> bool:
        return all(self.typed.get(place) for place in self.items)

    @property
    def is_readable(self) -> bool:
        return not any(self.echo(place).fault for place in self.items)

    def echo(self, place: int) -> Echo:
        item = self.items[place]
        part = next(part for part in self.scheme.parts if item in part.items)
        given = at_a_prompt(part, item, self.typed.get(place, ""))
        return Echo(describe(given.reading, item.key) if given.reading else "", given.reason)

    def hints(self, part: int) -> list[str]:
        taken = self.hints_taken.get(part, 0)
        return hints_for(self.scheme.parts[part])[:taken] if taken else []

    def has_more_hints(self, part: int) -> bool:
        return self.hints_taken.get(part, 0) < len(hints_for(self.scheme.parts[part]))

    def marks(self, reveal: bool = False) -> Marks:
        answers = {
            part.id: [self.typed.get(slot.place, "") for slot in slots]
            for part, slots in zip(self.scheme.parts, self.slots, strict=True)
            if slots
        }
        return mark(self.scheme, answers, reveal=reveal)
