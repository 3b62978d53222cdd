"""Each platform's export, untouched. Ann is always right, and Bob has only the regret wrong."""

import datetime
import re
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest

import examprep
from examprep.errors import InputError

UCB, BETAS = "1.71, 1.51, a1", "Beta(5,2); Beta(2,3); a1"
PLAIN = [["id", "name", "1", "2", "3"], ["007", "Ann Ng", "1.5", UCB, BETAS], ["8", "Bob Roy", "'-4.5", UCB, BETAS]]
MOODLE = ["Last name", "First name", "Email address", "Status", "Started", "Completed", "Duration", "Grade/7.00"]


@pytest.fixture
def scores(bandit, tmp_path):
    def graded(path, question=bandit, **options):
        results = examprep.grade(question, path, tmp_path / "out", **options).results
        return {result.id: result.score_text or result.status for result in results}

    return graded


def moodle_row(first, last, state, *responses):
    return [last, first, f"{first.lower()}@example.org", state, "-", "-", "-", "-", *responses]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_plain_table_however_it_is_saved(write_table, scores, delimiter):
    header = [" Student ID", "NAME", "Part 1", "Q2", "(3)", "notes", ""]
    rows = [["Results, week 4"], [], header, *([*row, "", ""] for row in PLAIN[1:]), ["", ""]]
    assert scores(write_table(rows, encoding="utf-8-sig", delimiter=delimiter)) == {"007": "7", "8": "6"}


def test_a_column_for_each_value(write_table, scores):
    rows = [
        ["id", "regret", "2 choice", "2 UCB(a2)", "2 UCB(a1)", "3"],
        ["ann", "1,5", "1", "1.51", "1.71", BETAS],
    ]
    assert scores(write_table(rows)) == {"ann": "7"}


def test_a_workbook(tmp_path, scores):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["id", 1, 2, 3], [7, 1.5, UCB, BETAS], ["08", datetime.date(2026, 3, 2), UCB, BETAS]):
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    assert scores(tmp_path / "class.xlsx") == {"7": "7", "08": "pending"}


@pytest.mark.parametrize(("attempt", "score"), [("last", "6"), ("first", "0"), ("best", "7")])
def test_moodle_attempts(write_table, scores, output, attempt, score):
    def cloze(regret):
        return f"part 1: {regret}; part 2: {UCB}; part 3: {BETAS}"

    rows = [
        [*MOODLE, "Question 1", "Response 1", "Right answer 1"],
        moodle_row("Ann", "Ng", "Finished", "", "part 1: ; part 2: ; part 3:", ""),
        moodle_row("Ann", "Ng", "Finished", "", cloze("1.5"), ""),
        moodle_row("Ann", "Ng", "Finished", "", cloze("-4.5"), ""),
        moodle_row("Ann", "Ng", "In progress", "", "-", ""),
        moodle_row("Cy", "Oh", "Never submitted", "", cloze("1.5"), ""),
        moodle_row("Di", "Po", "Finished", "", "-", ""),
    ]
    found = scores(write_table(rows, encoding="utf-8-sig"), attempt=attempt)
    assert found == {"ann@example.org": score, "cy@example.org": "unfinished", "di@example.org": "0"}
    assert [row["outcome"].startswith("left out") for row in output("rows.csv")].count(True) == 4
    assert [row["Email address"] for row in output("moodle.csv")] == ["ann@example.org", "di@example.org"]


def test_moodle_with_a_gap_for_each_number_in_italian(write_table, scores):
    gaps = "; ".join(f"parte {n}: {x}" for n, x in enumerate(["1,5", "1,71", "1,51", "a1", 5, 2, 2, 3, "a1"], 1))
    rows = [
        ["Cognome", "Nome", "Indirizzo email", "Stato", "Risposta 1"],
        ["Ng", "Ann", "a@example.org", "Completato", gaps],
    ]
    assert scores(write_table(rows)) == {"a@example.org": "7"}


