"""A spreadsheet stores 1.60 as the number 1.6, which then looks rounded too far."""

import re
from collections.abc import Mapping

from examprep.marking.answers import PartAnswer
from examprep.marking.marks import Marks
from examprep.marking.precision import Precision
from examprep.marking.quiz import Quiz

_NUMBER = re.compile(r"(?P<whole>-?\d+)(?:(?P<point>[.,])(?P<decimals>\d*[1-9]))?")
_NOTE = "A spreadsheet may have dropped zeros from its end, and with them it would earn more."


def doubt_lost_zeros(quiz: Quiz, answers: Mapping[str, PartAnswer], marks: Marks) -> None:
    """Leave to a person each value that would earn more with its zeros. Nothing tells whether they were typed."""
    precisions = {quiz.id_of(scheme, part): scheme.precision for scheme in quiz.schemes for part in scheme.parts}
    short = [part.id for part in marks.parts if part.score < part.out_of and part.id in answers]
    padded = {id: each for id in short if (each := _padded(answers[id], precisions[id])) != answers[id]}
    if not padded:
        return
    for part, better in zip(marks.parts, quiz.mark({**answers, **padded}).parts, strict=True):
        for item, other in zip(part.items, better.items, strict=False):
            if other.score > item.score and part.id in padded:
                item.leave_to_a_person(_NOTE)


def _padded(answer: PartAnswer, precision: Precision) -> PartAnswer:
    return _with_zeros(answer, precision) if isinstance(answer, str) else [_with_zeros(x, precision) for x in answer]


def _with_zeros(cell: str, precision: Precision) -> str:
    """A bare number, with the fewest zeros that give it enough digits."""
    if not (number := _NUMBER.fullmatch(cell)):
        return cell
    decimals = number["decimals"] or ""
    figures = (number["whole"] + decimals).lstrip("-0")
    wanted = ((precision.decimals, decimals), (precision.figures, figures))
    zeros = min((least - len(digits) for least, digits in wanted if least is not None), default=0)
    return f"{number['whole']}{number['point'] or '.'}{decimals}{'0' * zeros}" if zeros > 0 and figures else cell
