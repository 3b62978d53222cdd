"""The values found in the answer to a part, and the signs that one of them was taken for the wrong thing."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from examprep.marking.comparing import Key, judge
from examprep.marking.given import Given, given_for
from examprep.marking.scheme import Item, PartScheme
from examprep.marking.statements import NUMBER
from examprep.marking.typed import words
from examprep.marking.typed.cleaning import clean
from examprep.notation.names import Name

_OPERATOR = r"[-+*/^×·x]"
_LONE_NUMBER = re.compile(
    rf"(?<![\w.,{{])(?<!\S[(\[])(?<!{_OPERATOR})(?<!{_OPERATOR} )(?>{NUMBER})(?![\w(]| ?{_OPERATOR} ?[\d.(γ])"
)
_COUNTER = re.compile(rf"(?i)\b(?:{'|'.join(sorted(words.INDEXED))}) \d+\b(?![.,]\d)")
_MAY_BE_A_MINUS = re.compile(
    r"(?<![\d)] )(?<![\d)])(?:- |(?<=:)-|(?<=[a-z]{3})-|\b(?:loss|cost|penalty)(?: of| is)? )(?=\d)"
)
_ZEROTH = re.compile(r"(?i)(?:[^\W\d]|arm |state )[0₀](?![\d(]|[.,]\d)")


@dataclass
class Placed:
    given: dict[Item, Given] = field(default_factory=dict)
    working: list[tuple[Name, Given]] = field(default_factory=list)  # intermediate values
    lines: list[str] = field(default_factory=list)
    has_reason: bool = False
    by_order: set[Item] = field(default_factory=set)  # those that only their place in the text identifies
    amid_working: bool = False  # such a value stands among sums or words, not in a bare list

    @cached_property
    def lone_numbers(self) -> list[list[str]]:
        """The numbers that are no part of a sum, for each way to read `A - 0.2` and `a loss of 5`."""
        text = re.sub(r"(?<=[:=] )\+", "", _COUNTER.sub("", clean("; ".join(self.lines))))
        text = text if "." in text else text.replace("·", ".")  # a raised decimal point
        return [_LONE_NUMBER.findall(each)[-200:] for each in {_MAY_BE_A_MINUS.sub(sign, text) for sign in (" -", " ")}]

    def counts_from_zero(self, part: PartScheme) -> bool:
        """Whether it speaks of s0 or arm 0 where the question starts at 1, so that every name may be one out."""
        firsts = {item.name.of[0][-1] for item in part.items if item.name.of}
        return {"1", "2"} <= firsts and "0" not in firsts and any(map(_ZEROTH.search, self.lines))

    def overlooks(self, item: Item) -> bool:
        """Whether the right number stands by itself in the text, more often than what was placed accounts for."""
        if item.key.kind != "value":
            return False
        units = ("", "%") if item.answer.quantity == "probability" else ("",)
        found = max(
            sum(is_right(item.key, given_for(item, number + unit)) for number in numbers)
            for numbers, unit in product(self.lone_numbers, units)
        )
        used = {*self.given.values(), *(given for name, given in self.working if name != item.name)}
        return found > 0 and found > sum(is_right(item.key, given) for given in used)


def is_right(key: Key, given: Given | None) -> bool:
    return given is not None and given.reading is not None and judge(key, given.reading) == "right"
