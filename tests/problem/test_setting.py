import pytest
from sympy import Rational, Symbol

from examprep.errors import InputError
from examprep.problem.file import load
from examprep.problem.setting import set_value

HALF = Rational(1, 2)


def one(body):
    return load(f"examprep: 1\n{body}")[0]


def test_a_value_is_overridden_in_every_part_and_ask():
    before = one("gamma: 1\nparts: [{ask: V, gamma: 0.1}, {ask: [{find: V, gamma: 0.2}, Q]}]")
    after = set_value(before, "Gamma", "1/2")
    assert (after.gamma, after.parts[0].gamma, after.parts[1].asks[0].gamma) == (HALF, HALF, HALF)
    assert before.gamma == 1


def test_one_part_can_be_set_alone():
    after = set_value(one("gamma: 1\nparts: [{label: b}, {label: b.ii}]"), "parts.b.ii.gamma", "0.5")
    assert [after.gamma, *(part.gamma for part in after.parts)] == [1, None, HALF]


def test_a_table_gains_the_entry_and_keeps_the_rest():
    after = set_value(one("Q: {s: {a: 1}, t.1: {a: 2}}"), "Q.t.1.b", "3")
    assert after.Q == {"s": {"a": 1}, "t.1": {"a": 2, "b": 3}}


def test_arms_and_steps_are_changed_where_they_are():
    question = one("parts: [{bandit: {a: {pulls: 2}}}, {bandit: {b: {}}}, {episodes: [[{state: A}, {state: B}]]}]")
    after = set_value(set_value(question, "bandit.a.mean", "0.5"), "episodes.0.1.reward", "-1")
    assert (after.bandit, list(after.parts[1].bandit)) == (None, ["b"])
    assert (after.parts[0].bandit["a"].mean, after.parts[0].bandit["a"].pulls) == (HALF, 2)
    assert [step.reward for step in after.parts[2].episodes[0]] == [None, -1]


def test_a_symbol_gets_its_value():
    after = set_value(one("rewards: [c, 1]"), "c", "2")
    assert (after.let, after.c, after.rewards[0]) == ({"c": 2}, None, Symbol("c"))
    assert set_value(one("gamma: gamma"), "γ", "0.5").gamma == HALF


@pytest.mark.parametrize("value", ["[1, 2]", "1, 2"])
def test_a_list_is_written_as_in_a_file(value):
    assert set_value(one(""), "rewards", value).rewards == [1, 2]


def test_filling_a_blank_leaves_the_others():
    assert set_value(one("Q: {s: {a: ?, b: ?}}\nparts: [{ask: V}]"), "q.s.a", "1").blanks == ["Q.s.b"]


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("gama", "1", "Did you mean `gamma`"),
        ("gamma", "1,500", "with a comma"),
        ("gamma", "high", "the word `high`"),
        ("gamma.x", "1", "one value"),
        ("bandit.c.mean", "1", "It has a, b"),
        ("episodes.3.0.reward", "1", "counted from 0"),
        ("parts.z.gamma", "1", "labels are 1"),
        ("rewards", "[1", "not valid YAML"),
    ],
)
def test_a_bad_setting_is_refused(key, value, words):
    with pytest.raises(InputError, match=words):
        set_value(one("bandit: {a: {}, b: {}}\nparts: [{ask: regret}]"), key, value)
