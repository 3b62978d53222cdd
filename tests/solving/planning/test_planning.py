import pytest

from examprep.problem.file import load
from examprep.solving.engine import solve
from examprep.solving.solution import Table
from tests.solving.planning.helpers import check, model, solved

G = "gamma: 0.9\n"
COIN = G + model("s go X 1/2 2; s go Y 1/2 2")
RIVALS = "plans: {left: {forever: [1]}, right: {rewards: [2]}}\n"
TIE = model("s left _ p 1; s left _ 1-p 3; s right _ q 0; s right _ 1-q 10")
SWITCH = model("x stay x _ 1; x switch y _ 0; y stay y _ 3; y switch x _ 0")
WALK = "gamma: 1\nterminal: [out]\n" + model(
    "L _ out .5 -1; L _ M .5 -1; M _ L .5 -1; M _ R .5 -1; R _ M .5 -1; R _ out .5 -1"
)
ATHLETE = (
    G
    + "policy: {fit: train}\n"
    + model("fit train fit _ 1; fit party fit .5 4; fit party tired .5 4; tired rest fit _ 0")
)
JOINT = G + "V: {x: 5, y: -5}\n" + model("s a x .1 0; s a x .3 4; s a y .4 -2; s a y .2 10")
WORN = "V: {good: 30, worn: 10, broken: 0}\n" + model(
    "worn repair good .9 -6; worn repair worn .1 -6; worn ignore worn .6 3; worn ignore broken .4 3"
)
LOOPS = model("top left L _ 2; top right R _ 0; L _ top _ 0; R _ top _ 5")

