"""What a solution repeats of its question."""

import pytest

import examprep
from examprep.api.correcting import passages
from examprep.problem.fields import changed
from examprep.problem.question import Question
from examprep.rendering.columns import aligned_tables

SPACED = """\
               Arm 0    Arm 1
  Times pulled    14    11
  Total reward    45    31
Which arm is next?"""
CELLS = [["", "Arm 0", "Arm 1"], ["Times pulled", "14", "11"], ["Total reward", "45", "31"]]
STEP = """examprep: 1
gamma: 0.5
alpha: 0.4
V: {A: 0, B: 4}
episodes: [[{state: A, action: go, reward: 2, next: B}]]
parts: [{ask: V(A), method: td}]
"""


@pytest.mark.parametrize("text", [SPACED, "\n".join(map("\t".join, CELLS))])
def test_cells_stay_under_their_headings(text):
    rows = passages(Question(text=text))[0].rows
    assert [["".join(stretch.words for stretch in cell) for cell in row] for row in rows] == CELLS


def test_the_terminal_keeps_them_there():
    [question] = examprep.parse(STEP)
    lines = str(examprep.solve(changed(question, text=SPACED))).splitlines()
    header, row = (next(line for line in lines if word in line) for word in ("Arm 0", "Times"))
    assert header.index("Arm 0") == row.index("14")


def test_two_spaces_in_prose_make_no_table():
    assert not list(aligned_tables("An agent acts.  It is paid 2.\nThe discount factor is one half.  Find the return."))


def test_a_numbered_arm_is_called_an_arm():
    arms = "{0: {pulls: 2, total: 1}, 1: {pulls: 3, total: 1}}"
    [question] = examprep.parse(f"examprep: 1\nbandit: {arms}\nparts: [{{ask: ucb}}]")
    assert "For arm 0" in str(examprep.solve(question))
