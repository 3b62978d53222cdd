import json
import re
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from examprep.errors import InputError
from examprep.problem.fields import changed
from examprep.problem.file import dump, load, load_each, schema
from examprep.problem.question import Part, Question

ROOT = Path(__file__).parents[2]
CLEAN = """\
examprep: 1
method: q-learning
gamma: 0.9
V:
  A: 1
parts:
  - ask: V(A)
    marks: 2
"""


def one(body):
    return load(f"examprep: 1\n{body}", "q.yaml")[0]


def test_numbers_are_exact_and_names_stay_names():
    question = one("gamma: 0.1\nactions: [no, on, 007]\nalpha: 1/n")
    assert question.gamma == sympy.Rational(1, 10)
    assert question.actions == ["no", "on", "007"]
    assert question.alpha == 1 / sympy.Symbol("n")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace("examprep", "Examprep").replace("gamma", "GAMMA").replace("V:", "v:").replace("ask", "Ask"),
        CLEAN.replace("gamma", "γ").replace("q-learning", "Q learning").replace("V(A)", "v(A)"),
        f"```yaml\n{CLEAN}```\n",
        CLEAN.replace(": ", ":\xa0"),
        "# A comment\n---\n" + CLEAN + "---\n",
        '{"examprep": 1, "method": "q-learning", "gamma": 0.9, "alpha": null, "V": {"A": 1},'
        ' "parts": [{"ask": "V(A)", "marks": 2}]}',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert load(saved) == load(CLEAN)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("gama: 0.9", 2, "Did you mean `gamma`?"),
        ("T: 8", 2, "Did you mean `horizon`?"),
        ("ask: regret", 2, "belongs in an entry of `parts`"),
        ("bandit:\n  a: {}\n  b: {mena: 1}", 4, "Did you mean `mean`?"),
        ("gamma: 0.9\ngamma: 0.5", 3, "also given on line 2"),
        ("gamma: 0.9\nGamma: 0.5", 3, "also given on line 2"),
        ("V: {A: 1, A: 2}", 2, "also given"),
        ("rewards: [1,5, 2]", 2, "`1,5` may be one number"),
        ("rewards: [1,000]", 2, "`1,000` may be one number"),
        ("rewards: 1,5", 2, "decimals with a point"),
        ("gamma: 0,9", 2, "with a comma"),
        ("V: {A: 0,9}", 2, "`0,9` may be one number"),
        ("V: {A: 0,9, B: 1}", 2, "`0,9` may be one number"),
        ("V: {A: 1, B}", 2, "`B` has no value"),
        ("V: {A:1}", 2, "has no value"),
        ("gamma: high", 2, "the word `high`"),
        ("rewards: [1, 2 each]", 2, "the word `each`"),
        ("gamma: 1/0", 2, "divides by zero"),
        ("gamma: __import__('os')", 2, "takes a number"),
        ("gamma: [1]", 2, "takes a number"),
        ("n: 2.5", 2, "a whole number"),
        ("prior: [1, 2, 3]", 2, "a list of 2"),
        ("rewards: [1, ?, 2]", 2, "left open"),
        ("V: &a {A: 1}\ntraces: *a", 2, "aliases"),
        ("gamma: !!python/object:os.system x", 2, "tags"),
        ("rewards: " + "[" * 30 + "]" * 30, 2, "nested more than"),
        ("rewards: " + "[" * 5000 + "]" * 5000, 2, "nest"),
        ("V: {(1: 2}", 2, "not closed"),
        ("\nmodel:\n  - {next: B}", 4, "needs `state`"),
        ("parts:\n  - kind: story", 3, "one of essay"),
        ("marking: {decimals: 99}", 2, "from 0 to 30"),
        ("gamma: 1\nrewards: [1, 2\nalpha: 1", 3, "not valid YAML"),
        ("title: a\x00b", 2, "control character"),
    ],
)
def test_a_fault_names_its_line_and_cause(body, line, words):
    with pytest.raises(InputError) as caught:
        one(body)
    assert str(caught.value).startswith(f"q.yaml, line {line}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"), [("examprep: 2\nnew: 1", "Upgrade"), ("gamma: 1", "begins with"), ("words", "begins with")]
)
def test_the_version_is_checked_first(text, words):
    with pytest.raises(InputError, match=words):
        load(text)


def test_commas_without_any_spaces_part_a_list():
    assert one("rewards: [1,5,2]\nV: {1: 0,2: 3}").rewards == [1, 5, 2]