SYLLABUS = {
    "B1": ("rewards: [2, 1, 3]\n", "ask: [{find: return, gamma: 1}, {find: return, gamma: 0.9}]", "6, 5.33"),
    "B2": (model("s a _ 1/2 1; s a _ 1/2 3"), "ask: expected-reward", "2"),
    "B2 counted": (model("s a _ 5/10 1; s a _ 5/10 3"), "ask: R", "20/10"),
    "B3": (model("s a _ 1/4 0; s a _ 3/4 4"), "ask: expected-reward", "3"),
    "B4": (G + "V: {X: 10}\n" + model("s A X .5 2; s A X .5 0; s B X _ 1"), "ask: Q", "10, 10"),
    "B5": (G + "rewards: [0, 0, 0, 10]\n", "ask: [return(3), return(2), return(1), return(0)]", "10, 9, 8.1, 7.29"),
    "B6": (G + "forever: [1]\n", "ask: [return, {find: return, gamma: gamma}]", "10, 1/(1 - gamma)"),
    "B7": (COIN, "ask: Q, V: {X: 10, Y: 0}", "13/2"),
    "B8": (COIN, "ask: Q, V: {X: 5, Y: 0}", "17/4"),
    "B9": (
        G + "V: {X: 5}\n" + model("s left X _ 1; s right X _ 2"),
        "ask: [Q, V, policy], method: optimal",
        "5.5, 6.5, 6.5, right",
    ),
    "B10": ("Q: {T: {left: 5, right: 5}}\n", "ask: [V, policy], method: optimal", "5, left or right"),
    "B11 at 0": (RIVALS, "ask: [Q, policy], gamma: 0", "1, 2, right"),
    "B11 at 1/2": (RIVALS, "ask: [Q, policy], gamma: 0.5", "2, 2, left or right"),
    "B11 at 0.9": (RIVALS, "ask: [Q, policy], gamma: 0.9", "10, 2, left"),
    "B11 switch": (RIVALS, "ask: solution(gamma)", "1/2"),
    "B12": (
        "Q: {s: {left: 5.5, right: 6.5}}\n",
        "ask: [{find: V, policy: uniform}, {find: V, method: optimal}, {find: V, policy: {s: {left: .7, right: .3}}}]",
        "6, 6.5, 5.8",
    ),
    "B13": (TIE, "ask: [R, solution(q)]", "3 - 2*p, 10 - 10*q, (7 + 2*p)/10"),
    "B13 in numbers": (TIE, "ask: [solution(q), {find: Q, let: {q: 0.8}}], let: {p: 0.5}", "0.8, 2, 2"),
    "B14 a bandit's Q is its mean": (model("s a _ 1/4 0; s a _ 3/4 4"), "ask: Q", "3"),
    "C2": ("gamma: 1\n" + model("s1 _ s2 _ 0; s2 _ s3 _ 0; s3 _ _ _ 1"), "ask: V", "1, 1, 1"),
}
EVERYDAY = {
    "cycle": ("gamma: 1/2\nforever: [1, 0, 4]\n", "ask: [return, return(4)]", "16/7, 18/7"),
    "times from 1": ("gamma: 1/2\nrewards: [2, 4]\nfirst_time: 1\n", "ask: [return(1), return(2)]", "4, 4"),
    "dice": ("gamma: 1\n" + model("in quit _ _ 10; in stay _ 1/3 4; in stay in 2/3 4"), "ask: policy", "stay"),
    "matrix": (
        "gamma: 0.8\nstate_rewards: {1: 3, 2: 1, 3: 2}\n"
        + model("1 _ 2 .5 _; 1 _ 3 .5 _; 2 _ 2 .5 _; 2 _ 3 .5 _; 3 _ 3 _ _"),
        "ask: V",
        "31/3, 25/3, 10",
    ),
    "ring": ("gamma: .5\n" + model("A _ B _ 2; B _ C _ 0; C _ A _ 7"), "ask: V", "30/7, 32/7, 64/7"),
    "ping": ("gamma: gamma\n" + model("a _ b _ 3; b _ a _ -1"), "ask: V(a)", "(3 - gamma)/(1 - gamma^2)"),
    "epsilon": ("Q: {x: {a: 2, b: 7, c: -1, d: 4}}\n", "ask: V(x), policy: epsilon-greedy, epsilon: 0.2", "6.2"),
    "joint": (JOINT, 'ask: ["R(s, a)", "P(s, a, y)", "Q(s, a)", "R(s, a, x)"]', "2.4, 0.6, 1.5, 3"),
    "lookahead": (WORN, "ask: [{find: policy, gamma: 0.9}, {find: policy, gamma: 0.3}]", "repair, ignore"),
    "improvement": (ATHLETE, 'ask: [V, "Q(fit, party)", policy(fit)], method: improvement', "10, 9, 12.55, party"),
    "policy iteration": (ATHLETE, "ask: [V(fit), policy(fit)], method: policy-iteration", "800/29, party"),
    "sweeps": (WALK, "ask: V, initial: 0, sweeps: 2", "-1.5, -2, -1.5"),
    "in place": (WALK, "ask: V, initial: 0, sweeps: 1, conventions: {sweep: in-place}", "-1, -1.5, -1.75"),
    "unlisted Q": ("Q: {s: {a: -1}}\nactions: [a, b]\ninitial: 0\n", "ask: policy", "b"),
    "chances": ("Q: {s: {a: 1, b: 2}}\n", "ask: probability(s), policy: epsilon-greedy, epsilon: 0.2", "0.1, 0.9"),
    "gamma 1": (WALK, "ask: V", "-3, -4, -3"),
    "sweep from Q": (
        G + SWITCH,
        "ask: Q(x), sweeps: 1, Q: {x: {stay: 1, switch: 0}, y: {stay: 3, switch: 0}}",
        "1.9, 2.7",
    ),
    "zeros are a start": (G + SWITCH, "ask: V, method: optimal, V: {x: 0, y: 0}", "27, 30"),
    "a guess is not used": (G + SWITCH, "ask: V, method: optimal, V: {x: 1, y: 2}, estimated: true", "27, 30"),
    "costs": (G + SWITCH, "ask: [V, policy], method: optimal, minimise: true", "0, 0, switch, switch"),
    "loops": (G + LOOPS, "ask: [V(top), solution(gamma)], method: optimal", "450/19, 0.4"),
    "optimal in symbols": (
        "gamma: gamma\n" + model("s a s _ 1; s b s _ 2"),
        "ask: V, method: optimal",
        "2/(1 - gamma)",
    ),
    "two switches": (
        "plans: {a: {rewards: [1]}, b: {rewards: [0, 4]}, c: {rewards: [0, 0, 8]}}\n",
        "ask: solution(gamma)",
        "1/4, 1/2",
    ),
    "irrational switch": ("plans: {a: {rewards: [1]}, b: {rewards: [0, 0, 2]}}\n", "ask: solution(gamma)", "sqrt(2)/2"),
    "a reward to solve for": (G + "plans: {a: {rewards: [r]}, b: {forever: [3]}}\n", "ask: solution(r)", "30"),
    "a return's threshold": ("forever: [3]\n", "ask: solution(gamma), threshold: 15", "0.8"),
    "idling beats a bad exit": ("gamma: 1\n" + model("s wait s _ 0; s go _ _ -1"), "ask: V, method: optimal", "0"),
    "absorbing without `terminal`": ("gamma: 1\n" + model("s _ t _ 5; t _ t _ 0"), "ask: V", "5, 0"),
    "no γ on a last step": (model("s a _ _ 3"), "ask: Q", "3"),
    "an unused value is not needed": (
        COIN + "  - {state: s, action: b, next: Z, reward: 0}\n",
        'ask: "Q(s, go)", V: {X: 10, Y: 0}',
        "6.5",
    ),
}


@pytest.mark.parametrize("name", SYLLABUS | EVERYDAY)
def test_answers(name):
    data, part, expected = (SYLLABUS | EVERYDAY)[name]
    check(solved(f"{data}parts: [{{{part}}}]")[0], expected)


