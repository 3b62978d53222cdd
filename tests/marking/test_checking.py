import json
from fractions import Fraction
from functools import cache

import pypdfium2
import pytest
from click.testing import CliRunner

import examprep
from examprep.api.inputs import parse_one
from examprep.cli import main
from examprep.errors import InputError
from examprep.marking.answers import at_a_prompt
from examprep.marking.feedback import render_marks
from examprep.marking.marker import mark
from examprep.marking.scheme import Scheme
from examprep.solving.engine import solve

UPDATE = """examprep: 1
method: q-learning
alpha: 0.2
gamma: 0.9
Q: {s: {a: 2, b: 6}, t: {left: 3, right: 5}}
episodes: [[{state: s, action: a, reward: 1, next: t, next_action: left}]]
parts:
  - {label: a, ask: td_error}
  - {label: b, ask: "Q(s, a)"}
  - {label: c, ask: ["Q(s, a)", {find: "Q(s, a)", method: sarsa}]}
  - {label: d, ask: rule, method: sarsa}
  - {label: e, ask: rule}
"""
TWO_STATES = """examprep: 1
gamma: 0.9
model:
  - {state: x, action: stay, next: x, reward: 1}
  - {state: x, action: switch, next: y, reward: 0}
  - {state: y, action: stay, next: y, reward: 3}
  - {state: y, action: switch, next: x, reward: 0}
parts:
  - {ask: V, method: value-iteration, initial: 0, sweeps: 2}
  - {ask: V(x), continue: true, sweeps: 1}
  - {ask: [V, policy], method: optimal}
"""
SHEET = "1. R = 0.5*3 = 1.5\n2. UCB(a1) = 1.66, UCB(a2) = 1.43, so a1\n3. Beta(5,2) and Beta(2,3); a1 is more likely\n"


@cache
def scheme(question):
    return Scheme(parse_one(question))


def part(question, id, typed, earlier=None, **options):
    marks = mark(scheme(question), {**(earlier or {}), id: typed}, **options)
    return next(each for each in marks.parts if each.id == id)


def verdicts(marks):
    return " ".join(item.verdict for item in marks.items if item.out_of)


def slips(marks):
    return [slip.id for slip in marks.slips]


def test_a_slip_is_named_and_costs_once(bandit):
    data = examprep.check(bandit, SHEET).to_data()
    assert (data["score"], data["out_of"]) == (5.5, 7)
    assert [(each["label"], each["score"]) for each in data["parts"]] == [("1", 1), ("2", 1.5), ("3", 3)]
    assert [(item["quantity"], item["of"], item["verdict"], item["slips"]) for item in data["parts"][1]["items"]] == [
        ("ucb", ["a1"], "wrong", ["ucb-true-means"]),
        ("ucb", ["a2"], "wrong", ["ucb-true-means"]),
        ("choice", [], "right", []),
    ]


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        ("1", "Δ_2 = 0.75 - 0.25 = 0.5\nR_T = 0.5*3\n    = 1.5"),
        ("1", "Arm 1 is the best. Arm 2 was pulled 3 times with a gap of 0.5. The regret is 1,5."),
        ("2", "1.71 1.51 a1"),
        ("2", "1,71; 1,51; arm 1"),
        ("2", "a2: 1.51, a1: 1.71 -> a1"),
        ("2", "a1 (1.71 vs 1.51)"),
        ("2", "1.51 < 1.71 so the first arm"),
        ("2", "UCB_2 = 1.51, UCB_1 = 1.71, play arm 1"),
        ("2", "a1: mean = 0.8, bonus = 0.91, UCB = 1.71\na2: mean = 0.33, bonus = 1.18, UCB = 1.51\nUCB1 plays a1."),
        ("2", "The index of arm 1 is 1.71 and the index of arm 2 is 1.51, so UCB1 picks arm 1."),
        ("1", "The pulls are 5 and 3, total regret = 1.5"),
        ("2", "| arm | mean | UCB |\n|---|---|---|\n| a1 | 0.8 | 1.71 |\n| a2 | 0.33 | 1.51 |\n\na1 has the top index"),
        ("2", "arm\ta1\ta2\nUCB\t1.71\t1.51\nso a1"),
        ("2", "arm  n  UCB\n1    5  1.712\n2    3  1.511\npick arm 1"),
        ("2", "Arm 1\nmean 4/5\nUCB = 1.71\nArm 2\nmean 1/3\nUCB = 1.51\nAnswer: arm 1"),
        ("2", "The means are 0.8 and 0.33. Adding the bonuses gives 1.71 and 1.51. Arm 1 is pulled next."),
        ("2", "UCB = [1.712, 1.511], argmax = 1"),
        ("2", "{'a1': 1.712, 'a2': 1.511}\na1"),
        ("2", "a1 (1.71) beats a2 (1.51)"),
        ("3", "(5,2) (2,3)\na1"),
        ("3", r"$\alpha_1=5, \beta_1=2$; $\alpha_2=2, \beta_2=3$; a1"),
        ("2", "1.737, 1.544, a1"),  # ln 9, the coming round
        ("2", "1.710, 1.513, a1"),  # the paper's rounded bonuses
        ("2", ["1.712", "1/3 + sqrt(2 ln 8 / 3)", "1"]),
        ("3", "a2: Beta(2,3), a1: Beta(5,2). Thompson probably plays a1, but a2 can still be played"),
        ("3", "a1: alpha=5, beta=2; a2: alpha=2, beta=3; a1 (88%)"),
        ("3", "θ_1 ~ Beta(5,2), θ_2 ~ Beta(2,3), P(a1) = 0.5, so a1"),  # a value that was not asked costs nothing
    ],
)
def test_right_answers_in_any_layout(bandit, id, typed):
    marks = part(bandit, id, typed)
    assert marks.score == marks.out_of, marks


