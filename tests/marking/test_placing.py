"""Which value each statement is given to, in parts that ask for several."""

from functools import cache
from pathlib import Path

import pytest

from examprep.api.inputs import parse_one
from examprep.marking.marker import mark
from examprep.marking.scheme import Scheme

CHAIN = "td-chain", "b"  # V(s1) = 0, V(s2) = 0.25, V(s3) = 0.75
EXACT = "policy-evaluation-exact", "1"  # V(A) = 4/3, V(B) = 8/3
GRADIENT = "gradient-step", "1"  # H(A) = -0.2, H(B) = 0.4, H(C) = -0.2
SOFTMAX = "softmax-chances", "1"  # 0.307, 0.506, 0.186
INDICES = "ucb-from-averages", "b"  # 1.267, 1.535, B
BEST = "backup-best-action", "b"  # V(s) = 6.5, right
LOG = "q-learning-log", "a"  # Q(A, right) = 2.46, Q(B, left) = 2.4, by way of Q(A, right) = 1
POLICY = "policy-improvement", "1"  # move in A, stay in B
RAIN = "reward-process", "1"  # V(sunny) = 6.5, V(rainy) = -1
MODEL = "estimated-model", "1"  # P = 0.75, R = 1.5


@cache
def scheme(id):
    return Scheme(parse_one(id))


def verdicts(where, typed):
    id, part = where
    marks = next(each for each in mark(scheme(id), {part: typed}).parts if each.id == part)
    return " ".join(item.verdict for item in marks.items if item.out_of)


@pytest.mark.parametrize(
    ("where", "typed"),
    [
        (GRADIENT, "B: 0.4; A, C: -0.2"),
        (GRADIENT, "-0.2 for A and C, 0.4 for B"),
        (GRADIENT, "H(B) = 0.4, the others -0.2 each"),
        (GRADIENT, "H(B) = 0.4\nH(A) = H(C) = 0 - 0.6/3 = -0.2"),
        (GRADIENT, "New preferences: A = -0.2; B = 0.4; C = -0.2"),
        (CHAIN, "s3\ts2\ts1\n0.75\t0.25\t0"),
        (CHAIN, "| V(s1) | V(s2) | V(s3) |\n| 0 | 0 | 0.5 |\n| 0 | 0.25 | 0.75 |"),
        (CHAIN, "V(s3) goes from 0.5 to 0.75, V(s2) goes from 0 to 0.25, the rest stay 0"),
        (("td-lambda-chain", "1"), r"V(3) = \frac12, V(2) = 0.25, V(1) = 0.125"),
        (("mc-chain", "b"), "Each value becomes 0.75."),
        (("value-iteration-sweeps", "a"), "V = (1, 3)\nV = (2.7, 5.7)"),
        (SOFTMAX, "0.307, 0.506, 0.187"),
        (("cliff-edge", "a"), "Ans:- -5.5"),
        (INDICES, "A: 1.267, B: 1.535. Since 1.535 > 1.267 we choose B."),
        (SOFTMAX, "{B: 0.506, A: 0.307, C: 0.186}"),
        (LOG, "\tleft\tright\nA\t0\t2.46\nB\t2.4\t0"),
        (LOG, "1. Q(A,right) = 1\n2. Q(B,left) = 2.4\n3. Q(A,right) = 2.46"),
        (LOG, "t=0: Q(A,right) = 1\nt=1: Q(B,left) = 2.4\nt=2: Q(A,right) = 2.46"),
        (EXACT, "V(B) = 8/3\nV(A) = 0 + 0.5 V(B) = 4/3"),
        (EXACT, "B = 8/3 (move), A = 4/3 (move)"),
        (RAIN, "V(sunny) = 4 + 0.5(0.8 V(sunny) + 0.2 V(rainy))\nV(sunny) = 6.5, V(rainy) = -1"),
        (MODEL, "reward 1.5, probability 0.75"),
        (BEST, "V*(s) = 6.5 (right)"),
        (("backup-tie", "1"), "V*(s) = 5; left and right are both optimal"),
        (POLICY, "B: stay (8 > 3), A: move to B"),
        (POLICY, "π′(A) -> move  π′(B) -> stay"),
        (EXACT, "V(B) = 8/3 / V(A) = 4/3"),
        (EXACT, "V^π(A) -> 1.33  V^π(B) -> 2.67"),
        (EXACT, "a) V(B) is 2.67 V(A) is 1.33"),
        (CHAIN, "Answer: V(s3) 0.75 V(s1) 0 V(s2) 0.25"),
        (INDICES, "UCB(A) is 1.267 / choice is B / UCB(B) is 1.535"),
        (MODEL, "R̂(A, go): 1.5  P̂(A, go, B): 0.75"),
    ],
)
def test_layouts_that_leave_no_doubt(where, typed):
    assert set(verdicts(where, typed).split()) == {"right"}