def test_moodle_with_other_questions_needs_to_be_told(write_table, scores):
    header = [*MOODLE, *(f"Response {n}" for n in range(1, 5))]
    path = write_table([header, moodle_row("Ann", "Ng", "Finished", "True", "1.5", UCB, BETAS)])
    with pytest.raises(InputError, match=r"--column 1=LETTER.*J \(Response 2\)"):
        scores(path)
    assert scores(path, columns={"1": "J", "2": "Response 3", "3": "L"}) == {"ann@example.org": "7"}


def test_moodles_grades_report_is_named(write_table, scores):
    with pytest.raises(InputError, match="Responses"):
        scores(write_table([[*MOODLE, "Q. 1 /1.00"], moodle_row("Ann", "Ng", "Finished", "1")]))


def test_canvas_classic(write_table, scores, output):
    questions = ["501: Find the regret", "1.0", "502: Which arm?", "1.0", "503: Posteriors", "1.0"]
    rows = [
        ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt", *questions,
         "n correct", "n incorrect", "score"],
        ["Ann Ng", "41", "S1", "RL 1", "9", "", "2", "1.5", "0", UCB, "0", BETAS, "0", "0", "3", "0"],
        ["Ann Ng", "41", "S1", "RL 1", "9", "", "1", "3", "0", UCB, "0", BETAS, "0", "0", "3", "0"],
        ["Test Student", "99", "", "RL 1", "9", "", "1", "1", "0", "", "0", "", "0", "0", "3", "0"],
    ]  # fmt: skip
    assert scores(write_table(rows)) == {"S1": "7"}
    assert output("canvas.csv")[1] == {
        "Student": "Ann Ng", "ID": "41", "SIS User ID": "S1", "SIS Login ID": "", "Section": "RL 1", "Two arms": "7",
    }  # fmt: skip


def test_canvas_blanks_are_placed_only_if_all_are_there(write_table, scores):
    rows = [
        ["name", "id", "section", "501: All parts", "7.0", "n correct", "n incorrect", "score"],
        ["Ann", "1", "A", r"1\,5,1.71,1.51,a1,Beta(5\,2),Beta(2\,3),a1", "0", "0", "1", "0"],
        ["Bob", "2", "A", "1.5,1.51,a1", "0", "0", "1", "0"],
    ]
    assert scores(write_table(rows)) == {"1": "7", "2": "pending"}


def test_canvas_escapes_the_commas_that_a_student_types(write_table, scores):
    header = ["name", "id", "501: Regret", "1.0", "502: UCB", "1.0", "503: Posteriors", "1.0", "n correct"]
    row = ["Ann", "1", r"1\,5", "0", r"1\,71,1\,51,a1", "0", r"Beta(5\,2),Beta(2\,3),a1", "0", "0"]
    assert scores(write_table([header, row])) == {"1": "7"}


def test_canvas_new_quizzes(write_table, scores):
    header, row = ["Name", "ID", "SISID", "SectionNames", "Submitted", "Attempt"], ["Ann", "41", "S1", "A", "", "1"]
    for title, answer in [("Regret?", "1.5"), ("UCB?", "<p>1.71 &gt; 1.51</p>\n<p>so a1</p>"), ("Thompson?", BETAS)]:
        header += ["ItemID", "ItemType", title, "EarnedPoints", "Status"]
        row += ["5", "essay", answer, "0", "Graded"]
    assert scores(write_table([[*header, "OverallScore"], [*row, "0"]])) == {"S1": "7"}


@pytest.mark.parametrize(
    ("answer", "score"),
    [('<img alt="x" data-equation-content="\\frac{3}{2}">', "7"), ('<p><img src="photo.jpg"></p>', "pending")],
)
def test_a_picture_in_canvas_is_no_blank(write_table, scores, answer, score):
    header, row = ["Name", "ID"], ["Ann", "41"]
    for each in (answer, UCB, BETAS):
        header, row = [*header, "ItemType", "Answer"], [*row, "essay", each]
    assert scores(write_table([header, row])) == {"41": score}


def test_columns_go_by_the_words_and_values_that_head_them(write_table, scores):
    question = """V(A) = 2, V(B) = 4, α = 0.5 and γ = 1. The episode is A, 1, B, 6, terminal. Use TD(0).
(a) Find the first TD error.
(b) Give V(A) and V(B) after the episode.
(c) Find the return from A."""
    header = ["Timestamp", "Email Address", "Find the return from A.", "V(B)", "V(A)", "Find the first TD error."]
    assert scores(write_table([header, ["", "ann@example.org", 7, 5, 3.5, 3]]), question) == {"ann@example.org": "3"}


