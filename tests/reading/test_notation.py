"""Numbers, statements and parameters, however they are typed."""

import pytest
from sympy import Rational as R

import examprep
from examprep.reading.documents import open_document
from examprep.reading.facts.parameters import Parameters
from examprep.reading.layout import questions
from examprep.reading.sentences.paper import paper
from examprep.reading.sentences.tokens import descend
from examprep.reading.sentences.vocabulary import vocabulary


def paper_of(text):
    [section] = questions(open_document(text, "question.txt"))
    return paper(section, vocabulary(""))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("0.5, .25, 1e-3 and 3/4", [R(1, 2), R(1, 4), R(1, 1000), R(3, 4)]),
        (r"$\frac{2}{3}$ or ½ or 45%", [R(2, 3), R(1, 2), R(9, 20)]),
        ("it pays −3, then +2, then minus two", [-3, 2, -2]),
        ("it is 0,5 and then 1,25", [R(1, 2), R(5, 4)]),
        ("they are (0,35; 0,6)", [R(7, 20), R(3, 5)]),
        ("the cell (2,3)", [2, 3]),
        ("it paid 1,0,1", [1, 0, 1]),
        ("shown 1,200 times", [1200]),
        ("four fifths, one half, twenty-five, two hundred and ten", [R(4, 5), R(1, 2), 25, 210]),
        ("pulled twice", [2]),
        ("once the run is over", []),
    ],
)
def test_numbers(text, numbers):
    tokens = descend(token for line in paper_of(text).stem.lines for token in line.tokens)
    assert [token.value for token in tokens if token.kind == "number"] == numbers


@pytest.mark.parametrize(
    "text",
    [
        "γ = 0.9, α = 0.1",
        "alpha .1 gamma .9",
        "The learning rate is 10% and the discount factor is 0.9.",
        "Use a 0.1 step size, discounting by nine tenths.",
        "α and γ are 0.1 and 0.9 respectively.",
        "(α, γ) = (0.1, 0.9)",
        "alpha, gamma = 0.1, 0.9",
    ],
)
def test_parameters(text):
    read = paper_of(text)
    parameters = Parameters(read)
    assert [parameters.values(name, read.pieces[0]) for name in ("alpha", "gamma")] == [[R(1, 10)], [R(9, 10)]]


def test_a_change_lasts_only_when_the_part_says_now():
    read = paper_of(
        "Let γ = 0.9.\n(a) What if γ = 0.1?\n(b) Find V(A).\n(c) Suppose now γ = 0.5. Find V(A).\n(d) Find V(B)."
    )
    parameters = Parameters(read)
    assert [parameters.values("gamma", piece) for piece in read.pieces] == [
        [R(1, 10)],
        [R(9, 10)],
        [R(1, 2)],
        [R(1, 2)],
    ]


@pytest.mark.parametrize(("first", "marks"), [("", [2, 2, 2]), ("[4 marks]", [4, 1, 1])])
def test_a_questions_marks_are_split_among_the_parts_that_have_none(first, marks):
    text = f"Question 1 (6 marks)\nThe rewards are 1, 2, 3.\n(a) Find G_0. {first}\n(b) Find G_1.\n(c) Find G_2."
    assert [part.marks for part in examprep.parse(text)[0].parts] == marks
