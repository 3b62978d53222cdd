"""What a student gave for one value."""

from collections.abc import Sequence
from dataclasses import dataclass

from examprep.marking.comparing import Key, Reading, read
from examprep.marking.scheme import Item
from examprep.marking.typed.cleaning import Unreadable
from examprep.marking.typed.values import Miscalculated, Value

SEVERAL = "it offers more than one answer"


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
    return given_as(item.key, text, item.options)


def given_as(key: Key, text: str, options: Sequence[str] = ()) -> Given:
    try:
        return Given(text.strip(), read(text, key, options))
    except Miscalculated as error:
        return Given(text.strip(), reason=str(error), result=Reading([[error.result]]) if key.kind == "value" else None)
    except Unreadable as error:
        return Given(text.strip(), reason=str(error))