@pytest.mark.parametrize(
    ("id", "typed", "expected", "score"),
    [
        ("1", "1.5, 3", "unreadable", 0),
        ("1", "R = 3\nR = 1.5", "unreadable", 0),
        ("1", "1.5. This is wrong", "unreadable", 0),
        ("1", "my first guess was 3, regret = 1.5", "unreadable", 0),
        ("1", "0.5*3 = 2.5", "wrong", 0),
        ("1", "0.5*4 = 1.5", "unreadable", 0),
        ("1", "quite low", "unreadable", 0),
        ("1", "2024-03-02", "unreadable", 0),
        ("1", "-", "blank", 0),
        ("1", "0", "wrong", 0),
        ("2", "a1", "blank blank right", 1),
        ("2", "1.7, 1.5, a1", "coarse coarse right", 1),
        ("2", "1.51, 1.71, a1", "unreadable unreadable right", 1),
        ("2", "1.2, 1.9, so a2", "wrong wrong follow-through", 1),
        ("2", "1.9, 1.2, so a2", "wrong wrong wrong", 0),
        ("2", "1.9, 1.9, so a2", "wrong wrong wrong", 0),
        ("2", "1.71, 1.51, a1 or a2", "right right unreadable", 2),
        ("2", "1.71, 1.51, so not a1", "right right unreadable", 2),
        ("2", "UCB(a1) = 1.71 or 1.66, UCB(a2) = 1.51, a1", "unreadable right right", 2),
        ("3", "B(2,5), B(3,2), a2", "wrong wrong follow-through", 1.5),
        ("3", "Beta(5,2), Beta(4,1), Beta(2,3), a1", "unreadable unreadable right", 1),
    ],
)
def test_verdicts(bandit, id, typed, expected, score):
    marks = part(bandit, id, typed)
    assert (verdicts(marks), marks.score) == (expected, score)


@pytest.mark.parametrize(
    ("id", "typed", "slip"),
    [
        ("1", "5.25", "regret-counts-best-arm"),
        ("1", "-4.5", "regret-without-best-total"),
        ("2", "1.401, 1.109, a1", "ucb-log-10"),
        ("2", "1.63, 1.72, a2", "ucb-no-root"),
        ("2", "1.687, 1.460, a1", "ucb-true-means"),  # with ln 9 as well
        ("3", "Beta(4,1), Beta(1,2), a1", "beta-no-prior"),
    ],
)
def test_slips(bandit, id, typed, slip):
    assert slips(part(bandit, id, typed)) == [slip]


def test_says_when_no_slip_fits(bandit):
    assert part(bandit, "1", "17").items[0].note == "No known slip gives this."


def test_lists_every_slip_that_fits():
    question = "examprep: 1\ngamma: 0.9\nrewards: [2, 1, 3]\nparts: [{ask: return}]"
    assert len(slips(part(question, "1", "5.6"))) == 2


@pytest.mark.parametrize(
    "typed",
    ["G_2 = 3, G_1 = 3.7, G_0 = 5.33", "γ is applied twice: 2 + 0.9 + 2.43 = 5.33", "5.33, lower than the sum of 6"],
)
def test_other_numbers_on_the_way_are_no_hedge(typed):
    assert part("examprep: 1\ngamma: 0.9\nrewards: [2, 1, 3]\nparts: [{ask: return}]", "1", typed).score == 1


