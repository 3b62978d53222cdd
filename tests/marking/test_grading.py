import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

import examprep
from examprep.cli import main
from examprep.errors import InputError

QUESTION = """examprep: 1
title: Returns
gamma: 0.9
rewards: [2, 1, 3]
parts: [{label: a, ask: return, marks: 2}, {label: b, ask: return(1)}]
"""  # 5.33 and 3.7
HEADER = ["id", "name", "a", "b"]
CLASS = [
    HEADER,
    ["1", "Ann", "5.33", "3.7"],
    ["2", "Bob", "6", "3.7"],
    ["3", "Cy", "see my sheet", "3.7"],
    ["4", "Di", "See  my sheet ", ""],
]


@pytest.fixture
def run(write_table, tmp_path):
    return lambda rows=CLASS, question=QUESTION, **options: examprep.grade(
        question, write_table(rows), tmp_path / "out", **options
    )


@pytest.fixture
def decide(output, write_table):
    def fill(**cells):
        rows = [row | cells for row in output("review.csv")]
        write_table([rows[0], *(row.values() for row in rows)], "out/review.csv", "utf-8-sig", delimiter=";")

    return fill


def standing(rows):
    return [(row["score"], row["status"]) for row in rows]


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if ".examprep" not in str(path.relative_to(folder))}


def test_unreadable_answers_are_pending_in_one_group(run, output):
    graded = run()
    assert list(output()[0].items()) == [
        ("id", "1"), ("name", "Ann"), ("score", "3"), ("out_of", "3"), ("status", "marked"), ("a", "2"), ("b", "1"),
    ]  # fmt: skip
    assert standing(output())[1:] == [("1", "marked"), ("", "pending"), ("", "pending")]
    assert [(row["part"], row["ids"]) for row in output("review.csv")] == [("a", "3 4")]
    assert [row["ID number"] for row in output("moodle.csv")] == ["1", "2"]
    assert [row["SIS User ID"] for row in output("canvas.csv")] == ["", "1", "2"]
    assert graded.notes[0] == "4 rows: 2 marked, 2 to review in 1 group (review.csv)."


def test_a_decision_is_made_once_and_survives(run, output, decide, tmp_path):
    run()
    decide(mark="0,5", comment="Give the digits.")
    assert run().complete
    assert [row["now"] for row in output("changes.csv")] == ["1.5", "0.5"]
    run(CLASS[:2])
    run([*CLASS, ["5", "Ed", "see my sheet", "1"]])
    assert [row["score"] for row in output()] == ["3", "1", "1.5", "0.5", "0.5"]
    assert "Give the digits." in (tmp_path / "out/feedback/3.html").read_text("utf-8")


def test_a_decision_stands_when_its_answer_no_longer_needs_one(run, output, decide):
    rows = [HEADER, ["1", "Ann", "5.33", "3.7"]]
    run(rows, QUESTION.replace("ask: return(1)", "kind: essay, marks: 1"))
    decide(mark="0.25")
    run(rows)
    assert standing(output()) == [("2.25", "marked")]
    decide(mark="")
    run(rows)
    assert standing(output()) == [("3", "marked")]


def test_the_teacher_can_say_what_an_answer_means(run, output, decide):
    run()
    decide(read_as="5.33")
    run()
    assert standing(output())[2:] == [("3", "marked"), ("2", "marked")]


def test_a_mark_out_of_range_is_reported_and_kept(run, output, decide):
    run()
    decide(mark="7")
    assert "not a number from 0 to 2" in run().problems[0]
    assert (output()[2]["status"], output("review.csv")[0]["mark"]) == ("pending", "7")


def test_any_mark_can_be_overridden(run, output, write_table):
    run()
    rows = [
        ["id", "part", "mark", "comment"],
        ["2", "a", "1.5", ""],
        ["3", "total", "2", "Appeal"],
        ["9", "a", "1", ""],
    ]
    write_table(rows, "out/overrides.csv")
    assert "'9'" in run().problems[0]
    assert standing(output()) == [("3", "marked"), ("2.5", "marked"), ("2", "marked"), ("", "pending")]