def test_google_forms_as_downloaded(write_table, scores, tmp_path):
    header, row = ["Timestamp", "Username", "Total score"], ["2026/06/12 3:04:05 PM", "ann@example.org", "0 / 7"]
    for title, answer in [
        ("What is your full name?", "Ann"),
        ("The regret?", "1.5"),
        ("A choice by UCB", UCB),
        ("Thompson", BETAS),
    ]:
        header += [title, f"{title} [Score]", f"{title} [Feedback]"]
        row += [answer, "-- / 0", ""]
    with zipfile.ZipFile(tmp_path / "form.csv.zip", "w") as archive:
        archive.write(write_table([header, row]), "form.csv")
    assert scores(tmp_path / "form.csv.zip") == {"ann@example.org": "7"}


def test_a_folder_of_answer_files(tmp_path, scores, output):
    (folder := tmp_path / "scripts").mkdir()
    (folder / "ann.txt").write_text(f"Name: Ann Ng\n1. 1.5\n2. {UCB}\n3. {BETAS}")
    (folder / "bob.jpg").write_bytes(b"\xff\xd8")
    (folder / "cy.txt").write_bytes("1. é".encode("latin-1"))
    (folder / "di.txt").write_text("I got 1.5")
    assert scores(folder) == {"ann": "7", "bob": "pending", "cy": "pending", "di": "pending"}
    assert output()[0]["name"] == "Ann Ng"


def test_odd_rows_are_held_or_reported(write_table, scores):
    rows = [
        *PLAIN,
        ["9", "Ragged", "1", "5", UCB, BETAS],
        ["", "No Id", "1.5", UCB, BETAS],
        ["8", "Another Person", "1.5", UCB, BETAS],
    ]
    found = scores(write_table(rows))
    assert found == {"007": "7", "8 (row 3)": "6", "8 (row 6)": "7", "9": "pending", "(row 5)": "7"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"id,1,2,3\n", "no rows"),
        (b"who,1,2,3\nann,1,2,3\n", "--column id="),
        (b"id,1,2\nann,1,2\n", "part 3"),
        (b'id,1,2,3\nann,"1,2,3\nbob,1,2,3\n', "row 2: a quotation mark"),
        ("id,1,2,3\nJosé,1,2,3\n".encode("latin-1"), "line 2.*UTF-8"),
        (b"PK\x03\x04 broken", "archive"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, scores, content, message):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        scores(tmp_path / "bad.csv")
    assert not (tmp_path / "out").exists()


def test_variants(write_table, scores, tmp_path):
    (folder := tmp_path / "variants").mkdir()
    for name, rewards in (("return-01", [4, 2]), ("return-02", [8, 6])):
        question = f"examprep: 1\ngamma: 0.5\nrewards: {rewards}\nparts: [{{ask: return}}, {{ask: return(1)}}]"
        (folder / f"{name}.yaml").write_text(question)
    rows = [
        ["id", "variant", "1", "2"],
        ["a", "return-01", 5, 2],
        ["b", "2", 11, 6],
        ["c", "1", 11, 6],
        ["d", "7", 5, 2],
    ]
    assert scores(write_table(rows), folder) == {"a": "2", "b": "2", "c": "0", "d": "pending"}
    assert "student c are the key of variant return-02" in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("headings", [["Name", "ID number"], ["Élève", "Matricule"], ["Name, in full", "Matricule"]])
@pytest.mark.parametrize("by_letter", [True, False])
def test_choosing_the_id_column_changes_only_the_mapping(write_table, scores, delimiter, headings, by_letter):
    rows = [["Exported", "5 June", "", "", ""], [*headings, "1", "2", "3"]]
    rows += [[name, id, regret, UCB, BETAS] for name, id, regret in (("Ann", "007", "1,5"), ("Bob", "8", "2,5"))]
    columns = {"id": "B" if by_letter else headings[1][:5]}
    assert scores(write_table(rows, delimiter=delimiter), columns=columns) == {"007": "7", "8": "6"}