def test_follow_through_into_a_later_part():
    assert verdicts(part(UPDATE, "b", "3.4", {"a": "7"})) == "follow-through"  # 2 + 0.2 × 7
    assert verdicts(part(UPDATE, "b", "3.4")) == "wrong"
    assert verdicts(part(TWO_STATES, "2", "7.2", {"1": "V(x) = 2.7, V(y) = 8"})) == "follow-through"  # 0.9 × 8


def test_an_arithmetic_slip_is_pointed_out_and_followed_through():
    assert "5.5 - 2 does not equal 2.5" in part(UPDATE, "a", "5.5 - 2 = 2.5").items[0].note
    assert verdicts(part(UPDATE, "b", "2.5", {"a": "5.5 - 2 = 2.5"})) == "follow-through"  # 2 + 0.2 × 2.5


def test_follow_through_where_a_later_part_works_the_same_value_out_again():
    question = """examprep: 1
gamma: 0.9
V: {X: 5}
model: [{state: s, action: go, next: X, reward: 1}, {state: s, action: quit, reward: 4}]
parts: [{ask: "Q(s, go)"}, {ask: [V(s), policy(s)], method: optimal}]"""
    assert verdicts(part(question, "2", "quit, with value 4", {"1": "3.9"})) == "follow-through follow-through"
    assert verdicts(part(question, "2", "4, quit", {"1": "5.5"})) == "wrong wrong"


def test_a_slip_repeated_in_a_later_part_costs_no_more_and_says_so():
    marks = part(UPDATE, "e", "Q + α(r + max Q' - Q)", {"a": "4"})  # no γ, twice
    assert (marks.score, marks.items[0].outcome) == (1, "same slip again")


def test_restated_starting_values_are_not_the_answer():
    question = """examprep: 1
method: td
alpha: 0.5
gamma: 1
V: {A: 1, B: 2}
episodes: [[{state: A, reward: 1}, {state: B, reward: 6}]]
parts: [{ask: [V(A), V(B)]}]"""
    assert verdicts(part(question, "1", "At first V(A)=1, V(B)=2.\nAfterwards:\nV(A) 2\nV(B) 4")) == "right right"
    assert verdicts(part(question, "1", "V(A)=1, V(B)=2.\nA 2\nB 4")) == "unreadable unreadable"


def test_no_follow_through_from_a_value_that_makes_it_trivial():
    assert part(UPDATE, "b", "2", {"a": "0"}).score == 0


def test_a_wrong_line_of_working_earns_no_follow_through_and_is_found():
    marks = part(UPDATE, "b", "Q(s,a) = 2\ntarget = 1 + 0.9*3 = 3.7\nδ = 1.7\nQ(s,a) = 2.34")
    assert (marks.score, marks.first_wrong_line, slips(marks)) == (
        0,
        "target = 1 + 0.9*3 = 3.7",
        ["action-taken-for-max"],
    )


def test_working_rounded_along_the_way():
    question = """examprep: 1
method: td
alpha: 1/3
gamma: 1
initial: 0
repeat: 2
episodes: [[{state: A, reward: 1}]]
parts: [{ask: V(A)}]"""
    assert part(question, "1", "0.553").score == 0  # 5/9, or 0.555 from 0.333, or 0.55 from 0.33
    assert part(question, "1", "0.5555").score == 1
    assert "rounded" in part(question, "1", "0.550").items[0].note


@pytest.mark.parametrize("typed", ["2.7, 2.34", "SARSA: 2.34, Q-learning: 2.7", "2.34 (SARSA), 2.7 (Q-learning)"])
def test_one_value_by_two_methods(typed):
    assert verdicts(part(UPDATE, "c", typed)) == "right right"


def test_arms_that_are_numbered():
    question = """examprep: 1
bandit: {1: {rewards: [1, 1, 0, 1, 1]}, 2: {rewards: [0, 1, 0]}}
parts: [{ask: ucb}]"""
    for typed in ("1.71, 1.51, 1", "1: 1.71, 2: 1.51, so 1", "UCB(2) = 1.51; UCB(1) = 1.71; choice = 1"):
        assert verdicts(part(question, "1", typed)) == "right right right"


def test_lists_of_steps():
    question = """examprep: 1
bandit: {1: {}, 2: {}}
initial: 0
history: [{arm: 1, reward: 1}, {arm: 2, reward: 0}, {arm: 2, reward: 0}]
parts: [{ask: [exploratory, possibly-exploratory]}]"""
    assert verdicts(part(question, "1", "possibly: 1, 2, 3\ndefinitely: steps 3 and 2")) == "right right"
    assert verdicts(part(question, "1", ["2", "{1, 2, 3}"])) == "wrong right"