def test_written_parts_with_marks_go_to_a_person(run, output, decide):
    question = QUESTION.replace("ask: return(1)", "kind: essay, marks: 4")
    rows = [HEADER, ["1", "Ann", "5.33", "It is discounted."], ["2", "Bob", "5.33", ""]]
    run(rows, question)
    assert standing(output()) == [("", "pending"), ("2", "marked")]
    decide(mark="3")
    run(rows, question)
    assert (output()[0]["score"], output()[0]["out_of"]) == ("5", "6")


def test_a_page_holds_one_students_data(run, tmp_path):
    run(pdf=True)
    page = (tmp_path / "out/feedback/2.html").read_text("utf-8")
    assert all(text in page for text in ("Bob", "consistent with", "2 decimals"))
    assert not any(text in page for text in ("Ann", "see my sheet", "5.33"))
    assert (tmp_path / "out/feedback/2.pdf").read_bytes().startswith(b"%PDF")


def test_names_and_answers_stay_text(run, output, tmp_path):
    ids = ["../x", "=1+1", "<b>", "CON", "ab", "AB", "{{ 7*7 }}"]
    run([HEADER, *([id, id, "=cmd|<script>", "3.7"] for id in ids)])
    pages = list((tmp_path / "out/feedback").iterdir())
    assert len({page.name.casefold() for page in pages}) == len(ids)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "responses.csv"]
    assert not any(markup in page.read_text("utf-8") for page in pages for markup in ("<script>", "<p><b></p>"))
    assert (output()[1]["name"], output("review.csv")[0]["answer"]) == ("'=1+1", "'=cmd|<script>")


def test_warns_when_many_agree_on_another_answer(run, tmp_path):
    graded = run([HEADER, *([id, "", answer, "3.7"] for id, answer in enumerate(["6", "6.0", "12/2", "5.33"]))])
    assert "3 of 4 agree" in graded.warnings[0]
    assert "3 of 4 agree" in (tmp_path / "out/report.html").read_text("utf-8")


def test_reruns_are_identical(run, tmp_path):
    run()
    first = snapshot(tmp_path / "out")
    run()
    assert snapshot(tmp_path / "out") == first


def test_nothing_of_the_users_is_overwritten(run, write_table, tmp_path):
    run()
    (tmp_path / "out/feedback/notes.txt").write_text("mine")
    (tmp_path / "out/marks.csv").write_text("edited")
    with pytest.raises(InputError, match="overrides"):
        run()
    with pytest.raises(InputError, match="overwrite"):
        examprep.grade(QUESTION, write_table(CLASS, "marks.csv"), tmp_path, force=True)
    run(force=True)
    assert (tmp_path / "out/feedback/notes.txt").read_text() == "mine"


def test_a_killed_run_leaves_the_earlier_output_whole(run, write_table, tmp_path):
    run()
    before = snapshot(tmp_path / "out")
    big = write_table([HEADER, *([id, "", f"{id}.5", "3.7"] for id in range(30_000))], "big.csv")
    with subprocess.Popen([sys.executable, "-m", "examprep", "grade", QUESTION, big, "-o", tmp_path / "out"]) as child:
        while not any((tmp_path / "out").glob(".examprep-draft-*/feedback/*")) and child.poll() is None:
            time.sleep(0.02)
        child.kill()
    assert child.returncode != 0
    assert snapshot(tmp_path / "out") == before
    run()
    assert not list((tmp_path / "out").glob(".examprep-draft-*"))


def test_a_models_reading_counts_only_once_it_is_saved(run, tmp_path):
    with pytest.raises(InputError, match="language model"):
        run(question=QUESTION + "read_by: some-model")
    (tmp_path / "q.yaml").write_text(QUESTION + "read_by: some-model")
    assert run(question=tmp_path / "q.yaml").results[0].score == 3