@pytest.mark.parametrize(
    ("where", "typed", "expected"),
    [
        (CHAIN, "0.25, 0.75", "unreadable unreadable unreadable"),
        (CHAIN, "0, 0.25, 0.75, 0", "unreadable unreadable unreadable"),
        (CHAIN, "V(A) = 0, V(C) = 0.25", "unreadable unreadable unreadable"),
        (CHAIN, "V(s1) = 0, V(s3) = 0.75, V(s2) = 0.25 because V(s3) = 0.5", "right right unreadable"),
        (EXACT, "V = 8/3", "unreadable unreadable"),
        (RAIN, "Answer: rainy is -1 / sunny is 7", "unreadable unreadable"),
        (EXACT, "V(B) = 8/3\nV(A) = 0.5 V(B) = 4/3", "unreadable unreadable"),
        (EXACT, "1 - 0.25 = 0.75\nV(A) = 4/3", "right unreadable"),
        (SOFTMAX, "P(A) = 0.307, P(B) = 0.506, Z = 5.367", "right right unreadable"),
        (SOFTMAX, "Q(C) = 0, P(A) = 0.307, P(B) = 0.506", "right right unreadable"),
        (LOG, "Q(s,a) = 2.4", "unreadable unreadable"),
        (LOG, "0.5*2 = 1\n0.5*4.8 = 2.4\n1 + 0.5*2.92 = 2.46", "unreadable unreadable"),
        (INDICES, "B, with index 1.535", "unreadable unreadable right"),
        (INDICES, "A: 1.267\nB: 1.535 (chosen)", "right right unreadable"),
        (BEST, "right (6.5)", "right unreadable"),
        (EXACT, "1 - 0.25 = 0.75, 2/0.75 = 2.67", "unreadable right"),
        (EXACT, "2/0.75 = 2.67, 0.5*2.67 = 1.33", "unreadable unreadable"),
        (EXACT, "8/3, 4/3", "unreadable unreadable"),
        (EXACT, "V = 8/3, V = 4/3", "unreadable unreadable"),
        (SOFTMAX, "0.51, 0.19, 0.31", "unreadable unreadable unreadable"),
        (INDICES, "14/20 = 0.7, 2/5 = 0.4, B", "unreadable unreadable right"),
        (INDICES, "the index of A is 1.27 which is lower than the 1.53 of B, so B", "right unreadable right"),
        (INDICES, "A = 1.27, B = 1.53 ✓", "right right unreadable"),
        (INDICES, "UCB(B) = 1.53 > UCB(A) = 1.27", "right right unreadable"),
        (INDICES, "1.27, 1.53, right one", "right right unreadable"),
        (CHAIN, "V(s2) = 0.25, V(s3) = 0.75, the rest are unchanged", "unreadable right right"),
        (GRADIENT, "A - 0.2, B 0.4, C - 0.2", "unreadable right unreadable"),
        (POLICY, "stay, move (for B, A)", "unreadable unreadable"),
        (("td-one-step", "a"), "5.5 with V(B) = 5", "unreadable"),
        (("td-one-step", "a"), "5·5", "unreadable"),
        (("td-one-step", "c"), "V(A) = 2.7 (+0.7)", "unreadable"),
        (("two-gambles", "a"), "10q = 7 + 2p", "unreadable"),
        (("patience", "c"), "2γ = 1", "unreadable"),
        (("patience", "a"), "right = 2 < left = 10", "unreadable"),
        (("patience", "b"), "left 1, right 2", "unreadable"),
        (("thompson-draws", "a"), "a1 drew 0.58 and a2 drew 0.84, the largest", "unreadable"),
        (("td-one-step", "c"), "Answer – 2.7", "unreadable"),
        (("cliff-edge", "a"), "a loss of 5.5", "unreadable"),
        (INDICES, "UCB(A) = 1.27, UCB(B) = 1.53, A26 = 2", "right right unreadable"),
        (POLICY, "A → B, B → B", "unreadable unreadable"),
        (("exploratory-steps", "1"), "4/5", "unreadable"),
        (("two-gambles", "b"), "1 - q = 0.8", "unreadable"),
        (BEST, "6.5 as we go right", "right unreadable"),
        (BEST, "left 5.5, right 6.5, so V = 6.5", "right unreadable"),
        (SOFTMAX, "30.7, 50.6, 18.6", "unreadable unreadable unreadable"),
        (("td-one-step", "c"), "V(A):-2.7", "unreadable"),
        (("td-one-step", "c"), "target = 2.7", "unreadable"),
        (LOG, "2.4, 2.46", "coarse unreadable"),
        (("thompson-prior", "b"), "8:13", "unreadable"),
        (("td-one-step", "c"), "V(A) += 0.7", "unreadable"),
        (CHAIN, "V(s0) = 0, V(s1) = 0.25, V(s2) = 0.75", "unreadable unreadable unreadable"),
        (("regret-three-arms", "a"), "Δ2 = 0.4, Δ3 = 0.1 as arm 1 is optimal", "unreadable right right"),
        (("exploratory-steps", "1"), "steps 4-5", "unreadable"),
        (POLICY, "π(A) = move, π(B) = stay, π(A) = stay", "unreadable right"),
    ],
)
def test_a_value_is_never_placed_by_a_guess(where, typed, expected):
    assert verdicts(where, typed) == expected


