"""What a student gave for one value."""

import re
from dataclasses import dataclass
from functools import lru_cache

from examprep.marking.comparing import Key, Reading, read
from examprep.marking.scheme import Item
from examprep.marking.typed.cleaning import Unreadable
from examprep.marking.typed.values import Miscalculated, Value

_AT_MOST = re.compile(r"(?i)(?:<=|≤|⩽|\\leq?\b|<(?![-/a-z])|\b(?:is )?(?:at most|(?:less|no more) than)\b)(?![^()]*\))")


@dataclass(slots=True, eq=False)
class Given:
    typed: str
    reading: Reading | None = None
    reason: str = ""  # why it is unreadable
    result: Reading | None = None  # what faulty arithmetic was said to come to
    position: int = 0  # among the statements of its part

    @property
    def values(self) -> list[Value]:
        return self.reading.finals if self.reading else []


def given_for(item: Item, text: str) -> Given:
    """Read text that is known to be about this one value."""
    return given_as(item.key, without_bound(text) if item.is_a_bound else text, item.options)


def without_bound(text: str) -> str:
    """Where an upper bound is asked for, `P ≤ 0.37` gives it. A sign inside brackets belongs to the event."""
    return _AT_MOST.sub(" = ", text)


def given_as(key: Key, text: str, options: tuple[str, ...] = ()) -> Given:
    return Given(text.strip(), *_read(key, text, options))


@lru_cache(maxsize=4096)  # a class writes the same few things again and again
def _read(key: Key, text: str, options: tuple[str, ...]) -> tuple[Reading | None, str, Reading | None]:
    try:
        return read(text, key, options), "", None
    except Miscalculated as error:
        return None, str(error), Reading([[error.result]]) if key.kind == "value" else None
    except Unreadable as error:
        return None, str(error), None
