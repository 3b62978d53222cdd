"""A quiz of several questions, checked and graded in one run."""

import json

import pytest
from click.testing import CliRunner

import examprep
from examprep.cli import main
from examprep.errors import InputError

FIRST = """examprep: 1
number: 1
text: An episode pays 2, 1 and 3, with discount 0.9.
gamma: 0.9
rewards: [2, 1, 3]
parts:
  - {label: a, text: Find the return from the start., ask: return, marks: 2}
  - {label: b, text: Find the return after one step., ask: return(1)}
"""  # 5.33 and 3.7
SECOND = """examprep: 1
number: 2
text: A robot collects 4, -2 and 8, and halves each later reward.
gamma: 0.5
rewards: [4, -2, 8]
parts:
  - {label: a, text: What is the robot's return?, ask: return, marks: 2}
  - {label: b, text: And from its second state?, ask: return(1), marks: 2}
"""  # 5 and 2
THIRD = "examprep: 1\nnumber: 3\ngamma: 0.1\nrewards: [7, 5]\nparts: [{ask: return, marks: 3}]\n"  # 7.5
QUIZ = "---\n".join([FIRST, SECOND, THIRD])
RIGHT, MIXED = ["5.33", "3.7", "5", "2", "7.5"], ["6", "3.7", "5", "", "7.5"]
ESSAY = QUIZ.replace("ask: return(1), marks: 2", "kind: essay, marks: 2")
SHEETS = [
    "1a. 5.33\n1b. 3.7\n2a. 5\n2b. 2\n3. 7.5",
    "1a 5.33\r\n1b 3.7\r\n2a 5\r\n2b 2\r\n3) 7.5",
    "Ann Ng, 007\n\n1 (a) 5.33\n1 (b) 3.7\n2 (a) 5\n2 (b) 2\n3: 7.5",
    "Q1(a): 5.33\nQ1(b): 3.7\nQ2(a): 5\nQ2(b): 2\nQ3: 7.5",
    "1.a) 5.33\n1.b) 3.7\n2.a) 5\n2.b) 2\n3) 7.5",
    "1 a) 5.33\nb) 3.7\n2 a) 5\nb) 2\n3. 7.5",
    "Question 1\n(a) 5.33\n(b) 3.7\n\nQuestion 2\n(a) 5\n(b) 2\n\nQuestion 3\n7.5",
    "## Question 1\na. 5.33\nb. 3.7\n## Question 2\na.\n5\nb.\n2\n## Question 3\n7.5",
    "**Q1.** (a) 5.33 (b) 3.7\n**Q2.** (a) 5 (b) 2\n**Q3.** 7.5",
    "1.\n(a) 5.33\n(b) 3.7\n2.\n(a) 5\n(b) 2\n3.\n7.5",
    "1.\n1a. 5.33\n1b. 3.7\n2.\n2a. 5\n2b. 2\n3. 7.5",
    "Question 1\n1. 5.33\n2. 3.7\nQuestion 2\n1. 5\n2. 2\nQuestion 3\n7.5",
    "1.1) 5.33\n1.2) 3.7\n2.1) 5\n2.2) 2\n3) 7.5",
    "1a. 5.33, 1b. 3.7, 2a. 5, 2b. 2\n3. 7.5",
    "3. 7.5\n2b. 2\n2a. 5\n1a. 5.33\n1b. 3.7",
    "(a) 5.33\n(b) 3.7\nQuestion 2\n(a) 5\n(b) 2\nQuestion 3: 7.5",
    "Question 1, part a: 5.33\nQuestion 1, part b: 3.7\nQuestion 2, part a: 5\nQuestion 2, part b: 2\nQuestion 3: 7.5",
    "Part 1.a: 5.33\nPart 1.b: 3.7\nPart 2.a: 5\nPart 2.b: 2\nPart 3: 7.5",
    "1a: 5.33\n1b - 3.7\n2a = 5\n2b = 2\n3. 7.5",
    "(1a) 5.33\n(1b) 3.7\n2-a 5\n2 b 2\n3. 7.5",
    "1. 5.33\n1b. 3.7\n2. 5\n2b. 2\n3. 7.5",
    "1\na) 5.33\nb) 3.7\nEx. 2\na) 5\nb) 2\nQ3 7.5",
    "1A. 5.33\n1B. 3.7\n2A. 5\n2B. 2\n3. 7.5",
]


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize(("question", "out_of"), [(None, 10), (1, 3), (2, 4), (3, 3), ("1,3", 6)])
def test_a_perfect_sheet_however_it_is_labelled(sheet, question, out_of):
    marks = examprep.check(QUIZ, sheet, question=question)
    assert (marks.score, marks.out_of) == (out_of, out_of)


