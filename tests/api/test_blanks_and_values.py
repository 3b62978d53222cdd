import re

import pytest
from sympy import Rational

import examprep
from examprep.errors import InputError
from examprep.reading.guided.dialogue import needs, with_value

LOOP = "gamma: 0.5\nmodel: [{state: A, action: go, next: A, reward: 1}]\n"
STEP = "alpha: 0.5\ngamma: 1\nepisodes: [[{state: A, action: go, reward: 1, next: B}]]\n"
ARMS = "bandit: {red: {mean: 2, estimate: 1}, blue: {mean: 5, estimate: 3}}\nepsilon: 0.2\nmethod: epsilon-greedy\n"
BLANKS = [
    (LOOP + "parts: [{ask: V(A), method: value-iteration, initial: 0, sweeps: }]", "sweeps", "2", "3/2"),
    (LOOP + "initial: 0\nparts: [{ask: [{find: V(A), method: value-iteration, sweeps: }]}]", "sweeps", "2", "3/2"),
    (LOOP.replace("next: A", "next: ") + "parts: [{ask: V(A)}]", "model.0.next", "A", "2"),
    (STEP + "initial: 0\nV: {B: }\nparts: [{ask: V(A), method: td}]", "V.B", "3", "2"),
    (STEP + "Q: {A: {go: 0}, B: {x: 1, y: }}\nparts: [{ask: 'Q(A, go)', method: q-learning}]", "Q.B.y", "3", "2"),
    (ARMS + "parts: [{ask: expected-reward, bandit: {red: {estimate: }}}]", "bandit.red.estimate", "4", "23/10"),
    ("gamma: ?\nrewards: [1, 2]\nparts: [{ask: return}]", "gamma", "0.5", "2"),
]


def solved(body, **options):
    return examprep.solve(f"examprep: 1\n{body}", **options)


def answer(solution):
    return next(each.value for each in solution.parts[0].answers if each.asked)


@pytest.mark.parametrize(("body", "key", "value", "right"), BLANKS)
def test_a_blank_stops_its_part_until_it_is_filled(body, key, value, right):
    stopped = solved(body)
    assert (stopped.parts[0].answers, [each.key for each in stopped.parts[0].missing]) == ([], [key])
    assert answer(solved(body, values={key: value})) == Rational(right)


@pytest.mark.parametrize(("body", "key", "value", "right"), BLANKS)
def test_guided_reading_fills_a_blank(body, key, value, right):
    question = solved(body).question
    assert [need.key for need in needs(question)] == [key]
    assert answer(examprep.solve(with_value(question, 0, key, value))) == Rational(right)


def test_a_blank_action_value_is_not_left_out_of_a_max():
    assert [each.key for each in solved("Q: {s: {a: ?, b: 2}}\nparts: [{ask: policy(s)}]").parts[0].missing] == [
        "Q.s.a"
    ]


def test_a_blank_stops_only_what_would_use_it():
    body = (
        "gamma: ?\nrewards: [1, 2]\nparts: [{ask: return}, {ask: return, gamma: 1}, {ask: gap, bandit: {a: {mean: 1}}}]"
    )
    assert [part.status for part in solved(body).parts] == ["unsolved", "solved", "solved"]


def test_a_blank_that_one_part_asks_for_is_not_defaulted_in_another():
    body = STEP + "initial: 0\nlambda:\nparts: [{ask: trace}, {ask: V(A), method: td}]"
    assert [part.status for part in solved(body).parts] == ["unsolved", "unsolved"]


@pytest.mark.parametrize(
    ("source", "key", "words"),
    [
        ("cliff-edge", "Q.b.down", "no state `b`. The states are A, B"),
        ("cliff-edge", "Q.B.Down", "no action `Down`.*mean `down`"),
        ("cliff-edge", "parts.a.Q.B.donw", "no action `donw`"),
        ("value-iteration-sweeps", "V.X", "no state `X`"),
    ],
)
def test_a_misspelt_key_is_refused(source, key, words):
    with pytest.raises(InputError, match=words):
        examprep.solve(source, values={key: 5})


def test_a_misspelt_value_is_refused():
    with pytest.raises(InputError, match="letter case"):
        examprep.solve("cliff-edge", values={"episodes.0.0.action": "Right"})


@pytest.mark.parametrize("values", [{"Q.B.best": 3}, {"Q.B.x": 1, "Q.B.y": 3}])
def test_a_missing_row_may_bring_new_actions(values):
    assert answer(solved(STEP + "Q: {A: {go: 0}}\nparts: [{ask: 'Q(A, go)', method: q-learning}]", values=values)) == 2


TABLE = STEP + "method: q-learning\nQ: {A: {go: 0}, B: {left: 1, right: 3}}\nparts: [{ask: 'Q(A, go)'}]"


def test_an_entry_may_be_set_as_it_is_written_on_paper():
    assert solved(TABLE, values={"Q(B, left)": 9}).parts[0].answers[0].value == 5
    with pytest.raises(InputError, match="no action `lfet`"):
        solved(TABLE, values={"Q(B,lfet)": 9})


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ("Q.B.rigth", "9", "no action `rigth`.*mean `right`"),
        ("Q(C, left)", "9", "no state `C`"),
        ("episodes.0.0.next", "Bb", "`Bb` is used only once"),
    ],
)
def test_a_correction_that_brings_a_new_name_must_be_confirmed(key, typed, words):
    [question] = examprep.parse(f"examprep: 1\ninitial: 0\n{TABLE}")
    [need] = needs(with_value(question, 0, key, typed))
    assert need.kind == "check" and need.is_solvable and re.search(words, need.reasons[0])
    assert not needs(with_value(question, 0, "Q(B, right)", "9"))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (LOOP + "initial: 0\nn: 2\nparts: [{ask: V, method: value-iteration}]", "write `sweeps`"),
        ("gamma: 0.5\nrewards: [1, 2]\nparts: [{ask: return, t: 1}]", "`return(2)`"),
        ("gamma: 0.5\nrewards: [1, 2]\nparts: [{ask: return, repeat: 2}]", "`forever`"),
        (STEP + "initial: 0\nstate_rewards: {A: 5}\nparts: [{ask: V}]", "its own `reward`"),
        ("bandit: {a: {rewards: [1]}, b: {rewards: [0]}}\nparts: [{ask: ucb, c: -1}]", "cannot be negative"),
        (LOOP + "parts: [{ask: solution(gamma), threshold: 0.5}]", "never met: V(A) is higher"),
    ],
)
def test_a_value_that_cannot_play_its_part_is_refused(body, words):
    [part] = solved(body).parts
    assert not part.answers and words in part.reason


@pytest.mark.parametrize(
    ("data", "words"), [("V: {A: 1}\ninitial: 0", "No V is given for B,"), ("initial: 2", "an episode ends in B")]
)
def test_the_working_names_a_state_that_takes_the_starting_value(data, words):
    assert words in " ".join(str(solved(f"{STEP}{data}\nparts: [{{ask: V(A), method: td}}]")).split())


@pytest.mark.parametrize(("values", "value"), [({"episodes.0.0.next": "B"}, 2), ({"states": "[A, B, Bb]"}, 0.5)])
def test_a_doubted_name_is_settled_by_setting_it(values, value):
    body = STEP.replace("B", "Bb") + "initial: 0\nV: {B: 3}\nparts: [{ask: V(A), method: td}]"
    assert not solved(body).complete and not solved(body, values={"gamma": 1}).complete
    assert float(solved(body, values=values).parts[0].answers[0].value) == value
