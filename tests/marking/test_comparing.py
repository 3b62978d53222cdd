import time
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examprep.errors import InputError
from examprep.marking.comparing import compare
from examprep.marking.precision import Precision

INDEX = "1/3 + sqrt(2*ln(8)/3)"  # 1.510743...

RIGHT = {
    "9/4": r"""2.25 ¦ +2.250 ¦ 2,25 ¦ 18/8 ¦ 2 1/4 ¦ 2¼ ¦ 2\frac{1}{4} ¦ \frac94 ¦ 225e-2 ¦ 22.5 x 10^-1 ¦ '2.25 ¦ =9/4
        **2.25** ¦ `2.25` ¦ "2.25" ¦ (2.25) ¦ ２.２５ ¦ $$R_T = \boxed{\frac{9}{4}}$$ ¦ \text{regret} = 2.25 ¦ 2{,}25
        Answer: 2.25 ¦ regret 2.25 ¦ I get 2.25 ¦ I think it's 2.25 ¦ 2.25! ¦ 2.25? ¦ (b) 2.25 ¦ 2.25 pts ¦ 2.25 = R
        The expected regret after 12 rounds is 2.25. ¦ After 12 rounds, the regret is about 2.25 ¦ a regret of 2.25
        2.25 is the regret ¦ 2.25, because arm 2 is not optimal ¦ 2.25 since 0.75*3 ¦ 2.25, not 3 ¦ 2.25 (not 3)
        gap = 0.75, n = 3, so R = 2.25 ¦ Δ = 0.75; n = 3; R = 2.25 ¦ 3 pulls × 0.75 gap = 2.25 ¦ 0.75 x 3
        2.25 (9/4) ¦ 9/4 or 2.25 ¦ 9/4, i.e. 2.25 ¦ 9/4 (= 2.25) ¦ E[R_T] = 2.25 ¦ R(12) = 2.25 ¦ 9 over 4
        0.75 times 3 ¦ two and a quarter ¦ two point two five ¦ 9 ÷ 4 ¦ 1.5² ¦ 2.25 over 12 rounds ¦ 2.25 in total
        Q(s1, left) := 2.25 ¦ Q goes from 2 to 2.25 ¦ 2 -> 2.25 ¦ The value of state 3 is 2.25 ¦ V^π(s) = 2.25
        With gamma = 0.5, V = 2.25 ¦ V = 2.25 for γ = 0.5 ¦ 0.5*2.5 = 1.25 + 1 = 2.25 ¦ the 2-step return is 2.25
        1 + 0.5*max(2,2.5) ¦ TD error = 0.5, new value = 2.25 ¦ 0.75*3, which gives 2.25 ¦ 2.25 [reward]
        Q = Q + α(r + γ max Q' - Q) = 2.25 ¦ The new Q-value is 2.25 ¦ 2.25 (with T = 12) ¦ it converges to 2.25
        we end up with 2.25 ¦ That gives a regret of 2.25 after 12 rounds ¦ 2 and 1/4 ¦ {9 \over 4} ¦ *2.25*
        2'25 ¦ ٢٫٢٥ ¦ ⁹⁄₄ ¦ Der Regret beträgt 2,25 ¦ el valor es 2,25 ¦ 答案是2.25 ¦ 2.25 rupees
        Q(s,a) 2.25 ¦ 1. 2.25
        <b>2.25</b> ¦ • 2.25 ¦ ~~3~~ 2.25 ¦ 2.25 # regret ¦ old value 2, new value 2.25 ¦ it results in 2.25 ¦ %225
        The agent accumulates 2.25 regret ¦ 2.25 (= 0.75*3) ¦ 2.25 (was 2) ¦ 2.25 is what I get
        That leaves us with 2.25 ¦ V(A) moves up to 2.25 ¦ 2.25 [TD(0)] ¦ we arrive at 2.25 ¦ which equals 2.25
        2.25 (target was 4) ¦ 2.25 is the long-term return""",
    INDEX: r"""1.51 ¦ 1.510 ¦ 1.511 ¦ 1,511 ¦ 1.5107 ¦ ≈1.51 ¦ ca. 1.51 ¦ 1.51 to 2 d.p. ¦ 1.51 (3 s.f.) ¦ 1.5107…
        1/3 + √(2 ln 8 / 3) ¦ 1/3+sqrt(2ln8/3) ¦ 1/3 + (2*log(8)/3)^0.5 ¦ 1/3 + sqrt(2*ln(2)) ¦ 0.333 + 1.177
        UCB for arm 2 = 1.51 ¦ arm 2: 1.51 ¦ UCB_2(8) \approx 1.51 ¦ 0.33 + 1.18 = 1.51 ¦ 1.5107 ≈ 1.51 ¦ 1.51ish
        1/3 + np.sqrt(2*np.log(8)/3) ¦ 1.511 rounded to 3 decimal places ¦ The upper confidence bound is 1.51""",
    "-7/20": "-0.35 ¦ −.35 ¦ －0.35 ¦ '-0.35 ¦ - 0.35 ¦ minus 0.35 ¦ negative 0.35 ¦ 7/-20 ¦ -(7/20) ¦ δ = –0,35",
    "2/3": r"""0.(6) ¦ 0.\overline{6} ¦ 0.6 recurring ¦ two thirds ¦ ⅔ ¦ 67% ¦ 66,7 % ¦ 66.7\% ¦ 2 out of 3 ¦ 2/3 ≈ 0.7
        0.6666666666666666 ¦ a 67 per cent chance ¦ P(A = a1) = 2/3 ¦ 6.67e-1 ¦ 2/3 (about 67%) ¦ 66⅔%""",
    "0": "0 ¦ 0.00 ¦ -0 ¦ zero ¦ 0% ¦ It stays at 0 ¦ V(s) = 0 (terminal state)",
    "2500": "2,500 ¦ 2 500 ¦ 2,500.0 ¦ 2.5e3 ¦ 2.5×10³ ¦ 2500 pulls",
    "3": "3 more pulls ¦ 3 steps are needed ¦ it takes 3 sweeps",
    "201/200": "1.01 ¦ 1.00 ¦ 1.005",
    "9/16": "0.563 ¦ 0.562 ¦ 0.56",
    "301/300": "1.003",
    "3/10": "0.1+0.2 ¦ 0.30000000000000004",
    "1/400": "2.5e-3 ¦ .0025 ¦ 0.25%",
    "1234/10": "123",
    "gamma + gamma^2": r"""γ(1+γ) ¦ γ² + γ ¦ g + g^2 ¦ Gamma*(1 + Gamma) ¦ \gamma\left(1+\gamma\right) ¦ 𝛾+𝛾^2
        G_0 = 0 + γ + γ^2 = γ(1+γ) ¦ The return is gamma + gamma squared ¦ γ+γγ ¦ (γ-γ³)/(1-γ) for γ < 1
        gama + gama^2 ¦ ɤ + ɤ² ¦ γ + γ² (γ < 1)""",
    "2/(1-gamma)": r"2 + 2γ + 2γ² + ... = 2/(1-γ) ¦ V = 2 + γV, so V = 2/(1-γ) ¦ \sum_t 2\gamma^t = \frac{2}{1-\gamma}",
    "1 - epsilon/2": "1 - ε/2 ¦ 1-eps+eps/2 ¦ 1 - e/2 ¦ 1-\\varepsilon/2",
    "Beta(7,3)": r"""beta (7, 3) ¦ B(7;3) ¦ Be(7,3) ¦ β(7,3) ¦ Beta[7,3] ¦ 7, 3 ¦ 7,3 ¦ a=7, b=3 ¦ α=7,β=3
        Beta(α=7, β=3) ¦ Beta(beta=3, alpha=7) ¦ α = 1+6 = 7 and β = 1+2 = 3 ¦ (α, β) = (7, 3) ¦ Beta(θ | 7, 3)
        Beta(1,1) -> Beta(7,3) ¦ prior Beta(1,1), posterior Beta(7,3) ¦ Beta(7,3), mean 0.7 ¦ Beta(7.0, 3.0)
        a Beta distribution with parameters 7 and 3 ¦ \theta_1 \sim \text{Beta}(7, 3) ¦ Beta(6+1, 2+1)
        Beta(7,3) because of 6 successes and 2 failures ¦ p(θ|D) = Beta(7,3) ¦ Beta(S+1, F+1) = Beta(7,3)
        alpha 7, beta 3 ¦ Beta(7,3), not Beta(6,2) ¦ Arm 1: Beta(7,3) ¦ \alpha_1 = 7, \beta_1 = 3
        Beta(6,3) updates to Beta(7,3) ¦ Bêta(7 ; 3) ¦ Beta<7,3> ¦ α → 7, β → 3""",
    "Beta(5/2, 3/2)": "Beta(2,5; 1,5) ¦ Beta(2.5,1.5) ¦ Beta(2,5, 1,5)",
    "a3": r"""A3 ¦ a_{3} ¦ a 3 ¦ Arm #3 ¦ arm3 ¦ arm three ¦ action 3 ¦ 3rd arm ¦ the third one ¦ 3. ¦ a* = a3 ¦ A_9 = 3
        UCB1 picks arm 3 in round 9 ¦ a3 has the highest index ¦ arm 3, not arm 1 ¦ arm 3 rather than arm 1
        a1: 1.2, a3: 1.9, so a3 ¦ Arm 3 (1.9 > 1.2) ¦ arm 3 is better than arm 1 ¦ I would choose a3 ¦ \boxed{a_3}
        Since arm 1 has a lower index, pull arm 3 ¦ a3 because a1 is not explored enough ¦ argmax = 3
        a3 (UCB = 1.9) ¦ a3 is more likely ¦ Arm 3 with index 1.9 ¦ a3, as its bonus is larger ¦ machine 3
        a(3) ¦ arm no. 3 ¦ not a1 but a3 ¦ a3, obviously ¦ a3, since Q(s,a3) > Q(s,a1) ¦ π(s1) = a3
        arm III ¦ no. 3 ¦ a^*=3 ¦ switch from arm 1 to arm 3 ¦ a3 (exploration) ¦ a3 has the top index, 1.9 vs 1.2
        arm 1 has a higher mean but arm 3 is chosen ¦ Stick with arm 3
        arm 3, even though arm 1 has the larger bonus ¦ It turns out to be arm 3 ¦ arm 3, no doubt""",
    "stay": "the agent stays ¦ staying is optimal ¦ stay (value 5 vs 3) ¦ stay (Q = 5)",
    "alpha*(1-alpha)": "a(1-a) ¦ with a chance of α(1-α)",
    "p*q": "pq ¦ q p ¦ P*q",
    "B": "b ¦ arm B ¦ (B) ¦ Choose B. ¦ B, since A pays less ¦ A greedy agent picks B ¦ action b ¦ I pick B",
    "left": """Left ¦ LEFT. ¦ go left ¦ ← ¦ L ¦ 'left' ¦ π(s) = left ¦ left, not right ¦ the right action is left
        move to the left ¦ left because right gives 0 ¦ In s1 the agent goes left ¦ \\text{left}""",
    "{1, 3}": "3, 1 ¦ {1,3} ¦ 1 and 3",
    "{a1, a3}": "a3 ¦ a1 or a3 ¦ arms 1 and 3",
    "{1/2, 1}": "{1, 0.5}",
    "(0, 1/4, 3/4)": "(0, 0.25, 0.75) ¦ V = [0; 0,25; 0,75] ¦ 0 .25 .75",
}