@pytest.mark.parametrize(
    "sheet",
    [
        "2a 5\n2b 2",
        "1. 5\n2. 2",
        "Q1: 5\nQ2: 2",
        "(a) 5 (b) 2",
        "Question 2\n5\n2",
        "Group 3\n(a) 5\n(b) 2",
        "Question 1\n(a) 5\n(b) 2",
        "5\n(b) 2",
    ],
)
def test_a_sheet_for_one_question_alone(sheet):
    assert examprep.check(QUIZ, sheet, question=2).score == 4


@pytest.mark.parametrize("question", [None, 1])
def test_numbered_working_is_no_question(question):
    sheet = "(a)\n1. G(1) = 3.7\n2. G(0) = 2 + 0.9*3.7 = 5.33\n(b) 3.7"
    sheet = sheet if question else f"Question 1\n{sheet}\nQuestion 3\n7.5"
    marks = examprep.check(QUIZ, sheet, question=question)
    assert "5.33" in marks.parts[0].typed and marks.parts[1].score == 1


@pytest.mark.parametrize("question", [None, 1, 2, 3])
def test_questions_without_parts(question):
    quiz = "---\n".join(THIRD.replace("number: 3", "").replace("7, 5", rewards) for rewards in ("1, 5", "2, 5", "3, 5"))
    marks = examprep.check(quiz, "1. 1.5\n2. 2.5\n3. 3.5", question=question)
    assert marks.score == marks.out_of == (3 if question else 9)


@pytest.mark.parametrize("number", "123")
@pytest.mark.parametrize("sheet", ["1. 1.5\n2.\n(a) 1.71\n(b) 1.51\n3. a1", "Exercise 8\n1) 1.5\n2) a1\n3) a1"])
def test_numbered_parts_are_no_questions(bandit, number, sheet):
    parts = examprep.check(f"{bandit}number: {number}", sheet).parts
    assert (parts[0].typed, parts[2].typed) == ("1.5", "a1")


def test_a_skipped_question_takes_no_others_answers():
    sheet = "1a. 5\n1b. 2\n3. 5"
    assert [item.verdict for part in examprep.check(QUIZ, sheet, question=2).parts for item in part.items] == [
        "blank"
    ] * 2
    assert examprep.check(QUIZ, sheet).score == 0


def test_a_slip_costs_marks_in_every_question():
    marks = examprep.check(QUIZ, {"1a": 6, "2 (a)": 10, "3": 12})
    assert marks.score == 0
    assert [part["label"] for part in marks.to_data()["parts"]] == ["1.a", "1.b", "2.a", "2.b", "3"]


def test_each_question_keeps_its_own_precision():
    coarse = QUIZ.replace("number: 1", "number: 1\nmarking: {decimals: 1}").replace("[7, 5]", "[7, 5.4]")
    assert [part.score for part in examprep.check(coarse, {"1a": 5.3, "3": 7.5}).parts] == [2, 0, 0, 0, 0]


@pytest.mark.parametrize("sheet", ["5.33 and 5", "1a. 5.33\nQuestion 4\n7.5", "1. 5.33\n3. 7\n3. 7.5"])
def test_answers_are_given_to_no_question_by_a_guess(sheet):
    with pytest.raises(InputError, match="Question 1"):
        examprep.check(QUIZ, sheet)


def test_a_value_is_not_set_in_every_question():
    with pytest.raises(InputError, match="--question"):
        examprep.check(QUIZ, SHEETS[0], values={"gamma": 1})


def test_the_command_asks_for_every_question():
    run = CliRunner().invoke(main, ["check", QUIZ], input="\n".join(RIGHT) + "\n")
    assert (run.exit_code, "10 of 10" in run.stdout) == (0, True)


def moodle(count):
    return ["ID number", *(f"Response {n}" for n in range(1, count + 1))]


def canvas(*headings):
    return ["id", *(f"{900 + n}: {heading}" for n, heading in enumerate(headings)), "n correct"]


def boxes(a, b, c, d, e):
    return [f"(a) {a}\n(b) {b}", f"a) {c}\nb) {d}", e]


WORDS = ["Find the return from the start.", "Find the return after one step.", "What is the robot's return?"]
WORDS += ["And from its second state?", "The last one"]
TABLES = [
    (moodle(5), lambda *cells: cells),
    (moodle(3), boxes),
    (moodle(3), lambda a, b, c, d, e: [f"part 1: {a}; part 2: {b}", f"part 1: {c}; part 2: {d}", e]),
    (moodle(4), lambda a, b, c, d, e: [f"part 1: {a}; part 2: {b}", c, d, e]),
    (moodle(1), lambda *cells: ["1a. {}\n1b. {}\n2a. {}\n2b. {}\n3. {}".format(*cells)]),
    (canvas(*WORDS), lambda *cells: [*cells, "0"]),
    (["id", "3", "2b", "2a", "1b", "1a"], lambda *cells: cells[::-1]),
    (["id", "Q1", "Q2", "Q3", "Q4", "Q5"], lambda *cells: cells),
    (["id", "Question 3", "Question 2", "Question 1", "Comments"], lambda *cells: [*boxes(*cells)[::-1], "hard"]),
]


