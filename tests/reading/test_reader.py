"""Reading a document of many questions."""

import multiprocessing
from concurrent import futures
from functools import partial

import pytest

import examprep
from examprep.reading import reader
from tests.reading.verdicts import solved_parts


def paper(count):
    return "".join(
        f"Question {n}\nThe rewards are {n} and 8, and gamma = 0.5. Find the return.\n\n" for n in range(1, count + 1)
    )


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods()[:2])
def test_several_processes_read_what_one_does(monkeypatch, start):
    pool = partial(futures.ProcessPoolExecutor, mp_context=multiprocessing.get_context(start))
    monkeypatch.setattr(futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(reader, "MANY_QUESTIONS", 10)
    monkeypatch.setattr(reader, "CHUNK", 3)
    questions = reader.read(paper(12), "paper.txt", all_cores=True)
    assert questions == reader.read(paper(12), "paper.txt")
    assert [each.parts[0].answers[0].value for each in examprep.solve(questions)] == [n + 4 for n in range(1, 13)]


def test_a_bug_met_by_one_question_does_not_stop_the_rest(monkeypatch):
    assemble = reader.assemble
    monkeypatch.setattr(reader, "assemble", lambda section: 1 / 0 if section.label == "2" else assemble(section))
    parts = [each.parts[0] for each in examprep.solve(reader.read(paper(3), "paper.txt"))]
    assert [part.status for part in parts] == ["solved", "unsolved", "solved"]
    assert "ZeroDivisionError" in parts[1].reason


def test_a_garbled_story_with_a_value_after_its_request_is_refused():
    text = (
        "A hotel agent with Q(vacant, promo) = 20 takes promo, receives r = 5, and enters 0.5 booked, where Q"
        "(booked, upsell) = 40 and Q(booked, skip) = 10. Use reply). α = 0.1, γ Compute the Expected Sarsa up"
        "date of Q(vacant, promo) if the policy in booked\n1. is 0.5/0.5;\n0 picks upsell with probability 0.9."
    )
    assert not any(part["answers"] for part in solved_parts(text))


def test_a_log_with_next_states_is_no_bandit():
    log = ["s=a1 a=go r=2 s'=hut", "s=a1 a=go r=-3 s'=bog", "s=bog a=up r=-1 s'=a1", "s=a1 a=go r=2 s'=hut"]
    [part] = solved_parts("\n".join([*log, "", "Going by the counts, what is the estimated P(hut | a1, go)?"]))
    assert [(answer["quantity"], answer["exact"]) for answer in part["answers"]] == [("P", "2/3")]


def test_a_value_for_the_whole_paper_brings_no_other_question_into_the_text():
    body = paper(3).replace(", and gamma = 0.5", "")
    last = reader.read(f"Use gamma = 0.5 throughout.\n\n{body}", "paper.txt")[-1]
    assert last.text.startswith("Use gamma = 0.5 throughout.\n\n") and "rewards are 2" not in last.text
    assert [last.text[each.start : each.end] for each in last.evidence] == ["0.5", "3", "8"]
    assert examprep.solve(last).parts[0].answers[0].value == 3 + 4


@pytest.mark.parametrize(
    "text",
    [
        "session,page,reward\n1,home,0\n1-p,article,3\n2,home,0\n\nUndiscounted every-visit Monte Carlo V(home)?",
        "Expected SARSA, ε = 0.3, α = 0.5, γ = 1. (pond, hop) → reward 1 → reed. Q(reed, ·) = 1, 3, 1-p. Q(pond, hop)?",
    ],
)
def test_a_symbol_where_numbers_are_compared_is_no_fault_of_ours(text):
    assert not any("fault is ours" in part.get("reason", "") for part in solved_parts(text))


@pytest.mark.parametrize(
    "text",
    [
        "A loaf rises with a Beta prior, with parameters α = 1.5 and β = of. Compute the posterior after s = 2, f = 3.",
        "(state, action) -> [(probability, reward, next state)]\n(A, go) -> [(1.0, a, 0, B)]\nγ = 0.9. Find V(A).",
        "A shooter's make rate has a flat prior. She goes 8 for 1-p. Find the posterior mean.",
    ],
)
def test_garbled_data_are_no_fault_of_ours(text):
    assert solved_parts(text)


def test_a_loss_does_not_carry_over_to_another_verb():
    [part] = solved_parts("A firm loses 4 in its first step and is sold for 20 in its second. γ = 1. Find the return.")
    assert [answer["value"] for answer in part["answers"]] in ([], [16])