NOT_RIGHT = {
    "9/4": r"""2.26 ¦ 2.24 ¦ 2.3 ¦ 225 ¦ 2.25% ¦ -2.25 ¦ minus 2.25 ¦ 4/9 ¦ 2.25 or 3 ¦ 3 or 2.25 ¦ 2.25, 3 ¦ 3; 2.25
        2.25 (or 3) ¦ 2.25 or more ¦ maybe 2.25, maybe 3 ¦ 2 to 2.25 ¦ 2-2.25 ¦ 2.25 ± 1 ¦ 2.25 +/- 1 ¦ > 2.25
        R >= 2.25 ¦ R ≠ 2.25 ¦ R != 2.25 ¦ R \neq 2.25 ¦ at least 2.25 ¦ 2.25 at most ¦ less than 2.25 ¦ up to 2.25
        over 2.25 ¦ it isn't 2.25 ¦ I don't think it is 2.25 ¦ 2.25 is wrong ¦ anything but 2.25 ¦ 3, not 2.25
        twice 2.25 ¦ half of 2.25 ¦ 2.25 million ¦ 2.25k ¦ 2.25 squared ¦ the square root of 2.25 ¦ 2.25γ ¦ 2.25 + x
        print(2.25) ¦ __import__('os'); 2.25 ¦ 2.25) ¦ (2.25 ¦ 2.25.1 ¦ 2.25/ ¦ 2 2.25 ¦ 1 + 1 = 2.25 ¦ 9/4 = 2.5
        2.25 = 3 ¦ 3 because 2.25 is too low ¦ 3 (2.25 without the bonus) ¦ 2.25 if T = 12, otherwise 3 ¦ nicht 2.25
        2.25, actually 3 ¦ 2.25 no wait 3 ¦ Q goes from 2.25 to 3 ¦ it rises by 2.25 ¦ 2.25 -> 3 ¦ 2.25 and 3
        2.25abc ¦ R = 2.25 or R = 3 ¦ 2 or 2.25 ¦ 2.25 (wrong) ¦ 2.25 but it could be 3 ¦ 2.25 times the gap
        2.25 over 2 ¦ 3 instead of 2.25 ¦ 2.25 of 3 ¦ 2.25 or 2.2 ¦ 2.25 for arm 1 and 3 for arm 2 ¦ 9:4
        2.25 if greedy, 3 if not ¦ from 2 to 2.25 ¦ 2.25 as a lower bound ¦ 2$.25 ¦ 2.25 over 1 minus gamma
        2.25 (my friend says 2) ¦ 2.25 (should be 3) ¦ 2.25 (= 3) ¦ 2.25 (in thousands) ¦ 2.25, but I also got 3
        2.25 which is wrong, the true value is 3 ¦ 2.25 if γ=0.9 and 3 if γ=1 ¦ 2.25 at best ¦ 2.25 is too high
        2.25 is an upper bound ¦ R \not= 2.25 ¦ 2R = 2.25 ¦ R + 1 = 2.25 ¦ 2.25 and up ¦ I doubt it is 2.25 ¦ ~~2.25~~
        2.25 ❌ ¦ 不是2.25 ¦ non è 2,25 ¦ old value 2.25, new value 3 ¦ 2.25 is what you get if you forget gamma""",
    "10": "10! ¦ R = 10! ¦ R^2 = 10",
    "12/5": "2.4 (edit: 3) ¦ 2.4 (3 also possible) ¦ 2.4 (scratch that) ¦ 2.44 ≈ 2.4 ¦ 2.4 (before the update)",
    INDEX: "1.52 ¦ 1.50 ¦ 1.512 ¦ 1.5100 ¦ 151/100 ¦ 1.51 or 1.52 ¦ 1/3 + sqrt(2*log10(8)/3) ¦ 1511",
    "2": "2√(3) ¦ arm 2 ¦ 2 d.p. ¦ 2x ¦ 2^2 ¦ 1,2 ¦ 5 (2 d.p.) ¦ 2% ¦ 2/0 ¦ 2 thirds ¦ 2-Jan ¦ 02/01/2024",
    "0": "no ¦ none ¦ 0.001 ¦ nan ¦ 0/0 ¦ not zero ¦ non-zero ¦ 1e-30",
    "1/2^60": "1/2^59 ¦ 0",
    "2000": "1999 ¦ 2.000 ¦ 2001",
    "gamma + gamma^2": "γ + 2γ ¦ α+α² ¦ 1.71 ¦ γ + γ² + ... ¦ γ + γ² or γ ¦ not γ + γ² ¦ γ + γ^2 + 1e-20",
    "Beta(7,3)": """Beta(3,7) ¦ Beta(7.3) ¦ Beta(7,3,1) ¦ Gamma(7,3) ¦ N(7, 3) ¦ Binomial (7,3) ¦ not Beta(7,3) ¦ 7/3
        Beta(7,3), Beta(3,7) ¦ (β, α) = (7, 3) ¦ Beta(β=7, α=3) ¦ Beta(7,3) -> Beta(8,3) ¦ α=7 ¦ 1 - Beta(7,3)
        Beta(7,3) = Beta(8,3) ¦ α = 7 or 8, β = 3 ¦ Beta(-7,3) ¦ Beta(8,3), not Beta(7,3) ¦ 7 successes, 3 failures
        2 Beta(7,3) ¦ alpha = 7^2, beta = 3 ¦ Beta(7,3) is the prior ¦ anything but Beta(7,3) ¦ uniform on (7,3)
        Beta(7,3) (my friend says Beta(6,2))""",
    "a3": """a1 ¦ a33 ¦ s3 ¦ 3.5 ¦ 0.3 ¦ -3 ¦ not a3 ¦ a3 or a1 ¦ a1/a3 ¦ a1, a3 ¦ a1 and a3 ¦ both ¦ anything but arm 3
        arm 3 is worse ¦ don't pull arm 3 ¦ arm 1 beats arm 3 ¦ a1 in round 3 ¦ a3 < a1 ¦ a1, not a3 ¦ a3? no
        a3 has the lower index ¦ arm 3 or the other ¦ a3 (or a1) ¦ a3 if greedy, otherwise a1 ¦ a3 = 1.2, so a1
        avoid arm 3 ¦ arm 1 after 3 pulls ¦ 3 pulls ¦ arm 3 or 1 ¦ a3, maybe a1 ¦ 1/3 ¦ arms 3-4
        the third best arm ¦ state 3 ¦ eliminate arm 3 ¦ the arm after a3 ¦ a3 vs a1 ¦ a3 is second best
        switch away from a3 ¦ switch from arm 3 to arm 1 ¦ a3 was played last ¦ 3 out of 4 ¦ ~~a3~~""",
    "up": "I give up ¦ up to you ¦ messed up",
    "1": "this one is hard ¦ one of them ¦ arm one",
    "B": "A ¦ A or B ¦ AB ¦ not B ¦ A, B ¦ A is better than B ¦ Beta ¦ B/C",
    "A": "B is a better arm ¦ a tie ¦ A greedy agent picks B",
    "left": """right ¦ left or right ¦ left/up ¦ up-left ¦ not left ¦ left, jump ¦ left and jump ¦ right, as left loses
        left blank""",
    "right": "left is right ¦ the right answer is left ¦ all right, up ¦ that's right ¦ top right",
    "(3, 7)": "(7,3) ¦ (3, 7, 1) ¦ 3",
}