def test_the_command_shows_the_mapping_and_tells_partial_success(write_table, tmp_path):
    path = write_table([["who", "second", "first"], ["ann", "3.7", "5.33"], ["bob", "3.7", "1 or 2"]])
    columns = ["--column", "id=who", "--column", "a=first", "--column", "b=B"]
    run = CliRunner().invoke(main, ["grade", QUESTION, str(path), "-o", str(tmp_path / "out"), *columns])
    assert "part a  ←  C (first)" in run.stdout
    assert (run.exit_code, "1 marked, 1 to review" in run.stdout) == (1, True)


@pytest.mark.parametrize(
    "names", [("Zoë Müller", "zoe MULLER"), ("Åse Øst", "Ost, Ase"), ("Al O\u2019Neil", "Al O'Neil")]
)
def test_a_name_spelt_two_ways_is_one_student(run, output, names):
    run([HEADER, ["1", names[0], "6", "3.7"], ["1", names[1], "5.33", "3.7"]])
    assert standing(output()) == [("3", "marked")]


def test_an_override_for_a_split_id_is_told_the_new_ids(run, write_table):
    rows = [HEADER, ["01", "Ann", "6", "3.7"], ["01", "Bob", "5.33", "3.7"]]
    run(rows)
    write_table([["id", "part", "mark"], ["01", "a", "2"]], "out/overrides.csv")
    assert "now '01 (row 2)' or '01 (row 3)'" in run(rows).problems[0]


def test_the_gradebook_keeps_comments_and_a_new_total_apart_from_the_parts(run, output, write_table):
    run()
    rows = [["id", "part", "mark", "comment"], ["1", "a", "1", "appeal"], ["3", "total", "2", "late"]]
    write_table(rows, "out/overrides.csv")
    run()
    first, _, third = (row["Feedback"] for row in output("moodle.csv"))
    assert "Comment: “appeal” Part b" in first
    assert third.startswith("Your teacher set the total to 2 of 3. Comment: “late” Part a") and "will mark" not in third


@pytest.mark.parametrize("part", ["a", "total"])
def test_a_comment_needs_no_mark(run, output, write_table, part):
    run()
    write_table([["id", "part", "mark", "comment"], ["1", part, "", "Well done"]], "out/overrides.csv")
    run()
    assert output()[0]["score"] == "3" and "Well done" in output("moodle.csv")[0]["Feedback"]


def test_a_reviewed_mark_keeps_its_share_when_the_part_is_worth_more(run, output, decide):
    run()
    decide(mark="1,5")
    doubled = QUESTION.replace("marks: 2", "marks: 4")
    assert "1,5 of 2 is now 3 of 4" in run(question=doubled).warnings[0]
    assert not run(question=doubled).warnings
    assert [row["a"] for row in output()][2:] == ["3", "3"]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2 March 2027 9:00 AM", "28 February 2027 11:00 PM"),
        ("2027/03/02 1:04:05 PM GMT+2", "2027/03/02 11:04:05 AM GMT+2"),
        ("13/03/2027 09:00:00", "02/03/2027 10:00:00"),
    ],
)
def test_the_last_attempt_is_the_latest_however_the_table_is_sorted(run, output, later, earlier):
    run([["Timestamp", *HEADER], [later, "1", "Ann", "5.33", "3.7"], [earlier, "1", "Ann", "6", ""]])
    assert output()[0]["score"] == "3"


@pytest.mark.parametrize(
    "cells",
    [
        {"b UCB B": "1.53", "b UCB A": "1.27", "b arm": "B"},
        {"b choice": "B", "b index of arm A": "1.27", "b index of arm B": "1.53"},
        {"b": "1.27, 1.53, B", "b working": "", "b reason": "because it is higher"},
    ],
)
def test_a_column_answers_the_value_that_its_heading_names(run, output, cells):
    run([["id", "a", *cells], ["1", "", *cells.values()]], "ucb-from-averages")
    assert output()[0]["b"] == "2"


