import re

import pytest

from examprep.errors import InputError
from examprep.reading.documents import open_document
from examprep.reading.documents.text import Text, join


def repaired(source, name="pasted"):
    return re.sub("[\ue000-\ue009]", "", open_document(source, name).text.chars).strip()


@pytest.mark.parametrize(
    ("plain", "spellings"),
    [
        ("γ = 1/2", [r"$\gamma = \frac12$", r"\(\gamma = \tfrac{1}{2}\)", "𝛾 = ½", "&gamma; = 1/2"]),
        ("μ_1", ["µ₁", r"$\mu_{1}$", "μ<sub>1</sub>", r"$\mu _ { 1 }$"]),
        ("ε", [r"$\epsilon$", r"$\varepsilon$", "ϵ", "𝜀"]),
        ("r = -2", ["r = −2", "r = –2", "$r = -2$", "r\xa0=\u200b -2"]),
        ("S_{t+1}", ["Sₜ₊₁", "$S_{t + 1}$", "S<sub>t+1</sub>"]),
        ("T_10", ["T₁₀", "$T_{10}$", "$T_10$", "T_{10}"]),
        ("V^*(s')", ["V*(s′)", r"$V^{*}(s^\prime)$", r"$V^\ast(s')$", "**V*(s’)**", "V ∗ (s')"]),
        ("V_{k+1} and Q_t(a)", ["Vk+1 and Qt (a)"]),
        ("V(home) + V^*(work)", ["V (home) + V∗ (work)"]),
        ("Hi (again), it leads to V (terminal)", ["Hi (again), it leads to V (terminal)"]),
        ("<s, a, r> = <wet, rest, 3>", ["hs, a, ri = hwet, rest, 3i"]),
        ("be ε-greedy with ε = 0.2", ["be -greedy with  = 0.2", "be \x0f-greedy with \x0f = 0.2"]),
        ("a →(2) b →(-1) c", ["    2      −1\na −→ b −→ c"]),
        ("It is\nwon with probability 2/3 or lost", ["It is\n       2\nwon with probability 3 or lost"]),
        ("T(dry, go, wet)", ["T (dry, go, wet)"]),
        ("10^{-3}", ["10⁻³", "$10^{-3}$"]),
        ("V^max(s)", [r"$V^\text{max}(s)$", r"$V^{\mathrm{max}}(s)$"]),
        ("√((2 ln 8)/5)", [r"$\sqrt{\frac{2\ln 8}{5}}$"]),
        ("3/(n_i+1)", [r"$\frac{3}{n_i+1}$"]),
        ("1/(2n)", [r"$\frac{1}{2n}$"]),
        ("μ̂_i + x̄", [r"$\hat\mu_i + \bar{x}$", r"$\widehat{\mu}_i + \overline x$"]),
        ("argmax_a Q", [r"$\arg\max_a Q$", r"$\operatorname*{argmax}_a Q$"]),
        ("A → B", ["A -> B", "A --> B", r"$A \to B$", "A ⟶ B", "A ──► B"]),
        ("A →(r=1) B", ["A --r=1--> B", r"$A \xrightarrow{r=1} B$", "A -(r=1)-> B", "A ──(r=1)──► B"]),
        ("A →(-1) B", ["A --(-1)--> B", "A ---1--> B", r"$A \overset{-1}{\to} B$"]),
        ("1 →(a/0) 2", ["1 -a/0-> 2"]),
        ("gets -1 → B", ["gets -1 -> B"]),
        (
            "P = [[0, 0.5], [1, 0]]",
            [
                r"$P = \begin{pmatrix}0 & 0.5\\ 1 & 0\end{pmatrix}$",
                r"$P = \left[\begin{array}{cc}0 & 0.5\\ 1 & 0\end{array}\right]$",
                "P = 0 0.5\n    1 0",
                "P = | 0  0.5 |\n    | 1  0   |",
            ],
        ),
        ("r=[3, 1, 2]", [r"$r=\begin{bmatrix}3\\1\\2\end{bmatrix}$"]),
        ("γ=0,5", [r"$\gamma=0{,}5$"]),
        ("γ = 0.25", [r"$\gamma = 0 . 2 5$"]),
        ("first coefficient", ["ﬁrst coef-\nficient", "**first** _coefficient_", r"\emph{first} coefficient"]),
        ("first-visit", ["first-\r\nvisit"]),
        ("state C", ["stаte С"]),
    ],
)
def test_every_spelling_gives_one_plain_form(plain, spellings):
    assert [repaired(spelling) for spelling in spellings] == [plain] * len(spellings)


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"$2\frac{1}{2}$", "2(1/2)"),
        (r"$\frac{1}{2}\gamma$", "(1/2)γ"),
        ("1½", "(1 + 1/2)"),
        ("$a_{1}2$", "a_1 2"),
        ("10³5", "10^3 5"),
        (r"$[1\ 0]$", "[1 0]"),
        ("$1$$2$", "1 2"),
    ],
)
def test_digits_are_never_joined(source, plain):
    assert repaired(source) == plain