@pytest.mark.parametrize(
    ("where", "typed", "expected"),
    [
        (GRADIENT, "H(B) = 0.4, the others remain 0", "wrong right wrong"),
        (EXACT, "V(A) = 4/3, 2", "right wrong"),
        (EXACT, "V(A) = 8/3, V(B) = 4/3", "wrong wrong"),
        (SOFTMAX, "0.307, 0.506, 0.188", "right right wrong"),
        (SOFTMAX, "0.30, 0.50, 0.20", "right right wrong"),
        (EXACT, "1.5, 3.5", "wrong wrong"),
        (("td-one-step", "c"), "V(A) = 2.7 + 1 = 3.7", "wrong"),
        (EXACT, "V(A) = , V(B) = 8/3", "blank right"),
        (BEST, "V*(s) = 6.5 (left)", "right wrong"),
        (POLICY, "stay in both states", "wrong right"),
        (POLICY, "π(A) = move", "right blank"),
        (("backup-noisy-reward", "1"), "Q(s, gamble) -> 13 / Q(s, safe) -> 10", "wrong right"),
    ],
)
def test_what_is_plainly_wrong_or_missing_needs_no_review(where, typed, expected):
    assert verdicts(where, typed) == expected


def student_answers():
    for line in Path(__file__).with_name("student_answers.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            where = tuple(line.split()[1:])
        elif line and not line.startswith("#"):
            yield where, *line.split(" ", 2)


@pytest.mark.parametrize(("where", "fair", "sign", "typed"), list(student_answers()))
def test_answers_as_students_type_them(where, fair, sign, typed):
    letters = {"right": "R", "follow-through": "R", "wrong": "W", "coarse": "C", "blank": "B", "unreadable": "?"}
    for verdict, expected in zip(verdicts(where, typed.replace("⏎", "\n")).split(), fair, strict=True):
        assert letters[verdict] == expected or (sign == "~" and verdict == "unreadable")