def cases(table):
    return [
        (key, typed.strip()) for key, text in table.items() for line in text.split("\n") for typed in line.split("¦")
    ]


def filed_cases(sign):
    found = []
    for line in Path(__file__).with_name("typed_answers.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            key = line[2:]
        elif line.startswith(sign):
            found += cases({key: line[2:]})
    return found


@pytest.mark.parametrize(("key", "typed"), cases(RIGHT) + filed_cases("+"))
def test_accepts(key, typed):
    assert compare(key, typed).right, compare(key, typed)


@pytest.mark.parametrize(("key", "typed"), cases(NOT_RIGHT) + filed_cases("-"))
def test_does_not_accept(key, typed):
    assert not compare(key, typed).right


@pytest.mark.parametrize(
    ("typed", "verdict", "read_as"),
    [
        ("0,71", "right", "0.71"),
        ("71.4%", "right", "71.4% = 0.714"),
        ("0.7", "coarse", "0.7"),
        ("p = 0.73", "wrong", "0.73"),
        (" - ", "blank", ""),
        ("?", "blank", ""),
        ("0.71 or 0.5", "unreadable", ""),
        ("1/2 = 0.71", "unreadable", ""),
    ],
)
def test_verdict_and_reading(typed, verdict, read_as):
    result = compare("5/7", typed)
    assert (result.verdict, result.read_as) == (verdict, read_as)
    assert bool(result.reason) == (verdict == "unreadable")


@pytest.mark.parametrize("typed", ["a2 is rubbish", "a2, since it is rubbish"])
def test_an_unknown_word_sends_a_choice_to_review(typed):
    result = compare("a2", typed)
    assert result.verdict == "unreadable"
    assert '"rubbish"' in result.reason


def test_working_over_several_lines():
    assert compare("9/4", "R = 0.75 * 3\n  = 2.25").right


@pytest.mark.parametrize(
    "typed", ["9^9^9", "1e999999999", "(" * 200 + "1" + ")" * 200, "exp(exp(99))", "word " * 4000, "e" + "5" * 60]
)
def test_refuses_huge_input_without_working_on_it(typed):
    start = time.process_time()
    assert compare("10", typed).verdict == "unreadable"
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("key", "typed", "is_right"),
    [("1234.5", "1230", True), ("-45678.9", "-45700", True), ("1234.5", "1200", False), ("1234", "1230", False)],
)
def test_zeros_that_hold_a_place_are_no_figures(key, typed, is_right):
    assert compare(key, typed).right == is_right