@pytest.mark.parametrize(
    "source",
    [
        "It costs $5 and pays $12, or $0.",
        "It pays 5$ or 10$.",
        "gamma is 90% of 2*3*4 and 0.9**2 * 3",
        "x<-1 and s_next, a_next",
        "State R (reward 2) and P (0) {1, 2}",
    ],
)
def test_plain_text_is_left_alone(source):
    assert repaired(source) == source


def test_money_and_maths_in_one_sentence():
    assert repaired(r"Pay $5 to win $12 with chance $p$, at $\gamma=1$.") == "Pay $5 to win $12 with chance p, at γ=1."


def test_code_keeps_its_characters():
    code = r"# rates" + "\n" + r"q = a*b*c + __x__ % 2 + {0: '$1$ \n'}"
    assert repaired(f"```python\n{code}\n```") == code


def test_a_latex_file_loses_its_preamble_and_comments_and_expands_its_macros():
    source = r"""\documentclass[11pt]{article}\newcommand{\q}[2]{Q(#1,#2)}
\begin{document}
Let $\q{s}{a}=2$ in 50\% of runs. % was 7
\end{document} 99"""
    assert repaired(source, "sheet.tex") == "Let Q(s,a)=2 in 50% of runs."


def test_each_digit_knows_its_place_in_the_source():
    source = "**Let** $\\gamma=\\frac{1}{4}$,\r\n𝛼 = −0.25 and `r = 7`."
    text = open_document(source, "pasted").text
    digits = [(char, source[place]) for char, place in zip(text.chars, text.places, strict=True) if char.isdigit()]
    assert digits == [(digit, digit) for digit in "140257"]


def test_new_characters_take_the_place_of_their_neighbour():
    text = join(("(", Text.of("a + b")[4:], ")"))
    assert (text.chars, list(text.places)) == ("(b)", [4, 4, 4])


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "no text"),
        (" \n\n", "no text"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"PK\x03\x04", "Save it as PDF"),
        (b"\x7fELF\0\0", "neither UTF-8 text nor a PDF"),
        ("γ = 1".encode("utf-16"), "UTF-8"),
        (b"%PDF-1.5 cut short", "damaged"),
        ("1" * 5_000_001, "5 MB"),
    ],
    ids=["empty", "blank", "image", "archive", "binary", "utf-16", "broken pdf", "too long"],
)
def test_what_is_not_text_gets_advice(content, advice):
    with pytest.raises(InputError, match=f"^exam: .*{advice}|^exam, line .*{advice}"):
        open_document(content, "exam")


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        (r"Let γ=0.5\gamma=0.5 and k=3k=3.", "Let γ=0.5 and k=3."),
        (r"Let γ=0.5\gamma=0.5γ=0.5 here.", "Let γ=0.5 here."),
        (r"Take α=12\alpha=\frac{1}{2}, then −1-1 or 0.50.5.", "Take α=1/2, then -1 or 0.5."),
        (r"Here Qt(a0)=2Q\_t(a\_0)=2 holds.", "Here Q_t(a_0)=2 holds."),
        (r"Question 11: γ=1\gamma=1 for 22 steps.", "Question 11: γ=1 for ▁ steps."),
        (r"Use c\sqrt{c} and \alpha=0.5 for 22 steps.", "Use c√(c) and α=0.5 for 22 steps."),
    ],
)
def test_a_formula_pasted_both_as_shown_and_in_latex_stands_once(pasted, plain):
    assert repaired(pasted) == plain
