import json
import re
from xml.etree import ElementTree

import pypdfium2
import pytest

import examprep
from examprep.errors import InputError
from examprep.rendering import document as d
from examprep.rendering.formats import render_document
from examprep.rendering.maths import pieces
from examprep.rendering.prose import prose_blocks
from examprep.rendering.solutions import solutions_document

MARKUP = '<img src=x> {{7*7}} #read("x") [a](b) \\href{a}{b} & \x1b[31m'
MARKED_UP = json.dumps(
    {
        "examprep": 1,
        "title": MARKUP,
        "text": MARKUP + " $\\text{<img src=x>}$",
        "bandit": {MARKUP: {"rewards": [1]}, "b": {"rewards": [0]}},
        "parts": [{"label": MARKUP, "ask": "ucb, thompson"}, {"doubts": [MARKUP]}],
    }
)
DRAWN = """examprep: 1
bandit: {a: {rewards: [1, 0]}, b: {posterior: [0.5, 0.5], pulls: 0, prior: [0.5, 0.5]}}
parts: [{ask: thompson}, {ask: ucb, bandit: {b: {pulls: 1, total: 1, posterior: [1.5, 0.5]}}}]
---
gamma: 0.5
model: [{state: A, next: B, reward: 1}, {state: B, next: B, reward: 2}]
parts: [{ask: V}]
---
gamma: 0.5
grid: {picture: ". # +1\\nS . .", step_reward: 0}
parts: [{ask: "V, policy", method: optimal}]
"""


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def test_users_text_stays_text():
    solution = examprep.solve(MARKED_UP)
    text, markdown, html = (examprep.render(solution, format) for format in ("text", "markdown", "html"))
    assert "\x1b" not in text + markdown + html
    assert "<img src=x> {{7*7}}" in text
    assert not re.search(r"(?<!\\)<img|(?<!\\)\]\(b", markdown)
    assert "<img" not in html
    assert "&lt;img src=x&gt; {{7*7}}" in html
    assert '#read("x")' in pages(examprep.render(solution, "pdf"))[0]


def test_html_is_one_file_with_real_maths():
    html = examprep.render(examprep.solve(examprep.parse(DRAWN)), "html")
    assert "<mfrac" in html
    assert "data:font/woff2" in html
    assert not re.search(r"<script|<link|src=|href=", html.partition("</style>")[2])


def test_each_drawing_is_well_formed():
    blocks = solutions_document(examprep.solve(examprep.parse(DRAWN))).blocks
    figures = {block.caption.split()[1].strip(":,"): block.svg for block in blocks if isinstance(block, d.Figure)}
    assert set(figures) == {"posterior", "index", "model", "grid"}
    for svg in figures.values():
        assert ElementTree.fromstring(svg).findall("{*}text")
        assert "nan" not in svg


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_pdf_is_repeatable_on_either_paper(paper, width):
    solutions = examprep.solve(examprep.parse(DRAWN))
    pdf = examprep.render(solutions, "pdf", paper=paper)
    assert round(pypdfium2.PdfDocument(pdf)[0].get_width()) == width
    assert pdf == examprep.render(solutions, "pdf", paper=paper)


@pytest.mark.parametrize("options", [{}, {"columns": 2, "compact": True}])
def test_every_block_reaches_every_format(options):
    blocks = [
        d.Heading("First", margin="3 marks"),
        d.Together([d.Paragraph(["so ", d.Styled("strong", "bold")]), d.Room(2)]),
        d.Equation(d.Maths(r"\unknown{x}", r"\unknown{x}"), "Label"),
        d.PageBreak(),
        d.Panel("answer", "Boxed", [d.Table(["Head"], [["cell"]]), d.Bullets(["item"])]),
    ]
    document = d.Document("Title", blocks, **options)
    printed = pages(render_document(document, "pdf"))
    assert len(printed) == 2
    for output in ["".join(printed), *(render_document(document, format) for format in ("text", "markdown", "html"))]:
        for words in ("Title", "First", "3 marks", "bold", "Label", r"\unknown{x}", "Boxed", "Head", "cell", "item"):
            assert words in output


def test_a_long_line_stays_on_the_page():
    pdf = examprep.render(
        examprep.solve(f"examprep: 1\ngamma: 0.9\nrewards: {[12] * 40}\nparts: [{{ask: return}}]"), "pdf"
    )
    page = pypdfium2.PdfDocument(pdf)[0]
    text = page.get_textpage()
    assert max(text.get_charbox(i)[2] for i in range(text.count_chars())) < page.get_width() - 65


def test_maths_breaks_at_relations_but_not_at_a_sign():
    assert pieces(r"x = -1 + \frac{a = b}{2} \approx 3") == ["x ", r"{}= -1 + \frac{a = b}{2} ", r"{}\approx 3"]


def test_prose_tells_maths_from_money():
    paragraph, table = prose_blocks("Pay $5 or $6 if $\\gamma = 1$.\n\n| a | b |\n|---|---|\n| 1 | |")
    assert paragraph.text == ["Pay $5 or $6 if ", d.Maths("γ = 1", "\\gamma = 1"), "."]
    assert table == d.Table(["a", "b"], [["1", ""]])


def test_a_users_template_replaces_ours(tmp_path):
    (tmp_path / "document.txt").write_text('Mine\n{% include "shipped/document.txt" %}')
    assert render_document(d.Document("Title", []), "text", templates=tmp_path).startswith("Mine\nTitle")


@pytest.mark.parametrize(
    ("name", "format", "source"),
    [
        ("document.txt", "text", "fine\n{% if %}"),
        ("document.md", "markdown", "fine\n{{ document.nothing }}"),
        ("page.html", "html", "fine\n{{ 1 / 0 }}"),
        ("document.typ", "pdf", "fine\n#nothing"),
    ],
)
def test_a_broken_template_names_its_line(tmp_path, name, format, source):
    (tmp_path / name).write_text(source)
    with pytest.raises(InputError, match=f"{name}, line 2: "):
        render_document(d.Document("Title", []), format, templates=tmp_path)