@pytest.fixture
def run(write_table, tmp_path):
    def graded(source=QUIZ, rows=None, **options):
        rows = rows or [moodle(5), ["11", *RIGHT], ["12", *MIXED]]
        return examprep.grade(source, write_table(rows), tmp_path / "out", **options)

    return graded


def scores(graded):
    return [result.score for result in graded.results]


@pytest.mark.parametrize(("header", "cells"), TABLES)
@pytest.mark.parametrize(
    ("question", "marks"), [(None, [10, 6]), (1, [3, 1]), (2, [4, 2]), (3, [3, 3]), ("2,3", [7, 5])]
)
def test_every_layout_whole_or_a_question_at_a_time(run, header, cells, question, marks):
    assert scores(run(rows=[header, ["11", *cells(*RIGHT)], ["12", *cells(*MIXED)]], question=question)) == marks


def test_a_table_of_one_questions_parts(run):
    three_parts = QUIZ.replace("marks: 2}\n---", "marks: 2}\n  - {label: c, ask: return(2)}\n---")
    assert scores(run(three_parts, [moodle(3), ["11", "5", "2", "8"]], question=2)) == [5]
    with pytest.raises(InputError, match="not clear which column"):
        run(three_parts, [moodle(3), ["11", "0", "0", "0"]], question=2)


def test_counting_never_overrules_a_heading(run):
    header = canvas(WORDS[2], "One", "Two", "Three", "Four")
    with pytest.raises(InputError, match=r"--column 1\.a="):
        run(rows=[header, ["11", *RIGHT, "0"]])


def test_columns_are_corrected_by_part_or_by_question(run):
    rows = [["id", "x", "y", "z", "w"], ["11", "7.5", "(a) 5 (b) 2", "3.7", "5.33"]]
    assert scores(run(rows=rows, columns={"1a": "w", "1.b": "z", "2": "y", "3": "x"})) == [10]


def test_one_muddled_question_holds_up_no_other(run, output, write_table):
    rows = [moodle(3), ["11", "(a) 5.33 (b) 3.7", "5 and then 2", "7.5"]]
    run(rows=rows)
    assert [output()[0][id] for id in ("1.a", "2.a", "2.b", "3")] == ["2", "pending", "pending", "3"]
    review = [row | {"read_as": text} for row, text in zip(output("review.csv"), "52", strict=True)]
    write_table([review[0], *(row.values() for row in review)], "out/review.csv")
    assert scores(run(rows=rows)) == [10]


@pytest.mark.parametrize("between", ["\n", ", "])
def test_named_answers_out_of_order_are_not_marked_wrong(run, output, between):
    answers = [f"G(1) = 3.7{between}G(0) = 5.33", f"G(0) = 5{between}G(1) = 2", "7.5"]
    run(rows=[canvas("One", "Two", "Three"), ["11", *answers, "0"]])
    assert [output()[0][id] for id in ("1.a", "1.b", "2.a", "2.b")] == ["pending", "pending", "2", "2"]


def test_a_written_part_is_not_lost_in_its_questions_column(run, output):
    graded = run(ESSAY, [moodle(3), ["11", *boxes("5.33", "3.7", "5", "It keeps the sum finite.", "7.5")]])
    assert (output()[0]["2.a"], output()[0]["2.b"]) == ("2", "pending")
    assert "Not marked" not in " ".join(graded.notes)


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([moodle(2), ["11", "7.5", "It keeps the sum finite."]], {}),
        ([moodle(1), ["11", "7.5"]], {}),
        ([["id", "3"], ["11", "8"]], {"values": {"gamma": 0.2}}),
    ],
)
def test_written_questions_count_beside_a_lone_computation(run, output, rows, options):
    quiz = THIRD + "---\nexamprep: 1\nnumber: 4\nparts: [{kind: essay, marks: 2}]"
    run(quiz, rows, **options)
    assert [output()[0][column] for column in ("out_of", "3", "4")] == ["5", "3", "pending"]


def test_the_report_says_what_is_pending(run, tmp_path):
    run(ESSAY, [moodle(5), ["11", *RIGHT], ["12", *MIXED]])
    assert all(
        text in (tmp_path / "out/report.html").read_text("utf-8") for text in ("1 of 2 students", "0% (1 pending)")
    )


