import io

import pypdfium2
import pytest
import typst

from examprep.errors import InputError
from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Figure, Table


def read(source):
    return questions(open_document(typst.compile(source.encode(), ignore_system_fonts=True), "paper.pdf"))


def cells(table):
    return [[cell.chars for cell in row] for row in table.rows]


@pytest.mark.parametrize(
    ("maths", "plain"),
    [
        ("$gamma = 1/2$", "γ = 1/2"),
        ("$T = 10^3$", "T = 10^3"),
        ("$V^pi (s') = S_(t+1)$", "V^π(s') = S_{t+1}"),
        ("$overline(x)_1 + hat(mu)_2$", "x̄_1 + μ̂_2"),
        ("$ b = sqrt((2 ln 8)/5) $", "b = √((2 ln 8)/5)"),
        ("$ y = max_(a') Q(s', a') $", "y = max_{a'} Q(s', a')"),
        ("$ G = sum_(i=1)^n r_i $", "G = Σ_{i=1}^n r_i"),
        ("$ P = mat(0, 1/2; 1, 0) $", "P = [[0, 1/2], [1, 0]]"),
        ("$ r = vec(3, 1, 2) $", "r = [3, 1, 2]"),
        ("an #underline[odd] word \\ in two lines", "an odd word\nin two lines"),
    ],
)
def test_maths_comes_out_as_typed(maths, plain):
    [question] = read(maths)
    assert [block.text.chars for block in question.blocks] == [plain]


@pytest.mark.parametrize("stroke", ["1pt", "none"])
def test_blank_cells_keep_their_columns(stroke):
    [question] = read(
        f"#table(columns: 4, stroke: {stroke}, [], [L], [R], [U], [$s_1$], [1], [], [-2], [$s_2$], [], [12], [])"
    )
    assert cells(question.blocks[0]) == [["", "L", "R", "U"], ["s_1", "1", "", "-2"], ["s_2", "", "12", ""]]


def test_a_paper_loses_its_running_heads_and_a_table_reaches_the_question_that_cites_it():
    first, second = read(
        """#set page(numbering: "1", header: [Learning from rewards, May 2031])
        *Question 1* (3 marks) \\ Explain what a policy is.
        #figure(table(columns: 2, [arm], [pulls], [A], [4], [B], [6]), caption: [Pulls so far])
        #pagebreak()
        *Question 2* (5 marks) \\ Which arm of Table 1 was pulled more?"""
    )
    assert [block.text.chars for block in first.blocks] == ["Explain what a policy is."]
    assert (second.label, second.marks) == ("2", 5)
    assert [cells(block) for block in second.blocks if isinstance(block, Table)] == [
        [["arm", "pulls"], ["A", "4"], ["B", "6"]]
    ]
    assert second.blocks[-1].text.chars == "Which arm of Table 1 was pulled more?"


def test_two_columns_are_read_one_after_the_other():
    left, right = "The left column tells a story that goes on. " * 6, "The right column asks about the same story. " * 6
    [question] = read(f"#columns(2)[{left} #colbreak() {right}]")
    assert " ".join(block.text.chars for block in question.blocks).split() == (left + right).split()


def test_a_drawing_is_a_figure_but_framed_text_is_text():
    [question] = read(
        """#stack(dir: ltr, circle(radius: 20pt)[7], line(end: (30pt, 9pt)), circle(radius: 20pt)[8])
        #v(40pt) #rect(radius: 8pt, inset: 14pt)[Find the value of each state.]"""
    )
    figure, request = question.blocks
    assert isinstance(figure, Figure)
    assert request.text.chars == "Find the value of each state."


@pytest.mark.parametrize(("pages", "advice"), [(1, "probably a scan"), (301, "the limit is 300")])
def test_a_pdf_without_text_or_with_too_many_pages_gets_advice(pages, advice):
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(595, 842)
    document.save(file)
    with pytest.raises(InputError, match=advice):
        open_document(file.getvalue(), "scan.pdf")


def test_a_locked_pdf_gets_advice():
    locked = (
        b"%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj\n"
        b"3 0 obj <</Filter/Standard/V 1/R 2/P -4/O(" + b"o" * 32 + b")/U(" + b"u" * 32 + b")>> endobj\n"
        b"trailer <</Root 1 0 R/Encrypt 3 0 R/ID[(a)(a)]>>\n%%EOF"
    )
    with pytest.raises(InputError, match="locked"):
        open_document(locked, "exam.pdf")


def test_a_header_that_spans_two_columns_does_not_merge_them():
    [question] = read(
        "#table(columns: 3, [], table.cell(colspan: 2)[Actions], [s], [L], [R], [A], [], [2], [B], [1], [])"
    )
    assert cells(question.blocks[-1])[-3:] == [["s", "L", "R"], ["A", "", "2"], ["B", "1", ""]]
