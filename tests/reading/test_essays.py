"""A part that asks for words must get no number, though the parts before it are computed."""

from tests.reading.essays import essays
from tests.reading.verdicts import is_held_out, solved_parts, verdict


def test_essay_parts_that_were_not_trained_on_are_hardly_ever_answered():
    verdicts = [verdict(case, solved_parts(case["text"])) for case in essays() if is_held_out(case)]
    assert verdicts.count("wrong") < len(verdicts) / 200
    assert verdicts.count("right") > 0.95 * len(verdicts)