def test_a_student_is_not_taken_for_a_missing_header(write_table, scores):
    with pytest.raises(InputError, match="no header row"):
        scores(write_table(PLAIN[1:]), columns={"id": "A", "1": "C", "2": "D", "3": "E"})


def test_namesakes_stay_apart_when_names_are_chosen_as_ids(write_table, scores):
    rows = [PLAIN[0], PLAIN[1], ["8", *PLAIN[1][1:]]]
    assert list(scores(write_table(rows), columns={"id": "name"})) == ["Ann Ng (row 2)", "Ann Ng (row 3)"]


@pytest.fixture
def returns(tmp_path):
    """Variants whose returns are 4 and 6, 4 and 4, and 0. Each ends in an essay."""
    (folder := tmp_path / "returns").mkdir()
    for number, (rewards, ask) in enumerate(
        (("1, 6", "return, return(1)"), ("2, 4", "return, return(1)"), ("-2, 4", "return")), 1
    ):
        parts = f"[{{label: a, ask: '{ask}', marks: 2}}, {{label: b, text: Why discount, kind: essay}}]"
        (folder / f"q-00{number}.yaml").write_text(f"examprep: 1\ngamma: 0.5\nrewards: [{rewards}]\nparts: {parts}")
    return folder


@pytest.mark.parametrize("typed", ["Variant q-001", "variant 1", "Q001", "1.0", "Variant q-001: Returns"])
def test_a_variant_as_students_copy_it(write_table, scores, returns, typed):
    assert scores(write_table([["id", "variant", "a"], ["ann", typed, "4, 6"]]), returns) == {"ann": "2"}


def test_exported_variants_are_known_by_their_text(write_table, scores, returns, tmp_path):
    quiz = examprep.export(
        [each for path in sorted(returns.iterdir()) for each in examprep.parse(path)], "moodle"
    ).content
    texts = [each.text for each in ElementTree.fromstring(quiz).iterfind("question/questiontext/text")]
    first, second, third = (re.sub(r"\{\d+:NUM.*?\}", "_____", re.sub("<.*?>", "\n", text)) for text in texts)
    other = ["What is 2 + 2?", "4", "4"]
    rows = [
        [*MOODLE, *(f"{what} {n}" for n in (1, 2) for what in ("Question", "Response", "Right answer"))],
        moodle_row("Cy", "Oh", "Finished", *other, third, "part 1: 0", ""),
        moodle_row("Ann", "Ng", "Finished", *other, first, "part 1: 4; part 2: 6", ""),
        moodle_row("Bob", "Roy", "Finished", second, "part 1: 9; part 2: 4", "", *other),
        moodle_row("Di", "Po", "Finished", *other, first, "-", ""),
        moodle_row("Ed", "Wu", "Finished", *other, first.replace("6", "7"), "part 1: 4; part 2: 6", "secret"),
    ]
    assert list(scores(write_table(rows), returns).values()) == ["2", "2", "1", "0", "pending"]
    assert "secret" not in (tmp_path / "out/feedback/ed@example.org.html").read_text("utf-8")


def test_canvas_keeps_its_own_number_whichever_id_is_chosen(write_table, scores, output):
    header = ["name", "id", "sis_id", "11: Regret", "1.0", "12: UCB", "3.0", "13: Betas", "3.0", "n correct"]
    rows = [header, ["Ann Ng", "9001", "007", "1.5", "0", UCB, "0", BETAS, "0", "0"]]
    assert scores(write_table(rows), columns={"id": "sis_id"}) == {"007": "7"}
    assert [output("canvas.csv")[-1][heading] for heading in ("ID", "SIS User ID")] == ["9001", "007"]


def test_the_letter_of_the_ids_is_not_taken_for_a_part(write_table, scores, returns):
    rows = [["Matricule", "A"], ["007", "0"]]
    assert scores(write_table(rows), returns / "q-003.yaml", columns={"id": "A"}) == {"007": "2"}


