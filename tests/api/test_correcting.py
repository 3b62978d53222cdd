import pytest

import examprep
from examprep.api.correcting import corrected, groups, passages
from examprep.errors import InputError
from examprep.problem.question import Evidence, Question

PARTS = """examprep: 1
gamma: 0.5
rewards: [1, 2, 4]
parts: [{label: a, ask: return}, {label: b, ask: return, gamma: 1}, {label: c, ask: return, gamma: 1}]
"""
UPDATE = """examprep: 1
method: q-learning
alpha: 0.5
gamma: 0.5
Q: {"(1,1)": {up: 2}, "(1,2)": {up: 4, down: 0}}
episodes: [[{state: "(1,1)", action: up, reward: 2, next: "(1,2)"}]]
parts: [{ask: Q}]
"""


def answers(text, changes):
    [question] = examprep.parse(text)
    names = {(group.title, field.label): field.name for group in groups(question) for field in group.fields}
    solution = examprep.solve(corrected(question, {names[key]: typed for key, typed in changes.items()}))
    return [part.answers[0].value for part in solution.parts]


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (PARTS, {}, [3, 7, 7]),
        (PARTS, {("", "γ"): "0"}, [1, 7, 7]),
        (PARTS, {("Parts b, c", "γ"): "0"}, [3, 1, 1]),
        (PARTS, {("", "rewards"): "2, 2", ("", "γ"): " 1 "}, [4, 4, 4]),
        (UPDATE, {}, [3]),
        (UPDATE, {("", "Q, (1,2), down"): "8"}, [4]),
        (UPDATE, {("", "steps, 1, reward"): "-2"}, [1]),
    ],
)
def test_a_correction_holds_where_the_value_did(text, changes, expected):
    assert answers(text, changes) == expected


@pytest.mark.parametrize("typed", ["", "high", "__import__('os')", "[1"])
def test_a_bad_correction_is_refused(typed):
    with pytest.raises(InputError):
        answers(PARTS, {("", "γ"): typed})


def test_values_are_marked_in_text_and_in_tables():
    text = "Use 0.9.\n\n| s | V |\n|---|---|\n| A | 12 |\n\nGo."
    evidence = [Evidence(what=word, start=(at := text.index(word)), end=at + len(word)) for word in ("0.9", "12")]
    first, last = passages(Question(text=text, evidence=evidence))
    assert first.stretches == [("Use ", ""), ("0.9", "0.9"), (".", "")]
    assert [len(row) for row in first.rows] == [2, 2]
    assert first.rows[1][1] == [(" ", ""), ("12", "12"), (" ", "")]
    assert last == ([("Go.", "")], [])


def test_a_correction_cannot_bring_in_a_misspelt_name():
    with pytest.raises(InputError, match="`upp` is used only once"):
        answers(UPDATE, {("", "steps, 1, action"): "upp"})
