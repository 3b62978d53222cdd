import pytest

from examprep.errors import InputError
from examprep.marking.sheet import split_sheet

WANTED = ["1.5", "a1", "0.25"]


@pytest.mark.parametrize(
    "text",
    [
        "1. 1.5\n2. a1\n3. 0.25",
        "Ada Lovelace\nExercise 8\n\n1) 1.5\r\n\r\n2) a1\r\n3) 0.25\r\n",
        "(1) 1.5 (2) a1 (3) 0.25",
        "1: 1.5\n2: a1\n3: 0.25",
        "Part 1: 1.5\nPART 2\na1\nQ3. 0.25",
        "**1.** 1.5\n- 2. a1\n## 3.\n0.25",
        "a) 1.5\nb) a1\nc) 0.25",
        "(i) 1.5\n(ii) a1\n(iii) 0.25",
        "8.1) 1.5\n8.2) a1\n8.3) 0.25",
        "8.1 1.5\n8.2 a1\n8.3 0.25",
        "3. 0.25\n1. 1.5\n2. a1",
        "1\t1.5\n2\ta1\n3\t0.25",
        "1.5\na1\n0.25",
    ],
)
def test_labels_as_students_write_them(text):
    answers = split_sheet(text, ["1", "2", "3"], number="8")
    assert [answers[id].strip() for id in "123"] == WANTED


def test_arms_and_decimals_are_not_labels():
    text = "1. 2.5\n2.\n1: 1.71\n2: 1.51\nso arm 1. The rest is worse\n3. 3.5"
    assert split_sheet(text, ["1", "2", "3"]) == {
        "1": "2.5",
        "2": "1: 1.71\n2: 1.51\nso arm 1. The rest is worse",
        "3": "3.5",
    }


def test_nested_parts():
    text = "(a) 1\n(b)\n(i) 2\n(ii) 3\nc. 4"
    assert split_sheet(text, ["a", "b.i", "b.ii", "c"]) == {"a": "1", "b.i": "2", "b.ii": "3", "c": "4"}


def test_one_part_needs_no_label():
    assert split_sheet("1.5", ["1"]) == split_sheet("1. 1.5", ["1"]) == {"1": "1.5"}
    assert split_sheet("A: 1, B: 2", ["a"]) == {"a": "A: 1, B: 2"}


def test_a_skipped_part_is_absent():
    assert split_sheet("b) 7", ["a", "b"]) == {"b": "7"}


def test_answers_that_cannot_be_placed_are_refused():
    with pytest.raises(InputError, match="which part"):
        split_sheet("1.5 and a1", ["1", "2", "3"])