def test_a_teacher_sets_another_rule():
    assert compare("5/7", "0.71", Precision(decimals=3, figures=None)).verdict == "coarse"
    assert compare("5/7", "0.7", Precision(decimals=1)).right
    assert compare("5/7", "0.73", Precision(tolerance=Fraction(1, 50))).right


def test_a_bad_key_is_the_callers_error():
    with pytest.raises(InputError, match="key"):
        compare("1/", "1")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(-9999, 9999), st.integers(1, 99), st.integers(2, 5), st.integers(-2, 2))
def test_only_the_rounded_and_the_truncated_decimal_are_right(top, bottom, places, offset):
    unit = Decimal(10) ** -places
    truth = Decimal(top) / bottom
    good = {truth.quantize(unit, rule) for rule in (ROUND_HALF_UP, ROUND_DOWN)}
    typed = truth.quantize(unit, ROUND_HALF_UP) + offset * unit
    assert compare(f"{top}/{bottom}", f"{typed:f}").right == (typed in good and (typed != 0 or top == 0))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"0129.,;=()[]{}^*/-+%\\ γa_√²½\n:'", "e", "or", "so ", "is ", "Beta", "\\frac", "max", "of "])
    )
)
def test_any_text_gets_a_verdict(pieces):
    for key in ("1/2", "gamma", "Beta(1,2)", "a1", "(1, 2)"):
        assert compare(key, "".join(pieces)).verdict in ("right", "wrong", "coarse", "blank", "unreadable")


def test_a_share_of_the_marks_as_a_percentage():
    assert [compare("30/477", typed).right for typed in ("6.289%", "6.4%")] == [True, False]


@pytest.mark.parametrize(("key", "typed"), [("south", "we go south"), ("soup", "choice = soup"), ("τ3", "pick τ3")])
def test_a_name_is_read_whole(key, typed):
    assert compare(key, typed).right
