"""The learned check on unread words, measured on edits that it was not fitted to."""

import examprep
from tests.reading.edits import edits
from tests.reading.verdicts import is_held_out, values

HELD_OUT = [edit for edit in edits() if is_held_out(edit.case) and not edit.case.get("refused")]


def share_answered_as_before(chosen):
    return sum(values(each.case, each.text) == values(each.case, each.case["text"]) for each in chosen) / len(chosen)


def test_most_edits_that_change_the_answer_are_noticed():
    assert share_answered_as_before([edit for edit in HELD_OUT if edit.changes]) < 1 / 4


def test_most_harmless_edits_change_nothing():
    assert share_answered_as_before([edit for edit in HELD_OUT if not edit.changes]) > 2 / 3


def test_the_doubt_quotes_the_sentence():
    twist = "Her partner takes a share of every payment"
    [question] = examprep.parse(f"The rewards are 4, 2 and 8, and γ = 0.5. {twist}. Find the return.")
    assert twist in question.parts[0].doubts[0]
