import pytest

from examprep.marking.slips.planning import SLIPS
from tests.solving.planning.helpers import check, model, solved

RETURN = "gamma: 0.9\nrewards: [2, 1, 3]\nparts: [{ask: return}]"
ENDLESS = "gamma: 0.9\nforever: [1]\nparts: [{ask: return}]"
TAIL = "gamma: 0.9\nrewards: [2]\nforever: [7]\nparts: [{ask: return}]"
BACKUP = "gamma: 0.9\nV: {X: 10, Y: 0}\n" + model("s go X .5 2; s go Y .5 2") + "parts: [{ask: Q}]"
TABLE = "gamma: 0.9\nQ: {s: {a: 6.5, b: 5.5}}\n"
TIE = model("s left _ .5 1; s left _ .5 3; s right _ q 0; s right _ 1-q 10") + "parts: [{ask: solution(q)}]"
CASES = [
    ("return-first-discounted", RETURN, "4.797"),
    ("return-first-discounted", ENDLESS, "9"),
    ("return-first-discounted", TAIL, "0.9 * 65"),
    ("return-undiscounted", RETURN, "6"),
    ("return-reversed", RETURN, "5.52"),
    ("return-one-gamma", RETURN, "5.6"),
    ("return-step-miscounted", RETURN, "5.6"),
    ("endless-over-gamma", ENDLESS, "10/9"),
    ("endless-tail-undiscounted", TAIL, "72"),
    ("backup-max-over-landings", BACKUP, "11"),
    ("backup-no-discount", BACKUP, "7"),
    ("backup-reward-discounted", BACKUP, "6.3"),
    ("backup-no-probabilities", BACKUP, "13"),
    ("backup-reward-unweighted", BACKUP, "8.5"),
    ("backup-no-reward", BACKUP, "4.5"),
    ("backup-reward-alone", BACKUP, "2"),
    ("value-discounted-again", TABLE + "parts: [{ask: V, policy: uniform}]", "5.4"),
    ("value-max-for-policy", TABLE + "parts: [{ask: V, policy: uniform}]", "6.5"),
    ("value-mean-for-optimal", TABLE + "parts: [{ask: V, method: optimal}]", "6"),
    ("outcomes-equal-weights", model("s a _ 1/4 0; s a _ 3/4 4") + "parts: [{ask: expected-reward}]", "2"),
    ("outcomes-chances-reversed", TIE, "0.2"),
]
BY_ID = {slip.id: slip for slip in SLIPS}


@pytest.mark.parametrize(("id", "problem", "wrong"), CASES, ids=[case[0] for case in CASES])
def test_slip_gives_its_wrong_answer(id, problem, wrong):
    (part,) = solved(problem, BY_ID[id].replay)
    check(part, wrong)
    assert part.answers[0].quantity in BY_ID[id].quantities


def test_every_slip_has_a_case():
    assert {case[0] for case in CASES} == set(BY_ID)