def test_brackets_keep_their_commas():
    question = one("V: {(1,2): max(1, 3), B: 2}\nterminal: [(1,1), (4,4)]\nparts: [{ask: Q(s, a), marks: 1}]")
    assert question.V == {"(1,2)": 3, "B": 2}
    assert question.terminal == ["(1,1)", "(4,4)"]
    assert question.parts == [Part(ask="Q(s, a)", marks=1)]


def test_a_longer_symbol_is_taken_once_it_is_declared():
    assert one("rewards: [cost]\nparts: [{ask: return, let: {cost: 2}}]").rewards == [sympy.Symbol("cost")]


def test_one_bad_question_does_not_stop_the_others():
    first, second, third = load_each("examprep: 1\ngamma: 1\n---\nrewards: [1\n---\ngamma: 0", "q.yaml")
    assert (first.gamma, third.gamma) == (1, 0)
    assert str(second).startswith("q.yaml, line 4: ")


def test_a_question_mark_is_a_value_not_given():
    question = one("gamma: ?  # unknown\nbandit: {a: {mean: ?, pulls: 2}, b: ?}\ntext: |\n  Value: ?")
    assert (question.gamma, question.bandit["a"].mean, list(question.bandit)) == (None, None, ["a", "b"])
    assert question.text == "Value: ?"


def test_dump_is_short_and_lists_what_is_lacking():
    question = one(
        'text: "One.\\nTwo.\\n"\nalpha: 1/10\nepisodes: [[{state: A}]]\nparts: [{marks: 1, ask: V, label: a}]'
    )
    assert dump([question], [["gamma", "V.A", "episodes.0.0.reward"]]) == (
        "examprep: 1\ntext: |\n  One.\n  Two.\nalpha: 0.1\nepisodes:\n  - - {state: A, reward: ?}\n"
        "gamma: ?\nV: {A: ?}\nparts:\n  - {label: a, ask: V, marks: 1}\n"
    )


def test_every_problem_file_round_trips():
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / "tests" / "solving").rglob("*.yaml")][::4]
    for page in (ROOT / "docs").glob("problem-*.md"):
        texts += re.findall(r"```yaml\n(examprep.*?)```", page.read_text(encoding="utf-8"), re.S)
    for text in texts:
        questions = load(text)
        for before, after in zip(questions, load(dump(questions)), strict=True):
            assert [changed(part, ask=part.asks) for part in after.parts] == [
                changed(part, ask=part.asks) for part in before.parts
            ]
            assert changed(after, parts=[], source="") == changed(before, parts=[], source="")


AWKWARD = st.lists(st.sampled_from([*"?:,#-*&!'\"[]{}()\n\t 1aé|\\", "null", "---", "\x1b", "\xa0"]), max_size=8).map(
    "".join
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(AWKWARD)
def test_any_text_or_name_round_trips(text):
    question = Question(text=text, states=[text, "B"], V={text: sympy.S.One}, parts=[Part(label=text)], source="q")
    assert load(dump([question]), "q") == [question]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.sampled_from(["", "V: ", "parts: ", "gamma: ", "bandit: {a: ", "prior: ", "episodes: [["]), AWKWARD)
def test_no_text_gives_a_traceback(start, text):
    assert all(isinstance(each, Question | InputError) for each in load_each(f"examprep: 1\n{start}{text}"))


def test_the_schema_describes_the_keys_as_they_are_written():
    found = schema()
    assert found["required"] == ["examprep"]
    assert {"lambda", "bandit", "parts"} <= set(found["properties"])
    assert "continue" in found["$defs"]["Part"]["properties"]


@pytest.mark.parametrize("sign", ["|", "", ">", ">-"])
def test_a_picture_keeps_its_rows_and_walls(sign):
    [question] = load(f"examprep: 1\ngrid:\n  picture: {sign}\n    S . +1\n    # . -1\nparts: [{{ask: V}}]")
    assert question.grid.picture.splitlines() == ["S . +1", "# . -1"]


def test_blanks_are_written_back_where_they_stood():
    body = "n:\ntitle:\nc: null\nmodel: [{state: A, next: }]\nparts: [{marks: , V: {A: ?}, ask: [{find: V, sweeps: }]}]"
    [question] = load(f"examprep: 1\n{body}")
    for each in (question, *load(dump([question]))):
        assert (set(each.blanks), set(each.parts[0].blanks)) == ({"n", "model.0.next"}, {"V.A", "ask.0.sweeps"})


def test_a_lacking_name_may_hold_a_dot():
    assert load(dump([Question(V={"A": sympy.S.One})], [["V.(0.5, 1)"]]))[0].blanks == ["V.(0.5, 1)"]