def test_another_entry_is_not_taken_for_the_one_asked():
    assert verdicts(part(UPDATE, "b", "Q(s,b) = 2.7")) == "unreadable"


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        ("1", "V(x) = 1, V(y) = 3\nV(x) = 2.7, V(y) = 5.7"),
        ("1", "V = [2.7, 5.7]"),
        ("1", "V(x): 1 -> 2.7\nV(y): 3 -> 5.7"),
        ("3", "27, 30, switch, stay"),
        ("3", "V*(y) = 30, V*(x) = 27; stay in y, switch in x"),
        ("3", "V = (27, 30), π(x) = switch, y -> stay"),
    ],
)
def test_tables_and_policies(id, typed):
    assert part(TWO_STATES, id, typed).score == 1


@pytest.mark.parametrize(
    ("id", "typed", "expected"),
    [
        ("d", "Q(s,a) <- Q(s,a) + alpha*(r + gamma*Q(s',a') - Q(s,a))", []),
        ("d", r"Q(S_t,A_t) \gets (1-\alpha)Q(S_t,A_t) + \alpha\left[R_{t+1} + \gamma Q(S_{t+1},A_{t+1})\right]", []),
        ("d", "Q += α δ, where δ = r + γQ' - Q", []),
        ("e", "Q[s][a] += alpha*(r + gamma*max(Q[s']) - Q[s][a])", []),
        ("d", "Q(s,a) ← (1-α)Q(s,a) + α[r + γ max_a' Q(s',a')]", ["max-in-sarsa"]),
        ("e", "Q(s,a) + α(r + γ Q(s',a') - Q(s,a))", ["action-taken-for-max"]),
        ("d", "Q(s,a) = Q(s,a) + α(r + γQ(s',a'))", ["old-value-not-subtracted"]),
        ("d", "Q + α(r + Q' - Q)", ["target-without-gamma"]),
    ],
)
def test_typed_update_rules(id, typed, expected):
    marks = part(UPDATE, id, typed)
    assert (marks.score, slips(marks)) == (0 if expected else 1, expected)


def test_the_ucb_rule():
    question = "examprep: 1\nparts: [{ask: rule, method: ucb}]"
    assert part(question, "1", "UCB(a) = Q(a) + sqrt(2 ln t / N(a))").score == 1
    assert slips(part(question, "1", r"\bar{x}_i + \sqrt{\ln t / n_i}")) == ["ucb-no-2"]


def test_symbolic_answers():
    question = "examprep: 1\ngamma: gamma\nrewards: [5]\nforever: [1]\nparts: [{ask: return}]"
    assert part(question, "1", "G = 5 + γ + γ² + ... = 5 + γ/(1-γ)").score == 1
    assert verdicts(part(question, "1", "5 + 1/(1-γ)")) == "wrong"


def test_multiple_choice():
    question = "examprep: 1\ngamma: 0.5\nrewards: [4, 2]\nparts: [{ask: return, options: {A: '6', B: '5', C: none}}]"
    assert [verdicts(part(question, "1", typed)) for typed in ("B", "(a)", "C", "5")] == [
        "right",
        "wrong",
        "wrong",
        "right",
    ]


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json"])
def test_the_right_answer_is_kept_back(bandit, format):
    def page(**options):
        return render_marks(mark(scheme(bandit), {"2": "1.66, 1.43, a1"}, **options), format)

    assert not any(secret in page(hints=99) for secret in ("1.712", "1.510", "Beta(5, 2)"))
    assert "1.712" in page(reveal=True)


def test_hints_come_a_step_at_a_time_from_where_it_went_wrong():
    typed = "target = 5.5\nQ(s,a) = 9"
    assert part(UPDATE, "b", typed, hints=1).hints == ["TD error: δ = target - old"]
    assert part(UPDATE, "b", typed, {"a": "3.5"}, hints=2).hints[1] == "δ = 5.5 - 2 = 3.5"
    assert part(UPDATE, "b", "2.7", hints=2).hints == []


def test_a_hint_keeps_back_the_answer_to_another_part():
    assert "3.5" not in " ".join(part(UPDATE, "b", "9", {"a": "7"}, hints=99).hints)


