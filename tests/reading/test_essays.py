"""A part that asks for words must get no number. These parts were kept out of training."""

from tests.reading.followups import followups
from tests.reading.verdicts import is_held_out, solved_parts, verdict

HELD_OUT = [each for each in followups() if is_held_out(each.case)]


def test_essay_parts_are_hardly_ever_answered_and_seldom_stop_the_parts_before():
    essays = [each.case | {"unanswerable": [each.label]} for each in HELD_OUT if each.is_essay]
    verdicts = [verdict(case, solved_parts(case["text"])) for case in essays]
    assert verdicts.count("wrong") < len(essays) / 100
    assert verdicts.count("right") > 0.95 * len(essays)


def test_computations_are_seldom_called_essays():
    parts = [solved_parts(each.case["text"])[-1] for each in HELD_OUT if not each.is_essay]
    assert sum("about ideas" in part.get("reason", "") for part in parts) < len(parts) / 20


def test_an_update_rule_is_no_essay():
    step = "V(A) = 2, V(B) = 4. The agent moves from A to B with reward 1, α = 0.5, γ = 0.5."
    rule, value = solved_parts(f"{step}\n(a) Write down the TD(0) update rule.\n(b) Find the new V(A).")
    assert rule["answers"][0]["quantity"] == "rule"
    assert value["answers"][0]["value"] == 2 + (1 + 2 - 2) / 2
