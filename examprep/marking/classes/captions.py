"""The rows of a class's table that are no one's script: totals, previews, units and maximum marks."""

import re
from fractions import Fraction

from examprep.marking.typed.cleaning import is_blank
from examprep.marking.typed.words import INDEXED, QUANTITIES

_MARKS = r"(?:marks?|points?|pts?|score)"
_TITLE = re.compile(
    r"(?i)\W*(?:(?:overall |group |class )?average|total|test student|student, test|units?|out of|maximum"
    rf"|(?:max\w*\.?|total|full) {_MARKS}|{_MARKS} (?:possible|available))\W*"
)
_UNIT = "|".join(sorted({*QUANTITIES, *INDEXED, "number", "decimal", "text", "unit", "name"}))
_CAPTION = re.compile(
    rf"(?i)\W*(?:(?:/|out of|max[a-z]*\W*) ?[\d.,]+(?: ?{_MARKS})?|(?:[\d.,]+ ?)?{_MARKS}|(?:(?:{_UNIT})s?\b\W*)+)\W*"
    r"|[(\[][a-z %]{4,}[)\]]|%"
)


def is_a_title(name: str) -> bool:
    """Whether this, where a student's name or id should be, says that the row is something else."""
    return _TITLE.fullmatch(name) is not None


def describes_the_columns(who: str, answers: list[str], out_of: Fraction) -> bool:
    """Whether a row just under the header, with `who` for its id and name, gives units or maximum marks."""
    texts = [text for text in answers if not is_blank(text)]
    if not re.fullmatch(rf"(?i)\W*(?:max|{_MARKS})?\W*", who):
        return False
    if texts and all(re.fullmatch(r"\d{1,3}(?:[.,]\d\d?)?", text) for text in texts):
        return sum(Fraction(text.replace(",", ".")) for text in texts) == out_of
    return all(len(text) < 50 and _CAPTION.fullmatch(text) for text in texts)
