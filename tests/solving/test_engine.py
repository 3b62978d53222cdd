import json

import pytest
import sympy

import examprep
from examprep.errors import InputError
from examprep.problem.file import load
from examprep.rendering.solutions import render_solutions, standing
from examprep.solving.engine import solve
from examprep.solving.solution import Step

# With γ = 0.9, V*(x) = 27 and V*(y) = 30
SWITCH = """model:
  - {state: x, action: stay, next: x, reward: 1}
  - {state: x, action: switch, next: y, reward: 0}
  - {state: y, action: stay, next: y, reward: 3}
  - {state: y, action: switch, next: x, reward: 0}
"""
ONE_STEP = """alpha: 0.2
gamma: 0.9
Q: {s: {a: 2}, t: {left: 3, right: 5}}
episodes: [[{state: s, action: a, reward: 1, next: t, next_action: left}]]
"""


def solution(text):
    return solve(load(f"examprep: 1\n{text}")[0])


def shown(text):
    return " ".join(render_solutions([solution(text)], "text").split())


@pytest.mark.parametrize("ask", ["V(x)", "Q(x, switch)", "policy(x)"])
@pytest.mark.parametrize(
    "given", ["V: {x: 10, y: 2}", "V: {y: 2}", "Q: {x: {stay: 5, switch: 1}, y: {stay: 1, switch: 2}}"]
)
def test_values_that_a_whole_model_contradicts_are_not_called_optimal(ask, given):
    (part,) = solution(f'gamma: 0.9\n{SWITCH}{given}\nparts: [{{ask: "{ask}", method: optimal}}]').parts
    assert not part.answers
    assert "is given as" in part.reason and "but the model gives" in part.reason


def test_rounded_true_values_are_used_as_given():
    text = f'gamma: 0.7\n{SWITCH}V: {{x: 3.3, y: 10}}\npolicy: {{"*": stay}}\nmethod: evaluation\n'
    (part,) = solution(text + 'parts: [{ask: "Q(y, switch)"}]').parts
    assert part.answers[0].value == sympy.Rational(231, 100)


def test_the_best_for_rewards_is_not_recalled_for_costs():
    parts = solution("Q: {s: {a: 1, b: 2}}\nparts: [{ask: policy}, {ask: policy, minimise: true}]").parts
    assert [part.answers[0].value for part in parts] == [("b",), ("a",)]


def test_no_part_continues_from_two_methods_that_disagree():
    both = "{ask: [{find: Q, method: sarsa}, {find: Q, method: q-learning}]}"
    last = solution(f"{ONE_STEP}parts: [{both}, {{ask: Q, method: sarsa, continue: true}}]").parts[-1]
    assert not last.answers and "different values" in last.reason


def test_divergence_is_given_as_the_answer():
    text = "gamma: 1\nforever: [1]\nparts: [{ask: return}]"
    assert "Answer: The return diverges" in shown(text) and "Not solved" not in shown(text)
    assert solution(text).settled and standing(solution(text)) == "diverges"
    (part,) = json.loads(examprep.render(solution(text), "json"))["questions"][0]["parts"]
    assert (part["status"], part["diverges"], part["answers"]) == ("unsolved", True, [])


def test_the_finite_values_are_given_beside_those_that_diverge():
    rows = "{state: a, next: b, reward: 0}, {state: b, next: b, reward: 1}, {state: c, reward: 4}"
    (part,) = solution(f"gamma: 1\nmodel: [{rows}]\nparts: [{{ask: V}}]").parts
    assert [(answer.of, answer.value) for answer in part.answers] == [(("c",), 4)]
    assert "a, b diverge" in part.divergences[0]


def test_a_trap_that_can_be_avoided_does_not_make_a_value_diverge():
    rows = "{state: s, action: go, reward: 1}, {state: s, action: fall, next: T, reward: 0}"
    text = f"gamma: 1\nmodel: [{rows}, {{state: T, next: T, reward: -1}}]\nparts: [{{ask: V(s), method: optimal}}]"
    assert not solution(text).parts[0].divergences


def test_each_part_shows_only_its_own_steps():
    parts = solution(f'{ONE_STEP}method: sarsa\nparts: [{{ask: target}}, {{ask: td_error}}, {{ask: "Q(s, a)"}}]').parts
    fresh = [[str(x.name) for x in part.working if isinstance(x, Step) and not x.recalled] for part in parts]
    assert fresh == [["target"], ["δ"], ["Q(s, a)"]]


