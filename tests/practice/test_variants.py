import math
from itertools import combinations

import pytest
import sympy

import examprep
from examprep.errors import InputError
from examprep.marking.slips import all_slips
from examprep.practice.variants import KINDS, variant
from examprep.practice.variants.kind import Dice
from examprep.practice.variants.renumbering import Renumbering
from examprep.practice.variants.vetting import asked_values, differ, flaw, slipped
from examprep.problem.file import dump, load
from examprep.solving.engine import rerun

SLIPS = {slip.id: slip for slip in all_slips()}


def key(question):
    return [{a.name: a.value for a in part.answers if a.asked} for part in examprep.solve(question).parts]


@pytest.mark.parametrize("kind", KINDS)
def test_a_variant_is_tidy_reads_back_and_survives_being_saved(kind):
    first, second = examprep.generate(kind, 2, seed=7)
    assert first.text != second.text
    assert variant(kind, 7).text == first.text
    assert key(first.text) == key(first) == key(load(dump([first]))[0])
    numbers = [value for part in key(first) for value in part.values() if isinstance(value, sympy.Rational)]
    assert all((value * 10_000).is_Integer for value in numbers)
    assert all(part.marks for part in first.parts)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_kind_lists_every_main_slip_that_shows_in_it(kind):
    solution = rerun(kind.draw(Dice(1)))
    right = asked_values(solution)
    listed = [slipped(solution, right, SLIPS[id]) for id in kind.slips]
    for slip in (slip for slip in all_slips() if slip.main):
        assert slipped(solution, right, slip) in [right, *listed], slip.id


def test_ucb_variants_against_the_formula():
    for question in examprep.generate("ucb", 15, seed=1):
        arms = {name: (float(arm.total / arm.pulls), int(arm.pulls)) for name, arm in question.bandit.items()}
        pulls = sum(n for _, n in arms.values())
        (chosen,) = next(value for name, value in key(question)[0].items() if not name.of)
        assert f"t = {pulls}" in question.text
        assert chosen != max(arms, key=arms.get)
        for t in (pulls, pulls + 1):
            *_, second, best = sorted((x + math.sqrt(2 * math.log(t) / n), name) for name, (x, n) in arms.items())
            assert best[1] == chosen
            assert best[0] - second[0] > 0.04


def test_update_variants_tell_the_slips_apart():
    for question in examprep.generate("q-learning", 15, seed=1):
        ((step, *_),) = question.episodes
        old, r, a, g = question.Q[step.state][step.action], step.reward, question.alpha, question.gamma
        best, taken = max(question.Q[step.next].values()), min(question.Q[step.next].values())
        right = old + a * (r + g * best - old)
        wrong = [
            old + a * (r + g * taken - old),
            old + g * (r + a * best - old),
            old + a * (r + best - old),
            old + a * (r + g * best),
        ]
        assert list(key(question)[0].values()) == [right]
        assert all(abs(x - y) > 0.01 for x, y in combinations([right, *wrong], 2))


@pytest.mark.parametrize(
    ("problem", "slips", "reason"),
    [
        ("bandit: {a: {rewards: [1, 0, 0]}}\nparts: [{ask: estimate}]", [], "decimals"),
        ("bandit: {a: {estimate: 0.5, pulls: 4}, b: {estimate: 0.51, pulls: 4}}\nparts: [{ask: ucb}]", [], "tie"),
        (
            "bandit: {a: {estimate: 0.535, pulls: 2}, b: {estimate: 0.05, pulls: 1}}\nparts: [{ask: ucb}]",
            [],
            "convention",
        ),
        ("gamma: 1\nrewards: [1, 2]\nparts: [{ask: return}]", ["return-undiscounted"], "slip"),
    ],
)
def test_unfit_questions(problem, slips, reason):
    assert reason in flaw(rerun(load(f"examprep: 1\n{problem}")[0]), [SLIPS[id] for id in slips])


def test_a_wanted_slip_shows():
    solution = rerun(variant("td-episode", 3, slip="updates-in-reverse"))
    right = asked_values(solution)
    assert differ(right, slipped(solution, right, SLIPS["updates-in-reverse"]))
    with pytest.raises(InputError, match="does not show"):
        variant("return", 3, slip="ucb-log-10")


def test_new_numbers_keep_the_words_and_the_constraints():
    text = "A raffle pays 20 with probability 0.3 and 5 with probability 0.7. Find its expected reward. (2 marks)"
    found = examprep.generate(text, 8, seed=1)
    assert len({each.text for each in found}) == 8
    for each in found:
        high, chance, low, rest = (sympy.Rational(word.rstrip(".")) for word in each.text.split() if word[0].isdigit())
        assert each.text.startswith("A raffle pays")
        assert each.text.endswith("(2 marks)")
        assert chance + rest == 1
        assert list(key(each)[0].values()) == [high * chance + low * rest]