@pytest.mark.parametrize(
    ("data", "part", "words"),
    [
        ("gamma: 1\nforever: [1]\n", "ask: return", "diverge"),
        ("gamma: 1\n" + SWITCH, "ask: V, method: optimal", "diverge"),
        ("gamma: 1\n" + model("s loop s _ 1; s go _ _ 5"), "ask: V, method: optimal", "diverge"),
        ("gamma: 1\n" + model("a _ b _ 1; b _ a _ -1"), "ask: V", "diverge"),
        (G + model("s a X .5 4; s a Y .4 -6; s a Z .3 0"), "ask: Q", "sum to 1.2"),
        (model("s a _ .33 1; s a _ .33 2; s a _ .33 3"), "ask: R", "1/3"),
        (model("s a _ 1.5 1; s a _ -.5 2"), "ask: R", "not between 0 and 1"),
        (G + SWITCH, "ask: V, policy: {x: {stay: .5, switch: .4}, y: stay}", "sum to 0.9"),
        (G + SWITCH, "ask: V(z), policy: uniform", "no state `z`"),
        (G + SWITCH, "ask: V, method: simplex", "`simplex`"),
        (G + SWITCH, "ask: V, sweeps: 100000, initial: 0", "too many"),
        (G + SWITCH, "ask: V, method: optimal, V: {x: 1, y: 2}", "given as 1"),
        (G + SWITCH, "ask: V, method: optimal, horizon: 3", "`horizon`"),
        ("gamma: gamma\n" + SWITCH, "ask: V, method: optimal", "stay for 0 < γ < 1/3; switch for 1/3 < γ < 1"),
        ("plans: {a: {rewards: [5]}, b: {rewards: [0, 1]}}\n", "ask: solution(gamma)", "never changes"),
        (G + "rewards: [1, 2]\n", "ask: return(3)", "ends after 2"),
        (G + "terminal: [x]\n" + SWITCH, "ask: V", "x is terminal"),
        (G + 'grid: {picture: ". .\\n.", step_reward: 0}\n', "ask: V", "same number of cells"),
    ],
)
def test_refusals(data, part, words):
    (result,) = solved(f"{data}parts: [{{{part}}}]")
    assert not result.answers
    assert words in result.reason


@pytest.mark.parametrize(
    ("data", "part", "key"),
    [
        ("rewards: [1, 2]\n", "ask: return", "gamma"),
        (COIN, "ask: Q, V: {X: 10}", "V.Y"),
        (G + SWITCH, "ask: V", "policy"),
        (G + SWITCH, "ask: V(y), policy: uniform, Q: {y: {switch: 1}}", "V.y"),
        (G + SWITCH, "ask: V, policy: {x: switch}", "policy.y"),
        (G + SWITCH, "ask: V, sweeps: 2", "initial"),
        (G + SWITCH, "ask: policy, policy: uniform", "method"),
        (G + model("s a _ _ _"), "ask: Q", "model.0.reward"),
        (G + "V: {s: 1}\n", "ask: V(s), sweeps: 1", "model"),
        ("Q: {s: {a: 1}}\nalpha: 0.5\n", 'ask: "Q(s, a)"', "model"),
        ("Q: {s: {a: 1}}\nactions: [a, b]\n", "ask: policy(s)", "Q.s.b"),
    ],
)
def test_what_is_missing_is_named(data, part, key):
    (result,) = solved(f"{data}parts: [{{{part}}}]")
    assert [error.key for error in result.missing] == [key]


def test_a_continuing_part_does_not_mistake_a_policys_values_for_the_optimum():
    parts = "[{ask: V}, {ask: policy(fit), continue: true}, {ask: V(fit), continue: true, method: optimal}]"
    for part, expected in zip(solved(f"{ATHLETE}parts: {parts}"), ["10, 9", "party", "800/29"], strict=True):
        check(part, expected)


def test_a_continuing_part_evaluates_the_improved_policy():
    parts = "[{ask: policy(fit), method: improvement}, {ask: V(fit), continue: true, method: evaluation}]"
    check(solved(f"{ATHLETE}parts: {parts}")[1], "800/29")


def test_the_range_on_each_side_is_shown():
    (part,) = solved(RIVALS + "parts: [{ask: solution(gamma)}]")
    rows = [line.rows for line in part.working if isinstance(line, Table)]
    assert rows == [(("0 < γ < 0.5", "right"), ("0.5 < γ < 1", "left"))]


def test_sweeping_in_place_is_offered_when_it_changes_the_answer():
    (part,) = solve(load(f"examprep: 1\n{WALK}parts: [{{ask: V, initial: 0, sweeps: 1}}]")[0]).parts
    assert [[float(answer.value) for answer in answers] for _, answers in part.otherwise] == [[-1.5, -1.75]]


def test_undiscounted_policy_iteration_does_not_call_a_tie_with_a_free_loop_optimal():
    data = "gamma: 1\npolicy: {s: quit}\n" + model("s quit _ _ -1; s wait s _ 0")
    stopped, best = solved(data + "parts: [{ask: V(s), method: policy-iteration}, {ask: V(s), method: optimal}]")
    check(stopped, "-1")
    check(best, "0")
    assert not any("is optimal" in getattr(line, "text", "") for line in stopped.working)
