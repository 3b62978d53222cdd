"""What a teacher can set about the marking of a question."""

from typing import Annotated

from examprep.problem.fields import Record, about


class MarkingRules(Record):
    decimals: Annotated[int | None, about("the fewest decimals that a rounded answer may have")] = None
