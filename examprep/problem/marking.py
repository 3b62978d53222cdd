"""What a teacher can set about the marking of a question."""

from typing import Annotated

from msgspec import Meta

from examprep.problem.fields import Number, Record, about

Digits = Annotated[int, Meta(ge=0, le=30)]


class MarkingRules(Record):
    """With neither `decimals` nor `figures`, two decimals or three significant figures are enough."""

    decimals: Annotated[Digits | None, about("the fewest decimals that a rounded answer may have")] = None
    figures: Annotated[Digits | None, about("the fewest significant figures that a rounded answer may have")] = None
    tolerance: Annotated[Number | None, about("any number this close to the key is right too")] = None
    points: Annotated[
        dict[str, list[Number]], about("by part label, the marks of each of its values, in place of an even split")
    ] = {}
    reasons: Annotated[dict[str, Number], about("by part label, further marks that a person gives for the reason")] = {}
    slip_credit: Annotated[
        dict[str, Number], about("by slip id, the share of a value's marks that it still earns")
    ] = {}
    coarse_credit: Annotated[Number | None, about("the share that a value rounded too coarsely earns")] = None
    follow_through: Annotated[bool, about("false charges a slip at every value that it makes wrong")] = True