def test_new_numbers_for_a_problem_file():
    for each in examprep.generate("examprep: 1\ngamma: 0.5\nrewards: [1, 2]\nparts: [{ask: return, marks: 3}]", 5):
        assert list(key(each)[0].values()) == [each.rewards[0] + each.gamma * each.rewards[1]]
        assert each.parts[0].marks == 3


def test_a_pasted_solution_is_not_carried_along():
    text = "The rewards are 2, 1 and 3.\n(a) With γ = 0.9, find the return.\nSolution: 5.33\n"
    text += "(b) With γ = 0.5, find the return."
    assert "5.33" not in examprep.generate(text)[0].text


def test_options_that_would_go_stale_are_refused():
    with pytest.raises(InputError, match="options"):
        examprep.generate("The rewards are 2, 1 and 3. With γ = 0.9, what is the return?\nA) 6\nB) 5.33\nC) 4.8")


def test_variants_run_out():
    found = examprep.generate("examprep: 1\ngamma: 0\nrewards: [9]\nparts: [{ask: return}]", 30)
    assert sorted(each.rewards[0] for each in found) == [5, 6, 7, 8, 10, 11, 12, 13]


def test_a_wording_that_misleads_is_refused(tmp_path):
    (tmp_path / "practice" / "variants").mkdir(parents=True)
    (tmp_path / "practice/variants/return.md").write_text(
        "The rewards are {{ rewards | join(', ') }}. With γ = 1, find the return."
    )
    with pytest.raises(InputError, match="does not read back"):
        examprep.generate("return", templates=tmp_path)


def test_a_question_in_symbols_is_vetted_against_its_slips():
    (question,) = load("examprep: 1\nrewards: [3, 5, 7]\ngamma: gamma\nparts: [{ask: return}]")
    assert {slip.id for slip in Renumbering(question).slips} == {"return-first-discounted", "return-undiscounted"}
    assert len(examprep.generate(question, 5)) == 5


OFF_POLICY = """examprep: 1
gamma: 1
policy: {"*": {left: 0.8, right: 0.2}}
behaviour: {"*": {left: 0.4, right: 0.6}}
episodes: [[{state: A, action: left, reward: 5}], [{state: A, action: right, reward: 3}]]
parts: [{ask: V(A), method: ordinary-is}]
"""


def test_the_policies_of_a_variant_still_sum_to_one():
    for each in examprep.generate(OFF_POLICY, 6, seed=1):
        assert sum(each.policy["*"].values()) == sum(each.behaviour["*"].values()) == 1


def test_a_value_that_was_set_stays_and_the_lost_words_are_told():
    told = []
    found = examprep.generate("cliff-edge", 4, values={"gamma": 0.9}, tell=told.append)
    assert {each.gamma for each in found} == {sympy.Rational(9, 10)}
    assert ["words are left out" in note for note in told] == [True]


@pytest.mark.parametrize(("title", "kept"), [("Rewards 1, 2, 3", ""), ("Sheet 7", "Sheet 7")])
def test_a_title_does_not_quote_old_numbers(title, kept):
    told = []
    text = f"examprep: 1\ntitle: {title}\ngamma: 0.5\nrewards: [1, 2, 3]\nparts: [{{ask: return}}]"
    assert examprep.generate(text, tell=told.append)[0].title == kept
    assert len(told) == (not kept)


def test_new_numbers_make_sense():
    text = "Arm A has true mean 0.6 and was pulled 3 times, with 2 successes. "
    text += "Arm B has true mean 0.4 and was pulled 4 times, with 2 successes. Compute the pseudo-regret."
    for each in examprep.generate(text, 25, seed=5):
        one, other = each.bandit.values()
        assert " 1 times" not in each.text
        assert " 1 successes" not in each.text
        assert next(iter(key(each)[0].values())) not in (0, one.mean, other.mean, one.pulls, other.pulls)
        for arm in (one, other):
            assert abs(arm.total - arm.pulls * arm.mean) <= 2.5 * math.sqrt(arm.pulls * arm.mean * (1 - arm.mean))


def test_a_stated_time_moves_with_the_pulls():
    question = (
        "Arm A has been pulled 6 times with average reward 0.5, and arm B 2 times with average reward 0.25. "
        "With t = 8, compute the UCB1 index of each arm."
    )
    for each in examprep.generate(question, 4, seed=1):
        assert each.t == sum(arm.pulls for arm in each.bandit.values())
