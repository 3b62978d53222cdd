import pytest

from examprep.marking.slips.bandits import SLIPS
from examprep.notation.grammar import parse_expression
from tests.solving.bandits.solved import part

ARMS = "bandit: {a1: {mean: 0.75, rewards: [1, 1, 0, 1, 1]}, a2: {mean: 0.25, rewards: [0, 1, 0]}}"
THREE = "bandit: {1: {estimate: 1}, 2: {estimate: 0}, 3: {estimate: 0}}\nepsilon: 0.1"
GIVES = {
    (ARMS, "regret"): {
        "regret-counts-best-arm": "5.25", "regret-without-best-total": "-4.5", "reward-for-regret": "4.5",
        "realised-for-pseudo-regret": "1", "gaps-from-sample-means": "1.4", "gaps-without-pulls": "0.5",
        "regret-per-round": "0.1875", "best-mean-is-one": "3.5", "worse-means-for-gaps": "0.75",
        "worse-pulls-counted": "3",
    },
    (ARMS, "ucb"): {
        "ucb-true-means": "1.662 1.427 a1", "ucb-log-10": "1.401 1.109 a1", "ucb-log-2": "1.895 1.748 a1",
        "ucb-no-2": "1.445 1.166 a1", "ucb-2-outside-root": "2.090 1.998 a1", "ucb-no-root": "1.632 1.720 a2",
        "ucb-n-outside-root": "1.208 1.013 a1", "ucb-t-and-n-swapped": "1.434 0.857 a1",
        "ucb-sum-for-mean": "4.912 2.177 a1", "ucb-mean-over-all-rounds": "1.412 1.302 a1",
        "ucb-bonus-alone": "0.912 1.177 a2", "ucb-bonus-subtracted": "-0.112 -0.844 a1",
        "ucb-successes-for-pulls": "1.820 2.373 a2", "ucb-posterior-mean": "1.626 1.577 a1",
    },
    (ARMS, "posterior"): {
        "beta-no-prior": "4 1 1 2", "beta-swapped": "2 5 3 2", "beta-pulls-as-failures": "5 6 2 4",
        "beta-unplayed-as-failures": "5 5 2 8", "beta-prior-on-first-only": "5 1 2 2",
    },
    (ARMS, "posterior-mean(a1)"): {"beta-mode-for-mean": "4/5"},
    (ARMS, "probability(a1), method: thompson"): {"thompson-certain": "1", "thompson-share-of-means": "25/39"},
    (THREE, "probability(1)"): {"greedy-chance-without-exploring": "0.9"},
    (THREE, "probability(2)"): {"epsilon-for-each-action": "0.1"},
    ("bandit: {a: {rewards: [1, 3, 2]}}", "estimate"): {"average-counts-the-start": "1.5"},
}  # fmt: skip
CASES = {id: (*problem, gives) for problem, slips in GIVES.items() for id, gives in slips.items()}


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.id)
def test_a_slip_gives_its_known_wrong_answer(slip):
    data, ask, gives = CASES[slip.id]
    answers = part(data, ask, slip.replay).answers
    found = [x for answer in answers for x in (answer.value if isinstance(answer.value, tuple) else [answer.value])]
    for written, value in zip(gives.split(), found, strict=True):
        assert value == written if isinstance(value, str) else abs(value - parse_expression(written)) <= 0.0005
    assert {answer.quantity for answer in answers} <= set(slip.quantities)