@pytest.mark.parametrize(
    ("rules", "typed", "score"),
    [
        ("marking: {points: {2: [2, 2, 0.5]}}", "1.71, 9, a2", Fraction(5, 2)),
        ("marking: {decimals: 3}", "1.712, 1.51, a1", 2),
        ("marking: {decimals: 3, coarse_credit: 0.5}", "1.712, 1.51, a1", Fraction(5, 2)),
        ("marking: {tolerance: 0.02}", "1.7, 1.5, a1", 3),
        ("marking: {slip_credit: {ucb-true-means: 0.25}}", "1.66, 1.43, a1", Fraction(7, 4)),
        ("marking: {follow_through: false}", "1.63, 1.72, a2", 0),
        ("conventions: {ucb-time: pulls}", "1.737, 1.544, a1", 1),
    ],
)
def test_the_teachers_rules(bandit, rules, typed, score):
    assert part(bandit + rules, "2", typed).score == score


@pytest.mark.parametrize(
    "rules", ["{points: {2: [1]}}", "{points: {9: [1]}}", "{slip_credit: {nope: 1}}", "{tolerance: -1}"]
)
def test_rules_that_make_no_sense_are_refused(bandit, rules):
    with pytest.raises(InputError, match="marking"):
        scheme(f"{bandit}marking: {rules}")


def test_an_essay_carries_no_marks_and_blocks_nothing():
    question = "examprep: 1\ngamma: 0.5\nrewards: [4, 2]\nparts: [{kind: essay, marks: 2}, {ask: return}]"
    marks = examprep.check(question, {1: "Because it explores.", 2: 5})
    assert (marks.score, marks.out_of) == (1, 1)
    assert marks.parts[0].note.startswith("Not marked")


def test_the_command_reads_a_file_or_prompts(bandit, tmp_path):
    (question := tmp_path / "q.yaml").write_text(bandit)
    (answers := tmp_path / "a.txt").write_text(SHEET + "<b>#panic()</b>")
    run = CliRunner().invoke(main, ["check", str(question), str(answers), "--format", "json"])
    assert json.loads(run.stdout)["parts"][1]["score"] == 1.5
    run = CliRunner().invoke(main, ["check", str(question), "-f", "json"], input="?\n3/2\n1.71\n\narm 1\nB(5,2)\n")
    assert (json.loads(run.stdout)["score"], run.exit_code) == (4, 0)
    assert "Best mean" in run.stderr
    CliRunner().invoke(main, ["check", str(question), str(answers), "-o", str(tmp_path / "marks.pdf")])
    text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "marks.pdf"))
    assert "true means" in text
    assert "<b>#panic()</b>" in text
    run = CliRunner().invoke(main, ["check", str(question), "missing.txt"])
    assert (run.exit_code, "no such file" in run.stderr) == (1, True)


def test_two_methods_that_agree_are_still_told_apart_by_name():
    question = """examprep: 1
alpha: 0.5
gamma: 1
Q: {s: {a: 0}, t: {a: 2, b: 1}}
episodes: [[{state: s, action: a, reward: 4, next: t, next_action: a}]]
parts: [{ask: [{find: "Q(s, a)", method: sarsa}, {find: "Q(s, a)", method: q-learning}]}]
"""
    (part,) = examprep.check(question, "Q-learning: 5, SARSA: 3").parts  # both are 0 + 0.5 (4 + 2 - 0) = 3
    assert [(item.name, item.verdict) for item in part.items] == [
        ("Q(s, a) by sarsa", "right"),
        ("Q(s, a) by q-learning", "wrong"),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "a2 {}, a1 {}",
        "arm 2 {} and arm one {}",
        "second arm {}, first arm {}",
        "A2 {} A1 {}",
        "{} for a2, {} for a1",
        "{} a2 {} a1",
        "For arm 2, {}. For arm 1, {}.",
        "a2\n{}\na1\n{}",
        "a2 and a1 have {} and {} respectively",
        "{} and {} for a2 and a1",
    ],
)
@pytest.mark.parametrize(("id", "first", "second"), [("2", "1.71", "1.51"), ("3", "Beta(5,2)", "Beta(2,3)")])
def test_a_name_beside_a_value_outranks_the_order(bandit, layout, id, first, second):
    assert verdicts(part(bandit, id, layout.format(second, first) + "\nso a1")) == "right right right"
    swapped = part(bandit, id, layout.format(first, second) + "\nso a1")
    assert verdicts(swapped) == "wrong wrong right"
    assert "wrong way round" in swapped.items[0].note


