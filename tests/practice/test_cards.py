import re

import pytest

import examprep
from examprep.practice.cards import card_for, cards
from examprep.problem.question import Part
from examprep.rendering.maths import mathml


def found(text):
    card = card_for(Part(text=text, kind="essay"))
    return card and card.id


@pytest.mark.parametrize("card", cards(), ids=lambda card: card.id)
def test_a_card_answers_its_own_question_and_its_maths_can_be_set(card):
    assert found(card.question) == card.id
    assert len(card.checklist) > 1
    formulas = re.findall(r"\$+([^$]+)\$+", " ".join([card.answer, card.trap, *card.checklist]))
    assert [formula for formula in formulas if mathml(formula) is None] == []


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("Briefly describe the Thompson Sampling algorithm for multi-armed bandits.", "describe-thompson-sampling"),
        ("How does Thompson sampling work?", "describe-thompson-sampling"),
        ("What are the main differences between Monte-Carlo and temporal-difference learning?", "mc-against-td"),
        ("Explain the difference between SARSA and Q-learning.", "why-the-max"),
        ("State the conditions under which Q-learning converges.", "convergence"),
        ("Why is importance sampling needed in off-policy learning?", "why-importance-sampling"),
        ("What is model-free RL?", "model-free"),
    ],
)
def test_other_wordings(text, id):
    assert found(text) == id


@pytest.mark.parametrize(
    "text",
    [
        "Describe Gaussian Thompson sampling.",
        "Why use Thompson sampling?",
        "Compare Thompson sampling with UCB1.",
        "Describe Thompson sampling and prove its regret bound.",
        "Compare Monte Carlo with TD(λ).",
        "Compare Monte Carlo and TD in this example.",
        "Compare SARSA with expected SARSA and Q-learning.",
        "When does Q-learning not converge?",
        "Describe model-based learning.",
        "Explain Q-learning.",
        "",
    ],
)
def test_a_different_question_gets_no_card(text):
    assert found(text) is None


def test_solve_labels_the_card_as_a_model_answer():
    solution = examprep.solve("Describe Thompson Sampling. (4 points)")
    assert solution.parts[0].status == "essay"
    assert "Model answer" in examprep.render(solution)
    assert "largest draw" in examprep.render(solution, "json")
