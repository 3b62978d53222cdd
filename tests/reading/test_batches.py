"""Model-written, model-labelled questions. Those marked `refused` are not read outright, and must never be misread."""

import pytest

from tests.reading.verdicts import cases, solved_parts, verdict

STILL_MISREAD = pytest.mark.xfail(reason="a known misreading", strict=True)


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["id"], marks=[STILL_MISREAD] * case.get("misread", 0)) for case in cases()]
)
def test_question_is_read_right_or_refused(case):
    allowed = ("right", "refused") if case.get("refused") else ("right",)
    assert verdict(case, solved_parts(case["text"], case["suffix"])) in allowed