@pytest.mark.parametrize(
    ("id", "typed", "expected"),
    [
        ("3", "beta(5,2) beta(2,3) a1", "right right right"),
        ("3", "Beta(5,2), Beta(2,3) a1", "right right right"),
        ("3", "arm 2 alpha=2 beta=3, arm 1 alpha=5 beta=2, so a1", "right right right"),
        ("3", "mu2 ~ Beta(5,2), mu1 ~ Beta(2,3), so a1", "wrong wrong right"),
        ("3", "The prior is Beta(1,1). Beta_2(2,3), Beta_1(5,2), so a1", "right right right"),
        ("3", "a1 Beta(5,2), a3 Beta(2,3), so a1", "right unreadable right"),
        ("2", "a1, 1.71, 1.51", "right right right"),
        ("2", "a2, 1.71 for a1, 1.51 for a2", "right right wrong"),
        ("2", "a1 because 1.51 for a2 vs 1.71 for a1", "right right right"),
        ("2", "left: 1.71, right: 1.51, so a1", "unreadable unreadable right"),
        ("2", "both 1.71, so a1", "right wrong right"),
    ],
)
def test_names_among_values_and_a_choice(bandit, id, typed, expected):
    assert verdicts(part(bandit, id, typed)) == expected


@pytest.mark.parametrize(
    "layout",
    [
        "With SARSA I get {} and with Q-learning {}",
        "sarsa {}, q learning {}",
        "on-policy: {}, off-policy: {}",
        "SARSA: {}, Q: {}",
        "SARSA\ntarget = 3.7\nQ = {}\nQ-learning\ntarget = 5.5\nQ = {}",
        "SARSA uses left, so {}. Q-learning uses the max, so {}.",
    ],
)
def test_each_method_has_its_own_value_and_its_own_slip(layout):
    assert verdicts(part(UPDATE, "c", layout.format(2.34, 2.7))) == "right right"
    found = [[slip.id for slip in item.slips] for item in part(UPDATE, "c", layout.format(2.7, 2.34)).items]
    assert found == [["action-taken-for-max"], ["max-in-sarsa"]]


def test_two_values_for_one_method_are_a_hedge():
    assert verdicts(part(UPDATE, "c", "Q-learning: 2.7\nSARSA: 2.7, 2.34")) == "right unreadable"


@pytest.mark.parametrize(
    "typed", ["B 4, A 2", "VB = 4, VA = 2", "A=2, B=4", "V(B), V(A) = 4, 2", "Step 1: 2, Step 2: 4"]
)
def test_states_beside_their_values(typed):
    question = """examprep: 1
method: td
alpha: 0.5
gamma: 1
V: {A: 1, B: 2}
episodes: [[{state: A, reward: 1}, {state: B, reward: 6}]]
parts: [{ask: [V(A), V(B)]}]"""
    assert verdicts(part(question, "1", typed)) == "right right"


@pytest.mark.parametrize(
    ("gamma", "name", "typed", "expected"),
    [
        ("gamma", "G in terms of γ", "G = 1 + 2γ + 4γ² = 3", "right right"),
        ("gamma", "G in terms of γ", "3; 1 + 2γ + 4γ²", "right right"),
        ("gamma", "G in terms of γ", "G = 1 + 2γ + 4γ², which is 3 for γ = 1/2", "right right"),
        ("gamma", "G in terms of γ", "G = 1 + 2γ + 4γ² = 4", "right wrong"),
        ("gamma", "G in terms of γ", "G = 3", "blank right"),
        ("0.9", "G with γ = 0.9", "γ=0.5: 3, γ=0.9: 6.04", "right right"),
        ("0.9", "G with γ = 0.9", "G(0.5) = 6.04, G(0.9) = 3", "wrong wrong"),
    ],
)
def test_one_value_under_two_settings(gamma, name, typed, expected):
    asks = f"[{{find: return, gamma: {gamma}}}, {{find: return, gamma: 0.5}}]"
    marks = part(f"examprep: 1\nrewards: [1, 2, 4]\nparts: [{{ask: {asks}}}]", "1", typed)
    assert ([item.name for item in marks.items], verdicts(marks)) == ([name, "G with γ = 0.5"], expected)


@pytest.mark.parametrize("typed", ["1.2.3 T(x,go,x)=0, T(x,go,y)=1", "1.2.3. P(y|x,go) = 1, P(x|x,go) = 0"])
def test_estimated_transitions_under_a_dotted_label(typed):
    question = """examprep: 1
method: model-based
episodes: [[{state: x, action: go, reward: 1, next: y}]]
parts: [{label: 1.2.2, kind: essay}, {label: 1.2.3, ask: ["P(x, go, y)", "P(x, go, x)"]}]"""
    assert examprep.check(question, typed).score == 1


WHICH_ARM = """examprep: 1
bandit: {0: {rewards: [1, 1, 0, 1, 1]}, 1: {rewards: [0, 1, 0]}}
parts:
  - ask: [{find: choice, method: ucb}]
    options: {A: UCB1 plays arm A_t = 0, B: UCB1 plays arm A_t = 1, C: Don't know.}
"""


