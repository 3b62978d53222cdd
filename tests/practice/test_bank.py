"""Each answer is worked out here by plain arithmetic, or is one that the course's own documents give."""

from math import exp, log, sqrt

import pytest
import sympy

import examprep
from examprep.errors import InputError
from examprep.files import shipped
from examprep.practice import bank, cards, folders
from examprep.practice.setting_out import total_marks
from examprep.practice.variants import KINDS
from examprep.solving.theory.statements import RULES

p = sympy.Symbol("p")


def ucb(mean, pulls, rounds, c=2**0.5):
    return mean + c * sqrt(log(rounds) / pulls)


def towards(old, target, alpha):
    return old + alpha * (target - old)


REVISIT = towards(1, 2 + 0.9 * 4, 0.1)
SOFTMAX = [exp(0.5), exp(1), exp(0)]
ANSWERS = {
    "bandit-three-parts": [[1.5], [ucb(4 / 5, 5, 8), ucb(1 / 3, 3, 8), "a1"], [(5, 2), (2, 3), "a1"]],
    "bandit-71-pulls": [
        [2.15],
        [1.086664, 1.692012, 1.143964, "a2"],
        [(26, 16), (4, 4), (15, 12)],
        [0.542327, 0.226649, 0.231024],
    ],
    "two-doors": [[0, 2], ["right"]],
    "regret-three-arms": [[0, 0.4, 0.1], [2.2]],
    "regret-ten-arms": [["a7"], [43.5]],
    "regret-realised": [[6 * 0.3], [10 * 0.7 - 4]],
    "ucb-from-averages": [[ucb(0, 20, 25), ucb(0, 5, 25)], [ucb(0.7, 20, 25), ucb(0.4, 5, 25), "B"]],
    "ucb-constant": [[ucb(1.5, 10, 20, 2), ucb(1.2, 8, 20, 2), ucb(0.4, 2, 20, 2), "C"]],
    "ucb-bounds": [[8 * log(71) * (1 / 0.15 + 1 / 0.05)], [8 * log(71) / 0.15**2]],
    "hoeffding-bound": [[exp(-2 * 50 * 0.1**2)]],
    "hoeffding-bonus": [[ucb(0, 5, 8)]],
    "thompson-prior": [[(8, 5)], [8 / 13], [7 / 11]],
    "thompson-draws": [["a2"], [(4, 5)]],
    "thompson-not-the-mean": [["A"], [45 / 91]],
    "epsilon-greedy-chances": [[0.1 / 3, 0.9 + 0.1 / 3, 0.1 / 3]],
    "epsilon-greedy-reward": [[0.55 - 0.5 / 10]],
    "exploratory-steps": [[(4, 5)]],
    "constant-step-estimate": [[towards(towards(towards(5, 1, 0.5), 3, 0.5), 2, 0.5)]],
    "softmax-chances": [[each / sum(SOFTMAX) for each in SOFTMAX]],
    "gradient-step": [[-0.3 * 2 / 3, 0.3 * 2 * 2 / 3, -0.3 * 2 / 3]],
    "uniform-regret": [[200 * (0.9 - 0.6)]],
    "return-three-rewards": [[6], [5.33]],
    "return-delayed": [[7.29]],
    "return-for-ever": [[10], [2]],
    "return-with-tail": [[65]],
    "expected-reward-even": [[2]],
    "expected-reward-uneven": [[3]],
    "backup-noisy-reward": [[10, 10]],
    "backup-two-landings": [[6.5], [4.25]],
    "backup-best-action": [[5.5, 6.5], [6.5, "right"]],
    "backup-tie": [[5, ("left", "right")]],
    "value-from-q": [[6], [0.7 * 6.5 + 0.3 * 5.5], ["left"]],
    "patience": [["left"], ["right"], [0.5]],
    "two-gambles": [[(7 + 2 * p) / 10], [0.8]],
    "reward-process": [[6.5, -1]],  # 6.5 = 4 + 0.5(5.2 - 0.2), and -1 = -2 + 0.5(2.6 - 0.6)
    "policy-evaluation-exact": [[0.5 * 2 / (1 - 0.25), 2 / (1 - 0.25)]],
    "value-iteration-sweeps": [[max(1 + 0.9, 0.9 * 3), 3 + 0.9 * 3], [0.9 * 30, 30]],
    "policy-improvement": [["move", "stay"]],  # V = (2, 8): in A, 4 beats 2; in B, 8 beats 3
    "policy-iteration-machine": [["run", "repair"]],  # V = (26/3, 2), so repair is worth 13/3
    "mc-chain": [[0.5] * 3, [0.75] * 3],
    "mc-first-and-every": [[5.33], [4.165]],
    "mc-three-episodes": [[(4 + 4 + 1) / 3, (3 + 6) / 2]],
    "mc-running-average": [[(3 * 7 + 3) / 4]],
    "mc-action-values": [[(4 + 1) / 2]],
    "estimated-model": [[3 / 4, 6 / 4]],
    "td-one-step": [[5.5], [3.5], [2.7]],
    "td-chain": [[0, 0, 0.5], [0, 0.25, 0.75]],
    "td-chain-four-episodes": [[5 / 16, 11 / 16, 15 / 16]],
    "td-revisit": [[towards(REVISIT, 3, 0.1), towards(4, 1 + 0.9 * REVISIT, 0.1)]],
    "td-batch": [[0], [3 / 4, 3 / 4]],
    "step-sizes": [["yes"], ["no"], ["no"], ["no"]],
    "n-step-return": [[3.71]],
    "n-step-update": [[towards(2, 1 + 0.5 * 2 + 0.25 * 6, 0.1)]],
    "lambda-return-episode": [[5.1032]],
    "lambda-weights": [[0.5 * 2 + 0.25 * 4 + 0.25 * 8]],
    "lambda-forward-view": [[towards(1, 0.5 * 3 + 0.5 * 5, 0.1)]],
    "two-kinds-of-trace": [[1.1296], [1]],
    "td-lambda-chain": [[0.5 * 0.25, 0.5 * 0.5, 0.5]],
    "sarsa-lambda-episode": [[0.1 * 10 * 0.9 * 0.8, 0.1 * 10]],
    "sarsa-against-q-learning": [[2.34], [2.7]],
    "q-learning-log": [[towards(1, 2 + 0.8 * 2.4, 0.5), 0.5 * (4 + 0.8 * 1)], ["right"]],
    "q-learning-terminal": [[towards(4, 10, 0.25)]],
    "sarsa-episode": [[towards(-0.5, -1, 0.5), 0.5 * (-1 - 0.5), 5]],
    "cliff-edge": [[towards(-6, -5, 0.5)], [towards(-6, -101, 0.5)]],
    "expected-sarsa-step": [[towards(2, 1 + 0.9 * (0.25 * 3 + 0.75 * 5), 0.2)]],
    "double-q-step": [[towards(2, 1 + 0.9 * 4, 0.5)]],
    "n-step-sarsa-update": [[towards(1, 1 + 0.5 * 2 + 0.25 * 4, 0.5)]],
    "linear-q-learning": [[1 + 0.1 * (5 - 1) * 2, -1 + 0.1 * (5 - 1) * 1]],
    "update-rules": [
        ["V(S) ← V(S) + α (R + γ V(S′) − V(S))"],
        ["Q(S, A) ← Q(S, A) + α (R + γ Q(S′, A′) − Q(S, A))"],
        ["Q(S, A) ← Q(S, A) + α (R + γ max Q(S′, a) − Q(S, A))"],
    ],
    "importance-ratio": [[1.92], [19.2]],
    "ordinary-and-weighted": [[20 / 3], [20 / 4]],
    "off-policy-td-step": [[2.784]],
    "off-policy-sarsa-step": [[2.664]],
}