@pytest.mark.parametrize(
    ("stored", "cause"), [("", "may not store"), ("<v>0</v>", "may not store"), ("error", "#DIV/0!")]
)
def test_a_cell_whose_value_is_lost_goes_to_review(tmp_path, scores, output, stored, cause):
    book = openpyxl.Workbook()
    for row in (["id", 2, 3, 1], [7, UCB, BETAS, "#DIV/0!" if stored == "error" else "=3/2"], [8, UCB, BETAS, "=6/4"]):
        book.active.append(row)
    book.active["D9"] = "=B9"  # filled down
    book.save(tmp_path / "draft.xlsx")
    with zipfile.ZipFile(tmp_path / "draft.xlsx") as draft, zipfile.ZipFile(tmp_path / "class.xlsx", "w") as saved:
        for name in draft.namelist():
            text = re.sub(r"(?<=</f>)<v(?: ?/|></v)>", "", draft.read(name).decode())
            saved.writestr(name, text.replace("3/2</f>", f"3/2</f>{stored}").replace("6/4</f>", "6/4</f><v>1.5</v>"))
    assert scores(tmp_path / "class.xlsx") == {"7": "pending", "8": "7"}
    [group] = output("review.csv")
    assert (group["part"], cause in group["why"]) == ("1", True)


@pytest.mark.parametrize(
    "row",
    [
        ["", "", "1", "3", "3"],
        ["", "", "/1", "(3 marks)", "max. 3"],
        ["", "", "reward", "index, index, arm", "[two distributions]"],
        ["Max marks", "", "2", "4", "4"],
        ["max", "", "1", "3", "3"],
        ["", "", "-", "-", ""],
    ],
)
def test_a_row_of_units_or_marks_is_no_script(write_table, scores, output, row):
    assert scores(write_table([PLAIN[0], row, *PLAIN[1:]])) == {"007": "7", "8": "6"}
    assert output("rows.csv")[0]["outcome"] == "left out: not a student"


@pytest.mark.parametrize("row", [["", "", "2", "1", "1"], ["", "", "1.5", UCB, ""], ["9", "Marks", "1.5", "", ""]])
def test_a_script_under_the_header_is_kept(write_table, scores, row):
    assert len(scores(write_table([PLAIN[0], row, *PLAIN[1:]]))) == 3


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        ("gradient-step", {"H(B)": "0.4", "H(A)": "-0.2", "H(C)": "-0.2"}),
        ("policy-evaluation-exact", {"V(B)": "8/3", "V(A)": "4/3"}),
        ("ucb-from-averages", {"b(B)": "1.13", "b(A)": "0.57", "Q(b)": "1.27, 1.53, B"}),
    ],
)
def test_a_symbol_in_a_heading_is_no_label(write_table, tmp_path, question, cells):
    table = write_table([["id", *cells], ["1", *cells.values()]])
    [result] = examprep.grade(question, table, tmp_path / "out").results
    assert result.score == result.out_of


@pytest.mark.parametrize(
    ("reward", "cell", "score"),
    [(1.597, 1.6, "pending"), (1.998, 2, "pending"), (1.63, 1.6, "0"), (1.597, 1.5, "0"), (1.597, 1.59, "1")],
)
def test_zeros_that_a_spreadsheet_drops_cost_nothing_unseen(tmp_path, write_table, scores, reward, cell, score):
    question = f"examprep: 1\ngamma: 1\nrewards: [1, {reward - 1:.3f}]\nparts: [{{label: a, ask: return}}]"
    rows = [["id", "a"], ["s1", cell]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert scores(tmp_path / "class.xlsx", question) == scores(write_table(rows), question) == {"s1": score}
    assert scores(write_table([*rows, ["s2", "9.50"]]), question)["s1"] == score.replace("pending", "0")


def test_a_character_that_no_font_has_is_pointed_out(bandit, write_table, tmp_path):
    rare = "\U00031300"  # a Chinese character that next to no font has
    rows = [PLAIN[0], ["7", f"Li {rare}", *PLAIN[1][2:]], ["8", "Zoë Łęcka", *PLAIN[1][2:]]]
    [warning] = examprep.grade(bandit, write_table(rows), tmp_path / "out", pdf=True).warnings
    assert f"has {rare}, so the PDF feedback of 7 shows" in warning