@pytest.mark.parametrize(
    ("expected", "answers"),
    [
        (
            "right",
            ["A", "The answer is (a).", "A. UCB1 plays arm A_t = 0", "A, as 1.71 > 1.51", "1.71, 1.51 so A", "0"],
        ),
        ("wrong", ["B", "B) arm 1", "arm 1"]),
        ("unreadable", ["A or B", "A, B", "A. arm 1"]),
        ("blank", ["C"]),
    ],
)
def test_options_that_are_sentences(expected, answers):
    for typed in answers:
        (marks,) = mark(scheme(WHICH_ARM), typed).parts
        assert (verdicts(marks), marks.score, marks.slips) == (expected, expected == "right", []), typed


def test_the_solution_names_an_option_that_is_a_sentence():
    assert solve(parse_one(WHICH_ARM)).parts[0].option == "A"
    assert solve(parse_one(WHICH_ARM.replace("plays", "never plays"))).parts[0].option is None


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("{A: '5.3', B: '6'}", "right wrong"),  # 5.33
        ("{A: '6', B: None of these}", "wrong right"),
        ("{A: '6', B: '7'}", "unreadable unreadable"),
        ("{A: it is positive, B: it is negative}", "unreadable unreadable"),
    ],
)
def test_a_letter_is_marked_only_where_an_option_matches(options, expected):
    question = f"examprep: 1\ngamma: 0.9\nrewards: [2, 1, 3]\nparts: [{{ask: return, options: {options}}}]"
    assert " ".join(verdicts(part(question, "1", letter)) for letter in "AB") == expected


def test_a_number_cut_short_is_wrong():
    pairs = [("1.9", "1"), ("2.75", "2"), ("0.68", "0.6"), ("1.9", "2"), ("1.76", "1.7")]
    assert [examprep.compare(*pair).verdict for pair in pairs] == ["wrong", "wrong", "wrong", "coarse", "coarse"]
    assert str(examprep.Precision(decimals=1, figures=None)).endswith("at least 1 decimal")


def test_the_first_hint_is_the_step_that_the_slip_replaced(bandit):
    assert part(bandit, "2", "1.66, 1.43, a1", hints=1).hints[0].startswith("Sample mean")


def test_commas_that_do_two_jobs(bandit):
    assert "a space or a semicolon" in part(bandit, "2", "1,71,1,51,a1").items[0].note


def test_a_prompt_takes_a_letter_but_no_arm_that_is_not_there(bandit):
    indices, lettered = scheme(bandit).parts[1], scheme(WHICH_ARM).parts[0]
    assert at_a_prompt(indices, indices.items[2], "a3").reason == "a3 is not one of the choices"
    assert not at_a_prompt(indices, indices.items[2], "arm 2").reason
    assert not at_a_prompt(lettered, lettered.items[0], "B").reason


@pytest.mark.parametrize("layout", ["posterior(tin) = {}, posterior(gold) = {}", "Tin ends at {} and gold at {}"])
def test_arms_named_by_words_may_stand_around_a_beta(layout):
    question = "examprep: 1\nbandit: {gold: {rewards: [1, 1]}, tin: {rewards: [0]}}\nparts: [{ask: posterior}]"
    assert verdicts(part(question, "1", layout.format("Beta(1, 2)", "Beta(3, 1)"))) == "right right"


def verdicts_of(question, answer):
    return [item.verdict for item in examprep.check(question, answer).parts[0].items]


@pytest.mark.parametrize(
    ("answer", "middle"),
    [("0.033, 0.933, 0.033", "right"), ("0.05, 0.9, 0.05", "right"), ("0.033, 0.9, 0.033", "wrong")],
)
def test_one_convention_must_give_all_the_values_of_a_part(answer, middle):
    arms = "bandit: {a: {estimate: 1}, b: {estimate: 3}, c: {estimate: 2}}"
    question = f"examprep: 1\nmethod: epsilon-greedy\nepsilon: 0.1\n{arms}\nparts: [{{ask: probability}}]"
    assert verdicts_of(question, answer) == ["right", middle, "right"]


def test_a_slip_that_gives_the_key_is_not_blamed_for_rounding():
    arms = "bandit: {a: {rewards: [1, 0, 1, 1, 0, 1]}, b: {rewards: [0, 1, 0, 1]}}"  # 1/2 + √(2 ln 10 / 4) = 1.573
    question = f"examprep: 1\n{arms}\nparts: [{{ask: ucb(b)}}]\nmarking: {{decimals: 3}}"
    assert verdicts_of(question, "1.57") == ["coarse"]