def is_same(value, expected):
    if isinstance(expected, str):
        return [each.replace(" ", "").replace("−", "-") for each in value] == [
            expected.replace(" ", "").replace("−", "-")
        ]
    if isinstance(expected, tuple):
        return value == expected
    difference = sympy.S(value - expected)
    return abs(difference.subs(dict.fromkeys(difference.free_symbols, 3))) < 1e-6


def test_every_question_has_its_answers_here():
    assert {each.id for each in bank.entries()} == set(ANSWERS)
    assert len(ANSWERS) >= 60


@pytest.mark.parametrize("id", ANSWERS)
def test_answers(id):
    solution = examprep.solve(id)
    assert [part.reason for part in solution.parts] == [""] * len(ANSWERS[id])
    for part, expected in zip(solution.parts, ANSWERS[id], strict=True):
        values = [answer.value for answer in part.answers if answer.asked]
        assert len(values) == len(expected)
        assert all(map(is_same, values, expected)), values
    assert total_marks(solution.question) == bank.entry(id).marks > 0


def test_the_files_read_with_their_titles_too():
    assert all(solution.complete for solution in examprep.solve(examprep.parse(shipped("question_bank"))))


def test_every_method_has_a_question():
    methods = set()
    for entry in bank.entries():
        for setup in (setup for part in examprep.solve(entry.id).parts for setup in part.setups):
            methods |= {
                setup.method,
                f"{setup.method}-lambda" * bool(setup.lam),
                f"n-step-{setup.method}" * bool(setup.n),
            }
    assert set(RULES) - methods <= {"return", "backup", "ucb"}  # what is asked implies these, so they go unnamed


def test_ids_are_told_apart_from_cards_and_kinds():
    ids = [*ANSWERS, *KINDS, *(card.id for card in cards.cards())]
    assert len(set(ids)) == len(ids)


def test_filters():
    assert [each.id for each in bank.entries("Bandits", "HARD", "gradient")] == ["gradient-step"]
    with pytest.raises(InputError, match="Choose from: basics, bandits"):
        bank.entries("bandit")
    with pytest.raises(InputError, match="Did you mean td-chain"):
        bank.entry("td-chian")


def test_a_folder_of_ones_own(tmp_path):
    (tmp_path / "td").mkdir()
    (tmp_path / "td" / "my return.txt").write_text(
        "The rewards are 1, 2 and 4. With gamma = 0.5, find the return. [2 marks]"
    )
    (tmp_path / "broken.txt").write_bytes(b"\xff\x00")
    (tmp_path / "td-chain.txt").write_text("The rewards are 1 and 2. With gamma = 1, find the return.")
    (tmp_path / "difficulty.toml").write_text('Hard = ["my-return"]')
    folders.add_folder(tmp_path)
    complaints = []
    (mine,) = bank.entries("td", "hard", "my-", complaints.append)
    assert (mine.id, mine.marks) == ("my-return", 2)
    assert examprep.solve("my-return").parts[0].answers[0].value == 3
    assert ["broken.txt" in str(complaints[0]), "has a `td-chain` already" in str(complaints[1])] == [True, True]
    folders.remove_folder(tmp_path)
    assert len(bank.entries()) == len(ANSWERS)


def test_the_arm_is_answered_once_though_it_is_asked_in_two_ways():
    names = [str(answer.name) for answer in examprep.solve("bandit-three-parts").parts[1].answers]
    assert names == ["UCB(a1)", "UCB(a2)", "A_UCB"]