def test_each_method_of_a_part_is_written_out_whole():
    ending = "alpha: 0.5\ninitial: 0\ngamma: 1\nepisodes: [[{state: s, action: a, reward: 3}]]\n"
    text = shown(ending + "parts: [{ask: [{find: Q, method: sarsa}, {find: Q, method: q-learning}]}]")
    assert text.count("Q(s, a) ← 0 + 0.5 × 3 = 1.5") == 2


def test_a_crowded_model_is_drawn_without_labels():
    rows = ", ".join(f"{{state: {s}, action: to-{t}, next: {t}, reward: 1}}" for s in "ABCD" for t in "ABCD")
    page = render_solutions([solution(f"gamma: 0.5\nmodel: [{rows}]\nparts: [{{ask: policy}}]")], "html")
    assert "<svg" in page and "The moves that the model allows." in page


@pytest.mark.parametrize("start", ["# A note\rexamprep: 1\r", "examprep:\u00a01\n"])
def test_a_pasted_problem_file_is_known_however_it_was_saved(start):
    found = examprep.solve(start + "gamma: 0.5\nrewards: [1, 4]\nparts: [{ask: return}]")
    assert found.parts[0].answers[0].value == 3


def test_made_up_action_names_are_not_shown():
    text = shown("Q: {s: {a: 2}, t: {best: 7}, u: {1: 3, 2: 8}}\nparts: [{ask: policy(s)}]")
    assert "Q(s, a) = 2, best Q(t, ·) = 7, Q(u, ·) = (3, 8)" in text


def test_a_reason_follows_the_working():
    text = shown(f"gamma: 0.9\n{SWITCH}parts: [{{ask: V, method: value-iteration, initial: 0, sweeps: 2}}]")
    assert text.index("V_2(y) = max") < text.index("is worth its best action") < text.index("Answer")


def test_an_estimated_model_takes_as_many_states_as_a_known_one():
    def chain(states):
        steps = ", ".join(f"{{state: s{i}, reward: 1}}" for i in range(states))
        return solution(f"method: batch-td\ngamma: 1\nepisodes: [[{steps}]]\nparts: [{{ask: V(s0)}}]").parts[0]

    assert chain(400).answers[0].value == 400
    assert "the limit is 400" in chain(401).reason


@pytest.mark.parametrize("marks", ["1/p", "-1", "sqrt(2)"])
def test_marks_are_plain_numbers(marks):
    with pytest.raises(InputError, match="line 2: `marks` takes a plain number"):
        solution(f"parts: [{{ask: return, marks: {marks}}}]")


def test_an_exponential_too_small_to_write_is_refused():
    with pytest.raises(InputError, match=r"line 2: `mean` is .* past the limit"):
        solution("bandit: {a: {mean: exp(-1e300)}, b: {mean: p}}\nparts: [{ask: solution(p)}]")


def test_huge_numbers_beside_a_symbol_are_refused_at_once():
    bandit = "method: gradient\nbandit: {1: {}, 2: {}}\ninitial: x\nalpha: 0.2\nbaseline: -1e300\n"
    text = bandit + "history: [{arm: 2, reward: 2}]\nconventions: {baseline: fixed}\nparts: [{ask: probability(2)}]"
    assert "exponent past" in solution(text).parts[0].reason
    plans = "plans: {a: {rewards: [1]}, b: {rewards: [0, 1, 0, 1e300]}}\nparts: [{ask: solution(gamma)}]"
    assert "cannot be solved exactly" in solution(plans).parts[0].reason


def test_a_named_softmax_policy_is_not_overruled_by_epsilon():
    data = "method: q-learning\nalpha: 0.5\nQ: {s: {a: 0, b: 1}}\nepisodes: [[{state: s, action: a, reward: 4}]]"
    text = f"{data}\npolicy: softmax\ntemperature: 1\nepsilon: 0.1\nparts: [{{ask: 'probability(s, a)'}}]"
    assert abs(solution(text).parts[0].answers[0].value - 0.7310586) < 1e-7  # Q is (2, 1), so 1/(1 + 1/e)


def test_gaps_are_refused_for_costs():
    text = "minimise: true\nmethod: optimal\nbandit: {a: {gap: 0}, b: {gap: 1}}\nparts: [{ask: choice}]"
    (part,) = solution(text).parts
    assert not part.answers and "not costs" in part.reason


def test_a_symbol_whose_value_divides_by_zero_is_refused():
    text = "let: {x: 0}\nmethod: optimal\nbandit: {a: {mean: 1/x}, b: {mean: 1}}\nparts: [{ask: choice}]"
    (part,) = solution(text).parts
    assert not part.answers and "1/x is undefined" in part.reason