def test_a_slip_in_a_return_reaches_one_of_a_single_reward():
    episode = "episodes: [[{state: A, reward: 2}, {state: A, reward: 4, next: end}]]\nterminal: [end]"
    question = f"examprep: 1\nmethod: every-visit-mc\ngamma: 0.5\n{episode}\nparts: [{{ask: V(A)}}]"
    [item] = examprep.check(question, "2").parts[0].items  # the mean of 0.5·(2 + 0.5·4) and 0.5·4
    assert "return-first-discounted" in [slip.id for slip in item.slips]


TWO_ARMS = "Arm A has been pulled 6 times with average reward 0.5, and arm B 2 times with average reward 0.25. t = 8.\n"
DRAWS = """examprep: 1
bandit: {A: {prior: [2, 1], draw: 0.3}, B: {prior: [1, 1], draw: 0.8}}
parts: [{ask: choice, method: thompson}, {ask: posterior, text: "%s"}]"""


@pytest.mark.parametrize(
    ("asked", "answers", "scores"),
    [
        (["Compute the UCB1 index of each arm.", "Which arm is pulled next?"], ["1.33, 1.69", "B"], [1, 1]),
        (["Compute the UCB1 index of each arm.", "Which arm is pulled next?"], ["1.33, 1.09", "A"], [0.5, 1]),
        (["Compute the UCB1 index of each arm."], ["A: 1.33, B: 1.69, so B"], [1]),
        (["Which arm does UCB1 pull next?"], ["B"], [1]),
        (["Which arm does UCB1 pull next?"], ["UCB(A) = 1.33, UCB(B) = 1.69, so B"], [1]),
        (["Which arm does UCB1 pull next?"], ["UCB(A) = 1.1, UCB(B) = 1.9, so B"], [0.5]),
        (["Which arm does UCB1 pull next? Show your working."], ["B"], [1 / 3]),
        (["Compute the UCB1 indices. Which arm is pulled next?"], ["1.33, 1.69"], [2 / 3]),
    ],
)
def test_a_part_is_marked_on_what_its_words_ask(asked, answers, scores):
    question = TWO_ARMS + "\n".join(f"({label}) {words}" for label, words in zip("ab", asked, strict=False))
    marks = examprep.check(question, "\n".join(f"{label}. {text}" for label, text in zip("ab", answers, strict=False)))
    assert [float(part.score) for part in marks.parts] == pytest.approx(scores)


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("Give its posterior.", "B"),
        ("Had A been played, what is its posterior?", "A"),
        ("Give each arm its Beta.", "AB"),
    ],
)
def test_its_posterior_is_that_of_one_arm(words, values):
    assert [item.of for item in examprep.check(DRAWS % words, {}).parts[1].items] == [(arm,) for arm in values]


def test_points_for_the_indices_and_the_arm_are_kept():
    question = """examprep: 1
bandit: {A: {rewards: [1, 0, 1]}, B: {rewards: [0]}}
parts: [{label: a, ask: ucb, text: Compute the indices.}]
marking: {points: {a: [1, 1, 2]}}"""
    assert examprep.check(question, {}).out_of == 4


STATES = """examprep: 1
method: every-visit-mc
gamma: 1
episodes: [[{state: A, reward: 1}, {state: B, reward: 2}]]
parts: [{ask: V, text: "%s"}]"""


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [
        ("What is the value of A?", ["right"]),
        ("Estimate it.", ["right", "unreadable"]),
        ("Give the values that have changed.", ["right", "unreadable"]),
        ("Estimate the value of each state.", ["right", "blank"]),
        ("Find V(A) and V(B).", ["right", "blank"]),
        ("", ["right", "blank"]),
    ],
)
def test_a_value_left_out_costs_marks_only_if_it_is_plainly_asked_for(words, verdicts):
    assert [item.verdict for item in examprep.check(STATES % words, "V(A) = 3").parts[0].items] == verdicts


def test_a_script_that_earns_nothing_either_way_is_not_in_doubt():
    assert [item.verdict for item in examprep.check(STATES % "Estimate it.", "V(A) = 9").parts[0].items] == [
        "wrong",
        "blank",
    ]


@pytest.mark.parametrize(("typed", "verdict"), [("1.5 per round", "unreadable"), ("1.5 after 8 rounds", "right")])
def test_a_total_given_as_a_rate_is_in_doubt(bandit, typed, verdict):
    assert examprep.check(bandit, {"1": typed}).parts[0].items[0].verdict == verdict