MODEL = "model: [{state: low, action: go, next: high}, {state: high, action: go, next: low}]\n"


def steps(*states):
    return f"episodes: {json.dumps([[{'state': state, 'reward': 1} for state in states]])}"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (MODEL + "V: {High: 5}", "line 3, the states `high` and `High`"),
        (MODEL + "parts: [{ask: V(Low)}]", "line 3, the states `Low` and `low`"),
        (MODEL + "initial: 0\nparts: [{V: {hihg: 5}}]", "line 4, there is no state `hihg`.*mean `high`"),
        (MODEL + "policy: {lwo: go, '*': go}", "no state `lwo`.*mean `low`"),
        ("actions: [left, right]\nQ: {s: {rihgt: 1}}", "line 3, there is no action `rihgt`.*mean `right`"),
        (steps("A", "B", "A", "Bb"), "line 2, the state `Bb` is used only once, and looks like `B`"),
        (steps("s1", "s2", "s1", "s22"), "the state `s22` is used only once, and looks like `s2`"),
        ("initial: 0\nV: {s1: 1, s2: 2}\n" + steps("s1", "s23"), "line 4, the state `s23`.*like `s2`"),
        ("V: {A: 1, B: 2}\n" + steps("A", "b"), "line 3, the state `b` is used only once"),
        ("terminal: [goal]\n" + steps("A", "gaol"), "line 3, the state `gaol`.*like `goal`"),
        ("V: {kitchen: 1}\n" + steps("kitchen", "kitchin"), "`kitchin`.*like `kitchen`"),
        ("Q: {s: {left: 1, right: 2}, t: {left: 3, rigt: 4}}\npolicy: {s: right}", "the action `rigt`"),
        ("V: {s_1: 4}\n" + steps("s1", "s2", "s1"), "`s1` and `s_1` differ only in spaces or underscores"),
        ("V: {'(1,2)': 4}\n" + steps("(1, 2)", "(1, 2)"), "differ only in spaces"),
        ("Q: {go: {A: 1}}\nepisodes: [[{state: A, action: go, reward: 1}]]", "`go` stands where Q has its states"),
        ("bandit: {a1: {}}\nhistory: [{arm: A1}]", "the arms `A1` and `a1`"),
    ],
)
def test_a_misspelt_name_is_doubted_once(body, words):
    [question] = load(f"examprep: 1\n{body}" + "\nparts: [{ask: V}]" * ("parts" not in body))
    assert re.search(words, question.parts[0].doubts[0])
    assert len(load(dump([question]))[0].parts[0].doubts) == 1


@pytest.mark.parametrize(
    "body",
    [
        "V: {s: 1, S: 2}",
        "Q: {Left: {left: 1}}",
        steps("s1", "s2", "s12", "s13", "s", "s'", "3", "-3"),
        steps(*(f"s{number}" for number in range(1, 12))),
        steps("s1", "s5", "s15"),
        steps("roomA", "roomB", "east", "west", "rest", "1_12", "11_2"),
        steps("low", "slow", "low", "slow"),
        "states: [B, Bb]\n" + steps("B", "Bb"),
        "text: It goes from B to Bb.\n" + steps("B", "Bb"),
        "grid: {picture: '. G'}\nV: {'(1,1)': 0}\nparts: [{ask: 'V((1, 1))'}]",
        "actions: [up, down]\nQ: {s: {best: 1}}",
        MODEL + "initial: 0\nV: {low: 1, high: 2, spare: 3}",
        "parts: [{V: {home: 1}}, {V: {Home: 1}}]",
    ],
)
def test_names_that_may_be_meant_are_kept(body):
    [question] = load(f"examprep: 1\n{body}" + "\nparts: [{ask: V}]" * ("parts" not in body))
    assert not any(part.doubts for part in question.parts)


def test_an_episode_without_its_own_brackets_is_explained():
    with pytest.raises(InputError, match="each episode needs brackets"):
        load(f"{CLEAN}episodes: [{{state: A, reward: 1}}]")


def test_single_letters_may_differ_in_case_alone():
    [question] = load(f"examprep: 1\n{steps('a', 'A', 'A')}\nparts: [{{ask: V}}]")
    assert not question.parts[0].doubts


def test_a_forgotten_comma_is_no_subtraction():
    [question] = load("examprep: 1\nrewards: [1, 2 -3]\nparts: [{ask: return}]")
    assert question.parts[0].doubts[0].startswith("On line 2, `2 -3` may lack a comma")
    assert load("examprep: 1\nrewards: [2 - 3, 2-3]")[0].rewards == [-1, -1]
