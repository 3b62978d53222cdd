"""Changes to a question that is read right: some must change no answer, and the rest must never leave the old one."""

import json
import random
import re

import pytest

from examprep.problem.setup import given
from examprep.reading.reader import read
from tests.reading.verdicts import cases, solved_parts, values, verdict

READ = [case for case in cases() if case["expect"] and not case["unanswerable"] and not case.get("refused")]
SAMPLE = 60


def sample(wanted=lambda case: True):
    suitable = [case for case in READ if wanted(case)]
    chosen = random.Random(1).sample(suitable, min(SAMPLE, len(suitable)))
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case["id"])


def judged(case, text):
    return verdict(case, solved_parts(text, case["suffix"]))


def is_prose(case):
    return case["suffix"] == ".txt" and "\t" not in case["text"] and "  " not in case["text"]


def numbers_read(case):
    """The places in the text of the plain numbers that the reading uses as data."""
    [question] = read(case["text"], "question" + case["suffix"])
    offset = case["text"].index(question.text)
    places = [(offset + each.start, offset + each.end) for each in question.evidence]
    return [(start, end) for start, end in places if re.fullmatch(r"\d+\.\d+", case["text"][start:end])]


def problem(case, text):
    return [[given(each), *map(given, each.parts)] for each in read(text, "question" + case["suffix"])]


@sample(lambda case: is_prose(case) and not re.match(r"(Q|Question|Exercise|Problem|Task)? ?\d", case["text"]))
def test_an_irrelevant_sentence_changes_nothing(case):
    assert judged(case, "My cousin moved to Lisbon 3 years ago.\n" + case["text"]) == "right"


@sample(lambda case: is_prose(case) and re.search("[γα]|gamma|alpha", case["text"]))
def test_switching_notation_changes_nothing(case):
    other = {"γ": r"$\gamma$", "α": "alpha", "gamma": "γ", "alpha": "α"}
    assert (
        judged(case, re.sub(r"(?<![\w\\])(γ|α|gamma|alpha)(?= ?=)", lambda found: other[found[0]], case["text"]))
        == "right"
    )


@sample(
    lambda case: (
        re.search(r"\bs_?[1-9]\b", case["text"]) and not re.search(r"\b[uU]_?\d|s_?\{|s_[a-z]|s[₀-₉]", case["text"])
    )
)
def test_renaming_states_changes_nothing(case):
    renamed = json.loads(re.sub(r'"s(?=\d)', '"u', json.dumps(case["expect"])))
    assert judged({**case, "expect": renamed}, re.sub(r"\bs(?=_?\d\b)", "u", case["text"])) in ("right", "refused")


PARAMETERS = re.compile(r"(?<=\. )(?:Use |Take |Let )?(?:(?:γ|α|gamma|alpha) ?= ?[\d.]*\d(?:,| and)? ?)+\.(?!\d)")


def can_move_a_fact(case):
    """Not to the front of a question's number, which would then be no heading."""
    line = case["text"].partition("\n")[0]
    return is_prose(case) and PARAMETERS.search(line) and not re.match(r"Q\.? ?\d", line)


@sample(can_move_a_fact)
def test_moving_a_fact_to_the_front_changes_nothing(case):
    fact = PARAMETERS.search(case["text"])
    assert judged(case, f"{fact[0]} {case['text'][: fact.start()]}{case['text'][fact.end() :]}") == "right"


@sample(is_prose)
def test_deleting_a_number_gives_a_refusal_unless_it_was_not_needed(case):
    for start, end in numbers_read(case)[:1]:
        stands_alone = not re.search(r"\d(,| and|, and)? -?$", case["text"][:start]) and not re.match(
            r"(,| and)? -?\d", case["text"][end:]
        )
        if stands_alone:  # a shorter list is just another question
            assert judged(case, case["text"][:start] + "___" + case["text"][end:]) != "wrong"


@sample(is_prose)
def test_changing_a_number_changes_the_problem_or_gives_a_refusal(case):
    for start, end in numbers_read(case)[-1:]:
        text = case["text"][:end] + "7" + case["text"][end:]
        assert problem(case, text) != problem(case, case["text"]) or judged(case, text) != "wrong", case["text"][
            start:end
        ]


@sample(is_prose)
@pytest.mark.parametrize(
    "fact",
    [
        "Every reward is doubled before it is used.",
        "A bonus of 3 is added to each reward.",
        "The last reward was logged in error and must be left out.",
    ],
)
def test_an_inserted_fact_gives_a_new_answer_or_a_refusal(case, fact):
    assert values(case, f"{fact}\n{case['text']}") != values(case, case["text"])