@pytest.mark.parametrize(
    ("question", "headings"),
    [
        ("ucb-from-averages", ["a", "UCB A", "UCB B", "Arm to play"]),
        ("td-one-step", ["Tutorial group", "Answer 1", "Answer 2"]),
    ],
)
def test_columns_that_leave_a_value_out_are_not_guessed(run, question, headings):
    with pytest.raises(InputError, match="not clear which column"):
        run([["id", *headings], ["1"] * (len(headings) + 1)], question)


def test_the_two_columns_of_a_posterior_are_paired_by_their_arm(run, output):
    headings = ["c alpha a1", "c alpha a2", "c beta a1", "c beta a2", "c arm"]
    run([["id", "a", "b", *headings], ["1", "", "", "5", "2", "9", "3", "a1"]], "bandit-three-parts")
    assert output()[0]["c"] == "1.33"


def test_numbered_columns_are_taken_by_their_numbers(run, output):
    run([["id", "Q2", "Q1"], ["1", "3.7", "5.33"]])
    assert output()[0]["score"] == "3"


@pytest.mark.parametrize("override", [None, ["3", "a", "1"], ["3", "total", "2"]])
def test_a_part_that_the_teacher_marked_shows_no_open_mark(run, decide, write_table, tmp_path, override):
    run()
    assert "? of 2" in (tmp_path / "out/feedback/3.html").read_text("utf-8")
    write_table([["id", "part", "mark"], override], "out/overrides.csv") if override else decide(mark="1")
    run()
    assert "? of" not in (tmp_path / "out/feedback/3.html").read_text("utf-8")


TWO_STEPS = """examprep: 1
bandit: {A: {rewards: [1, 0, 1, 0, 1, 0]}, B: {rewards: [0.5, 0]}}
parts: [{label: a, ask: ucb, text: Compute the indices.}, {label: b, ask: choice, method: ucb, text: "Which arm?"}]
"""  # 1.33 and 1.69, so B


@pytest.fixture
def regrade(write_table, output, tmp_path):
    """Grades, after filling in the cells given for each part in review.csv."""

    def graded(question, rows, **cells):
        if cells:
            review = [row | cells.get(row["part"], {}) for row in output("review.csv")]
            write_table([review[0], *(row.values() for row in review)], "out/review.csv")
        return examprep.grade(question, write_table([["id", "a", "b"], *rows]), tmp_path / "out")

    return graded


def test_what_may_follow_from_an_unreadable_answer_waits_for_it(regrade, output):
    rows = [["1", "1.33 or so, maybe 1.09", "A"], ["2", "1.33, 1.69", "A"], ["3", "1.69, 1.33", "A"]]
    regrade(TWO_STEPS, rows)
    regrade(TWO_STEPS, rows, a={"mark": "0.5"})
    assert [row["b"] for row in output()] == ["pending", "0", "pending"]
    regrade(TWO_STEPS, rows, a={"mark": "", "read_as": "1.33, 1.09"})
    assert [row["score"] for row in output()] == ["1.5", "1", "1.5"]
    regrade(TWO_STEPS, rows, b={"mark": "0.25"})
    assert [row["b"] for row in output()] == ["0.25", "0", "0.25"]


def test_a_mark_given_under_another_key_is_set_aside(regrade, output, write_table):
    rows = [["1", "1.33 or so, maybe 1.69", "B"], ["2", "1.33, 1.69", "B"]]
    regrade(TWO_STEPS, rows)
    assert regrade(TWO_STEPS, rows, a={"mark": "1"}).complete
    write_table([["id", "part", "mark"], ["2", "b", "0"]], "out/overrides.csv")
    warnings = " ".join(regrade(TWO_STEPS.replace("0.5, 0", "0.7, 0"), rows).warnings)
    assert (output()[0]["a"], output("review.csv")[0]["mark_for_the_old_key"]) == ("pending", "1")
    assert "set aside" in warnings
    assert "overrides.csv stand" in warnings