def test_a_written_part_with_no_column_waits_for_its_marks(run, appeal):
    rows = [moodle(4), ["11", "5.33", "3.7", "5", "7.5"], ["12", "5.33", "3.7", "5", "7.5"]]
    assert "No column answers part 2.b" in run(ESSAY, rows).notes[-1]
    appeal(part="2b")
    assert scores(run(ESSAY, rows)) == [None, 10]


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        ("A: 1.33, B: 1.69", ["pending", "pending"]),
        ("A: 1.33\nB: 1.5", ["pending", "pending"]),
        ("a: 1.33, 1.69\nb: B", ["1", "1"]),
        ("(a) A: 1.33, B: 1.69 (b) B", ["1", "1"]),
    ],
)
def test_the_names_of_arms_are_not_taken_for_parts(run, output, answer, marks):
    arms = """examprep: 1
number: 1
bandit: {A: {rewards: [1, 0, 1, 0, 1, 0]}, B: {rewards: [0.5, 0]}}
parts: [{label: a, ask: ucb, text: Compute the indices.}, {label: b, ask: choice, method: ucb, text: "Which arm?"}]
"""
    run(f"{arms}---\n{THIRD}", [["id", "Question 1", "Question 3"], ["11", answer, "7.5"]])
    assert [output()[0][id] for id in ("1.a", "1.b", "3")] == [*marks, "3"]


@pytest.fixture
def appeal(write_table):
    return lambda id="12", part="a": write_table([["id", "part", "mark"], [id, part, "2"]], "out/overrides.csv")


@pytest.mark.parametrize("options", [{"question": 2}, {"question": 2, "force": True}, {}])
def test_decisions_never_reach_another_question(run, appeal, options):
    run(question=1)
    appeal()
    with pytest.raises(InputError, match="another question"):
        run(**options)
    assert scores(run(question=1)) == [3, 3]


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        (FIRST.replace("[2, 1, 3]", "[1, 1, 1]"), ["3", "1.9"]),
        (SECOND.replace("number: 2", ""), ["10", "2"]),
        (SECOND, MIXED[:2]),
    ],
)
def test_decisions_never_reach_a_question_that_looks_alike(run, appeal, source, answers):
    run(FIRST, [moodle(2), ["12", *MIXED[:2]]])
    appeal()
    with pytest.raises(InputError, match="another question"):
        run(source, [moodle(2), ["12", *answers]])


@pytest.mark.parametrize(
    ("old", "new"), [("[2, 1, 3]", "[9, 1, 3]"), ("An episode pays", "Someone is handed"), ("number: 1", "number: 7")]
)
def test_decisions_outlast_a_correction(run, appeal, old, new):
    rows = [moodle(2), ["12", *MIXED[:2]]]
    run(FIRST, rows)
    appeal()
    assert scores(run(FIRST.replace(old, new), rows)) == [3]


def test_a_folder_without_decisions_is_reused_with_a_word(run, output):
    run(question=1)
    assert "another question" in run(question=2).warnings[0]
    assert not output("changes.csv")


def test_a_folder_with_no_record_of_its_question(run, appeal, tmp_path):
    run(question=1)
    appeal()
    record = tmp_path / "out/.examprep-grading.json"
    record.write_text(json.dumps({"version": 1, "files": json.loads(record.read_text())["files"]}))
    with pytest.raises(InputError, match="another question"):
        run(question=2)
    assert scores(run(question=1)) == [3, 3]


def test_a_folder_keeps_canvass_own_numbers(run, appeal):
    rows = [["sis_id", *canvas(*WORDS)], ["007", "5000", *MIXED, "0"]]
    run(rows=rows, columns={"id": "id"})
    appeal("5000", "1a")
    assert [(result.id, result.score) for result in run(rows=rows).results] == [("5000", 8)]


def test_a_fresh_quiz_for_each_student(tmp_path, run):
    source, folder = tmp_path / "quiz.txt", tmp_path / "papers"
    source.write_text(
        "Question 1\nAn episode has the rewards 2, 5 and 3. With γ = 0.5, find the return. [2 marks]\n\n"
        "Question 2\nAn episode has the rewards 4, 6 and 8. With γ = 0.9, find the return. [3 marks]\n\n"
        "Question 3\nExplain why we discount. [1 mark]\n",
        encoding="utf-8",
    )
    assert CliRunner().invoke(main, ["generate", str(source), "-n", "2", "-o", str(folder)]).exit_code == 0
    printed = examprep.sheet([folder], "text", handouts=True)
    assert (printed.count("Student id"), printed.count("Variant quiz-002, question")) == (2, 3)
    paper = examprep.parse(folder / "quiz-002.yaml")[:2]
    returns = [float(sum(each.gamma**t * reward for t, reward in enumerate(each.rewards))) for each in paper]
    [result] = run(folder, [["id", "variant", "1", "2", "3"], ["11", "quiz-002, question 1", *returns, ""]]).results
    assert (result.score, result.out_of) == (5, 6)
