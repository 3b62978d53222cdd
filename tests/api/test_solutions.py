import re
from pathlib import Path

import pytest
from sympy import Rational, cancel

import examprep
from examprep.notation.grammar import parse_expression

BANDIT = """examprep: 1
bandit:
  a1: {mean: 0.75, rewards: [1, 1, 0, 1, 1]}
  a2: {mean: 0.25, rewards: [0, 1, 0]}
parts: [{ask: regret, marks: 1}, {ask: ucb}, {ask: thompson}]
"""


def test_the_working_shows_data_formula_numbers_and_result():
    text = examprep.render(examprep.solve(BANDIT))
    for words in ("1, 1, 0, 1, 1", "[1 mark]", "√(2 × ln(8)/5) ≈ 0.912", "= 3/2 = 1.5", "37/42 ≈ 0.881", "Beta(5, 2)"):
        assert words in text
    assert "Assumed: " in text
    assert "1.7375" in text  # the index with ln 9


def test_a_solution_shows_itself():
    solution = examprep.solve(BANDIT)
    assert "<math" in solution._repr_html_()
    assert "<body" not in solution._repr_html_()
    assert "Answer" in str(solution)


def test_two_methods_are_told_apart():
    text = examprep.render(
        examprep.solve(
            """examprep: 1
alpha: 0.2
gamma: 0.9
Q: {s: {a: 2}, t: {left: 3, right: 5}}
episodes: [[{state: s, action: a, reward: 1, next: t, next_action: left}]]
parts: [{ask: [{find: "Q(s, a)", method: sarsa}, {find: "Q(s, a)", method: q-learning}]}]"""
        )
    )
    assert "SARSA: Q(s, a) = 2.34" in text
    assert "Q-learning: Q(s, a) = 2.7" in text


def test_a_models_reading_is_declared(tmp_path):
    (saved := tmp_path / "saved.yaml").write_text(BANDIT + "read_by: some-model\nunverified: [0.75]")
    solution = examprep.solve(saved)
    assert re.search(r"some-model read this(.|\n)*text: 0.75", examprep.render(solution))
    assert '"read_by": "some-model"' in examprep.render(solution, "json")


def test_values_and_question_are_applied():
    two = "examprep: 1\nrewards: [1]\nparts: [{ask: return}]\n---\nrewards: [1, 1]\nparts: [{ask: return}]"
    assert examprep.solve(two, question=2, values={"gamma": 0.1}).parts[0].answers[0].value == Rational(11, 10)
    with pytest.raises(examprep.ExamprepError, match="2 questions"):
        examprep.solve(two)


def test_a_string_never_opens_a_file(tmp_path):
    path = tmp_path / "q.yaml"
    path.write_text(BANDIT)
    assert len(examprep.parse(path)) == 1
    with pytest.raises(examprep.ExamprepError, match="Path"):
        examprep.parse(str(path))


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    assert names["answer"].value == Rational(11, 4)
    assert (tmp_path / "solution.pdf").read_bytes().startswith(b"%PDF")


def test_the_problem_files_of_the_manual_give_their_stated_answers():
    page = (Path(__file__).parents[2] / "docs" / "problem-file.md").read_text(encoding="utf-8")
    for text in re.findall(r"```yaml\n(.*?)```", page, re.S):
        stated = [parse_expression(value) for value in ", ".join(re.findall(r"# (.*)", text)).split(", ")]
        found = [answer.value for part in examprep.solve(text).parts for answer in part.answers if answer.asked]
        assert [cancel(a - b) for a, b in zip(stated, found, strict=True)] == [0] * len(stated)
